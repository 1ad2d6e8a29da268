"""The solver page: typed baskets go in, and the lattices, the steps and a worked solution come out.

Its fields can come from the page's address, and so from anybody. They are parsed, and never run.
"""

import json
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import fields as dataclass_fields
from typing import Any
from urllib.parse import parse_qsl, urlencode

import selene_arm as arm
from selene_arm.core.limits import TooManyResults
from selene_arm.core.text import plural
from selene_arm.data.choices import quoted
from selene_arm.data.read import baskets_as_text, read_for_view
from selene_arm.data.read.options import Options
from selene_arm.practice.questions.data_fields import DataField, read_share
from selene_arm.practice.questions.making import kind_named, question_from_text, read_data, required_fields
from selene_arm.practice.tutor.record import current_record
from selene_arm.widgets import algorithm_views
from selene_arm.widgets.elements import button, frame, menu, note, row, tag, text_field
from selene_arm.widgets.player import Player
from selene_arm.widgets.prompts import prompts_html
from selene_arm.widgets.view import Action, View

_UNITS = {"share": "a share of the baskets", "count": "a number of baskets"}
_THRESHOLDS = ("min_count", "min_confidence")  # the kinds' names for what minsup and minconf hold
_APRIORI_STEPS = {"Apriori, step by step": arm.step_through}
_OWN_STEPS: dict[str, dict[str, Callable[..., Player]]] = {
    "eclat": {"Eclat, step by step": algorithm_views.step_through_eclat},
    "fp_growth": {
        "The FP-tree, basket by basket": algorithm_views.step_through_fp_tree,
        "FP-growth, step by step": algorithm_views.step_through_fp_growth,
    },
}


