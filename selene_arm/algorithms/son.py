"""SON (Savasere, Omiecinski and Navathe, 1995): mine each partition by itself, then count what any found.

An itemset that is below its share in every partition is below it overall. So the first pass misses
nothing, and the second removes what was frequent only locally.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from operator import getitem
from typing import TypeAlias

from selene_arm.algorithms.apriori import Count, keep_frequent
from selene_arm.algorithms.level_wise import apriori, count_each_candidate
from selene_arm.algorithms.meter import keep_structure, note, recorded, scan, step
from selene_arm.core.thresholds import least_count, whole_number
from selene_arm.core.types import Counts, Itemset

Partition: TypeAlias = Callable[[], Sequence[Itemset]]  # call it to load its baskets
Mine: TypeAlias = Callable[[Sequence[Itemset], int], Counts]  # from baskets and a min_count
Map: TypeAlias = Callable[[Callable[[Partition], Counts], Sequence[Partition]], Iterable[Counts]]

DEFAULT_PARTITIONS = 4
LEAST_LOCAL_COUNT = 5  # by default; at a local count of 1, every subset of every basket is a candidate


def mine_locally(mine: Mine, share: Fraction, partition: Partition) -> Counts:
    """What is frequent in one partition, with the threshold scaled to its size."""
    baskets = partition()
    return mine(baskets, least_count(share, len(baskets)))


def count_locally(count: Count, candidates: Sequence[Itemset], partition: Partition) -> Counts:
    """Each candidate's count in one partition. The empty itemset is in all its baskets."""
    baskets = partition()
    return count(candidates, baskets) | {(): len(baskets)}


def two_passes(
    partitions: Sequence[Partition], share: Fraction, mine: Mine, count: Count, map: Map = map
) -> tuple[Counts, int]:
    """The frequent itemsets, and the number of baskets. An executor's `map` spreads the work."""
    candidates: set[Itemset] = set()
    for local in map(partial(mine_locally, mine, share), partitions):
        candidates.update(local)
    totals: Counter[Itemset] = Counter()
    for counts in map(partial(count_locally, count, sorted(candidates)), partitions):
        totals.update(counts)
    n_baskets = totals.pop(())
    return keep_frequent(totals, least_count(share, n_baskets)), n_baskets


def even_slices(n_baskets: int, parts: int) -> list[slice]:
    """That many runs of baskets, as equal as can be, and none empty.

    >>> even_slices(5, 2)
    [slice(0, 2, None), slice(2, 5, None)]
    """
    parts = min(parts, n_baskets)
    return [slice(*ends) for ends in pairwise(n_baskets * i // parts for i in range(parts + 1))]


@recorded
def son(
    baskets: Sequence[Itemset], min_count: int, max_len: int | None = None, *, partitions: int | None = None
) -> Counts:
    """SON in one process, with Apriori as its miner. The run keeps the partitions' answers in both passes.

    >>> son([(1, 2), (1,), (1, 2), (3,)], min_count=2, partitions=2).frequent
    {(1,): 3, (1, 2): 2, (2,): 2}
    """
    if partitions is None:
        partitions = max(1, min(DEFAULT_PARTITIONS, min_count // LEAST_LOCAL_COUNT))
    slices = even_slices(len(baskets), whole_number(partitions, "partitions"))
    passes: list[list[Counts]] = []

    def mine(part: Sequence[Itemset], local_count: int) -> Counts:
        run = apriori(part, local_count, max_len)  # its own passes are over memory, and cost no reading
        note(candidates=run.candidates, counters=run.counters)
        return run.frequent

    def one_pass(task: Callable[[Partition], Counts], parts: Sequence[Partition]) -> list[Counts]:
        with step("count" if passes else "mine partitions"):
            scan(baskets)
            passes.append([task(part) for part in parts])
        keep_structure(passes[-1])
        return passes[-1]

    loaders: list[Partition] = [partial(getitem, baskets, where) for where in slices]
    frequent, _ = two_passes(loaders, Fraction(min_count, len(baskets)), mine, count_each_candidate, one_pass)
    with step("count"):
        n_candidates = len(set().union(*passes[0]))
        note(candidates=n_candidates, counters=n_candidates)
    return frequent
