"""The rule lattice of a chosen itemset, and the table of all rules, under a minconf slider."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, partial
from html import escape

from selene_arm.algorithms.rule_trace import RuleTrace
from selene_arm.core import measures
from selene_arm.core.text import show_number, show_ratio
from selene_arm.core.types import Itemset
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.fate_explainer import Reason, explain_rule
from selene_arm.figures.lattice import MAX_ITEMS
from selene_arm.figures.rule_lattice import RULE_LEGEND, TOP, RuleLattice, seating_by_confidence
from selene_arm.helpers import generate_rules
from selene_arm.results.rule_tables import FRACTIONS_UP_TO
from selene_arm.widgets import markup
from selene_arm.widgets.lattice_states import BasketStrip, Changes, box_data, lattice_state, reason_state
from selene_arm.widgets.scene import Scene, State, flag
from selene_arm.widgets.support_range import SupportRange

_SPANS = {2: "half", 3: "half", 4: "most"}  # how much of the width a lattice takes, by its number of items
_UNTESTED = "This rule is never tested, because its itemset is too rare at this minsup."


class RulePane:
    """Of few items, one lattice is drawn for each size of itemset, and relabelled for the chosen one."""

    def __init__(self, supports: SupportRange, strip: BasketStrip) -> None:
        self.supports, self.strip, self.counts = supports, strip, supports.frequent
        self.census, self.conventions = supports.census, supports.census.conventions
        self.itemsets = self.conventions.listed(s for s in self.counts if 2 <= len(s) <= MAX_ITEMS)
        self.opens = {itemset: markup.at(itemset=i, view=1) for i, itemset in enumerate(self.itemsets)}
        most = max(self.counts.values(), default=0)
        self._laid_out = cache(partial(RuleLattice, n_baskets=most, conventions=self.conventions))

    def most_telling(self, min_count: int, min_confidence: Fraction) -> int:
        """The frequent itemset to open on: one whose rules show as many different fates as can be."""

        def appeal(itemset: Itemset) -> tuple[bool, int, int]:
            is_frequent, n_fates = self.counts[itemset] >= min_count, 0
            if is_frequent and len(itemset) <= 5:
                tested = self._trace(itemset, min_confidence).tested
                n_fates = len(set(tested.values())) + (len(tested) < 2 ** len(itemset) - 2)
            return is_frequent, n_fates, -abs(len(itemset) - 4)

        return self.itemsets.index(max(self.itemsets, key=appeal)) if self.itemsets else 0

    def draw(self, itemset: Itemset, min_count: int, min_confidence: Fraction) -> Diagram:
        lattice, count = self._lattice(itemset), self.counts[itemset]
        if count < min_count:
            caption = f"{self.conventions.show(itemset)} is too rare for rules."
            return lattice.draw(lattice.too_rare(count), RULE_LEGEND, caption)
        trace = self._trace(itemset, min_confidence)
        return lattice.draw(lattice.state(trace), RULE_LEGEND, trace.summary())

    def animate(self, scene: Scene, positions: Iterable[int]) -> None:
        """Make `rule-view` and `rule-tally` follow the controls, for these entries of the menu."""
        examples: dict[RuleLattice, int] = {}  # the first position that each layout serves, which names it
        for position in positions:
            itemset, chosen = self.itemsets[position], {"view": 1, "itemset": position}
            lattice = self._lattice(itemset)
            fixed = flag("lattice", examples.setdefault(self._layout(itemset), position))
            for node, gid in lattice.gids.items():
                fixed |= {(gid, f"text:{i}"): line for i, line in enumerate(lattice.labels[node])}
                antecedent = itemset if node == TOP else lattice.rules[node][0]
                fixed[gid, "data-lights"] = self.strip.holding(antecedent)
            scene.fix(fixed, chosen)
            enough = {self.counts[itemset] / self.census.n_baskets: flag("too_rare", "")}
            scene.follow("min_support", {1: flag("too_rare", "yes")} | enough, chosen)
            scene.follow("min_confidence", self._stretches(lattice, itemset), chosen)
        for position in examples.values():
            self._show_lattice(scene, position)

    def _show_lattice(self, scene: Scene, position: int) -> None:
        """Draw a layout, and say what overrides its stretches while the itemset is too rare."""
        example = self.itemsets[position]
        lattice, caption = self._lattice(example), f"The lattice of the rules of {len(example)} items"
        too_rare = lattice.too_rare(self.counts[example])
        diagram = lattice.draw(too_rare, RULE_LEGEND, caption, box_data(lattice))
        span = _SPANS.get(len(example), "all")
        shown: State = {("rule-view", "html"): markup.inline_svg(diagram), ("stage", "data-span"): span}
        scene.fix(shown, {"lattice": position})
        untested = lattice_state(lattice, too_rare, lattice.rules)
        untested |= reason_state(lattice, dict.fromkeys(lattice.rules, Reason(_UNTESTED, ())))
        untested[lattice.gids[TOP], "data-look"] = too_rare.looks[TOP].name
        untested["rule-tally", "html"] = "<b>Too rare</b> at this minsup, so no rule is tested."
        scene.fix(untested, {"lattice": position, "too_rare": "yes"})

    def _stretches(self, lattice: RuleLattice, itemset: Itemset) -> dict[float, State]:
        """A state for each confidence that one of the rules has."""
        confidences = {Fraction(self.counts[itemset], self.counts[x]) for x, _ in lattice.rules.values()}
        changes, states = Changes(lattice), {}
        for confidence in sorted({Fraction(1), *confidences}):
            trace = self._trace(itemset, confidence)
            state = changes.to(lattice.state(trace), partial(explain_rule, lattice, trace))
            tested = f"<b>{len(trace.tested)}</b> of <b>{len(lattice.rules)}</b> rules tested"
            state["rule-tally", "html"] = f"{tested}, <b>{len(trace.strong)}</b> strong."
            states[float(confidence)] = state
        return states

    def animate_all(self, scene: Scene) -> None:
        """Animate every entry of the menu, and list the rules by lift. A click on one opens its lattice."""
        self.animate(scene, range(len(self.itemsets)))
        counts, n = self.counts, self.census.n_baskets
        is_small = n <= FRACTIONS_UP_TO  # then shares are written as fractions
        ratio_width = 0.64 * len(f"{n}/{n}") if is_small else 0
        scene.fix({("table", "style"): f"--ratio:{ratio_width:.1f}em", ("table", "hidden"): None})
        if self.supports.lowest > 1:  # below the slider's range, the table would lack rules
            too_low = (self.supports.lowest - 1) / n
            scene.follow("min_support", {too_low: {("table", "hidden"): ""}, 1: {("table", "hidden"): None}})
        names = {itemset: escape(self.conventions.show(itemset)) for itemset in counts}
        rows = []
        for itemset in (itemset for itemset in counts if len(itemset) > 1):
            opens = f' data-set="{escape(self.opens[itemset])}"' if itemset in self.opens else ""
            for x, y in generate_rules(itemset):
                both, with_x = counts[itemset], counts[x]
                lift, shares = measures.lift(both, with_x, counts[y], n), (both / n, both / with_x)
                shown = (f"{both}/{n}", show_ratio(both, with_x)) if is_small else map(show_number, shares)
                cells = f"{names[x]} → {names[y]}", *shown, show_number(lift)
                rows.append(((-lift, -both), f"<tr{opens}><td>{'<td>'.join(cells)}</tr>", shares))
        rows.sort(key=lambda row: row[0])
        scene.list_rows(("min_support", "min_confidence"), (row[1:] for row in rows))

    def _lattice(self, itemset: Itemset) -> RuleLattice:
        return self._layout(itemset).seated(seating_by_confidence(itemset, self.counts))

    def _layout(self, itemset: Itemset) -> RuleLattice:
        items = self.census.items if len(self.census.items) <= MAX_ITEMS else itemset
        return self._laid_out(len(itemset), items)

    def _trace(self, itemset: Itemset, min_confidence: Fraction) -> RuleTrace:
        return RuleTrace(self.counts, itemset, min_confidence, conventions=self.conventions)
