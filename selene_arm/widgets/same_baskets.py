"""The regions of itemsets with the same baskets, under a slider for the threshold."""

from selene_arm.algorithms.closed_trace import ClosedTrace
from selene_arm.core.thresholds import whole_number
from selene_arm.core.types import Database
from selene_arm.figures.itemset_lattice import census_to_draw
from selene_arm.figures.same_baskets import same_baskets_diagram
from selene_arm.widgets.player import Player
from selene_arm.widgets.slideshow import slider_slides


def explore_same_baskets(db: Database, min_count: int) -> Player:
    """The slider, whose trait is `min_count`, stops at each count that an itemset has, from this one up."""
    census, least = census_to_draw(db), whole_number(min_count, "min_count")
    counts = sorted({least, *(count for count in census.counts.values() if count > least)})
    slides = {count: same_baskets_diagram(ClosedTrace(census.trace(count))) for count in counts}
    return slider_slides("Itemsets with the same baskets", "min_count", "least count", slides, least)
