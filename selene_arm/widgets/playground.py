"""The lattice explorer over baskets that can be edited."""

import json
import zlib
from collections.abc import Mapping
from typing import Any

from selene_arm.core.baskets import Baskets, own_ids
from selene_arm.core.limits import TooManyResults
from selene_arm.core.text import plural, short, show_itemset
from selene_arm.core.types import Database, Threshold
from selene_arm.data.choices import Prompt, quoted
from selene_arm.data.intake import as_baskets
from selene_arm.data.read import baskets_as_text, read_for_view
from selene_arm.figures.diagram import Drawing
from selene_arm.figures.itemset_lattice import census_to_draw
from selene_arm.widgets.controls import TextBox
from selene_arm.widgets.elements import button, frame, note, row, tag
from selene_arm.widgets.lattice_explorer import DEFAULT_MIN_CONFIDENCE, RULES, LatticeExplorer
from selene_arm.widgets.pictured_view import PicturedView
from selene_arm.widgets.player import Player
from selene_arm.widgets.prompts import prompts_html
from selene_arm.widgets.view import Action

_HELP = "Type or paste baskets, one on each line, such as: bread, milk."
_EDITED = "The picture shows the earlier baskets until you press Redraw."
_TOO_MANY = (
    "At this minsup, these baskets have too many frequent itemsets to draw. "
    "Raise minsup or take out some items, and try again."
)
_FORGET = "Forget what you typed here, and go back to the example?"


class Playground(PicturedView):
    """`lattice` is the explorer, with its thresholds, and `baskets` are those that were last drawn."""

    css = """
    .arm-frame.arm-playground { display: flex; flex-wrap: wrap; gap: 0 16px; margin-bottom: 6px }
    .arm-playground > * { flex: 1 1 20em; min-width: 0; align-content: start }
    """

    def __init__(self, db: Database, min_support: Threshold | None, min_confidence: Threshold) -> None:
        ids, self.baskets = own_ids(db), as_baskets(db)
        if ids and len(set(ids)) < len(ids):  # a Series' index can repeat, but typed ids must differ
            ids = None
        db = dict(zip(ids, self.baskets, strict=True)) if ids else self.baskets
        self._example = baskets_as_text(self.baskets, ids)
        self.storage_key = f"playground/{zlib.crc32(self._example.encode()):08x}"
        self._explorer = LatticeExplorer(census_to_draw(db, whole=False), min_support, min_confidence)
        self.lattice = Player(self._explorer.scene(), self._explorer.draw)
        self.editor = TextBox("baskets", _HELP, self._example, rows=5)
        self.editor.on_change = self._edited
        self._message = ""

    def html(self) -> str:
        buttons = row(
            button("Redraw", "redraw", "{}", main=True),
            button("Back to the example", "example", data_confirm=_FORGET, disabled=self.saved() is None),
        )
        side = tag("div", buttons + tag("div", self._message, role="status"))
        return frame(self.editor.html(), side, class_="arm-playground") + self.lattice.html()

    def players(self) -> list[Player]:
        return [self.lattice]

    def respond(self, action: Action) -> None:
        if self.editor.name in action.edited:
            self.editor.value = action.edited[self.editor.name]
        if action.act == "redraw":
            self._redraw(json.loads(action.value))
        elif action.act == "example":
            self.restore(self._example)

    def saved(self) -> str | None:
        return None if self.editor.value == self._example else str(self.editor.value)

    def restore(self, saved: str) -> None:
        self.editor.value = saved
        self._redraw({})

    def _edited(self) -> None:
        self._message = note(_EDITED)
        self.refresh()

    def _redraw(self, options: Mapping[str, Any]) -> None:
        reply = read_for_view(self.editor.value, options)
        prompts, message = reply.prompts, note("Not redrawn.", is_problem=True)
        try:
            if reply.baskets is not None:
                message = note(self._show(reply.baskets))
        except TooManyResults:
            prompts = (Prompt(_TOO_MANY), *prompts)
        except ValueError as error:
            prompts = (Prompt(str(error)), *prompts)
        again = row(button("Undo my choices", "redraw", "{}")) if options else ""
        self._message = message + prompts_html(prompts, "redraw") + again

    def _show(self, baskets: Baskets) -> str:
        """Give the same view of other baskets, and say what they are."""
        values = self.lattice.values
        chosen = self._explorer.chosen_itemset(values)
        chosen = chosen and tuple(sorted(map(str, chosen)))  # as it is typed: the item 1 becomes "1"
        census = census_to_draw(baskets, whole=False)
        explorer = LatticeExplorer(census, values["min_support"], values["min_confidence"])
        self.lattice.play(explorer.scene(values["view"], chosen, bool(values["folded"])), explorer.draw)
        self.baskets, self._explorer = as_baskets(baskets), explorer
        items = baskets.items
        message = f"{plural(len(baskets), 'basket')} of {plural(len(items), 'item')}: {quoted(items)}."
        if chosen and chosen not in explorer.rules.itemsets and values["view"] == RULES:
            message += f" {short(show_itemset(chosen), 60)} has no rules any more."
        return message

    def drawing(self) -> Drawing:
        return self.lattice.drawing()

    def standalone_html(self, still: str = "") -> str:
        remark = "<p><em>To edit the baskets, run this cell in JupyterLab.</em></p>"
        return remark + self.lattice.standalone_html(still)


def playground(
    db: Database, min_support: Threshold | None = None, min_confidence: Threshold = DEFAULT_MIN_CONFIDENCE
) -> Playground:
    """`explore_lattice` under a box in which the baskets can be edited."""
    return Playground(db, min_support, min_confidence)
