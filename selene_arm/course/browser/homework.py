"""A homework page's two views: the student's own questions, and the notebook to hand in."""

import re
from collections.abc import Mapping
from contextlib import suppress
from html import escape
from typing import Any

from selene_arm.core.text import plural
from selene_arm.practice.authoring.recipe import SetExercise
from selene_arm.practice.forms.form import Form, FormView
from selene_arm.practice.homework.assignment import Assignment, student_id
from selene_arm.practice.homework.notebook import notebook_json, show_marks
from selene_arm.practice.tutor.record import current_record
from selene_arm.widgets.elements import button, frame, note, row, tag, text_field
from selene_arm.widgets.view import Action, Effect, File, View

_NO_ID = "Type your student id at the top of the page, and press “Show my questions”."
_OTHER_ID = (
    "If that is not your id, correct it first: each id has its own questions. "
    "Answers that you gave under another id come back when you type that one again."
)


def code_name(assignment: Assignment, exercise: SetExercise) -> str:
    """Under which the browser keeps an exercise's code."""
    return f"homework/{assignment.id}/code/{exercise.name}"


class _Paper:
    """One student's forms, as the browser has kept them. No answer passes to another id."""

    def __init__(self, assignment: Assignment, student: str) -> None:
        self.student, self.questions = student, assignment.questions_for(student)
        prefix = f"homework/{assignment.id}/{student}/"
        self.forms = [
            Form(question.parts, str(number), current_record(), prefix, is_exam=True)
            for number, question in enumerate(self.questions, start=1)
        ]
        for form in self.forms:
            form.reload()


def _kept_student(assignment: Assignment) -> str | None:
    with suppress(ValueError):
        return student_id(current_record().draft(f"homework/{assignment.id}/student") or "")
    return None


class Questions(FormView):
    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._assignment = Assignment.from_data(settings)
        self._id_name = f"homework/{self._assignment.id}/student"
        self._paper: _Paper | None = None
        self._message = ""

    def forms(self) -> list[Form]:
        return self._paper.forms if self._paper else []

    def respond(self, action: Action) -> Effect | None:
        if "student" in action.edited:
            current_record().keep(self._id_name, action.edited["student"])
        if not self._paper:
            self._follow_id()
        effect = super().respond(action)
        self._follow_id()
        self._message = note(_NO_ID, is_problem=True) if action.act == "student" and not self._paper else ""
        return effect

    def _follow_id(self) -> None:
        student = _kept_student(self._assignment)
        if student != (self._paper and self._paper.student):
            self._paper = _Paper(self._assignment, student) if student else None

    def html(self) -> str:
        typed = current_record().draft(self._id_name) or ""
        blocks = [
            row(
                text_field("Your student id", "student", typed, data_enter="student", data_change="student"),
                button("Show my questions", "student", main=True),
            ),
            self._message,
        ]
        if paper := self._paper:
            blocks.append(note(f"This is the homework of {paper.student}. {_OTHER_ID}"))
            for question, form in zip(paper.questions, paper.forms, strict=True):
                marks = show_marks(sum(part.marks for part in question.parts))
                heading = tag("h2", escape(f"Question {form.name}: {question.title} ({marks})"))
                blocks.append(tag("section", heading + form.html(question.setting())))
        return frame(*blocks, class_="arm-form")


class HandIn(View):
    """With text that was not read, it takes a second press. That text is then left for a person to mark."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._assignment, self._message = Assignment.from_data(settings), ""
        self._doubts: list[str] = []

    def html(self) -> str:
        label = "Download anyway" if self._doubts else "Download my notebook"
        return frame(row(button(label, "download", main=True)), tag("div", self._message, role="status"))

    def respond(self, action: Action) -> Effect | None:
        if action.act != "download":
            return None
        if not (student := _kept_student(self._assignment)):
            self._message = note(f"Nothing was downloaded. {_NO_ID}", is_problem=True)
            return None
        forms = dict(enumerate(_Paper(self._assignment, student).forms, start=1))
        doubts = [
            f"Question {number}, {label}: {problem}"
            for number, form in forms.items()
            for label, control in form.controls.items()
            for problem in control.problems
        ]
        if doubts and doubts != self._doubts:
            self._doubts = doubts
            lines = ["Nothing was downloaded yet, because some text was not read.", *doubts]
            self._message = "".join(note(line, is_problem=True) for line in lines)
            return None
        self._doubts = []
        return self._download(student, forms)

    def _download(self, student: str, forms: Mapping[int, Form]) -> Effect:
        answers = {
            number: {label: c.draft.strip() if c.problems else c.text for label, c in form.controls.items()}
            for number, form in forms.items()
        }
        name = f"homework-{re.sub(r'[^0-9a-z]+', '-', student)}.ipynb"
        lines = [f"Your work is in {name}. Hand that file in as your lecturer has asked."]
        for number, form in forms.items():
            answered = f"{len(form.answers())} of {plural(len(form.controls), 'part')}"
            lines.append(f"Question {number}: you have answered {answered}.")
        code = {}
        for exercise in self._assignment.exercises:
            code[exercise.name] = (
                current_record().draft(code_name(self._assignment, exercise)) or exercise.stub
            )
            if code[exercise.name].strip() == exercise.stub.strip():
                lines.append(f"Exercise {exercise.name}: you have not written its code yet.")
        self._message = "".join(map(note, lines))
        return Effect(download=File(name, notebook_json(self._assignment, student, answers, code).encode()))
