"""Toivonen on the lattice: the itemsets of a sample, ringed by their negative border."""

from random import Random

from selene_arm.algorithms.sampling import draw_sample
from selene_arm.algorithms.toivonen import SampleRound, attempt
from selene_arm.core.text import in_words, plural, show_itemset
from selene_arm.core.thresholds import min_count_of
from selene_arm.core.types import Database, Threshold
from selene_arm.data.intake import as_baskets
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.itemset_lattice import ItemsetLattice, census_to_draw
from selene_arm.figures.style import Look

_LEGEND = (
    (Look.FREQUENT, "in sample, frequent"),
    (Look.UNWANTED, "in sample, too rare"),
    (Look.RARE, "border, too rare"),
    (Look.ALARM, "border, frequent: alarm"),
    (Look.MISSED, "frequent, never counted"),
)


class BorderLattice:
    """The lattice of some baskets, on which any attempt can be shown."""

    def __init__(self, db: Database, min_support: Threshold | None, min_count: int | None, seed: int) -> None:
        self.baskets = as_baskets(db)
        self.min_count = min_count_of(len(self.baskets), min_support, min_count)
        census = census_to_draw(self.baskets)
        self.lattice, self._frequent = ItemsetLattice.by_count(census), census.trace(self.min_count).frequent
        self._shuffled = draw_sample(self.baskets, len(self.baskets), Random(seed))

    def draw(self, sample_size: int, margin: float) -> Diagram:
        """The first attempt that `toivonen` makes with this seed."""
        tried = attempt(self.baskets, self.min_count, self._shuffled[:sample_size], margin)
        looks = dict.fromkeys(self._frequent, Look.MISSED)
        looks |= {z: Look.ALARM if z in self._frequent else Look.RARE for z in tried.counts}
        looks |= {z: Look.FREQUENT if z in self._frequent else Look.UNWANTED for z in tried.in_sample}
        state = self.lattice.shaded(looks, tried.counts, kept=tried.in_sample, counted=tried.counts)
        return self.lattice.draw(state, _LEGEND, self._caption(tried))

    def _caption(self, tried: SampleRound) -> str:
        work = (
            f"At count {tried.lowered_count:,} of {tried.size:,}, the sample finds "
            f"{plural(len(tried.in_sample), 'itemset')}, with {len(tried.border):,} on their border. "
            f"In all {len(self.baskets):,} baskets, an itemset needs count {self.min_count:,}."
        )
        if not tried.alarms:
            return f"{work} No alarm, so the answer is complete: {plural(len(tried.frequent), 'itemset')}."
        alarms = in_words(map(show_itemset, tried.alarms), most=5)
        if len(tried.alarms) == 1:
            return f"{work} Alarm: {alarms} is frequent, so more may lie beyond it."
        return f"{work} Alarms: {alarms} are frequent, so more may lie beyond them."
