"""FP-growth: the tree, and one item's pattern base, conditional tree and frequent itemsets."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial

from selene_arm.algorithms.fp_growth import FPTree, fp_tree, grow
from selene_arm.algorithms.fp_trace import FpTrace, nodes_under
from selene_arm.core.text import plural, show_item, show_items
from selene_arm.core.types import Counts, Item, Itemset
from selene_arm.figures.fp_tree import fp_tree_diagram
from selene_arm.practice.chips import Cause
from selene_arm.practice.questions.blocks import Heading, picture
from selene_arm.practice.questions.data_fields import DataField
from selene_arm.practice.questions.list_parts import PathsPart, TreePart
from selene_arm.practice.questions.misconceptions import MORE_THAN, Misconception
from selene_arm.practice.questions.on_baskets import MiningQuestion
from selene_arm.practice.questions.parts import OrderPart, Own
from selene_arm.practice.questions.question import Blocks, Parts, Setting

RAREST_FIRST = Misconception(
    "fp-rarest-first", "The commonest item comes first, so that many baskets begin alike.", 13
)
COUNT_ABOVE = Misconception(
    "base-count-of-parent", "A path in the base has the count of the item's own node.", 13
)
ITEM_LEFT_ON = Misconception(
    "base-with-item", "A path in the base stops above the item's node, so it leaves out the item itself.", 13
)
KEPT_THE_RARE = Misconception(
    "conditional-tree-unfiltered", "A conditional tree drops the items that are too rare in the base.", 13
)


def _nodes(tree: FPTree) -> Counts:
    return {tuple(node.path()): node.count for node in nodes_under(tree.root)}


def _why_node(nodes: Counts, path: Itemset, otherwise: str) -> str:
    return f"it stands for {plural(nodes[path], 'basket')}" if path in nodes else otherwise


def _read_item(text: str, items: Itemset) -> Item:
    return {str(item): item for item in items}.get(text.strip(), text)


class FpGrowthQuestion(MiningQuestion):
    title = "FP-growth"
    lesson = 13
    fields = (DataField("item", "The item", "milk", _read_item),)

    item: Item | None = None  # whose pattern base is asked for; without it, the one of most interest

    @cached_property
    def record(self) -> FpTrace:
        return FpTrace(self.baskets, self.min_count, self.conventions)

    def _interest(self, item: Item) -> tuple[bool, int]:
        """Is its base of several paths, from which the conditional tree keeps one item and drops another?"""
        _, _, base, tree = self.record.conditionals[item]
        return len(base) > 1 and 0 < len(tree.header) < len(tree.counts), len(tree)

    @cached_property
    def suffix(self) -> Item:
        """The item whose pattern base is asked for."""
        order = self.record.order
        if not order:
            raise ValueError("No item is frequent, so there is no tree. Lower the threshold.")
        if self.item is not None and self.item not in order:
            raise ValueError(f"item is one of the frequent items {show_items(order)}, not {self.item!r}.")
        return max(self.record.conditionals, key=self._interest) if self.item is None else self.item

    @property
    def is_worth_setting(self) -> bool:
        is_rich = len(self.record.order) >= 4 and max(map(self._interest, self.record.order)) >= (True, 2)
        return is_rich and len(self.record.tree) <= 1.6 * len(self.baskets)

    @property
    def work(self) -> int:
        inserted = sum(len(self.record.tree.in_order(basket)) for basket in self.baskets)
        return inserted + len(self.record.tree) + len(self.record.patterns(self.suffix))

    def setting(self) -> Setting:
        ties = show_items(self.conventions.arrange(self.items))
        order = f"Put the commonest item first, and break ties in the order {ties}."
        if self.conventions.order:
            order = f"Keep the items in the order {show_items(self.record.order)}."
        return [
            f"Run FP-growth. {self.frequent_means} {order} A conditional tree keeps that order.",
            self.baskets_table,
        ]

    def ask(self) -> Parts:
        record, item, name = self.record, self.suffix, show_item(self.suffix)
        _, _, paths, conditional = record.conditionals[item]
        tree, base = _nodes(record.tree), {tuple(sorted(path)): n for path, n in paths}
        in_order = replace(self.conventions, order=record.order)
        tree_part = partial(TreePart, items=self.items, n_baskets=len(self.baskets), conventions=in_order)
        counts = {i: self.count((i,)) for i in self.items}

        def order(own: Own) -> list[Item]:
            return list(own.get("Order", record.order))

        def tree_of(own: Own, paths: Mapping[Itemset, int], least: int) -> FPTree:
            kept = [(tuple(filter(order(own).__contains__, path)), n) for path, n in paths.items()]
            return fp_tree(kept, least, order(own))

        def base_of(own: Own) -> Counts:
            return {tuple(sorted(z[:-1])): n for z, n in own["Tree"].items() if z[-1] == item and len(z) > 1}

        def patterns_of(own: Own) -> Counts:
            nodes: Counts = own["Conditional"]  # each counts the baskets that end there, and those below it
            ending = {z: n - sum(m for s, m in nodes.items() if s[:-1] == z) for z, n in nodes.items()}
            least = self.least_count(own)
            found = grow(tree_of(own, ending, least), least, suffix=(item,))
            return {tuple(sorted(set(suffix))): n for suffix, n, *_ in found}

        if not self.conventions.order:
            yield OrderPart(
                "Order",
                1,
                "List the frequent items in the order of the header table.",
                record.order,
                items=self.items,
                hint="Count each item, and drop those that are too rare.",
                holding=self.holding,
                mistakes={
                    RAREST_FIRST: sorted(record.order, key=counts.__getitem__),
                    MORE_THAN: [i for i in record.order if counts[i] > self.min_count],
                },
            )
        yield tree_part(
            "Tree",
            4,
            "Give the FP-tree, with the count of each node.",
            tree,
            hint="Sort each basket into the order, and add 1 to each node on its way down.",
            follow=lambda own: _nodes(tree_of(own, Counter(self.baskets), 1)),
            why=self._why_in_tree,
        )
        not_above = f"it is not the whole path above a node of {name}"
        yield PathsPart(
            "Base",
            2,
            f"Give the conditional pattern base of {name}: each path with its count.",
            base,
            hint=f"For each node of {name}, take the items above it, with that node's count.",
            follow=base_of,
            mistakes={
                COUNT_ABOVE: {tuple(sorted(path)): tree[tuple(path)] for path, _ in paths},
                ITEM_LEFT_ON: {tuple(sorted((*path, item))): n for path, n in paths},
            },
            why=lambda path: self.holding((*path, item), _why_node(base, path, not_above)),
            among=[tuple(sorted(path)) for path in tree],
            items=self.items,
            n_baskets=len(self.baskets),
            conventions=self.conventions,
            header=record.order,
        )
        not_in_base = "no path of the base begins so, once its rare items are dropped"
        yield tree_part(
            "Conditional",
            2,
            f"Give the conditional FP-tree of {name}, with the count of each node.",
            _nodes(conditional),
            hint="Add up each item's counts in the base, drop the rare ones, and build a tree of the rest.",
            follow=lambda own: _nodes(tree_of(own, own["Base"], self.least_count(own))),
            mistakes={
                KEPT_THE_RARE: _nodes(fp_tree(paths, 1, record.order)),
                MORE_THAN: _nodes(fp_tree(paths, self.min_count + 1, record.order)),
            },
            why=lambda path: Cause(_why_node(_nodes(conditional), path, not_in_base)),
        )
        patterns = {z: n for z, n in record.patterns(item).items() if len(z) > 1}
        yield self.frequent_part(
            "Itemsets",
            2,
            f"List the frequent itemsets of two or more items that this tree gives. Each holds {name}.",
            patterns,
            hint=f"Mine the conditional tree, and add {name} to whatever is frequent in it.",
            follow=patterns_of,
            harmless=[(item,)],
            why=lambda z: (
                self.why_frequent(z)
                if z in patterns or z not in record.frequent
                else self.holding(z, "this tree does not give it")
            ),
            sizes=range(2, len(self.items) + 2),
            among=[z for z in self.trace.counts if item in z and len(z) > 1],
        )

    def _why_in_tree(self, path: Itemset) -> Cause:
        ordered = map(self.record.tree.in_order, self.baskets)
        places = [n for n, basket in enumerate(ordered) if tuple(basket[: len(path)]) == path]
        words = _why_node(_nodes(self.record.tree), path, "no basket begins with those items")
        return Cause(words, baskets=places)

    def working(self) -> Blocks:
        header, baskets, _, by_item, steps = self.record.worked().parts
        draw = partial(fp_tree_diagram, conventions=self.conventions)
        yield from (Heading("The tree"), header, baskets, picture(lambda: draw(self.record.tree)))
        yield from (Heading("Mining it"), by_item, steps)
        if conditional := self.record.conditionals[self.suffix].tree:
            yield picture(lambda: draw(conditional, (self.suffix,)))
