"""File candidates in a hash tree, and send a basket down it."""

from collections.abc import Collection, Sequence
from functools import cached_property, partial
from itertools import combinations
from typing import Self

from selene_arm.algorithms.hash_tree_trace import HashTreeTrace, Leaf
from selene_arm.algorithms.hashing import ItemHash
from selene_arm.core.text import plural, show_items
from selene_arm.core.types import Item, Itemset
from selene_arm.figures.hash_tree import hash_tree_diagram
from selene_arm.practice.chips import Cause
from selene_arm.practice.notation import read_itemset
from selene_arm.practice.questions.blocks import Heading, picture
from selene_arm.practice.questions.data_fields import DataField, formula_of, read_lines
from selene_arm.practice.questions.drawing import Dice
from selene_arm.practice.questions.misconceptions import Misconception
from selene_arm.practice.questions.parts import NumberPart
from selene_arm.practice.questions.question import Blocks, Parts, Question, Setting
from selene_arm.tracing import trace_hash_tree

NEVER_SPLIT = Misconception(
    "split-once", "A leaf that is still too full is split again, by its candidates' next item.", 11
)
ONLY_MATCHES = Misconception(
    "compared-only-matches", "A basket is compared with all of each leaf that it reaches.", 11
)
REACHED_IS_FOUND = Misconception(
    "reached-is-found", "Items share branches, so a candidate that is reached may not be in the basket.", 11
)


class HashTreeQuestion(Question):
    """Its items are numbers, whatever the theme."""

    title = "Counting with a hash tree"
    lesson = 11
    fields = (
        DataField("candidates", "Candidates", "1, 4, 5", read_lines),
        DataField("basket", "The basket", "1 2 3 5 6", read_itemset),
        DataField("hash_of", "The hash of item i", "i - 1", formula_of("i")),
    )

    candidates: Sequence[Itemset]
    basket: Collection[Item] | None = None
    branches: int = 3
    leaf_size: int = 3
    hash_of: ItemHash | None = None

    @classmethod
    def draw(cls, dice: Dice) -> Self | None:
        n_candidates, leaf_size = [(8, 2), (12, 3), (15, 3)][dice.size.step]
        candidates = dice.sample(combinations(range(1, 10), 3), n_candidates)
        basket = dice.sample(sorted(set().union(*candidates)), 5)
        question = cls(candidates, basket, leaf_size=leaf_size)
        record = question.record
        is_deep = max(len(leaf.branches) for leaf in record.leaves) > 1
        is_sifted = 2 <= len(record.found) < len(record.tested) <= n_candidates - 3
        return question if is_deep and is_sifted else None

    @cached_property
    def record(self) -> HashTreeTrace:
        return trace_hash_tree(
            self.candidates,
            self.basket,
            branches=self.branches,
            leaf_size=self.leaf_size,
            hash_of=self.hash_of,
            conventions=self.conventions,
        )

    @property
    def items(self) -> Itemset:
        return tuple(sorted(set(self.record.basket or ()).union(*self.candidates)))

    @property
    def work(self) -> int:
        hashed = sum(len(leaf.branches) * len(leaf.candidates) for leaf in self.record.leaves)
        return hashed + len(self.record.tested)

    def setting(self) -> Setting:
        task = (
            "File these candidates in a hash tree. The root hashes a candidate's first item, the next level "
            f"its second, and so on. Split each leaf of more than {plural(self.leaf_size, 'candidate')}, "
            "for as long as they have an item left to hash."
        )
        tree: Setting = [task, self.conventions.show_all(set(self.candidates)), self.record.branches_table()]
        if self.record.basket is None:
            return tree
        return [
            *tree,
            f"Then count the basket {self.conventions.show(self.record.basket)}. Pass over any item that is "
            "in no candidate, and hash an item only if enough items follow it to complete a candidate.",
        ]

    def ask(self) -> Parts:
        record, candidates = self.record, self.conventions.listed(set(self.candidates))
        part = partial(self.itemsets_part, sizes=(record.tree.k,), among=candidates, why=self._why)
        yield NumberPart(
            "Leaves",
            2,
            "How many leaves hold a candidate?",
            len(record.leaves),
            hint="Group the candidates by their first item's branch. Split each group that is too large.",
            mistakes={NEVER_SPLIT: len({leaf.branches[:1] for leaf in record.leaves})},
        )
        fullest = max(record.leaves, key=lambda leaf: (len(leaf.branches) > 1, len(leaf.candidates)))
        yield part(
            "Leaf",
            2,
            f"List the candidates in the leaf that holds {self.conventions.show(fullest.candidates[0])}.",
            fullest.candidates,
            hint="They take the same branch at every level on the way down.",
            mistakes={
                NEVER_SPLIT: [z for z in candidates if self._leaf(z).branches[:1] == fullest.branches[:1]]
            },
        )
        if record.basket is None:
            return
        hint = "At each node, follow the branch of every item that could come next."
        basket = tuple(item for item in self.conventions.arrange(record.basket) if item in record.tree.branch)
        taken = {(record.tree.branch[item],) for item in record.tree.next_items(basket, ())}
        unsplit = [z for z in candidates if self._leaf(z).branches[:1] in {*taken, ()}]
        yield NumberPart(
            "Reached",
            1,
            "How many of the leaves does the basket reach?",
            len(record.visited),
            hint=hint,
            mistakes={NEVER_SPLIT: len({self._leaf(z).branches[:1] for z in unsplit})},
        )
        yield part(
            "Compared",
            3,
            "List the candidates that the basket is compared with.",
            record.tested,
            hint=hint,
            mistakes={ONLY_MATCHES: record.found, NEVER_SPLIT: unsplit},
        )
        yield part(
            "Found",
            2,
            "Which candidates have their counts raised?",
            record.found,
            hint="Those whose items are all in the basket.",
            follow=lambda own: [z for z in own["Compared"] if z in record.found],
            mistakes={REACHED_IS_FOUND: record.tested},
            why=lambda z: Cause(
                f"it is {'' if z in record.found else 'not '}a candidate that lies within the basket"
            ),
        )

    def _leaf(self, candidate: Itemset) -> Leaf:
        return next(leaf for leaf in self.record.leaves if candidate in leaf.candidates)

    def _why(self, candidate: Itemset) -> Cause:
        if candidate not in self.candidates:
            return Cause("it is not one of the candidates")
        branches, _, reached_by = self._leaf(candidate)
        if not branches:
            return Cause("it lies in the root")
        where = f"its leaf lies down the branches {show_items(branches)}"
        taken = f"takes with {show_items(reached_by)}" if reached_by else "never takes"
        return Cause(where if self.basket is None else f"{where}, which the basket {taken}")

    def working(self) -> Blocks:
        basket = self.record.basket
        yield Heading("Working")
        yield picture(
            lambda: hash_tree_diagram(self.record.tree, basket and self.conventions.arrange(basket))
        )
        inner = {leaf.branches[:depth] for leaf in self.record.leaves for depth in range(len(leaf.branches))}
        yield f"Leaves that hold a candidate: {len(self.record.leaves)}. Internal nodes: {len(inner)}."
        yield from self.record.worked().parts[1:]
