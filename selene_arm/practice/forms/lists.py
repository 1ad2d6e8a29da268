"""The one control for every list: chips, a box to type into, and above them a pad to tap.

Its subclasses differ in the pad. Those with keys are here, and those with a picture are in boards.py.
"""

from collections.abc import Collection, Mapping, Sequence
from html import escape
from itertools import pairwise
from typing import Any

from selene_arm.core.text import natural_key, show_item, show_itemset
from selene_arm.core.types import Item
from selene_arm.practice.chip_markup import chip_style, chip_words
from selene_arm.practice.chips import Chip
from selene_arm.practice.forms.control import Control, Earlier, keys_row
from selene_arm.practice.notation import Unreadable
from selene_arm.widgets.elements import tag

_MOST_KEYS = 30  # with more items than these, an entry is typed


class ListControl(Control):
    """Its value maps each entry to its figures. Actions and fields name an entry by its `str`."""

    is_open_ended = True  # entries can be added and removed

    def __init__(self, part: Any, name: str, entries: Collection[Any] = (), has_counts: bool = False) -> None:
        self._unread_counts: dict[Any, tuple[str, str]] = {}  # what each such box holds, and why it is unread
        self._tapped: Chip | None = None
        self.entries, self.has_counts = entries, has_counts  # `entries` are those that the pad offers
        super().__init__(part, name)

    def pad_html(self, earlier: Earlier) -> str:
        """A key for each entry, which puts it on the end of the list or takes it off."""
        chips, shown = self.part.chips(dict.fromkeys(self.entries, ())), self.shown or {}
        return keys_row(*(self.key(escape(c.text), "pick", c.entry, c.entry in shown) for c in chips))

    @property
    def keyed_items(self) -> list[Item]:
        """Not in the question's own order, which may be what another part asks for."""
        return sorted(self.part.items, key=natural_key) if len(self.part.items) <= _MOST_KEYS else []

    @property
    def shown(self) -> Any:
        if not self.read.value:  # nothing was typed, or "none"
            return super().shown
        old = self.value or {}
        return old | {entry: figures or old.get(entry, ()) for entry, figures in self.read.value.items()}

    @property
    def chips(self) -> Mapping[Any, Chip]:
        """By entry. After marking they have their outcomes, and the missing ones are among them."""
        chips = self.verdict.chips if self.verdict else self.part.chips(self.shown or {})
        return {chip.entry: chip for chip in chips}

    @property
    def problems(self) -> list[str]:
        return [*super().problems, *(why for _, why in self._unread_counts.values())]

    @property
    def draft(self) -> str:
        """A count that was not read comes back in the text box."""
        lines = (f"{self.chips[entry].text}: {text}" for entry, (text, _) in self._unread_counts.items())
        return "\n".join([super().draft, *lines])

    def load(self, draft: str) -> None:
        self._unread_counts = {}
        super().load(draft)

    @property
    def comments(self) -> list[str]:
        n_faults = len(super().comments)
        return [f"There are {n_faults} faults. Tap one to see its cause."] if n_faults > 1 else []

    def entry(self, key: str) -> Any:
        return next((entry for entry in (*self.chips, *self.entries) if str(entry) == key), None)

    def edit(self, key: str, text: str) -> None:
        if (entry := self.entry(key)) is None:
            return
        self.settle()
        self._unread_counts.pop(entry, None)
        try:
            self.set_count(entry, text)
        except Unreadable as error:
            self.set_count(entry, "")
            self._unread_counts[entry] = text, f"“{text}”: {error.why}"

    def set_count(self, entry: Any, count: str) -> None:
        self.value = (self.value or {}) | {entry: self.part.read_figures(count)}

    def remove(self, *entries: Any) -> None:
        self.value = {e: figures for e, figures in (self.value or {}).items() if e not in entries} or None
        self._unread_counts = {e: unread for e, unread in self._unread_counts.items() if e not in entries}

    def tap(self, verb: str, value: str) -> str | None:
        """The first tap on a fault lights its cause, and the second puts it right."""
        entry = self.entry(value)
        chip = self.chips.get(entry)
        if verb == "pick" and chip and chip.is_fault:
            if chip.sentence and (chip is not self._tapped or self.is_locked):
                self.lit = self._tapped = chip
                return None
            if chip.outcome == "wrong number":
                return f"{self.name}|{entry}"
        if verb == "counted":
            following = dict(pairwise(self.chips))
            return f"{self.name}|{following[entry]}" if entry in following else self.name
        if verb in ("pick", "remove", "none") and not self.is_locked:
            self.settle()
            if verb == "none":
                self.value, self._unread_counts = None if self.value == {} else {}, {}
            elif entry in (self.value or ()):
                self.remove(entry)
            elif entry is not None:
                self.set_count(entry, "")
        return self.name if verb == "remove" else None

    def html(self, earlier: Earlier) -> str:
        none = self.key("none", "none", is_on=self.shown == {})
        return (
            tag("div", self.pad_html(earlier))
            + tag("p", escape(self.lit.sentence) if self.lit else "", class_="arm-why", aria_live="polite")
            + tag("div", "".join(map(self.chip_html, self.chips.values())), class_="arm-entries", role="list")
            + self.text_box(f"or type {self.part.example}", none if self.is_open_ended else "")
        )

    def chip_html(self, chip: Chip) -> str:
        is_open = chip.outcome != "missing" and not self.is_locked
        words = escape(chip_words(chip._replace(figure="") if is_open and self.has_counts else chip))
        if chip.is_fault:
            html = self.key(words, "pick", chip.entry, tabindex=0, disabled=False, title=chip.sentence)
        else:
            html = tag("span", words)
        if is_open and self.has_counts:
            count, _ = self._unread_counts.get(chip.entry, (chip.figure.strip("?"), ""))
            field = self.field(chip.entry) | {"data_enter": f"counted {self.name}", "data_value": chip.entry}
            field |= {"aria_label": f"Count of {chip.text}", "inputmode": "numeric", "autocomplete": "off"}
            html += tag("input", value=count, placeholder="count", **field)
        if is_open and self.is_open_ended:
            html += self.key("×", "remove", chip.entry, tabindex=0, aria_label=f"Remove {chip.text}")
        look = chip_style(chip.outcome)
        return tag("span", html, role="listitem", data_key=chip.entry, style=look, data_lit=chip is self.lit)


