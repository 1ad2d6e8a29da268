"""The data that a kind of question takes from a person, in the site's solver or in a lecturer's file."""

import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from io import StringIO
from typing import Any, NamedTuple

from selene_arm.core.baskets import as_itemset, own_ids, require_collection
from selene_arm.core.types import Item, Itemset
from selene_arm.data.choices import AmbiguousFile
from selene_arm.practice.notation import Unreadable, read_number
from selene_arm.practice.notation.lists import NO_FIGURES
from selene_arm.practice.notation.rows import read_order


class DataField(NamedTuple):
    """One keyword argument of a kind's data. `read` gets the typed text, and the items of the lines."""

    name: str
    label: str
    example: str
    read: Callable[[str, Itemset], Any] = lambda text, items: text

    @property
    def is_lines(self) -> bool:
        return self.read is read_lines


def read_whole(text: str, items: Itemset = ()) -> int:
    if not text.strip().isdecimal():
        raise ValueError(f"Give a whole number, not {text!r}.")
    return int(text)


def read_share(text: str, name: str = "A threshold") -> Fraction:
    """
    >>> read_share("60%") == read_share("0.6") == read_share("3/5")
    True
    """
    with suppress(Unreadable):
        if 0 <= (share := read_number(text).value) <= 1:
            return share
    raise ValueError(f"{name} is a share from 0 to 1, such as 60%, 0.6 or 3/5, not {text!r}.")


def read_sequence(text: str, items: Itemset) -> list[Item]:
    if any((order := read_order(text, items)).values()):
        raise Unreadable(NO_FIGURES, text)
    return list(order)


def read_lines(lines: Any, items: Itemset = ()) -> list[Itemset] | dict[str, Itemset]:
    """Itemsets, by their ids if they have any. Items that are all numbers become numbers, to be hashed."""
    if isinstance(lines, list) and all(isinstance(line, str) for line in lines):
        lines = "\n".join(lines)
    if isinstance(lines, str):
        from selene_arm.data.read import read_baskets  # a homework holds its baskets ready read

        try:
            lines = read_baskets(StringIO(lines))
        except AmbiguousFile as error:
            advice = "Put each line's items in braces, with commas between them, as in {1, 2} or T1: {a, b}."
            raise ValueError(f"These lines can be read in several ways. {advice}") from error
        for prompt in lines.reading.prompts:  # such as that "Tea" and "tea" are two items
            warnings.warn(prompt.text, stacklevel=2)
    require_collection(lines, "list of itemsets")
    ids, rows = own_ids(lines), list(map(as_itemset, lines.values() if isinstance(lines, dict) else lines))
    if all(str(item).isdecimal() and str(int(item)) == item for row in rows for item in row):
        rows = [tuple(sorted(map(int, row))) for row in rows]
    return dict(zip(map(str, ids), rows, strict=True)) if ids and len(set(ids)) == len(ids) else rows


def formula_of(*names: str) -> Callable[[str, Itemset], Callable[..., int]]:
    """Reads whole-number arithmetic on these names, and nothing else.

    >>> formula_of("i", "j")("10*i + j", ())(2, 3)
    23
    """

    def read(text: str, items: Itemset) -> Callable[..., int]:
        def formula(*values: int) -> int:
            sum_of_numbers = re.sub("|".join(names), lambda name: str(values[names.index(name[0])]), text)
            return int(read_number(sum_of_numbers).value)

        operand = rf"[(\s]*(?:\d{{1,6}}|{'|'.join(names)})[)\s]*"
        if not re.fullmatch(rf"{operand}(?:[-+*×]{operand}){{0,20}}", text):
            raise ValueError(f"Give a formula in {' and '.join(names)}, with whole numbers and + - *.")
        if not all(isinstance(item, int) for item in items):
            raise ValueError("A formula needs items that are whole numbers.")
        return formula

    return read


ORDER = DataField("order", "The item order", "c, a, b", read_sequence)
# Each kind has those of these that its own data takes.
SHARED_FIELDS = (
    DataField("baskets", "Baskets", "bread, milk", read_lines),
    DataField("min_count", "minsup", "2", read_whole),
    DataField("min_confidence", "minconf", "75%"),
    DataField("frequent", "Frequent itemsets", "a, b", read_lines),
    DataField("rule", "The rule", "bread -> milk"),
)
