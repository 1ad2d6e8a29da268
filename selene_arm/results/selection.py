"""Which rules lie within a bound, are among other rules, or rank best: array work for `Rules`."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from selene_arm.core.baskets import as_split
from selene_arm.core.thresholds import as_fraction, least_count
from selene_arm.core.types import Threshold
from selene_arm.results.rule_rows import RuleRows
from selene_arm.results.tree import ABSENT, Mask


def among(rules: RuleRows, others: Iterable[Any]) -> Mask:
    """Which rules have the same two sides as one of the others, which are Rules or pairs (X, Y)."""
    tree = rules.itemsets.tree
    if isinstance(others, RuleRows):
        own, row_of = others.itemsets.tree, tree.find_all(others.itemsets.tree)
        examples = [*tree.items[:1], *own.items[:1]]
        if len({isinstance(item, str) for item in examples}) > 1:
            raise TypeError(f"The items are of different kinds, such as {examples[0]!r} and {examples[1]!r}.")
        x, y = row_of[others.antecedents], row_of[others.consequents]
    else:
        sides = [list(map(tree.find, as_split(rule))) for rule in others]
        x, y = np.array(sides, dtype=np.int64).reshape(-1, 2).T
    keys = (x * len(tree) + y)[(x != ABSENT) & (y != ABSENT)]
    return np.isin(rules.antecedents * len(tree) + rules.consequents, keys)


def within(rules: RuleRows, argument: str, bound: Threshold) -> Mask:
    """Which rules meet a bound such as min_lift=2 or max_len=3. A rule that lies on it does."""
    side, _, name = argument.partition("_")
    if side not in ("min", "max") or not name:
        raise TypeError(f"A bound is min_ or max_ and a measure, such as min_lift=2, but got {argument}.")
    if bound not in (math.inf, -math.inf):
        bound = as_fraction(bound, argument)
        if name in ("support", "confidence", "lift") and bound > 0:
            top, bottom = _as_ratio(rules, name)
            fits = (
                top >= least_count(bound, bottom) if side == "min" else bottom >= least_count(1 / bound, top)
            )
            return fits & (bottom > 0) if rules.mined else fits  # on other baskets, a side may never occur
    values = rules.values(name)
    return values >= float(bound) if side == "min" else values <= float(bound)


def _as_ratio(rules: RuleRows, name: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    counts, n = rules.itemsets.tree.counts, rules.itemsets.n_baskets
    both = counts[rules.wholes]
    if name == "support":
        return both, np.array(n)
    x = counts[rules.antecedents]
    return (both, x) if name == "confidence" else (both * n, x * counts[rules.consequents])


def lowest(keys: NDArray[Any], how_many: int) -> NDArray[np.int64]:
    """The positions of the lowest keys, lowest first. Ties keep their order, and nan comes last."""
    if not 0 < how_many < len(keys) or np.isnan(cut := np.partition(keys, how_many - 1)[how_many - 1]):
        return keys.argsort(kind="stable")[:how_many]
    better, tied = np.flatnonzero(keys < cut), np.flatnonzero(keys == cut)
    chosen: NDArray[np.int64] = np.concatenate([better, tied[:how_many]])
    return chosen[keys[chosen].argsort(kind="stable")[:how_many]]
