"""What is set, and which questions it gives each student. Students may see what `to_data` gives."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

from selene_arm.practice.authoring.recipe import Recipe, SetExercise
from selene_arm.practice.questions.making import kind_named
from selene_arm.practice.questions.question import Question

FORMAT_VERSION = 2
VERSIONS = (1, FORMAT_VERSION)  # that can be opened
MAX_ID_LENGTH = 100
_ANOTHER_RELEASE = (
    "This homework was set with another release of selene-arm, or its settings were changed. "
    "Install the release that set it, and use the settings as they were handed out."
)


class _NoStudentId(ValueError):
    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback, which would bury the message."""
        return [str(self)]


def student_id(typed: object) -> str:
    """The id in the one form from which questions are drawn.

    >>> student_id(" S1234 "), student_id(1234)
    ('s1234', '1234')
    """
    text = str(typed) if type(typed) in (str, int) else ""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if not any(map(str.isalnum, text)) or len(text) > MAX_ID_LENGTH or not text.isprintable():
        raise _NoStudentId(
            'Put your student id in the first cell, as in student = "s1234", and run all cells.'
        )
    return text


@dataclass(frozen=True)
class Assignment:
    id: str
    title: str
    questions: Sequence[Recipe]
    exercises: Sequence[SetExercise] = ()
    text: str = ""  # the lecturer's words before the first question

    @property
    def out_of(self) -> float:
        return sum(q.marks for q in self.questions) + sum(e.marks for e in self.exercises)

    def questions_for(self, student: object) -> list[Question]:
        key = f"{self.id}\n{student_id(student)}"
        return [next(recipe.versions(f"{key}\n{n}")).question for n, recipe in enumerate(self.questions, 1)]

    def to_data(self) -> dict[str, Any]:
        """Plain data, for JSON."""
        questions = [recipe.to_data() for recipe in self.questions]
        exercises = list(map(asdict, self.exercises))
        return {"version": FORMAT_VERSION, **vars(self), "questions": questions, "exercises": exercises}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        try:
            if data["version"] not in VERSIONS:
                raise ValueError(_ANOTHER_RELEASE)
            stored = map(_from_version_1, data["questions"]) if data["version"] == 1 else data["questions"]
            questions = [Recipe(**question) for question in stored]
            exercises = [SetExercise(**exercise) for exercise in data.get("exercises", ())]
            if not all(map(_draws_as_before, questions)):
                raise ValueError(_ANOTHER_RELEASE)
            return cls(data["id"], data.get("title", ""), questions, exercises, data.get("text", ""))
        except (KeyError, TypeError):
            raise ValueError("This homework's settings are damaged. Take a fresh copy of them.") from None


def _from_version_1(question: Mapping[str, Any]) -> dict[str, Any]:
    """There, Apriori's part on triples took the larger itemsets too."""
    data = {"levels": 3} if question["kind"] == "apriori" else {}
    return {**question, "title": kind_named(question["kind"]).title, "data": data}


def _draws_as_before(recipe: Recipe) -> bool:
    try:
        return recipe.check == recipe.checksum()
    except ValueError:
        return False
