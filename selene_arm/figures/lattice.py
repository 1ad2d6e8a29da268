"""What all lattices share: rows of boxes, the edges between them, a shaded region, and a border."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, compress, filterfalse, groupby, pairwise
from math import ceil
from operator import ne
from typing import NamedTuple, TypeAlias

from selene_arm.algorithms.brute_force import subsets
from selene_arm.algorithms.trace import Fate
from selene_arm.core.types import Itemset
from selene_arm.figures import style
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.labels import Names
from selene_arm.figures.legend import LegendEntry
from selene_arm.figures.shapes import Box, Frame, Lines, Polyline, Region, Shape, Text, box_height, rectangle
from selene_arm.figures.style import Look, Pen

MAX_ITEMS = 8  # of a lattice that is drawn whole
GUTTER = 46  # at the left, for the rows' titles
BORDER_PEN = Pen(style.BORDER, 2.4)
RULES_OUT = Pen(style.VERMILION, 2.6)  # from a rare itemset or a weak rule into the region that it prunes
_EDGE = Pen("#7c8490", 1)
_TEXT_MARGIN = 2.5
_LONGEST_LINE = 35  # boxes
_MARGIN = 7  # above the first row, and below the last
_SMALLEST_GAP = 20
_KEY_SIZE, _KEY_HEIGHT = 13, 18  # of a line that spells out shortened names
_RING = 3  # how far a ring stands off its box

Edge: TypeAlias = tuple[Itemset, Itemset]  # the upper node first


class Block(NamedTuple):
    """In a folded lattice, the node for the itemsets of one size and fate that have no box of their own."""

    k: int
    fate: Fate


class Row(NamedTuple):
    """One line of boxes. The itemsets of one size may take several."""

    title: str
    nodes: Sequence[Itemset]
    n_lines: int  # of text in a box
    widths: Sequence[float]
    spacing: float  # between two boxes


class Diamond(NamedTuple):
    """Rows of equal boxes. Shorter rows are narrower, for the familiar shape, but have larger boxes."""

    width: float
    longest_row: int

    def room(self, n_nodes: int) -> float:
        """The widest text that a box can hold in a row of so many."""
        slot = self._slot(n_nodes)
        return slot - max(3, 0.1 * (slot - 30)) - 2 * _TEXT_MARGIN

    def rows(self, title: str, nodes: Sequence[Itemset], n_lines: int, text_width: float) -> list[Row]:
        """A row that is too long is dealt out in turn over several lines, so that each is in order."""
        width = min(self.room(len(nodes)) + 2 * _TEXT_MARGIN, text_width + 22)
        spacing, n = self._slot(len(nodes)) - width, ceil(len(nodes) / _LONGEST_LINE)
        return [Row(title, nodes[i::n], n_lines, [width] * len(nodes[i::n]), spacing) for i in range(n)]

    def _slot(self, n_nodes: int) -> float:
        in_line, most = (ceil(n / ceil(n / _LONGEST_LINE)) for n in (n_nodes, self.longest_row))
        return float((self.width - GUTTER - 6) * (in_line / most) ** 0.25 / in_line)


class _Band(NamedTuple):
    """A row's share of the sheet, which walls divide among its nodes. So a set of nodes is a region."""

    nodes: Sequence[Itemset]
    walls: Sequence[float]
    top: float
    bottom: float

    def turns(self, inside: Collection[Itemset]) -> list[float]:
        """The walls at which a region starts and stops, in turn."""
        sides = [False, *map(inside.__contains__, self.nodes), False]
        return list(compress(self.walls, map(ne, sides, sides[1:])))


@dataclass
class LatticeState:
    """What differs between two pictures of the same lattice."""

    looks: Mapping[Itemset, Look]
    notes: dict[Itemset, str] = field(default_factory=dict)  # the last line of a box
    kept: Collection[Itemset] = ()  # tinted, and ringed by the border
    pruned: Collection[Itemset] = ()  # shaded
    ringed: Collection[Itemset] = ()  # what a caption speaks of
    links: Collection[Edge] = ()  # likewise
    has_border: bool = True
    unseen: Collection[Itemset] | None = None  # left out with their edges, where states differ in that


