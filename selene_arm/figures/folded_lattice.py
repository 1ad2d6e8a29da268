"""A lattice of any number of items: only what Apriori touches, with the rest of each row in one block."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil, comb

from selene_arm.algorithms.lattice_graph import parents
from selene_arm.algorithms.trace import Fate, Level, Trace
from selene_arm.core.text import plural
from selene_arm.core.types import Itemset
from selene_arm.figures.fates import itemset_ids, show_total
from selene_arm.figures.labels import Names, names_within
from selene_arm.figures.lattice import GUTTER, Block, Edge, Lattice, LatticeState, Row
from selene_arm.figures.shapes import box_height
from selene_arm.figures.style import Look
from selene_arm.figures.text_size import text_width, wrapped

MOST_FREQUENT = 1000  # itemsets; past that, the picture is all blocks
WIDTH = 1100
_ROOM = WIDTH - GUTTER - 6
_FONT_SIZES = range(24, 12, -1)
_EXAMPLES = 3  # of a block's itemsets, in its sentence
_USUAL_FONT = 15  # rows are folded to fit at this size
# These are in units of the font size.
_LONGEST_NAME = 15
_PADDING = 0.8
_SMALLEST_SPACING, _LARGEST_SPACING = 0.4, 2.4

_WORDS = {
    Fate.FREQUENT: "more frequent",
    Fate.RARE: "too rare",
    Fate.PRUNED: "pruned",
    Fate.NEVER_GENERATED: "never generated",
}
UNDECIDED = "candidates"  # what a block says before its fate is known
_BLOCK_WIDTH = text_width(_WORDS[Fate.NEVER_GENERATED]) + _PADDING + _SMALLEST_SPACING


class FoldedLattice(Lattice):
    """One run's candidates, commonest first or else in item order. The last row stands for all the rest.

    `sizes` says how many itemsets each block stands for.
    A box has room for `symbols` after its count. The `unfolded` itemsets are the last to lose their boxes.
    """

    body_height = 470.0
    largest_gap = 120.0

    def __init__(
        self,
        trace: Trace,
        by_count: bool = True,
        symbols: str = Look.RARE.symbol,
        unfolded: Collection[Itemset] = (),
    ) -> None:
        self._trace, self._unfolded = trace, unfolded
        self._levels = [level for level in trace.levels if level.generated]
        self._note = f"{max(trace.counts.values()):,}{symbols}"
        self._names = _names(trace.items)
        self._is_lettered = all(text_width(name) < 1.5 for name in self._names.short.values())
        self.labels = {}
        self._members: dict[Block, list[Itemset]] = {}
        self.sizes: dict[Block, int] = {}
        rows = {f"k = {level.k}": self._row(level, by_count) for level in self._levels}
        self._blocks = {member: block for block, members in self._members.items() for member in members}
        n_items, k = len(trace.items), len(self._levels) + 1
        if k <= n_items:
            larger = 2**n_items - sum(comb(n_items, size) for size in range(k))
            title = f"k {'=' if k == n_items else '≥'} {k}"
            rows[title] = [self._block(k, Fate.NEVER_GENERATED, larger)]
        drawn = [node for node in self.labels if not isinstance(node, Block)]
        ids = itemset_ids(trace.items, drawn) | {b: f"{b.k}-{b.fate.name.lower()}" for b in self.sizes}
        size, lines = self._fitted(rows)
        shown = {item: self._names.short[item] for node in drawn for item in node}
        super().__init__("folded", lines, self._edges(), ids, Names(shown, size), WIDTH)

    def place(self, itemset: Itemset) -> Itemset:
        if itemset in self.labels:
            return itemset
        k = min(len(itemset), len(self._levels) + 1)
        return self._blocks.get(itemset) or Block(k, Fate.NEVER_GENERATED)

    def state(self, trace: Trace) -> LatticeState:
        fates = trace.fates(node for node in self.frames if not isinstance(node, Block))
        fates |= {block: block.fate for block in self.sizes}
        looks = {node: Look[fate.name] for node, fate in fates.items()}
        counts = {node: f"{n:,}" for node, n in trace.counts.items() if node in looks}
        notes = {node: counts.get(node, "") + look.symbol for node, look in looks.items()}
        notes |= {block: _WORDS[block.fate] for block in self.sizes}
        kept = [node for node, fate in fates.items() if fate is Fate.FREQUENT]
        pruned = [node for node, fate in fates.items() if fate in (Fate.PRUNED, Fate.NEVER_GENERATED)]
        return LatticeState(looks, notes, kept, pruned)

    def below(self, node: Itemset) -> list[Itemset]:
        """The nodes that stand for at least one superset of a rare itemset."""
        spare, within = len(self._trace.items) - len(node), set(node).issubset
        found: list[Itemset] = []
        for k in range(len(node) + 1, min(len(self._levels) + 1, len(self._trace.items)) + 1):
            pruned = list(filter(within, self._trace.level(k).pruned))
            found += dict.fromkeys(map(self.place, pruned))
            if comb(spare, k - len(node)) > len(pruned):
                found.append(Block(k, Fate.NEVER_GENERATED))
        return found

    def explain(self, block: Block) -> tuple[str, list[Itemset]]:
        """A sentence about a block, and the nodes that it rules out or comes from."""
        size, members = self.sizes[block], self._members.get(block, [])
        is_last = len(self._levels) < block.k < len(self._trace.items)
        items = f"{block.k} or more items" if is_last else plural(block.k, "item")
        subject = f"{show_total(size)} itemsets of {items} are" if size > 1 else f"1 itemset of {items} is"
        examples = ", ".join(map(self._trace.conventions.show, members[:_EXAMPLES]))
        examples += ", …" if len(members) > _EXAMPLES else "."
        outcome = {
            Fate.FREQUENT: f"frequent as well: {examples}",
            Fate.RARE: f"counted, and too rare: {examples}",
            Fate.PRUNED: f"generated, then pruned: {examples}",
            Fate.NEVER_GENERATED: "never generated, so never counted, for a subset that is too rare.",
        }[block.fate]
        cone = self.children[block] if block.fate is Fate.RARE else self.parents[block]
        return f"{subject} {outcome}", cone

    def _row(self, level: Level, by_count: bool) -> list[Itemset]:
        candidates = list(level.generated)
        if by_count:
            candidates.sort(key=lambda candidate: -level.counts.get(candidate, -1))
        fates = self._trace.fates(candidates)
        never = comb(len(self._trace.items), level.k) - len(candidates)
        # A row may take a second or a third line, as long as there are few rows.
        n_lines = 3 if len(self._levels) <= 3 and level.k == 1 else 2 if len(self._levels) <= 4 else 1
        boxed = self._boxed(fates, n_lines * 0.94 * _ROOM / _USUAL_FONT - (_BLOCK_WIDTH if never else 0))
        row = [candidate for candidate in candidates if candidate in boxed]
        self.labels |= {candidate: self._label(candidate) for candidate in row}
        for fate in Fate:
            if members := [c for c in candidates if fates[c] is fate and c not in boxed]:
                row.append(block := self._block(level.k, fate, len(members)))
                self._members[block], fates[block] = members, fate
        if by_count:  # each block goes next to the boxes of its own fate
            row.sort(key=lambda node: list(Fate).index(fates[node]))
        return [*row, self._block(level.k, Fate.NEVER_GENERATED, never)] if never else row

    def _boxed(self, fates: dict[Itemset, Fate], room: float) -> set[Itemset]:
        """The candidates that have room for a box. Whole fates fold first: the rare or the pruned."""
        queue = sorted(fates, key=lambda c: (c not in self._unfolded, fates[c] is not Fate.FREQUENT))
        for fate, _ in Counter(fates.values()).most_common():
            if self._n_fitting(queue, room) == len(queue):
                return set(queue)
            if fate is not Fate.FREQUENT:
                queue = [c for c in queue if fates[c] is not fate or c in self._unfolded]
                room -= _BLOCK_WIDTH
        if self._n_fitting(queue, room) < len(queue):
            del queue[self._n_fitting(queue, room - _BLOCK_WIDTH) :]
        return set(queue)

    def _n_fitting(self, candidates: Sequence[Itemset], room: float) -> int:
        ends = accumulate(self._width(c, self._label(c)) + _SMALLEST_SPACING for c in candidates)
        return next((taken for taken, end in enumerate(ends) if end > room), len(candidates))

    def _block(self, k: int, fate: Fate, size: int) -> Block:
        block = Block(k, fate)
        self.sizes[block], self.labels[block] = size, [show_total(size)]
        return block

    def _label(self, candidate: Itemset) -> list[str]:
        per_line = len(candidate) if self._is_lettered else ceil(len(candidate) / 3)
        return self._names.lines(self._trace.conventions.arrange(candidate), per_line)

    def _width(self, node: Itemset, label: list[str]) -> float:
        """Of a box, in units of the font size."""
        if isinstance(node, Block):
            return max(map(text_width, [*label, _WORDS[node.fate], UNDECIDED])) + _PADDING
        return max(*map(text_width, label), text_width(self._note, bold=True)) + _PADDING

    def _fitted(self, rows: dict[str, list[Itemset]]) -> tuple[float, list[Row]]:
        """The largest type that needs no more lines than the usual type does, and is not too high."""
        widths = {node: self._width(node, label) for node, label in self.labels.items()}

        def lines_at(size: float) -> Iterator[Row]:
            for title, nodes in rows.items():
                for line in wrapped(nodes, lambda node: widths[node] + _SMALLEST_SPACING, _ROOM / size):
                    spacing = min((_ROOM / size - sum(widths[n] for n in line)) / len(line), _LARGEST_SPACING)
                    n_lines = max(len(self.labels[node]) for node in line) + 1
                    yield Row(title, line, n_lines, [widths[n] * size for n in line], spacing * size)

        usual = len(list(lines_at(_USUAL_FONT)))
        for size in _FONT_SIZES:
            lines = list(lines_at(size))
            height = sum(box_height(line.n_lines, size) + 10 for line in lines) + 26 * (len(rows) - 1)
            if len(lines) <= usual and height <= self.body_height:
                break
        return size, lines

    def _edges(self) -> list[Edge]:
        """From each candidate up to its subsets, and from what is not frequent into the block below it."""
        edges: list[Edge] = []
        for level in self._levels:
            following = self._trace.level(level.k + 1).generated
            steps = [(parent, child) for child in following for parent in parents(child)]
            edges += [(self.place(parent), self.place(child)) for parent, child in steps]
            if (below := Block(level.k + 1, Fate.NEVER_GENERATED)) in self.sizes:
                children, most = Counter(parent for parent, _ in steps), len(self._trace.items) - level.k
                ends = (c for c in level.generated if c not in level.frequent and children[c] < most)
                edges += [(self.place(candidate), below) for candidate in ends]
                if (beside := Block(level.k, Fate.NEVER_GENERATED)) in self.sizes:
                    edges.append((beside, below))
        return edges


@lru_cache(maxsize=1)  # a slider needs them for each of its pictures
def _names(items: Itemset) -> Names:
    return Names(names_within(items, _LONGEST_NAME), 1)
