"""The record of a level-wise run: what was generated, pruned, counted and kept."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING

from selene_arm.algorithms.brute_force import subsets
from selene_arm.algorithms.joins import join_title
from selene_arm.algorithms.lattice_graph import lattice_edges
from selene_arm.core.baskets import as_itemset
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.tables import Handout, Table, TableDisplay
from selene_arm.core.text import plural
from selene_arm.core.types import Counts, Item, Itemset

if TYPE_CHECKING:
    import networkx as nx

MOST_ITEMS_WHOLE = 14


class Fate(StrEnum):
    """What became of an itemset. The last two are never counted, and together make the pruned region."""

    FREQUENT = "frequent"
    RARE = "rare"
    PRUNED = "pruned"
    NEVER_GENERATED = "never generated"


@dataclass(repr=False)
class Level(TableDisplay):
    """One round of Apriori, for the itemsets of size k."""

    k: int
    generated: list[Itemset]  # C_k before pruning: each candidate once, in order
    pruned: dict[Itemset, Itemset] = field(default_factory=dict)  # each with a subset that is not frequent
    counts: Counts = field(default_factory=dict)  # of the candidates that were left
    frequent: Counts = field(default_factory=dict)  # F_k
    repeats: int = 0  # how often the join made a candidate that it had made before
    conventions: Conventions = DEFAULT_CONVENTIONS

    def outcome(self, candidate: Itemset) -> str:
        if candidate in self.pruned:
            return f"pruned: {self.conventions.show(self.pruned[candidate])} is not frequent"
        return "frequent" if candidate in self.frequent else "too rare"

    def table(self, rows: int = 40) -> Table:
        lines = [
            (self.conventions.show(c), self.counts.get(c), self.outcome(c)) for c in self.generated[:rows]
        ]
        caption = (
            f"Level {self.k}: {len(self.generated):,} generated, {len(self.pruned):,} pruned, "
            f"{len(self.counts):,} counted, {len(self.frequent):,} frequent"
        )
        return Table(("candidate", "count", "outcome"), lines, caption, total=len(self.generated))

    def candidates_table(self) -> Table:
        """C_k: each candidate, with its count or the reason why it was pruned."""
        name = f"C{self.k}"
        caption = (
            f"{name}: {plural(len(self.generated), 'candidate')}" if self.generated else f"{name} is empty"
        )
        if self.pruned:
            caption += f" after the join, {len(self.counts):,} after pruning"
        return replace(self.whole_table(), caption=caption)

    def frequent_table(self) -> Table:
        """F_k, or L_k."""
        name = self.conventions.frequent_name(self.k)
        rows = [(self.conventions.show(itemset), n) for itemset, n in self.frequent.items()]
        caption = f"{name}: {plural(len(rows), 'frequent itemset')}" if rows else f"{name} is empty"
        return Table(("itemset", "count"), rows, caption)

    def worked(self) -> Handout:
        return Handout([self.candidates_table(), *([self.frequent_table()] if self.generated else [])])


@dataclass(repr=False)
class Trace(TableDisplay):
    """A whole run. `levels[k - 1]` is level k; the last level is the one that found nothing."""

    items: Itemset
    n_baskets: int
    min_count: int
    join: str
    levels: list[Level]
    conventions: Conventions = DEFAULT_CONVENTIONS

    def level(self, k: int) -> Level:
        """Level k, which is empty if the run stopped before it."""
        return self.levels[k - 1] if k <= len(self.levels) else Level(k, [], conventions=self.conventions)

    @property
    def tally(self) -> dict[Fate, int]:
        """How many nodes of the whole lattice have each fate. The conventions say if the empty set is one."""
        nodes = 2 ** len(self.items) if self.conventions.empty_set else 2 ** len(self.items) - 1
        tally = dict.fromkeys(Fate, 0) | Counter(self._generated.values())
        tally[Fate.NEVER_GENERATED] = nodes - len(self._generated)
        return tally

    @cached_property
    def frequent(self) -> Counts:
        return {itemset: n for level in self.levels for itemset, n in level.frequent.items()}

    @cached_property
    def counts(self) -> Counts:
        """Every candidate that was counted, frequent or not."""
        return {itemset: n for level in self.levels for itemset, n in level.counts.items()}

    def fate(self, itemset: Iterable[Item]) -> Fate:
        return self._generated.get(self._known(itemset), Fate.NEVER_GENERATED)

    def fates(self, itemsets: Iterable[Itemset]) -> dict[Itemset, Fate]:
        """The fates of many itemsets, each already a sorted tuple of this run's items."""
        return {z: self._generated.get(z, Fate.NEVER_GENERATED) for z in itemsets}

    def rare_subset(self, itemset: Iterable[Item]) -> Itemset | None:
        """A smallest proper subset that was counted and too rare: why this itemset was never counted."""
        return self.reason(self._known(itemset))[1]

    def explain(self, itemset: Iterable[Item]) -> str:
        """Why an itemset has its fate, in a sentence."""
        return self.reason(self._known(itemset))[0]

    def reason(self, itemset: Itemset) -> tuple[str, Itemset | None]:
        """Both `explain` and `rare_subset`, for an itemset as `fates` takes it."""
        if (n := self._counted.get(itemset)) is not None:
            is_frequent = n >= self.min_count
            return f"frequent: in {plural(n, 'basket')}" if is_frequent else f"too rare: {_too_few(n)}", None
        how = "generated, then pruned" if itemset in self._generated else "never generated"
        for level in self.levels:
            if rare_subsets := self._rare_ranks.keys() & combinations(itemset, level.k):
                rare = min(rare_subsets, key=self._rare_ranks.__getitem__)
                why = f"{self.conventions.show(rare)} is {_too_few(self.counts[rare])}"
                return f"{how}, so never counted: {why}", rare
        return f"{how}, so never counted: the run stopped at max_len={len(self.levels)}", None

    def to_networkx(self, generated_only: bool = False) -> "nx.DiGraph[Itemset]":
        """The lattice, with edges down to supersets. A node has `k`, `fate` and, if counted, a `count`."""
        import networkx as nx

        if generated_only:
            nodes = [candidate for level in self.levels for candidate in level.generated]
        elif len(self.items) <= MOST_ITEMS_WHOLE:
            nodes = list(subsets(self.items))
        else:
            raise ValueError(
                f"The whole lattice is given for up to {MOST_ITEMS_WHOLE} items, but there are "
                f"{len(self.items):,}, and each one doubles it. Pass generated_only=True for Apriori's part."
            )
        if self.conventions.empty_set:
            nodes = [(), *nodes]
        graph: nx.DiGraph[Itemset] = nx.DiGraph(min_count=self.min_count, n_baskets=self.n_baskets)
        for node, fate in self.fates(nodes).items():
            graph.add_node(node, k=len(node), count=self._counted.get(node), fate=str(fate))
        graph.add_edges_from(lattice_edges(nodes))
        return graph

    def table(self) -> Table:
        lines = [(v.k, len(v.generated), len(v.pruned), len(v.counts), len(v.frequent)) for v in self.levels]
        join = join_title(self.join, self.conventions)
        caption = (
            f"Apriori at count {self.min_count:,} of {self.n_baskets:,} ({join}): "
            f"{len(self.counts):,} counted, {len(self.frequent):,} frequent"
        )
        return Table(("k", "generated", "pruned", "counted", "frequent"), lines, caption)

    def tally_table(self) -> Table:
        tally = self.tally
        caption = (
            f"The {plural(sum(tally.values()), 'itemset')} of {plural(len(self.items), 'item')}, "
            f"{'with' if self.conventions.empty_set else 'without'} the empty set"
        )
        return Table(("fate", "itemsets"), [(str(fate), n) for fate, n in tally.items()], caption)

    def worked(self) -> Handout:
        levels = [part for level in self.levels for part in level.worked().parts]
        return Handout([*levels, self.table(), self.tally_table()])

    def _known(self, items: Iterable[Item]) -> Itemset:
        itemset = as_itemset(items)
        if not itemset and not self.conventions.empty_set:
            raise ValueError("The empty itemset has no fate: pass at least one item.")
        if unknown := [item for item in itemset if item not in self.items]:
            raise ValueError(f"{unknown[0]!r} is in none of the baskets.")
        return itemset

    @cached_property
    def _counted(self) -> Counts:
        return {(): self.n_baskets} | self.counts if self.conventions.empty_set else self.counts

    @cached_property
    def _generated(self) -> dict[Itemset, Fate]:
        """The fate of each candidate, and of the empty set if the conventions count it."""
        fates = {z: Fate.FREQUENT if n >= self.min_count else Fate.RARE for z, n in self._counted.items()}
        return fates | {z: Fate.PRUNED for level in self.levels for z in level.pruned}

    @cached_property
    def _rare_ranks(self) -> dict[Itemset, int]:
        """The candidates that were too rare, numbered as a book lists them."""
        return {itemset: rank for rank, (itemset, n) in enumerate(self.counts.items()) if n < self.min_count}


def _too_few(count: int) -> str:
    return f"in only {plural(count, 'basket')}" if count else "in no basket"
