"""A run of Apriori, retold from its record as a sequence of lattice states with captions."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from selene_arm.algorithms.candidate_trace import CandidateTrace
from selene_arm.algorithms.census import Census
from selene_arm.algorithms.joins import join_title
from selene_arm.algorithms.lattice_graph import parents
from selene_arm.algorithms.trace import Fate, Level, Trace
from selene_arm.core.text import in_words, plural, show_item
from selene_arm.core.types import Itemset
from selene_arm.figures.fates import FATE_LEGEND, show_total
from selene_arm.figures.folded_lattice import UNDECIDED, FoldedLattice
from selene_arm.figures.itemset_lattice import ItemsetLattice
from selene_arm.figures.lattice import Block, LatticeState
from selene_arm.figures.legend import LegendEntry
from selene_arm.figures.style import Look

STEP_LEGEND: list[LegendEntry] = [
    (Look.CANDIDATE, "candidate"),
    *FATE_LEGEND[:3],
    (Look.NEVER_GENERATED, "not generated"),
    *FATE_LEGEND[4:6],
]
_MOST_BASKETS_NAMED = 12


class Step(NamedTuple):
    title: str
    caption: str
    state: LatticeState
    table: dict[Itemset, str]  # this level's candidates, each with what is known of it so far
    candidate: Itemset | None = None  # if the step is about just one
    counted: Itemset | None = None  # the itemset whose baskets the caption speaks of


def apriori_steps(census: Census, trace: Trace, lattice: ItemsetLattice | FoldedLattice) -> list[Step]:
    """Four steps a level, each led up to by a step for each candidate that has a box."""
    return list(_Narrator(census, trace, lattice).steps())


class _Narrator:
    def __init__(self, census: Census, trace: Trace, lattice: ItemsetLattice | FoldedLattice) -> None:
        self.census, self.trace, self.lattice = census, trace, lattice
        self.show, self.final = trace.conventions.show, lattice.state(trace)
        self.looks, self.has_box = dict.fromkeys(lattice.frames, Look.PLAIN), lattice.frames.__contains__
        self.notes: dict[Itemset, str] = {}
        self.kept: frozenset[Itemset] = frozenset()
        self.doomed: frozenset[Itemset] = frozenset()
        self.table: dict[Itemset, str] = {}

    def steps(self) -> Iterator[Step]:
        for level in self.trace.levels:
            if level.generated:
                yield from self._generate(level)
            if level.generated and level.k > 1:
                yield from self._prune(level)
            if level.counts:
                yield from self._count(level)
                yield self._filter(level)
        yield self._stop()

    def _step(self, title: str, caption: str) -> Step:
        # In item order, the frequent itemsets lie scattered, and a border round them would only clutter.
        state = LatticeState(dict(self.looks), dict(self.notes), self.kept, self.doomed, has_border=False)
        if isinstance(self.lattice, FoldedLattice):  # its boxes would tell what is going to be generated
            state.unseen = [node for node, look in self.looks.items() if look is Look.PLAIN]
        return Step(title, caption, state, dict(self.table))

    def _step_for(self, candidate: Itemset, phase: str, caption: str, sources: Collection[Itemset]) -> Step:
        step = self._step(f"Level {len(candidate)}, {phase}", caption)
        nodes = list(map(self.lattice.place, sources))
        state = replace(step.state, ringed=[candidate, *nodes], links=[(node, candidate) for node in nodes])
        return step._replace(state=state, candidate=candidate)

    def _settle(self, candidates: Collection[Itemset]) -> None:
        """Show these candidates, or the blocks that hold them, as they end up."""
        for node in map(self.lattice.place, candidates):
            self.looks[node], self.notes[node] = self.final.looks[node], self.final.notes[node]

    def _propose(self, candidate: Itemset) -> None:
        node = self.lattice.place(candidate)
        self.looks[node], self.notes[node] = Look.CANDIDATE, "" if node == candidate else UNDECIDED
        if node == candidate:
            self.table[candidate] = ""

    def _generate(self, level: Level) -> Iterator[Step]:
        self.table = {}
        for candidate in filter(self.has_box, level.generated) if level.k > 1 else ():
            self._propose(candidate)
            yield self._step_for(candidate, "generate", *self._origin(candidate))
        self.looks |= {node: Look.NEVER_GENERATED for node in self.looks if _size(node) == level.k}
        if (never := Block(level.k, Fate.NEVER_GENERATED)) in self.looks:
            self.notes[never] = self.final.notes[never]
        for candidate in level.generated:
            self._propose(candidate)
        made = plural(len(level.generated), "candidate")
        if level.k == 1:
            caption = f"Each item by itself is worth counting, which makes {made}."
        else:
            frequent = plural(len(self.trace.level(level.k - 1).frequent), "frequent itemset")
            title = join_title(self.trace.join, self.trace.conventions)
            caption = f"From {frequent}, the join ({title}) makes {made}."
        yield self._step(f"Level {level.k}, generate", caption)

    def _origin(self, candidate: Itemset) -> tuple[str, tuple[Itemset, Itemset]]:
        """What the join made a candidate from, which is found by joining just its frequent subsets."""
        join, show = self.trace.join, self.show
        before = self.trace.level(len(candidate) - 1).frequent
        frequent = [subset for subset in parents(candidate) if subset in before]
        record = CandidateTrace(frequent, candidate, join, self.trace.conventions)
        first, second = record.parents(candidate)
        if join in ("any_item", "later_item"):
            caption = f"{show(first)} and the frequent item {show_item(second[0])} make {show(candidate)}."
        else:
            shared = [item for item in first if item in second]
            how = f"share {'the prefix ' if join == 'prefix' else ''}{show(shared)}, and" if shared else ""
            caption = f"{show(first)} and {show(second)} {how or 'are both frequent, and'} join into "
            caption += f"{show(candidate)}."
        repeats = f" The join makes it {record.repeats + 1} times." if record.repeats else ""
        return caption + repeats, (first, second)

    def _prune(self, level: Level) -> Iterator[Step]:
        for candidate in filter(self.has_box, level.generated) if level.k > 2 else ():
            if missing := level.pruned.get(candidate):
                self._strike(candidate, missing)
                sources = [missing]
                caption = f"{self.show(candidate)} goes uncounted: its subset {self.show(missing)} is not "
                caption += "frequent."
            else:
                sources = list(self.trace.conventions.subsets(candidate, level.k - 1))
                named = in_words(map(self.show, sources)) if level.k <= 4 else f"its {level.k} subsets"
                caption = f"{self.show(candidate)} stays: {named} are all frequent."
            yield self._step_for(candidate, "prune", caption, sources)
        for candidate, missing in level.pruned.items():
            self._strike(candidate, missing)
        if level.pruned:
            caption = (
                f"{len(level.pruned):,} of {len(level.generated):,} go uncounted, "
                "each for a subset (✂) that is not frequent."
            )
        elif level.k == 2:
            caption = "Nothing goes, since a pair's only subsets are the frequent items that made it."
        else:
            caption = "Nothing goes, since every subset of every candidate is frequent."
        yield self._step(f"Level {level.k}, prune", caption)

    def _strike(self, candidate: Itemset, missing: Itemset) -> None:
        self._settle([candidate])
        if candidate in self.table:
            self.table[candidate] = f"✂ {self.show(missing)}"

    def _count(self, level: Level) -> Iterator[Step]:
        for candidate in filter(self.has_box, level.counts):
            self._write_count(candidate, n := level.counts[candidate])
            caption = f"{self.show(candidate)} is in {plural(n, 'basket') if n else 'no basket'}"
            if 0 < n <= _MOST_BASKETS_NAMED:
                caption += f": {in_words(map(self.census.basket_name, self.census.holders(candidate)))}"
            yield self._step_for(candidate, "count", f"{caption}.", ())._replace(counted=candidate)
        for candidate, n in level.counts.items():
            self._write_count(candidate, n)
        baskets, candidates = plural(self.trace.n_baskets, "basket"), plural(len(level.counts), "candidate")
        yield self._step(f"Level {level.k}, count", f"One pass over the {baskets} counts {candidates}.")

    def _write_count(self, candidate: Itemset, count: int) -> None:
        if candidate in self.table:
            self.notes[candidate] = self.final.notes[candidate].removesuffix(Look.RARE.symbol)
            self.table[candidate] = f"{count:,}"

    def _filter(self, level: Level) -> Step:
        rare = [node for node in level.counts if node not in level.frequent]
        self._settle(level.counts)
        self.kept |= set(map(self.lattice.place, level.frequent))
        self.table |= {node: f"{self.table[node]} ✗" for node in rare if node in self.table}
        caption = (
            f"A count of at least {self.trace.min_count:,} keeps {len(level.frequent):,} "
            f"of {len(level.counts):,}"
        )
        title = f"Level {level.k}, filter"
        if isinstance(self.lattice, FoldedLattice):
            self.doomed |= {node for node in self.final.pruned if _size(node) <= level.k}
            if (below := Block(level.k + 1, Fate.NEVER_GENERATED)) in self.looks:
                self.doomed |= {below}
                self._settle([below])
            return self._step(title, f"{caption}.")
        doomed = {superset for node in rare for superset in self.lattice.below(node)} - self.doomed
        self.doomed |= doomed
        self.looks |= dict.fromkeys(doomed, Look.NEVER_GENERATED)
        caption += f", and {plural(len(doomed), 'more superset')} need never be counted." if doomed else "."
        return self._step(title, caption)

    def _stop(self) -> Step:
        trace = self.trace
        table = {node: f"{n:,}" for node, n in trace.frequent.items() if node in self.looks}
        caption = (
            f"No candidate is left: Apriori found {plural(len(trace.frequent), 'frequent itemset')} "
            f"by counting {len(trace.counts):,} of {show_total(2 ** len(trace.items) - 1)}."
        )
        unseen = () if isinstance(self.lattice, FoldedLattice) else None
        return Step("Stop", caption, replace(self.final, has_border=False, unseen=unseen), table)


def _size(node: Itemset) -> int:
    return node.k if isinstance(node, Block) else len(node)
