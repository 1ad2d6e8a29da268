"""Predict, then reveal: the learner taps the itemsets that Apriori never counts, and is marked."""

from collections.abc import Iterable

from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.text import plural
from selene_arm.core.thresholds import min_count_of
from selene_arm.core.types import Database, Item, Itemset, Threshold
from selene_arm.figures.fate_explainer import Reason, explain_itemset
from selene_arm.figures.fates import FATE_LEGEND
from selene_arm.figures.itemset_lattice import ItemsetLattice, census_to_draw
from selene_arm.figures.lattice import LatticeState
from selene_arm.figures.legend import LegendEntry
from selene_arm.figures.style import Look
from selene_arm.widgets import markup
from selene_arm.widgets.elements import button
from selene_arm.widgets.lattice_states import BasketStrip, box_data, lattice_state, reason_state
from selene_arm.widgets.player import Player
from selene_arm.widgets.scene import Scene, State

_LEGEND: list[LegendEntry] = [(Look.CANDIDATE, "your pick"), *FATE_LEGEND[:5]]
# (picked, never counted) -> the mark, and the note in the box
_MARKS = {
    (True, True): ("right", "✓"),
    (False, True): ("missed", "missed"),
    (True, False): ("wrong", "wrong"),
    (False, False): ("", ""),
}
_CAPTION = '<span class="arm-grow arm-caption" data-id="task"></span>'
_TASK = "Frequent means in at least {baskets}. Tap each itemset that Apriori never counts."
_SCORE = """You found <b data-tally="[data-mark=right]"></b> of the <b>{total}</b> that are never counted,
missed <b data-tally="[data-mark=missed]"></b>,
and picked <b data-tally="[data-mark=wrong]"></b> that Apriori counts."""


def predict_lattice(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    items: Iterable[Item] | None = None,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> Player:
    """Tap every itemset that you think is never counted, then have the picture marked."""
    census = census_to_draw(db, items, order, conventions)
    min_count = min_count_of(census.n_baskets, min_support, min_count)
    trace, strip = census.trace(min_count), BasketStrip(census)
    # In item order: the usual order, by count, would give the answer away.
    widest_note = "missed" if len(census.items) < 6 else "wrong"
    lattice = ItemsetLattice(census.items, widest_note=widest_note, conventions=census.conventions)
    blank, truth = LatticeState(dict.fromkeys(lattice.gids, Look.PLAIN)), lattice.state(trace)
    task = _TASK.format(baskets=plural(min_count, "basket"))

    scene = Scene("Predict the pruned region", values={"marked": 0}, stops={"marked": [0, 1]})
    picture = markup.picture(lattice.draw(blank, _LEGEND, task, box_data(lattice, strip)))
    bar = markup.control_bar(_CAPTION, button("", data_id="mark"))
    scene.html = bar + picture + markup.tip_line() + strip.html()

    # Before marking, a box lights its subsets whatever its fate, which gives nothing away.
    hints = {node: Reason(census.conventions.show(node), lattice.above(node)) for node in lattice.gids}
    guessing = lattice_state(lattice, blank, nodes=()) | _bar_state(task, "Mark my picks", leads_to=1)
    guessing |= reason_state(lattice, hints)
    score = _SCORE.format(total=len(truth.pruned))
    marked = lattice_state(lattice, truth, nodes=()) | _bar_state(score, "Try again", leads_to=0)
    marked |= reason_state(lattice, {node: explain_itemset(lattice, trace, node) for node in lattice.gids})
    scene.follow("marked", {0: guessing, 1: marked})
    for node, gid in lattice.gids.items():
        _follow_pick(scene, gid, node, truth)
    return Player(scene, lambda at: lattice.draw(truth if at["marked"] else blank, _LEGEND, task))


def _bar_state(caption: str, label: str, leads_to: int) -> State:
    return {
        ("mark", "text"): label,
        ("mark", "data-set"): markup.at(marked=leads_to),
        ("task", "html"): caption,
    }


def _follow_pick(scene: Scene, gid: str, node: Itemset, truth: LatticeState) -> None:
    """Each box is a control of its own, which a tap turns on and off."""
    pick = f"pick_{gid.partition('-')[2]}"
    scene.values[pick] = 0
    guessing: dict[float, State] = {}
    marked: dict[float, State] = {}
    for picked in (False, True):
        mark, note = _MARKS[picked, node in truth.pruned]
        guessing[picked] = {
            (gid, "data-look"): (Look.CANDIDATE if picked else Look.PLAIN).name,
            (gid, "text:-1"): "pick" if picked else "",
            (gid, "data-set"): markup.at(**{pick: int(not picked)}),
            (gid, "data-mark"): None,
        }
        marked[picked] = {
            (gid, "data-look"): truth.looks[node].name,
            (gid, "text:-1"): note or truth.notes[node],
            (gid, "data-set"): None,
            (gid, "data-mark"): mark,
        }
    scene.follow(pick, guessing, when={"marked": 0})
    scene.follow(pick, marked, when={"marked": 1})
