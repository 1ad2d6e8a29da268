"""Where the boxes of a blank lattice or a tree stand. They are sized for a finger, and fit a phone."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from selene_arm.core.text import natural_key, show_item
from selene_arm.core.types import Item, Itemset
from selene_arm.figures.text_size import text_width

_PHONE_WIDTH = 350  # what a page of 390 px leaves
_FONT_SIZE, _LINE_HEIGHT = 13, 14
_NARROWEST, _WIDEST = 35, 110  # of a box, with the gap beside it
_BETWEEN_LINES, _BETWEEN_LEVELS = 10, 20


class Box(NamedTuple):
    text: str  # in lines
    x: float  # of its middle, as a share of the board's width
    room: float  # the share of the width that it may take
    top: int
    height: int


class Board(NamedTuple):
    boxes: Mapping[Any, Box]  # by entry
    path: str  # of its edges
    least_width: int = 0


def path(boxes: Mapping[Any, Box], edges: Iterable[tuple[Any, Any]]) -> str:
    """For an SVG that is 1,000 wide, and is stretched over the board."""
    ends = (sorted(map(boxes.__getitem__, edge), key=lambda box: box.top) for edge in edges)
    return "".join(f"M{a.x * 1000:.0f} {a.top + a.height}L{b.x * 1000:.0f} {b.top}" for a, b in ends)


def itemset_lattice(items: Sequence[Item], sizes: Iterable[int]) -> Board:
    levels = [{tuple(sorted(z)): _lines(z, items) for z in combinations(items, k)} for k in sizes]
    edges = [(a, b) for upper, lower in pairwise(levels) for a in upper for b in lower if set(a) < set(b)]
    return Board(boxes := _in_levels(levels), path(boxes, edges))


def rule_lattice(items: Sequence[Item]) -> Board:
    """A level for each size of consequent."""
    levels: list[dict[Any, list[str]]] = []
    for k in range(1, len(items)):
        levels.append({})
        for consequent in combinations(items, k):
            antecedent = [item for item in items if item not in consequent]
            rule = tuple(sorted(antecedent)), tuple(sorted(consequent))
            first, *others = _lines(consequent, items)
            levels[-1][rule] = [*_lines(antecedent, items), f"→{first}", *others]
    edges = [(a, b) for upper, lower in pairwise(levels) for a in upper for b in lower if {*a[1]} < {*b[1]}]
    return Board(boxes := _in_levels(levels), path(boxes, edges))


def tree(paths: Collection[Itemset]) -> Board:
    """Each leaf has a column, and each other node stands over its leaves. The root is the empty path."""
    prefixes = {node[:depth] for node in ((), *paths) for depth in range(len(node) + 1)}
    nodes = sorted(prefixes, key=lambda node: list(map(natural_key, node)))
    labels = {node: [show_item(node[-1]) if node else "root"] for node in nodes}
    leaves = [node for node, following in pairwise([*nodes, ()]) if len(following) <= len(node)]
    (width, height), room = _size(labels.values()), min(1 / len(leaves), 0.2)
    boxes = {}
    for node in nodes:
        seats = [seat for seat, leaf in enumerate(leaves) if leaf[: len(node)] == node]
        x = 0.5 + (seats[0] + seats[-1] - len(leaves) + 1) / 2 * room
        boxes[node] = Box(labels[node][0], x, room, len(node) * (height + _BETWEEN_LEVELS), height)
    return Board(boxes, path(boxes, [(node[:-1], node) for node in nodes if node]), len(leaves) * width)


def _lines(itemset: Sequence[Item], items: Sequence[Item]) -> list[str]:
    """Single letters run together, as in the textbooks. Longer names have a line each."""
    names, all_names = list(map(show_item, itemset)), "".join(map(show_item, items))
    return [("" if all_names.isalpha() else ",").join(names)] if len(all_names) == len(items) else names


def _size(labels: Collection[Sequence[str]]) -> tuple[int, int]:
    """The least width and height of a box with any of these labels, and a count under it."""
    text = max(text_width(line) for label in labels for line in label) * _FONT_SIZE
    return round(min(max(text + 8, _NARROWEST), _WIDEST)), (max(map(len, labels)) + 1) * _LINE_HEIGHT + 10


def _in_levels(levels: Iterable[Mapping[Any, Sequence[str]]]) -> dict[Any, Box]:
    """A long level takes several lines. Short ones are narrower, for the familiar diamond."""
    boxes, top = {}, 0
    for level in levels:
        width, height = _size(level.values())
        n_lines = -(-len(level) // (_PHONE_WIDTH // width))
        per_line = -(-len(level) // n_lines)
        room = min(1 / per_line, max(0.16, (width + 6) / _PHONE_WIDTH))
        for start in range(0, len(level), per_line):
            line = list(level)[start : start + per_line]
            for seat, entry in enumerate(line):
                x = 0.5 + (seat - (len(line) - 1) / 2) * room
                boxes[entry] = Box("\n".join(level[entry]), x, room, top, height)
            top += height + _BETWEEN_LINES
        top += _BETWEEN_LEVELS
    return boxes
