"""What every kind of question can do: be set, solved, printed and marked."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from inspect import signature
from itertools import accumulate, pairwise
from typing import Any, ClassVar, Self, TypeAlias, dataclass_transform

from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.tables import Block, Handout, Table
from selene_arm.core.types import Itemset
from selene_arm.practice.notation.values import Unreadable
from selene_arm.practice.questions.blocks import AnswerBox, Heading
from selene_arm.practice.questions.data_fields import SHARED_FIELDS, DataField
from selene_arm.practice.questions.list_parts import ItemsetsPart
from selene_arm.practice.questions.marks import Marks, mark_script
from selene_arm.practice.questions.parts import Part
from selene_arm.practice.questions.script import Answers, Script, ScriptReader, advice_on_labels

Parts: TypeAlias = Iterable[Part[Any]]
Setting: TypeAlias = Sequence[Block | str]
Blocks: TypeAlias = Iterable[Block | str]


def _apportioned(total: float, weights: Sequence[float]) -> list[float]:
    """In half marks, unless a part would then get none."""
    exact = [total * weight / sum(weights) for weight in weights]
    edges = [0, *(round(2 * so_far) / 2 for so_far in accumulate(exact[:-1])), total]
    rounded = [after - before for before, after in pairwise(edges)]
    return [int(share) if share % 1 == 0 else share for share in (rounded if min(rounded) > 0 else exact)]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
@dataclass(frozen=True, repr=False)
class Question(ABC):
    """A kind of question is a subclass, in a file of its name under kinds/. It is a frozen dataclass.

    `make_question` passes its options on to the class method `draw(dice, *, ...)`, which makes one random try
    and returns None unless that is worth setting. Somebody's own data goes to the constructor; or, where it
    must first be worked into the fields, to the class method `given(conventions, *, ...)`.
    """

    kind: ClassVar[str]
    title: ClassVar[str]
    lesson: ClassVar[int]  # the one that teaches it
    fields: ClassVar[tuple[DataField, ...]] = ()  # what a person can type; the shared ones are added
    fewest_items: ClassVar[int] = 0  # that it is drawn from, where the theme has so many
    draw: ClassVar[Callable[..., "Question | None"]]
    given: ClassVar[Callable[..., "Question"]]

    conventions: Conventions = field(default=DEFAULT_CONVENTIONS, kw_only=True)
    worth: float | None = field(default=None, kw_only=True)  # its marks, where they are not the usual 10
    as_written: Mapping[str, str] = field(default_factory=dict, kw_only=True)  # as in {"min_support": "60%"}

    def __init_subclass__(cls) -> None:
        dataclass(cls, frozen=True, repr=False)
        cls.kind = cls.__module__.rpartition(".")[2]
        cls.given = vars(cls).get("given", cls)
        shared = (field for field in SHARED_FIELDS if field.name in signature(cls.given).parameters)
        cls.fields = (*shared, *vars(cls).get("fields", ()))

    @property
    @abstractmethod
    def items(self) -> Itemset: ...

    @property
    @abstractmethod
    def work(self) -> int:
        """About how many things a student must count, test or write, so that papers can be made equal."""

    @abstractmethod
    def setting(self) -> Setting:
        """What the student is given."""

    @abstractmethod
    def ask(self) -> Parts:
        """The parts, in the order in which they are worked. Their marks are scaled to add up to 10."""

    @abstractmethod
    def working(self) -> Blocks:
        """The worked solution: its tables and its diagram."""

    @property
    def merit(self) -> Any:
        """A threshold that somebody leaves out of their own data is chosen to make this greatest."""
        return 0

    def itemsets_part(self, label: str, marks: float, task: str, right: Any, **more: Any) -> ItemsetsPart:
        usual: dict[str, Any] = {"items": self.items, "conventions": self.conventions}
        return ItemsetsPart(label, marks, task, right, **usual | more)

    @cached_property
    def parts(self) -> Sequence[Part[Any]]:
        parts = list(self.ask())
        marks = _apportioned(self.worth or 10, [part.marks for part in parts])
        return [replace(part, marks=share) for part, share in zip(parts, marks, strict=True)]

    def out_of(self, marks: float) -> Self:
        """The same question, worth this many marks."""
        if not marks > 0:
            raise ValueError(f"A question is worth more than 0 marks, but got {marks!r}.")
        return replace(self, worth=marks)

    def answers(self) -> dict[str, str]:
        """The model answer to each part, written as `mark` takes it."""
        return {part.label: part.answer for part in self.parts}

    def solution(self) -> Handout:
        """The full worked key."""
        answers = Table(("part", "answer"), list(self.answers().items()))
        return Handout([Heading("Answers"), answers, *self.conversions(), *self.working()])

    def conversions(self) -> Iterable[str]:
        """How each threshold that is shown as it was written becomes a count."""
        return ()

    def mark(self, answer: Answers) -> Marks:
        """Mark answers by label: a dictionary, or text in which each starts with its label: "F2: ab, ac"."""
        return mark_script(self.read(answer), self.parts)

    def read(self, answer: Answers) -> Script:
        """Which text answers which part."""
        script = ScriptReader(self.parts, self.items).read(answer)
        if text := script.texts.pop("", ""):
            self.place_unlabelled(text, script)
        return script

    def place_unlabelled(self, text: str, script: Script) -> None:
        if len(self.parts) == 1:
            script.add(self.parts[0].label, text)
        else:
            script.unread.append(str(Unreadable(f"it has no label. {advice_on_labels(self.parts)}", text)))

    def legend(self) -> Blocks:
        """The options that an answer names, for where there are no buttons to show them."""
        return ()

    def blank_pictures(self) -> Blocks:
        """Diagrams for the student to fill in on paper."""
        return ()

    def sheet(self) -> Handout:
        """The question as it is set."""
        tasks = [(part.label, part.task, round(part.marks, 2)) for part in self.parts]
        return Handout([*self.setting(), *self.legend(), Table(("part", "task", "marks"), tasks)])

    def worksheet(self) -> Handout:
        """The question with an empty box for each answer, to print."""
        boxes = (AnswerBox(part.label, part.task, round(part.marks, 2), part.lines) for part in self.parts)
        return Handout([*self.setting(), *self.legend(), *self.blank_pictures(), *boxes])

    def to_markdown(self) -> str:
        return self.sheet().to_markdown()

    def to_latex(self, document: bool = False) -> str:
        return self.sheet().to_latex(document)

    def __repr__(self) -> str:
        return repr(self.sheet())

    def _repr_html_(self) -> str:
        return self.sheet()._repr_html_()
