"""Eclat and the condensed searches, on bitmaps that NumPy draws, to mine real data without the engine.

The size of the input does not tell the work. So `itemsets` adds up the prices of its steps, and gives up
with None as soon as loading the engine pays.
"""

from collections.abc import Iterator

import numpy as np

from selene_arm.core import limits
from selene_arm.core.baskets import Baskets
from selene_arm.core.types import Counts, Item, Itemset
from selene_arm.engine.loading import TimeEstimate

# What each step takes, in seconds. A sale is one item in one basket.
_SORTING_A_SALE = 30e-9
_GATHERING_A_PAIR = 10e-9
_FILLING_A_CELL = 0.1e-9
_STARTING_AN_ITEM = 25e-6
_TRYING_A_CANDIDATE = 0.2e-6
_INTERSECTING_A_BASKET = 0.1e-9
_KEEPING_AN_ITEMSET = 3e-6

Family = list[tuple[Item, int, int]]  # the items that extend one itemset, each with its count and bitmap


def itemsets(
    baskets: Baskets, min_count: int, max_len: int | None, limit: int, estimate: TimeEstimate
) -> Counts | None:
    """Eclat below each frequent item, on just the baskets that hold it."""
    if not estimate.add(len(baskets.codes) * _SORTING_A_SALE):
        return None
    sales = _Sales(baskets, min_count)
    found: Counts = {(item,): n for item, n in zip(sales.items, sales.counts, strict=True)}
    if max_len == 1:
        return found
    if not estimate.add(sales.price_of_families()):
        return None

    def grow(stem: Itemset, family: Family, a_try: float) -> bool:
        """Unlike the readable Eclat, this makes no node of a rare candidate, and most are rare."""
        subsets = 2 ** len(stem) - 1  # all of which are frequent too
        if subsets > limit or len(found) > limit:
            raise limits.too_many_itemsets(limit, min_count)
        for i, (item, count, bits) in enumerate(family):
            found[itemset := tuple(sorted((*stem, item)))] = count
            later = [] if len(itemset) == max_len else family[i + 1 :]
            if not estimate.add(_KEEPING_AN_ITEMSET + len(later) * a_try, subsets * _KEEPING_AN_ITEMSET):
                return False
            children = []
            for other, _, others_bits in later:
                both = bits & others_bits
                if (n := both.bit_count()) >= min_count:
                    children.append((other, n, both))
            if children and not grow(itemset, children, a_try):
                return False
        return True

    for item, n_baskets, partners in sales.families():
        if not grow((item,), partners, _TRYING_A_CANDIDATE + n_baskets * _INTERSECTING_A_BASKET):
            return None
    return found


def condensed(
    baskets: Baskets, min_count: int, max_len: int | None, only: str
) -> Iterator[tuple[Itemset, int]]:
    """The closed itemsets, the maximal ones or the generators, each found below its rarest item."""
    from selene_arm.algorithms.condensed import Search

    sales = _Sales(baskets, min_count)
    search = Search(min_count, int.bit_count, max_len, {(): len(baskets)})
    rank = {item: position for position, item in enumerate(sales.items)}
    for item, n_baskets, partners in sales.families(with_earlier=only != "generators"):
        earlier = {partner: bits for partner, _, bits in partners if rank[partner] < rank[item]}
        later = {partner: bits for partner, _, bits in partners if rank[partner] > rank[item]}
        everything = (1 << n_baskets) - 1
        if only == "generators":
            yield from search.generators((item,), everything, later)
        else:
            yield from getattr(search, only)((item,), everything, earlier, later)


class _Sales:
    """The sales of the frequent items, by basket and then by rank. The rarest item has rank 0."""

    def __init__(self, baskets: Baskets, min_count: int) -> None:
        counts = np.bincount(baskets.codes, minlength=len(baskets.items))
        codes = counts.argsort(kind="stable")[np.count_nonzero(counts < min_count) :]
        self.items = [baskets.items[code] for code in codes.tolist()]
        self.counts: list[int] = counts[codes].tolist()
        self._min_count = min_count

        rank_of = np.full(len(counts), -1)
        rank_of[codes] = np.arange(len(codes))
        numbers = np.arange(len(baskets), dtype=np.int64)
        keys = np.repeat(numbers << 32, baskets.sizes.astype(np.intp)) | rank_of[baskets.codes]
        keys = np.sort(keys[keys >= 0])
        self._owners = (keys >> 32).astype(np.intp)  # which has 32 bits in a browser
        self._ranks = keys.astype(np.min_scalar_type(len(codes)))
        self._basket_starts = np.bincount(self._owners + 1).cumsum()
        self._n_later = self._basket_starts[1:][self._owners] - np.arange(1, len(keys) + 1)  # in its basket

    def price_of_families(self) -> float:
        n_items = len(self.items)
        cells = n_items * (8 * n_items + len(self._ranks) // 8)
        pairs = int(self._n_later.sum(dtype=np.int64))
        return n_items * _STARTING_AN_ITEM + pairs * _GATHERING_A_PAIR + cells * _FILLING_A_CELL

    def families(self, with_earlier: bool = False) -> Iterator[tuple[Item, int, Family]]:
        """Each item and its count, commonest first, with the later items that make a frequent pair with it.

        Such a partner comes with the pair's count, and a bit for each of the item's baskets.
        """
        by_item, start = self._ranks.argsort(kind="stable"), len(self._ranks)
        for item, count in zip(self.items[::-1], self.counts[::-1], strict=True):
            own = by_item[(start := start - count) : start + count]
            firsts = self._basket_starts[self._owners[own]] if with_earlier else own + 1
            sizes = own + 1 + self._n_later[own] - firsts
            others = self._ranks[np.repeat(firsts + sizes - sizes.cumsum(), sizes) + np.arange(sizes.sum())]
            together = np.bincount(others)
            partners = np.flatnonzero(together >= self._min_count)
            if not len(partners):
                yield item, count, []
                continue
            partners = partners[together[partners].argsort(kind="stable")]
            line_of = np.full(len(together), -1)  # the last line takes the other items
            line_of[partners] = np.arange(len(partners))
            holds = np.zeros((len(partners) + 1, count), dtype=bool)
            holds[line_of[others], np.repeat(np.arange(count), sizes)] = True
            bitmaps = np.packbits(holds[:-1], axis=1, bitorder="little")
            pairs = zip(partners.tolist(), together[partners].tolist(), bitmaps, strict=True)
            yield item, count, [(self.items[r], n, int.from_bytes(bits, "little")) for r, n, bits in pairs]
