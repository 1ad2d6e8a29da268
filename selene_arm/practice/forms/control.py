"""What every control does. It holds a value, shows it, and gives it as the part's canonical text."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from html import escape
from typing import Any, Literal, TypeAlias

from selene_arm.practice.chips import Chip
from selene_arm.practice.questions.marks import PartMarks
from selene_arm.practice.questions.parts import Answer
from selene_arm.widgets.elements import AS_TYPED, tag

State: TypeAlias = Literal["blank", "unread", "unchecked", "wrong", "follows", "right"]
Earlier: TypeAlias = Mapping[Any, tuple[Any, Chip]]  # the last part that listed each entry, and its chip
_TALLEST_BOX = 5  # lines


class Control(ABC):
    """Typed text counts as soon as it is read, and leaves its box when the student has finished typing.

    Its actions are "VERB NAME". Its text box is the field "NAME", and its other fields are "NAME|KEY".
    """

    def __init__(self, part: Any, name: str) -> None:
        self.part, self.name = part, name
        self.value: Any = None  # without what is still in the text box
        self.typed, self.read = "", Answer(None)
        self.is_locked = self.enter_moves_on = False
        self.show_verdict(None)

    @abstractmethod
    def html(self, earlier: Earlier) -> str: ...

    def type(self, text: str) -> None:
        self.typed, self.read = text, self.part.read(text)

    def edit(self, key: str, text: str) -> None:  # noqa: B027
        """Take what one of its other fields now holds."""

    def tap(self, verb: str, value: str) -> str | None:  # noqa: B027
        """Carry out an action, and name the field that the cursor goes to, if any."""

    def settle(self) -> None:
        """The student has finished typing, so only what was not read stays in the box."""
        if self.read.value is not None:
            self.value = self.shown
            self.type("\n".join(unread.text for unread in self.read.unread))

    @property
    def shown(self) -> Any:
        return self.value if self.read.value is None else self.read.value

    @property
    def text(self) -> str:
        """The value on show, as canonical text. It is empty if there is none."""
        return "" if self.shown is None else str(self.part.text(self.shown))

    @property
    def problems(self) -> list[str]:
        """Why some of what was entered is no part of the value."""
        return list(map(str, self.read.unread))

    @property
    def is_ready(self) -> bool:
        """To be marked. Text that was not read holds it up, unless the paper has been handed in."""
        return self.is_locked or not self.problems

    @property
    def draft(self) -> str:
        """All that was entered: the canonical text of the value, and on later lines what the box holds."""
        settled = "" if self.value is None else self.part.text(self.value)
        return f"{settled}\n{self.typed}" if self.typed else settled

    def load(self, draft: str) -> None:
        """Text that does not begin as a draft does, such as that of release 0.2, goes into the box."""
        first, _, rest = draft.partition("\n")
        settled = self.part.read(first)
        is_draft = settled.read_as == first
        self.value = settled.value if is_draft else None
        self.type(rest if is_draft else draft)

    def show_verdict(self, verdict: PartMarks | None) -> None:
        """It must be the verdict on the value on show."""
        self.verdict, self.checked = verdict, self.text
        faults = (chip for chip in verdict.chips if chip.is_fault) if verdict else iter(())
        self.lit = next(faults, None)  # the fault whose cause is on show

    @property
    def state(self) -> State:
        if self.verdict is None:
            return "unread" if self.problems else "unchecked" if self.text else "blank"
        if not self.verdict.is_right:
            return "wrong"
        return "follows" if self.verdict.follows_through else "right"

    @property
    def comments(self) -> list[str]:
        """What a wrong verdict has to say that the control itself does not show."""
        return self.verdict.comments if self.verdict else []

    @property
    def title(self) -> str:
        return f"{self.part.label}. {self.part.task}".removeprefix(". ")

    def key(self, face: str, verb: str, value: object = "", is_on: bool | None = None, **others: Any) -> str:
        """A button with this markup on it. The Tab key passes over it, since typing does the same."""
        action = {"data_act": f"{verb} {self.name}", "data_value": str(value)}
        usual = {"data_key": f"{verb} {self.name} {value}", "tabindex": -1, "disabled": self.is_locked}
        pressed = None if is_on is None else str(is_on).lower()
        return tag("button", face, type="button", aria_pressed=pressed, **action | usual | others)

    def field(self, key: object = "") -> dict[str, Any]:
        """The attributes of a field that reports each change."""
        name = f"{self.name}|{key}".removesuffix("|")
        actions = {"data_act": f"edit {self.name}", "data_enter": f"enter {self.name}"}
        return {"name": name, "disabled": self.is_locked, **actions}

    def text_box(self, placeholder: str, beside: str = "", **others: Any) -> str:
        """With what was not read under it. It is a text area, so that a paste keeps its line breaks."""
        usual = {"rows": min(self.typed.count("\n") + 1, _TALLEST_BOX), "enterkeyhint": "go"}
        usual |= {"data_key": self.name, "data_change": f"settle {self.name}", "aria_label": self.title}
        text = "\n" + escape(self.typed)  # a browser drops the first line break
        box = tag("textarea", text, placeholder=placeholder, **self.field() | AS_TYPED | usual | others)
        notes = [f"Not read: {problem}" for problem in self.problems]
        notes += [f"Not marked: {aside}" for aside in self.read.set_aside]
        lines = "".join(tag("p", escape(note)) for note in notes)
        typing = tag("div", box + beside, class_="arm-typing", data_key="typing")
        return typing + tag("div", lines, class_="arm-unread", data_key="unread", aria_live="polite")


def keys_row(*keys: str, caption: str = "", class_: str = "") -> str:
    start = tag("span", escape(caption)) if caption else ""
    return tag("div", start + "".join(keys), class_=f"arm-keys {class_}", role="group", aria_label=caption)