class TallyControl(ListControl):
    """A chip for each place. Its value is a tuple, with None where there is no count yet."""

    is_open_ended = False

    def pad_html(self, earlier: Earlier) -> str:
        return ""

    @property
    def shown(self) -> Any:
        return self.read.value or self.value

    @property
    def chips(self) -> Mapping[Any, Chip]:
        counts = self.shown or [None] * len(self.part.places)
        return dict(enumerate(self.verdict.chips if self.verdict else self.part.chips(counts)))

    def set_count(self, entry: int, count: str) -> None:
        if count.strip() and not (count.strip().isdecimal() and len(count) < 10):
            raise Unreadable("a count is a whole number.")
        counts = list(self.value or [None] * len(self.part.places))
        counts[entry] = int(count) if count.strip() else None
        self.value = tuple(counts) if set(counts) != {None} else None


class BuilderControl(ListControl):
    """Its keys type for the student: an entry stands in the text box until Add or Check takes it."""

    def __init__(self, part: Any, name: str, sides: Sequence[str], has_counts: bool = False) -> None:
        self._sides = sides  # the caption of each: an itemset has one, and a rule has two
        self._chosen: dict[Item, int] = {}  # the side of each item of the entry in the box
        self._unread = ""  # what the box held before that entry
        super().__init__(part, name, has_counts=has_counts)

    def type(self, text: str) -> None:
        self._chosen = {}
        super().type(text)

    @property
    def problems(self) -> list[str]:
        is_lopsided = 0 < len(set(self._chosen.values())) < len(self._sides)
        return ["the rule still needs its other side."] if is_lopsided else super().problems

    def tap(self, verb: str, value: str) -> str | None:
        if verb == "add" or (verb == "item" and not self._chosen):
            self.settle()
            self._unread = self.typed
        if verb != "item":
            return super().tap(verb, value)
        side, place = map(int, value.split())
        chosen, item = self._chosen, self.keyed_items[place]
        if chosen.pop(item, None) != side:
            chosen[item] = side
        sides = ([item for item in chosen if chosen[item] == n] for n in range(len(self._sides)))
        entry = " → ".join(show_itemset(items) if items else "?" for items in sides) if chosen else ""
        self.type(f"{self._unread}\n{entry}".strip())
        self._chosen = chosen
        return None

    def pad_html(self, earlier: Earlier) -> str:
        rows = []
        for side, caption in enumerate(self._sides if self.keyed_items else ()):
            keys = []
            for place, item in enumerate(self.keyed_items):
                face, is_on = show_item(item), self._chosen.get(item) == side
                keys.append(
                    self.key(escape(face), "item", f"{side} {place}", is_on, aria_label=f"{caption} {face}")
                )
            if caption == self._sides[-1]:
                keys.append(
                    self.key("Add", "add", disabled=len(set(self._chosen.values())) < len(self._sides))
                )
            rows.append(keys_row(*keys, caption=caption))
        return "".join(rows)
