"""The exercises of lesson 11: where the time goes."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from operator import mul

import selene_arm as arm
from selene_arm.algorithms.apriori import apriori
from selene_arm.algorithms.pcy_trace import PcyTrace
from selene_arm.core.types import Itemset
from selene_arm.practice import shapes
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import Case, FunctionJudge
from selene_arm.practice.value_judges import choice, itemsets, number

_ITEMS = (1, 2, 3, 4, 5, 6)
_MILLIONS_OF_PAIRS, _BYTES = 2, 4
_EXAMPLE = arm.trace_pcy(arm.datasets.pcy_example(), min_count=4, n_buckets=11, hash_of=mul)
_WITH_4 = {pair for pair in combinations(_ITEMS, 2) if 4 in pair}
_COUNTED_WITH_4 = _WITH_4.intersection(_EXAMPLE.candidates)


def _run(baskets: Sequence[Itemset], min_count: int, n_buckets: int) -> PcyTrace:
    return arm.trace_pcy(baskets, min_count=min_count, n_buckets=n_buckets, hash_of=mul)


def _pcy_candidates(baskets: Sequence[Itemset], min_count: int, n_buckets: int) -> list[Itemset]:
    return _run(baskets, min_count, n_buckets).candidates


def _ignoring_items(baskets: Sequence[Itemset], min_count: int, n_buckets: int) -> list[Itemset]:
    run = _run(baskets, 1, n_buckets)
    return run.stages[0].buckets.sift(run.pairs, min_count)


def _only_seen_pairs(baskets: Sequence[Itemset], min_count: int, n_buckets: int) -> list[Itemset]:
    run = _run(baskets, min_count, n_buckets)
    return [pair for pair in run.candidates if run.pairs[pair]]


def _cases() -> Iterator[Case]:
    tiny = [[(1, 2)], [(2, 3), (1,)], [(1, 2), (1, 2), (1, 5)], [(1, 2, 3), (4, 5), (2, 4)]]
    for baskets in (*tiny, arm.datasets.pcy_example(), arm.datasets.all_electronics()):
        for min_count in (1, 2, 3, 4, 5):
            yield from ((baskets, min_count, n_buckets) for n_buckets in (3, 7, 11))


def _why_counted(
    baskets: list[tuple[int, ...]], min_count: int, n_buckets: int, pair: tuple[int, ...]
) -> str:
    if len(pair) != 2 or not set(pair) <= set(_ITEMS):
        return "it is not a pair of the baskets' items"
    i, j = pair
    in_bucket = sum((a * b - i * j) % n_buckets == 0 for each in baskets for a, b in combinations(each, 2))
    with_i, with_j = (sum(item in basket for basket in baskets) for item in pair)
    return (
        f"its items have the counts {with_i} and {with_j}, its bucket {i * j % n_buckets} has {in_bucket}, "
        f"and all three must reach {min_count}"
    )


EXERCISES = [
    Exercise(
        number(
            comb(200, 2),
            {
                "That counts {a, b} and {b, a} separately, and they are one itemset.": 200 * 199,
                "That counts each pair twice, and pairs an item with itself.": 200 * 200,
                "Pruning removes a pair only if one of its items is too rare, and all 200 are frequent.": 0,
                "An item does not pair with itself.": comb(201, 2),
            },
        ),
        hints=[
            "The join makes every pair of two different frequent items.",
            "A pair is pruned if one of its two items is not frequent. Can that happen?",
        ],
        explanation="The join makes 200 × 199 / 2 = 19,900 pairs. Both items of each are frequent, so "
        "pruning removes none.",
        code="pairs_to_count = 200 * 199 // 2",
    ),
    Exercise(
        number(
            _MILLIONS_OF_PAIRS * 3 * _BYTES,
            {
                "That is the counts alone. A table must also store which two items each belongs to.": (
                    _MILLIONS_OF_PAIRS * _BYTES
                ),
                "That is the two items of each pair, without its count.": _MILLIONS_OF_PAIRS * 2 * _BYTES,
                "That is millions of numbers. Each takes 4 bytes.": _MILLIONS_OF_PAIRS * 3,
                "That stores every possible pair. The table holds only the pairs that occur.": (
                    round(comb(10000, 2) / 10**6) * 3 * _BYTES
                ),
                "That is in bytes. Give it in millions of bytes.": _MILLIONS_OF_PAIRS * 10**6 * 3 * _BYTES,
            },
        ),
        hints=[
            "The table holds only the pairs that occur.",
            "Each needs three numbers: two items and a count.",
        ],
        explanation="2 million pairs × 3 numbers × 4 bytes is 24 MB. Only 4% of the possible pairs occur, "
        "far below a third, so the table wins.",
        code="megabytes = 2 * 3 * 4",
    ),
    Exercise(
        itemsets(
            _COUNTED_WITH_4,
            _ITEMS,
            {
                "Those are the frequent ones, but so far PCY has seen only the buckets.": (
                    _WITH_4.intersection(apriori(arm.datasets.pcy_example(), 4))
                ),
                "Apriori would count all five. One of them is in a bucket below 4.": _WITH_4,
                "That is the one that is ruled out. List those that must be counted.": (
                    _WITH_4 - _COUNTED_WITH_4
                ),
            },
            size=2,
        ),
        hints=[
            "Work out each pair's bucket: {3, 4} goes to 12 mod 11 = 1.",
            "A pair must be counted if its bucket has reached 4.",
        ],
        explanation="{1, 4}, {2, 4}, {3, 4} and {4, 6} fall into buckets 4, 8, 1 and 2, which all reach 4. "
        "{4, 5} falls into bucket 9, whose count is 3.",
        code="counted_with_4 = [(1, 4), (2, 4), (3, 4), (4, 6)]",
    ),
    Exercise(
        FunctionJudge(
            _pcy_candidates,
            _cases,
            read=shapes.as_itemsets,
            mistakes={
                "The pair's bucket must be frequent too.": lambda db, m, n: list(_run(db, m, n).pairs),
                "A frequent bucket is not enough: both items must be frequent too.": _ignoring_items,
                "PCY stores no pairs, so it cannot know which ones occurred. Make the candidates from the "
                "frequent items.": _only_seen_pairs,
                "Frequent means at least min_count: use >=.": lambda db, m, n: _pcy_candidates(db, m + 1, n),
            },
            why=_why_counted,
        ),
        hints=[
            "In one loop over the baskets, count the items and add 1 to the bucket of each pair.",
            "`combinations(basket, 2)` lists a basket's pairs.",
            "Afterwards, make the pairs of the frequent items, and keep those whose bucket is frequent.",
        ],
        explanation="The pass keeps one counter for each item and one for each bucket, and none for a pair.",
        code="""
            def pcy_candidates(baskets, min_count, n_buckets):
                counts, buckets = {}, [0] * n_buckets
                for basket in baskets:
                    for item in basket:
                        counts[item] = counts.get(item, 0) + 1
                    for i, j in combinations(basket, 2):
                        buckets[i * j % n_buckets] += 1
                frequent = sorted(item for item in counts if counts[item] >= min_count)
                pairs = combinations(frequent, 2)
                return [(i, j) for i, j in pairs if buckets[i * j % n_buckets] >= min_count]
        """,
    ),
    Exercise(
        choice(
            "more",
            {
                "fewer": "Two tests beat one only if they can fail. How full is a bucket when there are half "
                "as many?",
                "same": "The memory is the same, but each table takes every pair into half as many buckets.",
            },
        ),
        hints=[
            "Every pair goes into both tables.",
            "About 250,000 pairs in 1,500 buckets: set the average bucket against the threshold of 50.",
        ],
        explanation="Halving the buckets doubles their counts. Almost every bucket of both tables is then "
        "frequent, and two tests that everything passes rule out less than one that some pairs fail.",
        code='multihash_leaves = "more"',
    ),
]
