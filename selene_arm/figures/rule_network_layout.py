"""The layout of a rule network: items in rows of boxes, rules in the lanes between, so nothing overlaps."""

import math
import textwrap
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from selene_arm.core.text import plural, told_apart
from selene_arm.core.types import Item
from selene_arm.figures import style
from selene_arm.figures.rule_plot_layout import Axis, Chart
from selene_arm.figures.shapes import Box, Frame, Lines, Point, Polyline, Region, Shape
from selene_arm.figures.style import Look, Pen
from selene_arm.results.rule import Rule
from selene_arm.results.rules import Rules
from selene_arm.results.selection import lowest

WIDTH, HEIGHT = 900, 350
BOX_WIDTH, BOX_HEIGHT, _BOX_FONT = 140, 32, 12
_MOST_ITEMS, _MOST_LINES = 22, 50  # more than these cannot be read
_ROW_GAP = 78
# Rows like those of a brick wall, listed from left to right.
_SLOTS = np.array(sorted((x, _ROW_GAP * row) for row in range(5) for x in range(75 * (row % 2), 751, 150)))
_LETTERS = 18  # on one line of a box


def network_chart(rules: Rules, by: str, how_many: int = 20) -> Chart:
    """The best rules, as far as there is room for their items. Lines run from X to a dot, arrows on to Y."""
    best = lowest(rules.sort_keys(by), min(how_many, _MOST_LINES))
    drawn: list[Rule] = []
    graph: dict[Item, dict[Item, None]] = {}  # each item's neighbours, in a fixed order
    for rule, lines in zip(rules.take(best), rules.take(best).values("len").cumsum(), strict=True):
        if drawn and (lines > _MOST_LINES or len({*graph, *rule.antecedent, *rule.consequent}) > _MOST_ITEMS):
            break
        for x, y in product(*rule):
            graph.setdefault(x, {})[y] = graph.setdefault(y, {})[x] = None
        drawn.append(rule)
    centres = _stretched(_arrange(graph))
    heights = np.unique([y for _, y in centres.values()])
    lanes = list(product(range(18, WIDTH, 36), (heights[1:] + heights[:-1]) / 2))
    middles = [
        np.mean([np.mean([centres[item] for item in side], axis=0) for side in r], axis=0) for r in drawn
    ]
    dots = _nearest_free(np.array(middles), lanes)
    counts = np.array([rule.count for rule in drawn])
    router, links = _Router(list(centres.values())), []
    for (x, y), dot in zip(drawn, dots, strict=True):
        lines_in = Lines([router.route(dot, centres[item]) for item in x], Pen(style.SKY, 1.3))
        links.append([lines_in, *_arrows([router.route(dot, centres[item]) for item in y])])
    return Chart(
        f"The best {len(drawn)} of {plural(len(rules), 'rule')}: lines lead in, arrows out. Size: support.",
        rules,
        by,
        Axis(0, WIDTH),
        Axis(HEIGHT, 0),
        best[: len(drawn)],
        np.array([x for x, _ in dots]),
        np.array([y for _, y in dots]),
        5 + 6 * np.sqrt(counts / counts.max()),
        links=links,
        nodes=[_box(item, name, centres[item]) for item, name in told_apart(centres, _wrap).items()],
    )


def _box(item: Item, name: str, centre: Point) -> Box:
    data = {"act": "item", "value": str(item), "tooltip": f"Rules with {item}"}  # for the explorer
    return Box(Frame(*centre, BOX_WIDTH, BOX_HEIGHT), name.split("\n"), Look.LIGHT, _BOX_FONT, data=data)


def _arrows(routes: Sequence[Polyline]) -> list[Shape]:
    heads = []
    for *_, tail, tip in routes:
        back = complex(*tail) - complex(*tip)  # multiplying by a complex number turns it
        corners = (complex(*tip) + back / abs(back) * offset for offset in (0, 10 + 4j, 10 - 4j))
        heads.append([(corner.real, corner.imag) for corner in corners])
    return [Lines(routes, Pen(style.INK, 1)), Region(heads, style.INK)]


