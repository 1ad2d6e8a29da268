"""The record of a negative border: each itemset on it, with the subsets that put it there."""

from collections.abc import Iterable

from selene_arm.algorithms.border import negative_border
from selene_arm.algorithms.brute_force import subsets
from selene_arm.algorithms.meter import paid_for, recording
from selene_arm.core.conventions import Conventions
from selene_arm.core.tables import Handout, Table, TableDisplay
from selene_arm.core.text import plural
from selene_arm.core.types import Itemset


class BorderTrace(TableDisplay):
    """The border of some itemsets and all their subsets, so the maximal ones are enough."""

    def __init__(self, frequent: Iterable[Itemset], items: Itemset, conventions: Conventions) -> None:
        self.items, self.conventions = items, conventions
        family: set[Itemset] = set()
        with recording("negative border", advice="Give fewer or smaller itemsets."):
            for itemset in sorted(frequent, key=len, reverse=True):
                if itemset not in family:
                    family.update(paid_for(subsets(itemset)))
            self.border = conventions.listed(negative_border(family, [(item,) for item in items]))
        self.frequent = conventions.listed({(), *family} if conventions.empty_set else family)

    def immediate_subsets(self, itemset: Itemset) -> list[Itemset]:
        return list(self.conventions.subsets(itemset, len(itemset) - 1))

    def missing_subset(self, itemset: Itemset) -> Itemset | None:
        """A subset one item smaller that is not frequent, which keeps this itemset off the border."""
        return next((s for s in self.immediate_subsets(itemset) if s and s not in self.frequent), None)

    def table(self, rows: int = 40) -> Table:
        lines = [
            (self.conventions.show(s), self.conventions.show_all(self.immediate_subsets(s)))
            for s in self.border[:rows]
        ]
        caption = f"The negative border has {plural(len(self.border), 'itemset')}"
        return Table(("not frequent", "though these subsets all are"), lines, caption, len(self.border))

    def worked(self) -> Handout:
        return Handout([f"Frequent: {self.conventions.show_all(self.frequent)}", self.whole_table()])
