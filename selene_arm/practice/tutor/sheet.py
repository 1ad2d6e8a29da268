"""One question in front of a learner: its form, how that is marked, and what the marking shows of them."""

from collections.abc import Iterator
from html import escape

from selene_arm.practice.forms.form import Form, FormView
from selene_arm.practice.questions.marks import Marks
from selene_arm.practice.tutor.choosing import Scope, question_of
from selene_arm.practice.tutor.history import Attempt, Event
from selene_arm.practice.tutor.record import Record
from selene_arm.widgets.elements import button, frame, note, tag
from selene_arm.widgets.still import RUN_THE_CELL


class Sheet:
    def __init__(self, task: str, record: Record, is_exam: bool = False) -> None:
        self.task, self.question, self._record = task, question_of(task), record
        self.form = Form(self.question.parts, task, record, prefix="answer/", is_exam=is_exam)
        self.marks = self.question.mark({})
        self.hinted: set[str] = set()
        self.shows_solution = False

    @property
    def to_do(self) -> list[str]:
        return self.form.labels("blank", "unread", "unchecked", "wrong", "follows")

    def mark(self) -> None:
        controls = self.form.controls
        ready = {label: c.text for label, c in controls.items() if c.text and c.is_ready}
        self.marks = self.question.mark(ready)
        for marked, control in zip(self.marks.parts, controls.values(), strict=True):
            control.show_verdict(marked if marked.answered else None)
        self.form.current = next((c for c in controls.values() if c.lit), self.form.current)

    def resume(self, is_handed_in: bool = False) -> None:
        """Show what was last marked, with its verdicts, and then whatever has been changed since."""
        typed = self.attempt().typed
        for label, control in self.form.controls.items():
            control.load(typed.get(label, ""))
            control.is_locked = is_handed_in
        self.mark()
        self.form.reload()

    def attempt(self) -> Attempt:
        return self._record.history().of(self.task)

    def note_marks(self) -> None:
        if not (so_far := self.attempt()).is_solved:
            self._record.add(*self._news(so_far))

    def leave(self) -> None:
        if self.to_do:
            self._record.add(Event(self.task, "left"))
        self.form.forget_drafts()

    def _news(self, so_far: Attempt) -> Iterator[Event]:
        """What this marking adds to the attempt. Only a part's first marking shows what the learner knew."""
        commented = so_far.named("wrong")
        for label, control in self.form.controls.items():
            if control.draft != so_far.typed.get(label, "") and control.is_ready:
                yield Event(self.task, "typed", label, control.draft)
            if control.state == "wrong" and label not in commented:
                yield Event(self.task, "wrong", label)
        if not so_far.has("solution"):
            first = Marks([marked for marked in self.marks.parts if marked.part.label not in commented])
            for mistake in first.misconceptions:
                yield Event(self.task, "made", mistake.key, mistake.diagnosis, mistake.lesson)
            for trap in first.avoided:
                if trap.key not in so_far.named("avoided"):
                    yield Event(self.task, "avoided", trap.key)
        if not self.to_do:
            yield Event(self.task, "solved")

    def toggle_solution(self) -> None:
        self.shows_solution = not self.shows_solution
        if self.shows_solution:
            self._record.add(Event(self.task, "solution"))

    def solution_button(self) -> str:
        label = "Hide solution" if self.shows_solution else "Solution"
        return button(label, "solution", self.task, data_key=f"solution {self.task}")

    def html(self, heading: str, foot: str, reason: str = "") -> str:
        header = tag("header", heading + tag("span", escape(reason)), data_key="top", tabindex=-1)
        form = self.form.html(self.question.setting(), foot, self.hinted)
        solution = self.question.solution()._repr_html_() if self.shows_solution else ""
        return tag("section", header + form + tag("div", solution, class_="arm-solution"))


class PracticeView(FormView):
    """What the drill and the mock exam share."""

    sheets: list[Sheet]

    def __init__(self, record: Record, scope: Scope) -> None:
        self.record, self.scope, self.kinds = record, scope, scope.kinds

    def forms(self) -> list[Form]:
        return [sheet.form for sheet in self.sheets]

    def page(self, *blocks: str) -> str:
        failure = note(self.record.failure, is_problem=True) if self.record.failure else ""
        return frame(*blocks, failure, class_="arm-form arm-drill")

    def still_html(self) -> str:
        return RUN_THE_CELL + "".join(sheet.question._repr_html_() for sheet in self.sheets)

    def __repr__(self) -> str:
        questions = (repr(sheet.question) for sheet in self.sheets)
        return "\n\n".join([*questions, "To answer and be marked, run this in a notebook."])


def footer(status: str, *buttons: str, is_good: bool = False) -> str:
    line = tag("p", escape(status), class_="arm-status", role="status", data_good=is_good)
    return tag("div", line + tag("div", "".join(buttons), class_="arm-row"), data_key="footer")
