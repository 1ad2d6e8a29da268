"""Counts the itemsets of a tree on any baskets, with one bit for each basket, in NumPy alone."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from selene_arm.core.baskets import Baskets
from selene_arm.results.tree import ROOT, ItemsetTree, Mask, Rows

_BLOCK_WORDS = 512  # of 64 baskets each; a block's count fits in 16 bits
_ITEM_WORDS = 1 << 22  # for the bitmaps of all items in one block
_STEP_WORDS = 1 << 16  # in one step, so that its arrays stay in the processor's cache


def count_rows(tree: ItemsetTree, rows: Rows, baskets: Baskets) -> NDArray[np.int64]:
    """In how many of the baskets the itemset of each of these rows is."""
    needed = _with_ancestors(tree, rows)
    # From here on an itemset goes by its place in `needed`. The children of neighbours are neighbours.
    parent, last = needed.searchsorted(tree.parent[needed]), tree.last[needed]
    first_child = tree.parent[needed].searchsorted(np.append(needed, len(tree)))
    counts = np.zeros(len(needed), dtype=np.int64)
    counts[ROOT] = len(baskets)

    def count_children(first: int, bitmaps: NDArray[np.uint64], of_items: NDArray[np.uint64]) -> None:
        step, end = _STEP_WORDS // bitmaps.shape[1], first_child[first + len(bitmaps)]
        for start in range(first_child[first], end, step):
            children = slice(start, min(start + step, end))
            below = bitmaps.take(parent[children] - first, axis=0)
            below &= of_items.take(last[children], axis=0)
            counts[children] += np.bitwise_count(below).sum(axis=1, dtype=np.uint16)
            count_children(start, below, of_items)

    for of_items in _item_bitmaps(tree, baskets):
        count_children(ROOT, np.full((1, of_items.shape[1]), ~np.uint64(0)), of_items)
    return counts[needed.searchsorted(rows)]


def _with_ancestors(tree: ItemsetTree, rows: Rows) -> Rows:
    is_needed = np.zeros(len(tree), dtype=bool)
    is_needed[ROOT] = True
    while len(rows := rows[~is_needed[rows]]):
        is_needed[rows] = True
        rows = tree.parent[rows]
    return np.flatnonzero(is_needed)


def _item_bitmaps(tree: ItemsetTree, baskets: Baskets) -> Iterator[NDArray[np.uint64]]:
    """For one block of baskets after another, a line of bits for each item of the tree."""
    code_of = np.array([tree.code_of.get(item, -1) for item in baskets.items], dtype=np.int64)
    block = 64 * max(1, min(_BLOCK_WORDS, _ITEM_WORDS // (len(tree.items) + 1)))
    for first in range(0, len(baskets), block):
        starts = baskets.starts[first : first + block + 1]
        places, sizes = np.arange(len(starts) - 1), np.diff(starts)
        words = -(-len(places) // 64)
        bitmaps = np.zeros((len(tree.items) + 1, words), dtype=np.uint64)  # the last line takes other items
        cells = code_of[baskets.codes[starts[0] : starts[-1]]] * words + np.repeat(places // 64, sizes)
        np.add.at(
            bitmaps.reshape(-1), cells, np.repeat(np.uint64(1) << (places % 64).astype(np.uint64), sizes)
        )
        yield bitmaps


def can_be_extended(tree: ItemsetTree, rows: Rows, needed: NDArray[np.int64], baskets: Baskets) -> Mask:
    """For each of these itemsets: does it keep its `needed` count with some one item more?"""
    found = np.zeros(len(rows), dtype=bool)
    for code in (-tree.counts[1 : len(tree.items) + 1]).argsort():  # common items settle the most
        if found.all():
            break
        item = [tree.items[code]]
        open_ = np.flatnonzero(~found & ~tree.holding_any(item)[rows])
        found[open_] = count_rows(tree, rows[open_], baskets[baskets.how_many_of(item) > 0]) >= needed[open_]
    return found
