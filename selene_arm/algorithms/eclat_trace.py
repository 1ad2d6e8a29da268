"""The record of Eclat: the tid-lists, and each two lists that it combined."""

from collections.abc import Sequence
from typing import NamedTuple

from selene_arm.algorithms import eclat
from selene_arm.algorithms.depth_first import paid_search
from selene_arm.algorithms.meter import recording
from selene_arm.core.conventions import Conventions
from selene_arm.core.tables import Handout, Table, TableDisplay
from selene_arm.core.text import plural, show_item, show_items
from selene_arm.core.types import Counts, Itemset

FORMS = {"tid-lists": eclat.intersect, "diffsets": eclat.subtract}


class Combination(NamedTuple):
    itemset: Itemset
    left: Itemset  # the itemset that was extended
    right: Itemset  # its sibling
    tids: set[int]  # its tid-list or its diffset; the first basket is number 1
    baskets: int  # its count


class EclatTrace(TableDisplay):
    """Items that the conventions do not order are taken rarest first."""

    def __init__(
        self, baskets: Sequence[Itemset], min_count: int, form: str, conventions: Conventions
    ) -> None:
        if form not in FORMS:
            raise ValueError(f"form is one of {', '.join(map(repr, FORMS))}, but got {form!r}.")
        self.min_count, self.form, self.conventions = min_count, form, conventions
        lists = eclat.tid_lists(baskets)
        family = eclat.first_family(lists, min_count, conventions.order)
        self.lists = {item: lists[item] for item in conventions.arrange(lists)}  # frequent or not
        self.order = [node.items[0] for node in family]  # the frequent items, as the search takes them
        self.steps: list[Combination] = []
        with recording("eclat", len(baskets), min_count):
            paid_search(family, self._combine_and_note, len, min_count)

    def _combine_and_note(self, a: eclat.Node[set[int]], b: eclat.Node[set[int]]) -> eclat.Node[set[int]]:
        made = FORMS[self.form](a, b)
        itemset, left, right = (tuple(sorted(node.items)) for node in (made, a, b))
        self.steps.append(Combination(itemset, left, right, made.tids, made.count))
        return made

    @property
    def frequent(self) -> Counts:
        counts: Counts = {(item,): len(self.lists[item]) for item in self.order}
        counts |= {step.itemset: step.baskets for step in self.steps if step.baskets >= self.min_count}
        return {itemset: counts[itemset] for itemset in self.conventions.listed(counts)}

    def lists_table(self) -> Table:
        rows = [
            (show_item(item), self.conventions.show_baskets(tids), len(tids), self._outcome(len(tids)))
            for item, tids in self.lists.items()
        ]
        return Table(("item", "tid-list", "count", "outcome"), rows, "The baskets of each item")

    def table(self, rows: int = 40) -> Table:
        lines = [
            (
                self.conventions.show(step.itemset),
                self._formula(step),
                self.conventions.show_baskets(step.tids),
                step.baskets,
                self._outcome(step.baskets),
            )
            for step in self.steps[:rows]
        ]
        order = f", in the order {show_items(self.order)}" if self.order else ""
        caption = (
            f"Eclat at count {self.min_count:,}{order}: "
            f"{plural(len(self.steps), 'list')} made, {plural(len(self.frequent), 'frequent itemset')}"
        )
        columns = ("itemset", "made from", self.form.removesuffix("s"), "count", "outcome")
        return Table(columns, lines, caption, total=len(self.steps))

    def worked(self) -> Handout:
        frequent = f"Frequent: {self.conventions.show_all(self.frequent)}"
        return Handout([self.lists_table(), self.whole_table(), frequent])

    def _outcome(self, count: int) -> str:
        return "frequent" if count >= self.min_count else "too rare"

    def _formula(self, step: Combination) -> str:
        left, right = (show_items(sorted(s, key=self.order.index)) for s in (step.left, step.right))
        if self.form == "tid-lists":
            return f"t({left}) ∩ t({right})"
        return f"t({left}) − t({right})" if len(step.left) == 1 else f"d({right}) − d({left})"
