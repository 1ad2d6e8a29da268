"""Finds the frequent itemsets: by projection while the baskets are sparse, by bitmaps once they are dense."""

from concurrent.futures import ThreadPoolExecutor
from math import comb, log
from typing import NamedTuple

import numpy as np

from selene_arm.core.limits import too_many_itemsets
from selene_arm.engine.bitmaps import (
    NO_ROOM,
    TOO_DEAR,
    TOO_DEEP,
    BitmapSpace,
    Bounds,
    must_stop,
    search_bitmaps,
)
from selene_arm.engine.encoding import MISSING, Encoded
from selene_arm.engine.jit import Indices, Int32s, Int64s, allocating_kernel, fetch_add
from selene_arm.engine.nodes import COUNT, RANK, set_node
from selene_arm.engine.ordering import to_tree
from selene_arm.engine.projection import (
    Projection,
    count_items,
    find_partners,
    gather,
    keep_partners,
    make_projection,
    rank_cells,
)
from selene_arm.engine.workers import BEGUN, FOUND, N_THREADS, STEPS, STOP
from selene_arm.results.tree import ItemsetTree

MAX_CELLS = 2**32 - 1
FIRST_CAPACITY = 1 << 25  # nodes for each thread; memory that is never written costs nothing
_WORDS = 1 << 22
_MANY_BASKETS = 1000


class _ProjectionSpace(NamedTuple):
    cells: Indices
    tally: Indices
    renumbered: Indices
    partners: Indices


def mine(
    baskets: Encoded, min_count: int, max_len: int | None, limit: int, signals: Int64s
) -> tuple[ItemsetTree, int]:
    """The frequent itemsets, and the count of the most common item."""
    counts = _item_counts(baskets)
    frequent = np.flatnonzero(counts >= min_count)
    by_rank = frequent[counts[frequent].argsort(kind="stable")]
    if len(by_rank) > limit:
        raise too_many_itemsets(limit, min_count)

    seeds = np.zeros((1 + len(by_rank), 3), dtype=np.int32)  # the empty itemset and the single items
    seeds[0, COUNT] = baskets.n_baskets
    seeds[1:, RANK], seeds[1:, COUNT] = np.arange(len(by_rank)), counts[by_rank]
    grown: list[Int32s] = []
    if len(by_rank) > 1 and max_len != 1:
        bounds = Bounds(min_count, min(max_len or len(by_rank), len(by_rank)), limit, limit.bit_length())
        whole = _whole_projection(baskets, by_rank, seeds)
        if (size := _size_to_pass_limit(counts[by_rank], baskets.n_baskets, bounds)) is not None:
            _grow(whole, seeds, bounds._replace(max_len=size), signals)  # raises, if the guess was right
        grown = _grow(whole, seeds, bounds, signals)
    names = list(map(baskets.names.__getitem__, by_rank.tolist()))
    return to_tree(names, seeds, grown), int(counts.max(initial=0))


def _item_counts(baskets: Encoded) -> Int64s:
    counts = np.zeros(len(baskets.names), dtype=np.int64)
    count_items(baskets.starts, baskets.numbers, counts, np.full_like(counts, -1))
    if MISSING in baskets.names:
        counts[baskets.names.index(MISSING)] = 0
    return counts


def _size_to_pass_limit(counts: Int64s, n_baskets: int, bounds: Bounds) -> int | None:
    """A size at which itemsets would pass the limit, if items with these rising counts were independent.

    On such data most of the time goes to candidates one item too long. A search that stops short of them
    proves far sooner that the run must be refused.
    """
    if n_baskets < _MANY_BASKETS:
        return None
    logs = np.log(counts / n_baskets).cumsum()
    for size in range(2, min(bounds.max_len, bounds.deepest)):
        # Where `size` neighbours are frequent together, so are any `size` items from the first of them on.
        runs = np.count_nonzero(logs[size:] - logs[:-size] >= log(bounds.min_count / n_baskets))
        if comb(int(runs) + size - 1, size) > bounds.limit:
            return size
    return None


def _whole_projection(baskets: Encoded, by_rank: Int64s, seeds: Int32s) -> Projection:
    """The projection of the empty itemset on these items."""
    n_items, most_cells = len(by_rank), int(seeds[:, COUNT].sum(dtype=np.int64)) + 1
    if most_cells > MAX_CELLS:
        raise ValueError(f"The engine takes up to {MAX_CELLS:,} baskets and items sold. Mine them in parts.")
    rank_of = np.full(len(baskets.names), n_items, dtype=np.uint32)
    rank_of[by_rank] = np.arange(n_items)
    cells = np.empty(most_cells, dtype=np.uint32)
    last_basket = np.full(len(rank_of), -1)
    used, n_baskets = rank_cells(baskets.starts, baskets.numbers, rank_of, n_items, last_basket, cells)
    return make_projection(seeds, 1, n_items, cells[:used], n_baskets)


