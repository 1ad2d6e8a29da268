"""The lattice of one itemset's rules, coloured by what rule generation did to each."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import combinations
from math import ceil, comb
from typing import TYPE_CHECKING, Self

from selene_arm.algorithms.lattice_graph import lattice_edges
from selene_arm.algorithms.rule_generation import rule_from
from selene_arm.algorithms.rule_trace import RuleFate, RuleTrace
from selene_arm.core.baskets import as_itemset, as_split
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.text import plural, show_itemset
from selene_arm.core.thresholds import DEFAULT_MIN_CONFIDENCE
from selene_arm.core.types import Database, Item, Itemset, Split, Threshold
from selene_arm.figures import style
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.fates import itemset_ids
from selene_arm.figures.labels import Names
from selene_arm.figures.lattice import BORDER_PEN, MAX_ITEMS, RULES_OUT, Diamond, Lattice, LatticeState
from selene_arm.figures.legend import LegendEntry
from selene_arm.figures.style import Look
from selene_arm.figures.text_size import SMALLEST_FONT, text_width
from selene_arm.tracing import trace_rules

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LOOKS = {RuleFate.STRONG: Look.FREQUENT, RuleFate.WEAK: Look.RARE, RuleFate.PRUNED: Look.PRUNED}
RULE_LEGEND: list[LegendEntry] = [
    (Look.FREQUENT, "strong"),
    (Look.RARE, "tested, weak"),
    (Look.PRUNED, "pruned, never tested"),
    (RULES_OUT, "rules out"),
    (BORDER_PEN, "border"),
]
TOP: Itemset = ()  # the node of the itemset itself
_WIDTHS = {2: 720, 3: 720, 4: 800, 5: 1100, 6: 1200, 7: 1400, 8: 1400}
_ARROW = "→"


class RuleLattice(Lattice):
    """The rules of any itemset of one size. A node is the seats of the items in its consequent.

    Items take their seats in order of the confidence of the rule that predicts them alone. The weakest
    then sit at the right of every row, and what they prune is one block.
    """

    rules: dict[Itemset, Split]  # at each node below the top, once items are `seated`
    nodes: dict[Split, Itemset]  # the other way round

    def __init__(
        self, size: int, items: Itemset, n_baskets: int = 0, conventions: Conventions = DEFAULT_CONVENTIONS
    ) -> None:
        self.conventions = conventions
        diamond = Diamond(_WIDTHS[size], most := comb(size, size // 2))
        tightest = diamond.room(most)
        # Beside the consequent where there is room; on a line of its own in the crowded lattices.
        self._arrow_apart = size > 5
        arrow_width = 0 if self._arrow_apart else 1.2 * text_width(_ARROW)
        long_note = f"{n_baskets}/{n_baskets} = 0.667 ✗"
        self._long_notes = text_width(long_note, bold=True) * SMALLEST_FONT <= tightest
        note_width = text_width(long_note if self._long_notes else ".67✗", bold=True) if n_baskets else 1
        names = Names.fitting(conventions.arrange(items), tightest - 15 * arrow_width, tightest / note_width)
        self._per_line: list[tuple[int, int]] = []
        rows = []
        for k in range(size):
            nodes = sorted(combinations(range(size), k), key=lambda node: node[::-1])
            arrow, room = arrow_width * names.font_size, diamond.room(len(nodes))
            left, right = names.per_line(size - k, room), names.per_line(k or 1, room - arrow)
            self._per_line.append((left, right))
            n_lines = ceil((size - k) / left) + ceil(k / right) + (1 if n_baskets else 0)
            n_lines += 1 if k and self._arrow_apart else 0
            widths = names.line_width(left), names.line_width(right) + arrow, note_width * names.font_size
            top_note = 0 if k else text_width(plural(n_baskets, "basket"), bold=True) * names.font_size
            rows += diamond.rows(f"|Y|={k}" if k else "", nodes, n_lines, max(*widths, top_note))
        self.body_height = 440 if size <= 5 else 600
        ids = itemset_ids(tuple(range(size)), (node for row in rows for node in row.nodes))
        super().__init__(f"rule{size}", rows, lattice_edges(ids), ids, names, diamond.width, n_baskets > 0)

    def seated(self, seating: Sequence[Item]) -> Self:
        """The same layout, with the rules and the labels that it has when the items sit in this order."""
        lattice, itemset, arranged = copy(self), tuple(sorted(seating)), self.conventions.arrange(seating)
        consequents = {node: sorted(seating[int(seat)] for seat in node) for node in self.frames if node}
        lattice.rules = {node: rule_from(itemset, tuple(y)) for node, y in consequents.items()}
        lattice.nodes = {rule: node for node, rule in lattice.rules.items()}
        lattice.labels = {TOP: self.names.lines(arranged, self._per_line[0][0])}
        for node, (x, y) in lattice.rules.items():
            left, right = self._per_line[len(node)]
            antecedent = self.names.lines([item for item in arranged if item in x], left)
            first, *rest = self.names.lines([item for item in arranged if item in y], right)
            arrow = [_ARROW, first] if self._arrow_apart else [f"{_ARROW} {first}"]
            lattice.labels[node] = [*antecedent, *arrow, *rest]
        return lattice

    def state(self, trace: RuleTrace) -> LatticeState:
        looks = {TOP: Look.CHOSEN} | {node: _LOOKS[trace.fate(rule)] for node, rule in self.rules.items()}
        notes = {node: self._note(rule, trace, looks[node].symbol) for node, rule in self.rules.items()}
        notes[TOP] = plural(trace.counts[trace.itemset], "basket")
        kept = [TOP, *(node for node in self.rules if looks[node] is Look.FREQUENT)]
        return LatticeState(looks, notes, kept, [node for node in self.rules if looks[node] is Look.PRUNED])

    def _note(self, rule: Split, trace: RuleTrace, symbol: str) -> str:
        if rule not in trace.tested:
            return symbol
        if self._long_notes:
            return f"{trace.show_confidence(rule)} {symbol}".strip()
        # Cut off, not rounded: a weak rule must not seem to reach the threshold.
        hundredths = 100 * trace.counts[trace.itemset] // trace.counts[rule[0]]
        return ("1" if hundredths == 100 else f".{hundredths:02}") + symbol

    def too_rare(self, count: int) -> LatticeState:
        """An itemset that is not frequent has none of its rules tested."""
        looks = {TOP: Look.RARE} | dict.fromkeys(self.rules, Look.NEVER_GENERATED)
        return LatticeState(looks, {TOP: plural(count, "basket")}, pruned=self.rules)


def seating_by_confidence(itemset: Itemset, counts: Mapping[Itemset, int]) -> list[Item]:
    return sorted(itemset, key=lambda item: counts[rule_from(itemset, (item,))[0]])


def rule_lattice_diagram(trace: RuleTrace, *, blank: bool = False) -> Diagram:
    """A record on its lattice. A `blank` one, for a worksheet, is in item order with room to write."""
    itemset, conventions = _drawable(trace.itemset), trace.conventions
    lattice = RuleLattice(len(itemset), itemset, max(trace.counts.values()), conventions)
    if blank:
        state = LatticeState(dict.fromkeys(lattice.frames, Look.PLAIN))
        caption = f"The lattice of the rules of {conventions.show(itemset)}, to fill in"
        return lattice.seated(conventions.arrange(itemset)).draw(state, [], caption)
    lattice = lattice.seated(seating_by_confidence(itemset, trace.counts))
    return lattice.draw(lattice.state(trace), RULE_LEGEND, trace.summary())


def draw_rule_lattice(
    db: Database | None = None,
    itemset: Iterable[Item] | None = None,
    min_confidence: Threshold = DEFAULT_MIN_CONFIDENCE,
    *,
    weak: Split | None = None,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
    ax: "Axes | None" = None,
) -> "Figure":
    """Draw every rule of one itemset with its fate. With no baskets, shade what one `weak` rule prunes."""
    if db is None and weak is not None:
        x, y = as_split(weak)
        return _implication((x, y), conventions.for_items(x + y, order)).figure(ax)
    if db is None or itemset is None or weak is not None:
        raise ValueError("Pass baskets and an itemset; or else only a rule as weak=(X, Y).")
    trace = trace_rules(db, _drawable(itemset), min_confidence, order=order, conventions=conventions)
    return rule_lattice_diagram(trace).figure(ax)


def _implication(weak: Split, conventions: Conventions) -> Diagram:
    itemset, seating = _drawable(weak[0] + weak[1]), weak[0] + weak[1]
    lattice = RuleLattice(len(itemset), itemset, conventions=conventions).seated(seating)
    pruned = lattice.below(node := tuple(range(len(weak[0]), len(seating))))
    looks = dict.fromkeys(lattice.frames, Look.PLAIN) | dict.fromkeys(pruned, Look.PRUNED)
    state = LatticeState(looks | {TOP: Look.CHOSEN, node: Look.RARE}, pruned=pruned)
    is_weak = f"{conventions.show_rule(*weak)} is weak"
    legend: list[LegendEntry] = [(Look.RARE, is_weak), (style.PRUNED_REGION, "so is every rule below it")]
    caption = f"The rules of {conventions.show(itemset)}: {is_weak} and prunes {len(pruned)}."
    diagram = lattice.draw(state, legend, caption)
    lattice.underline_cone(diagram, pruned, RULES_OUT.colour)
    return diagram


def _drawable(items: Iterable[Item]) -> Itemset:
    itemset = as_itemset(items)
    if not 2 <= len(itemset) <= MAX_ITEMS:
        raise ValueError(f"A rule lattice is drawn for 2 to {MAX_ITEMS} items, not {show_itemset(itemset)}.")
    return itemset
