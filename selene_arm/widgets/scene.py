"""A live view as data: fixed markup, and what changes in it as each control moves.

Python works out every state ahead. The player only looks up which one applies.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from selene_arm.core.garbage_collector import collector_paused
from selene_arm.core.thresholds import ROUNDING_NOISE
from selene_arm.figures.diagram import Drawing

# (element's data-id, property) -> value. A property is an attribute (None removes it), "html",
# "text", or "text:N" for line N of a box.
State: TypeAlias = dict[tuple[str, str], str | int | None]
When: TypeAlias = Mapping[str, float | str]  # the values that some controls or flags must have


def flag(name: str, value: str | int) -> State:
    """A state that shows nothing, but that a later `when` can ask for. It outranks a control of its name."""
    return {(name, "flag"): value}


def _end(value: float) -> float:
    """A slider at 0.1 * 6 is still within the stretch that ends at 3/5."""
    return value + abs(value) * ROUNDING_NOISE


@dataclass
class Scene:
    title: str
    html: str = ""
    values: dict[str, float] = field(default_factory=dict)  # each control's starting value
    stops: dict[str, list[float]] = field(default_factory=dict)  # where its slider or menu can stand
    stepper: str | None = None  # the control that the arrow keys move, unless the flag "stepper" names one
    still: dict[str, float] = field(default_factory=dict)  # the values in a stored notebook's picture
    slow_parts: list[tuple[Callable[["Scene"], None], When]] = field(default_factory=list)
    _timelines: list[dict[str, Any]] = field(default_factory=list)
    _table: dict[str, Any] | None = None

    def follow(self, control: str, states: Mapping[float, State], when: When | None = None) -> None:
        """Show `states[v]` while the control is at most v, and above the key before. Only changes are kept.

        With `when`, this applies only while those other controls have those values. Where two timelines
        speak of the same thing, the later one wins.
        """
        ends = sorted(states)
        switches: dict[tuple[str, str], list[tuple[int, object]]] = {}
        for stretch, end in enumerate(ends):
            for target, value in states[end].items():
                if (track := switches.get(target)) is None:
                    switches[target] = [(0, value)]
                elif track[-1][1] != value:
                    track.append((stretch, value))
        tracks = [[*target, track] for target, track in switches.items()]
        timeline = {"control": control, "when": when or {}, "until": list(map(_end, ends)), "tracks": tracks}
        self._timelines.append(timeline)

    def fix(self, state: State, when: When | None = None) -> None:
        """Show a state that no slider changes."""
        self.follow("", {0: state}, when)

    def list_rows(self, controls: Sequence[str], rows: Iterable[tuple[str, Sequence[float]]]) -> None:
        """Fill `markup.table` with each row of markup while every control is at most the row's end for it."""
        listed = [{"html": html, "ends": list(map(_end, ends))} for html, ends in rows]
        self._table = {"controls": controls, "rows": listed}

    def add(self, part: Callable[["Scene"], None], when: When, is_slow: bool) -> None:
        """A slow part is made once the rest is on screen. Until then, a notice shows `when` it would."""
        if is_slow:
            self.slow_parts.append((part, when))
        else:
            part(self)

    @collector_paused()
    def deferred(self) -> "Scene":
        """The slow parts."""
        scene = Scene(self.title)
        for part, _ in self.slow_parts:
            part(scene)
        return scene

    def at_stops(self, draw: Callable[..., Drawing]) -> Callable[[Mapping[str, float]], Drawing]:
        """`draw` takes each control's stop in turn. The result takes values, which may be between stops."""

        def stop(control: str, value: float) -> float:
            return next((s for s in self.stops[control] if value <= _end(s)), self.stops[control][-1])

        return lambda values: draw(*(stop(control, values[control]) for control in self.stops))

    def to_json(self) -> dict[str, Any]:
        return {
            "html": self.html,
            "controls": list(self.values),
            "stops": self.stops,
            "stepper": self.stepper,
            "waits": [when for _, when in self.slow_parts],
            "timelines": self._timelines,
            "table": self._table,
        }
