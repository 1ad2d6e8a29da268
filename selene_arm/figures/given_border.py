"""Some frequent itemsets and their negative border on the lattice, where no counts are known."""

from selene_arm.algorithms.border_trace import BorderTrace
from selene_arm.algorithms.recorder import record_apriori
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.folded_lattice import FoldedLattice
from selene_arm.figures.itemset_lattice import ItemsetLattice
from selene_arm.figures.style import Look

_MOST_ITEMS_UNFOLDED = 6
_LEGEND = (
    (Look.FREQUENT, "frequent in the sample"),
    (Look.RARE, "on the negative border"),
    (Look.NEVER_GENERATED, "has a subset that is not frequent"),
)


def border_diagram(record: BorderTrace) -> Diagram:
    """The border is just what Apriori would count in vain, so its run is what is drawn."""
    frequent = set(record.frequent)
    trace = record_apriori(
        [record.items],
        min_count=1,
        count=lambda candidates, _: {candidate: int(candidate in frequent) for candidate in candidates},
        conventions=record.conventions,
    )
    lattice = (
        ItemsetLattice(record.items, lambda node: node not in frequent, "✗", record.conventions)
        if len(record.items) <= _MOST_ITEMS_UNFOLDED
        else FoldedLattice(trace, unfolded=record.border)
    )
    state = lattice.state(trace)
    pruned = [node for node, look in state.looks.items() if look is Look.PRUNED]
    state.looks = {**state.looks, **dict.fromkeys(pruned, Look.NEVER_GENERATED)}
    state.notes = {node: note.strip("01✂") for node, note in state.notes.items()}
    return lattice.draw(state, _LEGEND, record.table().caption)