class Solver(View):
    css = """
.arm-solver textarea { width: 100%; font-family: monospace; }
.arm-solution.arm-outdated,
:is([aria-busy="true"], :has(.arm-solver [data-edited])) > .arm-solution { opacity: 0.3; }
"""

    def __init__(self) -> None:
        self._kinds = {kind: kind_named(kind) for kind in arm.question_kinds()}
        names = (field.name for kind in self._kinds.values() for field in _parted(kind.fields)[1])
        self._example = dict.fromkeys([*names, "order", "reading"], "") | {
            "baskets": baskets_as_text(arm.datasets.grocery()),
            "kind": "apriori",
            "minsup": "0.4",
            "unit": "share",
            "minconf": "0.75",
        }
        self._typed, self._address = dict(self._example), ""
        self._sections: dict[str, str | Player] = {}
        self._solve()

    def respond(self, action: Action) -> None:
        if action.act == "open":
            return self._open(action.value)
        record = current_record()
        if action.act == "reset":
            self._fill({})
        elif action.act != "show":
            self._fill({**self._typed, **action.fields})
        elif self._address:
            self._fill({**self._typed, **action.edited})
        else:  # the page has the fields as the build drew them, so only what was typed since counts
            kept = {name: record.draft(f"solver/{name}") for name in self._example}
            self._fill({**kept, **action.edited})
        if action.act == "read":
            about = {"version": 2, "text": _checksum(self._solved["baskets"])}
            self._typed["reading"] = json.dumps(json.loads(action.value) | about)
        # Whoever changes what a link brought makes all of it their own.
        if action.edited or action.act in ("reset", "read"):
            self._address = ""
            for name, text in self._typed.items():
                record.keep(f"solver/{name}", None if text == self._example[name] else text)
        if action.act in ("solve", "read"):
            self._address = urlencode(
                {n: text for n, text in self._typed.items() if text or self._example[n]}
            )
        if action.act == "solve" or (action.act != "edit" and self._typed != self._solved):
            self._solve()

    def html(self) -> str:
        is_outdated = self._typed != self._solved
        changed = note("You have changed the question. Press Solve, to bring what is below up to date.")
        solution = "".join(
            f"<h2>{title}</h2>{part if isinstance(part, str) else part.html()}"
            for title, part in self._sections.items()
        )
        form = frame(
            self._form(),
            tag("div", changed if is_outdated else self._message, role="status"),
            class_="arm-solver",
            data_enter="solve",
            data_address=self._address,
        )
        classes = "arm-solution arm-outdated" if is_outdated else "arm-solution"
        return form + tag("div", solution, class_=classes)

    def players(self) -> list[Player]:
        return [part for part in self._sections.values() if isinstance(part, Player)]

    def _open(self, address: str) -> None:
        self._address = address
        if faults := self._fill(dict(parse_qsl(address, keep_blank_values=True))):
            self._solved, self._sections = dict(self._typed), {}
            self._message = note(f"The address has a fault. {faults[0]} Check the fields.", is_problem=True)
        else:
            self._solve()

    def _fill(self, texts: Mapping[str, str | None]) -> list[str]:
        """The fields take these texts, or else the example's. Returns why any text could not be taken."""
        self._typed, faults = dict(self._example), []
        menus = {"kind": self._kinds.keys(), "unit": _UNITS.keys()}
        for name, text in texts.items():
            if name not in self._example:
                faults.append(f"It sets “{name}”, which the solver does not have.")
            elif name in menus and text not in menus[name]:
                faults.append(f"“{text}” is not one of the choices.")
            elif text is not None:
                self._typed[name] = text
        return faults

    def _form(self) -> str:
        def box(label: str, name: str, **others: Any) -> str:
            return text_field(label, name, self._typed[name], data_act="edit", **others)

        def choice(label: str, name: str, options: Mapping[str, str]) -> str:
            return menu(label, name, options, self._typed[name], data_act="edit")

        def own_box(field: DataField) -> str:
            is_required = field.name in required_fields(self._typed["kind"])
            label = field.label if is_required else f"{field.label} (optional)"
            return box(label, field.name, placeholder=field.example, rows=3 if field.is_lines else 1)

        lines, others = _parted(self._kinds[self._typed["kind"]].fields)
        big, small = "", [choice("Question", "kind", {n: kind.title for n, kind in self._kinds.items()})]
        if lines:
            big = box(f"{lines.label}, one on each line, such as: {lines.example}", "baskets", rows=6)
        if lines and lines.name == "baskets":
            small += [box("minsup", "minsup", size=6), choice("as", "unit", _UNITS)]
            small += [box("minconf", "minconf", size=6)]
        small += map(own_box, others)
        if lines:
            small.append(box("Item order (optional)", "order", placeholder="alphabetical"))
        again = button(
            "Start again", "reset", data_confirm="Forget what you typed, and go back to the example?"
        )
        return tag("div", big) + row(*small) + row(button("Solve", "solve", main=True), again)

    def _solve(self) -> None:
        typed = self._solved = dict(self._typed)
        self._message, self._sections = "", {}
        kind = self._kinds[typed["kind"]]
        lines, others = _parted(kind.fields)
        given: dict[str, Any] = {field.name: typed[field.name] for field in others}
        try:
            if lines:
                # Itemsets of one size would look like a table, but they can only be one to a line.
                known = {} if lines.name == "baskets" else {"layout": "rows", "header": False}
                reply = read_for_view(typed["baskets"], known | _reading(typed["reading"], typed["baskets"]))
                self._message = prompts_html(reply.prompts, "read")
                if (read := reply.baskets) is None:
                    return
                given |= {lines.name: read, "order": typed["order"]}
                line = "basket" if lines.name == "baskets" else "itemset"
                size = f"{plural(len(read), line)} of {plural(len(read.items), 'item')}"
                self._message = note(f"Read {size}: {quoted(read.items)}.") + self._message
            if "baskets" in given:
                support, confidence = (
                    _support(typed, len(given["baskets"])),
                    typed["minconf"].strip() or "0.75",
                )
                self._add_scenes(read_data(kind.kind, given), support, read_share(confidence, "minconf"))
                taken = {field.name for field in kind.fields}
                given |= support if "min_count" in taken else {}
                given |= {"min_confidence": confidence} if "min_confidence" in taken else {}
        except (ValueError, TypeError) as error:
            self._message, self._sections = note(f"Not solved. {error}", is_problem=True), {}
            return

        def worked() -> str:
            question = question_from_text(kind.kind, given)
            return question._repr_html_() + question.solution()._repr_html_()

        self._add("The question and its worked solution", worked)

    def _add_scenes(self, data: Mapping[str, Any], support: Mapping[str, Any], confidence: Any) -> None:
        view = {"db": data["baskets"], "order": data.get("order")}
        view |= {name: read_share(n) if isinstance(n, str) else n for name, n in support.items()}
        self._add("The lattices", arm.explore_lattice, **view, min_confidence=confidence)
        for title, make in _OWN_STEPS.get(self._typed["kind"], _APRIORI_STEPS).items():
            self._add(title, make, **view)

    def _add(self, title: str, make: Callable[..., str | Player], **arguments: Any) -> None:
        """One section may be too large to show while the others are not."""
        try:
            self._sections[title] = make(**arguments)
        except TooManyResults:
            too_many = "Too many itemsets are frequent to show this. Raise minsup."
            self._sections[title] = note(too_many, is_problem=True)
        except (ValueError, TypeError) as error:
            self._sections[title] = note(str(error), is_problem=True)


def _parted(fields: tuple[DataField, ...]) -> tuple[DataField | None, list[DataField]]:
    """A kind's field that the large box fills, if it has one, and those that need a box of their own."""
    lines = next((field for field in fields if field.is_lines), None)
    in_common = _THRESHOLDS if lines and lines.name == "baskets" else ()
    return lines, [field for field in fields if field is not lines and field.name not in in_common]


def _support(typed: Mapping[str, str], n_baskets: int) -> dict[str, Any]:
    """A share stays text, so that the question shows it as it was written."""
    text = typed["minsup"].strip()
    if typed["unit"] == "count":
        if not text.isdecimal() or not 1 <= int(text) <= n_baskets:
            raise ValueError(f"As a number of baskets, minsup is a whole number from 1 to {n_baskets}.")
        return {"min_count": int(text)}
    with suppress(ValueError):
        if read_share(text):
            return {"min_support": text}
    raise ValueError(
        "As a share, minsup is above 0 and at most 1, such as 0.4, 40% or 2/5. "
        f"For a count, choose “{_UNITS['count']}” beside it."
    )


def _reading(chosen: str, text: str) -> dict[str, Any]:
    """How the person said that the text is to be read. It does not carry over to another text."""
    with suppress(ValueError, TypeError, KeyError):
        options = dict(json.loads(chosen))
        if "version" not in options:  # version 1 had no header, and no layout but with or without ids
            options |= {"header": False} | ({"layout": "rows"} if options.get("ids") is False else {})
        if options["text"] == _checksum(text):
            return {
                field.name: options[field.name]
                for field in dataclass_fields(Options)
                if field.name in options
            }
    return {}


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
