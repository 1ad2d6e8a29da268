"""The choices in which textbooks differ. They change the working and the wording, never what is frequent.

An itemset stays a tuple in Python's own sorted order, so that it is the same key in every record, in a
learner's code and in a saved file. A book's order is applied only where items are joined, listed or shown.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any, Self

from selene_arm.core.tables import Table
from selene_arm.core.text import natural_key, plural, show_item, show_items
from selene_arm.core.types import Item, Itemset


@dataclass(frozen=True)
class Conventions:
    """How a book writes its answers.

    >>> han = Conventions(order=["f", "c"], letter="L", ids=["T100", "T200"])
    >>> han.show(("a", "c", "f")), han.frequent_name(2), han.show_baskets({2})
    ('{f, c, a}', 'L2', '{T200}')
    """

    order: Sequence[Item] = ()  # these items come first; the others follow, with I2 before I10
    letter: str = "F"  # of the frequent itemsets: Tan writes F, and Han writes L
    empty_set: bool = False  # whether the empty itemset is counted among the itemsets
    ids: Sequence[object] = ()  # one for each basket; without them, baskets are numbered from 1

    def __post_init__(self) -> None:
        for name, example in {"order": "['f', 'c', 'a']", "ids": "['T100', 'T200']"}.items():
            given = getattr(self, name)
            if isinstance(given, str | Set) or not isinstance(given, Iterable):
                raise TypeError(f"{name} is a list, such as {example}, but got {given!r}.")
            object.__setattr__(self, name, tuple(given))
        if repeated := [item for item, n in Counter(self.order).items() if n > 1]:
            raise ValueError(f"order names each item once, but {repeated[0]!r} is repeated.")
        if self.letter not in ("F", "L"):
            raise ValueError(f"letter is 'F', as Tan writes, or 'L', as Han does, but got {self.letter!r}.")

    def for_items(self, items: Collection[Item], order: Iterable[Item] | None = None) -> Self:
        """These conventions, with `order` if one is given, and checked against the items of the data."""
        chosen = self if order is None else replace(self, order=order)  # type: ignore[arg-type]
        unknown = [item for item in chosen.order if item not in items]
        # A spare item does no harm if the order covers the data. Otherwise it is likely to be misspelt.
        if unknown and (left_out := chosen.arrange(set(items).difference(chosen.order))):
            raise ValueError(
                f"order has {unknown[0]!r}, which is not among the items. "
                f"Those that it leaves out include {', '.join(map(repr, left_out[:10]))}."
            )
        return chosen

    def for_baskets(self, n_baskets: int, own_ids: Iterable[object] | None = None) -> Self:
        """These conventions, with the data's own ids unless they have some already."""
        chosen = self if self.ids or own_ids is None else replace(self, ids=tuple(own_ids))
        if chosen.ids and len(chosen.ids) != n_baskets:
            raise ValueError(f"There are {plural(len(chosen.ids), 'id')} for {plural(n_baskets, 'basket')}.")
        return chosen

    @cached_property
    def _places(self) -> dict[Item, int]:
        return {item: place for place, item in enumerate(self.order)}

    def place(self, item: Item) -> int:
        """Where `order` has this item. All those that it leaves out share the last place."""
        return self._places.get(item, len(self.order))

    def key(self, item: Item) -> tuple[Any, ...]:
        """What items are sorted by."""
        return self.place(item), natural_key(item)

    def arrange(self, items: Iterable[Item]) -> tuple[Item, ...]:
        """The items in the book's order. To look the result up in a record, sort it again."""
        return tuple(sorted(items, key=self.key if self.order else natural_key))

    def listed(self, itemsets: Iterable[Itemset]) -> list[Itemset]:
        """The same itemsets as a book lists them: by size, and then in order."""
        itemsets = list(itemsets)
        rank = {item: n for n, item in enumerate(self.arrange(set().union(*itemsets)))}.__getitem__
        return sorted(itemsets, key=lambda itemset: (len(itemset), sorted(map(rank, itemset))))

    def subsets(self, itemset: Itemset, size: int) -> Iterator[Itemset]:
        """The subsets of one size, as a book lists them."""
        return (tuple(sorted(subset)) for subset in combinations(self.arrange(itemset), size))

    def show(self, itemset: Iterable[Item]) -> str:
        return "{" + show_items(self.arrange(itemset)) + "}"

    def show_all(self, itemsets: Iterable[Itemset]) -> str:
        return ", ".join(map(self.show, self.listed(itemsets))) or "none"

    def show_rule(self, antecedent: Iterable[Item], consequent: Iterable[Item]) -> str:
        return f"{self.show(antecedent)} → {self.show(consequent)}"

    def frequent_name(self, k: int) -> str:
        return f"{self.letter}{k}"

    def basket_id(self, number: int) -> str:
        """The name of a basket. The first is number 1."""
        return show_item(str(self.ids[number - 1] if self.ids else number))

    def show_baskets(self, numbers: Iterable[int]) -> str:
        return "{" + ", ".join(map(self.basket_id, sorted(numbers))) + "}"

    def baskets_table(self, baskets: Iterable[Itemset]) -> Table:
        rows = [(self.basket_id(n), show_items(self.arrange(b))) for n, b in enumerate(baskets, start=1)]
        return Table(("basket", "items"), rows, plural(len(rows), "basket"))


DEFAULT_CONVENTIONS = Conventions()
