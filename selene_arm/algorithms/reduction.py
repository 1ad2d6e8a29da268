"""Transaction reduction (Park, Chen and Yu, 1995): each pass leaves less for the next one to read."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from selene_arm.algorithms.counting import candidates_in_each
from selene_arm.algorithms.level_wise import level_wise
from selene_arm.algorithms.meter import LOOKUP, VISIT, keep_structure, recorded, spend
from selene_arm.core.types import Counts, Itemset


def shrink(basket: Itemset, found: Sequence[Itemset], k: int) -> Itemset:
    """What is worth keeping of a basket in which these candidates of size k were found.

    Each item of a frequent (k + 1)-itemset is in k of its k-subsets, and all of those are candidates.

    >>> shrink((1, 2, 3, 4), found=[(1, 2), (1, 3), (2, 3), (3, 4)], k=2)
    (1, 2, 3)
    """
    uses = Counter(chain.from_iterable(found))
    kept = tuple(item for item in basket if uses[item] >= k)
    return kept if len(kept) > k else ()


@recorded
def reduction(baskets: Sequence[Itemset], min_count: int, max_len: int | None = None) -> Counts:
    """Apriori, on a copy of the baskets that shrinks while it is counted."""
    remaining = list(baskets)

    def count(candidates: Sequence[Itemset], baskets: Sequence[Itemset]) -> Counts:
        k, counts, shrunk = len(candidates[0]), Counter[Itemset](), []
        for basket, found in zip(baskets, candidates_in_each(candidates, baskets), strict=True):
            spend(3 * VISIT + (LOOKUP + k) * len(found))
            counts.update(found)
            shrunk.append(shrink(basket, found, k))
        keep_structure(shrunk)
        remaining[:] = filter(None, shrunk)
        return counts

    return level_wise(remaining, min_count, max_len, count=count)
