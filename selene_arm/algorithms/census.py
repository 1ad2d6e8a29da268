"""The counts behind a lattice, from which Apriori can be replayed at any threshold."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import and_

from selene_arm.algorithms.brute_force import subsets
from selene_arm.algorithms.eclat import bitmap
from selene_arm.algorithms.recorder import record_apriori
from selene_arm.algorithms.trace import Trace
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.limits import TooManyResults
from selene_arm.core.types import Counts, Item, Itemset


@dataclass(frozen=True)
class Census:
    """Some items and the baskets cut down to them. Each itemset is counted once, when it is first needed.

    >>> census = Census.of([(1, 2, 3), (1, 2), (2, 3)], items=(1, 2))
    >>> census.count((1, 2)), census.holders((1,)), census.trace(min_count=3).frequent
    (2, [1, 2], {(2,): 3})
    """

    items: Itemset
    in_order: Sequence[Itemset]  # the baskets
    conventions: Conventions = DEFAULT_CONVENTIONS
    _known: Counts = field(default_factory=dict, repr=False, compare=False)
    _bitmaps: dict[Item, int] = field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def of(
        cls, baskets: Iterable[Itemset], items: Itemset, conventions: Conventions = DEFAULT_CONVENTIONS
    ) -> "Census":
        wanted = set(items).__contains__
        return cls(items, [tuple(filter(wanted, basket)) for basket in baskets], conventions)

    @property
    def n_baskets(self) -> int:
        return len(self.in_order)

    @cached_property
    def baskets(self) -> Counter[Itemset]:
        """How often each basket occurs."""
        return Counter(self.in_order)

    @cached_property
    def counts(self) -> Counts:
        """Every itemset with its count. Each item doubles their number."""
        return {itemset: self.count(itemset) for itemset in subsets(self.items)}

    def count(self, itemset: Itemset) -> int:
        if len(itemset) == 1:
            return len(self._tids[itemset[0]])
        if itemset not in self._known:
            every_basket = (2 << self.n_baskets) - 2  # there is no basket 0
            self._known[itemset] = reduce(and_, map(self._bitmap, itemset), every_basket).bit_count()
        return self._known[itemset]

    def holders(self, itemset: Itemset) -> list[int]:
        """The numbers of the baskets that hold an itemset. The first basket is number 1."""
        return sorted(set.intersection(*(set(self._tids[item]) for item in itemset)))

    def basket_name(self, number: int) -> str:
        """A basket's own id, or else #1, #2 and so on, which cannot be taken for items."""
        return ("" if self.conventions.ids else "#") + self.conventions.basket_id(number)

    def trace(self, min_count: int, join: str = "prefix", most_frequent: int | None = None) -> Trace:
        """Apriori's record. The run is given up once more than `most_frequent` itemsets are frequent."""
        found = 0

        def look_up(candidates: Iterable[Itemset], _: object) -> Counts:
            nonlocal found
            counts = {candidate: self.count(candidate) for candidate in candidates}
            found += sum(n >= min_count for n in counts.values())
            if most_frequent is not None and found > most_frequent:
                raise TooManyResults(
                    f"More than {most_frequent:,} itemsets are frequent at count {min_count:,}, which is too "
                    "many for a lattice. Raise min_support or min_count, or choose some items with items=."
                )
            return counts

        trace = record_apriori([self.items], min_count, join, count=look_up, conventions=self.conventions)
        return replace(trace, n_baskets=self.n_baskets)

    def _bitmap(self, item: Item) -> int:
        """Made on first use: most of a large shop's items are too rare to be in any candidate pair."""
        if item not in self._bitmaps:
            self._bitmaps[item] = bitmap(self._tids[item])
        return self._bitmaps[item]

    @cached_property
    def _tids(self) -> dict[Item, list[int]]:
        tids: dict[Item, list[int]] = {item: [] for item in self.items}
        for tid, basket in enumerate(self.in_order, start=1):
            for item in basket:
                tids[item].append(tid)
        return tids
