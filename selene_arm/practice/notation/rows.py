"""Reads a row of plain things: items in an order, baskets' ids, buckets' numbers, or each bucket's count."""

import re
from collections.abc import Sequence

from selene_arm.core.text import show_items
from selene_arm.core.types import Item, Itemset
from selene_arm.practice.notation.lists import Entry, ListReader
from selene_arm.practice.notation.values import Figures, Unreadable
from selene_arm.practice.notation.words import GAPS, is_nothing, plain, signs_of, vocabulary

_NUMBERED = re.compile(r"\D*(\d{1,9})")


def read_order(text: str, items: Itemset) -> dict[Item, Figures]:
    """Items in the order written, each with its count if it has one.

    >>> list(read_order("c > a > b", ("a", "b", "c"))), list(read_order("cab", ("a", "b", "c")))
    (['c', 'a', 'b'], ['c', 'a', 'b'])
    """
    listed = plain(text)
    for link in reversed(vocabulary(items).words(listed)):
        if link.sign == ">":
            listed = f"{listed[: link.start]}, {listed[link.end :]}"
    entries = ListReader(items, sizes=(1,)).read(listed)
    singles = [entry for entry in entries if isinstance(entry, Entry) and len(entry.value[0]) == 1]
    if len(singles) < len(entries):
        raise Unreadable(f"list some of {show_items(items)}, with commas between them.", text)
    return {entry.value[0][0]: entry.figures for entry in singles}


def read_names(text: str, names: Sequence[Item]) -> tuple[list[Item], str]:
    """Some of the names, and the working that led to them. T4 and 4 stand for each other.

    >>> read_names("t(c) ∩ t(d) = {T4, T7}", range(1, 8))
    ([4, 7], 't(c) ∩ t(d) =')
    """
    whole = plain(text)
    words = vocabulary(tuple(names)).words(whole)
    start = signs_of(words).rfind("=") + 1
    working, words = whole[: words[start - 1].end] if start else "", words[start:]
    if is_nothing(words):
        return [], working
    if words[0].sign in "{(" and words[-1].sign == ")":
        words = words[1:-1]
    words = [word for word in words if word.sign not in f"{GAPS}u"]
    bits = "".join(word.text for word in words)
    if names[0] == 0 and len(bits) == len(names) > 2 and set(bits) <= {"0", "1"}:  # PCY's bitmap
        return [name for name, bit in zip(names, bits, strict=True) if bit == "1"], working
    meant = [word.items or _by_number(word.text, names) for word in words]
    found = [name for some in meant for name in some]
    if not found or not all(meant) or len(set(found)) < len(found) or "\n" in working:
        raise Unreadable(f"list only some of {show_items(names)}, once each, with commas between them.", text)
    return found, working


def _by_number(word: str, names: Sequence[Item]) -> tuple[Item, ...]:
    """The name with this number in it, where each has a number of its own."""
    written = re.fullmatch(r"(?:t|tid|b)?_?(\d{1,9})", word, re.I)
    numbers = [int(found[1]) for name in names if (found := _NUMBERED.fullmatch(str(name)))]
    if not written or len(set(numbers)) < len(names):
        return ()
    return tuple(name for name, number in zip(names, numbers, strict=True) if number == int(written[1]))


def read_tally(text: str, length: int) -> tuple[int | None, ...]:
    """The count in each of the places 0, 1, 2 and so on, or None for a "?". Places not named hold 0.

    >>> read_tally("[2, 0, 4]", 3) == read_tally("0: 2, 2: 4", 3)
    True
    """
    bare = re.sub(r"(?i)buckets?:?|counts?:?|\bb(?=\d)", " ", plain(text))
    numbers = re.findall(r"\d+|\?", bare)
    pairs = re.findall(r"(\d+) *[:=→] *(\d+|\?)", bare) or re.findall(
        r"(?m)^\W*(\d+)[ \t|]+(\d+)[ |]*$", bare
    )
    named, places = dict(pairs), list(map(str, range(length)))
    if named and 2 * len(named) == len(numbers) and named.keys() <= set(places):
        numbers = [named.get(place, "0") for place in places]
    elif pairs:
        numbers = []
    if len(numbers) != length or not re.fullmatch(r"(?:\d{1,9}(?!\d)|[?\s,;:|=→(){}\[\]]|-{3,})*", bare):
        raise Unreadable(
            f"give {length} whole numbers in order, or name their places, as in 0: 2, 1: 3.", text
        )
    return tuple(None if n == "?" else int(n) for n in numbers)
