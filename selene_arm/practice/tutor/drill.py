"""Questions to practise on: one at a time with help at hand, or several as a mock exam."""

from collections.abc import Iterable, Sequence
from html import escape

from selene_arm.practice.forms.form import part_key
from selene_arm.practice.questions.making import kind_named, question_kinds
from selene_arm.practice.tutor.choosing import Scope, by_need, fresh_task, need_of, unfinished_task
from selene_arm.practice.tutor.history import Event, Outcome
from selene_arm.practice.tutor.mock_exam import MockExam
from selene_arm.practice.tutor.record import Record, current_record
from selene_arm.practice.tutor.sheet import PracticeView, Sheet, footer
from selene_arm.practice.tutor.syllabus import LAST_CORE_LESSON, kinds_of_lesson
from selene_arm.widgets.elements import button, menu, tag
from selene_arm.widgets.view import Action, Effect

_USUAL_EXAM_LENGTH = 3


def drill(
    kind: str | Iterable[str] | None = None,
    *,
    lesson: int | None = None,
    exam: bool = False,
    difficulty: str = "medium",
) -> "Drill | MockExam":
    """Practise on questions that are chosen for you: what you got wrong, and what you have not tried.

    `kind` is one or more of `question_kinds()`, and `lesson` stands for that lesson's kinds.
    `exam=True` sets a mock exam, with a question of each of those kinds, or else three from the core lessons.
    """
    if kind is not None and lesson is not None:
        raise ValueError("Pass kind or lesson, but not both.")
    if not isinstance(kind, str | Iterable | None):
        raise TypeError(f"kind is a name such as 'apriori'. For a lesson's kinds, pass lesson={kind!r}.")
    if not isinstance(exam, bool):
        raise TypeError("exam is True or False. To choose its questions, pass a list of kinds as kind.")
    if kind is not None:
        kinds = [kind_named(name).kind for name in dict.fromkeys([kind] if isinstance(kind, str) else kind)]
    elif lesson is not None:
        kinds = kinds_of_lesson(lesson)
    else:
        kinds = [name for name in question_kinds() if not exam or kind_named(name).lesson <= LAST_CORE_LESSON]
    if not kinds:
        raise ValueError(f"Name at least one kind of question: {', '.join(question_kinds())}.")
    scope = Scope(kinds, difficulty, lesson)
    if not exam:
        return Drill(current_record(), scope)
    length = _USUAL_EXAM_LENGTH if kind is None and lesson is None else len(kinds)
    return MockExam(current_record(), scope, length)


class Drill(PracticeView):
    """Each part is marked as soon as it is checked. It opens at an unfinished question, if there is one."""

    def __init__(self, record: Record, scope: Scope) -> None:
        super().__init__(record, scope)
        self._resume(scope.kinds)

    @property
    def sheet(self) -> Sheet:
        return self.sheets[0]

    def _resume(self, kinds: Sequence[str]) -> None:
        if task := unfinished_task(self.record.history(), self.scope._replace(kinds=kinds)):
            self._open(task, "You stopped in the middle of this one.")
        else:
            self._set(kinds)

    def _set(self, kinds: Sequence[str]) -> None:
        history = self.record.history()
        kind = by_need(history, kinds)[0]
        self._open(fresh_task(history, kind, self.scope), need_of(history, kind))

    def _open(self, task: str, reason: str) -> None:
        self.sheets, self._reason = [Sheet(task, self.record)], reason
        self._is_begun = bool(self.sheet.attempt().events)
        self.sheet.resume()

    def respond(self, action: Action) -> Effect | None:
        effect = super().respond(action)
        if not self._is_begun and any(control.draft for control in self.sheet.form.controls.values()):
            self._is_begun = True
            self.record.add(Event(self.sheet.task, "begun"))
        return effect

    def carry_out(self, verb: str, action: Action) -> Effect | None:
        sheet, form, kind = self.sheet, self.sheet.form, self.sheet.question.kind
        if verb == "check" or (action.act == f"enter {form.current.name}"):
            return self._check(by_keyboard=verb == "enter")
        if verb == "hint":
            unhinted = [label for label in sheet.to_do if label not in sheet.hinted]
            for label in [form.current.part.label] if form.current.part.label in unhinted else unhinted[:1]:
                sheet.hinted.add(label)
                return Effect(part_key(form.controls[label]))
        if verb == "solution" and action.value == sheet.task:
            sheet.toggle_solution()
        if verb == "kind" and action.value in self.kinds:
            self._resume([action.value])  # a look at another kind gives nothing up
        if verb in ("another", "next"):
            others = [other for other in self.kinds if other != kind]
            sheet.leave()
            self._set(others if verb == "next" and others else [kind])
            return Effect("top")
        return None

    def _check(self, by_keyboard: bool) -> Effect:
        """The cursor goes to the first part that needs more work, counting from the one that it is in."""
        sheet, form = self.sheet, self.sheet.form
        labels = list(form.controls)
        start = labels.index(form.current.part.label) if by_keyboard else 0
        sheet.mark()
        sheet.note_marks()
        if not sheet.to_do:
            form.forget_drafts()
            return Effect("onward")
        waiting = form.labels("blank", "unread", "wrong") or sheet.to_do
        control = next(form.controls[label] for label in labels[start:] + labels[:start] if label in waiting)
        return Effect(control.name if by_keyboard else part_key(control))

    def html(self) -> str:
        sheet, is_solved = self.sheet, not self.sheet.to_do
        buttons = [
            button("Check", "check", main=not is_solved, data_key="check"),
            button("Hint", "hint", disabled=sheet.hinted.issuperset(sheet.to_do)),
            sheet.solution_button(),
        ]
        onward = {"data_once": True, "data_key": "onward"}
        if len(self.kinds) > 1:
            titles = {kind: kind_named(kind).title for kind in self.kinds}
            heading = menu("Kind of question", "kind", titles, sheet.question.kind, data_act="kind")
            buttons.append(button("Another like this", "another", data_once=True))
            buttons.append(button("Next question", "next", "", is_solved, **onward))
        else:
            heading = tag("b", escape(sheet.question.title))
            buttons.append(button("Another like this", "another", "", is_solved, **onward))
        foot = footer(self._status(), *buttons, is_good=is_solved)
        return self.page(sheet.html(heading, foot, self._reason))

    def _status(self) -> str:
        form = self.sheet.form
        if unread := form.labels("unread"):
            return f"Not checked until all of it can be read: {', '.join(unread)}."
        if not self.sheet.to_do:
            outcome = self.sheet.attempt().outcome
            advice = "" if outcome is Outcome.UNAIDED else " Now try another on your own."
            return f"✓ {outcome.capitalize()}.{advice}"
        if len(form.controls) == 1:
            return ""
        if form.labels("right", "follows", "wrong"):
            return f"{len(form.labels('right'))} of {len(form.controls)} parts right so far."
        return "You can check each part as you go."
