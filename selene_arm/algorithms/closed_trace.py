"""The record of which frequent itemsets are closed and which are maximal, with the superset that says no."""

from selene_arm.algorithms.lattice_graph import parents
from selene_arm.algorithms.trace import Trace
from selene_arm.core.tables import Handout, Table, TableDisplay
from selene_arm.core.text import plural
from selene_arm.core.types import Counts, Itemset


class ClosedTrace(TableDisplay):
    """Read off a whole run of Apriori. Supersets one item larger are enough to decide both."""

    def __init__(self, trace: Trace) -> None:
        self.n_baskets, self.min_count, self.conventions = trace.n_baskets, trace.min_count, trace.conventions
        counts_empty = trace.conventions.empty_set and trace.n_baskets >= trace.min_count
        self.frequent: Counts = {(): trace.n_baskets} if counts_empty else {}
        self.frequent |= trace.frequent
        self.frequent_superset: dict[Itemset, Itemset] = {}  # of each that is not maximal
        self.equal_superset: dict[Itemset, Itemset] = {}  # of each that is not closed, with the same count
        for superset, n in trace.frequent.items():
            for subset in filter(self.frequent.__contains__, parents(superset)):
                self.frequent_superset.setdefault(subset, superset)
                if self.frequent[subset] == n:
                    self.equal_superset.setdefault(subset, superset)
        self.closed = {z: n for z, n in self.frequent.items() if z not in self.equal_superset}
        self.maximal = {z: n for z, n in self.frequent.items() if z not in self.frequent_superset}

    @property
    def regions(self) -> dict[Itemset, list[Itemset]]:
        """Each closed itemset, with all the itemsets that are in the same baskets as it."""
        regions: dict[Itemset, list[Itemset]] = {closed: [] for closed in self.closed}
        for itemset in self.frequent:
            closed = itemset
            while closed in self.equal_superset:
                closed = self.equal_superset[closed]
            regions[closed].append(itemset)
        return regions

    @property
    def generators(self) -> Counts:
        """The itemsets that have no subset with the same count. That of the empty set is N."""
        counts = {(): self.n_baskets} | self.frequent
        return {z: n for z, n in self.frequent.items() if not z or all(counts[s] > n for s in parents(z))}

    def table(self, rows: int = 40) -> Table:
        show = self.conventions.show

        def verdict(superset: Itemset | None, reason: str) -> str:
            return f"no: {show(superset)} {reason}" if superset else "yes"

        lines = [
            (
                show(z),
                n,
                verdict(self.equal_superset.get(z), "has the same count"),
                verdict(self.frequent_superset.get(z), "is frequent"),
            )
            for z, n in list(self.frequent.items())[:rows]
        ]
        caption = (
            f"{plural(len(self.frequent), 'frequent itemset')} at count {self.min_count:,}: "
            f"{len(self.closed):,} closed, {len(self.maximal):,} maximal"
        )
        return Table(("itemset", "count", "closed", "maximal"), lines, caption, total=len(self.frequent))

    def worked(self) -> Handout:
        show_all = self.conventions.show_all
        return Handout(
            [self.whole_table(), f"Closed: {show_all(self.closed)}", f"Maximal: {show_all(self.maximal)}"]
        )
