"""What a learner is told, in a notebook or a terminal."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from html import escape

from selene_arm.core.tables import NO_MATHS
from selene_arm.figures import style
from selene_arm.practice.chip_markup import chips_html
from selene_arm.practice.chips import Chip
from selene_arm.widgets.elements import tag


class Verdict(StrEnum):
    CORRECT = "✓ Correct."
    WRONG = "✗ Not yet."
    NOT_UNDERSTOOD = "? Not understood, so not marked."
    NOT_ATTEMPTED = "Not attempted yet."


_COLOURS = {
    Verdict.CORRECT: style.GREEN,
    Verdict.WRONG: style.VERMILION,
    Verdict.NOT_UNDERSTOOD: style.BLUE,
    Verdict.NOT_ATTEMPTED: style.MUTED,
}


def prose(text: str) -> str:
    """Text as HTML, with `backticks` for code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def panel(html: str, colour: str) -> str:
    look = f"border-left:5px solid {colour};padding:4px 12px;line-height:1.5"
    return f'<div class="{NO_MATHS}" style="{look}">{html}</div>'


@dataclass(frozen=True, repr=False)
class Advice:
    """A hint or a worked solution."""

    title: str
    text: str
    code: str = ""

    def body(self) -> str:
        code = tag("pre", escape(self.code), style="margin:6px 0") if self.code else ""
        return prose(self.text) + code

    def __repr__(self) -> str:
        return f"{self.title}: {self.text}\n{self.code}".strip()

    def _repr_html_(self) -> str:
        return panel(f"<b>{self.title}:</b> {self.body()}", style.BLUE)


def folds_html(advice: Sequence[Advice], shows_solution: bool) -> str:
    """Each piece is folded inside the one before. Without its text, the last sends the action "solution"."""
    if not advice:
        return ""
    first, *rest = advice
    title = tag("summary", first.title, style="cursor:pointer")
    if rest or shows_solution:
        return tag("details", title + first.body() + folds_html(rest, shows_solution))
    stand_in = tag("span", "Run the cell to see it.", class_="arm-withheld")  # in case it does not come
    return tag("details", title + stand_in, data_unfold="solution")


@dataclass(frozen=True, repr=False)
class Feedback:
    """The verdict on an answer, the misconception behind it if one is known, and the evidence."""

    verdict: Verdict
    message: str = ""
    evidence: Mapping[str, str] = field(default_factory=dict)
    advice: Sequence[Advice] = ()  # the hints, and then the solution
    picture: str = ""  # an SVG of the evidence
    chips: Sequence[Chip] = ()  # a value as it was read and marked

    @property
    def correct(self) -> bool:
        return self.verdict is Verdict.CORRECT

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        lines = [f"  {label}: {text}" for label, text in self.evidence.items()]
        if self.chips and not self.correct:
            lines.append(f"  read as: {'; '.join(map(str, self.chips))}")
        return "\n".join([f"{self.verdict} {self.message}".strip(), *lines])

    def html(self, shows_solution: bool) -> str:
        cell = 'style="text-align:left;vertical-align:top;white-space:pre-wrap"'
        rows = "".join(
            f"<tr><th {cell}>{escape(label)}</th><td {cell}><code>{escape(text)}</code></td></tr>"
            for label, text in self.evidence.items()
        )
        table = tag("table", rows, style="margin:6px 0;font-size:inherit;table-layout:auto") if rows else ""
        chips = tag("div", chips_html(self.chips)) if self.chips else ""
        html = f"<b>{self.verdict}</b> {prose(self.message)}{chips}{table}{self.picture}"
        return panel(html + folds_html(self.advice, shows_solution), _COLOURS[self.verdict])

    def _repr_html_(self) -> str:
        return self.html(shows_solution=True)
