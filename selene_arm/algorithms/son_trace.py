"""The record of SON: what each partition found, and what the second pass made of it."""

from dataclasses import dataclass
from fractions import Fraction

from selene_arm.algorithms.cost import Run
from selene_arm.algorithms.son import son
from selene_arm.core.conventions import DEFAULT_CONVENTIONS
from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.text import plural, show_itemset
from selene_arm.core.thresholds import least_count, min_count_of
from selene_arm.core.types import Counts, Database, Itemset, Threshold
from selene_arm.data.intake import as_baskets


@dataclass(repr=False)
class SonTrace(TableDisplay):
    run: Run
    local: list[Counts]  # pass one: what is frequent in each partition
    counts: list[Counts]  # pass two: every candidate in each partition; the empty itemset has its size

    @property
    def sizes(self) -> list[int]:
        return [counts[()] for counts in self.counts]

    @property
    def local_min_counts(self) -> list[int]:
        return [least_count(Fraction(self.run.min_count, self.run.n_baskets), size) for size in self.sizes]

    @property
    def totals(self) -> Counts:
        """Each candidate with its count in all the baskets, by size."""
        candidates = DEFAULT_CONVENTIONS.listed(filter(None, self.counts[0]))
        return {candidate: sum(counts[candidate] for counts in self.counts) for candidate in candidates}

    @property
    def false_positives(self) -> list[Itemset]:
        """Frequent in some partition, but not overall."""
        return [candidate for candidate in self.totals if candidate not in self.run.frequent]

    def summary(self) -> str:
        return (
            f"{plural(len(self.local), 'partition')}: {plural(len(self.totals), 'candidate')} = "
            f"{len(self.run.frequent):,} frequent + {plural(len(self.false_positives), 'false positive')}"
        )

    def table(self, rows: int = 40) -> Table:
        totals = self.totals
        lines = [
            (
                show_itemset(c),
                ", ".join(str(i) for i, local in enumerate(self.local, 1) if c in local),
                " + ".join(str(counts[c]) for counts in self.counts) + f" = {totals[c]}",
                "frequent" if c in self.run.frequent else "false positive",
            )
            for c in list(totals)[:rows]
        ]
        return Table(
            ("candidate", "found in partition", "count", "outcome"), lines, self.summary(), len(totals)
        )


def trace_son(
    db: Database, min_support: Threshold | None = None, *, min_count: int | None = None, partitions: int = 2
) -> SonTrace:
    """Run SON, and keep what each partition answered in each pass."""
    baskets = as_baskets(db)
    run = son(baskets, min_count_of(len(baskets), min_support, min_count), partitions=partitions)
    return SonTrace(run, *(kept for kept in run.structures if isinstance(kept, list)))
