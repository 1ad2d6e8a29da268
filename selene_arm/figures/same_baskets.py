"""The frequent itemsets in regions: those of one region are in exactly the same baskets."""

from itertools import cycle

from selene_arm.algorithms.closed_trace import ClosedTrace
from selene_arm.algorithms.lattice_graph import lattice_edges
from selene_arm.core.text import plural
from selene_arm.figures.diagram import Diagram, require_small
from selene_arm.figures.itemset_lattice import ItemsetLattice
from selene_arm.figures.lattice import LatticeState
from selene_arm.figures.shapes import Lines, Region
from selene_arm.figures.style import Look, Pen

_TINTS = ("#f9d48c", "#a5dfc9", "#e7bad7", "#b3dcf5", "#f5b99a", "#d9d98a", "#c9c3ee")
_MARGIN = 7  # of a region round each of its boxes
_MOST_ITEMSETS = 63
_LEGEND = (
    (_TINTS[0], "a region: the same baskets"),
    (Look.FREQUENT, "● closed: its largest itemset"),
    (Look.CANDIDATE, "▲ generator: a smallest one"),
)


def same_baskets_diagram(record: ClosedTrace) -> Diagram:
    """Each region of a record from `trace_closed`, with its closed itemset and its generators."""
    regions = {closed: [z for z in members if z] for closed, members in record.regions.items() if closed}
    if not regions:
        raise ValueError(f"No itemset is in {plural(record.min_count, 'basket')}. Lower the threshold.")
    require_small(sum(map(len, regions.values())), _MOST_ITEMSETS, "frequent itemsets")
    # Rare items first, so that a region's itemsets stand side by side and under each other.
    items = sorted(record.conventions.arrange(set().union(*regions)), key=lambda item: record.frequent[item,])
    nodes = {z: sorted(map(items.index, closed)) for closed, members in regions.items() for z in members}
    note = f"{max(record.frequent.values())}▲●"
    lattice = ItemsetLattice(tuple(items), nodes.get, note, record.conventions, only=nodes, margin=_MARGIN)
    looks, notes, generators = {}, {}, record.generators
    for node in nodes:
        looks[node], notes[node] = Look.PLAIN, str(record.frequent[node])
        if node in generators:
            looks[node], notes[node] = Look.CANDIDATE, notes[node] + "▲"
        if node in regions:
            looks[node], notes[node] = Look.FREQUENT, notes[node] + "●"
    caption = (
        f"At count {record.min_count:,}: {plural(len(nodes), 'frequent itemset')} "
        f"in {plural(len(regions), 'region')}, with {plural(len(nodes.keys() & generators), 'generator')}."
    )
    diagram = lattice.draw(LatticeState(looks, notes, has_border=False), _LEGEND, caption)
    several = [members for members in regions.values() if len(members) > 1]
    for members, tint in zip(several, cycle(_TINTS)):
        bands = Lines([lattice.edges[edge] for edge in lattice_edges(members)], Pen(tint, 3 * _MARGIN))
        surrounds = [lattice.frames[node].corners(_MARGIN) for node in members]
        # Only a shape with an id follows its boxes when a phone wraps the rows.
        diagram.shapes[:0] = [bands, Region(surrounds, tint, f"{lattice.gids[members[0]]}-region")]
    return diagram
