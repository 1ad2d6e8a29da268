"""A constraint on prices: which class it is in, and what pruning by it saves or loses."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Self

from selene_arm.algorithms.brute_force import subsets
from selene_arm.algorithms.census import Census
from selene_arm.algorithms.constraint_trace import ConstraintTrace
from selene_arm.algorithms.constraints import (
    AGGREGATES,
    ANTI_MONOTONE,
    CONVERTIBLE,
    MONOTONE,
    Constraint,
    show_price,
)
from selene_arm.core.tables import Table
from selene_arm.core.text import show_item
from selene_arm.core.types import Item, Itemset, Threshold
from selene_arm.figures.constraint_lattice import ConstraintLattice
from selene_arm.practice.chips import Cause
from selene_arm.practice.questions.blocks import Heading, picture
from selene_arm.practice.questions.data_fields import DataField
from selene_arm.practice.questions.drawing import Dice
from selene_arm.practice.questions.misconceptions import Misconception
from selene_arm.practice.questions.on_baskets import MiningQuestion
from selene_arm.practice.questions.parts import ChoicePart
from selene_arm.practice.questions.question import Blocks, Parts, Setting

FORGOT_THE_CONSTRAINT = Misconception(
    "constraint-ignored", "An itemset is wanted only if it is frequent and also meets the constraint.", 15
)
PRUNED_THE_WANTED = Misconception(
    "constraint-always-prunes",
    "An itemset can meet this constraint although one of its subsets fails it.",
    15,
)
_WHY = {
    ANTI_MONOTONE: "Once an itemset fails it, so does every superset.",
    MONOTONE: "Once an itemset meets it, so does every superset, but one that fails can be mended.",
    CONVERTIBLE: "An item more can raise or lower an average. In an order by price, it moves only one way.",
}


def _read_prices(text: str, items: Itemset) -> dict[Item, Fraction]:
    named = {str(item): item for item in items}
    pairs = [entry.rsplit(":", 1) for entry in text.split(",")]
    with suppress(ValueError, ZeroDivisionError):
        prices = {named.get(name.strip(), name): Fraction(price) for name, price in pairs}
        if len(prices) == len(pairs):
            return prices
    raise ValueError(f"Give each item once with its price, as in “bread: 2, milk: 1.5”, not {text!r}.")


class ConstraintQuestion(MiningQuestion):
    title = "Pruning by a constraint"
    lesson = 15
    fields = (
        DataField(
            "prices", "Prices", "bread: 2, cereal: 4, cheese: 6, eggs: 3, milk: 1, yogurt: 2", _read_prices
        ),
        DataField("constraint", "The constraint", "sum <= 6"),
    )

    prices: Mapping[Item, Threshold]
    constraint: str

    @classmethod
    def draw(cls, dice: Dice, *, min_count: int | None = None) -> Self | None:
        prices = dict(zip(dice.items, map(Fraction, dice.sample(range(1, 10), len(dice.items))), strict=True))
        shapes = [Constraint(prices, *shape, Fraction()) for shape in product(AGGREGATES, (True, False))]
        kind = dice.pick(list(_WHY))
        shape = dice.pick([shape for shape in shapes if shape.kind == kind])
        text = str(replace(shape, bound=Fraction(round(shape.value(dice.basket(0.4))))))
        min_count = min_count or dice.pick(dice.size.min_counts)
        question = cls(dice.baskets(), min_count, prices, text, conventions=dice.conventions)
        return question.if_worth_setting(dice)

    @cached_property
    def condition(self) -> Constraint:
        return Constraint.of(self.constraint, self.prices, self.items)

    @cached_property
    def census(self) -> Census:
        return Census(self.items, self.baskets, self.conventions)

    @cached_property
    def record(self) -> ConstraintTrace:
        """The run that prunes by the constraint, whether or not it may."""
        return ConstraintTrace(self.census, self.trace, self.condition, "subsets")

    @property
    def wanted(self) -> dict[Itemset, int]:
        return {z: n for z, n in self.trace.frequent.items() if self.condition.holds(z)}

    @property
    def is_worth_setting(self) -> bool:
        n_frequent, n_wanted = len(self.trace.frequent), len(self.wanted)
        shows_its_class = self.condition.kind == ANTI_MONOTONE or bool(self.record.lost)
        return shows_its_class and 4 <= n_wanted <= n_frequent - 4 and n_frequent <= 3 * len(self.items)

    @property
    def work(self) -> int:
        return len(self.trace.counts) + len(self.trace.frequent)

    def setting(self) -> Setting:
        items = self.conventions.arrange(self.items)
        prices = [(show_item(item), show_price(self.condition.prices[item])) for item in items]
        wanted = f"It is wanted if it is frequent and its prices meet the constraint {self.condition}."
        return [f"{self.frequent_means} {wanted}", self.baskets_table, Table(("item", "price"), prices)]

    def ask(self) -> Parts:
        constraint, record = self.condition, self.record
        yield ChoicePart(
            "Class",
            2,
            f"Is {constraint} anti-monotone, monotone or convertible?",
            constraint.kind,
            options=list(_WHY),
            wording={CONVERTIBLE: "neither, but convertible"},
            hint="Add an item to an itemset that fails, and to one that meets it. What can change?",
            why=_WHY[constraint.kind],
        )
        yield self.frequent_part(
            "Wanted",
            6,
            "List the wanted itemsets, with their counts.",
            self.wanted,
            needs_counts=True,
            hint="Find the frequent itemsets as usual, and then test their prices.",
            mistakes={FORGOT_THE_CONSTRAINT: self.trace.frequent, PRUNED_THE_WANTED: record.frequent},
            why=self._why_wanted,
        )
        yield self.itemsets_part(
            "Found",
            2,
            "Suppose that Apriori drops each candidate that fails the constraint. Which wanted itemsets "
            "does it still find?",
            list(record.frequent),
            hint="A candidate is made only if all its subsets were kept.",
            follow=lambda own: [z for z in own["Wanted"] if self._failing_subset(z) is None],
            why=self._why_found,
        )

    def _failing_subset(self, itemset: Itemset) -> Itemset | None:
        return next((z for z in subsets(itemset) if not self.condition.holds(z)), None)

    def _why_wanted(self, itemset: Itemset) -> Cause:
        price = f"its {self.condition.aggregate} is {show_price(self.condition.value(itemset))}"
        return self.holding(itemset, f"{self.why_frequent(itemset).words}, and {price}")

    def _why_found(self, itemset: Itemset) -> Cause:
        if itemset not in self.wanted:
            return self._why_wanted(itemset)
        if failing := self._failing_subset(itemset):
            return Cause(f"{self.conventions.show(failing)} was dropped", [failing])
        return self.holding(itemset, "none of its subsets fails")

    def working(self) -> Blocks:
        yield Heading("Working")
        yield f"{self.condition} is {self.condition.kind}. {_WHY[self.condition.kind]}"
        yield self.record.whole_table()
        yield picture(lambda: ConstraintLattice(self.census, [self.condition]).draw(self.record))
