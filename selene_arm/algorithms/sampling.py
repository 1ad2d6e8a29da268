"""Mining a random sample instead of all the baskets: quick, and not exact."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from random import Random

from selene_arm.algorithms.level_wise import apriori
from selene_arm.algorithms.meter import note, step
from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.text import plural, show_itemset, show_ratio
from selene_arm.core.thresholds import as_fraction, least_count, min_count_of, whole_number
from selene_arm.core.types import Counts, Database, Itemset, Threshold
from selene_arm.data.intake import as_baskets


def draw_sample(baskets: Sequence[Itemset], size: int, random: Random) -> list[Itemset]:
    """The first baskets after a shuffle, so that with one seed a larger sample holds the smaller."""
    return random.sample(baskets, len(baskets))[: whole_number(size, "sample_size")]


def sample_min_count(min_count: int, n_baskets: int, size: int, margin: float = 0) -> int:
    """The threshold scaled to a sample, less `margin` standard deviations of a count on that threshold.

    >>> sample_min_count(1000, 10_000, size=1000), sample_min_count(1000, 10_000, size=1000, margin=3)
    (100, 73)
    """
    if as_fraction(margin, "margin") < 0:
        raise ValueError(f"margin is a number of standard deviations, 0 or more, but got {margin}.")
    share = Fraction(min_count, n_baskets)
    deviation = sqrt(size * share * (1 - share) * (1 - size / n_baskets)) if share < 1 else 0
    return max(1, least_count(share, size) - round(margin * deviation))


@step("mine sample")
def mine_sample(sample: Sequence[Itemset], min_count: int, max_len: int | None = None) -> Counts:
    """Apriori on a sample. That is held in memory, so it is read once and costs no pass."""
    run = apriori(sample, min_count, max_len)
    note(items_read=sum(map(len, sample)), candidates=run.candidates, counters=run.counters)
    return run.frequent


class SampleErrors(TableDisplay):
    """What a sample found, beside the truth."""

    def __init__(self, baskets: Sequence[Itemset], min_count: int, sample: Sequence[Itemset]) -> None:
        self.n_baskets, self.size = len(baskets), len(sample)
        self.in_sample = mine_sample(sample, sample_min_count(min_count, self.n_baskets, self.size))
        self.frequent = apriori(baskets, min_count).frequent
        self.missed = [itemset for itemset in self.frequent if itemset not in self.in_sample]
        self.false_positives = [itemset for itemset in self.in_sample if itemset not in self.frequent]

    def table(self, rows: int = 5) -> Table:
        """The first few errors of each kind."""
        missed, false_positives = self.missed, self.false_positives
        lines = [
            (show_itemset(s), "missed", f"{show_ratio(self.frequent[s], self.n_baskets)} in all baskets")
            for s in missed[:rows]
        ] + [
            (show_itemset(s), "false positive", f"{show_ratio(self.in_sample[s], self.size)} in the sample")
            for s in false_positives[:rows]
        ]
        caption = (
            f"A sample of {self.size:,} of {self.n_baskets:,} baskets missed {len(missed):,} of "
            f"{plural(len(self.frequent), 'frequent itemset')}, "
            f"with {plural(len(false_positives), 'false positive')}"
        )
        return Table(("itemset", "error", "support"), lines, caption, len(missed) + len(false_positives))


def plain_sampling(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    sample_size: int,
    seed: int = 0,
) -> SampleErrors:
    """Mine a sample at the same support, and all the baskets too, to show what the sample got wrong."""
    baskets = as_baskets(db)
    min_count = min_count_of(len(baskets), min_support, min_count)
    return SampleErrors(baskets, min_count, draw_sample(baskets, sample_size, Random(seed)))
