"""Exercises for lesson 01: baskets, itemsets and rules."""

from math import comb, perm

from selene_arm.algorithms.brute_force import possible_rules
from selene_arm.core.types import Itemset, Split
from selene_arm.helpers import generate_rules
from selene_arm.practice import cases, shapes
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import FunctionJudge
from selene_arm.practice.value_judges import number


def _why_split(itemset: Itemset, rule: Split) -> str:
    if not all(rule):
        return "neither side may be empty"
    if rule in generate_rules(itemset):
        return "each side has an item, and each item is on one side"
    return "each item of the itemset, and no other, must be on just one side"


EXERCISES = [
    Exercise(
        number(
            comb(5, 3),
            {
                "That counts each order of the three items apart. An itemset has no order.": perm(5, 3),
                "An item cannot be in an itemset twice, and order does not matter.": 5**3,
                "That is the number of 4-itemsets, or of single items.": comb(5, 4),
            },
        ),
        hints=[
            "Choose 3 of 5, in any order.",
            "There are 5·4·3 ordered choices, and each set turns up 3·2·1 times.",
        ],
        explanation="5·4·3 ordered choices, each set in 3·2·1 orders: 10. This number is written C(5, 3).",
        code="triples = 10",
    ),
    Exercise(
        FunctionJudge(
            generate_rules,
            lambda: [(cases.WORDS,), (cases.NUMBERS,), *((cases.ITEMS[:k],) for k in range(1, 6))],
            shapes.as_rules,
            {
                "A consequent can have several items.": lambda s: [
                    r for r in generate_rules(s) if len(r[1]) == 1
                ],
                "An antecedent can have several items.": lambda s: [
                    r for r in generate_rules(s) if len(r[0]) == 1
                ],
                "X can be any subset, not only the first few items.": (
                    lambda s: [(s[:i], s[i:]) for i in range(1, len(s))]
                ),
            },
            why=_why_split,
        ),
        hints=[
            "Once X is chosen, Y is whatever is left.",
            "`combinations(itemset, size)` gives every X of one size. "
            "Let size run from 1 to len(itemset) − 1.",
        ],
        explanation="Each non-empty proper subset is an antecedent once, which makes 2^k − 2 rules.",
        code="""
            def my_splits(itemset):
                rules = []
                for size in range(1, len(itemset)):
                    for X in combinations(itemset, size):
                        rules.append((X, tuple(item for item in itemset if item not in X)))
                return rules
        """,
    ),
    Exercise(
        number(
            possible_rules(4),
            {
                "That includes the placings that leave a side empty.": 3**4,
                "Those rules use all four items. A rule may also leave items out.": (
                    len(generate_rules(cases.ITEMS[:4]))
                ),
                "The placing with both sides empty was taken away twice. Add it back once.": 3**4 - 2 * 2**4,
                "You took away the placings with one side empty. Either side can be.": 3**4 - 2**4,
                "Did you type `^`? In Python, a power is written `**`, as in `3**4`.": 3 ^ 4 - 2 ^ 5 + 1,
            },
        ),
        hints=["Put d = 4 into the formula.", "3⁴ = 81, and 2⁵ = 32."],
        explanation="3⁴ − 2⁵ + 1 = 81 − 32 + 1 = 50.",
        code="rules_of_four = 50",
    ),
    Exercise(
        number(
            1000 * possible_rules(3),
            {
                "That is for one basket. Each of the 1,000 proposes its own.": possible_rules(3),
                "Each basket also proposes the rules of its pairs, not only of all three items.": (
                    1000 * len(generate_rules(cases.ITEMS[:3]))
                ),
                "3^w is only a bound: take away the placings that leave a side empty.": 1000 * 3**3,
            },
        ),
        hints=["A basket of 3 items is like a shop of 3 items.", "The 500 products play no part."],
        explanation="Each basket proposes 3³ − 2⁴ + 1 = 12 rules, however many products the shop has.",
        code="proposed = 1000 * 12",
    ),
]
