"""Count pairs in a triangular matrix: one number for every pair of frequent items, and no keys at all."""

from collections.abc import Sequence
from itertools import combinations
from math import comb

from selene_arm.algorithms.counting import count_subsets, numbered, useful_items
from selene_arm.algorithms.level_wise import level_wise
from selene_arm.algorithms.meter import LOOKUP, recorded, spend
from selene_arm.core.types import Counts, Itemset


def position(i: int, j: int, n: int) -> int:
    """Where the pair i < j of the items 1 to n is, when the triangle's rows are laid end to end.

    >>> [position(i, j, 4) for i, j in combinations([1, 2, 3, 4], 2)]
    [0, 1, 2, 3, 4, 5]
    """
    return (i - 1) * (2 * n - i) // 2 + (j - i - 1)


def count_in_triangle(pairs: Sequence[Itemset], baskets: Sequence[Itemset]) -> Counts:
    """The count step for pairs.

    >>> count_in_triangle([("a", "b"), ("a", "c"), ("b", "c")], [("a", "b", "z"), ("a", "b", "c")])
    {('a', 'b'): 2, ('a', 'c'): 1, ('b', 'c'): 1}
    """
    number = numbered(pairs)
    n = len(number)
    triangle = [0] * comb(n, 2)
    for basket in baskets:
        numbers = sorted(number[item] for item in basket if item in number)
        for i, j in combinations(numbers, 2):
            triangle[position(i, j, n)] += 1
    places = {pair: sorted(number[item] for item in pair) for pair in pairs}
    return {pair: triangle[position(i, j, n)] for pair, (i, j) in places.items()}


@recorded
def triangular(baskets: Sequence[Itemset], min_count: int, max_len: int | None = None) -> Counts:
    """Apriori, with level 2 counted in a triangular matrix."""

    def count(candidates: Sequence[Itemset], baskets: Sequence[Itemset]) -> Counts:
        if len(candidates[0]) != 2:
            return count_subsets(candidates, baskets)
        spend(sum(2 * LOOKUP * comb(n, 2) for n in useful_items(candidates, baskets)))
        return count_in_triangle(candidates, baskets)

    return level_wise(baskets, min_count, max_len, count=count)
