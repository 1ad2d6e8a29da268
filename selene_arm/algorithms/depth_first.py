"""Eclat and FP-growth with a meter round them, as `level_wise.py` is for Apriori."""

from collections.abc import Callable, Iterable, Sequence

from selene_arm.algorithms.eclat import (
    Combine,
    Node,
    Tids,
    and_bits,
    bitmap,
    first_family,
    intersect,
    search,
    subtract,
    tid_lists,
)
from selene_arm.algorithms.fp_growth import FPTree, Paths, grow
from selene_arm.algorithms.meter import ITEMSET, VISIT, note, recorded, refuse_if_over, scan, spend, step
from selene_arm.core.types import Counts, Itemset


def pay_for_finding(held: list[int], depth: int, *, candidates: int, counters: int, work: int) -> None:
    """Pay for a frequent itemset of `depth` items, and for the look at its extensions.

    `held` follows the current branch of the search: the counters in use at each depth, with all above it.
    """
    refuse_if_over(ITEMSET * 2**depth)  # each of its subsets is frequent too
    spend(ITEMSET + work)
    held[depth:] = [held[depth - 1] + counters]
    note(candidates=candidates, counters=held[-1])


@recorded
def eclat(baskets: Sequence[Itemset], min_count: int, max_len: int | None = None) -> Counts:
    """Eclat on tid-lists."""
    return paid_search(_invert(baskets, min_count), intersect, len, min_count, max_len)


@recorded
def eclat_diffsets(baskets: Sequence[Itemset], min_count: int, max_len: int | None = None) -> Counts:
    """Eclat on diffsets, which are short where the data are dense."""
    return paid_search(_invert(baskets, min_count), subtract, len, min_count, max_len)


@recorded
def eclat_bitmaps(baskets: Sequence[Itemset], min_count: int, max_len: int | None = None) -> Counts:
    """Eclat on bitmaps. Each 64 baskets of a bitmap are one of its counters."""
    lists = _invert(baskets, min_count)
    with step("pack bits", 1):
        spend(len(lists) * len(baskets) // 16)
        family = [Node(node.items, node.count, bitmap(node.tids)) for node in lists]
    return paid_search(family, and_bits, lambda bits: bits.bit_length() // 64 + 1, min_count, max_len)


@step("invert", 1)
def _invert(baskets: Sequence[Itemset], min_count: int) -> list[Node[set[int]]]:
    lists = tid_lists(scan(baskets))
    note(candidates=len(lists), counters=sum(map(len, lists.values())))
    return first_family(lists, min_count)


@step("search")
def paid_search(
    family: list[Node[Tids]],
    combine: Combine[Tids],
    size: Callable[[Tids], int],
    min_count: int,
    max_len: int | None = None,
) -> Counts:
    """Eclat's search, at its price. `size` is how many counters one set of baskets takes."""

    def price(node: Node[Tids]) -> int:
        return 2 * VISIT + 2 * size(node.tids) // 3

    if max_len != 1:
        refuse_if_over(sum(later * price(node) for later, node in enumerate(reversed(family))))
    frequent, held = {}, [sum(size(node.tids) for node in family)]
    for node, tried in search(family, combine, min_count, max_len):
        made = sum(size(child.tids) for child in tried)
        work = len(tried) * price(node) + made
        pay_for_finding(held, len(node.items), candidates=len(tried), counters=made, work=work)
        frequent[tuple(sorted(node.items))] = node.count
    return frequent


@recorded
def fp_growth(baskets: Sequence[Itemset], min_count: int, max_len: int | None = None) -> Counts:
    """FP-growth. It lists no candidates; those in its record are the items counted in pattern bases."""
    with step("count", 1):
        tree = FPTree([(basket, 1) for basket in scan(baskets)], min_count)
        note(candidates=len(tree.counts), counters=len(tree.counts))
    with step("build tree"):
        spend(4 * VISIT * sum(tree.counts[item] for item in tree.header))
        for basket in scan(baskets):
            tree.insert(basket)
        note(counters=len(tree))
    return paid_growth(tree, grow(tree, min_count, max_len))


@step("search")
def paid_growth(tree: FPTree, visits: Iterable[tuple[Itemset, int, Paths, FPTree]]) -> Counts:
    """FP-growth's search, at its price."""
    frequent, held = {}, [len(tree)]
    for itemset, count, base, conditional in visits:
        nodes = len(conditional)
        work = VISIT * (sum(len(items) + 2 for items, _ in base) + 2 * nodes)
        pay_for_finding(held, len(itemset), candidates=len(conditional.counts), counters=nodes, work=work)
        frequent[tuple(sorted(itemset))] = count
    return frequent
