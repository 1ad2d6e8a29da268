"""Eclat (Zaki, 2000): turn the table on its side, and count an itemset by intersecting lists of baskets."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from selene_arm.core.text import natural_key
from selene_arm.core.types import Item, Itemset

Tids = TypeVar("Tids")  # a way to write down a set of baskets


@dataclass(slots=True)
class Node(Generic[Tids]):
    items: Itemset  # in the order in which they were added
    count: int
    tids: Tids


Combine: TypeAlias = Callable[[Node[Tids], Node[Tids]], Node[Tids]]


def tid_lists(baskets: Sequence[Itemset]) -> dict[Item, set[int]]:
    """For each item, the numbers (transaction ids) of the baskets that hold it.

    >>> tid_lists([("a", "b"), ("b",)])
    {'a': {1}, 'b': {1, 2}}
    """
    lists = defaultdict(set)
    for tid, basket in enumerate(baskets, start=1):
        for item in basket:
            lists[item].add(tid)
    return dict(lists)


def first_family(
    lists: dict[Item, set[int]], min_count: int, order: Sequence[Item] = ()
) -> list[Node[set[int]]]:
    """The frequent items, in `order` or else rarest first: a short list keeps the lists below it short."""
    place = defaultdict(lambda: len(order), {item: n for n, item in enumerate(order)})
    nodes = [Node((item,), len(tids), tids) for item, tids in lists.items() if len(tids) >= min_count]
    return sorted(nodes, key=lambda node: (place[node.items[0]], node.count, natural_key(*node.items)))


def search(
    family: list[Node[Tids]], combine: Combine[Tids], min_count: int, max_len: int | None = None
) -> Iterator[tuple[Node[Tids], list[Node[Tids]]]]:
    """Each frequent itemset, with the extensions tried. A family's itemsets differ in their last item."""
    for i, node in enumerate(family):
        later = [] if len(node.items) == max_len else family[i + 1 :]
        tried = [combine(node, sibling) for sibling in later]
        yield node, tried
        yield from search([child for child in tried if child.count >= min_count], combine, min_count, max_len)


def intersect(a: Node[set[int]], b: Node[set[int]]) -> Node[set[int]]:
    """The baskets that hold both itemsets."""
    tids = a.tids & b.tids
    return Node(a.items + b.items[-1:], len(tids), tids)


def subtract(a: Node[set[int]], b: Node[set[int]]) -> Node[set[int]]:
    """The diffset (Zaki and Gouda, 2003): the baskets that `a` loses by taking b's last item."""
    lost = a.tids - b.tids if len(a.items) == 1 else b.tids - a.tids  # single items have plain tid-lists
    return Node(a.items + b.items[-1:], a.count - len(lost), lost)


def and_bits(a: Node[int], b: Node[int]) -> Node[int]:
    """As `intersect`, where bit t of a number says whether basket t holds the itemset."""
    bits = a.tids & b.tids
    return Node(a.items + b.items[-1:], bits.bit_count(), bits)


def bitmap(tids: Collection[int]) -> int:
    """A tid-list as one number.

    >>> bin(bitmap({1, 2, 5}))
    '0b100110'
    """
    octets = bytearray(max(tids, default=0) // 8 + 1)
    for tid in tids:
        octets[tid // 8] |= 1 << tid % 8
    return int.from_bytes(octets, "little")
