"""How fast the number of possible rules grows with the number of items."""

from math import cos, log10, sin, tau

from selene_arm.algorithms.brute_force import possible_rules
from selene_arm.figures import style
from selene_arm.figures.diagram import WIDTH, Diagram
from selene_arm.figures.ruled_area import RuledArea
from selene_arm.figures.shapes import Lines, Point, Region, focus
from selene_arm.figures.style import Pen

ITEM_RANGE = range(2, 37)
_SPANS = {"years": 31_557_600, "days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}
_RULES_A_SECOND = 1_000_000
_POWERS_OF_A_THOUSAND = ("1", "a thousand", "a million", "a billion", "a trillion", "10¹⁵", "10¹⁸")
_AREA = RuledArea(left=100, top=36, right=WIDTH - 10, bottom=350, x_end=38, y_end=18)  # y is a power of ten


def describe_growth(n_items: int) -> str:
    rules = possible_rules(n_items)
    seconds = rules / _RULES_A_SECOND
    spans = (f"{seconds / span:,.0f} {unit}" for unit, span in _SPANS.items() if seconds >= 1.5 * span)
    wait = next(spans, "a moment")
    return f"{n_items} items make {rules:,} rules. At a million a second, testing them takes {wait}."


def growth_diagram(n_items: int) -> Diagram:
    """The curve, with a marker at this number of items."""
    diagram = Diagram(WIDTH, 400, describe_growth(n_items))
    heights = {3.0 * power: name for power, name in enumerate(_POWERS_OF_A_THOUSAND)}
    x, y = _on_curve(n_items)
    dot = [(x + 7 * cos(tau * i / 20), y + 7 * sin(tau * i / 20)) for i in range(20)]
    diagram.add(
        Lines([_AREA.level(height) for height in heights], Pen(style.FAINT, 0.8)),
        *_AREA.x_axis({d: str(d) for d in range(5, 36, 5)}, "items in the shop, d"),
        *_AREA.y_axis(heights, "possible rules"),
        Lines([[_on_curve(d) for d in ITEM_RANGE]], Pen(style.BLUE, 2.2)),
        Lines([[(x, _AREA.bottom), (x, y)]], Pen(style.VERMILION, 2.2, (2.2, 3.6)), "stem"),
        Region([dot], style.VERMILION, "dot", data=focus()),
    )
    return diagram


def _on_curve(n_items: int) -> Point:
    return _AREA.at(n_items, log10(max(possible_rules(n_items), 1)))
