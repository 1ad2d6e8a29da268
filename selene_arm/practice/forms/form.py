"""A form has a control for each part. It serves the drill, the mock exam, exercises and homework."""

from abc import abstractmethod
from collections.abc import Container, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise
from typing import Any, Protocol

from selene_arm.core.tables import Block, Handout, Table
from selene_arm.figures import style
from selene_arm.practice.chips import Chip
from selene_arm.practice.forms.choosing import control_for
from selene_arm.practice.forms.control import Control, State, keys_row
from selene_arm.practice.forms.lists import ListControl
from selene_arm.practice.questions.parts import Part
from selene_arm.widgets.elements import button, tag
from selene_arm.widgets.view import Action, Effect, View

_COLOURS = f".arm-form {{--arm-green:{style.GREEN};--arm-purple:{style.PURPLE}}}\n"


class Drafts(Protocol):
    """Where what was entered is kept, checked or not. To keep None is to forget the name."""

    def draft(self, name: str) -> str | None: ...
    def keep(self, name: str, text: str | None) -> None: ...


class Form:
    """Each part's control is named "NAME/LABEL", and its draft is kept under `prefix` and that name."""

    def __init__(
        self, parts: Sequence[Part[Any]], name: str, drafts: Drafts, prefix: str = "", is_exam: bool = False
    ) -> None:
        self.name, self._drafts, self._prefix, self._is_exam = name, drafts, prefix, is_exam
        self.controls = {part.label: control_for(part, f"{name}/{part.label}".rstrip("/")) for part in parts}
        self.current = next(iter(self.controls.values()))  # the one that was last worked on
        self._named = {control.name: control for control in self.controls.values()}
        self._ticked: set[str] = set()
        for control in self.controls.values():
            control.enter_moves_on = is_exam

    def answers(self) -> dict[str, str]:
        """The canonical text of each part that has a value."""
        return {label: control.text for label, control in self.controls.items() if control.text}

    def labels(self, *states: State) -> list[str]:
        return [label for label, control in self.controls.items() if control.state in states]

    def reload(self) -> None:
        """Take up the drafts that have changed elsewhere: on another day, or in another tab."""
        for name, control in self._named.items():
            draft = self._drafts.draft(self._prefix + name)
            if draft is not None and draft != control.draft and not control.is_locked:
                control.load(draft)
        self._drop_stale_verdicts()

    def forget_drafts(self) -> None:
        for name in self._named:
            self._drafts.keep(self._prefix + name, None)

    def _drop_stale_verdicts(self) -> None:
        """A verdict goes when its answer changes, or an earlier one that it may have followed from."""
        has_earlier_changed = False
        for control in self.controls.values():
            has_changed = control.text != control.checked
            if has_changed or not control.is_ready or (has_earlier_changed and control.state == "follows"):
                control.verdict = control.lit = None
            has_earlier_changed = has_earlier_changed or has_changed

    def respond(self, action: Action) -> str | None:
        """Take an action's edits. If it is the form's own, carry it out and say where the cursor goes."""
        self.reload()
        before = {name: control.draft for name, control in self._named.items()}
        for field, text in action.edited.items():
            name, _, key = field.partition("|")
            if (control := self._named.get(name)) and not control.is_locked:
                if key:
                    control.edit(key, text)
                else:
                    control.type(text)
        verb, _, name = action.act.partition(" ")
        self.current = self._named.get(name or action.field.partition("|")[0], self.current)
        if verb == "tick" and name == self.name:
            self._ticked = self._ticked ^ {action.value} if action.value else set()
        if verb in ("check", "hand-in"):
            for control in self.controls.values():
                control.settle()
        focus = self._carry_out(verb, action.value, self.current) if name in self._named else None
        for name, control in self._named.items():
            if control.draft != before[name]:
                self._drafts.keep(self._prefix + name, control.draft)
        self._drop_stale_verdicts()
        return focus

    @staticmethod
    def _carry_out(verb: str, value: str, control: Control) -> str | None:
        if control.is_locked and verb != "pick":
            return ""
        if verb not in ("enter", "settle"):
            return control.tap(verb, value) or ""
        # The Enter that turns text into chips does no more, as there may be other entries to come.
        is_making_chips = isinstance(control, ListControl) and control.typed.strip()
        control.settle()
        return None if verb == "enter" and not is_making_chips else ""

    def html(self, setting: Sequence[Block | str], foot: str = "", hinted: Container[str] = ()) -> str:
        """The setting, and beside or below it each part with its task and its verdict."""
        tables = [b for b in setting if isinstance(b, Table) and tuple(b.columns) == ("basket", "items")][:1]
        words = Handout([block for block in setting if block not in tables])._repr_html_()
        given = tag("div", words, class_="arm-setting") + "".join(map(self._baskets_html, tables))
        parts, earlier = "", dict[Any, tuple[Any, Chip]]()
        for label, control in self.controls.items():
            parts += self._part_html(control, control.html(earlier), label in hinted)
            if getattr(control.part, "role", ""):
                earlier |= {
                    chip.entry: (control.part, chip) for chip in control.part.chips(control.shown or {})
                }
        columns = tag("div", given, class_="arm-given") + tag("div", parts + foot)
        return tag("div", columns, class_="arm-question", data_key=self.name)

    def _baskets_html(self, table: Table) -> str:
        """A tap ticks a basket off. Those behind the fault on show are lit."""
        lit = self.current.lit.cause.baskets if self.current.lit else ()
        act, keys = f"tick {self.name}", []
        for place, (name, items) in enumerate(table.rows):
            face = f"<small>{escape(str(name))}:</small> {escape(str(items))}"
            look = {"aria_label": f"Basket {name}: {items}", "data_cause": place in lit, "tabindex": -1}
            look["aria_pressed"] = "true" if str(place) in self._ticked else "false"
            keys.append(tag("button", face, type="button", data_act=act, data_value=place, **look))
        tally = f"{len(self._ticked)} ticked · clear" if self._ticked else "Tap to tick off"
        return keys_row(
            *keys, button(tally, act, tabindex=-1, disabled=not self._ticked), class_="arm-baskets"
        )

    def _part_html(self, control: Control, control_html: str, is_hinted: bool) -> str:
        part = control.part
        task = f"<b>{escape(part.label)}.</b> {escape(part.task)}" if part.label else escape(part.task)
        if self._is_exam:
            score = f"{control.verdict.score if control.verdict else 0:.2g} of " if control.is_locked else ""
            task = tag("small", f"[{score}{part.marks:.3g}]") + task
        hint = f"<b>Hint:</b> {escape(part.hint)}" if is_hinted else ""
        told = tag("p", self._verdict_html(control), class_="arm-told") + tag(
            "p", hint, class_="arm-part-hint"
        )
        html = tag("p", task) + control_html + tag("div", told, data_key="told", aria_live="polite")
        look = {"data_state": control.state, "data_locked": control.is_locked}
        look["data_current"] = control is self.current
        return tag("div", html, class_="arm-part", data_key=part_key(control), tabindex=-1, **look)

    def _verdict_html(self, control: Control) -> str:
        if control.verdict is None:
            return "Not answered." if control.is_locked else ""
        if control.state == "right":
            return f"<b>✓ Correct.</b> {escape(getattr(control.part, 'proof', ''))}"
        if control.state == "follows":
            return "<b>✓ It follows from your earlier answers,</b> but one of those is wrong."
        lines = [*(mistake.diagnosis for mistake in control.verdict.misconceptions), *control.comments]
        html = f"<b>✗ {'Not right' if control.is_locked else 'Not yet'}.</b> {escape(' '.join(lines))} "
        if control.lit and control.lit.cause.baskets and not isinstance(control, ListControl):
            html += control.key("Light its baskets", "pick", tabindex=0, disabled=False)
        return html


def part_key(control: Control) -> str:
    """For the cursor to go to a part as a whole, which also brings its task into sight."""
    return f"part {control.name}"


class FormView(View):
    """A view with forms in it. It is left with the actions that they do not carry out."""

    css = _COLOURS + (files(__package__) / "forms.css").read_text(encoding="utf-8")

    @abstractmethod
    def forms(self) -> Sequence[Form]: ...

    def carry_out(self, verb: str, action: Action) -> Effect | None:
        """The verb "enter" says that Enter was pressed in a part that is complete."""
        return None

    def respond(self, action: Action) -> Effect | None:
        cursors = [form.respond(action) for form in self.forms()]
        focus = next((cursor for cursor in cursors if cursor is not None), None)
        return self.carry_out(action.act.partition(" ")[0], action) if focus is None else Effect(focus)

    def box_after(self, action: Action) -> str:
        """The field of the part after the one that an action came from, if there is one."""
        names = [control.name for form in self.forms() for control in form.controls.values()]
        return dict(pairwise(names)).get(action.act.partition(" ")[2], "")
