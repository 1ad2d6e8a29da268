"""Exercises that check themselves: `check`, `hint` and `solution`, by an exercise's number."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from importlib.util import find_spec
from textwrap import dedent
from typing import Any

from selene_arm.practice.feedback import Advice, Feedback, Verdict
from selene_arm.practice.questions.parts import Part
from selene_arm.practice.tutor.history import Event
from selene_arm.practice.tutor.record import current_record
from selene_arm.practice.tutor.verdict import VerdictView
from selene_arm.practice.value_judges import PartJudge
from selene_arm.widgets.still import is_storing_lessons


@dataclass(frozen=True)
class Exercise:
    judge: Callable[[Any], Feedback]
    hints: Sequence[str]
    explanation: str  # the reasoning; shown with the solution, and after a right answer
    code: str  # the exercise's cell, filled in, without its call of check

    @property
    def advice(self) -> list[Advice]:
        hints = [Advice(f"Hint {i + 1} of {len(self.hints)}", hint) for i, hint in enumerate(self.hints)]
        return [*hints, Advice("Worked solution", self.explanation, dedent(self.code).strip())]

    @property
    def part(self) -> Part[Any] | None:
        """None where the answer is code."""
        return self.judge.part if isinstance(self.judge, PartJudge) else None

    def verdict(self, answer: Any) -> Feedback:
        """What `check` shows. It is not recorded."""
        feedback = Feedback(Verdict.NOT_ATTEMPTED) if _is_blank(answer) else self.judge(answer)
        if feedback.correct:
            return replace(feedback, message=f"{feedback.message} {self.explanation}".strip())
        if feedback.verdict is Verdict.NOT_ATTEMPTED:
            feedback = replace(feedback, message="Replace the `...` with your answer.")
        return replace(feedback, advice=self.advice)


@dataclass(frozen=True, repr=False)
class ExerciseFeedback(Feedback):
    """Where progress is kept, it shows as a view that notes when the solution is unfolded."""

    number: str = ""

    def view(self) -> VerdictView:
        return VerdictView(self.number, self)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        is_watched = self.advice and (current_record().place or is_storing_lessons())
        return self.view()._repr_mimebundle_() if is_watched else {}


_hints_given: Counter[str] = Counter()


def find_exercise(number: str) -> Exercise:
    if match := re.fullmatch(r"(\d{1,2})\.([1-9]\d?)", str(number)):
        module = f"selene_arm.practice.lessons.lesson_{int(match[1]):02}"
        exercises: Sequence[Exercise] = import_module(module).EXERCISES if find_spec(module) else ()
        if int(match[2]) <= len(exercises):
            return exercises[int(match[2]) - 1]
    raise ValueError(
        f"There is no exercise {number!r}. Pass its number as the lesson prints it, such as '3.1'."
    )


def check(number: str, answer: Any) -> ExerciseFeedback:
    """Mark an answer, which is a value or a function, and say what is wrong with it."""
    feedback = find_exercise(number).verdict(answer)
    if feedback.verdict in (Verdict.CORRECT, Verdict.WRONG):
        record = current_record()
        so_far = record.history().of(_task(number))
        if not so_far.is_solved and (feedback.correct or not so_far.has("wrong")):
            record.add(Event(so_far.task, "solved" if feedback.correct else "wrong"))
    return ExerciseFeedback(**vars(feedback), number=_task(number))


def _task(number: str) -> str:
    """The exercise's name in the record, where 04.3 is 4.3."""
    lesson, place = str(number).split(".")
    return f"{int(lesson)}.{place}"


def hint(number: str) -> Advice:
    """The next hint. Call it again for another."""
    hints = find_exercise(number).advice[:-1]
    _hints_given[str(number)] += 1
    return hints[(_hints_given[str(number)] - 1) % len(hints)]


def solution(number: str) -> Advice:
    """The worked solution."""
    worked = find_exercise(number).advice[-1]
    current_record().add(Event(_task(number), "solution"))
    return worked


def _is_blank(answer: Any) -> bool:
    parts = answer.values() if isinstance(answer, dict) else answer
    has_gaps = isinstance(answer, dict | list | tuple | set) and any(part is ... for part in parts)
    return answer is ... or answer is None or has_gaps
