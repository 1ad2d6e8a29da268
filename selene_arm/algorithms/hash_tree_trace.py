"""The record of a hash tree: where each candidate is filed, and which leaves a basket reaches."""

from collections.abc import Iterator
from typing import NamedTuple

from selene_arm.algorithms.hash_tree import HashTree, Node
from selene_arm.core.conventions import Conventions
from selene_arm.core.tables import Handout, Table, TableDisplay
from selene_arm.core.text import plural, show_items
from selene_arm.core.types import Itemset


class Leaf(NamedTuple):
    branches: tuple[int, ...]  # those taken from the root
    candidates: list[Itemset]
    reached_by: Itemset | None  # the basket's items that led here, if it came


class HashTreeTrace(TableDisplay):
    """A tree whose candidates have their items in the conventions' order, and a basket if there is one."""

    def __init__(self, tree: HashTree, basket: Itemset | None, conventions: Conventions) -> None:
        self.tree, self.basket, self.conventions = tree, basket, conventions
        reached = {} if basket is None else dict(tree.route(conventions.arrange(basket)))

        def leaves(node: Node, taken: tuple[int, ...]) -> Iterator[Leaf]:
            if node.candidates:
                yield Leaf(taken, [tuple(sorted(c)) for c in node.candidates], reached.get(node))
            for branch, child in node.children.items():
                yield from leaves(child, (*taken, branch))

        self.leaves = list(leaves(tree.root, ()))  # from left to right
        self.visited = [leaf for leaf in self.leaves if leaf.reached_by is not None]
        self.tested = conventions.listed(c for leaf in self.visited for c in leaf.candidates)
        self.found = list(filter(set(basket or ()).issuperset, self.tested))  # in the basket

    def branches_table(self) -> Table:
        branch = self.tree.branch
        rows = [
            (b, show_items(self.conventions.arrange(item for item in branch if branch[item] == b)))
            for b in sorted(set(branch.values()))
        ]
        return Table(("branch", "items"), rows, "The hash function")

    def table(self) -> Table:
        columns = ["branches taken", "candidates in the leaf"]
        rows = [
            [", ".join(map(str, leaf.branches)) or "the root", self.conventions.show_all(leaf.candidates)]
            for leaf in self.leaves
        ]
        n_candidates = sum(len(leaf.candidates) for leaf in self.leaves)
        leaves = "1 leaf" if len(rows) == 1 else f"{len(rows):,} leaves"
        caption = f"{plural(n_candidates, 'candidate')} in {leaves}"
        if self.basket is not None:
            columns.append("reached by hashing")
            for row, leaf in zip(rows, self.leaves, strict=True):
                row.append(
                    "not reached" if leaf.reached_by is None else show_items(leaf.reached_by) or "none"
                )
            caption += (
                f". The basket {self.conventions.show(self.basket)} reaches {len(self.visited):,}, "
                f"and is compared with {plural(len(self.tested), 'candidate')}"
            )
        return Table(columns, rows, caption)

    def worked(self) -> Handout:
        outcome = [] if self.basket is None else [f"In the basket: {self.conventions.show_all(self.found)}"]
        return Handout([self.branches_table(), self.table(), *outcome])
