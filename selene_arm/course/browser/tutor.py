"""Exercises, the drill and progress, as the site shows them."""

from dataclasses import replace
from urllib.parse import parse_qsl

import selene_arm as arm
from selene_arm.figures.style import MUTED
from selene_arm.practice.exercise import check, find_exercise
from selene_arm.practice.feedback import Feedback, Verdict, folds_html, panel
from selene_arm.practice.forms.form import Form, FormView
from selene_arm.practice.questions.marks import PartMarks
from selene_arm.practice.tutor.record import current_record
from selene_arm.practice.tutor.verdict import VerdictView
from selene_arm.widgets.elements import button, frame, menu, note, row, tag
from selene_arm.widgets.view import Action, Effect, View


class Hints(VerdictView):
    """What stands under an exercise whose answer is code."""

    def __init__(self, number: str) -> None:
        super().__init__(number, Feedback(Verdict.NOT_ATTEMPTED, advice=find_exercise(number).advice))

    def html(self) -> str:
        is_solved = current_record().history().of(self.number).is_solved
        solved = note("You solved this earlier. Check tries the code as it is now.") if is_solved else ""
        folds = panel(folds_html(self.feedback.advice, self.is_unfolded), MUTED)
        return tag("div", solved) + tag("div", folds, class_="arm-feedback")


class ExerciseView(FormView):
    """An exercise whose answer is a value. Its verdict is worked out afresh for the text that was checked."""

    css = FormView.css + VerdictView.css

    def __init__(self, number: str) -> None:
        self._number, self._exercise = number, find_exercise(number)
        assert self._exercise.part
        part = replace(self._exercise.part, label="", task=f"Your answer to exercise {number}")
        self._form = Form([part], f"exercise/{number}", current_record())
        self._verdict = VerdictView(number, self._unmarked())

    def forms(self) -> list[Form]:
        return [self._form]

    def respond(self, action: Action) -> Effect | None:
        effect = super().respond(action)
        self._verdict.respond(action)
        control, checked = self._form.current, f"checked/{self._number}"
        is_markable = control.text and not control.problems
        # A wrong try costs nothing here, so the Enter that makes chips checks them too.
        if is_markable and action.act in ("check", f"enter {control.name}"):
            current_record().keep(checked, control.text)
            self._show(check(self._number, control.text))
        elif is_markable and not control.verdict and control.text == current_record().draft(checked):
            self._show(self._exercise.verdict(control.text))
        elif not control.verdict:
            self._verdict.feedback = self._unmarked()
        return effect

    def _show(self, feedback: Feedback) -> None:
        """The control shows the chips, and the rest stands under it."""
        self._form.current.show_verdict(PartMarks(self._form.current.part, 0, feedback.chips))
        self._verdict.feedback = replace(feedback, chips=())

    def _unmarked(self) -> Feedback:
        control = self._form.current
        standing = Verdict.NOT_UNDERSTOOD if control.problems else Verdict.NOT_ATTEMPTED
        message = "Press Check to have your answer marked." if control.state == "unchecked" else ""
        return Feedback(standing, message, advice=self._exercise.advice)

    def html(self) -> str:
        answer = tag("div", self._form.current.html({})) + row(button("Check", "check", main=True))
        return frame(answer, tag("div", self._verdict.html(), aria_live="polite"), class_="arm-form")


class ProgressView(View):
    def html(self) -> str:
        return arm.progress()._repr_html_()


class DrillPage(View):
    """A drill or a mock exam, under the menus that choose it."""

    css = FormView.css

    def __init__(self) -> None:
        from selene_arm.practice.questions.making import kind_named
        from selene_arm.practice.questions.options import DIFFICULTIES

        kinds = {"": "What I need most", "exam": "A mock exam"}
        kinds |= {kind: kind_named(kind).title for kind in arm.question_kinds()}
        self._options = {"kind": kinds, "difficulty": {size: size for size in DIFFICULTIES}}
        self._chosen = {"kind": "", "difficulty": "medium"}
        self._practice: View | None = None
        self._problem = ""

    def respond(self, action: Action) -> Effect | None:
        if action.act in ("practise", "size", "open") or not self._practice:
            asked = {name: current_record().draft(f"drill/{name}") for name in self._chosen}
            if action.act == "open":
                asked.update(parse_qsl(action.value))
            elif action.act in ("practise", "size"):
                asked["kind" if action.act == "practise" else "difficulty"] = action.value
            self._practice = self._start({name: value for name, value in asked.items() if value is not None})
        return self._practice.respond(action)

    def _start(self, asked: dict[str, str]) -> View:
        self._problem = ""
        for name, value in asked.items():
            if value in self._options.get(name, ()):
                self._chosen[name] = value
                current_record().keep(f"drill/{name}", value)
            else:
                self._problem = f"The address sets {name} to “{value}”, which this page does not offer."
        kind, difficulty = self._chosen["kind"], self._chosen["difficulty"]
        return arm.drill(None if kind in ("", "exam") else kind, exam=kind == "exam", difficulty=difficulty)

    def html(self) -> str:
        menus = row(
            menu("Practise", "practise", self._options["kind"], self._chosen["kind"], data_act="practise"),
            menu("Size", "size", self._options["difficulty"], self._chosen["difficulty"], data_act="size"),
        )
        problem = note(self._problem, is_problem=True) if self._problem else ""
        practice = self._practice.html() if self._practice else note("The question appears here.")
        return frame(menus, problem, style="margin-bottom:10px") + practice
