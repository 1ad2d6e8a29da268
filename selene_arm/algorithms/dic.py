"""Dynamic itemset counting (Brin, Motwani, Ullman and Tsur, 1997): start counters in the middle of a pass."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from selene_arm.algorithms.apriori import keep_frequent, single_items
from selene_arm.algorithms.border import negative_border
from selene_arm.algorithms.level_wise import count_each_candidate
from selene_arm.algorithms.meter import note, recorded, step
from selene_arm.algorithms.son import even_slices
from selene_arm.core.thresholds import whole_number
from selene_arm.core.types import Counts, Itemset

DEFAULT_BLOCKS = 10


class Stop(NamedTuple):
    """How things stand after a block of baskets."""

    block: Sequence[Itemset]
    counted: list[Itemset]  # in that block
    counts: Counts  # so far, of every counter that has run


def stops(blocks: Sequence[Sequence[Itemset]], min_count: int, max_len: int | None = None) -> Iterator[Stop]:
    """Go round and round the blocks, until every counter has seen each block once."""
    singles = single_items(basket for block in blocks for basket in block)
    counts: Counts = {}
    to_see: dict[Itemset, int] = {}  # for each running counter, how many more blocks
    for block in cycle(blocks):
        border = negative_border(keep_frequent(counts, min_count), singles, max_len)
        to_see |= {c: len(blocks) for c in border if c not in counts}
        if not to_see:
            return
        in_block = count_each_candidate(list(to_see), block)
        counts = counts | {c: counts.get(c, 0) + n for c, n in in_block.items()}
        to_see = {c: left - 1 for c, left in to_see.items() if left > 1}
        yield Stop(block, list(in_block), counts)


def cut(baskets: Sequence[Itemset], blocks: int) -> list[Sequence[Itemset]]:
    return [baskets[where] for where in even_slices(len(baskets), whole_number(blocks, "blocks"))]


@recorded
def dic(
    baskets: Sequence[Itemset], min_count: int, max_len: int | None = None, *, blocks: int = DEFAULT_BLOCKS
) -> Counts:
    """DIC with this many stops in each pass. A pass that is begun counts as one; `items_read` is exact.

    >>> dic([(1, 2), (1, 2), (1,), (3,)], min_count=2, blocks=2).frequent
    {(1,): 3, (2,): 2, (1, 2): 2}
    """
    parts, counts = cut(baskets, blocks), Counts()
    with step("count"):
        for number, stop in enumerate(stops(parts, min_count, max_len)):
            note(passes=int(number % len(parts) == 0), items_read=sum(map(len, stop.block)))
            note(counters=len(stop.counted))
            counts = stop.counts
        note(candidates=len(counts))
    return keep_frequent(counts, min_count)
