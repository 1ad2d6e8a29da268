"""The record of a search under a constraint, beside that of plain Apriori."""

from collections.abc import Sequence
from functools import cached_property

from selene_arm.algorithms.apriori import keep_frequent
from selene_arm.algorithms.census import Census
from selene_arm.algorithms.constraints import Constraint, prune_by_prefixes, prune_by_subsets, show_price
from selene_arm.algorithms.trace import Trace
from selene_arm.core.tables import Handout, Table, TableDisplay
from selene_arm.core.text import plural
from selene_arm.core.types import Counts, Itemset

PRUNINGS = ("safe", "subsets", "prefixes", "none")


class ConstraintTrace(TableDisplay):
    """`plain` is the run that ignores the constraint, and `counts` has every candidate of this one."""

    def __init__(self, census: Census, plain: Trace, constraint: Constraint, pruning: str) -> None:
        if pruning not in PRUNINGS:
            raise ValueError(f"pruning is one of {', '.join(map(repr, PRUNINGS))}, but got {pruning!r}.")
        self.plain, self.constraint = plain, constraint
        self.pruning = constraint.safe_pruning if pruning == "safe" else pruning
        self.counts: Counts = {}

        def look_up(candidates: Sequence[Itemset], _: object) -> Counts:
            level = {candidate: census.count(candidate) for candidate in candidates}
            self.counts |= level
            return level

        if self.pruning == "none":
            self.counts = plain.counts
        else:
            search = prune_by_subsets if self.pruning == "subsets" else prune_by_prefixes
            search([census.items], plain.min_count, constraint, look_up)

    @cached_property
    def frequent(self) -> Counts:
        """The frequent itemsets that meet the constraint, as far as this run found them."""
        frequent = keep_frequent(self.counts, self.plain.min_count)
        return {
            z: frequent[z] for z in self.plain.conventions.listed(filter(self.constraint.holds, frequent))
        }

    @cached_property
    def lost(self) -> Counts:
        """The frequent itemsets that meet the constraint, and that this run pruned away."""
        unseen = ((z, n) for z, n in self.plain.frequent.items() if z not in self.counts)
        return {z: n for z, n in unseen if self.constraint.holds(z)}

    def outcome(self, itemset: Itemset) -> str:
        if itemset in self.frequent:
            return "found"
        if itemset in self.lost:
            return "lost: frequent and wanted, but pruned"
        if itemset in self.counts:
            return "too rare" if self.counts[itemset] < self.plain.min_count else "frequent, but not wanted"
        return "pruned by the constraint" if itemset in self.plain.counts else "pruned by minsup"

    def summary(self) -> str:
        how = {
            "subsets": f"Pruning by {self.constraint}",
            "prefixes": f"Pruning by {self.constraint}, {self.constraint.order_name},",
            "none": f"Filtering by {self.constraint} at the end",
        }[self.pruning]
        lost = f"loses {len(self.lost):,}" if self.lost else "loses none"
        return (
            f"{how} counts {plural(len(self.counts), 'candidate')} "
            f"(plain Apriori: {len(self.plain.counts):,}), "
            f"finds {plural(len(self.frequent), 'itemset')} and {lost}."
        )

    def table(self, rows: int = 40) -> Table:
        conventions, constraint = self.plain.conventions, self.constraint
        itemsets = conventions.listed({*self.plain.counts, *self.counts})
        lines = [
            (conventions.show(z), show_price(constraint.value(z)), self.counts.get(z), self.outcome(z))
            for z in itemsets[:rows]
        ]
        return Table(
            ("itemset", constraint.aggregate, "count", "outcome"), lines, self.summary(), len(itemsets)
        )

    def worked(self) -> Handout:
        verdict = f"The constraint {self.constraint} is {self.constraint.kind}."
        found = f"Found: {self.plain.conventions.show_all(self.frequent)}"
        return Handout([verdict, self.whole_table(), found])
