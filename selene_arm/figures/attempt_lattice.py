"""A learner's own run of Apriori on the lattice: what it counted in vain, and what it missed."""

from collections import Counter
from collections.abc import Iterable

from selene_arm.core.baskets import as_itemset
from selene_arm.core.text import plural
from selene_arm.core.types import Database, Item
from selene_arm.figures import style
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.itemset_lattice import ItemsetLattice, census_to_draw
from selene_arm.figures.legend import LegendEntry
from selene_arm.figures.style import Look

_LEGEND = (
    (Look.FREQUENT, "found"),
    (Look.RARE, "rightly counted, too rare"),
    (Look.ALARM, "counted in vain"),
    (Look.MISSED, "frequent, but missed"),
    (Look.UNWANTED, "returned, but too rare"),
    (Look.NEVER_GENERATED, "not counted"),
)


def attempt_diagram(
    baskets: Database, min_count: int, counted: Iterable[Iterable[Item]], returned: Iterable[Iterable[Item]]
) -> Diagram:
    """For baskets of up to 8 items. Lines lead from each rare itemset to what was counted in spite of it."""
    census = census_to_draw(baskets)
    trace, lattice = census.trace(min_count), ItemsetLattice.by_count(census)
    theirs, found = set(map(as_itemset, counted)), set(map(as_itemset, returned))
    looks = dict.fromkeys(theirs, Look.ALARM) | dict.fromkeys(theirs & trace.counts.keys(), Look.RARE)
    looks |= dict.fromkeys(found, Look.UNWANTED)
    looks |= {node: Look.FREQUENT if node in found else Look.MISSED for node in trace.frequent}
    state = lattice.shaded(looks, {node: census.count(node) for node in looks}, trace.frequent, trace.counts)
    tally = Counter(state.looks.values())
    legend: list[LegendEntry] = [(look, meaning) for look, meaning in _LEGEND if look in tally]
    caption = (
        f"Your run at count {min_count} on the lattice: {plural(tally[Look.ALARM], 'itemset')} counted "
        f"in vain, {tally[Look.MISSED]} missed, and {tally[Look.UNWANTED]} returned though too rare."
    )
    return lattice.draw(state, [*legend, (style.PRUNED_REGION, "needs no count")], caption)
