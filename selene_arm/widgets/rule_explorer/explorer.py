"""The explorer for large data: controls that ask Python, and one view of the rules at a time."""

import sys
from html import escape
from importlib.resources import files

import numpy as np

from selene_arm.core.baskets import Baskets
from selene_arm.core.measures import measure_named
from selene_arm.core.text import plural
from selene_arm.core.thresholds import min_lift_of
from selene_arm.core.types import Database, Threshold
from selene_arm.figures.diagram import Drawing
from selene_arm.figures.rule_network_layout import network_chart
from selene_arm.figures.rule_plot_layout import matrix_chart, scatter_chart
from selene_arm.mining import encode_baskets
from selene_arm.results.rule_tables import file_contents
from selene_arm.results.rules import Rules
from selene_arm.results.selection import lowest
from selene_arm.starting_point import StartingPoint, starting_point
from selene_arm.widgets.elements import button, file_field, frame, tag
from selene_arm.widgets.pictured_view import PicturedView
from selene_arm.widgets.rule_explorer import markup
from selene_arm.widgets.rule_explorer.controls import RuleControls
from selene_arm.widgets.rule_explorer.file_form import FileForm
from selene_arm.widgets.rule_explorer.held_out import MOST_TESTED, HeldOutTest
from selene_arm.widgets.rule_explorer.item_search import exactly
from selene_arm.widgets.rule_explorer.search import RuleSearch
from selene_arm.widgets.view import Action, Effect, File

_PAGE = 25  # rows of the table
_MOST_DOTS = 900
_READABLE = 5000  # rules; above this the explorer says how to get fewer
_INVITATION = "Open a file of baskets to begin, such as a CSV or Excel file, or drop one here."
_PRIVACY = (
    "Your file is read in this browser, and never leaves it."
    if sys.platform == "emscripten"
    else "Your file goes to this notebook's Python, and nowhere else."
)


