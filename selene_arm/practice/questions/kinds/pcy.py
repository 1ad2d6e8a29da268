"""PCY, multistage and multihash: which pairs the buckets rule out."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from math import comb
from typing import Any, Self

from selene_arm.algorithms.hashing import PairHash
from selene_arm.algorithms.pcy_trace import PcyTrace, Stage
from selene_arm.core.conventions import Conventions
from selene_arm.core.tables import Table
from selene_arm.core.text import plural
from selene_arm.core.types import Counts, Item, Itemset
from selene_arm.figures.buckets import buckets_diagram
from selene_arm.practice.chips import Cause
from selene_arm.practice.questions.blocks import worked
from selene_arm.practice.questions.data_fields import DataField, formula_of, read_whole
from selene_arm.practice.questions.drawing import Dice
from selene_arm.practice.questions.list_parts import NamesPart
from selene_arm.practice.questions.misconceptions import MORE_THAN, Misconception
from selene_arm.practice.questions.on_baskets import MiningQuestion
from selene_arm.practice.questions.parts import Own, TallyPart
from selene_arm.practice.questions.question import Blocks, Parts, Setting
from selene_arm.tracing import trace_pcy

PAIRS_ONCE = Misconception(
    "bucket-counts-pairs", "A bucket counts a pair again for each basket that holds it.", 11
)
RARE_ITEMS = Misconception(
    "bucket-alone", "A candidate needs two frequent items as well as a frequent bucket.", 11
)
BUCKET_IS_PAIR = Misconception(
    "bucket-proves-frequent", "Pairs share buckets, so one in a frequent bucket may be too rare.", 11
)

_HASHES: dict[str, PairHash] = {
    "i × j": lambda i, j: int(i) * int(j),
    "i + j": lambda i, j: int(i) + int(j),
    "i + 2j": lambda i, j: int(i) + 2 * int(j),
    "10i + j": lambda i, j: 10 * int(i) + int(j),
}
_VARIANTS = {
    "pcy": "Run PCY. Pass 1 counts the items, and hashes every pair of every basket.",
    "multihash": "Run multihash. Pass 1 counts the items, and hashes each basket's pairs into every table.",
    "multistage": "Run multistage. Pass 1 counts the items, and hashes each basket's pairs into table 1. "
    "Each further table gets a pass of its own, which hashes only the pairs that are still candidates.",
}
_MOST_BUCKETS = 50


class PcyQuestion(MiningQuestion):
    """Its items are numbers, whatever the theme. A hard one has two tables."""

    title = "Ruling out pairs by their buckets"
    lesson = 11
    fields = (
        DataField("n_buckets", "Buckets", "7", read_whole),
        DataField(
            "hash_of",
            "The hash of a pair",
            "10*i + j",
            lambda text, items: [formula_of("i", "j")(formula, items) for formula in text.split(",")],
        ),
    )

    record: PcyTrace
    formulas: Sequence[str] = ()  # of the hash functions, where they are known

    @classmethod
    def draw(cls, dice: Dice, *, min_count: int | None = None, variant: str | None = None) -> Self | None:
        variant = variant or (dice.pick(["multistage", "multihash"]) if dice.size.step == 2 else "pcy")
        formulas = dice.sample(_HASHES, 1 if variant == "pcy" else 2)
        n_baskets = dice.size.n_baskets + 1
        question = cls.given(
            Conventions(letter=dice.conventions.letter),
            baskets=[tuple(sorted(dice.sample(range(1, 7), dice.pick([2, 3, 3])))) for _ in range(n_baskets)],
            min_count=min_count or (3 if dice.size.step else 2),
            n_buckets=[dice.pick([5, 7]) for _ in formulas],
            hash_of=[_HASHES[formula] for formula in formulas],
            variant=variant,
        )
        return replace(question, formulas=formulas) if question.is_worth_setting else None

    @classmethod
    def given(
        cls,
        conventions: Conventions,
        *,
        baskets: Sequence[Itemset],
        n_buckets: int | Sequence[int],
        hash_of: PairHash | Sequence[PairHash] | None = None,
        variant: str = "pcy",
        min_count: int,
    ) -> Self:
        if max(n_buckets if isinstance(n_buckets, Sequence) else [n_buckets], default=0) > _MOST_BUCKETS:
            raise ValueError(f"A question is worked by hand, so a table has up to {_MOST_BUCKETS} buckets.")
        tables: dict[str, Any] = {"n_buckets": n_buckets, "hash_of": hash_of, "variant": variant}
        record = trace_pcy(baskets, min_count=min_count, conventions=conventions, **tables)
        return cls(baskets, min_count, record, conventions=conventions)

    @property
    def is_worth_setting(self) -> bool:
        """Each table rules out a pair, and a pair that gets through them all is too rare."""
        survivors = (stage.survivors for stage in self.record.stages)
        left = list(map(len, [self.record.pairs, *survivors, self.record.frequent_pairs]))
        return left == sorted(set(left), reverse=True) and left[-1] > 0

    @property
    def work(self) -> int:
        return sum(sum(stage.hashed.values()) for stage in self.record.stages) + len(self.record.pairs)

    def setting(self) -> Setting:
        stages, show = self.record.stages, self.conventions.show
        text = f"{_VARIANTS[self.record.run.algorithm]} {self.frequent_means} A bucket needs the same count."
        if not self.formulas:
            pairs = self.conventions.listed({*stages[0].hashed, *self.record.pairs})
            rows = [(show(pair), *(stage.buckets.bucket(pair) for stage in stages)) for pair in pairs]
            return [text, self.baskets_table, Table(("pair", *self._labels), rows, "The bucket of each pair")]
        functions = (
            f"({formula}) mod {len(stage.buckets.counts)}{f' of {label.lower()}' if len(stages) > 1 else ''}"
            for formula, stage, label in zip(self.formulas, stages, self._labels, strict=True)
        )
        return [
            f"{text} The pair of i and j, with i < j, goes to bucket {' and '.join(functions)}.",
            self.baskets_table,
        ]

    @property
    def _labels(self) -> list[str]:
        n = len(self.record.stages)
        return [f"Table {i + 1}" for i in range(n)] if n > 1 else ["Buckets"]

    def ask(self) -> Parts:
        record, (f1, f2) = self.record, map(self.conventions.frequent_name, (1, 2))
        singles, hint = self.trace.level(1).frequent, "Count the baskets that hold each item."
        yield self.frequent_part(f1, 1, "List the frequent items.", singles, hint=hint, sizes=(1,))
        for number, stage in enumerate(record.stages):
            yield from self._table_parts(number, stage)
        through = self._through(self.items, [stage.frequent_buckets for stage in record.stages])
        yield self.itemsets_part(
            "C2",
            3,
            "List the pairs that the last pass counts.",
            record.candidates,
            hint="Both items must be frequent, and so must the pair's bucket in every table.",
            follow=lambda own: self._survivors(own, len(record.stages)),
            mistakes={RARE_ITEMS: through},
            why=self._why_counted,
            sizes=(2,),
            among=list(combinations(self.items, 2)),
        )
        yield self.frequent_part(
            f2,
            1,
            "List the frequent pairs.",
            record.frequent_pairs,
            hint="Count the candidates in the baskets.",
            follow=lambda own: {pair: n for pair, n in record.frequent_pairs.items() if pair in own["C2"]},
            mistakes={BUCKET_IS_PAIR: {pair: record.pairs[pair] for pair in record.candidates}},
            sizes=(2,),
        )

    def _table_parts(self, number: int, stage: Stage) -> Parts:
        label, counts = self._labels[number], stage.buckets.counts
        is_later_stage = number > 0 and self.record.run.algorithm == "multistage"
        buckets = range(len(counts))

        def tally(pairs: Counts) -> list[int]:
            return [sum(n for pair, n in pairs.items() if stage.buckets.bucket(pair) == b) for b in buckets]

        def reaching(counts: Sequence[int], least: int) -> list[Itemset]:
            return [(bucket,) for bucket in buckets if counts[bucket] >= least]

        def from_survivors(own: Own) -> list[int]:
            counts = {pair: self.count(pair) for pair in self._survivors(own, number)}
            return tally({pair: min(n, 1) for pair, n in counts.items()} if PAIRS_ONCE.key in own else counts)

        yield TallyPart(
            label,
            3,
            "Give the count of each bucket, from bucket 0 on.",
            list(counts),
            places=[f"bucket {bucket}" for bucket in buckets],
            hint="Go through the baskets, and add 1 to a bucket for each pair that is hashed.",
            follow=from_survivors if is_later_stage else None,
            most=sum(comb(len(basket), 2) for basket in self.baskets),
            mistakes={PAIRS_ONCE: tally(dict.fromkeys(stage.hashed, 1))},
        )
        yield NamesPart(
            f"Frequent in {label.lower()}" if label != "Buckets" else "Frequent buckets",
            1,
            "Which of those buckets are frequent?",
            [(bucket,) for bucket in stage.frequent_buckets],
            hint=f"Those whose count is at least {self.min_count}.",
            follow=lambda own: reaching(own[label], self.least_count(own)),
            mistakes={MORE_THAN: reaching(counts, self.min_count + 1)},
            why=lambda name: Cause(f"its count is {counts[int(name[0])]}"),
            items=tuple(buckets),
            among=[(bucket,) for bucket in buckets],
        )

    def _through(self, items: Iterable[Item], frequent: Sequence[Container[int]]) -> list[Itemset]:
        """The pairs of these items that get through the first tables, which have these frequent buckets."""
        tables = [(stage.buckets, good) for stage, good in zip(self.record.stages, frequent, strict=False)]
        pairs = combinations(sorted(items), 2)
        return [pair for pair in pairs if all(table.bucket(pair) in good for table, good in tables)]

    def _survivors(self, own: Own, n_tables: int) -> list[Itemset]:
        buckets = [set().union(*own[label]) for label in own if label.startswith("Frequent")]
        return self._through(set().union(*own[self.conventions.frequent_name(1)]), buckets[:n_tables])

    def _why_counted(self, pair: Itemset) -> Cause:
        if pair not in self.record.pairs:
            return self.holding(pair, "it is not a pair of two frequent items")
        buckets = ((stage.buckets.bucket(pair), stage.buckets.counts) for stage in self.record.stages)
        places = (f"bucket {b}, which has {plural(counts[b], 'hit')}" for b, counts in buckets)
        return self.holding(pair, f"it goes to {' and to '.join(places)}")

    def working(self) -> Blocks:
        return worked(self.record, lambda: buckets_diagram(self.record.run, self.baskets, self.conventions))
