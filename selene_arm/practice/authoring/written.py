"""Questions that are words and one answer: a choice, an essay, or an exercise of the lessons."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, replace
from random import Random
from string import ascii_lowercase
from typing import Any, TypeVar

from selene_arm.core.tables import Block, Table
from selene_arm.core.types import Itemset
from selene_arm.practice.questions.baskets_part import BasketsPart
from selene_arm.practice.questions.parts import ChoicePart, Part
from selene_arm.practice.questions.question import Question
from selene_arm.practice.questions.script import Answers, Script, as_text
from selene_arm.practice.questions.words_part import WordsPart

T = TypeVar("T")
LABEL = "Answer"


def shuffled(things: Iterable[T], random: Random) -> list[T]:
    return sorted(things, key=lambda _: random.random())  # shuffle() may change with the version of Python


def paragraphs(text: str) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text) if paragraph.strip()]


def spelt_out(part: Part[Any]) -> str:
    """The model answer, with a choice's letters spelt out."""
    return "; ".join(map(part.show, part.answer.split("; "))) if isinstance(part, ChoicePart) else part.answer


class WrittenQuestion(Question):
    _: KW_ONLY
    title: str  # type: ignore[misc]
    text: str
    part: Part[Any]
    lesson: int | None = None  # type: ignore[misc, assignment]
    explanation: str = ""

    @property
    def items(self) -> Itemset:
        return getattr(self.part, "items", ())

    @property
    def work(self) -> int:
        return 1

    def setting(self) -> list[Block | str]:
        return [*paragraphs(self.text)]

    def ask(self) -> Iterator[Part[Any]]:
        yield self.part

    def working(self) -> list[str]:
        return paragraphs(self.explanation)

    def legend(self) -> list[Block]:
        if isinstance(self.part, BasketsPart):
            return [self.part.reasons_table]
        if not isinstance(self.part, ChoicePart):
            return []
        return [
            Table(("option", ""), [(name, self.part.wording.get(name, "")) for name in self.part.options])
        ]

    def read(self, answer: Answers) -> Script:
        """All of the text is the answer, so a colon in an essay starts no other part."""
        text = "\n".join(map(as_text, answer.values())) if isinstance(answer, Mapping) else as_text(answer)
        text = text.strip().removeprefix(f"{LABEL}:").strip()
        return Script({LABEL: text} if text else {})


def choice_question(
    text: str, seed: int, right: Sequence[str], options: list[str], several: bool
) -> Question:
    """The seed shuffles the options. On a student's side, `right` is empty."""
    wording = dict(zip(ascii_lowercase, shuffled(options, Random(seed)), strict=False))
    letters = tuple(letter for letter, option in wording.items() if option in right)
    task, answer = ("Choose all that are right.", letters) if several else ("Choose one.", "".join(letters))
    part = ChoicePart(LABEL, 1, task, answer, options=list(wording), wording=wording, several=several)
    return WrittenQuestion(title="Multiple choice", text=text, part=part)


def essay_question(text: str, model: str, lines: int) -> Question:
    part = WordsPart(LABEL, 1, "Write your answer.", model, room=lines)
    return WrittenQuestion(title="Essay", text=text, part=part)


def exercise_question(text: str, number: str) -> Question:
    from selene_arm.practice.exercise import find_exercise  # most homework needs none of the lessons
    from selene_arm.practice.lessons.tasks import TASKS

    exercise = find_exercise(number)
    assert exercise.part is not None
    task = exercise.part.task or ("Choose one." if isinstance(exercise.part, ChoicePart) else "Work it out.")
    return WrittenQuestion(
        title=f"Exercise {number}",
        text=f"{text}\n\n{TASKS.get(number, '').replace('`', '')}",
        part=replace(exercise.part, label=LABEL, marks=1, task=task),
        lesson=int(number.partition(".")[0]),
        explanation=exercise.explanation.replace("`", ""),
    )
