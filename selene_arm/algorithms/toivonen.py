"""Toivonen's algorithm (1996): mine a sample, then let one pass prove that it missed nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from selene_arm.algorithms.apriori import keep_frequent, single_items
from selene_arm.algorithms.border import negative_border
from selene_arm.algorithms.level_wise import count_each_candidate
from selene_arm.algorithms.meter import ITEMSET, note, recorded, scan, spend, step
from selene_arm.algorithms.sampling import draw_sample, mine_sample, sample_min_count
from selene_arm.core.types import Counts, Itemset

DEFAULT_MARGIN = 3.0
# By default the sample is a tenth of the baskets, but large enough for its threshold to be this count:
# far below it, chance makes too many itemsets look frequent.
LEAST_SAMPLE_COUNT = 40


@dataclass
class SampleRound:
    """One sample, and the one pass that checked it."""

    size: int
    lowered_count: int  # the threshold in the sample
    in_sample: Counts  # frequent there
    border: list[Itemset]
    counts: Counts  # of both kinds, in all the baskets
    frequent: Counts

    @property
    def alarms(self) -> list[Itemset]:
        """The border's itemsets that are frequent after all. Only if there is none is the answer sure."""
        return [itemset for itemset in self.border if itemset in self.frequent]


def attempt(
    baskets: Sequence[Itemset],
    min_count: int,
    sample: Sequence[Itemset],
    margin: float,
    max_len: int | None = None,
) -> SampleRound:
    """Mine the sample generously, then count what it found, and its negative border, in all the baskets."""
    lowered_count = sample_min_count(min_count, len(baskets), len(sample), margin)
    in_sample = mine_sample(sample, lowered_count, max_len)
    border = negative_border(in_sample, single_items(baskets), max_len)
    counts = count_in_one_pass([*in_sample, *border], baskets)
    return SampleRound(
        len(sample), lowered_count, in_sample, border, counts, keep_frequent(counts, min_count)
    )


@recorded
def toivonen(
    baskets: Sequence[Itemset],
    min_count: int,
    max_len: int | None = None,
    *,
    sample_size: int | None = None,
    margin: float = DEFAULT_MARGIN,
    seed: int = 0,
) -> Counts:
    """Try samples until one raises no alarm. Each is twice the last, and all the baskets cannot fail."""
    size = default_sample_size(len(baskets), min_count) if sample_size is None else sample_size
    random = Random(seed)
    while (tried := attempt(baskets, min_count, draw_sample(baskets, size, random), margin, max_len)).alarms:
        size *= 2
    return tried.frequent


@step("count")
def count_in_one_pass(candidates: Sequence[Itemset], baskets: Sequence[Itemset]) -> Counts:
    spend(ITEMSET * len(candidates))
    note(candidates=len(candidates), counters=len(candidates))
    return count_each_candidate(candidates, scan(baskets))


def default_sample_size(n_baskets: int, min_count: int) -> int:
    return max(1, n_baskets // 10, n_baskets * LEAST_SAMPLE_COUNT // min_count)
