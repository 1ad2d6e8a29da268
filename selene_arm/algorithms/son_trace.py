"""The record of SON: what each partition found, and what the second pass made of it."""

from fractions import Fraction

from selene_arm.algorithms.cost import Run
from selene_arm.algorithms.son import son
from selene_arm.core.conventions import DEFAULT_CONVENTIONS
from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.text import plural, show_itemset
from selene_arm.core.thresholds import least_count, min_count_of
from selene_arm.core.types import Counts, Database, Threshold
from selene_arm.data.intake import as_baskets


class SonTrace(TableDisplay):
    """A false positive is frequent in some partition, but not overall."""

    def __init__(self, run: Run) -> None:
        self.run = run
        passes: list[list[Counts]] = [kept for kept in run.structures if isinstance(kept, list)]
        self.local, self.counts = passes  # in each partition: what is frequent, then every candidate
        self.sizes = [counts[()] for counts in self.counts]
        self.local_min_counts = [least_count(Fraction(run.min_count, run.n_baskets), n) for n in self.sizes]
        candidates = DEFAULT_CONVENTIONS.listed(set().union(*self.local))
        self.totals = {c: sum(counts[c] for counts in self.counts) for c in candidates}
        self.false_positives = [c for c in candidates if c not in run.frequent]

    def summary(self) -> str:
        return (
            f"{plural(len(self.local), 'partition')}: {plural(len(self.totals), 'candidate')} = "
            f"{len(self.run.frequent):,} frequent + {plural(len(self.false_positives), 'false positive')}"
        )

    def table(self, rows: int = 40) -> Table:
        lines = [
            (
                show_itemset(c),
                ", ".join(str(i) for i, local in enumerate(self.local, 1) if c in local),
                " + ".join(str(counts[c]) for counts in self.counts) + f" = {total}",
                "frequent" if c in self.run.frequent else "false positive",
            )
            for c, total in list(self.totals.items())[:rows]
        ]
        columns = ("candidate", "found in partition", "count", "outcome")
        return Table(columns, lines, self.summary(), total=len(self.totals))


def trace_son(
    db: Database, min_support: Threshold | None = None, *, min_count: int | None = None, partitions: int = 2
) -> SonTrace:
    """Run SON, and keep what each partition answered in each pass."""
    baskets = as_baskets(db)
    return SonTrace(son(baskets, min_count_of(len(baskets), min_support, min_count), partitions=partitions))
