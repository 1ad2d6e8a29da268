"""A mock exam. Nothing is marked, and there is no help, until the paper is handed in."""

import secrets
from html import escape

from selene_arm.core.text import plural
from selene_arm.practice.forms.control import State
from selene_arm.practice.tutor.choosing import Scope, by_need, fresh_task
from selene_arm.practice.tutor.history import Event
from selene_arm.practice.tutor.record import Record
from selene_arm.practice.tutor.sheet import PracticeView, Sheet, footer
from selene_arm.widgets.elements import button, menu, row, tag
from selene_arm.widgets.view import Action, Effect

_DOUBTS: dict[State, str] = {"unread": "Text that was not read will not be marked,", "blank": "Blank"}


class MockExam(PracticeView):
    """It opens at the latest paper that it could have set itself, and prefers one that is not handed in."""

    def __init__(self, record: Record, scope: Scope, length: int) -> None:
        super().__init__(record, scope)
        self.length = length
        fitting = [
            paper
            for paper in record.history().papers.values()
            if len(paper.tasks) == length and all(map(scope.holds, paper.tasks))
        ]
        unfinished = [paper for paper in fitting if not paper.result]
        self._open((unfinished or fitting)[-1].name if fitting else self._set_paper())

    def _set_paper(self) -> str:
        history = self.record.history()
        chosen = by_need(history, self.kinds)[: self.length]
        tasks = [fresh_task(history, kind, self.scope, is_exam=True) for kind in self.kinds if kind in chosen]
        self.record.add(Event(name := f"exam/{secrets.token_hex(4)}", "set", text=" ".join(tasks)))
        return name

    def _open(self, name: str) -> None:
        history = self.record.history()
        self._papers, self.paper = history.papers, history.papers[name]
        self.sheets = [Sheet(task, self.record, is_exam=True) for task in self.paper.tasks]
        self._warning = ""  # at the last try to hand in
        for sheet in self.sheets:
            if self.paper.result:
                sheet.resume(is_handed_in=True)
            else:
                sheet.form.reload()

    def carry_out(self, verb: str, action: Action) -> Effect | None:
        name = self.paper.name
        if verb in ("show", "hand-in") and self.record.history().papers.get(name, self.paper) != self.paper:
            self._open(name)  # it has been handed in from another tab
        if verb == "paper" and action.value in self._papers:
            self._open(action.value)
        elif verb == "enter":
            return Effect(self.box_after(action) or "hand-in")
        elif verb == "hand-in" and not self.paper.result:
            return self._hand_in()
        elif verb == "solution" and self.paper.result and action.value in self.paper.tasks:
            self.sheets[self.paper.tasks.index(action.value)].toggle_solution()
        elif verb == "another" and self.paper.result:
            self._open(self._set_paper())
            return Effect("result")
        return None

    def _doubts(self) -> str:
        return " ".join(
            f"{words} in question {number}: {', '.join(form.labels(state))}."
            for state, words in _DOUBTS.items()
            for number, form in enumerate(self.forms(), 1)
            if form.labels(state)
        )

    def _hand_in(self) -> Effect | None:
        """With parts that are blank or not read, it takes a second press."""
        if self._doubts() not in ("", self._warning):
            self._warning = self._doubts()
            return None
        for sheet in self.sheets:
            for control in sheet.form.controls.values():
                control.is_locked = True
            sheet.mark()
            sheet.note_marks()
            sheet.leave()
        score = round(sum(sheet.marks.score for sheet in self.sheets), 1)
        self.record.add(Event(self.paper.name, "marked", text=f"{score:g} of {self._out_of:g}"))
        self._open(self.paper.name)
        return Effect("result")

    @property
    def _out_of(self) -> float:
        return sum(sheet.marks.out_of for sheet in self.sheets)

    def html(self) -> str:
        top = f"{plural(len(self.sheets), 'question')}, for {self._out_of:g} marks"
        status, label = "Your answers are kept as you go. Nothing is marked until you hand in.", "Hand in"
        if self._warning and self._warning == self._doubts():
            status, label = f"Not handed in yet. {self._warning}", "Hand in anyway"
        foot = footer(status, button(label, "hand-in", main=True, data_key="hand-in"))
        if self.paper.result:
            top = f"you have {self.paper.result} marks"
            foot = footer("", button("Another exam", "another", main=True, data_key="another"))
        blocks = [tag("p", f"Mock exam: {escape(top)}.", class_="arm-banner", data_key="result", tabindex=-1)]
        if len(self._papers) > 1:
            titles = {name: f"{n}. {paper}" for n, (name, paper) in enumerate(self._papers.items(), 1)}
            blocks.append(row(menu("Your papers", "paper", titles, self.paper.name, data_act="paper")))
        for number, sheet in enumerate(self.sheets, 1):
            marks = footer(
                f"{round(sheet.marks.score, 1):g} of {sheet.marks.out_of:g} marks.", sheet.solution_button()
            )
            heading = tag("b", escape(f"{number}. {sheet.question.title}"))
            blocks.append(sheet.html(heading, marks if self.paper.result else ""))
        return self.page(*blocks, foot)
