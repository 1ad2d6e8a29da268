"""Which baskets hold an itemset, as in a book's index: what lets these algorithms run on real data."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from selene_arm.algorithms.meter import VISIT, spend
from selene_arm.core.types import Counts, Item, Itemset

Positions: TypeAlias = NDArray[np.int64]  # of baskets, rising

ADVICE = "It has too many candidates. Raise {}, set max_len, or use fewer or broader items."
_MASKS_KEPT = 512
_POSITIONS_PER_WORK = 32  # NumPy gets through about this many in the time of one subset test


def pay_for(positions: Positions, steps: int = 1) -> None:
    """Charge array operations on these positions to the work limit."""
    spend(steps * (VISIT + len(positions) // _POSITIONS_PER_WORK))


class BasketIndex:
    """For each item, the positions of the baskets that hold it.

    >>> BasketIndex([(1, 2), (2,), (1, 2, 3)]).holding((1, 2)).tolist()
    [0, 2]
    """

    def __init__(self, baskets: Sequence[Iterable[Item]]) -> None:
        positions = defaultdict(list)
        for position, basket in enumerate(baskets):
            for item in basket:
                positions[item].append(position)
        self._positions = {item: np.array(found, dtype=np.int64) for item, found in positions.items()}
        self._counts = Counter({item: len(found) for item, found in positions.items()})
        self.items: Itemset = tuple(sorted(positions))
        self._n_baskets = len(baskets)
        self._mask = lru_cache(_MASKS_KEPT)(self._make_mask)

    def __len__(self) -> int:
        return self._n_baskets

    def holding(self, itemset: Itemset) -> Positions:
        rarest, *others = sorted(itemset, key=self._counts.__getitem__)
        if rarest not in self._positions:
            return np.empty(0, dtype=np.int64)
        found = self._positions[rarest]
        for item in others:
            pay_for(found)
            found = found.compress(self._mask(item).take(found))
        return found

    def count(self, candidates: Iterable[Itemset], _baskets: object = None) -> Counts:
        """Apriori's count step, for the baskets of this index."""
        return {candidate: len(self.holding(candidate)) for candidate in candidates}

    def count_items(self) -> Counts:
        return {(item,): n for item, n in self._counts.items()}

    def _make_mask(self, item: Item) -> NDArray[np.bool_]:
        mask = np.zeros(self._n_baskets, dtype=bool)
        mask[self._positions[item]] = True
        return mask
