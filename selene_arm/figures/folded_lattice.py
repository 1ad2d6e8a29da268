"""A lattice of any number of items: only what Apriori touches, with the rest of each row in one block."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from math import ceil, comb

from selene_arm.algorithms.lattice_graph import parents
from selene_arm.algorithms.trace import Fate, Level, Trace
from selene_arm.core.text import plural, told_apart
from selene_arm.core.types import Item, Itemset
from selene_arm.figures.fates import FATE_LOOKS, itemset_ids, show_total
from selene_arm.figures.labels import Names
from selene_arm.figures.lattice import GUTTER, Block, Edge, Lattice, LatticeState, Row
from selene_arm.figures.shapes import box_height
from selene_arm.figures.style import Look
from selene_arm.figures.text_size import shortened, text_width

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

    `members` lists the candidates in each block, and `sizes` says how many itemsets it stands for.
    A box has room for `symbols` after its count. The `unfolded` itemsets are the last to lose their boxes.
    """

    body_height = 470.0
    largest_gap = 120.0

    def __init__(
        self,
        trace: Trace,
        by_count: bool = True,
        symbols: str = Look.RARE.value.symbol,
        unfolded: Collection[Itemset] = (),
    ) -> None:
        self._trace, self._unfolded = trace, unfolded
        self._levels = [level for level in trace.levels if level.generated]
        self._note = f"{max(trace.counts.values()):,}{symbols}"
        self._names, self._name_widths = _names_and_widths(trace.items)
        self._is_lettered = max(self._name_widths.values()) < 1.5
        self._separator_width = text_width(self._names.separator)
        self.labels: dict[Itemset, list[str]] = {}
        self.members: dict[Block, list[Itemset]] = {}
        self.sizes: dict[Block, int] = {}
        self._blocks: dict[Itemset, Itemset] = {}
        rows = {f"k = {level.k}": self._row(level, by_count) for level in self._levels}
        n_items, k = len(trace.items), len(self._levels) + 1
        if k <= n_items:
            larger = 2**n_items - sum(comb(n_items, size) for size in range(k))
            title = f"k {'=' if k == n_items else '≥'} {k}"
            rows[title] = [self._block(k, Fate.NEVER_GENERATED, larger)]
        drawn = [node for node in self.labels if not isinstance(node, Block)]
        ids = itemset_ids(trace.items, drawn) | {
            block: f"{block.k}-{block.fate.name.lower()}" for block in self.sizes
        }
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
        counts = {node: f"{n:,}" for node, n in trace.counts.items() if node in fates}
        notes = {node: f"{counts.get(node, '')}{FATE_LOOKS[f].value.symbol}" for node, f in fates.items()}
        for block in self.sizes:
            fates[block], notes[block] = block.fate, _WORDS[block.fate]
        kept = [node for node, fate in fates.items() if fate is Fate.FREQUENT]
        pruned = [node for node, fate in fates.items() if fate in (Fate.PRUNED, Fate.NEVER_GENERATED)]
        return LatticeState({node: FATE_LOOKS[fate] for node, fate in fates.items()}, notes, kept, pruned)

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
        size, members = self.sizes[block], self.members.get(block, [])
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
        cone = self._children[block] if block.fate is Fate.RARE else self.parents[block]
        return f"{subject} {outcome}", cone

    def _row(self, level: Level, by_count: bool) -> list[Itemset]:
        """Candidates lose their boxes only if the row is too long: the rare or pruned, then the frequent."""
        candidates = list(level.generated)
        if by_count:
            candidates.sort(key=lambda candidate: -level.counts.get(candidate, -1))
        groups: dict[Fate, list[Itemset]] = {Fate.FREQUENT: [], Fate.RARE: [], Fate.PRUNED: []}
        for candidate, fate in self._trace.fates(candidates).items():
            groups[fate].append(candidate)
        never = comb(len(self._trace.items), level.k) - len(candidates)
        # A row may take a second or a third line, as long as there are few rows.
        n_lines = 3 if len(self._levels) <= 3 and level.k == 1 else 2 if len(self._levels) <= 4 else 1
        room = n_lines * 0.94 * _ROOM / _USUAL_FONT - (_BLOCK_WIDTH if never else 0)
        boxed = set(self._fitting([c for c in candidates if c in self._unfolded], room))
        room -= sum(map(self._room_for, boxed))
        unboxed = {fate: [c for c in group if c not in boxed] for fate, group in groups.items()}
        for fate in (Fate.FREQUENT, *sorted((Fate.RARE, Fate.PRUNED), key=lambda f: len(groups[f]))):
            group = unboxed.pop(fate)
            fitting = self._fitting(group, room - _BLOCK_WIDTH * sum(map(bool, unboxed.values())))
            if len(fitting) < len(group) and len(group) > 1:
                fitting = fitting[:-2] if fate is Fate.FREQUENT else []
                self.members[Block(level.k, fate)] = group[len(fitting) :]
                room -= _BLOCK_WIDTH
            else:
                fitting = group
            boxed.update(fitting)
            room -= sum(map(self._room_for, fitting))
        row = [candidate for candidate in candidates if candidate in boxed]
        for candidate in row:
            arranged = self._trace.conventions.arrange(candidate)
            self.labels[candidate] = self._names.lines(arranged, self._per_line(level.k))
        for fate in groups:
            if members := self.members.get(Block(level.k, fate)):
                row.append(block := self._block(level.k, fate, len(members)))
                self._blocks |= dict.fromkeys(members, block)
        if by_count:  # each block goes next to the boxes of its own fate
            fates = self._trace.fates(boxed)
            row.sort(
                key=lambda node: list(groups).index(node.fate if isinstance(node, Block) else fates[node])
            )
        return [*row, self._block(level.k, Fate.NEVER_GENERATED, never)] if never else row

    def _block(self, k: int, fate: Fate, size: int) -> Block:
        block = Block(k, fate)
        self.sizes[block], self.labels[block] = size, [show_total(size)]
        return block

    def _per_line(self, k: int) -> int:
        return k if self._is_lettered else -(-k // 3)

    def _room_for(self, candidate: Itemset) -> float:
        """About the width of a candidate's box, which is quicker to work out than its label."""
        widths = sorted(map(self._name_widths.__getitem__, candidate))[-self._per_line(len(candidate)) :]
        text = sum(widths) + (len(widths) - 1) * self._separator_width
        return max(text, text_width(self._note, bold=True)) + _PADDING + _SMALLEST_SPACING

    def _fitting(self, candidates: Sequence[Itemset], room: float) -> list[Itemset]:
        """The first candidates, as many as there is room for."""
        for taken, candidate in enumerate(candidates):
            if (room := room - self._room_for(candidate)) < 0:
                return list(candidates[:taken])
        return list(candidates)

    def _fitted(self, rows: dict[str, list[Itemset]]) -> tuple[float, list[Row]]:
        """The largest type that needs no more lines than the usual type does, and is not too high."""
        widths = {
            node: max(*map(text_width, lines), self._note_width(node)) + _PADDING
            for node, lines in self.labels.items()
        }

        def lines_at(size: float) -> Iterator[Row]:
            for title, nodes in rows.items():
                for line in _wrapped(nodes, [widths[n] + _SMALLEST_SPACING for n in nodes], _ROOM / size):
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

    def _note_width(self, node: Itemset) -> float:
        if isinstance(node, Block):
            return max(text_width(_WORDS[node.fate]), text_width(UNDECIDED))
        return text_width(self._note, bold=True)

    def _edges(self) -> list[Edge]:
        """From each candidate up to its subsets, and from what is not frequent into the block below it."""
        edges: dict[Edge, None] = {}
        children: Counter[Itemset] = Counter()
        for level in self._levels[1:]:
            for candidate in level.generated:
                node, above = self.place(candidate), list(parents(candidate))
                children.update(above)
                edges.update({(self.place(parent), node): None for parent in above})
        for level in self._levels:
            below = Block(level.k + 1, Fate.NEVER_GENERATED)
            if below in self.sizes:
                most_children = len(self._trace.items) - level.k
                for candidate in level.generated:
                    if candidate not in level.frequent and children[candidate] < most_children:
                        edges[self.place(candidate), below] = None
                if (beside := Block(level.k, Fate.NEVER_GENERATED)) in self.sizes:
                    edges[beside, below] = None
        return list(edges)


@lru_cache(maxsize=1)  # a slider needs them for each of its pictures
def _names_and_widths(items: Itemset) -> tuple[Names, dict[Item, float]]:
    names = told_apart(items, lambda name: shortened(name, _LONGEST_NAME))
    return Names(names, 1), {item: text_width(name) for item, name in names.items()}


def _wrapped(nodes: list[Itemset], widths: list[float], room: float) -> list[list[Itemset]]:
    """The nodes in reading order, on as few lines as they fit, each about as long as the others."""
    middles = [end - width / 2 for end, width in zip(accumulate(widths), widths, strict=True)]
    for n_lines in range(ceil(sum(widths) / room), len(nodes)):
        share = sum(widths) / n_lines
        lines = [list(line) for _, line in groupby(range(len(nodes)), key=lambda i: middles[i] // share)]
        if all(sum(widths[i] for i in line) <= room for line in lines):
            return [[nodes[i] for i in line] for line in lines]
    return [[node] for node in nodes]
