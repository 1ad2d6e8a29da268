"""Exercises for lesson 02: support, confidence and lift."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import selene_arm as arm
from selene_arm.core.text import plural
from selene_arm.core.types import Itemset, Split
from selene_arm.practice import cases
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import FunctionJudge
from selene_arm.practice.lessons.claim_exercise import claim_exercise
from selene_arm.practice.value_judges import choice, number

Formula = Callable[[int, int, int, int], float]  # of the counts: both, X, Y, N
SIDES_SWAPPED = "The sides are swapped: confidence divides by the count of X, the left side."
SUPPORT_NOT_CONFIDENCE = "Wrong denominator: dividing by all N baskets gives support. Divide by those with X."
_BOTH, _MILK, _CEREAL, _N = arm.rule_counts(arm.datasets.grocery(), (("milk",), ("cereal",)))


def measure_judge(
    reference: Callable[[list[Itemset], Split], float], working: str, mistakes: Mapping[str, Formula]
) -> FunctionJudge:
    def why(db: list[Itemset], rule: Split) -> str:
        both, x, y, n = arm.rule_counts(db, rule)
        counts = f"X is in {x} of {plural(n, 'basket')}, Y in {y} and both together in {both}"
        return f"{counts}, so the {reference.__name__} is {working.format(both=both, x=x, y=y, n=n)}"

    def miscalculation(formula: Formula) -> Callable[[list[Itemset], Split], float]:
        return lambda db, rule: formula(*arm.rule_counts(db, rule))

    wrong = {diagnosis: miscalculation(formula) for diagnosis, formula in mistakes.items()}
    return FunctionJudge(reference, cases.databases_with_rules, mistakes=wrong, why=why)


def _support_judge() -> FunctionJudge:
    judge = measure_judge(
        arm.support,
        "{both}/{n}",
        {
            "That is the count. Support is a share: divide by the number of baskets.": lambda b, x, y, n: b,
            "That is the support of X alone, its coverage. A rule needs X and Y.": lambda b, x, y, n: x / n,
            "That is the support of Y alone. A rule needs X and Y.": lambda b, x, y, n: y / n,
            "Wrong denominator: support divides by all N baskets, not those with X.": (
                lambda b, x, y, n: b / x
            ),
            "X ∪ Y asks for all the items of both sides, not for either side.": (
                lambda b, x, y, n: (x + y - b) / n
            ),
        },
    )
    misreadings: dict[str, Callable[[list[Itemset], Split], float]] = {
        "A basket may hold other items too: test for a subset, not for equality.": (
            lambda db, rule: db.count(arm.merge_itemsets(*rule)) / len(db)
        ),
        "A basket that is exactly X ∪ Y counts too: use <= and not <.": (
            lambda db, rule: sum(set(rule[0] + rule[1]) < set(basket) for basket in db) / len(db)
        ),
        "On tuples, <= compares alphabetically. Make both sides sets first.": (
            lambda db, rule: sum(rule[0] + rule[1] <= basket for basket in db) / len(db)
        ),
        "It always gives 0. Do you test `X in basket`? That looks for X as one item: use sets and `<=`.": (
            lambda db, rule: 0
        ),
        "Wrong denominator: divide by the number of baskets, not of items.": (
            lambda db, rule: arm.rule_counts(db, rule)[0] / len(arm.unique_items(db))
        ),
        "The basket must hold all of the items, not any one of them.": (
            lambda db, rule: sum(not set(rule[0] + rule[1]).isdisjoint(basket) for basket in db) / len(db)
        ),
    }
    counting = [arm.support_count, arm.support_itemset, arm.rule_counts]
    return replace(judge, mistakes={**judge.mistakes, **misreadings}, ready_made=counting)


EXERCISES = [
    Exercise(
        _support_judge(),
        hints=[
            "A basket counts if it holds every item of X and every item of Y.",
            "`set(X) | set(Y) <= set(basket)` tests one basket. Count those, and divide by `len(db)`.",
        ],
        explanation="Count the baskets that hold X ∪ Y, and divide by N.",
        code="""
            def my_support(db, rule):
                X, Y = rule
                return sum(set(X) | set(Y) <= set(basket) for basket in db) / len(db)
        """,
    ),
    Exercise(
        number(
            _BOTH / _MILK,
            {
                SIDES_SWAPPED: _BOTH / _CEREAL,
                SUPPORT_NOT_CONFIDENCE: _BOTH / _N,
                "That is the support of milk. Of the baskets with milk, what share also hold cereal?": (
                    _MILK / _N
                ),
                "That is the lift. Confidence is not divided by the support of cereal.": (
                    _BOTH * _N / (_MILK * _CEREAL)
                ),
                "The fraction is upside down.": _MILK / _BOTH,
            },
        ),
        hints=["Keep only the baskets with milk.", "Four baskets have milk. How many of those have cereal?"],
        explanation="3 of the 4 baskets with milk have cereal. The other way round it is 3 of 3.",
        code="milk_to_cereal = 3 / 4",
    ),
    Exercise(
        measure_judge(
            arm.confidence,
            "{both}/{x}",
            {
                SIDES_SWAPPED: lambda b, x, y, n: b / y,
                SUPPORT_NOT_CONFIDENCE: lambda b, x, y, n: b / n,
                "The top is the count of X and Y together, not of Y alone.": lambda b, x, y, n: y / x,
                "That divides a share by a count. Use counts for both.": lambda b, x, y, n: b / n / x,
                "The fraction is upside down.": lambda b, x, y, n: x / b,
            },
        ),
        hints=[
            "`arm.support_count(db, itemset)` counts for you.",
            "Divide the count of `X + Y` by that of `X`.",
        ],
        explanation="Among the baskets with X, take the share that also hold Y.",
        code="""
            def my_confidence(db, rule):
                X, Y = rule
                return arm.support_count(db, X + Y) / arm.support_count(db, X)
        """,
    ),
    Exercise(
        measure_judge(
            arm.lift,
            "({both}/{x}) / ({y}/{n})",
            {
                "From counts, lift needs the factor N.": lambda b, x, y, n: b / (x * y),
                "That is the confidence. Divide it by the support of Y.": lambda b, x, y, n: b / x,
                "Divide the confidence by the support of Y, not of X.": lambda b, x, y, n: b * n / (x * x),
                "Lift is a ratio, not a difference: divide by the support of Y.": (
                    lambda b, x, y, n: b / x - y / n
                ),
            },
        ),
        hints=["You need four counts: both, X, Y and N.", "Write (both / X) / (Y / N) as one fraction."],
        explanation="Confidence divided by the support of Y is both × N / (X × Y).",
        code="""
            def my_lift(db, rule):
                X, Y = rule
                both, x, y = (arm.support_count(db, itemset) for itemset in (X + Y, X, Y))
                return both * len(db) / (x * y)
        """,
    ),
    Exercise(
        choice(
            "c",
            {
                "a": "90% sounds high, but compare it with the 95% among all customers.",
                "b": "No effect would be 95% among the sock buyers too.",
            },
            {"a": "more likely", "b": "as likely", "c": "less likely"},
        ),
        hints=["Work out the lift.", "Is 0.90 / 0.95 above or below 1?"],
        explanation=(
            "The lift is 0.90 / 0.95, just below 1. High confidence only reflects how common bags are."
        ),
        code='verdict = "c"',
    ),
    claim_exercise(
        "transitive",
        hints=[
            "Try two baskets: one that makes a → b true, and one that makes b → c true.",
            "Must the basket with b and c hold a?",
        ],
    ),
]
