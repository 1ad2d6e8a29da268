"""How far the minsup slider of a lattice goes, and where it starts."""

from contextlib import suppress
from functools import cache, partial

from selene_arm.algorithms.brute_force import possible_rules
from selene_arm.algorithms.census import Census
from selene_arm.core.limits import TooManyResults
from selene_arm.core.thresholds import min_count_of
from selene_arm.core.types import Counts, Threshold
from selene_arm.figures.lattice import MAX_ITEMS

MOST_FREQUENT = 600  # itemsets, at the threshold that the user chose
_MOST_RULES = possible_rules(9)
# Below that threshold, the slider goes on for as long as the view stays quick to make.
_SPARE_FREQUENT, _SPARE_RULES, _SPARE_PICTURES = 200, 4000, 64
_SPARE_ITEMS_DRAWN = 100_000  # over all pictures, since each goes through every item
_EVERY_COUNT_UP_TO = 200  # baskets; with more, the slider stops only where the picture changes


def starting_count(census: Census, min_support: Threshold | None, min_count: int | None) -> int:
    """The threshold that was asked for, or else a telling one."""
    if min_support is None and min_count is None:
        return _telling_count(census)
    return min_count_of(census.n_baskets, min_support, min_count)


def _telling_count(census: Census) -> int:
    """A threshold with a border to see: a quarter of a small lattice is frequent, or a few of many items."""
    if len(census.items) <= MAX_ITEMS:
        counts = sorted(census.counts.values(), reverse=True)
        return max(counts[len(counts) // 4], min(2, counts[0]))
    counts = sorted((census.count((item,)) for item in census.items), reverse=True)
    count = max(counts[min(len(counts) // 2, 12)], min(2, counts[0]))
    while count < census.n_baskets and _frequent_if_few(census, count) is None:
        count = min(count + max(1, count // 8), census.n_baskets)
    return count


class SupportRange:
    """Apriori's records from the count `lowest` up. That is 1 for few items, and never above `min_count`."""

    def __init__(self, census: Census, join: str, min_count: int) -> None:
        self.census, self.lowest = census, min_count
        self.trace = cache(partial(census.trace, join=join, most_frequent=MOST_FREQUENT))
        if len(census.items) <= MAX_ITEMS:
            self.lowest = 1
            self.frequent = {itemset: count for itemset, count in census.counts.items() if count}
        else:
            self.frequent = census.trace(min_count, most_frequent=MOST_FREQUENT).frequent
            if n_rules(self.frequent) > _MOST_RULES:
                raise TooManyResults(
                    f"The itemsets that are frequent at count {min_count:,} have more than {_MOST_RULES:,} "
                    "rules, which is too many for a live lattice. Raise min_support or min_count."
                )
            while self.lowest > 1 and (more := _frequent_if_few(census, self.lowest * 7 // 8)) is not None:
                self.lowest, self.frequent = self.lowest * 7 // 8, more
        n = census.n_baskets
        # Apriori runs the same way at all thresholds between two counts that occur.
        self.turning_counts = sorted({*self.frequent.values(), n})
        self.stop_counts = range(self.lowest, n + 1) if n <= _EVERY_COUNT_UP_TO else self.turning_counts


def n_rules(frequent: Counts) -> int:
    return sum(2 ** len(itemset) - 2 for itemset in frequent)


def _frequent_if_few(census: Census, min_count: int) -> Counts | None:
    with suppress(TooManyResults):
        frequent = census.trace(min_count, most_frequent=_SPARE_FREQUENT).frequent
        pictures = min(_SPARE_PICTURES, max(16, _SPARE_ITEMS_DRAWN // len(census.items)))
        if n_rules(frequent) <= _SPARE_RULES and len(set(frequent.values())) <= pictures:
            return frequent
    return None
