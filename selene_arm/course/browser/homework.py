"""A homework page's two views: the student's own questions, and the notebook to hand in."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from selene_arm.core.text import plural
from selene_arm.practice.authoring.recipe import SetExercise
from selene_arm.practice.forms.form import Form, FormView
from selene_arm.practice.homework.assignment import Assignment, student_id
from selene_arm.practice.homework.notebook import notebook_json, show_marks
from selene_arm.practice.questions.question import Question
from selene_arm.practice.tutor.record import current_record
from selene_arm.widgets.elements import button, frame, note, row, tag, text_field
from selene_arm.widgets.view import Action, Effect, File

_NO_ID = "Type your student id at the top of the page, and press “Show my questions”."
_OTHER_ID = (
    "If that is not your id, correct it first: each id has its own questions. "
    "Answers that you gave under another id come back when you type that one again."
)


def code_name(assignment: Assignment, exercise: SetExercise) -> str:
    """Under which the browser keeps an exercise's code."""
    return f"homework/{assignment.id}/code/{exercise.name}"


class _Homework(FormView):
    """It has the forms of the student whose id the browser has kept. No answer passes to another id."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._assignment = Assignment.from_data(settings)
        self._id_name = f"homework/{self._assignment.id}/student"
        self._student = self._message = ""
        self._questions: dict[Form, Question] = {}

    def forms(self) -> list[Form]:
        return list(self._questions)

    def _follow_id(self) -> None:
        try:
            student = student_id(current_record().draft(self._id_name) or "")
        except ValueError:
            student = ""
        if student == self._student:
            return
        self._student, self._questions = student, {}
        prefix = f"homework/{self._assignment.id}/{student}/"
        for number, question in enumerate(
            self._assignment.questions_for(student) if student else (), start=1
        ):
            form = Form(question.parts, str(number), current_record(), prefix, is_exam=True)
            form.reload()
            self._questions[form] = question


class Questions(_Homework):
    def respond(self, action: Action) -> Effect | None:
        if "student" in action.edited:
            current_record().keep(self._id_name, action.edited["student"])
        if not self._student:
            self._follow_id()
        effect = super().respond(action)
        self._follow_id()
        self._message = note(_NO_ID, is_problem=True) if action.act == "student" and not self._student else ""
        return effect

    def carry_out(self, verb: str, action: Action) -> Effect | None:
        return Effect(self.box_after(action)) if verb == "enter" else None

    def html(self) -> str:
        typed = current_record().draft(self._id_name) or ""
        blocks = [
            row(
                text_field("Your student id", "student", typed, data_enter="student", data_change="student"),
                button("Show my questions", "student", main=True),
            ),
            self._message,
        ]
        if self._student:
            blocks.append(note(f"This is the homework of {self._student}. {_OTHER_ID}"))
        for form, question in self._questions.items():
            marks = show_marks(sum(part.marks for part in question.parts))
            heading = tag("h2", escape(f"Question {form.name}: {question.title} ({marks})"))
            blocks.append(tag("section", heading + form.html(question.setting())))
        return frame(*blocks, class_="arm-form")


class HandIn(_Homework):
    """With text that was not read, it takes a second press. That text is then left for a person to mark."""

    _doubts: Sequence[str] = ()  # at the last press

    def html(self) -> str:
        label = "Download anyway" if self._doubts else "Download my notebook"
        return frame(row(button(label, "download", main=True)), tag("div", self._message, role="status"))

    def respond(self, action: Action) -> Effect | None:
        if action.act != "download":
            return None
        self._follow_id()
        for form in self.forms():
            form.reload()
        if not self._student:
            self._message = note(f"Nothing was downloaded. {_NO_ID}", is_problem=True)
            return None
        doubts = [
            f"Question {form.name}, {label}: {problem}"
            for form in self.forms()
            for label, control in form.controls.items()
            for problem in control.problems
        ]
        if doubts and doubts != self._doubts:
            self._doubts = doubts
            lines = ["Nothing was downloaded yet, because some text was not read.", *doubts]
            self._message = "".join(note(line, is_problem=True) for line in lines)
            return None
        self._doubts = []
        return self._download()

    def _download(self) -> Effect:
        student, forms = self._student, dict(enumerate(self.forms(), start=1))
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