def _grow(whole: Projection, seeds: Int32s, bounds: Bounds, signals: Int64s) -> list[Int32s]:
    """The nodes that each thread adds after its own copy of the seeds."""
    n_items, limit = whole.n_items, bounds.limit
    capacity = min(limit, FIRST_CAPACITY)

    def work(_: int) -> tuple[Int32s, int]:
        # A family is begun only if all its candidates would fit, so there is room for one more.
        nodes = np.empty((len(seeds) + capacity + n_items, 3), dtype=np.int32)
        nodes[: len(seeds)] = seeds
        bitmap_space = BitmapSpace(
            words=np.empty(max(_WORDS, 2 * whole.bitmaps.size), dtype=np.uint64),
            offsets=np.empty((bounds.deepest + 3, n_items), dtype=np.int64),
            stack=np.empty((bounds.deepest + 3, 4), dtype=np.int64),
            reported=np.array([len(seeds)]),
        )
        space = _ProjectionSpace(np.empty_like(whole.cells), *np.zeros((3, n_items + 1), dtype=np.uint32))
        return nodes, _search(whole, bounds, nodes, space, bitmap_space, signals)

    while True:
        signals[[BEGUN, STEPS, FOUND]] = 0, n_items, n_items
        with ThreadPoolExecutor(N_THREADS) as pool:
            parts = list(pool.map(work, range(N_THREADS)))
        if signals[STOP]:
            raise InterruptedError
        outcomes = {used for _, used in parts}
        grown = [nodes[len(seeds) : used] for nodes, used in parts if used >= 0]
        found = max(int(signals[FOUND]), n_items + sum(map(len, grown)))
        if found > limit or TOO_DEEP in outcomes or (NO_ROOM in outcomes and capacity == limit):
            raise too_many_itemsets(limit, bounds.min_count)
        if NO_ROOM not in outcomes:
            return grown
        capacity = min(limit, 4 * capacity)


@allocating_kernel
def _search(
    whole: Projection,
    bounds: Bounds,
    nodes: Int32s,
    space: _ProjectionSpace,
    bitmap_space: BitmapSpace,
    signals: Int64s,
) -> int:
    """Claim item after item, and add all that grows from it. Returns the number of nodes in use."""
    n_items = whole.n_items
    used = 1 + n_items
    path = [whole]  # the projections of the current itemset and of its prefixes
    next_item = np.zeros(bounds.deepest + 3, np.int64)
    while used >= 0 and not must_stop(used, bitmap_space, bounds, signals):
        size, source = len(path), path[-1]
        if size == 1:
            item = fetch_add(signals, BEGUN, 1)
            if item >= n_items:
                return used
        else:
            item = next_item[size]
            next_item[size] += 1
            if item == source.n_items - 1:
                path.pop()
                continue

        outcome = TOO_DEEP if size > bounds.deepest else TOO_DEAR
        if outcome == TOO_DEAR and item >= source.first_dense:
            outcome = search_bitmaps(source, item, size, bounds, nodes, used, bitmap_space, signals)
        if outcome != TOO_DEAR:
            used = outcome
            continue

        end_mark = source.n_items
        cells = space.cells[: gather(source, item, space.cells)]
        n_partners = find_partners(cells, end_mark, bounds.min_count, space.tally, space.partners)
        partners = space.partners[:n_partners]
        if used + n_partners > len(nodes):
            used = NO_ROOM
            continue
        for i, partner in enumerate(partners):
            rank = nodes[source.first_node + partner, RANK]
            set_node(nodes, used + i, source.first_node + item, rank, space.tally[partner])
        if n_partners > 1 and size + 1 < bounds.max_len:
            n_cells, n_baskets = keep_partners(cells, end_mark, partners, space.tally, space.renumbered)
            if n_baskets >= bounds.min_count:
                path.append(make_projection(nodes, used, n_partners, cells[:n_cells].copy(), n_baskets))
                next_item[size + 1] = 0
        else:
            for cell in cells:
                space.tally[cell] = 0
        used += n_partners
    fetch_add(signals, BEGUN, n_items)  # leaves the other threads no item to take
    return used
