"""Count from the basket's side: look its subsets up in a hash table, and leave the other candidates alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from math import comb

from selene_arm.algorithms.level_wise import level_wise
from selene_arm.algorithms.meter import LOOKUP, metered, recorded, spend
from selene_arm.core.text import natural_key
from selene_arm.core.types import Counts, Item, Itemset


def numbered(itemsets: Iterable[Itemset]) -> dict[Item, int]:
    """Number the items from 1, in order. Hashing numbers, not names, gives the same result in every run.

    >>> numbered([("milk",), ("bread", "milk")])
    {'bread': 1, 'milk': 2}
    """
    items = sorted({item for itemset in itemsets for item in itemset}, key=natural_key)
    return {item: n for n, item in enumerate(items, start=1)}


def useful_items(candidates: Sequence[Itemset], baskets: Sequence[Itemset]) -> Iterator[int]:
    """For each basket, how many of its items are in some candidate."""
    return map(len, map(set(chain.from_iterable(candidates)).intersection, baskets))


def _pay_for_lookups(candidates: Sequence[Itemset], baskets: Sequence[Itemset]) -> None:
    k = max(map(len, candidates), default=0)
    spend(sum(min(LOOKUP * comb(n, k), len(candidates)) for n in useful_items(candidates, baskets)))


@metered(before=_pay_for_lookups)
def candidates_in_each(candidates: Sequence[Itemset], baskets: Sequence[Itemset]) -> Iterator[list[Itemset]]:
    """For each basket, the candidates that are in it. The candidates are all of one size."""
    k = max(map(len, candidates), default=0)
    table = set(candidates)
    useful = {item for candidate in candidates for item in candidate}
    for basket in baskets:
        items = [item for item in basket if item in useful]
        if 4 * comb(len(items), k) <= len(candidates):  # a look-up takes as long as about four tests
            yield [subset for subset in combinations(items, k) if subset in table]
        else:  # a long basket has so many subsets that testing each candidate is quicker
            yield list(filter(set(items).issuperset, candidates))


@metered(after=lambda counts: spend(LOOKUP * counts.total()))
def count_subsets(candidates: Sequence[Itemset], baskets: Sequence[Itemset]) -> Counts:
    """A count step in which a candidate gets a counter only once it turns up in a basket.

    >>> count_subsets([(1, 2), (1, 3), (2, 3)], [(1, 2), (1, 2, 4), (2, 3)])
    Counter({(1, 2): 2, (2, 3): 1})
    """
    return Counter(chain.from_iterable(candidates_in_each(candidates, baskets)))


@recorded
def hash_table(baskets: Sequence[Itemset], min_count: int, max_len: int | None = None) -> Counts:
    """Apriori, counting in a hash table. The other level-wise variants are best set against this one."""
    return level_wise(baskets, min_count, max_len, count=count_subsets)
