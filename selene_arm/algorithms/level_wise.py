"""Apriori's loop with a meter on each step. A level-wise variant hands in the step that it changes."""

from collections.abc import Collection, Sequence

from selene_arm.algorithms import apriori as textbook
from selene_arm.algorithms.meter import note, paid_for, recorded, scan, spend, step
from selene_arm.core.types import Counts, Itemset


def count_each_candidate(candidates: Sequence[Itemset], baskets: Sequence[Itemset]) -> Counts:
    """Apriori's own count step, at its price: one subset test for each candidate and basket."""
    tests = sum(max(len(candidate) // 2, 1) for candidate in candidates)  # long ones test slower
    spend(len(baskets) * tests)
    return textbook.count(candidates, baskets)


def join_by_prefix(frequent: Collection[Itemset]) -> list[Itemset]:
    """Apriori's own join step, at its price."""
    return paid_for(textbook.join(frequent))


def level_wise(
    baskets: Sequence[Itemset],
    min_count: int,
    max_len: int | None = None,
    *,
    join: textbook.Join = join_by_prefix,
    prune: textbook.Prune = textbook.prune,
    count: textbook.Count = count_each_candidate,
    start: list[Itemset] | None = None,
) -> Counts:
    """Apriori with these steps, from the candidates `start` or else the single items, up to `max_len`."""
    found: Counts = {}
    candidates = textbook.single_items(baskets) if start is None else start
    while candidates:
        k = len(candidates[0])
        with step("count", k):
            counts = count(candidates, scan(baskets))
            note(candidates=len(candidates), counters=len(counts))
        frequent = textbook.keep_frequent(counts, min_count)
        found |= frequent
        if not frequent or k == max_len:
            break
        with step("join", k + 1):
            candidates = list(join(frequent))
        if candidates:
            with step("prune", k + 1):
                candidates = prune(candidates, frequent)
    return found


@recorded
def apriori(baskets: Sequence[Itemset], min_count: int, max_len: int | None = None) -> Counts:
    """Apriori with no step changed."""
    return level_wise(baskets, min_count, max_len)