def _arrange(graph: Mapping[Item, Collection[Item]]) -> dict[Item, Point]:
    """Deal the items out from left to right, then swap places for as long as that shortens the lines."""
    items: list[Item] = []
    waiting = list(graph)[::-1]
    while waiting:  # depth first, so that neighbours start near each other
        if (item := waiting.pop()) not in items:
            items.append(item)
            waiting += list(graph[item])[::-1]
    across, up = np.abs(_SLOTS[:, np.newaxis] - _SLOTS).transpose(2, 0, 1)
    detour = np.where(up > 1.5 * _ROW_GAP, WIDTH / 2, 0)  # such a line must go round a box
    cost = np.hypot(across, up) + detour
    held = np.full(len(_SLOTS), len(items))  # which item each slot holds; one past the last for none
    held[np.linspace(0, len(_SLOTS) - 1, len(items)).round().astype(int)] = range(len(items))
    links = np.pad([[float(other in graph[item]) for other in items] for item in items], (0, 1))
    while True:
        linked = links[np.ix_(held, held)]
        moved = linked @ cost  # the length of the lines of the item in slot i, were it in slot j
        change = moved - moved.diagonal()[:, np.newaxis] + linked * cost
        change = change + change.T
        if change.min() > -1:
            return {items[i]: (x, y) for i, (x, y) in zip(held, _SLOTS, strict=True) if i < len(items)}
        pair = list(np.unravel_index(change.argmin(), change.shape))
        held[pair] = held[pair[::-1]]


def _stretched(centres: dict[Item, Point]) -> dict[Item, Point]:
    """Spread the boxes over the sheet, on two rows at least."""
    xs, ys = np.array(list(centres.values()), dtype=float).T
    if np.ptp(ys) == 0:
        ys[xs.argsort()[::2]] -= _ROW_GAP
    rows = np.unique(ys, return_inverse=True)[1]
    xs = WIDTH / 2 + (xs - (xs.min() + xs.max()) / 2) * min(2, (WIDTH - 150) / max(np.ptp(xs), 1))
    ys = HEIGHT / 2 + (rows - rows.max() / 2) * min(220, (HEIGHT - BOX_HEIGHT - 4) / rows.max())
    return dict(zip(centres, zip(xs.tolist(), ys.tolist(), strict=True), strict=True))


def _nearest_free(wishes: NDArray[Any], places: Sequence[Point]) -> list[Point]:
    """A place of its own for each wish. The first choose first."""
    moves = (wishes[:, np.newaxis] - np.array(places)) * (1, 4)  # rather along a lane than into another
    costs, chosen = (moves**2).sum(axis=2), []
    for cost in costs:
        chosen.append(places[best := int(cost.argmin())])
        costs[:, best] = np.inf
    return chosen


class _Router:
    """Leads each line through the gaps of the rows that lie in its way."""

    def __init__(self, centres: Sequence[Point]) -> None:
        self._boxes = {row: [x for x, y in centres if y == row] for _, row in centres}
        self._crossings: dict[float, list[float]] = {row: [] for row in self._boxes}

    def route(self, dot: Point, centre: Point) -> Polyline:
        """From a dot to the box with this centre."""
        (x, y), path = centre, [dot]
        edge = math.copysign(BOX_HEIGHT / 2, dot[1] - y)  # the side of a box that faces the dot
        between = [row for row in self._boxes if min(y, dot[1]) < row < max(y, dot[1])]
        for row in sorted(between, key=lambda row: abs(row - dot[1])):
            straight = dot[0] + (x - dot[0]) * (row - dot[1]) / (y - dot[1])
            gap = self._cross(row, straight)
            path += [(gap, row + 1.3 * edge), (gap, row - 1.3 * edge)]
        return [*path, (x + (BOX_WIDTH / 2 - 8) * math.tanh((path[-1][0] - x) / 150), y + edge)]

    def _cross(self, row: float, wish: float) -> float:
        """The nearest place that is clear of the row's boxes and, if it can be, of other lines."""
        xs = np.arange(2.0, WIDTH)
        xs = xs[np.abs(xs[:, np.newaxis] - self._boxes[row]).min(axis=1) >= BOX_WIDTH / 2 + 2]
        crowding = (np.abs(xs[:, np.newaxis] - self._crossings[row]) < 3).sum(axis=1)
        self._crossings[row].append(float(xs[(np.abs(xs - wish) + WIDTH / 4 * crowding).argmin()]))
        return self._crossings[row][-1]


def _wrap(name: str) -> str:
    lines = textwrap.wrap(name.replace("/", "/ "), _LETTERS, max_lines=2, placeholder="…")
    return "\n".join(lines).replace("/ ", "/")
