"""One rule against the baskets: which of them hold which side, and the measures that follow."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from selene_arm.algorithms.census import Census
from selene_arm.core import measures
from selene_arm.core.baskets import as_split
from selene_arm.core.text import show_number, show_rule
from selene_arm.core.types import Database, Item, Itemset, Split
from selene_arm.figures import style
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.itemset_lattice import census_to_draw
from selene_arm.figures.labels import names_within
from selene_arm.figures.shapes import Box, Frame, Lines, Shape, Text
from selene_arm.figures.style import Look, Pen

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_WIDTH, _LEFT, _GRID_WIDTH, _ROW = 1040, 96, 760, 38
_FONT = 17
_HOLDS = {
    (True, True): (Look.FREQUENT, "X and Y"),
    (True, False): (Look.CANDIDATE, "X only"),
    (False, True): (Look.LIGHT, "Y only"),
    (False, False): (Look.NEVER_GENERATED, "neither"),
}
_MEASURES = (  # each with its meaning and its working
    ("support", "X and Y, out of all", "{0}/{3}"),
    ("confidence", "X and Y, out of those with X", "{0}/{1}"),
    ("lift", "confidence ÷ share with Y", "{0}/{1} ÷ {2}/{3}"),
)


def rule_diagram(census: Census, x: Itemset, y: Itemset) -> Diagram:
    """Either side of the rule may still be empty."""
    baskets, column = census.baskets, _GRID_WIDTH / len(census.items)
    looks = dict.fromkeys(x, Look.CANDIDATE) | dict.fromkeys(y, Look.LIGHT)
    sides = dict.fromkeys(x, "in X") | dict.fromkeys(y, "in Y")
    middles, bottom = [72 + _ROW * (i + 0.5) for i in range(len(baskets))], 72 + _ROW * len(baskets)
    shapes: list[Shape] = [
        Text(950, 40, "the basket holds", 15, "center", style.MUTED),
        Lines([[(4, 64), (_WIDTH - 4, 64)]], Pen(style.FAINT, 1)),
    ]
    for j, (item, name) in enumerate(names_within(census.items, (column - 12) / _FONT).items()):
        look, heading = looks.get(item, Look.PLAIN), Frame(_LEFT + column * (j + 0.5), 30, column - 6, 50)
        shapes.append(Box(heading, [name, sides.get(item, "")], look, _FONT, f"item-{j}", bold_last=True))
        for i, basket in enumerate(baskets):
            if item in basket:
                cell = Frame(heading.x, middles[i], heading.width, _ROW - 6)
                shapes.append(Box(cell, [name], look, _FONT, f"cell-{i}-{j}"))
    for i, (basket, copies) in enumerate(baskets.items()):
        label = f"basket {i + 1}" if len(baskets) == census.n_baskets else f"{copies:,} ×"
        holds = set(x).issubset(basket), set(y).issubset(basket)
        look, words = _HOLDS[holds] if x and y else (Look.BLANK, "")
        shapes.append(Text(_LEFT - 10, middles[i], label, 15, "right", style.MUTED))
        shapes.append(Box(Frame(950, middles[i], 150, _ROW - 6), [words], look, _FONT, f"holds-{i}"))
    values = {name: _worked(name, working, census, x, y) for name, _, working in _MEASURES}
    for i, (name, meaning, _) in enumerate(_MEASURES):
        frame = Frame(_WIDTH * (i + 0.5) / 3, bottom + 48, _WIDTH / 3 - 12, 76)
        shapes.append(Box(frame, [name, meaning, values[name]], Look.PLAIN, _FONT, name, bold_last=True))
    summary = "; ".join(f"{name} {value}" for name, value in values.items())
    caption = f"The baskets that hold each side of {show_rule(x, y)}: {summary}"
    return Diagram(_WIDTH, bottom + 92, caption, shapes)


def _worked(measure: str, working: str, census: Census, x: Itemset, y: Itemset) -> str:
    if not (x and y):
        return "–"
    counts = census.count(x + y), census.count(x), census.count(y), census.n_baskets
    value = show_number(getattr(measures, measure)(*counts))
    return f"{working.format(*counts)} = {value}".replace("= nan", "is undefined")


def census_for_rule(db: Database, rule: Split, items: Iterable[Item] | None) -> Census:
    census = census_to_draw(db, items)
    if unknown := [item for item in rule[0] + rule[1] if item not in census.items]:
        raise ValueError(f"The rule's item {unknown[0]!r} is not among the items that are drawn.")
    return census


def draw_rule_baskets(
    db: Database, rule: Split, *, items: Iterable[Item] | None = None, ax: "Axes | None" = None
) -> "Figure":
    """Light the baskets that hold each side of a rule, and work out its support, confidence and lift."""
    rule = as_split(rule)
    return rule_diagram(census_for_rule(db, rule, items), *rule).figure(ax)
