"""Eclat: tid-lists or diffsets, and how they are combined."""

from collections.abc import Container
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Self

from selene_arm.algorithms.eclat_trace import Combination, EclatTrace
from selene_arm.core.text import show_items
from selene_arm.core.types import Counts, Itemset
from selene_arm.figures.tid_lists import eclat_tree_diagram
from selene_arm.practice.chips import Cause
from selene_arm.practice.questions.blocks import worked
from selene_arm.practice.questions.drawing import Dice
from selene_arm.practice.questions.list_parts import NamesPart
from selene_arm.practice.questions.misconceptions import Misconception
from selene_arm.practice.questions.on_baskets import MiningQuestion
from selene_arm.practice.questions.parts import Own
from selene_arm.practice.questions.question import Blocks, Parts, Setting

UNION = Misconception(
    "tid-list-union", "A basket must be on both lists, so they are intersected and not merged.", 13
)
WRONG_WAY = Misconception(
    "diffset-reversed", "A diffset holds the baskets that are lost when the new item is added.", 13
)


class EclatQuestion(MiningQuestion):
    title = "Eclat"
    lesson = 13

    form: str = "tid-lists"

    @classmethod
    def draw(cls, dice: Dice, *, min_count: int | None = None, form: str | None = None) -> Self | None:
        question = super().draw(dice, min_count=min_count)
        form = form or ("diffsets" if dice.size.step == 2 else "tid-lists")
        return question and replace(question, form=form)

    @cached_property
    def record(self) -> EclatTrace:
        return EclatTrace(self.baskets, self.min_count, self.form, self.conventions)

    @property
    def is_worth_setting(self) -> bool:
        triples = {step.baskets >= self.min_count for step in self.record.steps if len(step.itemset) == 3}
        return triples == {True, False} and len(self.record.frequent) <= 3 * len(self.items)

    @property
    def work(self) -> int:
        return len(self.items) + len(self.record.steps)

    def setting(self) -> Setting:
        text = f"Run Eclat with {self.form}. {self.frequent_means}"
        if self.record.order:
            text += f" Take the frequent items in the order {show_items(self.record.order)}."
        if self.form == "diffsets":
            text += " Items have tid-lists. A diffset has the baskets that are lost by adding the last item."
        return [text, self.baskets_table]

    def ask(self) -> Parts:
        """The lists on the way to one triple, and then everything that is found."""
        steps = {step.itemset: step for step in self.record.steps}
        goal = max(
            steps,
            key=lambda z: (len(z) <= 3, len(z), steps[z].baskets >= self.min_count),
            default=self.items[:1],
        )
        parents = [z for z in (steps[goal].left, steps[goal].right) if z in steps] if goal in steps else []
        for itemset in dict.fromkeys([*((item,) for item in self._in_order(goal)), *parents, goal]):
            yield self._list_part(itemset, steps.get(itemset))
        larger = {z: n for z, n in self.record.frequent.items() if len(z) > 1}
        yield self.frequent_part(
            "Frequent",
            5,
            "List the frequent itemsets of two or more items, with their counts.",
            larger,
            hint="Combine each frequent itemset with those after it that have the same prefix.",
            follow=self._frequent_from,
            sizes=range(2, len(self.items) + 2),
            among=list(steps),
            needs_counts=True,
            harmless=[(item,) for item in self.record.order],
        )

    def _in_order(self, itemset: Itemset) -> list[Any]:
        return sorted(itemset, key=[*self.record.order, *self.items].index)

    def _label(self, itemset: Itemset) -> str:
        word = "Diffset" if self.form == "diffsets" and len(itemset) > 1 else "Tids"
        return f"{word}({show_items(self._in_order(itemset))})"

    def _names(self, tids: set[int]) -> list[Itemset]:
        return [(self.conventions.basket_id(tid),) for tid in sorted(tids)]

    def _tids(self, itemset: Itemset) -> set[int]:
        made = (step.tids for step in self.record.steps if step.itemset == itemset)
        return self.record.lists[itemset[0]] if len(itemset) == 1 else next(made)

    def _combine(self, step: Combination, left: set[Any], right: set[Any], made: Container[str]) -> set[Any]:
        """`made` has the keys of the student's misconceptions."""
        if self.form == "tid-lists":
            return left | right if UNION.key in made else left & right
        if WRONG_WAY.key in made:
            left, right = right, left
        return left - right if len(step.left) == 1 else right - left

    def _list_part(self, itemset: Itemset, step: Combination | None) -> NamesPart:
        every = self._names(set(range(1, len(self.baskets) + 1)))
        is_diffset = step and self.form == "diffsets"
        names = show_items(self._in_order(itemset))

        def why(name: Itemset) -> Cause:
            place = every.index(name)
            return Cause(f"that basket is {self.conventions.show(self.baskets[place])}", baskets=[place])

        part = NamesPart(
            self._label(itemset),
            1,
            f"Give the {'diffset' if is_diffset else 'tid-list'} of {{{names}}}.",
            self._names(self._tids(itemset)),
            hint="List the baskets that hold the item.",
            items=tuple(name for (name,) in every),
            why=why,
            among=every,
        )
        if step is None:
            return part
        left, right = self._tids(step.left), self._tids(step.right)
        labels = self._label(step.left), self._label(step.right)
        mistake = WRONG_WAY if is_diffset else UNION
        return replace(
            part,
            hint=f"Work it out from {' and '.join(labels)}, without looking at the baskets.",
            follow=lambda own: sorted(self._combine(step, set(own[labels[0]]), set(own[labels[1]]), own)),
            mistakes={mistake: self._names(self._combine(step, left, right, [mistake.key]))},
        )

    def _frequent_from(self, own: Own) -> Counts:
        """What the search finds when it goes on from a student's own lists."""
        lists: dict[Itemset, set[Itemset]] = {}
        counts: Counts = {}
        for item in self.record.order:
            lists[item,] = set(own.get(self._label((item,)), self._names(self.record.lists[item])))
            counts[item,] = len(lists[item,])
        for step in self.record.steps:
            if min(counts.get(step.left, 0), counts.get(step.right, 0)) >= self.min_count:
                made = self._combine(step, lists[step.left], lists[step.right], own)
                made = lists[step.itemset] = set(own.get(self._label(step.itemset), made))
                is_diffset = self.form == "diffsets"
                counts[step.itemset] = counts[step.left] - len(made) if is_diffset else len(made)
        return {z: n for z, n in counts.items() if len(z) > 1 and n >= self.min_count}

    def working(self) -> Blocks:
        draw = partial(eclat_tree_diagram, self.baskets, self.min_count, conventions=self.conventions)
        return worked(self.record, draw)
