"""Shows how an uploaded file was read, and lets the user correct it."""

import json
from collections.abc import Mapping
from html import escape
from typing import Any

from selene_arm.core.text import short, show_itemset
from selene_arm.data.read import LAYOUTS, as_list, read_for_view
from selene_arm.widgets.elements import button, menu, row, tag, text_field
from selene_arm.widgets.prompts import prompts_html
from selene_arm.widgets.view import Action, File

_AUTOMATIC = "automatic"
# These decide what the table's columns are, so a change voids whatever was said about the old ones.
_LOADING = ("sheet", "header", "skip_rows", "skip_last", "delimiter", "encoding", "transpose")
# Each is named like an argument of `read_baskets`, and has a label and the text for each of its values.
_MENUS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "layout": ("layout", {layout: layout for layout in LAYOUTS}),
    "header": ("header", {True: "the first row", False: "none"}),
    "transpose": ("baskets are", {False: "rows", True: "columns"}),
    "quantity": ("returns", {False: "keep them"}),
    "skip_rows": ("skip rows", {n: str(n) for n in range(21)}),
    "skip_last": ("skip last rows", {n: str(n) for n in range(21)}),
    "bins": ("bins", {n: str(n) for n in range(2, 11)}),
    "decimal": ("decimal", {".": "point", ",": "comma"}),
    "delimiter": ("delimiter", {",": "comma", ";": "semicolon", "\t": "tab", " ": "space", "|": "bar"}),
}
_TEXTS = {"separator": "between items", "missing": "means no item", "encoding": "encoding"}
_ROLES = {"basket": "The basket is in", "item": "The items are in", "ignore": "Leave out"}


class FileForm:
    """`baskets` are the file's as it was last read, or None while a question or a fault is in the way."""

    def __init__(self, file: File) -> None:
        self.file = file
        self._columns: tuple[str, ...] = ()
        self._sheets: tuple[str, ...] = ()
        self._is_open = False
        self.read_with({})

    def read_with(self, options: Mapping[str, Any]) -> None:
        """Read the file again, with these arguments of `read_baskets`."""
        self.options, self._reply = dict(options), read_for_view(self.file.data, options, self.file.name)
        self.baskets = self._reply.baskets
        # After a fault, the form still offers what was found before.
        self._columns, self._sheets = self._reply.columns or self._columns, self._reply.sheets or self._sheets

    def respond(self, action: Action) -> bool:
        """Returns whether the file was read again."""
        kind, _, name = action.act.partition(":")
        match kind:
            case "correct":
                self._is_open = not self._is_open
                return False
            case "read":
                self.read_with(json.loads(action.value))
            case "option":
                self._change(name, json.loads(action.value))
            case "option-text":
                self._change(name, action.fields.get(name))
            case "option-column":
                chosen = {*as_list(self.options.get(name))} ^ {action.value}
                self._change(name, [column for column in self._columns if column in chosen])
            case _:
                return False
        return True

    def _change(self, name: str, value: object) -> None:
        kept = {key: option for key, option in self.options.items() if key != name}
        if name in _LOADING:
            kept = {key: option for key, option in kept.items() if key in _LOADING and name != "sheet"}
            self._columns = ()
        elif name == "layout":  # the columns had their roles in another layout
            kept = {key: option for key, option in kept.items() if key not in ("basket", "item")}
        self.read_with(kept if value in (None, "", []) else kept | {name: value})

    def html(self) -> str:
        buttons = button("Correct…", "correct", data_key="correct", aria_expanded=str(self._is_open).lower())
        if self.options:
            buttons = button("Start again", "read", "{}") + buttons
        account = tag("span", self._account(), tabindex=-1, data_key="account")
        head = tag("div", account + tag("span", buttons), class_="arm-rules-line")
        form = self._form() if self._is_open else ""
        return tag("div", head + prompts_html(self._reply.prompts, "read") + form, class_="arm-rules-file")

    def _account(self) -> str:
        name = escape(self.file.name)
        if self.baskets is None:
            is_question = any(prompt.choices for prompt in self._reply.prompts)
            return f"<b>How should {name} be read?</b>" if is_question else f"<b>{name} was not read.</b>"
        first = short(show_itemset(self.baskets[0]), 60)
        facts = [*self._reply.facts, ("Result", f"{self.baskets.table().caption}, the first being {first}")]
        return " · ".join(f"<b>{escape(topic)}:</b> {escape(fact)}" for topic, fact in facts)

    def _form(self) -> str:
        sheets = {"sheet": ("sheet", {sheet: sheet for sheet in self._sheets})} if self._sheets else {}
        menus = (self._menu(name, *entry) for name, entry in (sheets | _MENUS).items())
        texts = (self._text(name, label) for name, label in _TEXTS.items())
        roles = (self._role(name, label) for name, label in _ROLES.items() if self._columns)
        return row(*menus, *texts) + "".join(roles)

    def _menu(self, name: str, label: str, texts: Mapping[Any, str]) -> str:
        options = {json.dumps(value): text for value, text in {None: _AUTOMATIC, **texts}.items()}
        return menu(label, name, options, json.dumps(self.options.get(name)), data_act=f"option:{name}")

    def _text(self, name: str, label: str) -> str:
        act, text = f"option-text:{name}", ", ".join(map(str, as_list(self.options.get(name))))
        return text_field(label, name, text, placeholder=_AUTOMATIC, size=10, data_enter=act, data_change=act)

    def _role(self, name: str, label: str) -> str:
        chosen = as_list(self.options.get(name))
        line, act = f"<span>{label}</span>", f"option-column:{name}"
        for column in self._columns:
            line += button(short(column, 30), act, column, aria_pressed=str(column in chosen).lower())
        return tag("div", line, class_="arm-rules-columns", role="group", aria_label=label)
