"""Which route a job takes: a readable algorithm by name, `vectorized.py`, or the engine once that pays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import length_hint
from typing import Any

import numpy as np

from selene_arm import vectorized
from selene_arm.core import limits
from selene_arm.core.baskets import Baskets
from selene_arm.core.types import Counts, Itemset
from selene_arm.data.intake import as_baskets
from selene_arm.data.lookup import item_counts
from selene_arm.engine.loading import TimeEstimate, is_warm
from selene_arm.results.counting import count_rows
from selene_arm.results.tree import ItemsetTree

# What each step takes without the engine, in seconds. A sale is one item in one basket.
_ENCODING_A_SALE = 150e-9
_MINING_A_SALE_OFTEN = 10e-6


@dataclass(frozen=True)
class Search:
    """One search for frequent itemsets, whose arguments have been checked."""

    baskets: Sequence[Any]
    min_count: int
    max_len: int | None
    algorithm: str
    limit: int
    containing: Itemset = ()

    def tree(self) -> ItemsetTree:
        return self.run()[0]

    def run(self) -> tuple[ItemsetTree, int, Sequence[Itemset]]:
        """The frequent itemsets, the count of the most common item, and the clean baskets."""
        baskets = self.baskets
        if self.containing:
            return self._run_for_target(Baskets.of(baskets))
        if self.algorithm not in ("auto", "engine"):
            from selene_arm.algorithms.catalog import algorithm_named

            baskets = as_baskets(baskets)
            run = algorithm_named(self.algorithm)(baskets, self.min_count, self.max_len)
            return self._result(run.frequent, baskets)
        if self.algorithm == "auto" and not is_warm():
            baskets = encoded(baskets)
            with TimeEstimate() as estimate:
                found = vectorized.itemsets(baskets, self.min_count, self.max_len, self.limit, estimate)
            if found is not None:
                return self._result(found, baskets)
        from selene_arm.engine import jobs

        return jobs.itemsets(baskets, self.min_count, self.max_len, self.limit)

    def _run_for_target(self, baskets: Baskets) -> tuple[ItemsetTree, int, Sequence[Itemset]]:
        """Search only the baskets that hold a target. The itemsets with a target get their true counts.

        Their subsets without one are the antecedents, and are then counted on all the baskets.
        """
        holding = baskets[baskets.how_many_of(self.containing) > 0]
        tree, best_count, _ = replace(self, baskets=holding, containing=()).run()
        if len(holding) < len(baskets):
            others = np.flatnonzero(~tree.holding_any(self.containing))
            tree.counts[others] = count_rows(tree, others, baskets)
        return tree, best_count, baskets

    def _result(
        self, found: Counts, baskets: Sequence[Itemset]
    ) -> tuple[ItemsetTree, int, Sequence[Itemset]]:
        if len(found) > self.limit:
            raise limits.too_many_itemsets(self.limit, self.min_count)
        best_count = max(item_counts(baskets).values(), default=0)
        return ItemsetTree.from_counts(found, len(baskets)), best_count, baskets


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
