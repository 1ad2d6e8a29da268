"""What the kinds of question that start from baskets have in common."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from selene_arm.algorithms.recorder import record_apriori
from selene_arm.algorithms.trace import Trace
from selene_arm.core.baskets import as_itemset, as_split
from selene_arm.core.tables import Table
from selene_arm.core.text import plural, show_number, show_ratio
from selene_arm.core.thresholds import as_fraction
from selene_arm.core.types import Counts, Itemset, Split
from selene_arm.practice.chips import Cause
from selene_arm.practice.notation import read_rule
from selene_arm.practice.questions.drawing import Dice
from selene_arm.practice.questions.list_parts import FourCounts, ItemsetsPart
from selene_arm.practice.questions.misconceptions import MORE_THAN, ONE_ITEM_CONSEQUENTS, Misconception
from selene_arm.practice.questions.parts import Own
from selene_arm.practice.questions.question import Question


def rule_of(rule: Any, baskets: Sequence[Itemset]) -> Split:
    """Somebody's rule, as text or as two sides."""
    return as_split(read_rule(rule, as_itemset(set().union(*baskets))) if isinstance(rule, str) else rule)


def maximal_of(itemsets: Collection[Itemset]) -> list[Itemset]:
    return [z for z in itemsets if not any(set(z) < set(other) for other in itemsets)]


class BasketQuestion(Question):
    baskets: Sequence[Itemset]

    @property
    @abstractmethod
    def is_worth_setting(self) -> bool: ...

    @property
    def merit(self) -> Any:
        return self.is_worth_setting

    def if_worth_setting(self, dice: Dice) -> Self | None:
        return self if self.items == dice.items and self.is_worth_setting else None

    @cached_property
    def items(self) -> Itemset:
        return tuple(sorted(set().union(*self.baskets)))

    @property
    def baskets_table(self) -> Table:
        return replace(self.conventions.baskets_table(self.baskets), caption="")

    def count(self, itemset: Itemset) -> int:
        return sum(map(set(itemset).issubset, self.baskets))

    def holding(self, itemset: Itemset, words: str = "") -> Cause:
        """A cause that lights the baskets with this itemset."""
        holds = set(itemset).issubset
        return Cause(words, baskets=[n for n, basket in enumerate(self.baskets) if holds(basket)])

    def strong_means(self, min_confidence: float) -> str:
        least = self.as_written.get("min_confidence") or show_number(min_confidence)
        return f"A rule is strong if its confidence is at least {least}."

    def four_counts(self, rule: Split, own: Counts | None = None) -> FourCounts:
        """A student's `own` counts are taken where there are any."""
        itemsets = tuple(sorted({*rule[0], *rule[1]})), *rule
        both, x, y = ((own or {}).get(itemset) or self.count(itemset) for itemset in itemsets)
        return both, x, y, len(self.baskets)

    def wrong_rules(self, strong: Sequence[Split], min_confidence: float) -> dict[Misconception, list[Split]]:
        """What the usual mistakes leave of the strong rules."""
        least = as_fraction(min_confidence)
        return {
            MORE_THAN: [rule for rule in strong if Fraction(*self.four_counts(rule)[:2]) > least],
            ONE_ITEM_CONSEQUENTS: [(x, y) for x, y in strong if len(y) == 1],
        }

    def why_confident(self, rule: Split, min_confidence: float) -> str:
        both, x, y, _ = self.four_counts(rule)
        if not all(rule) or set(rule[0]) & set(rule[1]):
            return "the sides of a rule are not empty, and share no item"
        if not both:
            return "no basket holds all its items"
        least = as_fraction(min_confidence)
        confidence = f"its confidence is {show_ratio(both, x)}"
        if Fraction(both, x) == least:
            return f"{confidence}, and strong means at least that"
        if Fraction(both, x) < least <= Fraction(both, y):
            return f"{confidence}, though the reverse rule is strong"
        return confidence


class MiningQuestion(BasketQuestion):
    """Baskets and a threshold."""

    min_count: int

    @classmethod
    def draw(cls, dice: Dice, *, min_count: int | None = None) -> Self | None:
        baskets, min_count = dice.baskets(), min_count or dice.pick(dice.size.min_counts)
        return cls(baskets, min_count, conventions=dice.conventions).if_worth_setting(dice)

    @cached_property
    def trace(self) -> Trace:
        return record_apriori(self.baskets, self.min_count, conventions=self.conventions)

    @property
    def frequent_means(self) -> str:
        if least := self.as_written.get("min_support"):
            return f"An itemset is frequent if its support is at least {least}."
        return f"An itemset is frequent if it is in at least {plural(self.min_count, 'basket')}."

    def conversions(self) -> Iterator[str]:
        if least := self.as_written.get("min_support"):
            baskets = plural(len(self.baskets), "basket")
            yield f"Among {baskets}, a support of at least {least} is a count of at least {self.min_count}."

    def least_count(self, own: Own) -> int:
        """The threshold as a student applies it."""
        return self.min_count + 1 if MORE_THAN.key in own else self.min_count

    def itemsets_part(self, label: str, marks: float, task: str, right: Any, **more: Any) -> ItemsetsPart:
        """A part that asks for itemsets of these baskets."""
        usual: dict[str, Any] = {
            "n_baskets": len(self.baskets),
            "count_of": self.count,
            "why": self.why_frequent,
            "among": list(self.trace.counts),
        }
        return super().itemsets_part(label, marks, task, right, **usual | more)

    def frequent_part(self, label: str, marks: float, task: str, right: Counts, **more: Any) -> ItemsetsPart:
        """A part that asks for frequent itemsets. To list one is to say that it reaches the threshold."""
        above = {itemset: count for itemset, count in right.items() if count > self.min_count}
        more["mistakes"] = {MORE_THAN: above} | more.get("mistakes", {})
        more["count_of"] = lambda itemset: max(self.count(itemset), self.min_count)
        return self.itemsets_part(label, marks, task, right, role="frequent", **more)

    def why_frequent(self, itemset: Itemset) -> Cause:
        count = self.count(itemset)
        words = f"it is in {'only ' if 0 < count < self.min_count else ''}{plural(count, 'basket')}"
        if count == self.min_count:
            words += ", and frequent means at least that"
        return self.holding(itemset, words)
