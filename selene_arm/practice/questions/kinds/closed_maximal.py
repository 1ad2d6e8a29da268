"""Which frequent itemsets are closed, and which are maximal."""

from collections.abc import Callable
from functools import cached_property
from operator import gt, lt

from selene_arm.algorithms.closed_trace import ClosedTrace
from selene_arm.core.types import Counts, Item, Itemset
from selene_arm.figures.itemset_lattice import itemset_lattice_diagram
from selene_arm.practice.chips import Cause
from selene_arm.practice.questions.blocks import worked
from selene_arm.practice.questions.misconceptions import Misconception
from selene_arm.practice.questions.on_baskets import MiningQuestion, maximal_of
from selene_arm.practice.questions.question import Blocks, Parts, Setting

MIXED_UP = Misconception(
    "closed-or-maximal",
    "Closed means that no superset has the same count. Maximal means that none is frequent.",
    9,
)
LOOKED_DOWN = Misconception(
    "closed-by-subsets", "Whether an itemset is closed depends on its supersets, not its subsets.", 9
)
ONLY_LONGEST = Misconception(
    "maximal-is-longest", "A short itemset is maximal too, if none of its supersets is frequent.", 9
)


def _unmatched(counts: Counts, related: Callable[[set[Item], set[Item]], bool]) -> Counts:
    """The itemsets that are not so related to another with the same count."""
    matched = {z for z, n in counts.items() for s, m in counts.items() if n == m and related(set(z), set(s))}
    return {z: n for z, n in counts.items() if z not in matched}


class ClosedMaximalQuestion(MiningQuestion):
    title = "Closed and maximal itemsets"
    lesson = 9

    @cached_property
    def record(self) -> ClosedTrace:
        return ClosedTrace(self.trace)

    @property
    def is_worth_setting(self) -> bool:
        frequent, closed, maximal = self.record.frequent, self.record.closed, self.record.maximal
        has_all_sorts = len(maximal) + 2 <= len(closed) <= len(frequent) - 2
        return has_all_sorts and len(frequent) <= 3 * len(self.items) and len(set(map(len, maximal))) > 1

    @property
    def work(self) -> int:
        return len(self.trace.counts) + 2 * len(self.trace.frequent)

    def setting(self) -> Setting:
        return [self.frequent_means, self.baskets_table]

    def ask(self) -> Parts:
        frequent = self.trace.frequent
        closed, maximal = ([z for z in some if z] for some in (self.record.closed, self.record.maximal))
        yield self.frequent_part(
            "Frequent",
            4,
            "List the frequent itemsets, with their counts.",
            frequent,
            hint="Work up from the single items, as Apriori does. You will need the counts.",
            needs_counts=True,
        )
        yield self.itemsets_part(
            "Closed",
            3,
            "Which of them are closed?",
            closed,
            hint="Can an item be added without losing a basket? Then it is not closed.",
            follow=lambda own: _unmatched(own["Frequent"], lt),
            mistakes={MIXED_UP: maximal, LOOKED_DOWN: _unmatched(frequent, gt)},
            why=lambda z: self._why(z, self.record.equal_superset, "has the same count"),
        )
        yield self.itemsets_part(
            "Maximal",
            3,
            "Which of them are maximal?",
            maximal,
            hint="Can an item be added so that it stays frequent? Then it is not maximal.",
            follow=lambda own: {z: own["Frequent"][z] for z in maximal_of(own["Frequent"])},
            mistakes={
                MIXED_UP: closed,
                ONLY_LONGEST: [z for z in maximal if len(z) == max(map(len, maximal))],
            },
            why=lambda z: self._why(z, self.record.frequent_superset, "is frequent"),
        )

    def _why(self, itemset: Itemset, witnesses: dict[Itemset, Itemset], what: str) -> Cause:
        if itemset not in self.trace.frequent:
            return self.why_frequent(itemset)
        if witness := witnesses.get(itemset):
            return Cause(f"{self.conventions.show(witness)} {what}", [witness])
        return self.holding(itemset, f"no superset {what}")

    def working(self) -> Blocks:
        marks = {"closed": self.record.closed, "maximal": self.record.maximal}
        return worked(self.record, lambda: itemset_lattice_diagram(self.trace, marks=marks))
