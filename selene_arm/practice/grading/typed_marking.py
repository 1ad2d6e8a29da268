"""Marks the typed answers in one notebook, which are read from it as data."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

from selene_arm.core.tables import Handout
from selene_arm.core.text import short
from selene_arm.practice.grading.cells import Notebook, names_set_by
from selene_arm.practice.grading.notices import Notice, Topic
from selene_arm.practice.grading.results import PartResult, Section
from selene_arm.practice.grading.variables import Unknown, values_of
from selene_arm.practice.homework.assignment import Assignment
from selene_arm.practice.homework.notebook import ABOUT_LABELS, answer_name
from selene_arm.practice.questions.marks import Marks, PartMarks
from selene_arm.practice.questions.parts import ChoicePart
from selene_arm.practice.questions.question import Question

_PASTED_PICTURE = r"\]\(attachment:"


def question_columns(assignment: Assignment, number: int) -> list[str]:
    """The gradebook's headings for the parts of a question."""
    labels = assignment.questions[number - 1].labels
    return [f"Q{number} {label or f'part {place}'}" for place, label in enumerate(labels, 1)]


def mark_questions(assignment: Assignment, student: str, notebook: Notebook) -> Iterator[Section]:
    values = values_of(notebook.statements)
    for number, question in enumerate(assignment.questions_for(student), 1):
        given = [value for value in values.get(answer_name(number), []) if not _is_blank(question, value)]
        parts, notices, mistakes = _mark(assignment, number, question, given, notebook)
        above, below = Handout(question.setting())._repr_html_(), ""
        if not any(part.by_hand for part in question.parts):  # a model essay is for the lecturer alone
            worked = question.solution()._repr_html_()
            below = f"<details><summary>Worked solution</summary>{worked}</details>"
        yield Section(f"Question {number}: {question.title}", parts, above, below, notices, mistakes)


def _mark(
    assignment: Assignment, number: int, question: Question, given: Sequence[Any], notebook: Notebook
) -> tuple[list[PartResult], list[Notice], list[tuple[str, int | None]]]:
    name, answer = answer_name(number), given[-1] if given else {}
    written = "\n".join(s.source for s in notebook.statements if name in names_set_by(s))
    # Rounding the running total keeps the parts adding up to the question's marks.
    edges = [round(so_far, 2) for so_far in accumulate((part.marks for part in question.parts), initial=0.0)]
    worths = [round(after - before, 2) for before, after in pairwise(edges)]
    parts = [
        PartResult(column, worth, None, written, part.answer, label=part.label, task=part.task)
        for column, worth, part in zip(
            question_columns(assignment, number), worths, question.parts, strict=True
        )
    ]
    try:
        if isinstance(answer, Unknown):
            raise ValueError(answer.reason)
        texts, marks = question.read(answer).texts, question.mark(answer)
    except (ValueError, TypeError) as error:
        doubt = f"The answer cannot be read. {short(str(error), 400)}"
        return [part._replace(doubt=doubt, comment=doubt) for part in parts], [], []

    notices = [Notice(Topic.NOT_UNDERSTOOD, f"Not understood: {text}") for text in marks.stray]
    instead = "" if given else _under_heading(notebook, number)
    astray = "\n".join(marks.stray) or instead or _astray(marks, name, _other_texts(notebook, assignment))
    if not given and not astray:
        notices.append(Notice(Topic.NOT_ATTEMPTED, f"There is no answer in {name}."))
    if any(value != answer for value in given):
        notices.append(Notice(Topic.ANSWERED_TWICE, "The answers differ, and the one furthest down counts."))
    scores = [round(worth * m.score / m.part.marks, 2) for worth, m in zip(worths, marks.parts, strict=True)]
    parts = [
        _filled_in(part._replace(score=score, answer=texts.get(part.label, "")), marked, astray)
        for part, score, marked in zip(parts, scores, marks.parts, strict=True)
    ]
    return parts, notices, [(mistake.diagnosis, mistake.lesson) for mistake in marks.misconceptions]


def _filled_in(part: PartResult, marked: PartMarks, astray: str) -> PartResult:
    if not marked.answered and astray:
        doubt = "The answer is not in its place, but other text may hold it."
        return part._replace(score=None, answer=astray, doubt=doubt, comment=doubt)
    if not marked.answered:
        return part._replace(comment="No answer was found.")
    if marked.awaits_person:
        return part._replace(score=None, doubt="An essay is for you to mark.", read_as=part.answer)
    lessons = sorted({mistake.lesson for mistake in marked.misconceptions if mistake.lesson is not None})
    comment = marked.comment + "".join(f" See lesson {lesson}." for lesson in lessons)
    is_choice = isinstance(marked.part, ChoicePart)  # whose text is letters that the page does not explain
    read_as = (
        "\n".join(chip.text for chip in marked.chips if chip.outcome != "missing")
        if is_choice
        else marked.read_as
    )
    part = part._replace(read_as=read_as, comment=comment)
    if marked.unread and marked.score < marked.part.marks:
        doubt = f"Not understood: {' '.join(marked.unread)} The rest earns {part.score:g}."
        return part._replace(score=None, doubt=doubt)
    return part


def _under_heading(notebook: Notebook, number: int) -> str:
    """The student's own text cells and comments within a question. An essay is often written there."""
    section = rf"(?ms)^## Question {number}:[^\n]*(.*?)(?=^## Question \d|^## Code$|\Z)"
    found = re.search(section, "\n".join(notebook.prose))
    return found[1].replace(ABOUT_LABELS, "").strip() if found else ""


def _astray(marks: Marks, name: str, elsewhere: Iterator[str]) -> str:
    """Text outside the answer's variable that looks like an answer to a part which has none."""
    labels = "|".join(re.escape(marked.part.label) for marked in marks.parts if not marked.answered)
    labelled = re.compile(rf"(?i)(?<!\w)(?:{labels})[ *`'\"]*[:=][ *`]*\S|{name} *=|{_PASTED_PICTURE}")
    return next(filter(labelled.search, elsewhere), "") if labels else ""


def _is_blank(question: Question, answer: Any) -> bool:
    try:
        script = question.read(answer)
    except (ValueError, TypeError):
        return False
    return not (isinstance(answer, Unknown) or script.texts or script.unread)


def _other_texts(notebook: Notebook, assignment: Assignment) -> Iterator[str]:
    """Where an answer may have gone astray."""
    in_use = {"homework", *(answer_name(number + 1) for number in range(len(assignment.questions)))}
    yield from notebook.prose
    for statement in notebook.statements:
        if not isinstance(statement.tree, ast.FunctionDef) and not names_set_by(statement) & in_use:
            yield statement.source
