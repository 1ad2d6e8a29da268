"""Turns the states of a lattice figure into states of a scene."""

from collections.abc import Callable, Iterable, Mapping
from html import escape

from selene_arm.algorithms.census import Census
from selene_arm.core.text import show_items
from selene_arm.core.types import Itemset
from selene_arm.figures.fate_explainer import Reason
from selene_arm.figures.lattice import Block, Lattice, LatticeState
from selene_arm.figures.svg_writer import svg_path
from selene_arm.widgets.scene import State

_MOST_NAMED_BASKETS = 16
_MOST_KINDS_OF_BASKET = 64


def lattice_state(lattice: Lattice, state: LatticeState, nodes: Iterable[Itemset]) -> State:
    """The regions, border and strong lines, and the looks and notes of these nodes."""
    changes: State = {(gid, "d"): svg_path(lines) for gid, lines in lattice.outlines(state).items()}
    for node in nodes:
        changes[lattice.gids[node], "data-look"] = state.looks[node].name
        if state.unseen is not None:
            changes[lattice.gids[node], "visibility"] = "hidden" if node in state.unseen else None
        if lattice.has_notes:
            changes[lattice.gids[node], "text:-1"] = state.notes.get(node, "")
    return changes


def box_data(lattice: Lattice, strip: "BasketStrip | None" = None) -> dict[Itemset, dict[str, str]]:
    """What each box needs for its cone's edges to light up, and the baskets of the strip that hold it."""
    data = {}
    for node, parents in lattice.parents.items():
        data[node] = {"parents": " ".join(lattice.gids[parent] for parent in parents)}
        if strip and not isinstance(node, Block):
            data[node]["lights"] = strip.holding(node)
    return data


def reason_data(lattice: Lattice, reason: Reason) -> dict[str, str]:
    """What the player shows when a box is pointed at."""
    cone = dict.fromkeys(map(lattice.gids.__getitem__, reason.cone))
    return {"tip": reason.sentence, "cone": " ".join(cone)}


def reason_state(lattice: Lattice, reasons: Mapping[Itemset, Reason]) -> State:
    return {
        (lattice.gids[node], f"data-{name}"): value
        for node, reason in reasons.items()
        for name, value in reason_data(lattice, reason).items()
    }


class Changes:
    """Goes through a lattice's states in turn. After the first, only the `stale` boxes are spoken of."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice, self._before = lattice, LatticeState({})
        self._culprits: dict[Itemset, Itemset | None] = {}
        self.stale: list[Itemset] = []

    def to(self, now: LatticeState, explain: Callable[[Itemset], Reason]) -> State:
        before, self._before = self._before, now
        changed = {node for node, look in now.looks.items() if look is not before.looks.get(node)}
        changed.update(node for node, _ in now.notes.items() ^ before.notes.items())
        # A box that was counted and too rare may now go uncounted itself, and then cannot be blamed.
        self.stale = [node for node in now.looks if node in changed or self._culprits.get(node) in changed]
        reasons = {node: explain(node) for node in self.stale}
        self._culprits |= {node: reason.culprit for node, reason in reasons.items()}
        return lattice_state(self._lattice, now, self.stale) | reason_state(self._lattice, reasons)


class BasketStrip:
    """The baskets in a line, which light up when an itemset that they hold is pointed at.

    A few baskets stand one by one, under their ids. Of more, each kind stands once. Very many are left out.
    """

    def __init__(self, census: Census) -> None:
        conventions = census.conventions
        self._chips: list[tuple[frozenset[object], str]] = []

        def add(basket: Itemset, before: str = "", after: str = "") -> None:
            items = escape(show_items(conventions.arrange(basket))) or "(empty)"
            self._chips.append((frozenset(basket), f"{before}{items}{after}"))

        if census.n_baskets <= _MOST_NAMED_BASKETS:
            for number, basket in enumerate(census.in_order, start=1):
                add(basket, before=f"<i>{escape(census.basket_name(number))}</i> ")
        elif len(census.baskets) <= _MOST_KINDS_OF_BASKET:
            for basket, copies in census.baskets.items():
                add(basket, after=f" <b>×{copies:,}</b>" if copies > 1 else "")

    def html(self) -> str:
        chips = "".join(f'<span data-id="b{i}">{chip}</span>' for i, (_, chip) in enumerate(self._chips))
        return chips and f'<div class="arm-chips" aria-label="The baskets"><b>Baskets</b>{chips}</div>'

    def holding(self, itemset: Itemset) -> str:
        """The ids of the chips that hold an itemset, as data-lights takes them."""
        return " ".join(f"b{i}" for i, (basket, _) in enumerate(self._chips) if basket.issuperset(itemset))

    def lit_for(self, itemset: Itemset | None) -> State:
        """The chips that hold an itemset are lit, and the others are not."""
        return {
            (f"b{i}", "data-counts"): "" if itemset and basket.issuperset(itemset) else None
            for i, (basket, _) in enumerate(self._chips)
        }
