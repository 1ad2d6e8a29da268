"""Exercises of lesson 10: your own data."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

import selene_arm as arm
from selene_arm.practice import shapes
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import FunctionJudge
from selene_arm.practice.value_judges import choice, number

Lines = list[tuple[int, str, int]]  # receipt, item, quantity

_PURCHASES = [("tea", "cake"), ("tea", "cake"), ("soup", "soup"), ("soup", "soup")]  # of each customer
_VISITS = [(item,) for items in _PURCHASES for item in items]
_TEA_TO_CAKE = ("tea",), ("cake",)
_CONFIDENCE = arm.confidence(_PURCHASES, _TEA_TO_CAKE)
_SAVED_CHILDREN, _CHILDREN, _SAVED, _ABOARD = arm.rule_counts(
    arm.datasets.titanic(), (("age=child", "class=3rd"), ("survived=yes",))
)


def _grouped(lines: Lines) -> dict[int, list[str]]:
    groups = defaultdict(list)
    for receipt, item, _ in lines:
        groups[receipt].append(item)
    return groups


def _sold(lines: Lines) -> Lines:
    return [line for line in lines if line[2] > 0]


def to_baskets(sales: Lines) -> list[set[str]]:
    return list(map(set, _grouped(_sold(sales)).values()))


def _with_empty_baskets(lines: Lines) -> list[set[str]]:
    return [set(_grouped(_sold(lines))[receipt]) for receipt in _grouped(lines)]


def _why_baskets(sales: Lines) -> str:
    kept = (f"receipt {n} gives {shapes.quote(set(items))}" for n, items in _grouped(_sold(sales)).items())
    return ", and ".join(kept) or "nothing was sold, so there is no basket"


def _sales() -> Iterator[tuple[Lines]]:
    yield ([(1, "jam", 1), (1, "jam", 2)],)
    yield ([(1, "jam", 1), (2, "jam", 1)],)
    yield ([(1, "jam", 1), (2, "milk", 1), (1, "bread", 1)],)
    random = Random(10)
    for size in (1, 2, 3, 4, 6, 9) * 5:
        items, quantities = ("bread", "jam", "milk"), (-1, 0, 1, 1, 1, 2)
        yield (
            [(random.randint(1, 3), random.choice(items), random.choice(quantities)) for _ in range(size)],
        )


EXERCISES = [
    Exercise(
        FunctionJudge(
            to_baskets,
            _sales,
            shapes.as_baskets,
            mistakes={
                "It keeps returns. Skip a line whose quantity is 0 or less.": (
                    lambda lines: map(set, _grouped(lines).values())
                ),
                "It keeps lines with quantity 0, on which nothing was sold.": (
                    lambda lines: map(set, _grouped([line for line in lines if line[2] >= 0]).values())
                ),
                "An item is in a basket twice. Collect the items in a set.": (
                    lambda lines: _grouped(_sold(lines)).values()
                ),
                "A receipt with no sale becomes an empty basket, which inflates N.": _with_empty_baskets,
            },
            why=_why_baskets,
        ),
        hints=[
            "Keep a dictionary from each receipt to the set of its items.",
            "Test the quantity before you touch the dictionary, so that a return starts no basket.",
            "`baskets.setdefault(receipt, set()).add(item)` makes the set when it is first needed.",
        ],
        explanation="The dictionary gathers a receipt's lines wherever they stand, and the set forgets "
        "repeats. A receipt with only returns never gets an entry, so it does not count in N.",
        code="""
        def to_baskets(sales):
            baskets = {}
            for receipt, item, quantity in sales:
                if quantity > 0:
                    baskets.setdefault(receipt, set()).add(item)
            return list(baskets.values())
        """,
    ),
    Exercise(
        number(
            arm.lift(_PURCHASES, _TEA_TO_CAKE),
            mistakes={
                "That is the lift per visit. Pour each customer's two visits into one basket.": (
                    arm.lift(_VISITS, _TEA_TO_CAKE)
                ),
                "That is the support. Lift is the confidence divided by the support of cake.": (
                    arm.support(_PURCHASES, _TEA_TO_CAKE)
                ),
                "That is the confidence. Divide it by the support of cake.": _CONFIDENCE,
                "There are now 4 baskets, not 8, so the support of cake is 2/4.": (
                    _CONFIDENCE / arm.support_itemset(_VISITS, ["cake"])
                ),
            },
        ),
        hints=[
            "Write down the four baskets, one for each customer.",
            "Lift is confidence(tea → cake) divided by support(cake).",
        ],
        explanation="The baskets are {cake, tea} twice and {soup} twice. Confidence is 2/2 and cake has "
        "support 2/4, so the lift is 2. Per visit it is 0: the same sales, the opposite conclusion.",
        code="lift_per_customer = (2 / 2) / (2 / 4)",
    ),
    Exercise(
        choice(
            "b",
            {
                "a": "A year's basket joins January's soup with July's ice cream, which never shared a "
                "trolley.",
                "c": "A day's sales in a shop hold nearly every item, so every lift would be about 1.",
            },
            {"a": "a household's year", "b": "a receipt", "c": "all that one shop sold on one day"},
        ),
        hints=[
            "Shelf space matters only for things that go into the same trolley.",
            "Which key puts two items together exactly when they were carried to the till together?",
        ],
        explanation="The question is about one walk through the shop, so a basket is one receipt. For "
        "coupons sent by post, the household would be the right key.",
        code='shelf_key = "b"',
    ),
    Exercise(
        number(
            _SAVED_CHILDREN / _CHILDREN,
            mistakes={
                "That is how many survived. Divide by the number of third-class children.": _SAVED_CHILDREN,
                "That is the share who died.": 1 - _SAVED_CHILDREN / _CHILDREN,
                "That is the support. Divide by the third-class children, not by all aboard.": (
                    _SAVED_CHILDREN / _ABOARD
                ),
                "That is the reverse rule: the share of survivors who were such children.": (
                    _SAVED_CHILDREN / _SAVED
                ),
            },
        ),
        hints=[
            "This rule is far below minconf 0.8, so it is not in the table. Ask `arm.confidence`.",
            'The antecedent is ("age=child", "class=3rd") and the consequent is ("survived=yes",).',
        ],
        explanation="Only 27 of the 79 survived, hardly more than the 32% of all aboard. A list of strong "
        "rules is silent about this: look up the neighbours of any rule that you report.",
        code='third_class = arm.confidence(people, (("age=child", "class=3rd"), ("survived=yes",)))',
    ),
]
