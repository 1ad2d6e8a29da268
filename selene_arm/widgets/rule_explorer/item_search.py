"""Which items the text in one of the explorer's search boxes stands for."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from selene_arm.core.types import Item

_QUOTED = r'"((?:[^"]|"")*)"|“([^”]*)”'
_AND, _OR = ",", r"\||\s+or\s+"


class Demand(NamedTuple):
    """One of these items is wanted. `unknown` are the words in `text` that fit no item."""

    text: str
    items: list[Item]
    unknown: list[str]


def exactly(item: Item) -> str:
    """The text that finds this item alone."""
    return '"' + str(item).replace('"', '""') + '"'


class ItemSearch:
    """A word finds every item whose name contains it, in any case; in quotes, it finds just that name.

    `column=*` finds a whole column. Commas separate demands, and "or" or | the ways to meet one.

    >>> search = ItemSearch(["CHEESE", "CHEESES", "tea", "age=old", "age=young", "stage=1"])
    >>> [demand.items for demand in search.demands('cheese, "cheese" or tea, age=*')]
    [['CHEESE', 'CHEESES'], ['CHEESE', 'tea'], ['age=old', 'age=young']]
    """

    def __init__(self, items: Iterable[Item]) -> None:
        self._names = {item: str(item).casefold() for item in items}
        self._whole_names = set(self._names.values())
        self.demands = cache(self._demands)  # a slider asks again at each move

    def _demands(self, text: str) -> list[Demand]:
        return list(map(self._demand, self._split(text, _AND)))

    def _demand(self, text: str) -> Demand:
        found = {word: self._find(word) for word in self._split(text, _OR)}
        items = dict.fromkeys(item for items in found.values() for item in items)
        return Demand(text, list(items), [word for word, items in found.items() if not items])

    def _split(self, text: str, mark: str) -> list[str]:
        if text.strip().casefold() in self._whole_names:
            return [text.strip()]
        marked = re.sub(
            f"{_QUOTED}|(?P<mark>{mark})", lambda m: "\0" if m["mark"] else m[0], text, flags=re.I
        )
        return [part.strip() for part in marked.split("\0") if part.strip()]

    def _find(self, word: str) -> list[Item]:
        if quoted := re.fullmatch(_QUOTED, word):
            wanted = (quoted[1] or quoted[2] or "").replace('""', '"')
            folded = wanted.casefold()
            alike = [item for item, name in self._names.items() if name == folded]
            return [item for item in alike if str(item) == wanted] or alike
        word = word.casefold()
        if word.endswith("=*"):
            return [item for item, name in self._names.items() if name.startswith(word[:-1])]
        # A number is not a part of a longer number.
        before = r"(?<!\d)" if word[0].isdigit() else ""
        after = r"(?!\d)" if word[-1].isdigit() else ""
        pattern = re.compile(before + re.escape(word) + after)
        return [item for item, name in self._names.items() if pattern.search(name)]
