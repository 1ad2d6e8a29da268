"""The itemset lattice, coloured by what Apriori did to each itemset."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import chain
from math import ceil
from typing import TYPE_CHECKING, Any

from selene_arm.algorithms.brute_force import subsets
from selene_arm.algorithms.census import Census
from selene_arm.algorithms.lattice_graph import lattice_edges, parents
from selene_arm.algorithms.trace import Trace
from selene_arm.core.baskets import as_itemset
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.thresholds import min_count_of
from selene_arm.core.types import Counts, Database, Item, Itemset, Threshold
from selene_arm.figures import style
from selene_arm.figures.diagram import WIDTH, Diagram
from selene_arm.figures.fates import FATE_LEGEND, describe, itemset_ids
from selene_arm.figures.folded_lattice import MOST_FREQUENT, FoldedLattice
from selene_arm.figures.labels import Names
from selene_arm.figures.lattice import MAX_ITEMS, RULES_OUT, Diamond, Lattice, LatticeState
from selene_arm.figures.legend import LegendEntry
from selene_arm.figures.style import Look
from selene_arm.figures.text_size import text_width
from selene_arm.tracing import baskets_and_conventions

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MARK_SYMBOLS = "●★▲"
_WIDTHS = {5: 1100, 6: 1100, 7: 1400, 8: 1400}
_NARROW_WIDTH = 790  # for up to four items, which then fit a phone


def census_to_draw(
    db: Database,
    items: Iterable[Item] | None = None,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
    *,
    whole: bool = True,
) -> Census:
    """The counts for a lattice of all the items, or of those chosen. A `whole` one has room for few."""
    baskets, conventions = baskets_and_conventions(db, order, conventions)
    sold = Counter(chain.from_iterable(baskets))
    chosen = as_itemset(sold if items is None else items, "choice of items")
    if unknown := [item for item in chosen if item not in sold]:
        raise ValueError(f"{unknown[0]!r} is in none of the baskets. Check its spelling in items=.")
    if whole or not chosen:
        _drawable(chosen, suggestion=[item for item, _ in sold.most_common(6)])
    return Census(chosen, baskets, conventions) if items is None else Census.of(baskets, chosen, conventions)


def _drawable(items: Itemset, suggestion: Iterable[Item] = ()) -> Itemset:
    if not items:
        raise ValueError("There are no items to draw: a lattice needs at least one.")
    if len(items) > MAX_ITEMS:
        raise ValueError(
            f"The whole lattice is drawn for up to {MAX_ITEMS} items, but there are {len(items):,}, and each "
            f"one doubles it. Choose some, such as items={list(suggestion) or list(items[:6])}."
        )
    return items


def is_folded(items: Itemset, folded: bool | None) -> bool:
    """Left to itself, a lattice is folded only if it is too large to draw whole."""
    return len(items) > MAX_ITEMS if folded is None else folded


class ItemsetLattice(Lattice):
    """Every itemset, or `only` some, in one row for each size. Each box has a `margin` free round it.

    `order` sorts a row, and itemsets that tie stay in item order.
    """

    def __init__(
        self,
        items: Itemset,
        order: Callable[[Itemset], Any] = len,
        widest_note: str = "",
        conventions: Conventions = DEFAULT_CONVENTIONS,
        only: Collection[Itemset] = (),
        margin: float = 0,
    ) -> None:
        arranged = conventions.arrange(items)
        itemsets = list(map(conventions.arrange, only)) or subsets(_drawable(arranged))
        spelled = {tuple(sorted(itemset)): itemset for itemset in itemsets}
        sizes = Counter(map(len, spelled))
        width = WIDTH if only else _WIDTHS.get(len(items), _NARROW_WIDTH)
        diamond = Diamond(width, most := max(sizes.values()))
        tightest = diamond.room(most) - 2 * margin
        note_width = text_width(widest_note or "0", bold=True)
        names = Names.fitting(arranged, tightest, largest=tightest / note_width)
        self.labels = {}
        rows = []
        for k, n_nodes in sorted(sizes.items()):
            per_line = names.per_line(k, diamond.room(n_nodes) - 4 * margin)
            labels = {node: names.lines(s, per_line) for node, s in spelled.items() if len(node) == k}
            self.labels |= labels
            text = max(names.line_width(per_line), note_width * names.font_size)
            n_lines = ceil(k / per_line) + (1 if widest_note else 0)
            rows += diamond.rows(f"k = {k}", sorted(labels, key=order), n_lines, text)
        self.body_height = 490 if len(spelled) < 64 else 600
        ids = itemset_ids(items, self.labels)
        super().__init__("itemset", rows, lattice_edges(self.labels), ids, names, width, bool(widest_note))

    @classmethod
    def by_count(cls, census: Census) -> "ItemsetLattice":
        """Commonest itemsets first, so that at every threshold the frequent ones are one block."""
        note = f"{max(census.counts.values())}{Look.RARE.symbol}"
        return cls(census.items, _commonest_first(census.counts), note, census.conventions)

    def state(self, trace: Trace) -> LatticeState:
        frequent, looks = trace.frequent, dict.fromkeys(trace.counts, Look.RARE)
        looks |= {node: Look.PRUNED for level in trace.levels for node in level.pruned}
        looks |= dict.fromkeys(frequent, Look.FREQUENT)
        return self.shaded(looks, trace.counts, kept=frequent, counted=trace.counts)

    def shaded(
        self,
        looks: dict[Itemset, Look],
        numbers: Mapping[Itemset, object],
        kept: Collection[Itemset],
        counted: Iterable[Itemset],
    ) -> LatticeState:
        """Each box shows its number and its look's symbol. One with no look was never generated."""
        looks = dict.fromkeys(self.frames, Look.NEVER_GENERATED) | looks
        notes = {node: f"{numbers.get(node, '')}{look.symbol}" for node, look in looks.items()}
        return LatticeState(looks, notes, kept, pruned=looks.keys() - counted)


