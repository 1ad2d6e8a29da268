"""The lattice under two sliders: minsup, and the bound of a constraint on the prices."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from math import ceil

from selene_arm.algorithms.constraint_trace import ConstraintTrace
from selene_arm.algorithms.constraints import CONVERTIBLE, Constraint
from selene_arm.core.thresholds import as_fraction
from selene_arm.core.types import Database, Item, Threshold
from selene_arm.figures.constraint_lattice import PRICED_OUT, ConstraintLattice
from selene_arm.figures.itemset_lattice import census_to_draw
from selene_arm.figures.ruled_area import round_ticks
from selene_arm.figures.svg_writer import svg_path
from selene_arm.widgets import markup
from selene_arm.widgets.lattice_states import BasketStrip, box_data, lattice_state
from selene_arm.widgets.player import Player
from selene_arm.widgets.scene import Scene, State, flag
from selene_arm.widgets.support_range import starting_count

# Every pair of stops is worked out ahead, so each slider has few.
_MOST_COUNTS, _MOST_BOUNDS = 6, 20
_NAMES = {
    "sum": "total price",
    "min": "lowest price",
    "max": "highest price",
    "avg": "average price",
    "range": "range of prices",
}


def explore_constraint(
    db: Database,
    prices: Mapping[Item, Threshold],
    constraint: str | None = None,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
) -> Player:
    """Prune by a constraint as if it were minsup, and see what that saves or loses.

    The view starts on `constraint`, such as "sum <= 6". Its traits are `min_support`, `bound` and
    `constraint`, which is a position in its menu.
    """
    census = census_to_draw(db)
    start_count = starting_count(census, min_support, min_count)
    start = Constraint.of(constraint or "sum <= 0", prices, census.items)
    if constraint is None:
        start = replace(start, bound=max(start.prices.values()))
    menu = _menu(start)
    view, plain = ConstraintLattice(census, [condition for condition, _ in menu]), cache(census.trace)
    counts = sorted(set(census.counts.values()) - {0})
    counts = sorted({*counts[:: ceil(len(counts) / _MOST_COUNTS)], start_count})
    dearest_basket = max(sum(start.prices[item] for item in basket) for basket in census.baskets)
    bounds = sorted(round_ticks(ceil(dearest_basket), _MOST_BOUNDS).keys() - {0} | {float(start.bound)})
    shares = {count / census.n_baskets: count for count in counts}

    def record(share: float, choice: int, bound: float) -> ConstraintTrace:
        condition, pruning = menu[choice]
        bounded = replace(condition, bound=as_fraction(bound))
        return ConstraintTrace(census, plain(shares[share]), bounded, pruning)

    def state(run: ConstraintTrace) -> State:
        shown = lattice_state(view.lattice, view.state(run), view.lattice.gids)
        for node, gid in view.lattice.gids.items():
            facts = view.facts(node, census, run.constraint.aggregate)
            shown[gid, "data-tip"] = f"{facts}. It is {run.outcome(node)}."
        return shown | {(PRICED_OUT, "d"): svg_path(view.priced_out(run)), ("caption", "text"): run.summary()}

    def animate(choice: int, scene: Scene) -> None:
        for share, count in shares.items():
            states = {bound: state(record(share, choice, bound)) for bound in bounds}
            scene.follow("bound", states, when={"constraint": choice, "count": count})

    scene, strip = Scene("A constraint on the lattice"), BasketStrip(census)
    controls = markup.control_bar(
        markup.slider(scene, "min_support", "minsup", shares, start_count / census.n_baskets),
        markup.menu(scene, "constraint", "prune by", [_title(*entry) for entry in menu]),
        markup.slider(scene, "bound", "dollars", bounds, float(start.bound)),
    )
    first = record(scene.values["min_support"], 0, scene.values["bound"])
    picture = markup.picture(view.draw(first, box_data(view.lattice, strip)))
    tip = markup.tip_line("Tap an itemset to see what became of it.")
    scene.html = controls + markup.caption() + tip + picture + strip.html()
    scene.follow("min_support", {share: flag("count", count) for share, count in shares.items()})
    for choice in range(len(menu)):
        scene.add(partial(animate, choice), {"constraint": choice}, is_slow=choice > 0)
    return Player(scene, scene.at_stops(lambda *stops: view.draw(record(*stops))))


def _menu(start: Constraint) -> list[tuple[Constraint, str]]:
    """The starting constraint and one of each kind, each with the pruning that is tried for it."""
    shapes = [(start.aggregate, start.is_at_most), ("sum", True), ("sum", False), ("avg", False)]
    menu = []
    for aggregate, is_at_most in dict.fromkeys(shapes):
        constraint = Constraint(start.prices, aggregate, is_at_most, Fraction())
        menu.append((constraint, "subsets"))
        if constraint.kind == CONVERTIBLE:
            menu.append((constraint, "prefixes"))
    return menu


def _title(constraint: Constraint, pruning: str) -> str:
    title = f"{_NAMES[constraint.aggregate]} {'at most' if constraint.is_at_most else 'at least'}"
    return f"{title}, {constraint.order_name}" if pruning == "prefixes" else title
