"""All frequent itemsets as a prefix tree in arrays: the store behind `Itemsets` and `Rules`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from selene_arm.core.text import natural_key
from selene_arm.core.types import Counts, Item, Itemset

Rows: TypeAlias = NDArray[np.int64]  # positions in an ItemsetTree
Mask: TypeAlias = NDArray[np.bool_]
ROOT = 0  # the row of the empty itemset
ABSENT = -1


@dataclass(frozen=True, eq=False)
class ItemsetTree:
    """Row r is the itemset in row `parent[r]` plus the item `items[last[r]]`, and is in `counts[r]` baskets.

    Rows run by size and then in item order, from the empty itemset, whose count is N. Every subset of
    an itemset in the tree is in it too. Size k fills the rows from `starts[k]` up to `starts[k + 1]`.
    """

    items: Itemset
    parent: Rows
    last: NDArray[np.int64]
    counts: NDArray[np.int64]
    starts: tuple[int, ...]

    @classmethod
    def from_counts(cls, counts: Mapping[Itemset, int], n_baskets: int) -> Self:
        itemsets = sorted(sorted(counts), key=len)
        items = tuple(itemset[0] for itemset in itemsets if len(itemset) == 1)
        code = {item: position for position, item in enumerate(items)}
        row = {itemset: position for position, itemset in enumerate([(), *itemsets])}
        return cls(
            items,
            parent=np.array([ABSENT, *(row[itemset[:-1]] for itemset in itemsets)], dtype=np.int64),
            last=np.array([0, *(code[itemset[-1]] for itemset in itemsets)], dtype=np.int64),
            counts=np.array([n_baskets, *(counts[itemset] for itemset in itemsets)], dtype=np.int64),
            starts=(0, *np.bincount(list(map(len, row))).cumsum().tolist()),
        )

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def n_baskets(self) -> int:
        return int(self.counts[ROOT])

    @property
    def longest(self) -> int:
        """The size of the largest itemset."""
        return len(self.starts) - 2

    @cached_property
    def code_of(self) -> dict[Item, int]:
        return {item: code for code, item in enumerate(self.items)}

    @cached_property
    def _keys(self) -> NDArray[np.int64]:
        """(parent, last) as one number. The order of the rows makes these rise, so they can be bisected."""
        return self.parent * len(self.items) + self.last

    def sizes(self, rows: Rows) -> NDArray[np.int64]:
        return np.searchsorted(self.starts, rows, side="right") - 1

    def rows_sized(self, min_len: int, max_len: int | None = None) -> range:
        """The rows of the itemsets of these sizes, without the empty one."""
        after = self.longest + 1
        end = after if max_len is None else min(max_len + 1, after)
        return range(self.starts[min(max(min_len, 1), after)], self.starts[end])

    @cached_property
    def _listed_codes(self) -> NDArray[np.intp]:
        """Each item's place as a book lists them, with I2 before I10."""
        listed = sorted(range(len(self.items)), key=lambda code: natural_key(self.items[code]))
        return np.argsort(listed).astype(np.min_scalar_type(-len(listed)))  # small numbers sort quickly

    def listing_keys(self, rows: Rows) -> Rows:
        """Numbers that rise as a book lists the itemsets of these rows: by size, with I2 before I10."""
        if (np.diff(self._listed_codes) > 0).all():
            return rows
        is_given, keys = np.zeros(len(self), dtype=bool), np.zeros(len(self), dtype=np.int64)
        is_given[rows] = True
        for start, end in pairwise(self.starts[1:]):
            if len(level := start + np.flatnonzero(is_given[start:end])):
                keys[level[np.lexsort(np.sort(self._listed_codes[self.codes(level)], axis=0)[::-1])]] = level
        return keys[rows]

    def children(self, rows: Rows, codes: NDArray[np.int64]) -> Rows:
        """The row of each itemset with one later item added. Each must be in the tree."""
        return np.searchsorted(self._keys, rows * len(self.items) + codes)

    def find(self, itemset: Itemset) -> int:
        """The row of an itemset, or ABSENT."""
        row = ROOT
        for item in itemset:
            code = self.code_of.get(item, ABSENT)
            first, end = self.parent.searchsorted([row, row + 1])
            row = int(first + self.last[first:end].searchsorted(code))
            if row == end or self.last[row] != code:
                return ABSENT
        return row

    def find_all(self, other: "ItemsetTree") -> Rows:
        """For each row of another tree, the row of the same itemset in this one, or ABSENT."""
        codes = np.array([self.code_of.get(item, ABSENT) for item in other.items], dtype=np.int64)
        found = np.full(len(other), ROOT, dtype=np.int64)
        for start, end in pairwise(other.starts[1:]):
            parents, lasts = found[other.parent[start:end]], codes[other.last[start:end]]
            rows = self.children(parents, lasts).clip(max=len(self) - 1)
            is_here = (parents != ABSENT) & (self.parent[rows] == parents) & (self.last[rows] == lasts)
            found[start:end] = np.where(is_here, rows, ABSENT)
        return found

    def codes(self, rows: Rows) -> NDArray[np.int64]:
        """For itemsets of one size: line j has the code of the j-th item of each."""
        lines = []
        while rows[0] != ROOT:
            lines.append(self.last[rows])
            rows = self.parent[rows]
        return np.array(lines[::-1])

    def holding_any(self, items: Iterable[Item]) -> Mask:
        """For each row: does its itemset hold one of these items?"""
        wanted = np.zeros(len(self.items), dtype=bool)
        wanted[[self.code_of[item] for item in items if item in self.code_of]] = True
        holds = np.zeros(len(self), dtype=bool)
        for start, end in pairwise(self.starts[1:]):
            holds[start:end] = holds[self.parent[start:end]] | wanted[self.last[start:end]]
        return holds

    def itemsets(self, rows: Rows) -> list[Itemset]:
        """The itemsets in these rows, as tuples of items."""
        found: list[Itemset] = self.itemset_array(rows).tolist()
        return found

    def itemset_array(self, rows: Rows) -> NDArray[np.object_]:
        """The same in an array, which a DataFrame takes as it is."""
        end = int(rows.max(initial=ROOT)) + 1
        return self._all_before(end)[rows] if end < 3 * len(rows) else self._one_by_one(rows)

    @cached_property
    def _names(self) -> NDArray[np.object_]:
        return np.fromiter(self.items, dtype=object, count=len(self.items))

    def _all_before(self, end: int) -> NDArray[np.object_]:
        """Each tuple is made from its parent's, which is the quickest way if most rows are wanted."""
        singles = np.fromiter(zip(self.items), dtype=object, count=len(self.items))
        found = np.empty(end, dtype=object)
        found[ROOT] = ()
        for start, stop in pairwise(np.minimum(self.starts[1:], end)):
            np.add(found[self.parent[start:stop]], singles[self.last[start:stop]], out=found[start:stop])
        return found

    def _one_by_one(self, rows: Rows) -> NDArray[np.object_]:
        found = np.empty(len(rows), dtype=object)
        found.fill(())
        sizes = self.sizes(rows)
        for size in range(1, self.longest + 1):
            if len(places := np.flatnonzero(sizes == size)):
                columns = self._names[self.codes(rows[places])].tolist()
                found[places] = np.fromiter(zip(*columns, strict=True), dtype=object, count=len(places))
        return found

    def cut_down_to(self, rows: Rows) -> tuple["ItemsetTree", Rows]:
        """The tree of these itemsets and their subsets alone, and where each of those rows is now."""
        is_kept = np.zeros(len(self), dtype=bool)
        is_kept[ROOT] = is_kept[rows] = True
        for start, end in reversed(list(pairwise(self.starts[2:]))):
            if len(level := start + np.flatnonzero(is_kept[start:end])):
                is_kept[self._subsets(level)] = True
        kept, new_row = np.flatnonzero(is_kept), is_kept.cumsum() - 1
        singles = kept[self.parent[kept] == ROOT]
        parent = np.concatenate([[ABSENT], new_row[self.parent[kept[1:]]]])
        last = np.concatenate([[0], new_row[self.last[kept[1:]] + 1] - 1])  # item c alone is in row c + 1
        starts = tuple(np.unique(kept.searchsorted(self.starts)).tolist())
        items = tuple(self._names[self.last[singles]].tolist())
        return ItemsetTree(items, parent, last, self.counts[kept], starts), new_row

    def _subsets(self, rows: Rows) -> Rows:
        """What `subsets_by_level` gives, for just these rows of one size."""
        parents = self.parent[rows]
        if parents[0] == ROOT:
            return parents[np.newaxis]
        distinct, which = np.unique(parents, return_inverse=True)
        return np.vstack([self.children(self._subsets(distinct)[:, which], self.last[rows]), parents])

    def subsets_by_level(self) -> Iterator[tuple[slice, Rows]]:
        """For each size k: its rows, and k lines, of which line j has their rows without their j-th item."""
        below = np.empty((0, 1), dtype=np.int64)
        for size in range(1, self.longest + 1):
            level = slice(self.starts[size], self.starts[size + 1])
            parents = self.parent[level]
            # Dropping an earlier item is dropping it from the parent, then adding the last item again.
            dropped = self.children(below[:, parents - self.starts[size - 1]], self.last[level])
            below = np.vstack([dropped, parents])
            yield level, below


def prefix_tree(found: Counts, singles: Counts, n_baskets: int) -> tuple[ItemsetTree, Rows]:
    """A tree with these itemsets, and their rows in it. A mere prefix of one is not counted, and has 0."""
    counts = singles | found
    for itemset in found:
        while (itemset := itemset[:-1]) and itemset not in counts:
            counts[itemset] = 0
    tree = ItemsetTree.from_counts(counts, n_baskets)
    is_found = tree.counts > 0
    is_found[: len(tree.items) + 1] = [False, *((item,) in found for item in tree.items)]
    return tree, np.flatnonzero(is_found)
