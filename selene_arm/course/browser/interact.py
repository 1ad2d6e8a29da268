"""What `import ipywidgets` gives on the site: `interact`, with sliders and menus."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from selene_arm.core.thresholds import as_fraction
from selene_arm.course.browser.outputs import Outputs, display, displaying_in, error_html
from selene_arm.widgets.elements import frame, labelled, menu, range_field, row, tag
from selene_arm.widgets.view import Action, View

_MOST_STOPS = 10_000


def interact(function: Callable[..., Any] | None = None, /, **ranges: Any) -> Any:
    """Call a function whenever a control moves. Each argument is (low, high), (low, high, step) or a list."""
    if function is None:
        return lambda function: interact(function, **ranges)
    display(Interaction(function, ranges))
    return function


def __getattr__(name: str) -> Any:
    raise AttributeError(f"In a browser, ipywidgets has only `interact`. For {name}, use JupyterLab.")


class Interaction(View):
    def __init__(self, function: Callable[..., Any], ranges: dict[str, Any]) -> None:
        self._function, self._stops = function, {name: _stops(name, span) for name, span in ranges.items()}
        self._menus = {name for name, span in ranges.items() if isinstance(span, list)}
        parameters = inspect.signature(function).parameters
        self._places: dict[str, int] = {}  # of each control, among its stops
        for name, stops in self._stops.items():
            default = parameters[name].default if name in parameters else None
            usual = 0 if name in self._menus else (len(stops) - 1) // 2
            self._places[name] = stops.index(default) if default in stops else usual
        self.respond(Action("move"))

    def html(self) -> str:
        return frame(row(*map(self._control, self._stops))) + tag("div", self._shown, class_="output")

    def respond(self, action: Action) -> None:
        self._places |= {name: int(action.fields[name]) for name in self._stops if name in action.fields}
        arguments = {name: self._stops[name][place] for name, place in self._places.items()}
        outputs, failure = Outputs(), ""
        try:
            with displaying_in(outputs):
                if (value := self._function(**arguments)) is not None:
                    display(value)
        except Exception as error:
            failure = error_html(error)
        self._shown = outputs.html(lambda view: view.html()) + failure

    def _control(self, name: str) -> str:
        stops, place = self._stops[name], self._places[name]
        if name in self._menus:
            options = {str(i): str(stop) for i, stop in enumerate(stops)}
            return menu(name, name, options, str(place), data_act="move")
        slider = range_field(name, name, place, len(stops) - 1, data_act="move")
        return labelled(f"{name} = {stops[place]!r}", slider)


def _stops(name: str, span: Any) -> Sequence[Any]:
    """
    >>> _stops("x", (0.5, 0.6, 0.05)), _stops("n", (1, 3))
    ([0.5, 0.55, 0.6], [1, 2, 3])
    """
    if isinstance(span, list) and span:
        return span
    if isinstance(span, tuple) and len(span) in (2, 3):
        kind = int if all(isinstance(number, int) for number in span) else float
        low, high, step = (as_fraction(n, name) for n in (*span, 1 if kind is int else 0.1)[:3])
        if step > 0 and 0 <= (steps := (high - low) // step) < _MOST_STOPS:
            return [kind(low + i * step) for i in range(steps + 1)]
    raise ValueError(
        f"In a browser, {name} is a list of choices, or (low, high, step) with up to {_MOST_STOPS:,} stops."
    )
