"""Fitting item names into the boxes of a lattice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from string import ascii_uppercase

from selene_arm.core.text import show_item, told_apart
from selene_arm.core.types import Item, Itemset
from selene_arm.figures.text_size import LARGEST_FONT, SMALLEST_FONT, shortened, text_width, wrapped

_SHORTEST_CUT = 3  # letters; fewer than these no longer recall the name


@dataclass(frozen=True)
class Names:
    """What each item is called in a picture, and at which font size."""

    short: dict[Item, str]
    font_size: float

    @classmethod
    def fitting(cls, items: Itemset, room: float, largest: float = LARGEST_FONT) -> "Names":
        """Whole names if they fit the room; else their beginnings, if those differ; else letters."""
        cut = {item: shortened(str(item), room / SMALLEST_FONT, ending="") for item in items}
        telling = all(len(cut[item]) >= min(_SHORTEST_CUT, len(str(item).strip())) for item in items)
        short = cut if telling and len(set(cut.values())) == len(items) else _lettered(items)
        return cls(short, min(LARGEST_FONT, largest, room / max(1, *map(text_width, short.values()))))

    @cached_property
    def separator(self) -> str:
        """Single letters run together as in the textbooks: ABC."""
        return "" if all(len(name) == 1 and name.isascii() for name in self.short.values()) else ", "

    def line_width(self, n_items: int) -> float:
        """The most that a line of so many names can take."""
        widths = sorted(map(text_width, self.short.values()), reverse=True)[:n_items]
        gap = text_width("a, a") - text_width("aa") if self.separator else 0.05
        return (sum(widths) + (n_items - 1) * gap) * self.font_size

    def per_line(self, n_items: int, room: float) -> int:
        """How many of so many names go on a line, so that the lines are few and even."""
        most = max((n for n in range(1, n_items + 1) if self.line_width(n) <= room), default=1)
        return ceil(n_items / ceil(n_items / most))

    def lines(self, itemset: Sequence[Item], per_line: int) -> list[str]:
        names = [show_item(self.short[item]) for item in itemset]
        return [self.separator.join(names[i : i + per_line]) for i in range(0, len(names), per_line)]

    def key(self, width: float) -> list[str]:
        """Lines that spell out the shortened names, within a width at font size 1."""
        changed = {item: short for item, short in self.short.items() if short != str(item)}
        entries = [shortened(f"{show_item(s)} = {show_item(item)}", width) for item, s in changed.items()]
        return ["  ·  ".join(line) for line in wrapped(entries, lambda entry: text_width(entry) + 2, width)]


def names_within(items: Iterable[Item], width: float) -> dict[Item, str]:
    """Names that differ, cut to a width at font size 1."""
    return told_apart(items, lambda name: shortened(name, width))


def _lettered(items: Itemset) -> dict[Item, str]:
    initials = {item: str(item).strip()[:1] for item in items}
    if len(set(initials.values())) == len(items):
        return initials
    return {item: ascii_uppercase[n % 26] + "'" * (n // 26) for n, item in enumerate(items)}
