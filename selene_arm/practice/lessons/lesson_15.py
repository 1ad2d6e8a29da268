"""Exercises for lesson 15: constraints, and itemsets with the same baskets."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import selene_arm as arm
from selene_arm.algorithms.brute_force import subsets
from selene_arm.core.text import show_itemset
from selene_arm.core.types import Item, Itemset, Threshold
from selene_arm.practice import cases, shapes
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import Case, FunctionJudge
from selene_arm.practice.value_judges import choice, itemsets, number

_PRICES: dict[Item, Threshold] = {"bread": 2, "cereal": 4, "cheese": 6, "eggs": 3, "milk": 1, "yogurt": 2}
_ZAKI = [tuple(basket) for basket in ("ABDE", "BCE", "ABDE", "ABCE", "ABCDE", "BCD")]
_ZAKIS_RUN = arm.trace_closed(_ZAKI, min_count=3)
_REGION = _ZAKIS_RUN.regions[tuple("ABDE")]
_run = partial(arm.trace_constraint, arm.datasets.grocery(), _PRICES, min_count=2, pruning="subsets")
_CHEAP, _DEAR = _run("sum <= 5"), _run("avg >= 3.5")


def _holding(db: list[Itemset], itemset: Itemset) -> list[Itemset]:
    return [basket for basket in db if set(itemset) <= set(basket)]


def _shared(baskets: list[Itemset]) -> Itemset:
    return tuple(item for item in cases.items_of(baskets) if all(item in basket for basket in baskets))


def _closure_cases() -> Iterator[Case]:
    for db in cases.databases():
        held = [itemset for itemset in subsets(cases.items_of(db)) if arm.support_count(db, itemset)]
        yield from ((db, itemset) for itemset in held[::2][:4])


EXERCISES = [
    Exercise(
        number(
            len(_CHEAP.counts),
            {
                "Those are the ones that it finds. An item that turns out too rare was counted too.": (
                    len(_CHEAP.frequent)
                ),
                "That is plain Apriori. A candidate over the budget is dropped before it is counted.": (
                    len(_CHEAP.plain.counts)
                ),
                "An itemset that costs exactly 5 is within the budget.": len(_run("sum <= 4").counts),
            },
        ),
        hints=[
            "Which single items cost at most 5? Which of those are frequent?",
            "Pair the frequent ones, and drop the pairs that cost more than 5. Is there a triple?",
        ],
        explanation="Five items, without cheese; then four pairs of bread, cereal, milk and yogurt; "
        "then {bread, milk, yogurt}.",
        code="counted = 10",
    ),
    Exercise(
        choice(
            "b",
            {
                "a": "Adding a cheap item can bring the lowest price down to 2, so a failure can be mended.",
                "c": "Adding a dear item can raise the highest price to 4, so a failure can be mended.",
                "d": "Adding an item can widen the range, so a failure can be mended.",
            },
            {"a": "min ≤ 2", "b": "min ≥ 2", "c": "max ≥ 4", "d": "range ≥ 3"},
        ),
        hints=["Take an itemset that fails. Could one more item make it pass?", "Try {milk}, or {cereal}."],
        explanation="An item that costs less than 2 stays in every superset, so they all fail min ≥ 2.",
        code='may_prune = "b"',
    ),
    Exercise(
        itemsets(
            _DEAR.lost,
            _PRICES,
            {
                "Those are all that are wanted. Single items are found, and so are not lost.": (
                    _run("avg >= 3.5", pruning="safe").frequent
                ),
                "An itemset that is too rare was never wanted, so it is not lost.": (
                    [*_DEAR.lost, ("bread", "cheese"), ("cereal", "cheese")]
                ),
            },
            baskets=arm.datasets.grocery(),
        ),
        hints=[
            "Which frequent pairs and triples cost at least 3.5 on average?",
            "Only cereal and cheese get past level 1.",
        ],
        explanation="Cheese lifts milk to 3.5 and yogurt to 4, but those two were dropped at level 1.",
        code='lost = [("cheese", "milk"), ("cheese", "yogurt")]',
    ),
    Exercise(
        FunctionJudge(
            lambda db, itemset: _shared(_holding(db, itemset)),
            _closure_cases,
            lambda result: frozenset(shapes.as_itemset(result)),
            {
                "Keep the items that all of those baskets share, not those that any of them has.": (
                    lambda db, itemset: tuple(sorted(set(chain(*_holding(db, itemset)))))
                ),
                "Use only the baskets that hold the itemset.": lambda db, itemset: _shared(db),
                "A basket must hold every item of the itemset, not just one.": (
                    lambda db, itemset: _shared([basket for basket in db if set(itemset) & set(basket)])
                ),
            },
            why=lambda db, itemset, *_: (
                "the baskets that hold the itemset are " + ", ".join(map(show_itemset, _holding(db, itemset)))
            ),
        ),
        hints=[
            "First list the baskets that hold the itemset, as sets.",
            "`set.intersection(*holding)` has the items that are in all of them.",
        ],
        explanation="Intersect the baskets that hold the itemset. No item of theirs can be added without "
        "losing one of them.",
        code="""
            def my_closure(db, itemset):
                holding = [set(basket) for basket in db if set(itemset) <= set(basket)]
                return tuple(sorted(set.intersection(*holding)))
        """,
    ),
    Exercise(
        itemsets(
            [z for z in _REGION if z in _ZAKIS_RUN.generators],
            "ABCDE",
            {
                "That is the whole region. A generator has no subset with the same baskets.": _REGION,
                "That is the closed itemset, the largest of the region. The generators are the smallest.": (
                    [tuple("ABDE")]
                ),
            },
            baskets=_ZAKI,
        ),
        hints=["ABDE is in baskets 1, 3 and 5. Is any single item in just those?", "Try its six pairs."],
        explanation="AD and DE are in just those three baskets, and A, D and E each are in more.",
        code='generators = "AD, DE"',
    ),
]
