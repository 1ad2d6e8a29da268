"""What a learner has solved, the mistakes that recur, and what to do next."""

import sys
from collections import Counter
from html import escape
from typing import NamedTuple

from selene_arm.core.tables import NO_MATHS, Handout, Table
from selene_arm.core.text import plural
from selene_arm.figures import style
from selene_arm.practice.feedback import panel, prose
from selene_arm.practice.questions.making import kind_named, question_kinds
from selene_arm.practice.tutor.choosing import Need, by_need, need_of
from selene_arm.practice.tutor.history import TIMES_TO_AVOID, Mistake, Outcome, Paper
from selene_arm.practice.tutor.record import Record, current_record
from selene_arm.practice.tutor.syllabus import LESSONS, Lesson
from selene_arm.widgets.still import is_storing_lessons

_IS_ON_SITE = sys.platform == "emscripten"
# Each has a sign too, for those who cannot tell the colours apart.
_LOOKS = {
    Outcome.UNAIDED: ("✓", "#c4ecdd"),
    Outcome.CORRECTED: ("✎", "#cfe8f9"),
    Outcome.AFTER_SOLUTION: ("◐", "#f8f1a4"),
    Outcome.UNSOLVED: ("✗", "#fad5bc"),
    Outcome.UNTRIED: ("", ""),
}


class Step(NamedTuple):
    lesson: Lesson
    action: str
    call: str = ""  # that starts it in a notebook
    query: str = ""  # that starts it on the site's drill page
    reason: str = ""

    @property
    def text(self) -> str:
        action = f"{self.action} with `{self.call}`" if self.call else self.action
        return f"{action}. {self.reason}".strip()

    def html(self) -> str:
        if _IS_ON_SITE and self.query:
            return f'<a href="drill.html#{escape(self.query)}">{self.action}</a>. {self.reason}'
        return prose(self.text)


def progress() -> "Progress":
    """What you have solved in each lesson, the mistakes that you keep making, and what to do next."""
    return Progress(current_record())


