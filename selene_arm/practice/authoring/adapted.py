"""A kind of question with a lecturer's wording, parts and marks."""

from collections import UserDict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from selene_arm.core.tables import Block, Table
from selene_arm.core.types import Itemset
from selene_arm.practice.authoring.written import paragraphs
from selene_arm.practice.questions.parts import Own, Part
from selene_arm.practice.questions.question import Question


class _Watched(UserDict[str, Any]):
    """Answers by label, which note the ones that are looked up."""

    def __init__(self, answers: Mapping[str, Any]) -> None:
        super().__init__(answers)
        self.used: set[str] = set()

    def __getitem__(self, label: str) -> Any:
        self.used.add(label)
        return super().__getitem__(label)


def _sources(part: Part[Any], parts: Sequence[Part[Any]]) -> set[str]:
    """The labels of the parts from which this one follows."""
    answers = _Watched({other.label: other.right for other in parts})
    if part.follow:
        part.follow(answers)
    return answers.used


def _by_way_of(left_out: Sequence[Part[Any]], route: Callable[[Own], Any], own: Own) -> Any:
    answers = dict(own)
    for part in left_out:
        answers[part.label] = part.follow(answers) if part.follow else part.right
    return route(answers)


@dataclass(frozen=True, kw_only=True)
class Changes:
    text: str = ""  # stands before the kind's own words
    instruction: str = ""  # replaces their first paragraph
    parts: Sequence[str] = ()  # the labels of those that are asked; all of them if it is empty
    given: Sequence[str] | None = None  # those whose answers are given, if not the ones that are needed
    tasks: Mapping[str, str] = field(default_factory=dict)
    part_marks: Mapping[str, float] = field(default_factory=dict)


class Adapted(Question):
    _: KW_ONLY
    original: Question
    changes: Changes
    title: str  # type: ignore[misc]
    lesson: int  # type: ignore[misc]

    @property
    def items(self) -> Itemset:
        return self.original.items

    @property
    def work(self) -> int:
        return self.original.work

    def setting(self) -> list[Block | str]:
        first, *rest = self.original.setting()
        opening: Sequence[Block | str] = [*paragraphs(self.changes.instruction)] or [first]
        blocks = [*paragraphs(self.changes.text), *opening, *rest]
        if rows := [(part.label, part.task, part.answer) for part in self._given]:
            blocks.append(Table(("part", "task", "answer"), rows, "This much is done for you."))
        return blocks

    @cached_property
    def _given(self) -> list[Part[Any]]:
        """The left-out parts that a later one needs, but none that would give an earlier one away."""
        parts, asked = self.original.parts, set(self.changes.parts)
        if not asked or self.changes.given is not None:
            return [part for part in parts if part.label in (self.changes.given or ())]
        sources = {part.label: _sources(part, parts) for part in parts}
        worked_out, needed = set(asked), set(asked)
        for label, some in sources.items():
            if some & worked_out:
                worked_out.add(label)
        for label, some in reversed(sources.items()):
            if label in needed & worked_out:
                needed |= some
        return [part for part in parts if part.label in needed - worked_out]

    def ask(self) -> Iterator[Part[Any]]:
        left_out: list[Part[Any]] = []
        for part in self.original.ask():
            if self.changes.parts and part.label not in self.changes.parts:
                is_given = any(part.label == given.label for given in self._given)
                left_out.append(replace(part, follow=None) if is_given else part)
                continue
            yield replace(
                part,
                task=self.changes.tasks.get(part.label, part.task),
                marks=self.changes.part_marks.get(part.label, part.marks),
                follow=partial(_by_way_of, [*left_out], part.follow) if part.follow else None,
                other_routes=partial(_by_way_of, [*left_out], part.other_routes),
            )

    @cached_property
    def parts(self) -> Sequence[Part[Any]]:
        """Marks that are given part by part are not rounded."""
        return list(self.ask()) if self.changes.part_marks else super().parts

    def legend(self) -> Iterable[Block | str]:
        return self.original.legend()

    def conversions(self) -> Iterable[str]:
        return self.original.conversions()

    def blank_pictures(self) -> Iterable[Block | str]:
        return self.original.blank_pictures()

    def working(self) -> Iterable[Block | str]:
        return self.original.working()
