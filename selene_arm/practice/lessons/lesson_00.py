"""Exercises for lesson 00: how the checker works."""

import selene_arm as arm
from selene_arm.core.text import plural
from selene_arm.core.types import Item, Itemset
from selene_arm.practice import cases
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import FunctionJudge
from selene_arm.practice.shapes import quote
from selene_arm.practice.value_judges import number

_DB = arm.datasets.grocery()
_N_FREQUENT = {minsup: len(arm.frequent_itemsets(_DB, minsup)) for minsup in (0.4, 0.6, 0.8)}


def baskets_with(db: list[Itemset], item: Item) -> int:
    return arm.support_count(db, [item])


EXERCISES = [
    Exercise(
        number(
            arm.support_count(_DB, ("bread", "milk")),
            {
                "That many baskets hold bread or milk. Count those that hold both.": (
                    sum("bread" in basket or "milk" in basket for basket in _DB)
                ),
                "That many hold bread, and as many hold milk. Count those that hold both.": (
                    baskets_with(_DB, "bread")
                ),
                "Other items may be in the basket as well. It only has to hold these two.": (
                    _DB.count(("bread", "milk"))
                ),
            },
            out_of=len(_DB),
        ),
        hints=["Go through the five baskets one at a time.", "Basket 1 has no milk, and basket 3 no bread."],
        explanation="Baskets 2, 4 and 5 hold both.",
        code="together = 3",
    ),
    Exercise(
        number(
            _N_FREQUENT[0.6],
            {
                "That is the number at minsup 0.4. Move the slider until it reads 0.6.": _N_FREQUENT[0.4],
                "That is the number at minsup 0.8. Move the slider until it reads 0.6.": _N_FREQUENT[0.8],
                "That many were counted, but some of those turned out too rare.": (
                    len(arm.trace_apriori(_DB, 0.6).counts)
                ),
            },
        ),
        hints=[
            "Drag minsup until it reads 0.6.",
            "Count the blue boxes, or read the line above the picture.",
        ],
        explanation="Four single items and four pairs are in at least 3 of the 5 baskets.",
        code="blue_boxes = 8",
    ),
    Exercise(
        FunctionJudge(
            baskets_with,
            lambda: [
                ([("a",)], "b"),
                *((db, item) for db in cases.databases() for item in cases.items_of(db)[:2]),
            ],
            mistakes={
                "You count every basket, whether or not it holds the item.": lambda db, item: len(db),
                "That is a share of the baskets. Return how many.": (
                    lambda db, item: baskets_with(db, item) / len(db)
                ),
                "The count never gets past 1. Go through all the baskets, and add 1 for each.": (
                    lambda db, item: min(1, baskets_with(db, item))
                ),
                "Only the first basket is looked at. Is the `return` inside the loop?": (
                    lambda db, item: baskets_with(db[:1], item)
                ),
                "Only the last basket counts. Set the count to 0 once, before the loop.": (
                    lambda db, item: baskets_with(db[-1:], item)
                ),
            },
            why=lambda db, item: (
                f"{quote(item)} is in {baskets_with(db, item)} of {plural(len(db), 'basket')}"
            ),
        ),
        hints=["`item in basket` is True or False.", "`sum` counts each True as 1."],
        explanation="Test each basket, and add up the answers.",
        code="""
            def baskets_with(db, item):
                return sum(item in basket for basket in db)
        """,
    ),
]
