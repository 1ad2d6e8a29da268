"""Exercises for lesson 03: the itemset lattice."""

from math import comb

import selene_arm as arm
from selene_arm.algorithms.apriori import keep_frequent
from selene_arm.algorithms.brute_force import count_subsets, subsets
from selene_arm.core.text import plural
from selene_arm.core.thresholds import min_count_of
from selene_arm.core.types import Counts, Itemset
from selene_arm.practice import cases, shapes
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import Case, FunctionJudge
from selene_arm.practice.lessons.claim_exercise import claim_exercise
from selene_arm.practice.value_judges import choice, itemsets, number

AT_LEAST = "Frequent means at least the threshold: use >= and not >."
_ABOVE_BD = [itemset for itemset in subsets(tuple("ABCD")) if {"B", "D"} < set(itemset)]
_RUN = arm.trace_apriori(arm.datasets.grocery(), 0.8)
_N_ITEMS = len(arm.unique_items(arm.datasets.grocery()))


def frequent(db: list[Itemset], min_support: float) -> Counts:
    return dict(arm.frequent_itemsets(db, min_support).items())


def _threshold_cases() -> list[Case]:
    on_the_boundary = [("a",)] * 7 + [("b",)] * 18, 0.28  # 0.28 * 25 is 7.000000000000001
    return [*((db, share) for db in cases.databases() for share in (0.4, 0.5, 1.0)), on_the_boundary]


def why_frequent(db: list[Itemset], min_count: int, itemset: Itemset) -> str:
    if not itemset:
        return "the empty itemset is left out"
    count = sum(map(set(itemset).issubset, db))
    return f"it is in {plural(count, 'basket')}, and frequent here means at least {min_count}"


EXERCISES = [
    Exercise(
        FunctionJudge(
            frequent,
            _threshold_cases,
            shapes.as_counts,
            {
                AT_LEAST: lambda db, s: {i: n for i, n in count_subsets(db).items() if n / len(db) > s},
                "Nothing is too rare for it. Do you compare a count with a share? Divide by N first.": (
                    lambda db, s: count_subsets(db)
                ),
                "min_support * len(db) is a float, and can land just above the whole number that it stands "
                "for. Compare count / len(db) with min_support.": (
                    lambda db, s: {i: n for i, n in count_subsets(db).items() if n >= s * len(db)}
                ),
                "Rounding the threshold down lets in itemsets that are too rare.": (
                    lambda db, s: keep_frequent(count_subsets(db), int(s * len(db)))
                ),
                "Return each itemset's count, not its support.": (
                    lambda db, s: {i: n / len(db) for i, n in frequent(db, s).items()}
                ),
            },
            ready_made=[arm.frequent_itemsets, arm.trace_apriori],
            why=lambda db, share, itemset: why_frequent(db, min_count_of(len(db), share, None), itemset),
        ),
        hints=[
            "`arm.generate_itemsets(basket, min_len=1)` lists a basket's subsets.",
            "Add 1 to a `Counter` for each subset of each basket.",
            "Then keep an itemset if `count / len(db) >= min_support`.",
        ],
        explanation="Count every subset of every basket, and filter once at the end.",
        code="""
            def my_frequent(db, min_support):
                counts = Counter()
                for basket in db:
                    counts.update(arm.generate_itemsets(basket, min_len=1))
                return {itemset: n for itemset, n in counts.items() if n / len(db) >= min_support}
        """,
    ),
    Exercise(
        choice(
            "b",
            {
                "a": "Adding an item need not lower the count: all 30 may have scones.",
                "c": "Each basket with all three items is one of the 30, so there cannot be more.",
            },
            {"a": "fewer than 30", "b": "at most 30", "c": "at least 30"},
        ),
        hints=["The baskets with all three are among the 30.", "Could they be all 30?"],
        explanation="Adding an item never raises the count, and need not lower it.",
        code='known = "b"',
    ),
    Exercise(
        itemsets(
            _ABOVE_BD,
            "ABCD",
            {
                "Those are its subsets, which may well be frequent. Rarity spreads to supersets.": (
                    [("B",), ("D",)]
                ),
                "Supersets of those supersets are ruled out too.": [s for s in _ABOVE_BD if len(s) == 3],
                "BD itself had to be counted. List only the others.": [("B", "D"), *_ABOVE_BD],
            },
        ),
        hints=["Look for the itemsets that contain both B and D.", "Add A, or C, or both."],
        explanation="Its supersets: ABD, BCD and ABCD.",
        code='ruled_out = "ABD, BCD, ABCD"',
    ),
    Exercise(
        number(
            len(_RUN.counts),
            {
                "Those are the frequent ones. Finding out that an itemset is too rare also takes a count.": (
                    len(_RUN.frequent)
                ),
                "Those are the single items. Any pair of frequent items must be counted as well.": _N_ITEMS,
                "Only the pairs of frequent items are counted, not all 15.": _N_ITEMS + comb(_N_ITEMS, 2),
            },
            out_of=2**_N_ITEMS - 1,
        ),
        hints=[
            "Every single item is counted. Which are in 4 baskets?",
            "Which pairs have two frequent items?",
        ],
        explanation=(
            "6 items, then the 3 pairs of bread, milk and yogurt. No pair is frequent, so it ends at 9."
        ),
        code="counted = 9",
    ),
    claim_exercise(
        "union-frequent",
        hints=["Give a its two baskets, and b its two.", "Must they be the same baskets?"],
    ),
]
