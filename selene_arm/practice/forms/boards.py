"""The lists whose pad is a picture: a blank lattice to fill in, or a tree that is drawn as it grows."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from html import escape
from typing import Any

from selene_arm.core.text import show_item
from selene_arm.core.types import Itemset
from selene_arm.practice.chip_markup import SIGNS
from selene_arm.practice.chips import Chip
from selene_arm.practice.forms import layout
from selene_arm.practice.forms.control import Earlier, keys_row
from selene_arm.practice.forms.lists import ListControl
from selene_arm.widgets.elements import tag

_ROOT: Itemset = ()


@lru_cache(maxsize=2048)  # a tap changes few of the boxes
def _box_html(box: layout.Box, figure: str = "", **look: Any) -> str:
    face = tag("span", escape(box.text).replace("\n", "<br>")) + tag("b", escape(figure))
    place = f"left:{box.x:.2%};top:{box.top}px;height:{box.height}px;--room:{box.room:.2%}"
    return tag("button", face, type="button", style=place, **look)


class _BoardControl(ListControl):
    def board_html(self, board: layout.Board, own: Mapping[Any, dict[str, Any]]) -> str:
        """`own` has each box's attributes, and perhaps a `figure` for a box whose chip has none."""
        chips, lit = self.chips, self.lit
        causes = [entry for entry in lit.cause.entries if entry != lit.entry] if lit else []
        html = ""
        for entry, box in board.boxes.items():
            chip, look = chips.get(entry), dict(own[entry], data_value=entry, data_cause=entry in causes)
            if chip and chip.figure:
                look["figure"] = chip.figure
            if chip and chip.outcome:
                look |= {"data_outcome": chip.outcome, "data_sign": SIGNS[chip.outcome]}
                look |= {"title": chip.sentence or chip.outcome, "data_lit": chip is lit}
            html += _box_html(box, data_act=f"pick {self.name}", **look)
        links = [(lit.entry, cause) for cause in causes if lit and {lit.entry, cause} <= board.boxes.keys()]
        height = max(box.top + box.height for box in board.boxes.values())
        paths = f'<path d="{board.path}"></path><path data-lit d="{layout.path(board.boxes, links)}"></path>'
        edges = tag(
            "svg", paths, viewBox=f"0 0 1000 {height}", preserveAspectRatio="none", aria_hidden="true"
        )
        sized = tag("div", edges + html, style=f"height:{height}px;min-width:{board.least_width}px")
        return tag("div", sized, class_="arm-board", role="group", aria_label=self.title)


class LatticeControl(_BoardControl):
    """What earlier parts picked keeps its colour, so the student's own lattice fills up part by part."""

    def __init__(
        self, part: Any, name: str, board: layout.Board, asked: Collection[Any], has_counts: bool
    ) -> None:
        """The boxes that are not `asked` only show where the others come from."""
        super().__init__(part, name, asked, has_counts)
        self._board, self._names = board, {entry: part.show(entry) for entry in board.boxes}

    def pad_html(self, earlier: Earlier) -> str:
        shown, own, legend = self.shown or {}, {}, {}
        for entry, name in self._names.items():
            look = own[entry] = {"aria_label": name, "tabindex": -1, "disabled": entry not in self.entries}
            look["aria_pressed"] = str(entry in shown).lower()
            look["data_role"] = entry in shown and self.part.role
            if entry in earlier:
                part, chip = earlier[entry]
                look |= {"data_earlier": part.role, "figure": chip.figure, "title": f"In your {part.label}"}
                legend[part.label] = tag("span", escape(f"your {part.label}"), data_earlier=part.role)
        return self.board_html(self._board, own) + tag("div", "".join(legend.values()), class_="arm-legend")


class TreeControl(_BoardControl):
    """An entry is the path from the root to a node.

    An item's key steps down from the chosen node and adds 1 there, as inserting a basket does.
    """

    _chosen = _ROOT

    @property
    def _node(self) -> Itemset:
        return self._chosen if self._chosen in (self.shown or ()) else _ROOT

    def tap(self, verb: str, value: str) -> str | None:
        if verb == "pick":
            self._chosen = self.entry(value) or _ROOT
            chip = self.chips.get(self._chosen)
            self.lit = chip if chip and chip.is_fault else self.lit
            return None
        self.settle()
        node = self._node
        if verb == "child":
            self._chosen = node = (*node, self.keyed_items[int(value)])
        if node and verb in ("child", "count"):
            count = sum(int(number.value) for _, number in (self.value or {}).get(node, ())[:1])
            self.set_count(node, str(max(count + (1 if verb == "child" else int(value)), 1)))
        elif node and verb == "cut":
            self.remove(*(path for path in self.value if path[: len(node)] == node))
            self._chosen = node[:-1]
        return super().tap(verb, value)

    def chip_html(self, chip: Chip) -> str:
        """The nodes are its chips."""
        return ""

    def pad_html(self, earlier: Earlier) -> str:
        """The keys stand above the tree, and so stay under the finger while it grows."""
        board, chips, chosen = layout.tree(self.chips), self.chips, self._node
        name = show_item(chosen[-1]) if chosen else "root"
        children = (
            self.key(escape(show_item(item)), "child", place, tabindex=0, disabled=item in chosen)
            for place, item in enumerate(self.keyed_items)
        )
        at_node: dict[str, Any] = {"tabindex": 0, "disabled": not chosen}
        keys = keys_row(*children, caption=f"Step from {name} to") + keys_row(
            self.key("Back to root", "pick", "root", **at_node),
            self.key("− 1", "count", -1, aria_label=f"Lower the count of {name}", **at_node),
            self.key("+ 1", "count", 1, aria_label=f"Raise the count of {name}", **at_node),
            self.key("Remove", "cut", aria_label=f"Remove {name} and all below it", **at_node),
        )
        own = {
            node: {
                "tabindex": 0,
                "data_key": f"{self.name}|{node}",
                "aria_label": str(chips.get(node, "root")),
                "aria_current": node == chosen and "true",
            }
            for node in board.boxes
        }
        return keys + self.board_html(board, own)
