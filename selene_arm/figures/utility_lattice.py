"""Utility and its bound on the lattice."""

from collections.abc import Iterable

from selene_arm.algorithms.beyond.utility import Receipt, checked_receipts, two_phase
from selene_arm.core.text import plural
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.itemset_lattice import ItemsetLattice, census_to_draw
from selene_arm.figures.lattice import BORDER_PEN
from selene_arm.figures.style import Look

_LEGEND = (
    (Look.BLANK, "in a box: utility ≤ bound"),
    (Look.FREQUENT, "high utility"),
    (Look.RARE, "high bound, low utility"),
    (Look.NEVER_GENERATED, "low bound"),
    (BORDER_PEN, "border of the bound"),
)


class UtilityLattice:
    """Every itemset with its utility and its bound, highest bound first."""

    def __init__(self, receipts: Iterable[Receipt]) -> None:
        self.receipts = checked_receipts(receipts)
        items = census_to_draw([list(receipt) for receipt in self.receipts]).items
        self.everything = two_phase(self.receipts, min_utility=1)
        bounds = self.everything.bounds
        utilities, note = self.everything.utilities, "{0} ≤ {0}✗".format(max(bounds.values(), default=0))
        self.lattice = ItemsetLattice(items, lambda node: -bounds.get(node, 0), note)
        self._numbers = {z: f"{utilities.get(z, 0)} ≤ {bounds.get(z, 0)}" for z in self.lattice.frames}

    def draw(self, min_utility: int) -> Diagram:
        found, n_itemsets = two_phase(self.receipts, min_utility), len(self._numbers)
        looks = dict.fromkeys(found.bounds, Look.RARE) | dict.fromkeys(found.itemsets, Look.FREQUENT)
        state = self.lattice.shaded(looks, self._numbers, kept=found.bounds, counted=found.bounds)
        caption = (
            f"At a utility of {min_utility:,}, phase one keeps {len(found.bounds)} of "
            f"{plural(n_itemsets, 'itemset')} by their bound, and phase two keeps {len(found.itemsets)}."
        )
        return self.lattice.draw(state, _LEGEND, caption)
