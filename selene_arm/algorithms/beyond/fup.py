"""FUP (Cheung, Han, Ng and Wong, 1996): bring frequent itemsets up to date without starting over."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

from selene_arm.algorithms.beyond.index import ADVICE, BasketIndex
from selene_arm.algorithms.level_wise import level_wise
from selene_arm.algorithms.meter import recording
from selene_arm.core.baskets import sorted_items
from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.thresholds import min_count_of
from selene_arm.core.types import Counts, Database, Itemset, Threshold
from selene_arm.data.intake import as_baskets, raw_baskets
from selene_arm.results.itemsets import Itemsets


class Update(TableDisplay):
    """The frequent itemsets before and after, and the work in between."""

    def __init__(self, before: Itemsets, itemsets: Itemsets, in_new: Counts, looked_up: Counts) -> None:
        self.before, self.itemsets = before, itemsets
        self.in_new = in_new  # every candidate, counted in the new baskets
        self.looked_up = looked_up  # those that had to be counted in the old baskets too
        now = set(itemsets)
        self.winners = [itemset for itemset in itemsets if itemset in looked_up]  # frequent only now
        self.losers = [itemset for itemset in before if itemset not in now]  # frequent only before

    def table(self) -> Table:
        rows = [
            ("frequent before", len(self.before)),
            ("no longer frequent", len(self.losers)),
            ("newly frequent", len(self.winners)),
            ("frequent now", len(self.itemsets)),
            ("counted in the new baskets", len(self.in_new)),
            ("counted in the old baskets too", len(self.looked_up)),
        ]
        old = self.before.n_baskets
        return Table(
            ("itemsets", "number"), rows, f"{old:,} old baskets and {self.itemsets.n_baskets - old:,} new"
        )


@dataclass
class FupCounter:
    """FUP is Apriori with this count step."""

    known: Counts  # the itemsets that were frequent, with their counts in the old baskets
    old_min_count: int
    min_count: int
    old: Callable[[], BasketIndex]
    new: BasketIndex
    in_new: Counts = field(default_factory=dict)
    looked_up: Counts = field(default_factory=dict)

    def count(self, candidates: Sequence[Itemset], _baskets: object) -> Counts:
        """The counts, over all baskets, of the candidates that can be frequent."""
        self.in_new |= self.new.count(candidates)
        # One that was not frequent had at most old_min_count − 1. The new baskets must supply the rest.
        needed = self.min_count - (self.old_min_count - 1)
        if hopeful := [c for c in candidates if c not in self.known and self.in_new[c] >= needed]:
            self.looked_up |= self.old().count(hopeful)
        in_old = self.known | self.looked_up
        return {c: in_old[c] + self.in_new[c] for c in candidates if c in in_old}


def fup(
    before: Itemsets,
    old_db: Database,
    new_db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
) -> Update:
    """The frequent itemsets of the old and new baskets together, given those of the old.

    >>> before = Itemsets.from_counts({("a",): 2}, n_baskets=2, min_count=2)
    >>> dict(fup(before, [("a",), ("a", "b")], [("b",), ("b",)], min_support=0.75).itemsets)
    {('b',): 3}
    """
    old_baskets, new = raw_baskets(old_db), BasketIndex(new_baskets := as_baskets(new_db))
    n_baskets = len(old_baskets) + len(new_baskets)
    min_count = min_count_of(n_baskets, min_support, min_count)
    _check(before, len(old_baskets), min_count)
    old = cache(lambda: BasketIndex(as_baskets(old_baskets)))  # read only if there is a need
    counter = FupCounter(dict(before.items()), before.min_count, min_count, old, new)
    items = sorted_items([*new.items, *before.tree.items])
    with recording("fup", advice=ADVICE.format("min_support")):
        frequent = level_wise([items], min_count, count=counter.count)
    if not frequent:  # an empty result tells the best support
        frequent = Counter(old().count_items()) + Counter(new.count_items())
    return Update(
        before, Itemsets.from_counts(frequent, n_baskets, min_count), counter.in_new, counter.looked_up
    )


def _check(before: Itemsets, n_old: int, min_count: int) -> None:
    """FUP reasons from what is absent, so `before` must hold all that was frequent."""
    if not (
        isinstance(before, Itemsets)
        and before.kind == "frequent"
        and before.deeper_tree is None
        and len(before) == (before.tree.counts[1:] >= before.min_count).sum()
    ):
        raise ValueError(
            "before is all that frequent_itemsets(old_db, ...) finds, with no length limit or filter."
        )
    if before.n_baskets != n_old:
        raise ValueError(f"before was mined from {before.n_baskets:,} baskets, but old_db has {n_old:,}.")
    if min_count < before.min_count:
        raise ValueError(
            f"before knows nothing below a count of {before.min_count:,}, and this is {min_count:,}. "
            "Keep the threshold that it was mined with, or mine all the baskets afresh."
        )
