"""What a cell prints, displays or raises, as HTML."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from html import escape
from pprint import pformat
from typing import Any

from selene_arm.figures.diagram import Diagram
from selene_arm.practice.exercise import ExerciseFeedback
from selene_arm.widgets.elements import tag
from selene_arm.widgets.view import View

MOST_PRINTED = 20_000  # characters


class Outputs:
    """Markup, views and printed text, in order. Unless it `is_shown`, only its views are kept."""

    def __init__(self, is_shown: bool = True) -> None:
        self._is_shown = is_shown
        self._pieces: list[str | View] = []
        self._printed = ""  # since the last piece

    def write(self, text: str) -> int:
        if len(self._printed) <= MOST_PRINTED:  # or an endless loop would fill the memory
            self._printed += text
        return len(text)

    def flush(self) -> None:
        pass

    def add(self, value: object) -> None:
        if isinstance(value, View) or self._is_shown:
            self._pieces += [_text_html(self._printed), value if isinstance(value, View) else _html(value)]
            self._printed = ""

    def views(self) -> list[View]:
        return [piece for piece in self._pieces if isinstance(piece, View)]

    def html(self, view_html: Callable[[View], str]) -> str:
        pieces = (view_html(piece) if isinstance(piece, View) else piece for piece in self._pieces)
        return "".join(pieces) + _text_html(self._printed)


_targets: list[Outputs] = []


@contextmanager
def displaying_in(outputs: Outputs) -> Iterator[None]:
    _targets.append(outputs)
    try:
        with redirect_stdout(outputs), redirect_stderr(outputs):
            yield
    finally:
        _targets.pop()


def display(*values: Any) -> None:
    """Show these values under the cell, as a notebook does."""
    for value in values:
        _targets[-1].add(value)


def _html(value: Any) -> str:
    kind = type(value)
    if isinstance(value, ExerciseFeedback):  # the page has the hints under the exercise
        return tag("div", replace(value, advice=())._repr_html_(), class_="verdict")
    if hasattr(kind, "_repr_html_"):
        return str(value._repr_html_())
    if isinstance(value, Diagram):
        return tag("div", value.svg(), class_="drawing")
    return _text_html(pformat(value, sort_dicts=False) if kind in (dict, list, set, tuple) else repr(value))


def _text_html(text: str) -> str:
    if len(text) > MOST_PRINTED:
        text = f"{text[:MOST_PRINTED]}\n… Only the first {MOST_PRINTED:,} characters are shown."
    return tag("pre", escape(text)) if text else ""


def error_html(error: BaseException) -> str:
    """The error, and the lines of the learner's own cells that led to it."""
    steps = [step for step in traceback.extract_tb(error.__traceback__) if step.filename.startswith("<cell")]
    lines = [
        f"Line {step.lineno}{'' if step.name == '<module>' else f', in {step.name}'}: {step.line}\n"
        for step in steps[-5:]
    ]
    message = list(traceback.TracebackException.from_exception(error).format_exception_only())
    if isinstance(error, SyntaxError) and error.lineno:
        message[0] = f"Line {error.lineno}:\n"
    return tag("div", _text_html("".join(lines + message)), class_="error")
