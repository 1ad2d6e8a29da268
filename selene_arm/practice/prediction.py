"""Predict, then reveal: the learner taps the itemsets that Apriori never counts, and is marked."""

from collections.abc import Iterable, Mapping

from selene_arm.algorithms.census import Census
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.text import plural
from selene_arm.core.thresholds import min_count_of
from selene_arm.core.types import Database, Item, Threshold
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.fate_explainer import Reason, explain_itemsets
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
    prediction = Prediction(census, min_count_of(census.n_baskets, min_support, min_count))
    return Player(prediction.scene(), prediction.draw)


class Prediction:
    """Makes the scene and its still pictures. It needs no widget library."""

    def __init__(self, census: Census, min_count: int) -> None:
        self.trace, self.strip = census.trace(min_count), BasketStrip(census)
        # In item order: the usual order, by count, would give the answer away.
        note = "missed" if len(census.items) < 6 else "wrong"
        self.lattice = ItemsetLattice(census.items, widest_note=note, conventions=census.conventions)
        self.truth = self.lattice.state(self.trace)
        self.blank = LatticeState(dict.fromkeys(self.lattice.gids, Look.PLAIN))
        self.task = (
            f"Frequent means in at least {plural(min_count, 'basket')}. "
            "Tap each itemset that Apriori never counts."
        )

    def draw(self, values: Mapping[str, float]) -> Diagram:
        state = self.truth if values["marked"] else self.blank
        return self.lattice.draw(self.lattice.labels, state, _LEGEND, self.task)

    def scene(self) -> Scene:
        lattice, data = self.lattice, box_data(self.lattice, self.strip)
        scene = Scene("Predict the pruned region", values={"marked": 0}, stops={"marked": [0, 1]})
        scene.html = (
            markup.control_bar(
                '<span class="arm-grow arm-caption" data-id="task"></span>', button("", data_id="mark")
            )
            + markup.picture(lattice.draw(lattice.labels, self.blank, _LEGEND, self.task, data))
            + markup.tip_line()
            + self.strip.html()
        )
        # Before marking, a box lights its subsets whatever its fate, which gives nothing away.
        hints = {
            node: Reason(self.trace.conventions.show(node), lattice.above(node)) for node in lattice.gids
        }
        guessing = self._view(0, "Mark my picks", self.task, self.blank) | reason_state(lattice, hints)
        marked = self._view(1, "Try again", _SCORE.format(total=len(self.truth.pruned)), self.truth)
        marked |= reason_state(lattice, explain_itemsets(lattice, self.trace, lattice.gids))
        scene.follow("marked", {0: guessing, 1: marked})
        self._follow_picks(scene)
        return scene

    def _view(self, marked: int, label: str, task: str, state: LatticeState) -> State:
        return lattice_state(self.lattice, state, nodes=()) | {
            ("mark", "text"): label,
            ("mark", "data-set"): markup.at(marked=1 - marked),
            ("task", "html"): task,
        }

    def _follow_picks(self, scene: Scene) -> None:
        """Each box is a control of its own, which a tap turns on and off."""
        for node, gid in self.lattice.gids.items():
            pick = f"pick_{gid.partition('-')[2]}"
            scene.values[pick] = 0
            guessing: dict[float, State] = {}
            marked: dict[float, State] = {}
            for picked in (False, True):
                mark, note = _MARKS[picked, node in self.truth.pruned]
                guessing[picked] = {
                    (gid, "data-look"): (Look.CANDIDATE if picked else Look.PLAIN).name,
                    (gid, "text:-1"): "pick" if picked else "",
                    (gid, "data-set"): markup.at(**{pick: int(not picked)}),
                    (gid, "data-mark"): None,
                }
                marked[picked] = {
                    (gid, "data-look"): self.truth.looks[node].name,
                    (gid, "text:-1"): note or self.truth.notes[node],
                    (gid, "data-set"): None,
                    (gid, "data-mark"): mark,
                }
            scene.follow(pick, guessing, when={"marked": 0})
            scene.follow(pick, marked, when={"marked": 1})
