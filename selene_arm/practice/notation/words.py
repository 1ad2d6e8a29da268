"""Cuts text into words, and finds which of a question's items each one names.

Each word gets a sign of one character, so that a notation is a pattern over the signs of its words.

    i  an item          r  items run together      s  an item that is also a measure's name, such as c
    d  a numbered item  D  numbered items together  w  another whole number, where the items are numbered
    n  a number         m  a measure's name         u  "baskets"      0  "none"      R  a reason
    {  a brace          (  another opening bracket  )  any closing bracket           >  an arrow
    ,  a comma          '  a comma with no space    ;  a semicolon or a new line     &  "and", as in a ∧ b
    :  =  -  stand for themselves                   ?  anything else
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from selene_arm.core.types import Item, Itemset
from selene_arm.practice.notation.values import Unreadable

MAX_LENGTH = 20_000
MEASURES = {
    **dict.fromkeys(["s", "sup", "supp", "support", "σ", "count", "supcount", "supportcount"], "support"),
    **dict.fromkeys(["c", "conf", "confidence"], "confidence"),
    "lift": "lift",
}
GAPS = ";,'"  # widest first

_KEYWORDS = {
    **dict.fromkeys(MEASURES, "m"),
    **dict.fromkeys(["and", "with"], ","),
    **dict.fromkeys(["none", "nothing", "empty", "null"], "0"),
    **dict.fromkeys(["basket", "baskets", "bucket", "buckets", "transaction", "transactions"], "u"),
    **dict.fromkeys(["frozenset", "set"], ""),
}
_DECIMAL = r"(?:\d{0,20}\.\d{1,20}|\d{1,20})"
_DECIMAL_COMMA = "n", r"0,\d{1,20}(?![\w.])"
_PATTERNS = [  # the first that matches is taken; the sign "" is not part of what is said
    ("", r"^[ \t]*(?:[-–*•]|\d{1,2}[.)])[ \t]+(?=\S)"),
    ("R", r"\([^()\n]{0,200}\b(?:not frequent|infrequent|rare|weak|missing|not in \w+)\)"),
    (">", r"[-=–—−]{1,9} ?>|[→⇒⟶⟹➔]|\\(?:to|implies|rightarrow)\b"),
    ("&", r"[∧&∪^]|\\(?:wedge|land|cup)\b"),
    ("0", r"[∅ø](?!\w)|\\emptyset\b"),
    ("n", rf"{_DECIMAL}(?: ?/ ?{_DECIMAL}| ?%)?(?!\w)"),
    ("i", r"\w+"),
    ("'", r",(?=\S)"),
    (",", r"[,、]"),
    (";", r"[;\n]"),
    ("{", r"\{"),
    ("(", r"[(\[⟨<〈]"),
    (")", r"[})\]⟩>〉]"),
    (":", ":"),
    ("=", "[=≈]"),
    ("-", "[-−–—]"),
    # Quotes, a table's bars, a full stop, LaTeX's dollars, SPMF's #, and the unseen marks of text direction.
    ("", r"""[^\S\n]+|[|'"‘’“”`$#\u200b-\u200f\u202a-\u202e\ufeff]|[.。](?=\s|$)|\\(?=[{}])"""),
    ("?", "."),
]
# Subscripts, and the full-width forms that Chinese and Japanese keyboards type.
_PLAIN_FORMS = str.maketrans("₀₁₂₃₄₅₆₇₈₉\r", "0123456789\n") | {0xFF01 + i: 0x21 + i for i in range(94)}
_EMPHASIS = re.compile(r"(?<![\w)*])\*\*(?=\S)([^*\n]+)(?<=\S)\*\*(?![\w(])")


class Word(NamedTuple):
    sign: str
    text: str
    start: int
    items: tuple[Item, ...] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def signs_of(words: Sequence[Word]) -> str:
    return "".join(word.sign for word in words)


def is_nothing(words: Sequence[Word]) -> bool:
    return signs_of(words) in ("", "0", "-", "{)", "()", "{0)")


