"""Which route a job takes: a readable algorithm by name, `vectorized.py`, or the engine once that pays."""

from collections.abc import Sequence
from dataclasses import replace
from operator import length_hint
from typing import Any, NamedTuple

import numpy as np

from selene_arm import vectorized
from selene_arm.core import limits
from selene_arm.core.baskets import Baskets
from selene_arm.core.types import Itemset
from selene_arm.data.lookup import item_counts
from selene_arm.engine.loading import TimeEstimate, is_warm
from selene_arm.results.counting import count_rows
from selene_arm.results.itemsets import Itemsets
from selene_arm.results.tree import ItemsetTree

# What each step takes without the engine, in seconds. A sale is one item in one basket.
_ENCODING_A_SALE = 150e-9
_MINING_A_SALE_OFTEN = 10e-6


class Search(NamedTuple):
    """One search for frequent itemsets, whose arguments have been checked."""

    baskets: Sequence[Any]
    min_count: int
    max_len: int | None
    algorithm: str
    limit: int
    containing: Itemset = ()

    def run(self) -> Itemsets:
        found = self._run_for_target() if self.containing else self._run_for_all()
        if found.tree.longest != self.max_len:
            return found
        deeper = self._replace(baskets=found.baskets, max_len=found.tree.longest + 1, algorithm="auto")
        return replace(found, deeper_tree=deeper.tree)

    def tree(self) -> ItemsetTree:
        return self.run().tree

    def _run_for_all(self) -> Itemsets:
        baskets, found = encoded(self.baskets), None
        if self.algorithm not in ("auto", "engine"):
            from selene_arm.algorithms.catalog import algorithm_named

            found = algorithm_named(self.algorithm)(list(baskets), self.min_count, self.max_len).frequent
        elif self.algorithm == "auto" and not is_warm():
            with TimeEstimate() as estimate:
                found = vectorized.itemsets(baskets, self.min_count, self.max_len, self.limit, estimate)
        if found is None:
            from selene_arm.engine import jobs

            tree, best_count = jobs.itemsets(baskets, self.min_count, self.max_len, self.limit)
        elif len(found) > self.limit:
            raise limits.too_many_itemsets(self.limit, self.min_count)
        else:
            tree = ItemsetTree.from_counts(found, len(baskets))
            best_count = max(item_counts(baskets).values(), default=0)
        return Itemsets(tree, np.arange(1, len(tree)), self.min_count, best_count, baskets=baskets)

    def _run_for_target(self) -> Itemsets:
        """Search only the baskets that hold a target. The itemsets with a target get their true counts.

        Their subsets without one are the antecedents, and are then counted on all the baskets.
        """
        baskets = Baskets.of(self.baskets)
        holding = baskets[baskets.how_many_of(self.containing) > 0]
        found = self._replace(baskets=holding)._run_for_all()
        if len(holding) < len(baskets):
            others = np.flatnonzero(~found.tree.holding_any(self.containing))
            found.tree.counts[others] = count_rows(found.tree, others, baskets)
        return replace(found, baskets=baskets)


def encoded(raw: Sequence[Any], *, to_mine_often: bool = False) -> Baskets:
    """The baskets with their items numbered."""
    if not is_warm():
        n_sales = _n_sales(raw)
        with TimeEstimate() as estimate:
            price = 0 if isinstance(raw, Baskets) else n_sales * _ENCODING_A_SALE
            if estimate.add(price, n_sales * _MINING_A_SALE_OFTEN if to_mine_often else 0):
                return Baskets.of(raw)
    from selene_arm.engine import jobs

    return jobs.encode(raw)


def _n_sales(baskets: Sequence[Any]) -> int:
    """The items of all baskets together, with one more for each basket."""
    sold = len(baskets.codes) if isinstance(baskets, Baskets) else sum(map(length_hint, baskets))
    return sold + len(baskets)
