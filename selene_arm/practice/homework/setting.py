"""Writes a homework's folder, and opens it again for grading."""

import hashlib
import json
import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from selene_arm.core.files import Content, PathName, read_stored, write_folder
from selene_arm.practice.authoring.description import Description
from selene_arm.practice.authoring.exercises import CodeExercise, called_by, lesson_exercise, own_exercises
from selene_arm.practice.authoring.recipe import Recipe
from selene_arm.practice.homework.assignment import VERSIONS, Assignment
from selene_arm.practice.homework.notebook import notebook_json
from selene_arm.practice.lessons.tasks import TASKS

NOTEBOOK, SETTINGS, PRIVATE = "homework.ipynb", "assignment.json", "grading"
ANSWERS = f"{PRIVATE}/answers.json"


class Key(NamedTuple):
    """What grading needs."""

    assignment: Assignment
    exercises: Sequence[CodeExercise]


def write_homework(
    description: Description, folder: PathName, *, seed: int | None = None, overwrite: bool = False
) -> Assignment:
    questions = [entry for entry in description.entries if isinstance(entry, Recipe)]
    codes = [entry for entry in description.entries if isinstance(entry, CodeExercise)]
    exercises, named = [], [code.as_set.name for code in codes]
    for code in codes:
        exercises += [*(lesson_exercise(n, 0).as_set for n in called_by(code) if n not in named), code.as_set]
    functions = [exercise.function for exercise in exercises]
    if twice := [name for name in functions if functions.count(name) > 1]:
        raise ValueError(
            f"Two exercises ask for a function called `{twice[0]}`. Leave one out, or rename it."
        )
    identity = secrets.token_hex(6) if seed is None else f"seed-{seed}-{_digest(questions, functions)}"
    assignment = Assignment(identity, description.title or "Homework", questions, exercises, description.text)

    own = dict.fromkeys(code.file for code in codes if code.file)
    files: dict[str, Content] = {f"{PRIVATE}/exercises-{n}.py": f.read_bytes() for n, f in enumerate(own, 1)}
    if answers := {n: recipe.secret for n, recipe in enumerate(questions, 1) if recipe.secret}:
        files[ANSWERS] = json.dumps({"version": 1, "answers": answers}, indent=1, ensure_ascii=False)
    files |= {NOTEBOOK: notebook_json(assignment), SETTINGS: json.dumps(assignment.to_data(), indent=1)}
    write_folder(folder, files, kind="homework", overwrite=overwrite)
    return assignment


def _digest(questions: Sequence[Recipe], functions: Sequence[str]) -> str:
    """A lecturer may use one seed all term, and last week's notebook must not pass for this week's."""
    asked = [(q.kind, q.difficulty, q.theme, *filter(None, [q.data, q.parts, q.text])) for q in questions]
    return hashlib.sha256(repr([asked, functions]).encode()).hexdigest()[:6]


def read_assignment(folder: Path) -> Assignment:
    """Only what students may see is read."""
    if not (file := folder.expanduser() / SETTINGS).is_file():
        raise ValueError(
            f"'{folder}' holds no homework. Name the folder that `selene-arm assign --out` wrote. "
            "In `grade`, it comes before the submissions."
        )
    return Assignment.from_data(read_stored(file, VERSIONS, dict))


def open_homework(path: PathName) -> Key:
    folder = Path(path).expanduser()
    assignment = _with_answers(read_assignment(folder), folder / ANSWERS)
    files = sorted((folder / PRIVATE).glob("exercises-*.py"))
    own = {exercise.as_set.name: exercise for file in files for exercise in own_exercises(file)}
    exercises = []
    for as_set in assignment.exercises:
        if as_set.name not in TASKS and as_set.name not in own:
            raise ValueError(
                f"Your exercise `{as_set.name}` is no longer in '{folder / PRIVATE}'. Put it back."
            )
        exercise = lesson_exercise(as_set.name) if as_set.name in TASKS else own[as_set.name]
        exercises.append(exercise._replace(as_set=as_set))
    return Key(assignment, exercises)


def _with_answers(assignment: Assignment, file: Path) -> Assignment:
    answers = read_stored(file, [1], lambda stored: dict(stored["answers"])) if file.is_file() else {}
    questions = [replace(q, secret=answers.get(str(n), ())) for n, q in enumerate(assignment.questions, 1)]
    for number, recipe in enumerate(questions, 1):
        if recipe.kind == "choice":
            is_fit = len(recipe.secret) == 1 or (recipe.secret and recipe.data["several"])
            if not is_fit or not set(recipe.secret) <= set(recipe.data["options"]):
                raise ValueError(f"'{file}' must say which of question {number}'s options are right.")
    return replace(assignment, questions=questions)
