"""A view's sliders, menus and boxes. Each has a `value`, which Python can read and set."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from html import escape
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from selene_arm.core.text import short
from selene_arm.core.thresholds import as_fraction
from selene_arm.widgets import elements
from selene_arm.widgets.elements import tag
from selene_arm.widgets.view import Action

_MANTISSAS = (*range(100, 200, 5), *range(200, 500, 20), *range(500, 1000, 50))

if TYPE_CHECKING or find_spec("traitlets"):
    import traitlets

    class _Valued(traitlets.HasTraits):
        """In Jupyter the value is a trait, which can be observed and linked."""

        value: Any = traitlets.Any()
else:
    _Valued = object


class Control(_Valued):
    """Its field and its action are both called `name`. Its view sets `on_change`."""

    def __init__(self, name: str, label: str, value: Any) -> None:
        self.name, self.label = name, label
        self.on_change: Callable[[], None] = lambda: None
        self.value = value

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, self._checked(value) if name == "value" else value)
        if name == "value":
            self.on_change()

    def _checked(self, value: Any) -> Any:
        return value

    def respond(self, action: Action) -> None:
        if action.act == self.name:
            self.value = self._read(action.value)

    def _read(self, text: str) -> Any:
        return text

    @abstractmethod
    def html(self) -> str: ...


class TextBox(Control):
    def __init__(self, name: str, label: str, value: str = "", **attributes: Any) -> None:
        super().__init__(name, label, value)
        self.attributes = attributes

    def html(self) -> str:
        return elements.text_field(self.label, self.name, self.value, data_act=self.name, **self.attributes)


class CheckBox(Control):
    def _read(self, text: str) -> bool:
        return bool(text)

    def html(self) -> str:
        return elements.check_box(self.label, self.name, bool(self.value), data_act=self.name)


class Menu(Control):
    """`options` gives the text for each value."""

    def __init__(self, name: str, label: str, options: Mapping[Any, str], value: Any) -> None:
        self.options = options
        super().__init__(name, label, value)

    def _checked(self, value: Any) -> Any:
        if value not in self.options:
            raise ValueError(
                f"{self.name} is one of {', '.join(map(repr, self.options))}, but got {value!r}."
            )
        return value

    def _read(self, text: str) -> Any:
        return next((value for value in self.options if str(value) == text), self.value)

    def html(self) -> str:
        options = {str(value): text for value, text in self.options.items()}
        return elements.menu(self.label, self.name, options, str(self.value), data_act=self.name)


class Tabs(Menu):
    def html(self) -> str:
        buttons = (
            elements.button(text, self.name, str(value), aria_pressed=str(value == self.value).lower())
            for value, text in self.options.items()
        )
        return tag("span", "".join(buttons), class_="arm-tabs", role="group", aria_label=self.label)


class NumberSlider(Control):
    """A slider beside a box, which shows `value` exactly. A value between the stops becomes a stop itself.

    It is from 0 to `highest`. With `whole` it is a count, and `zero` is a word to show for 0.
    """

    def __init__(
        self, name: str, label: str, highest: float, value: float = 0, *, whole: bool = False, zero: str = "0"
    ) -> None:
        self._highest, self._whole, self._zero = highest, whole, zero
        self.stops: list[float] = []
        self.problem = ""  # why the last thing typed was not used
        super().__init__(name, label, value)

    def set_stops(self, stops: Iterable[float]) -> None:
        self.stops = sorted({*stops, self.value})

    def respond(self, action: Action) -> None:
        if action.act == self.name:
            self.value = self.stops[min(int(action.value), len(self.stops) - 1)]
        elif action.act == f"{self.name}-typed":
            self._enter(action.fields.get(action.act, ""), float(action.value))

    def _enter(self, typed: str, number: float) -> None:
        """Use the number that the page read from this text, or say why not and leave the value as it is."""
        try:
            checked = self._checked(0 if typed.strip().casefold() == self._zero else number)
        except ValueError:
            self.problem = f"“{short(typed, 20)}” was not used. Type {self._wanted()}."
        else:
            self.value = checked

    def _checked(self, value: Any) -> float:
        number = as_fraction(value, self.name)
        if not 0 <= number <= self._highest or (self._whole and number.denominator > 1):
            raise ValueError(f"“{self.label}” takes {self._wanted()}, but got {value}.")
        stop = int(number) if self._whole else float(value)
        self.stops, self.problem = sorted({*self.stops, stop}), ""
        return stop

    def _wanted(self) -> str:
        if self._whole:
            return f"a whole number from 0 to {self._highest:,}"
        if self._highest == 1:
            return "a share from 0 to 1, such as 0.05, 5% or 1/20"
        return "a number that is 0 or more, such as 1.5"

    @property
    def text(self) -> str:
        """What the box shows."""
        if self.value == 0:
            return self._zero
        if self._whole:
            return f"{self.value:,}"
        decimal = f"{Decimal(repr(self.value)):f}".removesuffix(".0")
        return decimal if len(decimal) < 14 else min(decimal, str(as_fraction(self.value)), key=len)

    def html(self) -> str:
        name, typed, place = self.name, f"{self.name}-typed", self.stops.index(self.value)
        slider = elements.range_field(
            self.label, name, place, len(self.stops) - 1, data_act=name, aria_valuetext=self.text
        )
        box = tag(
            "input",
            name=typed,
            value=self.text,
            data_enter=typed,
            data_change=typed,
            data_number="count" if self._whole else "share",
            aria_label=f"{self.label}, as a number",
            inputmode="decimal",
            autocomplete="off",
            style=f"width:{max(9, len(self.text) + 3)}ch",
        )
        problem = tag("p", escape(self.problem), role="alert")
        return tag("div", f"<span>{escape(self.label)}</span>{slider}{box}{problem}", class_="arm-number")


def round_numbers(low: float, high: float) -> list[float]:
    """Round numbers between these two, about evenly spread on a log scale.

    >>> round_numbers(0.0085, 0.011)
    [0.0085, 0.009, 0.0095, 0.01, 0.0105, 0.011]
    """
    powers = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    numbers = (float(f"{mantissa}e{power - 2}") for power in powers for mantissa in _MANTISSAS)
    return [number for number in numbers if low <= number <= high]
