"""Exercises for lesson 05: from itemsets to rules."""

from collections.abc import Callable
from functools import cache

import selene_arm as arm
from selene_arm.core.text import plural
from selene_arm.core.thresholds import as_fraction, least_count
from selene_arm.core.types import Item, Itemset, Split
from selene_arm.practice import cases, shapes
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import Case, FunctionJudge
from selene_arm.practice.lessons.claim_exercise import claim_exercise
from selene_arm.practice.lessons.lesson_02 import SIDES_SWAPPED, SUPPORT_NOT_CONFIDENCE
from selene_arm.practice.value_judges import choice, rules
from selene_arm.results.rule import Rule

FLOAT_DIVISION = (
    "Dividing two float supports rounds three times, and can land just under the threshold: "
    "0.6 / 0.8 < 0.75. Divide the two counts instead."
)
LARGEST_ONLY = "Rules come from every frequent itemset of two or more items, not only from the largest."
_STRONG_OF_125 = list(arm.trace_rules(arm.datasets.all_electronics(), (1, 2, 5), 0.7).strong)


def strong_rules(db: list[Itemset], min_count: int, min_confidence: float) -> list[Split]:
    found = arm.association_rules(db, min_count=min_count, min_confidence=min_confidence)
    return [(rule.antecedent, rule.consequent) for rule in found]


@cache
def _all_rules(db: tuple[Itemset, ...], min_count: int) -> list[Rule]:
    return list(arm.association_rules(db, min_count=min_count, min_confidence=0))


def _keeping(keeps: Callable[[Rule, float], bool]) -> Callable[[list[Itemset], int, float], list[Split]]:
    return lambda db, m, c: [(r.antecedent, r.consequent) for r in _all_rules(tuple(db), m) if keeps(r, c)]


def _missing_smaller(is_below: Callable[[set[Item], set[Item]], bool]) -> Callable[..., list[Split]]:
    """Takes no rule from an itemset that is below another frequent one, in this sense."""

    def generate(db: list[Itemset], min_count: int, min_confidence: float) -> list[Split]:
        itemsets = [{*rule.antecedent, *rule.consequent} for rule in _all_rules(tuple(db), min_count)]
        strong = _keeping(lambda r, c: r.confidence >= c)(db, min_count, min_confidence)
        return [(x, y) for x, y in strong if not any(is_below({*x, *y}, other) for other in itemsets)]

    return generate


def _rule_cases() -> list[Case]:
    three_fifths_over_four_fifths = [("a", "b")] * 3 + [("a",), ("b",)], 1, 0.75
    thresholds = (1, 1.0), (2, 0.5), (2, 0.75)
    return [*((db, *pair) for db in cases.databases() for pair in thresholds), three_fifths_over_four_fifths]


def _why_strong(db: list[Itemset], min_count: int, min_confidence: float, rule: Split) -> str:
    if not all(rule) or set(rule[0]) & set(rule[1]):
        return "the sides of a rule are not empty, and share no item"
    both, x = (sum(map(set(items).issubset, db)) for items in (rule[0] + rule[1], rule[0]))
    if both < min_count:
        return f"its items are together in {plural(both, 'basket')}, so it is not frequent"
    verdict = "reaches" if both >= least_count(as_fraction(min_confidence), x) else "is below"
    return f"its itemset is frequent, and its confidence of {both}/{x} {verdict} {min_confidence:g}"


EXERCISES = [
    Exercise(
        rules(
            _STRONG_OF_125,
            (1, 2, 5),
            {
                SIDES_SWAPPED: [(y, x) for x, y in _STRONG_OF_125],
                "A consequent can have two items. Try the rules with one item on the left.": (
                    [(x, y) for x, y in _STRONG_OF_125 if len(y) == 1]
                ),
            },
            baskets=arm.datasets.all_electronics(),
            itemset=(1, 2, 5),
        ),
        hints=["All six rules have the same numerator: the count of 125.", "Which antecedents have count 2?"],
        explanation=(
            "2 divided by the antecedent's count reaches 0.7 only for 15, 25 and 5, each with count 2."
        ),
        code='strong = "15 -> 2, 25 -> 1, 5 -> 12"',
    ),
    Exercise(
        choice(
            "b",
            {
                "a": "AB → C comes from another itemset, ABC, so it has another numerator. Nothing follows.",
                "c": "ABC is in no more baskets than AB, and may be in fewer, so the confidence may rise.",
                "d": "It is the same itemset, but AC is no subset of AB, so its count could be anything.",
            },
            {"a": "AB → C", "b": "A → BCD", "c": "ABC → D", "d": "AC → BD"},
        ),
        hints=["The rule must use the same four items.", "Its antecedent must be a subset of AB."],
        explanation="A → BCD has the same numerator, and A is in at least as many baskets as AB.",
        code='also_weak = "b"',
    ),
    Exercise(
        FunctionJudge(
            strong_rules,
            _rule_cases,
            shapes.as_rules,
            {
                "Strong means at least the threshold: use >= and not >.": (
                    _keeping(lambda r, c: r.confidence > c)
                ),
                SIDES_SWAPPED: _keeping(lambda r, c: r.count / r.consequent_count >= c),
                SUPPORT_NOT_CONFIDENCE: _keeping(lambda r, c: r.support >= c),
                FLOAT_DIVISION: _keeping(lambda r, c: r.support / (r.antecedent_count / r.n_baskets) >= c),
                "A consequent can have several items.": (
                    _keeping(lambda r, c: r.confidence >= c and len(r.consequent) == 1)
                ),
                "Weak rules are kept: compare each confidence with min_confidence.": (
                    _keeping(lambda r, c: True)
                ),
                LARGEST_ONLY: _missing_smaller(lambda a, b: len(a) < len(b)),
                f"{LARGEST_ONLY} The maximal ones are not enough.": _missing_smaller(lambda a, b: a < b),
            },
            ready_made=[arm.association_rules, arm.trace_rules],
            why=_why_strong,
        ),
        hints=[
            "Loop over every frequent itemset, and over `arm.generate_rules(itemset)` inside that.",
            "The confidence of (X, Y) is `counts[itemset] / counts[X]`.",
        ],
        explanation=(
            "Every subset of a frequent itemset is frequent, so both counts are already in the table."
        ),
        code="""
            def my_rules(db, min_count, min_confidence):
                counts = arm.frequent_itemsets(db, min_count=min_count)
                return [
                    (X, Y)
                    for itemset in counts
                    for X, Y in arm.generate_rules(itemset)
                    if counts[itemset] / counts[X] >= min_confidence
                ]
        """,
    ),
    claim_exercise(
        "shorter-consequent",
        hints=[
            "Write both confidences as fractions of counts.",
            "What do the two fractions share, and which of {a, b} and {a, b, c} has the higher count?",
        ],
    ),
]
