"""Exercises for lesson 06: checking a miner."""

from collections import Counter
from fractions import Fraction
from itertools import product

import selene_arm as arm
from selene_arm.algorithms.brute_force import subsets
from selene_arm.core.thresholds import least_count
from selene_arm.core.types import Counts, Itemset
from selene_arm.practice import cases, shapes
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import Case, FunctionJudge
from selene_arm.practice.value_judges import number

_N_OF_SIZE = Counter(map(len, arm.frequent_itemsets([range(10)] * 2, 1)))


def differences(ours: Counts, theirs: Counts) -> set[Itemset]:
    return {itemset for itemset, _ in ours.items() ^ theirs.items()}


def is_strong(both: int, x: int, percent: int) -> bool:
    return both >= least_count(Fraction(percent, 100), x)


def _pairs_of_results() -> list[Case]:
    itemsets = list(subsets(cases.ITEMS[:2]))
    results = [
        {i: n for i, n in zip(itemsets, counts, strict=True) if n} for counts in product(range(3), repeat=3)
    ]
    many = dict.fromkeys(subsets(cases.ITEMS[:3]), 2)
    all_differ = [(many, dict.fromkeys(many, 1)), (many, {}), ({}, many)]
    return [*product(results[::2], results[::3]), *zip(results, results, strict=True), *all_differ]


def _boundary_cases() -> list[Case]:
    small = [
        (both, x, percent) for x in range(1, 5) for both in range(x + 1) for percent in (50, 67, 75, 100)
    ]
    too_close_for_floats = 3 * 10**17 - 1, 4 * 10**17, 75
    return [*small, *((percent, 100, percent) for percent in range(1, 100)), too_close_for_floats]


def _why_different(ours: Counts, theirs: Counts, itemset: Itemset) -> str:
    our, their = (
        f"has the count {side[itemset]}" if itemset in side else "is absent" for side in (ours, theirs)
    )
    return f"it {our} in `ours`, and {their} in `theirs`"


def _why_strong(both: int, x: int, percent: int) -> str:
    least = least_count(Fraction(percent, 100), x)
    return f"it takes at least {least:,} of the {x:,} to reach {percent}%, and the rule has {both:,}"


EXERCISES = [
    Exercise(
        FunctionJudge(
            differences,
            _pairs_of_results,
            shapes.as_itemsets,
            {
                "An itemset that both found can still have different counts.": (
                    lambda a, b: a.keys() ^ b.keys()
                ),
                "You look only at ours. An itemset that we missed is a difference too.": (
                    lambda a, b: [itemset for itemset in a if a[itemset] != b.get(itemset)]
                ),
                "You look only at theirs. An extra itemset of ours is a difference too.": (
                    lambda a, b: [itemset for itemset in b if b[itemset] != a.get(itemset)]
                ),
                "It never finds a difference. Is one side compared with itself?": lambda a, b: [],
            },
            why=_why_different,
        ),
        hints=["Go through the itemsets of both sides.", "`ours.get(itemset)` is None when it is missing."],
        explanation=(
            "Look at the keys of both, and compare counts: that catches missing, extra and miscounted."
        ),
        code="""
            def my_differences(ours, theirs):
                return [i for i in ours.keys() | theirs.keys() if ours.get(i) != theirs.get(i)]
        """,
    ),
    Exercise(
        FunctionJudge(
            is_strong,
            _boundary_cases,
            shapes.as_truth,
            {
                "Strong means at least the threshold: use >= and not >.": lambda b, x, p: b * 100 > p * x,
                "Rounding lets in a rule that falls just short.": lambda b, x, p: round(100 * b / x) >= p,
                "A float is rounded, and then multiplied: 0.29 * 100 is 28.999999999999996. "
                "Multiply whole numbers only.": lambda b, x, p: b / x * 100 >= p,
                "A float is rounded, and then multiplied: 0.07 * 100 is 7.000000000000001. "
                "Multiply whole numbers only.": lambda b, x, p: b >= p / 100 * x,
                "Dividing with / makes a float. Multiply whole numbers only.": (
                    lambda b, x, p: b / x >= p / 100
                ),
                "The confidence is a share, and the threshold a percentage.": lambda b, x, p: b / x >= p,
            },
            why=_why_strong,
        ),
        hints=["Write both / x ≥ percent / 100.", "Multiply each side by 100 and by x."],
        explanation="Cross-multiplied, the test uses whole numbers only, which Python never rounds.",
        code="""
            def my_is_strong(both, x, percent):
                return both * 100 >= percent * x
        """,
    ),
    Exercise(
        number(
            _N_OF_SIZE[9] + _N_OF_SIZE[10],
            {
                "Those are the 9-itemsets. The 10-itemset is lost too.": _N_OF_SIZE[9],
                "That is how many it finds. How many does it miss?": (
                    sum(_N_OF_SIZE[size] for size in range(1, 9))
                ),
                "That is how many are frequent. How many have more than 8 items?": _N_OF_SIZE.total(),
            },
        ),
        hints=[
            "Every non-empty subset of the ten items is frequent.",
            "How many have 9 items, and how many 10?",
        ],
        explanation="C(10, 9) + C(10, 10) = 10 + 1.",
        code="missed = 11",
    ),
]
