"""Exercises of lesson 9, on telling which rules matter."""

from fractions import Fraction
from itertools import product

import selene_arm as arm
from selene_arm.core import measures
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import FunctionJudge
from selene_arm.practice.lessons.claim_exercise import claim_exercise
from selene_arm.practice.value_judges import choice, itemsets, number

_TEA = arm.ContingencyTable(100, 100, 20, 780)
_CHANCE, _TESTS = Fraction(5, 100), 20_000
_FREQUENT = arm.frequent_itemsets(arm.datasets.abc(), min_count=2)
_CLOSED = set(_FREQUENT.closed())


def _tables() -> list[tuple[int, int, int, int]]:
    cells = product((1, 2, 5), (0, 1, 4), (0, 3), (0, 6))
    return [arm.ContingencyTable(*table).counts for table in cells]


EXERCISES = [
    Exercise(
        number(
            _TEA.leverage,
            {
                "That is the lift, a ratio. Leverage is a difference.": _TEA.lift,
                "Subtract the expected share from the observed one, not the other way round.": -_TEA.leverage,
                "That is the excess in people. Leverage is a share: divide by N.": (
                    _TEA.leverage * sum(_TEA.cells)
                ),
                "That is the share expected by chance. Subtract it from the observed share.": (
                    _TEA.expected / sum(_TEA.cells)
                ),
                "That is the observed share, the support. Subtract the share expected by chance.": (
                    _TEA.support
                ),
                "Use all 200 tea drinkers and all 120 honey users, not only those with just one.": (
                    measures.leverage(*_TEA.cells[:3], sum(_TEA.cells))
                ),
            },
        ),
        hints=["Add up the margins first: how many take tea, and how many honey?", "0.1 − 0.2 × 0.12"],
        explanation="100 people take both, where chance gives 200 × 120 / 1000 = 24. The 76 extra are 0.076 "
        "of all the people.",
        code="leverage = 100 / 1000 - (200 / 1000) * (120 / 1000)",
    ),
    Exercise(
        FunctionJudge(
            measures.kulczynski,
            _tables,
            mistakes={
                "That is their sum. Take the mean.": lambda *counts: 2 * measures.kulczynski(*counts),
                "That is the geometric mean, which is cosine. Take the ordinary mean.": measures.cosine,
                "That is the confidence of X → Y. Average it with that of Y → X.": measures.confidence,
                "That is the confidence of Y → X. Average it with that of X → Y.": (
                    lambda both, x, y, n: both / y
                ),
                "Only the second confidence is halved. Put brackets round the sum.": (
                    lambda both, x, y, n: both / x + both / y / 2
                ),
                "Average the two confidences, not the two counts.": lambda both, x, y, n: 2 * both / (x + y),
            },
            why=lambda both, x, y, n: f"the two confidences to average are {both}/{x} and {both}/{y}",
        ),
        hints=["The confidence of X → Y is both / x. What is that of Y → X?", "You will not need n."],
        explanation="The formula never uses n, and the empty corner of the table enters only through n. "
        "So Kulczynski is null-invariant.",
        code="""
            def kulczynski(both, x, y, n):
                return (both / x + both / y) / 2
        """,
    ),
    Exercise(
        itemsets(
            _CLOSED,
            "abcde",
            {
                "Those are the maximal ones. A closed itemset may have frequent supersets, if their counts "
                "are lower.": _FREQUENT.maximal(),
                "d has no frequent superset, so adding any item lowers its count.": _CLOSED - {("d",)},
                "That is all eight. Drop each that has a superset with the same count.": _FREQUENT,
                "Those are the ones that are not closed. List the others.": set(_FREQUENT) - _CLOSED,
            },
            baskets=arm.datasets.abc(),
        ),
        hints=["Compare each count with those of the itemsets one item larger.", "Two of the eight go."],
        explanation="c goes, since bc also has count 3; ac goes, since abc also has count 2. The other six "
        "lose a basket whichever item is added.",
        code='closed = ["a", "b", "d", "ab", "bc", "abc"]',
    ),
    Exercise(
        number(
            int(_CHANCE * _TESTS),
            {
                "That is the chance for one test. There are 20,000 of them.": _CHANCE,
                "No rule is real, but each test can still be fooled.": 0,
                "That is how many the test rightly rejects.": (1 - _CHANCE) * _TESTS,
            },
        ),
        hints=[
            "What does p ≤ 0.05 promise about one rule whose sides are independent?",
            "One test in twenty.",
        ],
        explanation="Each test is fooled up to one time in twenty, so up to 1,000 rules pass on average.",
        code="flukes = 0.05 * 20_000",
    ),
    Exercise(
        choice(
            "b",
            {
                "a": "Its p-value is far too small for luck. What differs between the groups?",
                "c": "Within each size, baskets with cat food hold eggs less often, not more.",
            },
            {
                "a": "The pooled lift is a false discovery.",
                "b": "Cat food and eggs are both found mostly in large baskets.",
                "c": "Cat owners like eggs, but only on large shopping trips.",
            },
        ),
        hints=["Which baskets are likely to hold cat food?", "Which baskets are likely to hold eggs?"],
        explanation="Both are found mostly in large baskets. Cat food tells you that the basket is probably "
        "large, and that alone predicts the eggs.",
        code='cause = "b"',
    ),
    claim_exercise(
        "pooled-lift",
        hints=[
            "Let one half be large baskets, which all hold both items. Its lift is 1.",
            "In the other half, let each item be bought alone, and add an empty basket.",
        ],
    ),
]
