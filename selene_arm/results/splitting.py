"""Reads the strong rules off a tree of itemsets, by moving one item after another to the consequent."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from selene_arm.core import measures
from selene_arm.core.limits import too_many_rules
from selene_arm.core.progress import with_progress
from selene_arm.core.thresholds import least_count
from selene_arm.results.sorting import lexsort
from selene_arm.results.tree import ROOT, ItemsetTree, Mask, Rows

RULES_PER_STEP = 1 << 13  # so that the arrays of a step stay in the processor's cache


def strong_rules(
    tree: ItemsetTree, wholes: Rows, is_target: Mask, min_confidence: Fraction, min_lift: Fraction, limit: int
) -> Rows:
    """The strong rules of these itemsets in the standard order, as three lines of rows: X ∪ Y, X and Y."""
    found, n_found = [np.empty((3, 0), dtype=np.int32)], 0
    for rules in _confident_rules(tree, wholes, is_target, min_confidence):
        found.append(_with_lift(tree, rules, min_lift).astype(np.int32))
        n_found += found[-1].shape[1]
        if n_found > limit:
            raise too_many_rules(limit)
    return _in_standard_order(tree, np.hstack(found))


def _confident_rules(
    tree: ItemsetTree, wholes: Rows, is_target: Mask, min_confidence: Fraction
) -> Iterator[Rows]:
    needed = least_count(min_confidence, tree.counts)  # by antecedent
    subsets: dict[int, Rows] = {}  # by size, as `subsets_by_level` gives them

    def grown_from(rules: Rows, size: int) -> Iterator[Rows]:
        """Rules with antecedents of this size lead to further ones only while those stay confident."""
        for start in range(0, rules.shape[1], RULES_PER_STEP):
            whole, x, y = rules[:, start : start + RULES_PER_STEP]
            moved, smaller = tree.codes(x), subsets[size][:, x - tree.starts[size]]
            is_next = (moved > tree.last[y]) | (y == ROOT)  # items move in order, so no rule comes twice
            kept = is_next & is_target[moved] & (tree.counts[whole] >= needed[smaller])
            _, which = kept.nonzero()
            grown = np.array([whole[which], smaller[kept], tree.children(y[which], moved[kept])])
            yield grown
            if size > 2:
                yield from grown_from(grown, size - 1)

    levels = enumerate(tree.subsets_by_level(), start=1)
    for size, (level, lines) in with_progress(levels, tree.longest, "Making rules"):
        subsets[size] = lines.astype(np.int32)
        if size > 1:
            own = wholes[wholes.searchsorted(level.start) : wholes.searchsorted(level.stop)]
            yield from grown_from(np.array([own, own, np.full_like(own, ROOT)]), size)


def _with_lift(tree: ItemsetTree, rules: Rows, min_lift: Fraction) -> Rows:
    if not min_lift:
        return rules
    both, x, y = tree.counts[rules]
    return rules.compress(both * tree.n_baskets >= least_count(min_lift, x * y), axis=1)


def _in_standard_order(tree: ItemsetTree, rules: Rows) -> Rows:
    """Highest lift first, then highest count, then the simpler sides."""
    both, x, y = tree.counts[rules]
    lift = measures.lift(both, x, y, tree.n_baskets)
    falling = [key.max(initial=0) - key for key in (both, lift.view(np.int64))]  # floats sort as their bits
    x_keys, y_keys = tree.listing_keys(rules[1:].astype(np.int64))
    return rules[:, lexsort([y_keys, x_keys, *falling])].astype(np.int64, order="C")
