"""The same sales lines, grouped into baskets in several ways."""

from collections.abc import Mapping, Sequence

from selene_arm.core.baskets import Baskets
from selene_arm.core.text import plural, show_rule
from selene_arm.core.types import Split
from selene_arm.figures.lift_bars import lift_bars
from selene_arm.helpers import lift
from selene_arm.widgets.player import Player
from selene_arm.widgets.slideshow import step_slides


def compare_keys(groupings: Mapping[str, Baskets], rules: Sequence[Split]) -> Player:
    """Step through the groupings, named by what one basket is, and watch the lift of each rule."""
    lifts = {name: {show_rule(*rule): lift(db, rule) for rule in rules} for name, db in groupings.items()}
    highest = max((value for values in lifts.values() for value in values.values() if value > 0), default=1)
    slides = [lift_bars(lifts[name], f"One basket is {name}", highest) for name in groupings]
    sizes = [
        f"{plural(len(db), 'basket')}, of {len(db.codes) / len(db):.1f} items on average."
        for db in groupings.values()
    ]
    return step_slides("The basket key and the lift", slides, sizes)
