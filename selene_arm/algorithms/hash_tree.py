"""The hash tree (Agrawal and Srikant, 1994): a basket meets only the candidates in the leaves it reaches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from selene_arm.algorithms.counting import count_subsets, numbered
from selene_arm.algorithms.hashing import ItemHash, checked_hash, dealing_hash
from selene_arm.algorithms.level_wise import level_wise
from selene_arm.algorithms.meter import VISIT, recorded, spend
from selene_arm.core.thresholds import whole_number
from selene_arm.core.types import Counts, Itemset


@dataclass(eq=False)
class Node:
    """A leaf holds candidates. Any other node sends them on, by the hash of their next item."""

    candidates: Sequence[Itemset] = ()
    children: dict[int, "Node"] = field(default_factory=dict)


class HashTree:
    """Candidates of one size. An item takes the branch `hash_of(item) % branches`."""

    def __init__(
        self, candidates: Sequence[Itemset], branches: int, leaf_size: int, hash_of: ItemHash | None = None
    ) -> None:
        branches = whole_number(branches, "branches", least=2)
        self.leaf_size = whole_number(leaf_size, "leaf_size")
        self.k = len(candidates[0])
        hash_of = checked_hash(hash_of) if hash_of else dealing_hash(candidates)
        self.branch = {item: hash_of(item) % branches for item in numbered(candidates)}
        self.root = self.grow(candidates, depth=0)

    def grow(self, candidates: Sequence[Itemset], depth: int) -> Node:
        """Split the candidates by the item at this depth, until few are left or no item is."""
        if len(candidates) <= self.leaf_size or depth == self.k:
            return Node(candidates)
        groups = defaultdict(list)
        for candidate in candidates:
            groups[self.branch[candidate[depth]]].append(candidate)
        return Node(children={branch: self.grow(groups[branch], depth + 1) for branch in sorted(groups)})

    def visit(self, node: Node, rest: Itemset, chosen: Itemset = ()) -> Iterator[tuple[Node, Itemset]]:
        """Each node that a basket reaches, with the items that led there. `rest` is what follows them."""
        yield node, chosen
        untried = dict(node.children)  # the first item into a branch reaches all that a later one would
        for i, item in enumerate(self.next_items(rest, chosen) if untried else ()):
            if child := untried.pop(self.branch[item], None):
                yield from self.visit(child, rest[i + 1 :], (*chosen, item))

    def next_items(self, rest: Itemset, chosen: Itemset) -> Itemset:
        """The items that can come next in a candidate: those with enough others after them."""
        return rest[: max(len(rest) - (self.k - len(chosen) - 1), 0)]

    def route(self, basket: Itemset) -> Iterator[tuple[Node, Itemset]]:
        """A basket's way down from the root. Items that are in no candidate stay behind."""
        return self.visit(self.root, tuple(item for item in basket if item in self.branch))


@recorded
def hash_tree(
    baskets: Sequence[Itemset],
    min_count: int,
    max_len: int | None = None,
    *,
    branches: int = 32,
    leaf_size: int = 8,
    hash_of: ItemHash | None = None,
) -> Counts:
    """Apriori, with each level's candidates, from the pairs on, in a hash tree."""

    def count(candidates: Sequence[Itemset], baskets: Sequence[Itemset]) -> Counts:
        if len(candidates[0]) == 1:
            return count_subsets(candidates, baskets)
        tree, counts = HashTree(candidates, branches, leaf_size, hash_of), dict.fromkeys(candidates, 0)
        for basket in baskets:
            holds = set(basket).issuperset
            for node, chosen in tree.route(basket):
                spend(VISIT * (2 + len(chosen)) + len(node.candidates))
                for candidate in filter(holds, node.candidates):
                    counts[candidate] += 1
        return counts

    return level_wise(baskets, min_count, max_len, count=count)
