"""The support, confidence and lift of one rule, from the baskets."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import floor
from typing import Any, Self

from selene_arm.algorithms.brute_force import rules_over
from selene_arm.core.conventions import Conventions
from selene_arm.core.tables import Table
from selene_arm.core.text import show_number
from selene_arm.core.types import Itemset, Split
from selene_arm.figures.contingency_table import contingency_diagram
from selene_arm.practice.questions.blocks import Heading, picture
from selene_arm.practice.questions.drawing import Dice
from selene_arm.practice.questions.misconceptions import (
    DIVIDED_BY_CONSEQUENT,
    DIVIDED_BY_N,
    LIFT_WITHOUT_N,
    Misconception,
)
from selene_arm.practice.questions.on_baskets import BasketQuestion, rule_of
from selene_arm.practice.questions.parts import ChoicePart, NumberPart, Own
from selene_arm.practice.questions.question import Blocks, Parts, Setting
from selene_arm.results.contingency import ContingencyTable

EITHER_SIDE = Misconception(
    "union-as-or", "X ∪ Y has more items, so a basket must hold both sides, not either.", 2
)
EQUAL_BASKETS = Misconception("basket-equals-itemset", "A basket counts even if it holds other items too.", 2)
COVERAGE = Misconception(
    "support-of-antecedent", "A rule's support is that of both sides. That of X is its coverage.", 2
)

# How a student may write down a share on the way to another number.
_ROUNDINGS: Sequence[Callable[[Fraction], Fraction]] = (
    lambda share: share,
    lambda share: round(share, 3),
    lambda share: Fraction(floor(share * 100 + Fraction(1, 2)), 100),
    lambda share: Fraction(floor(share * 100), 100),
)


def lifts_by_shares(support: Fraction, confidence: Fraction, x: Fraction, y: Fraction) -> Iterator[Fraction]:
    """From the rule's measures and the two sides' supports, however they are rounded."""
    for rounded in _ROUNDINGS:
        yield rounded(Fraction(support)) / (rounded(x) * rounded(y))
        yield rounded(Fraction(confidence)) / rounded(y)
        yield rounded(Fraction(confidence)) / y


def best_rule(baskets: Sequence[Itemset]) -> Split:
    rules = sorted({rule for basket in baskets for rule in rules_over(basket[:3])})
    if not rules:
        raise ValueError("No basket holds two items, so there is no rule to ask about.")
    return max(rules, key=lambda rule: MeasuresQuestion(baskets, rule).is_worth_setting)


def verdict_part(x: str, y: str, lift: Fraction, own_lift: Callable[[Own], Any]) -> ChoicePart:
    def verdict(value: Fraction) -> str:
        return "more likely" if value > 1 else "less likely" if value < 1 else "no difference"

    return ChoicePart(
        "Verdict",
        1,
        f"Does {x} make {y} more likely or less likely, or is there no difference?",
        verdict(lift),
        options=["more likely", "less likely", "no difference"],
        why=f"The lift is {show_number(float(lift))}, and independence gives 1.",
        hint="Independent sides have a lift of exactly 1.",
        follow=lambda own: verdict(own_lift(own)),
    )


class MeasuresQuestion(BasketQuestion):
    title = "Support, confidence and lift"
    lesson = 2

    rule: Split

    @classmethod
    def draw(cls, dice: Dice) -> Self | None:
        chosen = dice.sample(dice.items, 2 + dice.size.step)
        cut = dice.pick(range(1, len(chosen)))
        rule = tuple(sorted(chosen[:cut])), tuple(sorted(chosen[cut:]))
        baskets = [dice.basket() for _ in range(2 * dice.size.n_baskets + 1)]  # fewer are too easy to guess
        return cls(baskets, rule, conventions=dice.conventions).if_worth_setting(dice)

    @classmethod
    def given(cls, conventions: Conventions, *, baskets: Sequence[Itemset], rule: Any = None) -> Self:
        sides = best_rule(baskets) if rule is None else rule_of(rule, baskets)
        question = cls(baskets, sides, conventions=conventions)
        if absent := [side for side in question.rule if not question.count(side)]:
            raise ValueError(f"No basket holds {conventions.show(absent[0])}, so the rule has no lift.")
        return question

    @property
    def is_worth_setting(self) -> bool:
        """Where the four counts differ, a wrong denominator shows."""
        counts = self.four_counts(self.rule)
        return len(set(counts)) == 4 and counts[0] >= 2

    @property
    def work(self) -> int:
        return 3 * len(self.baskets) + 4

    def setting(self) -> Setting:
        return [
            f"Measure the rule {self.conventions.show_rule(*self.rule)} on these baskets.",
            self.baskets_table,
        ]

    def ask(self) -> Parts:
        (x_side, y_side), show = self.rule, self.conventions.show
        both, x, y, n = self.four_counts(self.rule)
        whole = tuple(sorted(x_side + y_side))
        yield self._count_part("Antecedent", f"How many baskets hold {show(x_side)}?", x_side, {})
        yield self._count_part("Consequent", f"How many baskets hold {show(y_side)}?", y_side, {})
        yield self._count_part("Both", "How many hold both sides?", whole, {EITHER_SIDE: x + y - both})
        yield NumberPart(
            "Support",
            2,
            "What is the rule's support, as a share of the baskets?",
            Fraction(both, n),
            working=f"{both}/{n}",
            hint="Of all the baskets, what share holds both sides?",
            most=1,
            follow=lambda own: Fraction(own["Both"]) / n,
            cause=self.holding(whole),
            mistakes={COVERAGE: Fraction(x, n)},
        )

        def other_confidences(own: Own) -> Iterator[Fraction]:
            for rounded in _ROUNDINGS:
                yield rounded(Fraction(own["Support"])) / rounded(Fraction(own["Antecedent"], n))

        def other_lifts(own: Own) -> Iterator[Fraction]:
            of_x, of_y = Fraction(own["Antecedent"], n), Fraction(own["Consequent"], n)
            yield Fraction(own["Both"], n) / (of_x * of_y)
            yield from lifts_by_shares(own["Support"], own["Confidence"], of_x, of_y)

        yield NumberPart(
            "Confidence",
            2,
            "What is its confidence?",
            Fraction(both, x),
            working=f"{both}/{x}",
            hint="Look only at the baskets with the antecedent. What share of them holds the consequent?",
            most=1,
            follow=lambda own: Fraction(own["Both"]) / own["Antecedent"],
            other_routes=other_confidences,
            cause=self.holding(x_side),
            mistakes={DIVIDED_BY_N: Fraction(both, n), DIVIDED_BY_CONSEQUENT: Fraction(both, y)},
        )
        yield NumberPart(
            "Lift",
            2,
            "What is its lift?",
            Fraction(both * n, x * y),
            working=f"({both}/{x}) / ({y}/{n})",
            hint="Divide the confidence by the share of all baskets that holds the consequent.",
            follow=lambda own: Fraction(own["Confidence"]) * n / own["Consequent"],
            other_routes=other_lifts,
            mistakes={LIFT_WITHOUT_N: Fraction(both, x * y)},
        )
        yield verdict_part(show(x_side), show(y_side), Fraction(both * n, x * y), lambda own: own["Lift"])

    def _count_part(self, label: str, task: str, itemset: Itemset, mistakes: Any) -> NumberPart:
        return NumberPart(
            label,
            1,
            task,
            self.count(itemset),
            hint="A basket counts if it holds every item of the itemset, whatever else it holds.",
            most=len(self.baskets),
            cause=self.holding(itemset),
            mistakes=mistakes | {EQUAL_BASKETS: self.baskets.count(itemset)},
        )

    def working(self) -> Blocks:
        x_name, y_name = map(self.conventions.show, self.rule)
        rows = [
            (*row, *("yes" if set(side) <= set(basket) else None for side in self.rule))
            for row, basket in zip(self.baskets_table.rows, self.baskets, strict=True)
        ]
        yield Heading("Working")
        yield Table(("basket", "items", f"holds {x_name}", f"holds {y_name}"), rows)
        table = ContingencyTable.of_counts(*self.four_counts(self.rule), x_name, y_name)
        yield picture(lambda: contingency_diagram(table))
        sums = (part for part in self.parts if isinstance(part, NumberPart) and part.working)
        yield from (f"{part.label}: {part.working} = {show_number(float(part.right))}" for part in sums)
