"""Exercises of lesson 8, on a year of baskets."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement

import selene_arm as arm
from selene_arm.core.thresholds import min_count_of
from selene_arm.core.types import Itemset
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import Case, FunctionJudge
from selene_arm.practice.value_judges import choice, number

_N, _MINSUP = 155_659, Fraction(5, 1000)


def expected_together(db: Sequence[Itemset], a: str, b: str) -> float:
    _, with_a, with_b, n = arm.rule_counts(db, ((a,), (b,)))
    return with_a * with_b / n


def _observed(db: Sequence[Itemset], a: str, b: str) -> int:
    return arm.rule_counts(db, ((a,), (b,)))[0]


def _small_shops() -> Iterator[Case]:
    kinds = [("beer",), ("diapers",), ("beer", "diapers"), ("milk",)]
    for n in range(1, 5):
        for db in combinations_with_replacement(kinds, n):
            yield list(db), "beer", "diapers"


def _why_expected(db: Sequence[Itemset], a: str, b: str) -> str:
    _, with_a, with_b, n = arm.rule_counts(db, ((a,), (b,)))
    return f"{b} is in {with_b}/{n} of all baskets, so expect it in that share of the {with_a} with {a}"


EXERCISES = [
    Exercise(
        number(
            min_count_of(_N, _MINSUP, None),
            {
                "That many baskets fall just short of 0.005. Frequent means at least, so round up.": (
                    int(_N * _MINSUP)
                ),
                "A count is a whole number of baskets. Which way must you round?": _N * _MINSUP,
                "That is 5% of the baskets. 0.005 is half a per cent.": min_count_of(_N, 10 * _MINSUP, None),
            },
        ),
        hints=[
            "Support is count / N, and N is 155,659.",
            "Find the least whole count with count / N ≥ 0.005.",
        ],
        explanation="0.005 × 155,659 = 778.3, so it takes 779 baskets: about two a day over the year.",
        code="least = 779",
    ),
    Exercise(
        choice(
            "c",
            {
                "a": "Look at the best-sellers again: milk is in a quarter of all baskets.",
                "b": "Every rule here rests on at least 779 baskets, which is plenty.",
            },
            {
                "a": "Milk is rarely bought, so the rules hardly matter.",
                "b": "They rest on too few baskets to be trusted.",
                "c": "They mostly say that large baskets hold the best-sellers.",
            },
        ),
        hints=["Who buys juice, cheese, cereal and eggs at once?", "What else would such a basket hold?"],
        explanation="A basket with four or five staples is a weekly shop, and a weekly shop nearly always "
        "holds milk. The rule is true, but it detects a large basket rather than a link between products.",
        code='reason = "c"',
    ),
    Exercise(
        choice(
            "BABY HBC",
            {
                "BABY FOODS": "Close: that one comes third. Is the table sorted by lift?",
                "INFANT CARE PRODUCTS": "That one comes second, and is in fewer baskets.",
                "FLUID MILK PRODUCTS": "That one has the highest confidence. Sort by lift.",
            },
        ),
        hints=[
            "Type DIAPERS into the box marked “if”, and untick “merge mirrors”.",
            "Diapers are in under 2% of the baskets, "
            "so their rules need support near 0.001 and low confidence.",
        ],
        explanation="{DIAPERS & DISPOSABLES} → {BABY HBC}, which is baby health and beauty care, has a lift "
        "of 16.7 but a support of only 0.004. One minsup for all items hides the rules of the rarer ones.",
        code='partner = "BABY HBC"',
    ),
    Exercise(
        FunctionJudge(
            expected_together,
            _small_shops,
            mistakes={
                "That is a share of the baskets. Multiply by N for a number of them.": (
                    lambda db, a, b: expected_together(db, a, b) / len(db)
                ),
                "You multiply two counts. One of them should be a share: divide by N.": (
                    lambda db, a, b: expected_together(db, a, b) * len(db)
                ),
                "That is how often they do meet. Use only how often each is bought.": _observed,
                "An expected count is an average, and need not be whole. Do not round it.": (
                    lambda db, a, b: round(expected_together(db, a, b))
                ),
                "Keep the fraction: divide with /, and do not round down.": (
                    lambda db, a, b: int(expected_together(db, a, b))
                ),
            },
            why=_why_expected,
        ),
        hints=[
            "If they are independent, b has the same share of the baskets with a as of all baskets.",
            "arm.support_count(db, (a,)) counts the baskets with a.",
        ],
        explanation="Independence means P(a, b) = P(a) P(b), so N baskets give count(a) × count(b) / N. "
        "Lift is the observed count divided by this one.",
        code="""
            def expected_together(db, a, b):
                return arm.support_count(db, (a,)) * arm.support_count(db, (b,)) / len(db)
        """,
    ),
]
