"""The rules of one frequent itemset: the rule lattice and its pruning."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import product
from typing import Self

from selene_arm.algorithms.brute_force import subsets
from selene_arm.algorithms.recorder import record_apriori
from selene_arm.algorithms.rule_generation import pruned_rules
from selene_arm.algorithms.rule_trace import RuleTrace
from selene_arm.core.baskets import as_itemset
from selene_arm.core.conventions import Conventions
from selene_arm.core.tables import Table
from selene_arm.core.thresholds import as_fraction
from selene_arm.core.types import Item, Itemset, Split
from selene_arm.figures.rule_lattice import rule_lattice_diagram
from selene_arm.practice.chips import Cause
from selene_arm.practice.notation import read_itemset
from selene_arm.practice.questions.blocks import Picture, worked
from selene_arm.practice.questions.data_fields import DataField
from selene_arm.practice.questions.drawing import CONFIDENCES, Dice
from selene_arm.practice.questions.hand_sized import counts_to_try
from selene_arm.practice.questions.list_parts import RulesPart
from selene_arm.practice.questions.misconceptions import DIVIDED_BY_CONSEQUENT, Misconception
from selene_arm.practice.questions.on_baskets import BasketQuestion
from selene_arm.practice.questions.question import Blocks, Parts, Setting

TESTED_ALL = Misconception(
    "tested-every-rule",
    "Once a rule is weak, those whose consequents hold its consequent are never tested.",
    5,
)
_MOST_ITEMS = 6


class RulesQuestion(BasketQuestion):
    title = "The rules of one itemset"
    lesson = 5
    fields = (DataField("itemset", "The itemset", "bread, milk, yogurt"),)

    itemset: Itemset
    min_confidence: float

    @classmethod
    def draw(cls, dice: Dice, *, min_confidence: float | None = None) -> Self | None:
        itemset = tuple(sorted(dice.sample(dice.items, 4 if dice.size.step else 3)))
        baskets = [dice.basket(0.75) for _ in range(2 * dice.size.n_baskets)]
        confidence = dice.pick(CONFIDENCES) if min_confidence is None else min_confidence
        question = cls(baskets, itemset, confidence, conventions=dice.conventions)
        return question if question.count(itemset) >= 2 and question.is_worth_setting else None

    @classmethod
    def given(
        cls,
        conventions: Conventions,
        *,
        baskets: Sequence[Itemset],
        itemset: Iterable[Item] | None = None,
        min_count: int | None = None,
        min_confidence: float | None = None,
    ) -> Self:
        """Without an itemset, one of the largest frequent ones is taken."""
        if itemset is None:
            frequent = record_apriori(baskets, counts_to_try(baskets, min_count)[0], max_len=4).frequent
            itemsets = [z for z in frequent if len(z) == max(map(len, frequent))] or [()]
        elif isinstance(itemset, str):
            itemsets = [read_itemset(itemset, as_itemset(set().union(*baskets)))]
        else:
            itemsets = [as_itemset(itemset)]
        options = product(itemsets, CONFIDENCES if min_confidence is None else [min_confidence])
        questions = [cls(baskets, *option, conventions=conventions) for option in options]
        if not 2 <= len(itemsets[0]) <= _MOST_ITEMS or questions[0].count(itemsets[0]) < (min_count or 1):
            raise ValueError(
                f"The rules come from a frequent itemset of 2 to {_MOST_ITEMS} items. Pass one as itemset=."
            )
        return max(questions, key=lambda question: question.is_worth_setting)

    @cached_property
    def record(self) -> RuleTrace:
        counts = {z: self.count(z) for z in subsets(self.itemset)}
        return RuleTrace(counts, self.itemset, as_fraction(self.min_confidence), "pruned", self.conventions)

    @property
    def is_worth_setting(self) -> bool:
        return bool(self.record.pruned) and any(len(y) > 1 for _, y in self.record.strong)

    @property
    def work(self) -> int:
        return len(self.record.tested) + len(self.record.fates)

    def setting(self) -> Setting:
        counts, show = self.record.counts, self.conventions.show
        return [
            f"{show(self.itemset)} is frequent, and these are the counts among {len(self.baskets)} baskets. "
            f"Make the rules that use all its items. {self.strong_means(self.min_confidence)} "
            "Start with consequents of one item, and test a larger consequent only if all its subsets "
            "gave strong rules.",
            Table(("itemset", "count"), [(show(z), counts[z]) for z in self.conventions.listed(counts)]),
        ]

    def blank_pictures(self) -> Blocks:
        return [Picture(rule_lattice_diagram(self.record, blank=True))]

    def ask(self) -> Parts:
        record, least, rules = self.record, as_fraction(self.min_confidence), list(self.record.fates)
        both = record.counts[self.itemset]
        reverses = [(x, y) for x, y in rules if Fraction(both, record.counts[y]) >= least]
        part = partial(
            RulesPart,
            items=self.items,
            conventions=self.conventions,
            counts_of=self.four_counts,
            why=self._why,
            itemset=self.itemset,
            among=rules,
        )
        yield part(
            "Strong",
            4,
            "List the strong rules.",
            record.strong,
            hint="Each confidence is the count of the whole itemset over that of the left side.",
            role="strong",
            mistakes={DIVIDED_BY_CONSEQUENT: reverses} | self.wrong_rules(record.strong, self.min_confidence),
        )
        yield part(
            "Weak",
            3,
            "List the rules that are tested and prove weak.",
            record.weak,
            hint="All the rules with one item on the right are tested. Which others are?",
            follow=lambda own: [rule for rule in self._tested(own["Strong"]) if rule not in own["Strong"]],
            mistakes={TESTED_ALL: [rule for rule in rules if rule not in record.strong]},
            role="weak",
        )
        yield part(
            "Pruned",
            3,
            "List the rules that are never tested.",
            list(record.pruned),
            hint="Moving an item from left to right can only lower the confidence.",
            follow=lambda own: [rule for rule in rules if rule not in {*own["Strong"], *own["Weak"]}],
            role="pruned",
        )

    def _tested(self, strong: Collection[Split]) -> list[Split]:
        tested: dict[Split, bool] = {}
        pruned_rules(self.itemset, lambda rule: tested.setdefault(rule, rule in strong))
        return list(tested)

    def _why(self, rule: Split) -> Cause:
        if rule in self.record.tested:
            return Cause(f"it is tested, and {self.why_confident(rule, self.min_confidence)}")
        if weak := self.record.pruned.get(rule):
            return Cause(f"it is {self.record.outcome(rule)}", [weak])
        return Cause(f"its sides do not split {self.conventions.show(self.itemset)} in two")

    def working(self) -> Blocks:
        return worked(self.record, lambda: rule_lattice_diagram(self.record))
