"""A rule generator of your own against efficient-apriori, under a minconf slider."""

from collections.abc import Callable, Iterable
from functools import cache

from selene_arm.core.thresholds import min_confidence_of
from selene_arm.core.types import Database, Split, Threshold
from selene_arm.crosscheck import cross_check
from selene_arm.data.intake import as_baskets
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.rule_check import cross_check_diagram
from selene_arm.mining import association_rules
from selene_arm.widgets import markup
from selene_arm.widgets.player import Player
from selene_arm.widgets.scene import Scene
from selene_arm.widgets.slideshow import animation

MAX_RULES = 96


def explore_cross_check(
    db: Database,
    make_rules: Callable[[float], Iterable[Split]],
    min_support: Threshold,
    min_confidence: Threshold = 0.5,
) -> Player:
    """`make_rules(min_confidence)` returns your rules at `min_support`, as pairs (X, Y)."""
    baskets, start = as_baskets(db), float(min_confidence_of(min_confidence))
    rules = list(association_rules(baskets, min_support, min_confidence=0).sort("confidence"))
    if not 0 < len(rules) <= MAX_RULES:
        raise ValueError(
            f"This view shows 1 to {MAX_RULES} rules, but there are {len(rules):,}. Change min_support."
        )

    @cache
    def draw(stop: float) -> Diagram:
        return cross_check_diagram(rules, cross_check(baskets, min_support, stop, rules=make_rules(stop)))

    scene, stops = Scene("Your rules against efficient-apriori's"), [n / 20 for n in range(21)]
    return animation(scene, draw, markup.slider(scene, "min_confidence", "minconf", stops, start))
