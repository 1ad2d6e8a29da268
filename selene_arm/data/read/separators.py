"""What stands between the items of a line or a cell, and how they are taken apart there."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain

from selene_arm.data.choices import AmbiguousFile, Choice, quoted

MARKS = dict.fromkeys(",，、", "commas") | dict.fromkeys(";；", "semicolons") | {"\t": "tabs", "|": "bars"}
QUOTED = r""""(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”|‘[^’]*’"""


def has_quotes(text: str) -> bool:
    return any(quote in text for quote in "\"'“‘")


def without_quoted(text: str, stand_in: str = "") -> str:
    """The text less what stands in quotes, within which no mark parts anything."""
    return re.sub(rf"(?<!\w)(?:{QUOTED})(?!\w)", stand_in, text) if has_quotes(text) else text


def split_items(text: str, separator: str, where: str = "A cell") -> list[str]:
    """The items in one line. Any character of `separator` parts them, except within quotes.

    >>> split_items('''tea, "salt, fine"; baker's yeast''', ",;")
    ['tea', 'salt, fine', "baker's yeast"]
    """
    if len(separator) == 1 and not has_quotes(text):
        return text.split() if separator == " " else list(filter(None, map(str.strip, text.split(separator))))
    marks = re.escape(separator.replace(" ", " \t\xa0"))
    piece = rf"\s*(?:({QUOTED})\s*?(?=[{marks}]|$)|([^{marks}]+))" if separator else r"()(\S)"
    items = []
    for in_quotes, bare in re.findall(piece, text):
        if bare.startswith(('"', "“")) and bare.count('"') + bare.count("“") + bare.count("”") == 1:
            raise ValueError(f"{where} opens a quote that it does not close: {quoted([bare.strip()])}.")
        items.append(in_quotes[1:-1].replace(in_quotes[0] * 2, in_quotes[0]) if in_quotes else bare)
    return [name for item in items if (name := item.strip())]


def are_mostly_spaced(lines: Collection[str], marks: Sequence[str]) -> bool:
    """Do more lines have only spaces between their words than have one of these marks?"""
    unmarked = [line for line in lines if not any(mark in line for mark in marks)]
    return sum(" " in line for line in unmarked) > len(lines) - len(unmarked)


def separator_of(bodies: Sequence[str], in_blocks: bool = False) -> str:
    """What stands between the items of these lines."""
    fits = separators(bodies, in_blocks)
    if len(fits) > 1:
        choices = [Choice({"separator": mark}, meaning) for mark, meaning in fits.items()]
        raise AmbiguousFile("It is not clear what stands between the items.", *choices)
    return next(iter(fits))


def separators(bodies: Sequence[str], in_blocks: bool = False) -> dict[str, str]:
    """Each separator that fits these lines, with its meaning."""
    lines = {without_quoted(body, '""').strip() for body in set(bodies)}
    text = "\n".join(lines)
    if marks := [mark for mark in MARKS if mark in text]:
        if len(marks) > 1 and "\t" in marks and not re.search(r"[^\s,;|] *\t\s*[^\s,;|]", text):
            marks.remove("\t")  # they only pad
        fits = {mark: f"{MARKS[mark]} stand between items" for mark in marks}
        items = {item.strip() for line in lines for item in line.split(marks[0])}
        if len(marks) > 1:
            fits = {"".join(marks): f"{' and '.join(MARKS[m] for m in marks)} stand between items", **fits}
        elif are_mostly_spaced(lines, marks) or any(" " in i and items >= set(i.split()) for i in items):
            fits[marks[0] + " "] = f"{MARKS[marks[0]]} and spaces stand between items"
        return fits
    uses = Counter(chain.from_iterable(set(line.split()) for line in lines))
    are_names = any(len(word) > 1 and word.isalpha() for word in uses)
    whole = {",": "each line is a basket of one item"}
    blocks = {"\n": "each line is an item, and a blank line ends a basket"} if in_blocks else {}
    if all(len(line.split()) < 2 for line in lines):
        spell = all(word.isupper() or [*word] == sorted(set(word)) for word in uses)
        letters = {"": "each letter is an item"} if spell and are_names else {}
        return letters | (blocks or whole)
    # Items turn up in several different baskets, whereas most words of names such as "white wine" do not.
    if are_names and '""' not in uses and list(uses.values()).count(1) > len(uses) / 3:
        return blocks | {" ": "spaces stand between items"} | whole
    return {" ": "spaces stand between items"}
