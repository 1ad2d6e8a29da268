"""One rule against the baskets: which of them hold which side, and the measures that follow."""

from collections import Counter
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
from selene_arm.figures.shapes import Box, Frame, Lines, Text
from selene_arm.figures.style import Look, Pen

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Boxes = dict[str, tuple[Look, list[str]]]  # by id
_WIDTH, _LEFT, _GRID_WIDTH, _ROW = 1040, 96, 760, 38
_FONT = 17
_HOLDS = {
    (True, True): (Look.FREQUENT, "X and Y"),
    (True, False): (Look.CANDIDATE, "X only"),
    (False, True): (Look.LIGHT, "Y only"),
    (False, False): (Look.NEVER_GENERATED, "neither"),
}


class RuleBaskets:
    def __init__(self, census: Census) -> None:
        self.census = census
        self._column = _GRID_WIDTH / len(census.items)
        self._names = names_within(census.items, (self._column - 12) / _FONT)

    def boxes(self, x: Itemset, y: Itemset) -> Boxes:
        """Every box for a rule, either side of which may still be empty."""
        looks = dict.fromkeys(x, Look.CANDIDATE) | dict.fromkeys(y, Look.LIGHT)
        sides = dict.fromkeys(x, "in X") | dict.fromkeys(y, "in Y")
        boxes: Boxes = {}
        tally: Counter[tuple[bool, bool]] = Counter()
        for j, (item, name) in enumerate(self._names.items()):
            boxes[f"item-{j}"] = looks.get(item, Look.PLAIN), [name, sides.get(item, "")]
        for i, (basket, copies) in enumerate(self.census.baskets.items()):
            holds = set(x).issubset(basket), set(y).issubset(basket)
            tally[holds] += copies
            look, words = _HOLDS[holds] if x and y else (Look.BLANK, "")
            boxes[f"holds-{i}"] = look, [words]
            for j, item in enumerate(self.census.items):
                if item in basket:
                    boxes[f"cell-{i}-{j}"] = looks.get(item, Look.PLAIN), [self._names[item]]
        return boxes | _measure_boxes(tally if x and y else None)

    def diagram(self, x: Itemset, y: Itemset) -> Diagram:
        boxes, baskets = self.boxes(x, y), self.census.baskets
        bottom = 72 + _ROW * len(baskets)
        summary = "; ".join(f"{name} {boxes[name][1][-1]}" for name in ("support", "confidence", "lift"))
        caption = f"The baskets that hold each side of {show_rule(x, y)}: {summary}"
        diagram = Diagram(_WIDTH, bottom + 92, caption)
        frames = {
            name: Frame(_WIDTH * (i + 0.5) / 3, bottom + 48, _WIDTH / 3 - 12, 76)
            for i, name in enumerate(("support", "confidence", "lift"))
        }
        columns = [_LEFT + self._column * (j + 0.5) for j in range(len(self._names))]
        frames |= {f"item-{j}": Frame(centre, 30, self._column - 6, 50) for j, centre in enumerate(columns)}
        diagram.add(Text(950, 40, "the basket holds", 15, "center", style.MUTED))
        diagram.add(Lines([[(4, 64), (_WIDTH - 4, 64)]], Pen(style.FAINT, 1)))
        for i, copies in enumerate(baskets.values()):
            middle = 72 + _ROW * (i + 0.5)
            label = f"basket {i + 1}" if len(baskets) == baskets.total() else f"{copies:,} ×"
            diagram.add(Text(_LEFT - 10, middle, label, 15, "right", style.MUTED))
            frames[f"holds-{i}"] = Frame(950, middle, 150, _ROW - 6)
            frames |= {
                f"cell-{i}-{j}": Frame(c, middle, self._column - 6, _ROW - 6) for j, c in enumerate(columns)
            }
        for name, (look, lines) in boxes.items():
            diagram.add(Box(frames[name], lines, look, _FONT, name, bold_last=len(lines) > 1))
        return diagram


def _measure_boxes(tally: Counter[tuple[bool, bool]] | None) -> Boxes:
    meanings = {
        "support": "X and Y, out of all",
        "confidence": "X and Y, out of those with X",
        "lift": "confidence ÷ share with Y",
    }
    values = dict.fromkeys(meanings, "–")
    if tally is not None:
        both, n = tally[True, True], tally.total()
        x, y = both + tally[True, False], both + tally[False, True]
        sums = {"support": f"{both}/{n}", "confidence": f"{both}/{x}", "lift": f"{both}/{x} ÷ {y}/{n}"}
        for name, working in sums.items():
            value = getattr(measures, name)(both, x, y, n)
            values[name] = f"{working} = {show_number(value)}".replace("= nan", "is undefined")
    return {name: (Look.PLAIN, [name, meaning, values[name]]) for name, meaning in meanings.items()}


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
    return RuleBaskets(census_for_rule(db, rule, items)).diagram(*rule).figure(ax)


def rule_diagram(census: Census, x: Itemset, y: Itemset) -> Diagram:
    return RuleBaskets(census).diagram(x, y)
