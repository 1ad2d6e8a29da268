"""What the text of one cell can be: a number, a date, a yes or no, a list."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, time
from functools import lru_cache
from itertools import pairwise

from selene_arm.core.baskets import is_missing
from selene_arm.data.read.names import word_lists
from selene_arm.data.read.separators import split_items

JOINER = "\x01"  # stands before each item of what was a real list, as in a DataFrame
UNKNOWN = frozenset(("?", "NA", "na", "N/A", "n/a", "#N/A", "nan", "NaN", "NULL", "null", "None", "NONE"))
NO_ENTRY = UNKNOWN | {"-", ".", "–"}

ID = r"(?:(?:transaction|trans|basket|order|tid)\s?|[^\W\d]{1,3}[-_#]?|#)?\d+"
# These are compiled on first use, since most files need few of them.
WHOLE = r"\d+(?:\.0)?"
ROUNDED = r"\d[.,]\d{1,8}E\+[1-9]\d"  # a long id, as Excel shows and saves it
NUMBER = (
    r"[-+−(]?(?:[$€£¥] ?)?-?(?:\d{1,3}(?:[,.' ]\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)?|[.,]\d+)"
    r"(?:[eE][-+]?\d+)? ?[$€£¥%)-]?"
)
WHOLE_ID = rf"{WHOLE}|{ROUNDED}|\d{{1,3}}(?:[,.' ]\d{{3}})*"
PRICE = r"[$€£¥]? ?\d+[.,]\d\d? ?€?"
TOTAL = r"(?i)(?:grand )?totals?:?|all|sum|summe|gesamt|итого|合计|总计"
CLOCK = r"[ T,]*\d\d?:\d\d.{0,18}$"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = (
    r"(?i)(?:(?:[a-z]{3,9},? )?(?:(?:\d{4}|\d\d?)([-/.])\d\d?\1\d{1,4}|\d{4}年\d+月\d+日"
    rf"|\d\d?[- ]{_MONTH}[-, ]+\d\d+|{_MONTH} \d\d?,? \d{{4}}))?(?:{CLOCK})?"
)
BRACKETED = r"(?s)(?:(?:frozen)?set\(\{?|[\[{(])(.*?)(?:\}\)|[\]})])"

TICKS = frozenset("✓✔☑√✅")
_FLAGS = {word: key.split() for key, words in word_lists("cell_words.txt").items() for word in words}


def all_match(pattern: str, texts: Iterable[str]) -> bool:
    return all(map(re.compile(pattern).fullmatch, texts))


@lru_cache(maxsize=1 << 10)
def flag(text: str) -> list[str]:
    """Whether this is a yes or a no, and its family of spellings. Both are "" for any other text.

    >>> flag("TRUE"), flag("0,0")
    (['yes', 'truth'], ['no', 'number'])
    """
    plain = unicodedata.normalize("NFKC", text).casefold()
    return _FLAGS.get(re.sub(r"^([01])[.,]0+(?:e\+0+)?$", r"\1", plain), ["", ""])


def to_number(text: str, decimal: str = ".") -> float:
    """
    >>> [to_number(text, ",") for text in ("1.234,5", "€ 3", "(2)", "n/a")]
    [1234.5, 3.0, -2.0, nan]
    """
    text = unicodedata.normalize("NFKC", text)
    if not re.fullmatch(NUMBER, text):
        return math.nan
    digits = re.sub(rf"[^\deE+{decimal}-]", "", text).strip("+-").replace(decimal, ".")
    is_negative = re.match(r"\D*[-−(]", text) or text.endswith("-")  # accounts write (2) or 2-
    return math.nan if digits.count(".") > 1 else float(digits) * (-1 if is_negative else 1)


def stem_of(text: str) -> str:
    return text.rstrip("0123456789").casefold()


def is_id(text: str) -> bool:
    return text[-1:].isdecimal() and bool(re.fullmatch(ID, text, re.IGNORECASE))


def are_ids(firsts: Sequence[str], others: Collection[str]) -> bool | None:
    """Are the first cells of the rows ids, given the other cells? None if they may be ids or items.

    >>> are_ids(["T1", "T2"], ["a", "b"]), are_ids(["1", "2", "3"], ["7", "8"]), are_ids(["a", "b"], ["b"])
    (True, None, False)
    """
    if len(set(firsts)) < len(firsts) or not others:
        return False
    if all(map(is_id, firsts)) and len(stems := set(map(stem_of, firsts))) == 1:
        numbers = [int(first[len(stem_of(first)) :]) for first in firsts]
        steps = {later - earlier for earlier, later in pairwise(numbers)}
        if not any(is_id(other) and stem_of(other) in stems for other in set(others)):
            return True if stems != {""} or min(steps, default=0) > 0 else None
        if len(firsts) > 2 and min(steps) > 0:
            return None
    are_apart = len(firsts) > 10 or (len(firsts) > 2 and set(firsts).isdisjoint(others))
    return None if are_apart and not all(len(first) == 1 and first.isalpha() for first in firsts) else False


def pieces(text: str, separator: str) -> list[str]:
    """The items that a cell lists.

    >>> pieces("['a, b', 'c', None]", ","), pieces("a|b", "|")
    (['a, b', 'c'], ['a', 'b'])
    """
    if text.startswith(JOINER):
        return text[1:].split(JOINER)
    if (inside := re.fullmatch(BRACKETED, text)) and not re.match(r"[^(]*\)", inside[1]):
        items = re.sub(r"(?:^|, )(?:None|nan|null)(?=,|$)", "", inside[1])
        return split_items(re.sub(r"(?:\\u[\da-f]{4})+", _unescaped, items), separator)
    if len(separator) > 1 and separator.strip(",;|\t ，；、"):  # a word such as " and "
        return text.split(separator)
    return split_items(text, separator)


def _unescaped(escapes: re.Match[str]) -> str:
    """JSON writes letters past ASCII as their UTF-16 numbers."""
    return bytes.fromhex(escapes[0].replace("\\u", "")).decode("utf-16-be", "surrogatepass")


def text_of(value: object) -> str:
    """A value of a workbook or DataFrame, as a text file would hold it.

    >>> [text_of(value) for value in (536365.0, 2.5, None, datetime(2024, 1, 31))]
    ['536365', '2.5', '', '2024-01-31']
    """
    if isinstance(value, str):
        return value
    if is_missing(value):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)
