"""Apriori one step at a time: the lattice, the level's table and a caption, in step."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from html import escape

from selene_arm.algorithms.census import Census
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.garbage_collector import collector_paused
from selene_arm.core.types import Database, Item, Itemset, Threshold
from selene_arm.figures.apriori_steps import STEP_LEGEND, Step, apriori_steps
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.fate_explainer import Reason, explain_itemset
from selene_arm.figures.folded_lattice import FoldedLattice
from selene_arm.figures.itemset_lattice import ItemsetLattice, census_to_draw, is_folded
from selene_arm.figures.style import Look
from selene_arm.widgets import markup
from selene_arm.widgets.elements import button
from selene_arm.widgets.lattice_states import BasketStrip, Changes, box_data
from selene_arm.widgets.player import Player
from selene_arm.widgets.scene import Scene, State, When, flag
from selene_arm.widgets.support_range import MOST_FREQUENT, starting_count

_COARSE, _FINE = {"by_candidate": 0}, {"by_candidate": 1}
_MOST_CANDIDATES_AT_ONCE = 80  # with more, their steps are made once the first picture is on screen


@collector_paused()
def step_through(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    join: str = "prefix",
    items: Iterable[Item] | None = None,
    by_candidate: bool = False,
    folded: bool | None = None,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> Player:
    """Generate, prune, count and filter, level by level or `by_candidate`. A button switches between them.

    The trait `step` counts the steps of the levels from 0, and `candidate_step` the finer ones.
    """
    census = census_to_draw(db, items, order, conventions, whole=folded is False)
    steps = StepThrough(census, starting_count(census, min_support, min_count), join, folded)
    return Player(steps.scene(by_candidate), steps.draw)


class StepThrough:
    """Makes the scene and its still pictures.

    The rows are in item order: the usual order, by count, would give the answer away.
    """

    def __init__(
        self, census: Census, min_count: int, join: str = "prefix", folded: bool | None = None
    ) -> None:
        self.census, self.trace = census, census.trace(min_count, join, MOST_FREQUENT)
        note = f"{max(self.trace.counts.values())}✗"
        self.lattice = (
            FoldedLattice(self.trace, by_count=False)
            if is_folded(census.items, folded)
            else ItemsetLattice(census.items, widest_note=note, conventions=census.conventions)
        )
        self.strip = BasketStrip(census)
        self.fine_steps = apriori_steps(census, self.trace, self.lattice)
        self.steps = [step for step in self.fine_steps if step.candidate is None]
        self._final_reason = cache(partial(explain_itemset, self.lattice, self.trace))
        listed = {itemset for step in self.steps for itemset in step.table}
        self._names = {itemset: escape(census.conventions.show(itemset)) for itemset in listed}

    def draw(self, values: Mapping[str, int]) -> Diagram:
        name, steps = ("candidate_step", self.fine_steps) if values["by_candidate"] else ("step", self.steps)
        step = steps[min(max(values[name], 0), len(steps) - 1)]
        return self.lattice.draw(step.state, STEP_LEGEND, f"{step.title}. {step.caption}")

    def scene(self, by_candidate: bool = False) -> Scene:
        scene = Scene("Apriori, step by step", values={"by_candidate": int(by_candidate)})
        lattice, coarse, fine = self.lattice, markup.at(by_candidate=0), markup.at(by_candidate=1)
        last = self.steps[-1].state
        picture = lattice.draw(last, STEP_LEGEND, "The itemset lattice", box_data(lattice))
        scene.html = (
            markup.control_bar(
                markup.stepper(scene, len(self.steps), data_when=coarse),
                markup.step_slider(scene, len(self.fine_steps), "candidate_step", data_when=fine),
                button("One candidate at a time", data_id="pace", data_pressed=fine),
            )
            + markup.caption(lines=2)
            + f'<div class="arm-above-ledger">{markup.picture(picture)}{markup.tip_line()}</div>'
            + self.strip.html()
            + '<div class="arm-ledger" data-id="ledger"></div>'
        )
        scene.stepper = "candidate_step" if by_candidate else "step"
        # A stored picture shows the first join that has a prefix, or else the end.
        joins = (i for i, step in enumerate(self.fine_steps) if len(step.candidate or ()) > 2)
        scene.still["candidate_step"] = next(joins, len(self.fine_steps) - 1)
        self._follow_pace(scene)
        self._animate("step", self.steps, _COARSE, scene)
        is_slow = not by_candidate and len(self.trace.counts) > _MOST_CANDIDATES_AT_ONCE
        scene.add(partial(self._animate, "candidate_step", self.fine_steps, _FINE), _FINE, is_slow)
        return scene

    def _follow_pace(self, scene: Scene) -> None:
        """A change of pace keeps the place: the coarse step under way, or the fine one just shown."""
        to_fine: dict[float, State] = {}
        to_coarse: dict[float, State] = {}
        for step, place in enumerate(i for i, fine in enumerate(self.fine_steps) if fine.candidate is None):
            to_fine[step] = {("pace", "data-set"): markup.at(by_candidate=1, candidate_step=place)}
            to_coarse[place] = {("pace", "data-set"): markup.at(by_candidate=0, step=step)}
        scene.follow("step", to_fine, _COARSE)
        scene.follow("candidate_step", to_coarse, _FINE)
        scene.follow("by_candidate", {0: flag("stepper", "step"), 1: flag("stepper", "candidate_step")})

    def _animate(self, control: str, steps: Sequence[Step], when: When, scene: Scene) -> None:
        changes = Changes(self.lattice)
        states: dict[float, State] = {}
        for number, step in enumerate(steps):
            state = changes.to(step.state, partial(self._explain, step)) | self.strip.lit_for(step.counted)
            state["caption", "html"] = f"<b>{step.title}.</b> {escape(step.caption)}"
            state["ledger", "html"] = "".join(
                f'<div data-look="{step.state.looks[itemset].name}"><span>{self._names[itemset]}</span>'
                f"<b>{escape(remark)}</b></div>"
                for itemset, remark in step.table.items()
            )
            states[number] = state
        scene.follow(control, states, when)

    def _explain(self, step: Step, node: Itemset) -> Reason:
        """A box is explained once it has its fate."""
        look = step.state.looks[node]
        if look is not self.steps[-1].state.looks[node]:
            return Reason("", ())
        reason = self._final_reason(node)
        leads_to_unseen = step.state.unseen is not None and look is Look.RARE
        return reason._replace(cone=()) if leads_to_unseen else reason