def _commonest_first(counts: Counts) -> Callable[[Itemset], tuple[int, int]]:
    return lambda node: (-counts.get(node, -1), -min(counts.get(parent, -1) for parent in parents(node)))


def itemset_lattice_diagram(
    trace: Trace,
    *,
    blank: bool = False,
    folded: bool | None = None,
    marks: Mapping[str, Iterable[Itemset]] | None = None,
) -> Diagram:
    """A record on its lattice. A `blank` one, for a worksheet, is in item order with room for each count."""
    if blank:
        empty = ItemsetLattice(trace.items, widest_note="000", conventions=trace.conventions)
        caption = f"The lattice of the itemsets of {trace.conventions.show(trace.items)}, to fill in"
        return empty.draw(LatticeState(dict.fromkeys(empty.frames, Look.PLAIN)), [], caption)
    groups = {meaning: set(map(as_itemset, itemsets)) for meaning, itemsets in (marks or {}).items()}
    if len(groups) > len(_MARK_SYMBOLS):
        raise ValueError(f"marks can name up to {len(_MARK_SYMBOLS)} groups of itemsets.")
    counts, symbols = trace.counts, _MARK_SYMBOLS[: len(groups) or 1]
    note = f"{max(counts.values(), default=0)}{symbols}"
    lattice = (
        FoldedLattice(trace, symbols=symbols, unfolded=set().union(*groups.values()))
        if is_folded(trace.items, folded)
        else ItemsetLattice(trace.items, _commonest_first(counts), note, trace.conventions)
    )
    state, legend = lattice.state(trace), list(FATE_LEGEND[:5] if groups else FATE_LEGEND)
    for symbol, (meaning, itemsets) in zip(symbols, groups.items(), strict=False):
        legend.append((Look.BLANK, f"{symbol} {meaning}"))
        for node in state.notes.keys() & itemsets:
            state.notes[node] += symbol
    return lattice.draw(state, legend, describe(trace))


