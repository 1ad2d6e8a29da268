"""The homework as a notebook: empty, as it is handed out, or filled in, as it is handed in."""

import json
from collections.abc import Iterator, Mapping
from pprint import pformat
from typing import Any

from selene_arm.core.text import plural
from selene_arm.core.typesetting import markdown_text
from selene_arm.practice.authoring.recipe import Recipe, SetExercise
from selene_arm.practice.authoring.written import paragraphs
from selene_arm.practice.homework.assignment import FORMAT_VERSION, Assignment

METADATA_KEY = "selene_arm_homework"
IMPORTS = "from collections import Counter\nfrom itertools import combinations\n\nimport selene_arm as arm"
GREETING = "This is the homework of {}. If that is not your id, correct it and run every cell again."
_INSTRUCTIONS = """\
1. Put your student id in the first cell, and run every cell. Your questions follow from your id, so do not \
change it afterwards.
2. Type each answer in its cell, and run the cell to see how it is read. You are not told whether it is right.
3. Save this notebook, and hand it in as an `.ipynb` file.

You may add cells of your own, but write each answer out: one that code computes is not marked. \
If you answer anything twice, the answer furthest down counts."""
ABOUT_LABELS = "# Put each part's label, a colon and your answer on a line."
ABOUT_CODE = """\
## Code

Keep each function's name. It earns its marks if it is right on every input that it is tried on. It may call \
your other functions, Python's standard library and NumPy, but it cannot use files or the network."""


def answer_name(number: int) -> str:
    """The variable that holds the answer to a question. They count from 1."""
    return f"answer_{number}"


def show_marks(marks: float) -> str:
    return plural(int(marks), "mark") if marks % 1 == 0 else f"{marks:g} marks"


def notebook_json(
    assignment: Assignment,
    student: str = "...",
    answers: Mapping[int, str | Mapping[str, str]] | None = None,
    code: Mapping[str, str] | None = None,
) -> str:
    """`answers` has text, or text by label, for each question's number; `code` has each exercise's cell."""
    cells: list[dict[str, Any]] = [
        {"cell_type": kind, "id": f"cell-{n}", "metadata": metadata, "source": source.splitlines(True)}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for n, (kind, source, metadata) in enumerate(_cells(assignment, student, answers or {}, code or {}))
    ]
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
        METADATA_KEY: {"version": FORMAT_VERSION, "id": assignment.id},
    }
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}, indent=1)


def _cells(
    assignment: Assignment, student: str, answers: Mapping[int, Any], code: Mapping[str, str]
) -> Iterator[tuple[str, str, dict[str, Any]]]:
    worth = f"This homework is worth {show_marks(assignment.out_of)}."
    opening = map(markdown_text, [assignment.title, *paragraphs(assignment.text)])
    yield "markdown", "# " + "\n\n".join([*opening, worth, _INSTRUCTIONS]), {}
    yield "code", f"student = {json.dumps(student, ensure_ascii=False)}", {}
    yield "code", _setup(assignment), {"editable": False, "deletable": False}
    for number, question in enumerate(assignment.questions, 1):
        title = f"## Question {number}: {markdown_text(question.title)} ({show_marks(question.marks)})"
        name = answer_name(number)
        answer = pformat(answers[number], sort_dicts=False) if number in answers else _empty_answer(question)
        advice = "" if all(question.labels) else f"{ABOUT_LABELS}\n"
        yield "markdown", title, {}
        yield "code", f"homework.question({number})", {}
        yield "code", f"{advice}{name} = {answer}\nhomework.read({number}, {name})", {}
    if assignment.exercises:
        yield "markdown", ABOUT_CODE, {}
    for exercise in assignment.exercises:
        yield "markdown", f"### {exercise_heading(exercise)}\n\n{exercise.task}", {}
        yield "code", code.get(exercise.name, exercise.stub), {}


def exercise_heading(exercise: SetExercise) -> str:
    worth = show_marks(exercise.marks) if exercise.marks else "no marks, but a later exercise calls it"
    return f"Exercise {exercise.name} ({worth})"


def _setup(assignment: Assignment) -> str:
    questions = "".join(f"    {question!r},\n" for question in assignment.to_data()["questions"])
    settings = f"{{'version': {FORMAT_VERSION}, 'id': {assignment.id!r}, 'questions': [\n{questions}]}}"
    return f"{IMPORTS}\n\nhomework = arm.homework(student, {settings})\nhomework"


def _empty_answer(question: Recipe) -> str:
    """The string is raw, or the backslash of a student's LaTeX would start an escape."""
    return 'r"""\n' + "".join(f"{label}: \n" if label else "\n" for label in question.labels) + '"""'
