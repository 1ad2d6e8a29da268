"""A search under a constraint on the lattice: minsup prunes one region, and the prices a second."""

from collections.abc import Mapping
from fractions import Fraction

from selene_arm.algorithms.census import Census
from selene_arm.algorithms.constraint_trace import ConstraintTrace
from selene_arm.algorithms.constraints import Constraint, show_price
from selene_arm.algorithms.lattice_graph import parents
from selene_arm.core.text import plural
from selene_arm.core.types import Itemset
from selene_arm.figures import style
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.itemset_lattice import ItemsetLattice
from selene_arm.figures.lattice import LatticeState
from selene_arm.figures.shapes import Polyline, Region
from selene_arm.figures.style import Look
from selene_arm.figures.text_size import text_width

PRICED_OUT = "priced-out"  # the id of the second region
_PRICED_OUT_COLOUR = "#efc6e0"
_LEGEND = (
    (Look.FREQUENT, "found"),
    (Look.ALARM, "wanted, but lost"),
    (Look.UNWANTED, "frequent, not wanted"),
    (Look.RARE, "too rare"),
    (style.PRUNED_REGION, "pruned by minsup"),
    (_PRICED_OUT_COLOUR, "pruned by the constraint"),
)


class ConstraintLattice:
    """A box shows what the constraint measures, such as the sum of the itemset's prices."""

    def __init__(self, census: Census, constraints: list[Constraint]) -> None:
        self._prices = {
            constraint.aggregate: {node: f"${show_price(constraint.value(node))}" for node in census.counts}
            for constraint in constraints
        }
        widest = max((text for texts in self._prices.values() for text in texts.values()), key=text_width)

        def place(node: Itemset) -> tuple[int, int, Fraction]:
            """Keeps the region that minsup prunes in one piece, with the dear itemsets next to it."""
            return -min(map(census.count, parents(node))), -census.count(node), constraints[0].value(node)

        self.lattice = ItemsetLattice(census.items, place, f"{widest}✗", census.conventions)

    def state(self, record: ConstraintTrace) -> LatticeState:
        plain, prices = record.plain, self._prices[record.constraint.aggregate]
        looks = dict.fromkeys(plain.counts, Look.PRUNED)
        looks |= {z: Look.UNWANTED if n >= plain.min_count else Look.RARE for z, n in record.counts.items()}
        looks |= dict.fromkeys(record.frequent, Look.FREQUENT) | dict.fromkeys(record.lost, Look.ALARM)
        return self.lattice.shaded(looks, prices, kept=record.frequent, counted=plain.counts | record.counts)

    def priced_out(self, record: ConstraintTrace) -> list[Polyline]:
        """The region of the candidates that plain Apriori counts, and this run does not."""
        return self.lattice.region(record.plain.counts.keys() - record.counts.keys())

    def draw(
        self, record: ConstraintTrace, data: Mapping[Itemset, Mapping[str, str]] | None = None
    ) -> Diagram:
        diagram = self.lattice.draw(self.state(record), _LEGEND, record.summary(), data)
        diagram.shapes.insert(0, Region(self.priced_out(record), _PRICED_OUT_COLOUR, PRICED_OUT))
        return diagram

    def facts(self, node: Itemset, census: Census, aggregate: str) -> str:
        """What is true of an itemset at every threshold."""
        price, baskets = self._prices[aggregate][node], plural(census.counts[node], "basket")
        return f"{census.conventions.show(node)} is in {baskets}, with {aggregate} {price}"
