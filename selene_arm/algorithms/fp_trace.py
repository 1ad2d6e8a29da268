"""The record of FP-growth: the tree, and the pattern base and conditional tree of each frequent itemset."""

from collections.abc import Iterator, Sequence
from itertools import tee
from typing import NamedTuple

from selene_arm.algorithms.depth_first import paid_growth
from selene_arm.algorithms.fp_growth import FPTree, Node, Paths, fp_tree, grow
from selene_arm.algorithms.meter import recording
from selene_arm.core.conventions import Conventions
from selene_arm.core.tables import Handout, Table, TableDisplay
from selene_arm.core.text import plural, show_item, show_items
from selene_arm.core.types import Counts, Item, Itemset


class Conditional(NamedTuple):
    """One step of the search, which finds one frequent itemset."""

    suffix: Itemset  # in the tree's order, so the item that was added last comes first
    baskets: int  # its count
    base: Paths  # each path is in the tree's order
    tree: FPTree


def nodes_under(node: Node) -> Iterator[Node]:
    """Depth first, with each node's children in the order in which they were made."""
    for child in node.children.values():
        yield child
        yield from nodes_under(child)


def show_branches(tree: FPTree) -> str:
    """Each path from the root to a leaf, as Han writes them.

    >>> show_branches(fp_tree([(("a", "b"), 2), (("a",), 1)], min_count=2))
    '⟨a: 3, b: 2⟩'
    """
    counts = {node.path(): node.count for node in nodes_under(tree.root)}
    leaves = (node.path() for node in nodes_under(tree.root) if not node.children)
    branches = (
        ", ".join(f"{show_item(item)}: {counts[path[:depth]]}" for depth, item in enumerate(path, start=1))
        for path in leaves
    )
    return ", ".join(f"⟨{branch}⟩" for branch in branches) or "empty"


def show_base(base: Paths) -> str:
    return ", ".join(f"{{{show_items(path)}: {n}}}" for path, n in base) or "empty"


class FpTrace(TableDisplay):
    """Items that the conventions do not order stand commonest first."""

    def __init__(self, baskets: Sequence[Itemset], min_count: int, conventions: Conventions) -> None:
        self.baskets, self.min_count, self.conventions = baskets, min_count, conventions
        self.tree = fp_tree([(basket, 1) for basket in baskets], min_count, conventions.order)
        self.order = list(self.tree.header)  # the frequent items
        to_pay_for, visits = tee(grow(self.tree, min_count))
        with recording("fp_growth", len(baskets), min_count):
            paid_growth(self.tree, to_pay_for)
        self.steps = [Conditional(*visit) for visit in visits]

    @property
    def nodes(self) -> dict[Itemset, int]:
        """The count of each node, by its path from the root."""
        return {node.path(): node.count for node in nodes_under(self.tree.root)}

    @property
    def conditionals(self) -> dict[Item, Conditional]:
        """The step of each single item, from the foot of the header table up."""
        return {step.suffix[0]: step for step in self.steps if len(step.suffix) == 1}

    @property
    def frequent(self) -> Counts:
        counts = {tuple(sorted(step.suffix)): step.baskets for step in self.steps}
        return {itemset: counts[itemset] for itemset in self.conventions.listed(counts)}

    def patterns(self, item: Item) -> Counts:
        """The frequent itemsets that this item's conditional tree gives, with the item itself."""
        steps = sorted((s for s in self.steps if s.suffix[-1] == item), key=lambda step: len(step.suffix))
        return {tuple(sorted(step.suffix)): step.baskets for step in steps}

    def header_table(self) -> Table:
        rare = self.conventions.arrange(self.tree.counts.keys() - self.tree.header.keys())
        rows = [
            (show_item(item), self.tree.counts[item], len(nodes)) for item, nodes in self.tree.header.items()
        ]
        caption = f"The header table. Below the count {self.min_count:,}: {show_items(rare) or 'no item'}"
        return Table(("item", "count", "nodes"), rows, caption)

    def baskets_table(self) -> Table:
        table = self.conventions.baskets_table(self.baskets)
        rows = [
            (*row, show_items(self.tree.in_order(basket)) or None)
            for row, basket in zip(table.rows, self.baskets, strict=True)
        ]
        return Table((*table.columns, "frequent items, in order"), rows, "The baskets, ready to insert")

    def tree_table(self) -> Table:
        rows = [(show_item(path[-1]), n, show_items(("root", *path[:-1]))) for path, n in self.nodes.items()]
        return Table(("node", "count", "under"), rows, f"The FP-tree has {plural(len(rows), 'node')}")

    def table(self) -> Table:
        """One row for each item, as in Han's book."""
        rows = []
        for item, step in self.conditionals.items():
            found = [(self.tree.in_order(s), n) for s, n in self.patterns(item).items() if len(s) > 1]
            patterns = show_base(found) if found else "none"
            rows.append((show_item(item), show_base(step.base), show_branches(step.tree), patterns))
        caption = f"FP-growth at count {self.min_count:,}: {plural(len(self.steps), 'frequent itemset')}"
        return Table(("item", "pattern base", "conditional FP-tree", "larger itemsets found"), rows, caption)

    def steps_table(self) -> Table:
        """One row for each frequent itemset, so with the conditional trees of conditional trees."""
        rows = [
            (f"{{{show_items(step.suffix)}}}", step.baskets, show_base(step.base), show_branches(step.tree))
            for step in self.steps
        ]
        return Table(("suffix", "count", "pattern base", "conditional FP-tree"), rows, "Every step in turn")

    def worked(self) -> Handout:
        tables = self.header_table, self.baskets_table, self.tree_table, self.table, self.steps_table
        return Handout([table() for table in (tables if self.steps else tables[:-1])])
