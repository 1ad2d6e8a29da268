"""The negative border of what is frequent in a sample, and its check against the whole file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, Self, cast

from selene_arm.algorithms.border import negative_border
from selene_arm.algorithms.border_trace import BorderTrace
from selene_arm.algorithms.joins import join_any_item
from selene_arm.core import thresholds
from selene_arm.core.conventions import Conventions
from selene_arm.core.tables import Table
from selene_arm.core.text import show_items
from selene_arm.core.types import Counts, Database, Item, Itemset
from selene_arm.figures.given_border import border_diagram
from selene_arm.practice.chips import Cause
from selene_arm.practice.questions.blocks import Heading, worked
from selene_arm.practice.questions.data_fields import DataField, read_lines, read_whole
from selene_arm.practice.questions.drawing import Dice
from selene_arm.practice.questions.kinds.lattice import LatticeQuestion
from selene_arm.practice.questions.list_parts import ItemsetsPart
from selene_arm.practice.questions.making import make_question
from selene_arm.practice.questions.misconceptions import Misconception
from selene_arm.practice.questions.on_baskets import maximal_of
from selene_arm.practice.questions.parts import ChoicePart, NumberPart
from selene_arm.practice.questions.question import Blocks, Parts, Question, Setting
from selene_arm.tracing import trace_border

NO_SINGLES = Misconception(
    "border-without-items", "An item that is not frequent is on the border: the empty set is frequent.", 12
)
ONE_SUBSET = Misconception(
    "border-by-one-subset", "All the subsets of an itemset on the border are frequent, not just one.", 12
)
NO_SUBSETS = Misconception(
    "frequent-without-subsets", "Every subset of a frequent itemset is frequent too.", 3
)
ONLY_BORDER = Misconception(
    "pass-counts-border", "The full pass counts the sample's frequent itemsets as well as its border.", 12
)
_FINISHED, _AGAIN = "finished", "start again"


def _mined(baskets: Database, min_count: int | None, conventions: Conventions) -> LatticeQuestion:
    question = make_question(kind="lattice", baskets=baskets, min_count=min_count, conventions=conventions)
    return cast(LatticeQuestion, question)


class BorderQuestion(Question):
    """The sample is given by its baskets, or in an easy question by its maximal itemsets."""

    title = "A sample's negative border"
    lesson = 12
    fields = (
        DataField("whole", "All the baskets", "a, b", read_lines),
        DataField("whole_min_count", "Their least count", "4", read_whole),
    )
    fewest_items = 6  # five allow only some dozens of easy questions

    record: BorderTrace
    sample: LatticeQuestion | None = None
    whole: LatticeQuestion | None = None  # all the baskets, where the pass over them is asked for too

    @classmethod
    def draw(cls, dice: Dice, *, min_count: int | None = None) -> Self | None:
        sample = LatticeQuestion(dice.baskets()[1:], min_count or 2, conventions=dice.conventions)
        record = trace_border(list(sample.trace.frequent), dice.items, conventions=dice.conventions)
        if set(map(len, record.border)) != {1, 2, 3} or len(record.frequent) > 3 * len(dice.items):
            return None
        return cls(record, sample if dice.size.step else None, conventions=dice.conventions)

    @classmethod
    def given(
        cls,
        conventions: Conventions,
        *,
        frequent: Database | None = None,
        items: Iterable[Item] = (),
        baskets: Sequence[Itemset] | None = None,
        min_count: int | None = None,
        whole: Database | None = None,
        whole_min_count: int | None = None,
    ) -> Self:
        """`items` adds those that the sample lacks. `whole` is the file that it was taken from."""
        if (whole is None) != (whole_min_count is None):
            raise ValueError("Pass whole and whole_min_count together: all the baskets, and their threshold.")
        if (frequent is None) == (baskets is None) or (baskets is None and min_count):
            raise ValueError(
                "Pass the sample's baskets and threshold, or else its frequent (or maximal) itemsets."
            )
        sample = file = None
        if baskets is not None:
            sample = _mined(baskets, min_count, conventions)
            frequent, items = list(sample.trace.frequent), {*items, *sample.items}
        if whole is not None:
            least = thresholds.whole_number(whole_min_count, "whole_min_count")
            file = _mined(whole, least, replace(conventions, ids=()))
            items = {*items, *file.items}
        record = trace_border(frequent or [], items, conventions=conventions)
        return cls(record, sample, file, conventions=record.conventions)

    @property
    def items(self) -> Itemset:
        return self.record.items

    @property
    def frequent(self) -> list[Itemset]:
        return list(filter(None, self.record.frequent))

    @property
    def maximal(self) -> list[Itemset]:
        return maximal_of(self.frequent)

    @property
    def work(self) -> int:
        return (len(self.frequent) + len(self.record.border)) * (2 if self.whole else 1)

    def setting(self) -> Setting:
        stock = show_items(self.conventions.arrange(self.items))
        start = f"Toivonen's algorithm takes a sample of the baskets of a shop that sells {stock}."
        maximal = self.conventions.show_all(self.maximal)
        blocks: Setting = [f"{start} The sample's maximal frequent itemsets are {maximal}."]
        if self.sample:
            means = replace(self.sample, as_written=self.as_written).frequent_means
            blocks = [f"{start} This is the sample. {means}", self.sample.baskets_table]
        if self.whole:
            return [*blocks, f"This is the whole file. {self.whole.frequent_means}", self.whole.baskets_table]
        return blocks

    def conversions(self) -> Iterable[str]:
        return replace(self.sample, as_written=self.as_written).conversions() if self.sample else ()

    def ask(self) -> Parts:
        frequent, border = self.frequent, self.record.border
        one_more = sorted(set(join_any_item([(), *frequent], self.items)).difference(frequent))
        shared: dict[str, Any] = {"items": self.items, "among": [*frequent, *one_more]}
        task = "List the itemsets that are frequent in the sample."
        if self.sample:
            hint = "Work up from the single items, as Apriori does."
            counts = self.sample.trace.frequent
            yield self.sample.frequent_part("Frequent", 4, task, counts, hint=hint, **shared)
        else:
            yield self.itemsets_part(
                "Frequent",
                4,
                task,
                frequent,
                hint="List the subsets of each maximal itemset.",
                mistakes={NO_SUBSETS: self.maximal},
                role="frequent",
                why=self._why_frequent,
                **shared,
            )
        yield self.itemsets_part(
            "Border",
            5,
            "List the negative border.",
            border,
            hint="An itemset is on it if it is not frequent, but all its subsets are.",
            follow=lambda own: negative_border(set(own["Frequent"]), list(combinations(self.items, 1))),
            mistakes={NO_SINGLES: [z for z in border if len(z) > 1], ONE_SUBSET: one_more},
            why=self._why_on_border,
            role="rare",
            **shared,
        )
        yield NumberPart(
            "Counted",
            1,
            "How many itemsets are counted in the pass over all the baskets? Leave out the empty set.",
            len(frequent) + len(border),
            working=f"{len(frequent)} + {len(border)}",
            hint="The pass must confirm what the sample found, and check that it missed nothing.",
            follow=lambda own: len({*own["Frequent"], *own["Border"]}),
            mistakes={ONLY_BORDER: len(border)},
        )
        if self.whole:
            yield from self._ask_about_the_pass(self.whole, shared)

    def _ask_about_the_pass(self, whole: LatticeQuestion, shared: dict[str, Any]) -> Parts:
        def frequent_of(itemsets: Iterable[Itemset]) -> Counts:
            return {z: whole.trace.frequent[z] for z in itemsets if z in whole.trace.frequent}

        def part(label: str, source: str, itemsets: Sequence[Itemset], which: str) -> ItemsetsPart:
            elsewhere = f"it is not among those {which}"
            return whole.frequent_part(
                label,
                3,
                f"Which itemsets {which} are frequent in the whole file?",
                frequent_of(itemsets),
                hint="Count each of them in all the baskets.",
                follow=lambda own: frequent_of(own[source]),
                # It lights nothing, since the baskets on show are the sample's.
                why=lambda z: Cause(whole.why_frequent(z).words if z in itemsets else elsewhere),
                **shared,
            )

        yield part("Confirmed", "Frequent", self.frequent, "that the sample found frequent")
        yield part("Missed", "Border", self.record.border, "on the border")
        yield ChoicePart(
            "Verdict",
            1,
            "Has the algorithm finished, or must it start again with another sample?",
            _AGAIN if frequent_of(self.record.border) else _FINISHED,
            options=[_FINISHED, _AGAIN],
            hint="A frequent itemset on the border may have frequent supersets, which were not counted.",
            follow=lambda own: _AGAIN if own["Missed"] else _FINISHED,
            why="It has finished only if nothing on the border is frequent in the whole file.",
        )

    def _why_frequent(self, itemset: Itemset) -> Cause:
        above = [z for z in self.maximal if set(itemset) <= set(z)]
        return Cause(f"it lies within {'a' if above else 'no'} maximal itemset", above)

    def _why_on_border(self, itemset: Itemset) -> Cause:
        if missing := self.record.missing_subset(itemset):
            return Cause(f"its subset {self.conventions.show(missing)} is not frequent", [missing])
        below = list(filter(None, self.record.immediate_subsets(itemset)))
        if itemset in self.frequent:
            return Cause("it is frequent in the sample", below)
        return Cause("it is not frequent, though all its subsets are", below)

    def working(self) -> Blocks:
        yield from worked(self.record, lambda: border_diagram(self.record))
        if self.whole:
            yield from (Heading("The pass over the whole file"), self._pass_table(self.whole))

    def _pass_table(self, whole: LatticeQuestion) -> Table:
        rows = [
            (
                self.conventions.show(z),
                "frequent" if z in self.frequent else "on the border",
                whole.count(z),
                "frequent" if z in whole.trace.frequent else "too rare",
            )
            for z in [*self.frequent, *self.record.border]
        ]
        return Table(("itemset", "in the sample", "count", "in the whole file"), rows)
