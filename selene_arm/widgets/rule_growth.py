"""The number of possible rules under a slider for the number of items."""

from selene_arm.figures.rule_growth import ITEM_RANGE, growth_diagram
from selene_arm.widgets import markup
from selene_arm.widgets.player import Player
from selene_arm.widgets.scene import Scene
from selene_arm.widgets.slideshow import animation


def explore_growth() -> Player:
    """Drag d, and see how many rules a naive search must test."""
    scene = Scene("How many rules are there?")
    return animation(scene, growth_diagram, markup.slider(scene, "d", "items, d", ITEM_RANGE, value=6))
