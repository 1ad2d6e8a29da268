"""Closed itemsets, maximal itemsets or generators that were mined by themselves."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from selene_arm.core.types import Counts
from selene_arm.results.itemsets import Itemsets
from selene_arm.results.tree import ItemsetTree, Rows


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CondensedItemsets(Itemsets):
    """Its tree lacks their subsets, which may be far too many. Whatever needs those mines again."""

    mine: Callable[..., Itemsets]  # takes `min_count`, `max_len` and `only`

    def closed(self) -> Self:
        return self._those_that_are("closed")

    def maximal(self) -> Self:
        return self._those_that_are("maximal")

    def with_subsets(self) -> Itemsets:
        whole = self.mine(min_count=self.min_count, max_len=max(self.tree.longest, 1), only=None)
        rows = np.sort(whole.tree.find_all(self.tree)[self.rows])
        told = {name: getattr(self, name) for name in ("kind", "min_support", "min_len", "max_len")}
        return replace(whole, rows=rows, containing=self.containing, **told)

    def _those_that_are(self, kind: str) -> Self:
        others = self.mine(min_count=self.min_count, max_len=None, only=kind)
        is_among = np.isin(others.tree.find_all(self.tree)[self.rows], others.rows)
        return replace(self, rows=self.rows[is_among], kind=kind)


def prefix_tree(found: Counts, singles: Counts, n_baskets: int) -> tuple[ItemsetTree, Rows]:
    """A tree with these itemsets, and their rows in it. A mere prefix of one is not counted, and has 0."""
    counts = singles | found
    for itemset in found:
        while (itemset := itemset[:-1]) and itemset not in counts:
            counts[itemset] = 0
    tree = ItemsetTree.from_counts(counts, n_baskets)
    is_found = tree.counts > 0
    is_found[: len(tree.items) + 1] = [False, *((item,) in found for item in tree.items)]
    return tree, np.flatnonzero(is_found)
