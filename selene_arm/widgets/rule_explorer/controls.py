"""The explorer's sliders and filters."""

import zlib
from collections import Counter

from selene_arm.core.measures import MEASURES
from selene_arm.core.thresholds import as_fraction, least_count
from selene_arm.core.types import Item
from selene_arm.starting_point import StartingPoint
from selene_arm.widgets.controls import CheckBox, Control, Menu, NumberSlider, Tabs, TextBox, round_numbers
from selene_arm.widgets.elements import row, tag
from selene_arm.widgets.rule_explorer.search import Query

VIEWS = ("table", "scatter", "network", "matrix")
_MOST_LIFT = 10**12
_SUGGESTED_ITEMS = 400
_SEARCH_HELP = 'A part of a name, a "whole name" or column=*. A comma means both; "or" means either.'


class RuleControls:
    """Each control has a `value`, and is named like the argument that it stands for."""

    def __init__(self) -> None:
        self.min_support = NumberSlider("min_support", "support ≥", 1)
        self.min_confidence = NumberSlider("min_confidence", "confidence ≥", 1)
        self.min_lift = NumberSlider("min_lift", "lift ≥", _MOST_LIFT, zero="any")
        self.antecedent = TextBox("antecedent", "if", placeholder="any item", title=_SEARCH_HELP)
        self.consequent = TextBox("consequent", "then", placeholder="any item", title=_SEARCH_HELP)
        self.items = TextBox("items", "with", placeholder="either side", title=_SEARCH_HELP)
        self.without = TextBox("without", "without", placeholder="no item", title=_SEARCH_HELP)
        self.max_len = Menu("max_len", "length ≤", {0: "any"}, 0)
        self.view = Tabs("view", "view", {view: view for view in VIEWS}, "table")
        # Fisher's test is too slow to follow a slider. A rule's card has it.
        measures = {name: name for name in MEASURES if not name.startswith("fisher_p")}
        self.by = Menu("by", "best by", measures, "lift")
        self.non_redundant = CheckBox("non_redundant", "hide redundant", False)
        self.merge_mirrors = CheckBox("merge_mirrors", "merge mirrors", False)
        self.held_out = CheckBox("held_out", "test on a held-out half", False)
        self.boxes = self.antecedent, self.consequent, self.items, self.without
        self._rows: list[list[Control]] = [
            [self.min_support, self.min_confidence, self.min_lift],
            [*self.boxes, self.max_len],
            [self.view, self.by, self.non_redundant, self.merge_mirrors, self.held_out],
        ]
        self.all = [control for controls in self._rows for control in controls]
        self._suggestions = ""

    def html(self) -> str:
        rows = (row(*(control.html() for control in controls)) for controls in self._rows)
        return tag("div", "".join(rows) + self._suggestions, class_="arm-rules-controls", data_key="controls")

    def start_at(self, start: StartingPoint, min_lift: float) -> None:
        """Go to this starting point, with no item filters."""
        for box in self.boxes:
            box.value = ""
        self.min_support.value, self.min_confidence.value = start.min_support, start.min_confidence
        self.min_confidence.set_stops(percent / 100 for percent in range(101))
        self.min_lift.value = min_lift
        top_lift = start.rules.values("lift").max(initial=1)
        self.min_lift.set_stops([0, *round_numbers(0.5, max(10, 3 * top_lift))])
        lengths = sorted({2, 3, 4, 5, 6, start.max_len or 2})
        self.max_len.options = {0: "any"} | {length: str(length) for length in lengths}
        self.max_len.value = start.max_len or 0

    def fit_to(self, sold: Counter[Item], n_baskets: int) -> None:
        """Suit the suggestions and the range of support to items with these counts. No value changes."""
        options = "".join(tag("option", value=str(item)) for item, _ in sold.most_common(_SUGGESTED_ITEMS))
        name = f"arm-items-{zlib.crc32(options.encode()):08x}"  # a page may have several explorers
        self._suggestions = tag("datalist", options, id=name)
        for box in self.boxes:
            box.attributes["list"] = name
        highest = max(sold.values(), default=1) / n_baskets
        lowest = max(min(self.min_support.value, highest) / 100, 0.9 / n_baskets)
        self.min_support.set_stops(round_numbers(lowest, highest))

    def query(self, n_baskets: int) -> Query:
        min_count = max(1, least_count(as_fraction(self.min_support.value), n_baskets))
        return Query(min_count, *(getattr(self, name).value for name in Query._fields[1:]))
