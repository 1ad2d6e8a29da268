"""Which baskets hold an itemset, and how many hold each item, without sorting the baskets first."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np

from selene_arm.core.baskets import Baskets, are_plain
from selene_arm.core.types import Database, Item, Itemset
from selene_arm.data.intake import as_baskets, raw_baskets


def searchable(db: Database) -> Sequence[Collection[Item]]:
    """Baskets in which `item in basket` can be trusted. They are cleaned only if they need it."""
    raw = raw_baskets(db)
    return raw if isinstance(raw, Baskets) or are_plain(raw) else as_baskets(raw)


def positions_with(baskets: Sequence[Collection[Item]], itemset: Itemset) -> list[int]:
    """Where the baskets that hold the whole itemset stand, counting from 0.

    >>> positions_with([("tea", "jam"), ("tea",), ("jam", "rye", "tea")], ("jam", "tea"))
    [0, 2]
    """
    _check_kind(baskets, itemset)
    if isinstance(baskets, Baskets):
        return np.flatnonzero(baskets.how_many_of(itemset) == len(itemset)).tolist()
    positions = list(range(len(baskets)))
    for item in itemset:
        positions = [i for i in positions if item in baskets[i]]
    return positions


def _check_kind(baskets: Sequence[Collection[Item]], itemset: Itemset) -> None:
    items = baskets.items if isinstance(baskets, Baskets) else chain.from_iterable(baskets)
    example = next(iter(items), None)
    if itemset and example is not None and isinstance(itemset[0], str) != isinstance(example, str):
        is_rule = isinstance(itemset[0], tuple)
        advice = " To count both sides of a rule, pass merge_itemsets(X, Y)." if is_rule else ""
        raise TypeError(
            f"The baskets hold items such as {example!r}, so {itemset[0]!r} cannot be one.{advice}"
        )


def item_counts(baskets: Sequence[Itemset]) -> Counter[Item]:
    """In how many of the baskets each item is."""
    clean = Baskets.of(baskets)
    return Counter(
        dict(zip(clean.items, np.bincount(clean.codes, minlength=len(clean.items)).tolist(), strict=True))
    )
