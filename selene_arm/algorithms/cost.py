"""What a run cost, in one form for every algorithm: passes, candidates, counters held and time per step."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.text import plural
from selene_arm.core.types import Counts


@dataclass(kw_only=True)
class Cost:
    """Only the seconds depend on the machine."""

    passes: int = 0  # over the baskets
    items_read: int = 0  # in those passes
    candidates: int = 0  # itemsets whose count was worked out
    counters: int = 0  # the most numbers held at once: counts, buckets, basket numbers or tree nodes
    seconds: float = 0.0


@dataclass
class Step(Cost):
    """One kind of work, for the itemsets of size k. A step that serves all sizes at once has no k."""

    name: str
    k: int | None = None


@dataclass(repr=False)
class Run(TableDisplay, Cost):
    """What an algorithm found, and what it cost in all and in each step."""

    algorithm: str
    n_baskets: int
    min_count: int
    frequent: Counts = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    structures: list[object] = field(default_factory=list)  # what it built, kept for pictures

    def step(self, name: str, k: int | None = None) -> Step:
        """The step of this name for size k. One that never ran cost nothing."""
        return next((step for step in self.steps if (step.name, step.k) == (name, k)), Step(name, k))

    def table(self) -> Table:
        rows = [(step.k or "", step.name, *_costs(step)) for step in self.steps]
        caption = (
            f"{self.algorithm} at count {self.min_count:,} of {self.n_baskets:,}: "
            f"{plural(len(self.frequent), 'frequent itemset')}"
        )
        return Table(("k", "step", *_COST_COLUMNS), [*rows, ("", "whole run", *_costs(self))], caption)


@dataclass(repr=False)
class Comparison(TableDisplay):
    """Runs on the same baskets, side by side. `comparison["pcy"]` is one of them."""

    runs: Sequence[Run]

    def __getitem__(self, algorithm: str) -> Run:
        return {run.algorithm: run for run in self.runs}[algorithm]

    @property
    def agree(self) -> bool:
        return all(run.frequent == self.runs[0].frequent for run in self.runs)

    def table(self) -> Table:
        rows = [(run.algorithm, len(run.frequent), *_costs(run)) for run in self.runs]
        caption = "The same itemsets and counts, at different costs" if self.agree else "The results DIFFER"
        return Table(("algorithm", "frequent", *_COST_COLUMNS), rows, caption)


_COST_COLUMNS = ("passes", "items read", "candidates", "counters held", "ms")


def _costs(of: Cost) -> tuple[int, int, int, int, float]:
    return of.passes, of.items_read, of.candidates, of.counters, round(1000 * of.seconds, 2)
