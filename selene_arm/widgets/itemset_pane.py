"""The itemset lattice under a minsup slider, whole or folded."""

from collections.abc import Mapping
from functools import cached_property, partial

from selene_arm.algorithms.trace import Trace
from selene_arm.core.types import Itemset
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.fate_explainer import explain_itemset
from selene_arm.figures.fates import FATE_LEGEND, describe, show_total
from selene_arm.figures.folded_lattice import FoldedLattice
from selene_arm.figures.itemset_lattice import ItemsetLattice
from selene_arm.figures.style import Look
from selene_arm.widgets import markup
from selene_arm.widgets.lattice_states import BasketStrip, Changes, box_data, reason_data
from selene_arm.widgets.scene import Scene, State, When
from selene_arm.widgets.support_range import SupportRange

_GO_LOWER = "For a lower threshold, pass it to explore_lattice."


class ItemsetPane:
    """`opens` gives the controls' values that show an itemset's rules."""

    def __init__(self, supports: SupportRange, strip: BasketStrip, opens: Mapping[Itemset, str]) -> None:
        self.supports, self.strip, self.opens = supports, strip, opens

    @cached_property
    def _whole(self) -> ItemsetLattice:
        return ItemsetLattice.by_count(self.supports.census)

    def draw(self, min_count: int, folded: bool) -> Diagram:
        trace = self.supports.trace(min_count)
        lattice = FoldedLattice(trace) if folded else self._whole
        return lattice.draw(lattice.state(trace), FATE_LEGEND, describe(trace))

    def animate_whole(self, scene: Scene, when: When) -> None:
        """The boxes stay where they are, so each stretch of the slider names only those that change."""
        lattice, changes, states = self._whole, Changes(self._whole), {}
        for trace in map(self.supports.trace, self.supports.turning_counts):
            now = lattice.state(trace)
            state = changes.to(now, partial(explain_itemset, lattice, trace)) | _tally(trace)
            for node in changes.stale:
                state[lattice.gids[node], "data-opens"] = self.opens.get(node) if node in now.kept else None
            states[trace.min_count / trace.n_baskets] = state
        caption = f"The lattice of {len(lattice.gids)} itemsets, each with its fate under Apriori"
        picture = lattice.draw(now, FATE_LEGEND, caption, box_data(lattice, self.strip))
        scene.fix({("itemset-view", "html"): markup.inline_svg(picture)}, when)
        scene.follow("min_support", states, when)

    def animate_folded(self, scene: Scene, when: When) -> None:
        """Each stretch of the slider has a picture of its own."""
        lowest, n = self.supports.lowest, self.supports.census.n_baskets
        states: dict[float, State] = {}
        for trace in map(self.supports.trace, self.supports.turning_counts):
            states[trace.min_count / n] = _tally(trace) | {("folded-view", "html"): self._folded(trace)}
        if lowest > 1:
            too_low = f"This view goes down to {lowest:,} baskets. {_GO_LOWER}"
            states[(lowest - 1) / n] = {("itemset-tally", "html"): too_low, ("folded-view", "html"): ""}
        scene.follow("min_support", states, when)

    def _folded(self, trace: Trace) -> str:
        lattice = FoldedLattice(trace)
        state, data = lattice.state(trace), box_data(lattice, self.strip)
        for node in lattice.gids:
            data[node] |= reason_data(lattice, explain_itemset(lattice, trace, node))
            if node in self.opens and state.looks[node] is Look.FREQUENT:
                data[node]["opens"] = self.opens[node]
        return markup.inline_svg(lattice.draw(state, FATE_LEGEND, describe(trace), data))


def _tally(trace: Trace) -> State:
    total, counted = 2 ** len(trace.items) - 1, len(trace.counts)
    never = f", <b>{total - counted:,}</b> never counted" if total < 10**5 else ""
    tally = (
        f"Apriori counts <b>{counted:,}</b> of brute force's <b>{show_total(total)}</b> itemsets: "
        f"<b>{len(trace.frequent):,}</b> frequent{never}."
    )
    return {("itemset-tally", "html"): tally}
