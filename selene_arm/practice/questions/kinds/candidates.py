"""Join and prune from a given F_k, with no baskets."""

from collections.abc import Iterable
from functools import partial
from itertools import combinations
from typing import Self

from selene_arm.algorithms.apriori import prune
from selene_arm.algorithms.candidate_trace import CandidateTrace
from selene_arm.core.conventions import Conventions
from selene_arm.core.text import show_items
from selene_arm.core.types import Database, Item, Itemset
from selene_arm.figures.candidates import candidates_diagram
from selene_arm.practice.chips import Cause
from selene_arm.practice.questions.blocks import worked
from selene_arm.practice.questions.drawing import Dice
from selene_arm.practice.questions.misconceptions import ALREADY_PRUNED, Misconception
from selene_arm.practice.questions.question import Blocks, Parts, Question, Setting
from selene_arm.tracing import trace_candidates

ANY_OVERLAP = Misconception(
    "joined-any-overlap", "The prefix join needs all but the last item to agree, not just any overlap.", 4
)
ONE_SUBSET = Misconception(
    "pruned-on-one-subset", "Pruning looks at every subset one item smaller, not just one.", 4
)

_JOINS = {
    "prefix": "Join two itemsets if they agree in all but their last item.",
    "any_overlap": "Join two itemsets if they differ in just one item.",
    "later_item": "Extend each itemset by each frequent item that comes after its last.",
    "any_item": "Extend each itemset by each frequent item that it lacks.",
}


class CandidatesQuestion(Question):
    title = "Join and prune"
    lesson = 4
    fewest_items = 6  # five allow only some dozens of questions

    record: CandidateTrace
    items: Itemset = ()  # the frequent ones

    @classmethod
    def draw(cls, dice: Dice, *, join: str = "prefix") -> Self | None:
        size, how_many = [(2, 7), (3, 8), (3, 11)][dice.size.step]
        frequent = dice.sample(combinations(dice.items, size), how_many)
        question = cls.given(dice.conventions, frequent=frequent, join=join, items=dice.items)
        has_all = set().union(*frequent) == set(dice.items)
        return question if has_all and question.record.kept and len(question.record.pruned) >= 2 else None

    @classmethod
    def given(
        cls, conventions: Conventions, *, frequent: Database, join: str = "prefix", items: Iterable[Item] = ()
    ) -> Self:
        record = trace_candidates(frequent, join, items=list(items), conventions=conventions)
        return cls(record, tuple(sorted(set(items).union(*record.frequent))), conventions=record.conventions)

    @property
    def work(self) -> int:
        return len(self.record.frequent) + self.record.k * len(self.record.generated)

    @property
    def _name(self) -> str:
        return self.conventions.frequent_name(self.record.k - 1)

    def setting(self) -> Setting:
        order = show_items(self.conventions.arrange(self.items))
        return [
            f"The frequent items are {order}, in that order. {self._name} holds these itemsets:",
            self.conventions.show_all(self.record.frequent),
            f"Make the candidates of size {self.record.k}. {_JOINS[self.record.join]}",
        ]

    def ask(self) -> Parts:
        record, frequent = self.record, set(self.record.frequent)
        loose = CandidateTrace(frequent, self.items, "any_overlap", self.conventions).generated
        among = sorted({*loose, *record.generated})
        part = partial(self.itemsets_part, sizes=(record.k,), why=self._why, among=among)
        arranged = set(map(self.conventions.arrange, frequent))
        yield part(
            "Joined",
            4,
            "List the candidates that the join makes, before pruning.",
            record.generated,
            hint="Write each itemset in the given order. " + _JOINS[record.join],
            role="joined",
            mistakes={ALREADY_PRUNED: record.kept}
            | ({ANY_OVERLAP: loose} if record.join == "prefix" else {}),
        )
        yield part(
            "Pruned",
            4,
            "Which of them does the prune step remove?",
            list(record.pruned),
            hint=f"Leave out each item of a candidate in turn. What is left must always be in {self._name}.",
            follow=lambda own: sorted(set(own["Joined"]).difference(prune(own["Joined"], frequent))),
            mistakes={
                ONE_SUBSET: [z for z in record.generated if record.conventions.arrange(z)[1:] not in arranged]
            },
            role="pruned",
        )
        yield part(
            "Kept",
            2,
            "Which are left to be counted?",
            record.kept,
            hint="Those that were joined and not pruned.",
            follow=lambda own: [z for z in own["Joined"] if z not in own["Pruned"]],
        )

    def _why(self, candidate: Itemset) -> Cause:
        record, show = self.record, self.conventions.show
        if candidate not in record.generated:
            return Cause(f"this join makes it from nothing in {self._name}")
        made = f"it is joined from {' and '.join(map(show, record.parents(candidate)))}"
        if lacking := record.pruned.get(candidate):
            return Cause(f"{made}, and then pruned because {self._name} lacks {show(lacking[0])}", lacking)
        return Cause(f"{made}, and all its subsets are in {self._name}", record.parents(candidate))

    def working(self) -> Blocks:
        return worked(self.record, lambda: candidates_diagram(self.record))