class Progress:
    """The record as it stood when this was made."""

    def __init__(self, record: Record) -> None:
        self._record, self._history = record, record.history()
        self.exercises = {n: self._history.of(n).outcome for lesson in LESSONS for n in lesson.exercises}
        self.questions = {kind: self._history.outcomes(kind) for kind in question_kinds()}
        self.mistakes = self._history.mistakes()
        self._begun = [lesson for lesson in LESSONS if lesson.is_begun(self._history)]
        self.exams = list(self._history.papers.values())

    def next_steps(self) -> list[Step]:
        """Where the course goes on, and then the drill that is needed most."""
        latest = next((a.task for a in reversed(self._history.attempts.values()) if not a.kind), "")
        start = next((lesson.number for lesson in LESSONS if latest in lesson.exercises), 0)
        steps = []
        for lesson in LESSONS[start:] + LESSONS[:start]:
            if unsolved := [n for n in lesson.exercises if not self._history.of(n).is_solved]:
                steps.append(Step(lesson, f"Do exercise {unsolved[0]}"))
                break
        taught = [kind for lesson in self._begun for kind in lesson.own_kinds]
        for kind in by_need(self._history, taught)[:1]:
            if (need := need_of(self._history, kind)) is not Need.REVISION:
                lesson, call = LESSONS[kind_named(kind).lesson], f'arm.drill("{kind}")'
                steps.append(Step(lesson, "Practise this kind of question", call, f"kind={kind}", need))
        return steps or [Step(LESSONS[0], "Sit a mock exam", "arm.drill(exam=True)", "kind=exam")]

    def _summary(self) -> str:
        solved = sum(self._history.of(number).is_solved for number in self.exercises)
        kinds = sum(need_of(self._history, kind) is Need.REVISION for kind in self.questions)
        return (
            f"You have solved {solved} of the {len(self.exercises)} exercises, "
            f"and mastered {kinds} of the {len(self.questions)} kinds of question."
        )

    def _notes(self) -> list[str]:
        place, unreadable = self._record.place, self._history.n_unreadable
        if is_storing_lessons():
            return ["Run the cell to see your own progress."]
        notes = [
            f"Your progress is kept {place}."
            if place
            else "What you do here is not saved. It is saved in the lessons that `selene-arm lab` opens.",
            self._record.failure,
        ]
        if unreadable:
            notes.append(
                f"This leaves out {plural(unreadable, 'line')} of your record, "
                "damaged or from a later release. Nothing has been deleted."
            )
        return [note for note in notes if note]

    def __repr__(self) -> str:
        rows = []
        for lesson in self._begun:
            outcomes = {"exercises": [self.exercises[number] for number in lesson.exercises]}
            for name, found in (outcomes | {k: self.questions[k] for k in lesson.own_kinds}).items():
                tally = ", ".join(f"{found.count(o)} {o}" for o in Outcome if o in found)
                rows.append((_name(lesson), name, tally or Outcome.UNTRIED.value))
        table = [Table(("lesson", "work", "so far"), rows)] if rows else []
        steps = [f"Next, in {_name(step.lesson)}: {step.text}" for step in self.next_steps()]
        mistakes = [f"{mistake.diagnosis} {_standing(mistake)}" for mistake in self.mistakes]
        exams = [f"{paper}. {_reopening(paper).text}" for paper in self.exams]
        return repr(Handout([self._summary(), *steps, *mistakes, *exams, *table, *self._notes()]))

    def _repr_html_(self) -> str:
        """The styles are inline, because Jupyter drops all others from a notebook that it does not trust."""
        steps = "".join(f"<div>{_link(step.lesson)}: {step.html()}</div>" for step in self.next_steps())
        blocks = [
            _paragraph(f"<b>{self._summary()}</b>"),
            panel(f"<b>What to do next</b>{steps}", style.BLUE),
        ]
        for heading, is_open, colour in (
            ("Mistakes to work on", True, style.VERMILION),
            ("Mistakes that you have overcome", False, style.GREEN),
        ):
            lines = "".join(
                f"<div>{escape(mistake.diagnosis)} <i>{_standing(mistake)}</i></div>"
                for mistake in self.mistakes
                if mistake.is_open == is_open
            )
            if lines:
                blocks.append(_paragraph(panel(f"<b>{heading}</b>{lines}", colour)))
        if self.exams:
            exams = "".join(f"<div>{escape(str(p))}. {_reopening(p).html()}</div>" for p in self.exams)
            blocks.append(_paragraph(panel(f"<b>Mock exams</b>{exams}", style.MUTED)))
        blocks.append(_paragraph("".join(map(self._row, LESSONS))))
        blocks.append(_paragraph("".join(_chip(outcome, outcome) for outcome in Outcome)))
        blocks.append(_paragraph(prose(" ".join(self._notes()))))
        look = "max-width:1040px;padding-left:6px;line-height:1.5"
        return f'<div class="{NO_MATHS}" style="{look}">{"".join(blocks)}</div>'

    def _row(self, lesson: Lesson) -> str:
        exercises = "".join(_chip(self.exercises[number], number) for number in lesson.exercises)
        kinds = ""
        for kind in lesson.own_kinds:
            tally = Counter(self.questions[kind])
            chips = "".join(_chip(outcome, str(tally[outcome])) for outcome in Outcome if tally[outcome])
            kinds += f"<div>Drill: {escape(kind_named(kind).title)} {chips}</div>"
        columns = (_link(lesson), 220), (exercises, 300), (kinds, 380)
        cells = (f'<div style="flex:1 1 {width}px">{html}</div>' for html, width in columns)
        look = "display:flex;flex-wrap:wrap;align-items:baseline;padding:2px 0;border-bottom:1px solid #8884"
        return f'<div style="{look}">{"".join(cells)}</div>'


def _name(lesson: Lesson) -> str:
    return f"{lesson.number} · {lesson.title}"


def _link(lesson: Lesson) -> str:
    return f'<a href="{lesson.stem}.{"html" if _IS_ON_SITE else "ipynb"}">{escape(_name(lesson))}</a>'


def _reopening(paper: Paper) -> Step:
    kinds, difficulty = [task.split("/")[0] for task in paper.tasks], paper.tasks[0].split("/")[1]
    call = f"arm.drill({kinds}, exam=True, difficulty={difficulty!r})"
    action = "Look it over" if paper.result else "Go on with it"
    return Step(LESSONS[0], action, call, f"kind=exam&difficulty={difficulty}")


def _standing(mistake: Mistake) -> str:
    made = f"Made in {plural(len(mistake.kinds), 'question')}"
    if not mistake.is_open:
        return f"{made}."
    avoided = f"avoided {mistake.avoided_since} of {TIMES_TO_AVOID} times since"
    return f"{made}, and {avoided}. See lesson {mistake.lesson}."


def _paragraph(html: str) -> str:
    return f'<div style="margin:10px 0">{html}</div>'


def _chip(outcome: Outcome, text: str) -> str:
    sign, colour = _LOOKS[outcome]
    paint = f"background-color:{colour};color:{style.INK}" if colour else "opacity:0.75"
    look = "display:inline-block;margin:1px 4px 1px 0;padding:0 6px;border:1px solid #8886;border-radius:4px"
    return f'<span title="{outcome}" style="{look};{paint}">{f"{sign} {text}".strip()}</span>'
