"""Fewer passes: SON, the negative border and DIC."""

from collections.abc import Iterator
from itertools import combinations

import selene_arm as arm
from selene_arm.algorithms.apriori import apriori, join
from selene_arm.algorithms.border import negative_border
from selene_arm.core.types import Itemset
from selene_arm.practice import shapes
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import Case, FunctionJudge
from selene_arm.practice.lessons.lesson_04 import rare_subset
from selene_arm.practice.value_judges import itemsets, number


def _letters(text: str) -> list[Itemset]:
    return list(map(tuple, text.split()))


_DB = _letters("abc abcd abc ac acd abcd ab ab bc abcd abc abc")
_SINGLES = _letters("a b c d")
_PARTITION_2 = _DB[4:8]
_SAMPLE = set(_letters("a b c ab ac"))  # its frequent itemsets
_BORDER = list(negative_border(_SAMPLE, _SINGLES))
_BLOCKS = 4
_COUNTERS = {life.itemset: life for life in arm.trace_dic(_DB, 0.5, blocks=_BLOCKS).lives()}


def _frequent_pairs(baskets: list[Itemset], min_count: int) -> list[Itemset]:
    return [itemset for itemset in apriori(baskets, min_count) if len(itemset) == 2]


def _on_border(itemset: Itemset, frequent: set[Itemset]) -> bool:
    return itemset in negative_border(frequent, [(item,) for item in itemset])


def _border_cases() -> Iterator[Case]:
    for largest in ("a", "a b", "ab c", "ab ac", "ab ac bc d", "abc ad bd"):
        frequent = {s for itemset in _letters(largest) for s in arm.generate_itemsets(itemset, min_len=1)}
        yield from ((itemset, frequent) for itemset in arm.generate_itemsets(["a", "b", "c", "d"], min_len=1))
    for whole in _letters("abc abcd abcde"):  # each subset in turn is the only one that fails
        smaller = set(arm.generate_itemsets(whole, 1, len(whole) - 1))
        yield from ((whole, smaller - {rare}) for rare in [(), *combinations(whole, len(whole) - 1)])


def _known(itemset: Itemset, frequent: set[Itemset]) -> list[bool]:
    return [s in frequent for s in combinations(itemset, len(itemset) - 1) if s]


def _why_on_border(itemset: Itemset, frequent: set[Itemset]) -> str:
    if itemset in frequent:
        return "the itemset is frequent itself, so it lies inside the border"
    if rare := rare_subset(itemset, frequent):
        return f"the subset {rare} is not frequent, so the itemset lies beyond the border"
    return "the itemset is not frequent, and none of its smaller subsets is too rare"


EXERCISES = [
    Exercise(
        itemsets(
            _frequent_pairs(_PARTITION_2, 2),
            "abcd",
            mistakes={
                "No pair can be in 6 of 4 baskets. Scale the threshold to the partition.": (
                    _frequent_pairs(_PARTITION_2, 6)
                ),
                "Those are the frequent pairs of all twelve baskets. Look at these four alone.": (
                    _frequent_pairs(_DB, 6)
                ),
                "At least half is enough: a pair in exactly 2 of the 4 is frequent.": (
                    _frequent_pairs(_PARTITION_2, 3)
                ),
            },
            size=2,
        ),
        hints=["Half of four baskets is two.", "Count all six pairs in acd, abcd, ab and ab."],
        explanation="At count 2 of 4: ab has 3; ac, ad and cd have 2 each; bc and bd have only 1.",
        code='pairs = ["ab", "ac", "ad", "cd"]',
    ),
    Exercise(
        itemsets(
            _BORDER,
            "abcd",
            mistakes={
                "A single item has no subset that could fail, so a rare item is on the border too.": (
                    [s for s in _BORDER if len(s) > 1]
                ),
                "abc has a subset, bc, that is not frequent, so it lies beyond the border.": (
                    {*_BORDER, *join(_letters("ab ac"))}
                ),
                "ad, bd and cd each have a subset, d, that is not frequent, so they lie beyond the border.": (
                    {*_BORDER, *join(_SINGLES)} - _SAMPLE
                ),
                "Those are the largest frequent itemsets. The border lies just outside them.": (
                    [s for s in _SAMPLE if not any(set(s) < set(other) for other in _SAMPLE)]
                ),
            },
        ),
        hints=[
            "Go by size. Which single items are not frequent?",
            "Which pairs of frequent items are missing? Does any triple have all three of its pairs?",
        ],
        explanation="d is not frequent, and neither is bc, though b and c are. All the rest contain d or bc.",
        code='border = ["d", "bc"]',
    ),
    Exercise(
        FunctionJudge(
            _on_border,
            _border_cases,
            read=shapes.as_truth,
            mistakes={
                "All its subsets one item smaller must be frequent, not just one of them.": (
                    lambda s, f: s not in f and (len(s) == 1 or any(_known(s, f)))
                ),
                "A single item's only smaller subset is (), which always counts as frequent.": (
                    lambda s, f: s not in f and len(s) > 1 and all(_known(s, f))
                ),
            },
            ready_made=[negative_border],
            why=_why_on_border,
        ),
        hints=[
            "There are two conditions: one on the itemset, and one on its subsets.",
            "combinations(itemset, len(itemset) - 1) gives the subsets. Treat () as frequent.",
        ],
        explanation="It is Apriori's prune test, passed by an itemset that then fails the count.",
        code="""
            from itertools import combinations

            def on_border(itemset, frequent):
                subsets = combinations(itemset, len(itemset) - 1)
                return itemset not in frequent and all(s in frequent or s == () for s in subsets)
        """,
    ),
    Exercise(
        number(
            _COUNTERS["a", "c"].end,
            mistakes={
                "By then it has seen only blocks 3 and 4. It must see the first two as well.": _BLOCKS,
                "That is Apriori, which would start it with the second pass.": 2 * _BLOCKS,
                "That is when it starts. It then needs a full lap.": _COUNTERS["a", "c"].start,
            },
        ),
        hints=[
            "After which block have both a and c been in 6 baskets?",
            "From there, the counter must see each of the four blocks once.",
        ],
        explanation="a and c both reach 6 in block 2, so {a, c} counts blocks 3, 4, 1 and 2: 2 + 4 = 6.",
        code="blocks_read = 6",
    ),
]
