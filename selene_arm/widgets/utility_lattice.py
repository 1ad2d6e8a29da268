"""Utility and its bound on the lattice, under a slider."""

from collections.abc import Iterable

from selene_arm.algorithms.beyond.utility import Receipt
from selene_arm.core.thresholds import whole_number
from selene_arm.figures.utility_lattice import UtilityLattice
from selene_arm.widgets import markup
from selene_arm.widgets.player import Player
from selene_arm.widgets.scene import Scene
from selene_arm.widgets.slideshow import animation


def explore_utility(receipts: Iterable[Receipt], min_utility: int) -> Player:
    """The slider, whose trait is `min_utility`, stops wherever the picture changes."""
    view, start = UtilityLattice(receipts), whole_number(min_utility, "min_utility")
    values = {*view.everything.bounds.values(), *view.everything.utilities.values(), start} - {0}
    stops, scene = [*values, max(values) + 1], Scene("Utility and its bound")
    return animation(scene, view.draw, markup.slider(scene, "min_utility", "least utility", stops, start))
