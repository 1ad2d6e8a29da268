"""What all lattices share: rows of boxes, the edges between them, a shaded region, and a border."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple, TypeAlias

from selene_arm.algorithms.brute_force import subsets
from selene_arm.algorithms.trace import Fate
from selene_arm.core.types import Itemset
from selene_arm.figures import style
from selene_arm.figures.diagram import FOOTNOTE_SIZE, Diagram
from selene_arm.figures.labels import Names
from selene_arm.figures.legend import LegendEntry
from selene_arm.figures.shapes import Box, Frame, Lines, Polyline, Region, Shape, Text, box_height, rectangle
from selene_arm.figures.style import Look, Pen

MAX_ITEMS = 8  # of a lattice that is drawn whole
GUTTER = 46  # at the left, for the rows' titles
TEXT_MARGIN = 2.5
BORDER_PEN = Pen(style.BORDER, 2.4)
RULES_OUT = Pen(style.VERMILION, 2.6)  # from a rare itemset or a weak rule into the region that it prunes
_EDGE = Pen("#7c8490", 1)
_LONGEST_LINE = 35  # boxes
_MARGIN = 7  # above the first row, and below the last
_SMALLEST_GAP = 20
_RING = 3  # how far a ring stands off its box

Edge: TypeAlias = tuple[Itemset, Itemset]  # the upper node first


def slot_width(sheet_width: float, n_nodes: int, most_nodes: int) -> float:
    """Shorter rows are narrower, for the familiar diamond, but their boxes get more room."""
    n_nodes, most_nodes = (-(-n // _lines_for(n)) for n in (n_nodes, most_nodes))
    return float((sheet_width - GUTTER - 6) * (n_nodes / most_nodes) ** 0.25 / n_nodes)


def _lines_for(n_nodes: int) -> int:
    return -(-n_nodes // _LONGEST_LINE)


def box_room(slot: float) -> float:
    return slot - max(3, 0.1 * (slot - 30))


def text_room(slot: float) -> float:
    return box_room(slot) - 2 * TEXT_MARGIN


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


def even_rows(title: str, nodes: Sequence[Itemset], n_lines: int, width: float, slot: float) -> list[Row]:
    """Boxes of one size, for text of this width. They are dealt out in turn, so each line is in order."""
    width, n = min(box_room(slot), width + 22), _lines_for(len(nodes))
    return [Row(title, nodes[i::n], n_lines, [width] * len(nodes[i::n]), slot - width) for i in range(n)]


class Cell(NamedTuple):
    """A node's share of the sheet. The cells tile it, so a set of nodes is a region."""

    left: float
    right: float
    top: float
    bottom: float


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
    """The fixed geometry of a lattice. `name` starts the id of each of its shapes."""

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
        self.gids = {node: f"{name}-{ids[node]}" for row in rows for node in row.nodes}
        self.frames: dict[Itemset, Frame] = {}
        self.cells: dict[Itemset, Cell] = {}
        heights = [box_height(row.n_lines, names.font_size) for row in rows]
        margins = [_MARGIN, *(gap / 2 for gap in self._gaps(sum(heights))), _MARGIN]
        self.bottom = 0.0
        for row, height, (above, below) in zip(rows, heights, pairwise(margins), strict=True):
            self._place(row, above, height, below)
        self.edges = {edge: self._line(edge) for edge in edges}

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
        for i, node in enumerate(row.nodes):
            self.frames[node] = Frame(
                starts[i] + slots[i] / 2, top + above + height / 2, row.widths[i], height
            )
            self.cells[node] = Cell(walls[i], walls[i + 1], top, self.bottom)

    def _line(self, edge: Edge) -> Polyline:
        upper, lower = map(self.frames.__getitem__, edge)
        return (round(upper.x), round(upper.y + upper.height / 2)), (round(lower.x), round(lower.top))

    def place(self, itemset: Itemset) -> Itemset:
        """The node that stands for an itemset."""
        return itemset

    def above(self, node: Itemset) -> list[Itemset]:
        """The nodes that stand for its subsets."""
        return [self.place(subset) for subset in subsets(node) if subset != node]

    def below(self, node: Itemset) -> list[Itemset]:
        """The nodes that stand for its supersets."""
        row, found = [node], []
        while row := list(dict.fromkeys(child for parent in row for child in self._children[parent])):
            found += row
        return found

    def way_up(self, node: Itemset, subset: Itemset) -> list[Itemset]:
        """One path, on which each step drops an item that the subset does not have."""
        spare = [item for item in node if item not in subset]
        return [self.place(tuple(sorted((*subset, *spare[:n])))) for n in range(len(spare))]

    @cached_property
    def parents(self) -> dict[Itemset, list[Itemset]]:
        """The nodes from which an edge leads down to each node."""
        parents: dict[Itemset, list[Itemset]] = {node: [] for node in self.frames}
        for upper, lower in self.edges:
            parents[lower].append(upper)
        return parents

    @cached_property
    def _children(self) -> dict[Itemset, list[Itemset]]:
        children: dict[Itemset, list[Itemset]] = {node: [] for node in self.frames}
        for upper, lower in self.edges:
            children[upper].append(lower)
        return children

    def region(self, nodes: Collection[Itemset]) -> list[Polyline]:
        """The outlines of rectangles that together cover these nodes' cells."""
        outlines = []
        for row in self.rows:
            for inside, run in groupby(row.nodes, key=nodes.__contains__):
                if inside:
                    cells = [self.cells[node] for node in run]
                    outlines.append(rectangle(cells[0].left, cells[0].top, cells[-1].right, cells[0].bottom))
        return outlines

    def border(self, nodes: Collection[Itemset]) -> list[Polyline]:
        """The walls between these nodes' cells and the others."""
        turns = [self._turns(row, nodes) for row in self.rows]
        cells = [self.cells[row.nodes[0]] for row in self.rows]
        walls: list[Polyline] = [
            [(x, cell.top), (x, cell.bottom)]
            for cell, xs in zip(cells, turns, strict=True)
            for x in xs
            if GUTTER < x < self.width
        ]
        for cell, (upper, lower) in zip(cells, pairwise(turns), strict=False):
            # Walking along both rows, the wall starts and stops wherever either row changes sides.
            xs, y = sorted(upper + lower), cell.bottom
            walls += [[(a, y), (b, y)] for a, b in zip(xs[::2], xs[1::2], strict=True) if a < b]
        return walls

    def _turns(self, row: Row, nodes: Collection[Itemset]) -> list[float]:
        sides = pairwise([False, *(node in nodes for node in row.nodes), False])
        walls = [*(self.cells[node].left for node in row.nodes), self.width]
        return [x for x, (before, after) in zip(walls, sides, strict=True) if before != after]

    def outlines(self, state: LatticeState) -> dict[str, list[Polyline]]:
        """The shapes that differ between states, by id."""
        kept, pruned = set(state.kept), set(state.pruned)
        # While a caption speaks of certain boxes, no other lines compete with theirs.
        looks = {} if state.ringed else state.looks
        rare = [node for node, look in looks.items() if look is Look.RARE and node not in kept]
        shapes = {
            "kept": self.region(kept),
            "pruned": self.region(pruned),
            "border": self.border(kept) if state.has_border else [],
            "rules-out": [self.edges[a, b] for a in rare for b in self._children[a] if b in pruned],
            "links": list(map(self._line, state.links)),
            "rings": [_ring(self.frames[node]) for node in state.ringed],
        }
        if state.unseen is not None:
            unseen = set(state.unseen)
            shapes["edges"] = [line for edge, line in self.edges.items() if unseen.isdisjoint(edge)]
        return {f"{self.name}-{part}": lines for part, lines in shapes.items()}

    def draw(
        self,
        labels: Mapping[Itemset, Sequence[str]],
        state: LatticeState,
        legend: Iterable[LegendEntry],
        caption: str,
        data: Mapping[Itemset, Mapping[str, str]] | None = None,
    ) -> Diagram:
        """`data` gives the boxes attributes for a live view."""
        key = self.names.key((self.width - 20) / FOOTNOTE_SIZE)
        diagram = Diagram(self.width, self.bottom, caption, legend=list(legend), footnotes=key)
        outlines = {f"{self.name}-edges": list(self.edges.values())} | self.outlines(state)

        def lines_of(part: str, pen: Pen) -> Lines:
            return Lines(outlines[gid := f"{self.name}-{part}"], pen, gid)

        for part, colour in (("kept", style.KEPT_REGION), ("pruned", style.PRUNED_REGION)):
            diagram.add(Region(outlines[gid := f"{self.name}-{part}"], colour, gid))
        diagram.add(
            lines_of("edges", self._finer(_EDGE, 0.6)),
            lines_of("border", self._finer(BORDER_PEN)),
            lines_of("rules-out", self._finer(RULES_OUT)),
            lines_of("links", style.STRONG_EDGE),
            Lines([], style.STRONG_EDGE, data={"cone-edges": ""}),  # a live view fills this in
            *self._titles(),
        )
        size, notes = self.names.font_size, self.has_notes
        titles = list(dict.fromkeys(row.title for row in self.rows))
        # A live view wraps the rows on a narrow screen.
        in_row = {node: {"row": str(titles.index(row.title))} for row in self.rows for node in row.nodes}
        for node, frame in self.frames.items():
            if node in (state.unseen or ()):
                continue
            lines = [*labels[node], state.notes.get(node, "")] if notes else labels[node]
            attributes, bold = (
                {**in_row[node], **(data or {}).get(node, {})},
                notes and not isinstance(node, Block),
            )
            diagram.add(Box(frame, lines, state.looks[node], size, self.gids[node], bold, attributes))
        diagram.add(lines_of("rings", style.STRONG_EDGE))
        return diagram

    def _finer(self, pen: Pen, haste: float = 0.2) -> Pen:
        """The more edges there are, the finer all lines are drawn."""
        return Pen(pen.colour, round(pen.width * min(1, 100 / max(len(self.edges), 1)) ** haste, 2))

    def _titles(self) -> Iterator[Shape]:
        for title, rows in groupby(self.rows, key=lambda row: row.title):
            frames = [self.frames[row.nodes[0]] for row in rows]
            top, bottom = frames[0].top, frames[-1].top + frames[-1].height
            yield Text(1, (top + bottom) / 2, title, 13, colour=style.MUTED, data={"row-title": ""})
            if len(frames) > 1:  # a bracket holds the lines of one row together
                x = GUTTER - 3
                yield Lines([[(x + 5, top), (x, top), (x, bottom), (x + 5, bottom)]], Pen(style.MUTED, 1))

    def underline_cone(self, diagram: Diagram, nodes: Collection[Itemset], colour: str) -> None:
        """Colour the edges among these nodes, beneath the boxes of a still picture."""
        lines = [line for (upper, lower), line in self.edges.items() if upper in nodes and lower in nodes]
        first_box = next(i for i, shape in enumerate(diagram.shapes) if isinstance(shape, Box))
        diagram.shapes.insert(first_box, Lines(lines, self._finer(Pen(colour, 1.6))))


def _ring(frame: Frame) -> Polyline:
    left, top = frame.left - _RING, frame.top - _RING
    corners = rectangle(left, top, left + frame.width + 2 * _RING, top + frame.height + 2 * _RING)
    return [*corners, corners[0]]
