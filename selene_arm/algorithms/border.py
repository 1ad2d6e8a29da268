"""The negative border: the itemsets just outside a family of frequent ones."""

from collections.abc import Collection
from itertools import groupby

from selene_arm.algorithms.apriori import join, prune
from selene_arm.algorithms.meter import ITEMSET, VISIT, refuse_if_over, spend, step
from selene_arm.core.types import Itemset


@step("count")
def negative_border(
    frequent: Collection[Itemset], singles: Collection[Itemset], max_len: int | None = None
) -> list[Itemset]:
    """The itemsets that are not frequent, though all their subsets are.

    >>> negative_border({(1,), (2,), (3,), (1, 2)}, singles=[(1,), (2,), (3,), (4,)])
    [(4,), (1, 3), (2, 3)]
    """
    border = [single for single in singles if single not in frequent]
    for k, level in groupby(sorted(frequent, key=len), key=len):
        for candidate in join(list(level)) if k != max_len else ():
            spend(2 * VISIT)
            if candidate not in frequent and prune([candidate], frequent):
                border.append(candidate)
                refuse_if_over(ITEMSET * (len(frequent) + len(border)))
    return border