class RuleExplorer(PicturedView):
    """`baskets` are those being explored, or None until a file is read. `controls` holds the sliders."""

    css = (files(__package__) / "explorer.css").read_text(encoding="utf-8")

    def __init__(self) -> None:
        self.controls = RuleControls()
        self.baskets: Baskets | None = None
        self.file: FileForm | None = None
        self._search: RuleSearch | None = None
        self._held_out: Baskets | None = None
        self._rules: Rules | None = None
        self._test: HeldOutTest | None = None
        self._notice, self._warning = _INVITATION, ""
        self._start: list[object] | None = None  # where the controls stood before anyone moved them
        self._order, self._reversed, self._page = "lift", False, 0
        self._card: int | None = None  # the position of the rule that is looked into
        for control in self.controls.all:
            control.on_change = self._ask
        self.controls.by.on_change = self._rank_anew
        self.controls.held_out.on_change = self._divide

    @property
    def rules(self) -> Rules:
        """The rules that the controls let through, best first."""
        if self._search is None:
            raise ValueError(f"There are no baskets yet. {_INVITATION}")
        return self._search.rules(self.controls.query(len(self._search.baskets))).sort(self.controls.by.value)

    @property
    def tested(self) -> Rules:
        """The same rules, counted on the held-out half of the baskets."""
        rules = self.rules
        if self._held_out is None:
            raise ValueError("No baskets are held out. Tick “test on a held-out half” first.")
        return rules.measure_on(self._held_out)

    def begin(self, baskets: Baskets, start: StartingPoint, min_lift: Threshold | None = None) -> None:
        """Explore these baskets from this point. Until there is a search, no control's move is answered."""
        if min_lift is None:
            min_lift = 1 if start.rules.filter(min_lift=1) else 0
        self._search = None
        self.controls.start_at(start, float(min_lift_of(min_lift)))
        self.baskets, self._start = baskets, self._settings()
        self._divide()

    def open(self, name: str, content: bytes) -> None:
        """Explore the baskets of a file, as if it had been chosen in the view."""
        self.file, self._start = FileForm(File(name, content)), None
        self._use_reading(self.file.baskets)

    def _use_reading(self, baskets: Baskets | None) -> None:
        """Show the rules of the file as it was just read. A correction leaves the controls where they are."""
        self.baskets = baskets if self._start else None
        self._divide()
        # Thresholds that nobody chose, and that show nothing of the corrected baskets, are chosen again.
        if baskets is not None and self._start in (None, self._settings()) and not self._rules:
            self.begin(baskets, starting_point(encode_baskets(baskets)))

    def _settings(self) -> list[object]:
        return [control.value for control in self.controls.all]

    def _divide(self) -> None:
        """Choose the baskets to mine: all of them, or a half."""
        mined, self._held_out = self.baskets, None
        if mined is not None and self.controls.held_out.value and len(mined) > 1:
            mined, self._held_out = mined.split(0.5, seed=0)
        self._search = None if mined is None else RuleSearch(mined)
        if self._search:
            self.controls.fit_to(self._search.item_counts, len(self._search.baskets))
        self._ask()

    def _rank_anew(self) -> None:
        self._order, self._reversed = self.controls.by.value, False
        self._ask()

    def _ask(self) -> None:
        self._rules, self._test, self._card, self._page = None, None, None, 0
        if self._search:
            self._rules, self._notice = self._search.answer(self.controls.query(len(self._search.baskets)))
        if self._rules and self._held_out and len(self._rules) <= MOST_TESTED:
            self._test = HeldOutTest(self._rules, self._held_out, self.controls.min_confidence.value)
        self.refresh()

    def respond(self, action: Action) -> Effect | None:
        self._warning = ""
        if action.file:
            self.open(*action.file)
            return Effect(focus="account")
        if self.file and self.file.respond(action):
            self._use_reading(self.file.baskets)
            return Effect(focus="account" if action.act == "read" else "")
        for control in self.controls.all:
            control.respond(action)
        return self._respond_on(self._rules, action.act, action.value) if self._rules else None

    def _respond_on(self, rules: Rules, act: str, value: str) -> Effect | None:
        if act == "rule" and int(value) < len(rules):
            self._card = int(value)
            return Effect(focus="close")
        if act == "close" and self._card is not None:
            opener, self._card = f"rule:{self._card}", None
            return Effect(focus=opener)
        if act == "item":
            self.controls.items.value = exactly(value)
        elif act == "sort":
            self._order, self._reversed, self._page = value, value == self._order and not self._reversed, 0
        elif act == "page":
            last = (len(rules) - 1) // _PAGE
            self._page = min(max(self._page + int(value), 0), last)
            return Effect(focus={0: "next", last: "back"}.get(self._page, ""))  # the other is disabled
        elif act == "save":
            try:
                return Effect(download=self._as_file(rules, value))
            except ValueError as error:
                self._warning = str(error)
        return None

    def _as_file(self, rules: Rules, suffix: str) -> File:
        from selene_arm.data.write import table_bytes

        order = lowest(self._table_order(rules)[0], len(rules))
        saved = self._test.rules if self._test else rules
        table, about = file_contents(saved.take(order), self.controls.by.value)
        if self._test:
            table["confirmed"] = np.where(self._test.confirmed[order], "yes", "no").astype(object)
        return File(f"rules{suffix}", table_bytes(table, about, suffix))

    def html(self) -> str:
        parts = [self.file.html()] if self.file else []
        if self._search:
            sheet = tag("div", self._body() + self._card_html(), class_="arm-rules-sheet", data_key="sheet")
            parts += [self.controls.html(), self._bar(self._search), sheet]
        else:
            invitation = "" if self.file else f"<p>{_INVITATION}</p>"
            opener = file_field("Open another file…" if self.file else "Open a file…", "open")
            parts.append(tag("div", f"{invitation}{opener}<p>{_PRIVACY}</p>", class_="arm-rules-start"))
        return frame(*parts, class_="arm-rules", data_drop="open", data_escape="close")

    def _bar(self, search: RuleSearch) -> str:
        n, rules = len(search.baskets), self._rules
        status = f"in at least {self.controls.query(n).min_count:,} of {plural(n, 'basket')}."
        status = f"<b>{plural(len(rules), 'rule')}</b>, each {status}" if rules else f"Looking {status}"
        if self._test:
            status += f" {self._test}"
        elif rules and self._held_out:
            status += f" To test them, move a slider right until {MOST_TESTED:,} or fewer are left."
        elif rules and len(rules) > _READABLE:
            status += " For fewer, move a slider right."
        buttons = (
            button("Save CSV", "save", ".csv", disabled=not rules, data_once=True)
            + button("Save Excel", "save", ".xlsx", disabled=not rules, data_once=True)
            + file_field("Open a file…", "open", title=_PRIVACY)
        )
        demands = [demand for box in self.controls.boxes for demand in search.items.demands(box.value)]
        line = tag("span", escape(self._warning) or status, role="status") + tag("span", buttons)
        return tag("div", tag("div", line, class_="arm-rules-line") + markup.matches(demands), data_key="bar")

    def _body(self) -> str:
        rules, by = self._rules, self.controls.by.value
        if rules is None:
            return tag("p", escape(self._notice), class_="arm-rules-notice")
        match self.controls.view.value:
            case "scatter":
                return markup.chart(scatter_chart(rules, by, _MOST_DOTS))
            case "network":
                return markup.chart(network_chart(rules, by))
            case "matrix":
                return markup.chart(matrix_chart(rules, by))
        keys, ascending = self._table_order(rules)
        first = self._page * _PAGE
        positions = lowest(keys, first + _PAGE)[first:]
        return markup.table(rules, positions, first, by, {self._order: ascending}, self._test)

    def _card_html(self) -> str:
        if self._rules is None or self._card is None:
            return ""
        return markup.card(self._rules[self._card], self._test.rules[self._card] if self._test else None)

    def _table_order(self, rules: Rules) -> tuple[np.ndarray, bool]:
        sides = {"antecedent": rules.antecedents, "consequent": rules.consequents}
        if self._order in sides:  # the rows of the tree run by size and then by name
            return (-1 if self._reversed else 1) * sides[self._order], not self._reversed
        measure = self._order.removeprefix(markup.HELD_OUT)
        if self._test and measure != self._order:
            rules = self._test.rules
        lowest_first = measure != "count" and measure_named(measure).lower_is_better
        ascending = lowest_first != self._reversed
        return rules.sort_keys(measure, ascending), ascending

    def drawing(self) -> Drawing:
        """The open view as a figure. The scatter, which lists the best rules, stands in for the table."""
        from selene_arm.figures import rule_plots

        if self._rules is None:
            return rule_plots.draw_notice(self._notice if self._search else _INVITATION)
        plots = {"network": rule_plots.draw_rule_network, "matrix": rule_plots.draw_rule_matrix}
        draw = plots.get(self.controls.view.value, rule_plots.draw_rule_scatter)
        return draw(self._rules, self.controls.by.value)


def explore_rules(
    db: Database | None = None,
    min_support: Threshold | None = None,
    min_confidence: Threshold | None = None,
    *,
    min_count: int | None = None,
    min_lift: Threshold | None = None,
    max_len: int | None = None,
    view: str = "table",
) -> RuleExplorer:
    """Sliders, item filters and four views of the rules of any baskets. With no baskets, it asks for a file.

    Thresholds that are not given start where there is something to see. `view` is the one that opens:
    "table", "scatter", "network" or "matrix". The result's `rules` are those on show.
    """
    if isinstance(db, Rules):
        raise TypeError(
            "Pass the baskets, as in explore_rules(rules.baskets): the sliders mine their own rules."
        )
    explorer = RuleExplorer()
    explorer.controls.view.value = view
    if db is not None:
        baskets = Baskets.of(encode_baskets(db)).with_ids_of(db)
        start = starting_point(baskets, min_support, min_confidence, min_count=min_count, max_len=max_len)
        explorer.begin(baskets, start, min_lift)
    return explorer