def plain(text: str) -> str:
    """Without Markdown's bold, and other forms of the same character."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(
            f"an answer can be up to {MAX_LENGTH:,} characters long. Leave out the working.", text
        )
    text = unicodedata.normalize("NFC", text.replace("\r\n", "\n")).translate(_PLAIN_FORMS)
    return _EMPHASIS.sub(r"\1", text).replace(r"\%", "%")


def depths(words: Sequence[Word]) -> list[int]:
    """How many brackets are open after each word."""
    return list(accumulate({"{": 1, "(": 1, ")": -1}.get(word.sign, 0) for word in words))


def cut(words: Sequence[Word], gaps: str) -> list[list[Word]]:
    """The pieces between those gaps that stand outside all brackets."""
    pieces: list[list[Word]] = [[]]
    for word, depth in zip(words, depths(words), strict=True):
        if word.sign in gaps and depth <= 0:
            pieces.append([])
        else:
            pieces[-1].append(word)
    return list(filter(None, pieces))


def _loosely(name: str) -> str:
    return " ".join(name.casefold().replace("_", "").split())


def _pattern_of(odd_name: str) -> str:
    """Such as "ice cream", which is more than one word."""
    whole = r"[^\S\n]+".join(map(re.escape, odd_name.split()))
    return whole + r"(?!\w)" if odd_name[-1].isalnum() else whole


class Vocabulary:
    """The items of a question. An exact spelling wins; otherwise letter case does not matter."""

    def __init__(self, items: Itemset) -> None:
        self._exact = {plain(str(item)).strip(): item for item in items}
        loose = [_loosely(name) for name in self._exact]
        self._loose = {k: v for k, v in zip(loose, self._exact.values(), strict=True) if loose.count(k) == 1}
        self._are_numbers = any(name.isdecimal() for name in self._exact)
        self._loose = {f"i{k}": v for k, v in self._loose.items() if k.isdecimal()} | self._loose  # Han's I1
        # Names run together only where the cuts are certain, so that "12" is never 1 and 2 beside an item 10.
        shapes = r"i?\d", r"\w", r"[^\W\d]\d+"
        self._name_in_run = next((s for s in shapes if all(re.fullmatch(s, name) for name in loose)), None)
        odd_names = (name for name in self._exact if not re.fullmatch(r"\w*|\d+\.\d+", name))
        patterns = [("i", _pattern_of(name)) for name in sorted(odd_names, key=len, reverse=True)]
        patterns += _PATTERNS if "0" in self._exact else [_DECIMAL_COMMA, *_PATTERNS]
        self._signs = [sign for sign, _ in patterns]
        self._lexer = re.compile("|".join(f"({pattern})" for _, pattern in patterns), re.I | re.M)

    def names(self, text: str) -> tuple[Item, ...]:
        """The items that this one word names."""
        return self._named(text) or self._run(text)

    def words(self, text: str) -> list[Word]:
        """`text` has been through `plain`. Gaps at its ends, and all but the widest of a run, are dropped."""
        words: list[Word] = []
        for word in self._words(text):
            if word.sign in f"{GAPS})" and words and words[-1].sign in GAPS:
                last = words.pop()
                if word.sign != ")" and GAPS.index(last.sign) < GAPS.index(word.sign):
                    word = last
            if word.sign not in GAPS or (words and words[-1].sign not in "{("):
                words.append(word)
        return words[:-1] if words and words[-1].sign in GAPS else words

    def _words(self, text: str) -> Iterator[Word]:
        has_angle_brackets = "<" in text
        for found in self._lexer.finditer(text):
            sign = self._signs[(found.lastindex or 0) - 1]
            items: tuple[Item, ...] = ()
            if sign in ("i", "n"):
                sign, items = self._classify(found[0], is_number=sign == "n")
            elif found[0] == ">" and not has_angle_brackets:
                sign = ">"
            if sign:
                yield Word(sign, found[0], found.start(), items)

    def _classify(self, text: str, is_number: bool) -> tuple[str, tuple[Item, ...]]:
        keyword = _KEYWORDS.get(_loosely(text))
        if named := self._named(text):
            return "d" if is_number else "s" if keyword == "m" else "i", named
        if keyword is None and (run := self._run(text)):
            return "D" if is_number else "r", run
        if is_number:
            return "w" if self._are_numbers and text.isdecimal() else "n", ()
        return "?" if keyword is None else keyword, ()

    def _named(self, name: str) -> tuple[Item, ...]:
        item = self._exact.get(name, self._loose.get(_loosely(name)))
        return () if item is None else (item,)

    def _run(self, text: str) -> tuple[Item, ...]:
        text = text.replace("_", "")
        names = re.findall(self._name_in_run, text, re.I) if self._name_in_run else []
        run = tuple(item for name in names for item in self._named(name))
        return run if "".join(names) == text and len(set(run)) == len(names) else ()


vocabulary = lru_cache(maxsize=64)(Vocabulary)
