"""Watches Apriori's steps from outside, so that the algorithm itself holds no bookkeeping."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from selene_arm.algorithms import apriori
from selene_arm.algorithms.joins import join_level, join_method
from selene_arm.algorithms.level_wise import count_each_candidate, level_wise
from selene_arm.algorithms.meter import recording
from selene_arm.algorithms.trace import Level, Trace
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.types import Counts, Itemset


def record_apriori(
    baskets: Sequence[Itemset],
    min_count: int,
    join: str = "prefix",
    max_len: int | None = None,
    *,
    count: apriori.Count = count_each_candidate,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> Trace:
    """Run Apriori on clean baskets, and return all that it did. `count` replaces the count step."""
    join_method(join)
    singles = apriori.single_items(baskets)
    levels = [Level(1, conventions.listed(singles), conventions=conventions)]

    def join_and_note(frequent: Collection[Itemset]) -> list[Itemset]:
        items = [item for (item,) in levels[0].frequent]
        generated, repeats = join_level(join, frequent, items, conventions)
        levels.append(Level(len(levels) + 1, generated, repeats=repeats, conventions=conventions))
        return generated

    def count_and_note(candidates: Sequence[Itemset], baskets: Sequence[Itemset]) -> Counts:
        level = levels[-1]
        level.counts = count(candidates, baskets)
        level.frequent = apriori.keep_frequent(level.counts, min_count)
        return level.counts

    with recording("apriori", len(baskets), min_count):
        level_wise(
            baskets, min_count, max_len, join=join_and_note, count=count_and_note, start=levels[0].generated
        )
    for smaller, level in pairwise(levels):
        for candidate in level.generated:
            if candidate not in level.counts:
                subsets = conventions.subsets(candidate, smaller.k)
                level.pruned[candidate] = next(s for s in subsets if s not in smaller.frequent)
    return Trace(tuple(item for (item,) in singles), len(baskets), min_count, join, levels, conventions)