def draw_itemset_lattice(
    db: Database | None = None,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    join: str = "prefix",
    items: Iterable[Item] | None = None,
    folded: bool | None = None,
    marks: Mapping[str, Iterable[Itemset]] | None = None,
    subsets_of: Iterable[Item] | None = None,
    supersets_of: Iterable[Item] | None = None,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
    ax: "Axes | None" = None,
) -> "Figure":
    """Draw every itemset with its fate under Apriori. `marks` flags up to three named groups of itemsets.

    A `folded` lattice draws only what Apriori touches. It is the default past 8 items.

    With no threshold, draw the bare lattice of `items` (or of the baskets' items), and shade what follows
    if `subsets_of` is frequent or `supersets_of` is not.
    """
    has_threshold = min_support is not None or min_count is not None
    if has_threshold and (db is None or subsets_of is not None or supersets_of is not None):
        raise ValueError("Pass baskets and a threshold; or else items=, with subsets_of= or supersets_of=.")
    if folded and not has_threshold:
        raise ValueError("A folded lattice shows what Apriori touches, so it needs baskets and a threshold.")
    if db is None:
        chosen = as_itemset(items or (), "choice of items")
        conventions = conventions.for_items(chosen, order)
    else:
        census = census_to_draw(db, items, order, conventions, whole=folded is False or not has_threshold)
        chosen, conventions = census.items, census.conventions
    if not has_threshold:
        return _implications(chosen, subsets_of, supersets_of, conventions).figure(ax)
    trace = census.trace(min_count_of(census.n_baskets, min_support, min_count), join, MOST_FREQUENT)
    return itemset_lattice_diagram(trace, folded=folded, marks=marks).figure(ax)


def _implications(
    items: Itemset,
    subsets_of: Iterable[Item] | None,
    supersets_of: Iterable[Item] | None,
    conventions: Conventions,
) -> Diagram:
    looks, show = dict.fromkeys(subsets(_drawable(items)), Look.PLAIN), conventions.show
    legend: list[LegendEntry] = []
    kept: set[Itemset] = set()
    pruned: set[Itemset] = set()
    if subsets_of is not None:
        kept = set(subsets(frequent := _node(items, subsets_of, conventions)))
        looks |= dict.fromkeys(kept, Look.LIGHT) | {frequent: Look.FREQUENT}
        legend += [(Look.FREQUENT, f"{show(frequent)} is frequent"), (Look.LIGHT, "so are its subsets")]
    if supersets_of is not None:
        if (rare := _node(items, supersets_of, conventions)) in kept:
            raise ValueError(f"{show(rare)} cannot be too rare: it is within a frequent itemset.")
        pruned = {node for node in looks if set(rare) < set(node)}
        looks |= dict.fromkeys(pruned, Look.NEVER_GENERATED) | {rare: Look.RARE}
        legend += [(Look.RARE, f"{show(rare)} is too rare"), (style.PRUNED_REGION, "so are its supersets")]
    left_to_right = [Look.NEVER_GENERATED, Look.RARE, Look.PLAIN, Look.LIGHT, Look.FREQUENT]
    lattice = ItemsetLattice(items, lambda node: left_to_right.index(looks[node]), conventions=conventions)
    caption = ", and ".join([f"The lattice of the itemsets of {show(items)}", *(text for _, text in legend)])
    legend = legend or [(Look.PLAIN, "an itemset; lines lead down to its supersets with one item more")]
    diagram = lattice.draw(LatticeState(looks, {}, kept, pruned), legend, caption)
    lattice.underline_cone(diagram, kept, style.BLUE)
    lattice.underline_cone(diagram, pruned, RULES_OUT.colour)
    return diagram


def _node(items: Itemset, chosen: Iterable[Item], conventions: Conventions) -> Itemset:
    node = as_itemset(chosen)
    if not node or not set(node).issubset(items):
        raise ValueError(f"Choose some of the items {conventions.show(items)}, not {conventions.show(node)}.")
    return node
