"""The record of PCY, multistage or multihash, as far as the pairs: what fell where, and what got through."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from selene_arm.algorithms.cost import Run
from selene_arm.algorithms.pcy import Buckets, first_pass
from selene_arm.core.conventions import Conventions
from selene_arm.core.tables import Handout, Table, TableDisplay
from selene_arm.core.text import plural, show_item
from selene_arm.core.types import Counts, Itemset


@dataclass
class Stage:
    """One hash table."""

    buckets: Buckets
    hashed: Counts  # the pairs that fell into it, and how often
    frequent_buckets: list[int]
    survivors: list[Itemset]  # the pairs of frequent items that got through it and all before it


class PcyTrace(TableDisplay):
    """Read off a run on these baskets that stopped after the pairs."""

    def __init__(self, run: Run, baskets: Sequence[Itemset], conventions: Conventions) -> None:
        self.run, self.conventions = run, conventions
        counts = first_pass(baskets, [])
        self.item_counts = {s: counts[s] for s in conventions.listed(counts)}
        seen = Counter[Itemset](pair for basket in baskets for pair in combinations(basket, 2))
        left = conventions.listed(combinations(sorted(s[0] for s in run.frequent if len(s) == 1), 2))
        self.pairs = {pair: seen[pair] for pair in left}  # of frequent items: what Apriori would count
        self.stages: list[Stage] = []
        for table in (kept for kept in run.structures if isinstance(kept, Buckets)):
            hashed = left if run.algorithm == "multistage" and self.stages else conventions.listed(seen)
            left = table.sift(left, run.min_count)
            frequent_buckets = [bucket for bucket, n in enumerate(table.counts) if n >= run.min_count]
            self.stages.append(Stage(table, {p: seen[p] for p in hashed if seen[p]}, frequent_buckets, left))
        self.candidates = left  # the pairs that the last pass counts
        self.frequent_pairs = {pair: n for pair, n in self.pairs.items() if pair in run.frequent}

    def items_table(self) -> Table:
        rows = [(show_item(*s), n, _yes(s in self.run.frequent)) for s, n in self.item_counts.items()]
        return Table(("item", "count", "frequent"), rows, "Pass 1 counts the items")

    def buckets_table(self, number: int = 1) -> Table:
        """One of the hash tables. The first is number 1."""
        stage, contents = self.stages[number - 1], defaultdict(list)
        for pair, n in stage.hashed.items():
            contents[stage.buckets.bucket(pair)].append(f"{self.conventions.show(pair)} ×{n}")
        rows = [
            (bucket, ", ".join(contents[bucket]) or None, n, _yes(n >= self.run.min_count))
            for bucket, n in enumerate(stage.buckets.counts)
        ]
        caption = (
            f"{f'Table {number}' if len(self.stages) > 1 else 'The buckets'}, "
            f"filled in pass {number if self.run.algorithm == 'multistage' else 1}: "
            f"{len(stage.frequent_buckets):,} of {len(rows):,} reach the count {self.run.min_count:,}"
        )
        return Table(("bucket", "pairs", "count", "frequent"), rows, caption)

    def table(self, rows: int = 40) -> Table:
        """Each pair of frequent items, with its bucket in each table, and what became of it."""
        several = len(self.stages) > 1
        names = [f"bucket in table {n}" if several else "bucket" for n in range(1, len(self.stages) + 1)]
        survivors = [set(stage.survivors) for stage in self.stages]
        lines: list[tuple[object, ...]] = []
        for pair, n in list(self.pairs.items())[:rows]:
            passed = sum(pair in through for through in survivors)
            buckets = [s.buckets.bucket(pair) if i <= passed else None for i, s in enumerate(self.stages)]
            if passed < len(self.stages):
                table = self.stages[passed].buckets
                outcome = f"ruled out: its bucket's count is {table.counts[table.bucket(pair)]:,}"
                lines.append((self.conventions.show(pair), *buckets, None, outcome))
            else:
                outcome = "frequent" if pair in self.run.frequent else "too rare"
                lines.append((self.conventions.show(pair), *buckets, n, outcome))
        caption = (
            f"{plural(len(self.pairs), 'pair')} of frequent items: {len(self.candidates):,} counted, "
            f"{len(self.frequent_pairs):,} frequent"
        )
        return Table(("pair", *names, "count", "outcome"), lines, caption, total=len(self.pairs))

    def worked(self) -> Handout:
        tables = map(self.buckets_table, range(1, len(self.stages) + 1))
        return Handout([self.items_table(), *tables, self.whole_table()])


def _yes(answer: bool) -> str:
    return "yes" if answer else "no"