class Lattice:
    """The fixed geometry of a lattice. `name` starts the ids of its regions and lines."""

    labels: dict[Itemset, list[str]]  # the lines of each box, above its note
    body_height = 490.0  # the rows spread out to fill this, which fits a laptop's screen with the controls
    largest_gap = 62.0

    def __init__(
        self,
        name: str,
        rows: Sequence[Row],
        edges: Iterable[Edge],
        ids: Mapping[Itemset, str],
        names: Names,
        width: float,
        has_notes: bool = True,
    ) -> None:
        self.name, self.rows, self.names, self.width, self.has_notes = name, rows, names, width, has_notes
        # A box's id is short, since a live view names it in hundreds of cones.
        self.gids = {node: f"{name[0]}-{ids[node]}" for row in rows for node in row.nodes}
        self.frames: dict[Itemset, Frame] = {}
        self._bands: list[_Band] = []
        heights = [box_height(row.n_lines, names.font_size) for row in rows]
        margins = [_MARGIN, *(gap / 2 for gap in self._gaps(sum(heights))), _MARGIN]
        self.bottom = 0.0
        for row, height, (above, below) in zip(rows, heights, pairwise(margins), strict=True):
            self._place(row, above, height, below)
        self._tops = {node: (round(frame.x), round(frame.top)) for node, frame in self.frames.items()}
        self._feet = {node: (round(frame.x), round(frame.bottom)) for node, frame in self.frames.items()}
        self.edges: dict[Edge, Polyline] = {(a, b): (self._feet[a], self._tops[b]) for a, b in edges}
        self.parents: dict[Itemset, list[Itemset]] = {node: [] for node in self.frames}
        self.children: dict[Itemset, list[Itemset]] = {node: [] for node in self.frames}
        for upper, lower in self.edges:
            self.parents[lower].append(upper)
            self.children[upper].append(lower)

    def _gaps(self, taken: float) -> list[float]:
        """Between long rows run the most edges, so those rows stand furthest apart."""
        weights = [
            0 if upper.title == lower.title else (len(upper.nodes) + len(lower.nodes)) ** 0.5
            for upper, lower in pairwise(self.rows)
        ]
        spare = self.body_height - taken - 2 * _MARGIN - _SMALLEST_GAP / 2 * weights.count(0)
        return [
            min(max(spare * weight / sum(weights), _SMALLEST_GAP), self.largest_gap)
            if weight
            else _SMALLEST_GAP / 2
            for weight in weights
        ]

    def _place(self, row: Row, above: float, height: float, below: float) -> None:
        slots = [width + row.spacing for width in row.widths]
        starts = list(accumulate(slots, initial=(self.width + GUTTER - sum(slots)) / 2))
        walls = [GUTTER, *map(round, starts[1:-1]), self.width]
        top, self.bottom = self.bottom, round(self.bottom + above + height + below)
        self._bands.append(_Band(row.nodes, walls, top, self.bottom))
        for node, start, slot, width in zip(row.nodes, starts, slots, row.widths, strict=False):
            self.frames[node] = Frame(start + slot / 2, top + above + height / 2, width, height)

    def place(self, itemset: Itemset) -> Itemset:
        """The node that stands for an itemset."""
        return itemset

    def above(self, node: Itemset) -> list[Itemset]:
        """The nodes that stand for its subsets."""
        return [self.place(subset) for subset in subsets(node) if subset != node]

    def below(self, node: Itemset) -> list[Itemset]:
        """The nodes that stand for its supersets."""
        row, found = [node], []
        while row := list(dict.fromkeys(child for parent in row for child in self.children[parent])):
            found += row
        return found

    def way_up(self, node: Itemset, subset: Itemset) -> list[Itemset]:
        """One path, on which each step drops an item that the subset does not have."""
        spare = [item for item in node if item not in subset]
        return [self.place(tuple(sorted((*subset, *spare[:n])))) for n in range(len(spare))]

    def region(self, nodes: Collection[Itemset]) -> list[Polyline]:
        """The outlines of rectangles that together cover these nodes."""
        return [
            rectangle(left, band.top, right, band.bottom)
            for band in self._bands
            for left, right in _in_pairs(band.turns(nodes))
        ]

    def _border(self, nodes: Collection[Itemset]) -> Iterator[Polyline]:
        """The walls between these nodes and the others."""
        turns = [(band, band.turns(nodes)) for band in self._bands]
        for band, xs in turns:
            yield from (((x, band.top), (x, band.bottom)) for x in xs if GUTTER < x < self.width)
        for (band, upper), (_, lower) in pairwise(turns):
            # Walking along both rows, the wall starts and stops wherever either row changes sides.
            stretches = _in_pairs(sorted(upper + lower))
            yield from (((a, band.bottom), (b, band.bottom)) for a, b in stretches if a < b)

    def outlines(self, state: LatticeState) -> dict[str, list[Polyline]]:
        """The shapes that differ between states, by id."""
        kept, pruned = set(state.kept), set(state.pruned)
        # While a caption speaks of certain boxes, no other lines compete with theirs.
        others = () if state.ringed else filterfalse((kept | pruned).__contains__, state.looks)
        rare = [node for node in others if state.looks[node] is Look.RARE]
        rings = (self.frames[node].corners(_RING) for node in state.ringed)
        shapes: dict[str, list[Polyline]] = {
            "kept": self.region(kept),
            "pruned": self.region(pruned),
            "border": list(self._border(kept)) if state.has_border else [],
            "rules-out": [self.edges[a, b] for a in rare for b in self.children[a] if b in pruned],
            "links": [(self._feet[a], self._tops[b]) for a, b in state.links],
            "rings": [[*ring, ring[0]] for ring in rings],
        }
        if state.unseen is not None:
            unseen = set(state.unseen)
            shapes["edges"] = [line for edge, line in self.edges.items() if unseen.isdisjoint(edge)]
        return {f"{self.name}-{part}": lines for part, lines in shapes.items()}

    def draw(
        self,
        state: LatticeState,
        legend: Sequence[LegendEntry],
        caption: str,
        data: Mapping[Itemset, Mapping[str, str]] | None = None,
    ) -> Diagram:
        """`data` gives the boxes attributes for a live view."""
        outlines = {f"{self.name}-edges": list(self.edges.values())} | self.outlines(state)
        kept, pruned = f"{self.name}-kept", f"{self.name}-pruned"

        def lines_of(part: str, pen: Pen) -> Lines:
            return Lines(outlines[gid := f"{self.name}-{part}"], pen, gid)

        shapes = [
            Region(outlines[kept], style.KEPT_REGION, kept),
            Region(outlines[pruned], style.PRUNED_REGION, pruned),
            lines_of("edges", self._finer(_EDGE, 0.6)),
            lines_of("border", self._finer(BORDER_PEN)),
            lines_of("rules-out", self._finer(RULES_OUT)),
            lines_of("links", style.STRONG_EDGE),
            Lines([], style.STRONG_EDGE, data={"cone-edges": ""}),  # a live view fills this in
            *self._rows(state, data or {}),
            lines_of("rings", style.STRONG_EDGE),
        ]
        diagram = Diagram(self.width, self.bottom, caption, shapes, legend)
        for line in self.names.key((self.width - 20) / _KEY_SIZE):
            middle = self.width / 2, diagram.body_height + _KEY_HEIGHT / 2
            diagram.add(Text(*middle, line, _KEY_SIZE, "center", style.MUTED, data={"legend": "words"}))
            diagram.body_height += _KEY_HEIGHT
        return diagram

    def _finer(self, pen: Pen, haste: float = 0.2) -> Pen:
        """The more edges there are, the finer all lines are drawn."""
        return Pen(pen.colour, round(pen.width * min(1, 100 / max(len(self.edges), 1)) ** haste, 2))

    def _rows(self, state: LatticeState, data: Mapping[Itemset, Mapping[str, str]]) -> Iterator[Shape]:
        """Each row's title and boxes. They are marked, so that a live view can wrap them on a phone."""
        for number, (title, rows) in enumerate(groupby(self.rows, key=lambda row: row.title)):
            nodes = [node for row in rows for node in row.nodes]
            first, last = self.frames[nodes[0]], self.frames[nodes[-1]]
            x, top, bottom = GUTTER - 3, first.top, last.bottom
            yield Text(1, (top + bottom) / 2, title, 13, colour=style.MUTED, data={"row-title": ""})
            if first.y < last.y:  # a bracket holds the lines of one row together
                yield Lines([[(x + 5, top), (x, top), (x, bottom), (x + 5, bottom)]], Pen(style.MUTED, 1))
            for node in (node for node in nodes if node not in (state.unseen or ())):
                lines = self.labels[node] + ([state.notes.get(node, "")] if self.has_notes else [])
                bold, size = self.has_notes and not isinstance(node, Block), self.names.font_size
                look, attributes = state.looks[node], {"row": str(number), **data.get(node, {})}
                yield Box(self.frames[node], lines, look, size, self.gids[node], bold, attributes)

    def underline_cone(self, diagram: Diagram, nodes: Collection[Itemset], colour: str) -> None:
        """Colour the edges among these nodes, beneath the boxes of a still picture."""
        lines = [line for (upper, lower), line in self.edges.items() if upper in nodes and lower in nodes]
        first_box = next(i for i, shape in enumerate(diagram.shapes) if isinstance(shape, Box))
        diagram.shapes.insert(first_box, Lines(lines, self._finer(Pen(colour, 1.6))))


def _in_pairs(xs: Sequence[float]) -> Iterator[tuple[float, float]]:
    return zip(xs[::2], xs[1::2], strict=True)
