"""The record of one join and prune, from frequent itemsets that are given without any baskets."""

from collections.abc import Collection

from selene_arm.algorithms.apriori import prune
from selene_arm.algorithms.joins import join_level, join_title
from selene_arm.algorithms.meter import recording
from selene_arm.core.conventions import Conventions
from selene_arm.core.tables import Handout, Table, TableDisplay
from selene_arm.core.types import Item, Itemset


class CandidateTrace(TableDisplay):
    """From F_(k − 1) to C_k. `items` is F_1."""

    def __init__(
        self, frequent: Collection[Itemset], items: Collection[Item], join: str, conventions: Conventions
    ) -> None:
        self.frequent, self.join, self.conventions = conventions.listed(set(frequent)), join, conventions
        self.k = len(self.frequent[0]) + 1  # the size of the candidates
        with recording("join and prune", advice="Give fewer itemsets."):
            self.generated, self.repeats = join_level(join, self.frequent, items, conventions)
        self.kept = prune(self.generated, set(frequent))

    @property
    def pruned(self) -> dict[Itemset, list[Itemset]]:
        """Each candidate that was pruned, with all its subsets that are missing from the frequent ones."""
        given, kept, subsets = set(self.frequent), set(self.kept), self.conventions.subsets
        pruned = (candidate for candidate in self.generated if candidate not in kept)
        return {c: [s for s in subsets(c, self.k - 1) if s not in given] for c in pruned}

    def parents(self, candidate: Itemset) -> tuple[Itemset, Itemset]:
        """The two that were joined. Where a loose join makes a candidate in several ways, the first way."""
        first, *others = (s for s in self.conventions.subsets(candidate, self.k - 1) if s in self.frequent)
        if self.join in ("prefix", "any_overlap"):
            return first, others[0]
        return first, tuple(item for item in candidate if item not in first)

    def table(self, rows: int = 40) -> Table:
        show, pruned = self.conventions.show, self.pruned
        given = self.conventions.frequent_name(self.k - 1)
        lines = [
            (
                show(c),
                " and ".join(map(show, self.parents(c))),
                f"pruned: {given} lacks {self.conventions.show_all(pruned[c])}" if c in pruned else "kept",
            )
            for c in self.generated[:rows]
        ]
        join = join_title(self.join, self.conventions)
        caption = f"C{self.k} ({join}): {len(self.generated):,} generated, {len(pruned):,} pruned"
        return Table(("candidate", "joined from", "outcome"), lines, caption, total=len(self.generated))

    def worked(self) -> Handout:
        show_all = self.conventions.show_all
        return Handout(
            [
                f"{self.conventions.frequent_name(self.k - 1)}: {show_all(self.frequent)}",
                self.whole_table(),
                f"C{self.k} after pruning: {show_all(self.kept)}",
            ]
        )
