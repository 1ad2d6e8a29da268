"""Reads a lecturer's file, which describes a homework or an exam. The commands' flags describe one too."""

import math
import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from selene_arm.core.files import PathName
from selene_arm.core.text import did_you_mean
from selene_arm.practice.authoring.exercises import USUAL_MARKS, CodeExercise, lesson_exercise, own_exercises
from selene_arm.practice.authoring.recipe import Recipe, SetExercise
from selene_arm.practice.exercise import find_exercise
from selene_arm.practice.questions.making import BadField, keywords, kind_named, read_data
from selene_arm.practice.questions.options import DIFFICULTIES, KINDS, THEMES

MAX_TITLE, MAX_OPTIONS, MAX_LINES = 100, 26, 30
_CONVENTIONS = ("letter", "empty_set")
_INHERITED = ("difficulty", "theme", "order", *_CONVENTIONS)  # from the top of the file
_TOP_KEYS = ("title", "text", "versions", "question", *_INHERITED)
_KIND_KEYS = ("vary", "instruction", "parts", "given", "tasks", *_INHERITED)
_STORED_AS_WRITTEN = ("difficulty", "theme", "vary", "title", "text", "instruction", "given")
_WRITTEN_KEYS = {"choice": ("right", "wrong", "several"), "essay": ("model", "lines")}
_TYPES: dict[str, tuple[Any, str]] = {
    **dict.fromkeys(["title", "text", "instruction", "kind", "exercise", "model"], (str, "text in quotes")),
    **dict.fromkeys(["difficulty", "letter"], (str, "text in quotes")),
    **dict.fromkeys(["vary", "several", "empty_set"], (bool, "true or false")),
    **dict.fromkeys(["versions", "lines"], (int, "a whole number")),
    **dict.fromkeys(["parts", "given", "order", "right", "wrong"], (list, 'a list, as in ["this", "that"]')),
    "theme": (str | list, "a theme's name, or a list of items"),
    "tasks": (dict, 'a table, as in { F2 = "Find the frequent pairs." }'),
    "question": (list, "written as [[question]], with two pairs of brackets"),
}


class Description(NamedTuple):
    entries: Sequence[Recipe | CodeExercise]
    title: str = ""
    text: str = ""
    versions: int | None = None  # of an exam


class _BadKey(Exception):
    def __init__(self, key: str, problem: object) -> None:
        super().__init__(f"{key}: {problem}")


def read_description(path: PathName, **overrides: Any) -> Description:
    """`overrides` replace keys at the top of the file."""
    file = Path(path).expanduser()
    if not file.is_file():
        raise FileNotFoundError(f"There is no file '{file}'.")
    try:
        return describe(tomllib.loads(file.read_text(encoding="utf-8-sig")) | overrides, file.parent)
    except UnicodeDecodeError:
        raise ValueError(f"'{file}' is not in UTF-8. Save it with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        advice = 'Text goes in quotes, as in min_support = "60%", and a line holds one key.'
        raise ValueError(f"'{file}' is not valid TOML: {error}. {advice}") from None
    except ValueError as error:
        raise ValueError(f"In '{file}', {error}") from None


def describe(top: Mapping[str, Any], folder: Path = Path()) -> Description:
    """Checks everything, and makes each question. `folder` is where Python files are looked for."""
    entries: list[Recipe | CodeExercise] = []
    place = "the top"
    try:
        _check_keys(top, _TOP_KEYS)
        if not top.get("question") or not all(isinstance(table, dict) for table in top["question"]):
            raise _BadKey("question", "There are no questions. Start each with the line [[question]].")
        for number, table in enumerate(top["question"], 1):
            place = f"question {number}"
            inherited = {key: top[key] for key in _INHERITED if key in top}
            entries += _exercises(table, folder) if "exercise" in table else [_question(table, inherited)]
    except _BadKey as error:
        raise ValueError(f"{place}, {error}") from None
    return Description(entries, top.get("title", ""), top.get("text", ""), top.get("versions"))


def _require_among(name: object, known: Collection[str], key: str, what: str) -> None:
    if not isinstance(name, str) or name not in known:
        guess = did_you_mean(name, known)
        raise _BadKey(key, f"There is no {what} {name!r} here.{guess} Choose from {', '.join(known)}.")


def _check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    for key, value in table.items():
        _require_among(key, dict.fromkeys(known), key, "key")
        wanted, example = _TYPES.get(key, (object, ""))
        if not isinstance(value, wanted) or (wanted is int and isinstance(value, bool)):
            raise _BadKey(key, f"This is {example}, but got {value!r}.")
        if any(unicodedata.category(c) in ("Cc", "Cs") and c not in "\n\t" for c in _all_text(value, key)):
            raise _BadKey(key, "This holds a character that cannot be printed. For a backslash, type two.")
    if "title" in table and not 1 <= len(table["title"].strip()) <= MAX_TITLE:
        raise _BadKey("title", f"The title has 1 to {MAX_TITLE} letters.")
    _require_among(table.get("difficulty", "easy"), DIFFICULTIES, "difficulty", "difficulty")
    _require_among(table.get("letter", "F"), ("F", "L"), "letter", "letter")
    if isinstance(table.get("theme"), str):
        _require_among(table["theme"], THEMES, "theme", "theme")


def _all_text(value: Any, key: str) -> str:
    inner = value.values() if isinstance(value, dict) else value
    if key != "question" and isinstance(value, dict | list):
        return "".join(_all_text(entry, key) for entry in inner)
    return value if isinstance(value, str) else ""


def _marks(marks: Any) -> float:
    if type(marks) not in (int, float) or not 0 < marks < math.inf:
        raise _BadKey("marks", f"This is a number above 0, but got {marks!r}.")
    return float(marks) if marks % 1 else int(marks)


def _question(table: Mapping[str, Any], inherited: Mapping[str, Any]) -> Recipe:
    if "kind" not in table:
        for key in (key for key in table if get_close_matches(key, ("kind", "exercise"))):
            _require_among(key, ("kind", "exercise"), key, "key")
        raise _BadKey("kind", 'This is missing. Give one, as in kind = "apriori", or else exercise = "4.3".')
    _require_among(kind := table["kind"], [*KINDS, *_WRITTEN_KEYS], "kind", "kind")
    if kind in _WRITTEN_KEYS:
        _check_keys(table, ("kind", "title", "text", "marks", *_WRITTEN_KEYS[kind]))
        if not table.get("text", "").strip():
            raise _BadKey("text", "This is missing. It is the question that students read.")
        recipe = _choice(table) if kind == "choice" else _essay(table)
        return replace(recipe, title=table.get("title", ""), text=table["text"]).settled()
    arguments = [*keywords(kind_named(kind).given), *keywords(kind_named(kind).draw)]
    if "min_count" in arguments:
        arguments.append("min_support")
    _check_keys(table, ("kind", "title", "text", "marks", *arguments, *_KIND_KEYS))
    table = {**inherited, **table}
    if blank := [key for key in arguments if not str(table.get(key, key)).strip()]:
        raise _BadKey(blank[0], "This is empty. Fill it in, or leave the key out.")
    if re.fullmatch(r"[^\n,]+\.[a-z]{3,7}", str(table.get("baskets"))):
        raise _BadKey("baskets", "Paste the baskets themselves, one on each line, and not a file's name.")
    data = {key: table[key] for key in (*arguments, "order") if key in table}
    try:
        return _of_kind(table, data)
    except BadField as error:
        raise _BadKey(error.name, error.problem) from None
    except (ValueError, TypeError, ArithmeticError) as error:
        suspects = [*data, "theme"] if "theme" in table else list(data)
        named = [key for key in suspects if str(error).startswith(key)]
        raise _BadKey(" or ".join(named or suspects) or "kind", error) from None


def _of_kind(table: Mapping[str, Any], data: Mapping[str, Any]) -> Recipe:
    marks, parts, tasks = table.get("marks", 10), table.get("parts", []), table.get("tasks", {})
    part_marks = {label: _marks(some) for label, some in marks.items()} if isinstance(marks, dict) else {}
    if part_marks and parts and sorted(map(str, parts)) != sorted(part_marks):
        raise _BadKey("marks", f"Give the marks of just the parts that are asked: {parts}.")
    if not all(isinstance(task, str) for task in tasks.values()):
        raise _BadKey("tasks", "Each task is text in quotes.")
    recipe = Recipe(
        table["kind"],
        _marks(round(sum(part_marks.values()), 9) if part_marks else marks),
        data=data,
        conventions={key: table[key] for key in _CONVENTIONS if key in table},
        **{key: table[key] for key in _STORED_AS_WRITTEN if key in table},
    )
    # Itemsets are stored as they were read, so that no later reader can read them another way.
    recipe = replace(recipe, data={**data, **read_data(recipe.kind, recipe.lines)})
    if recipe.vary and not recipe.is_generated and not recipe.lines:
        raise _BadKey("vary", "This data has no items that could swap names. Leave it out to have it drawn.")
    if recipe.instruction and recipe.is_generated:
        raise _BadKey("instruction", "This would hide the thresholds that are drawn. Use text, or give data.")
    labels = [part.label for part in recipe.original.parts]
    if recipe.is_generated and not set(map(str, [*parts, *part_marks, *tasks])) <= set(labels):
        labels = max(([part.label for part in question.parts] for question in recipe.sample), key=len)
    for key, named in {"parts": parts, "marks": part_marks, "tasks": tasks}.items():
        for label in named:
            _require_among(label, labels, key, "part")
    for label in recipe.given or ():
        left_out = [other for other in labels if other not in (parts or part_marks or labels)]
        _require_among(label, left_out, "given", "left-out part")
    return replace(recipe, parts=parts or list(part_marks), tasks=tasks, part_marks=part_marks).settled()


def _choice(table: Mapping[str, Any]) -> Recipe:
    right, wrong = (
        [" ".join(str(option).split()) for option in table.get(key, ())] for key in ("right", "wrong")
    )
    options, several = sorted(right + wrong), table.get("several", len(right) > 1)
    for key, some in {"right": right, "wrong": wrong}.items():
        if not some or not all(some):
            raise _BadKey(key, f'Give at least one option, and no empty one, as in {key} = ["support"].')
    if len(set(options)) < len(options) or len(options) > MAX_OPTIONS:
        raise _BadKey("wrong", f"A choice has up to {MAX_OPTIONS} options, and none of them twice.")
    if len(right) > 1 and not several:
        raise _BadKey("several", "Several options are right, so this must be true.")
    data = {"options": options, "several": several}
    return Recipe("choice", _marks(table.get("marks", 1)), data=data, secret=right)


def _essay(table: Mapping[str, Any]) -> Recipe:
    if not 1 <= (lines := table.get("lines", 8)) <= MAX_LINES:
        raise _BadKey("lines", f"A box on paper has 1 to {MAX_LINES} lines.")
    model = [table["model"].strip()] if "model" in table else []
    return Recipe("essay", _marks(table.get("marks", 5)), data={"lines": lines}, secret=model)


def _exercises(table: Mapping[str, Any], folder: Path) -> Sequence[Recipe | CodeExercise]:
    _check_keys(table, ("exercise", "title", "text", "marks"))
    name = re.sub(r"^0(?=\d\.\d+$)", "", table["exercise"].strip())  # a lesson's file is numbered as in 04
    marks, text = _marks(table["marks"]) if "marks" in table else None, table.get("text", "")
    try:
        if name.lower().endswith(".py"):
            functions = own_exercises(folder / Path(name).expanduser())
        elif find_exercise(name).part is None:
            functions = [lesson_exercise(name)]
        else:
            recipe = Recipe("exercise", marks or USUAL_MARKS, data={"number": name}, text=text)
            return [replace(recipe, title=table.get("title", "")).settled()]
    except ValueError as error:
        raise _BadKey("exercise", error) from None

    def adapted(as_set: SetExercise) -> SetExercise:
        return replace(as_set, marks=marks or as_set.marks, task=f"{text}\n\n{as_set.task}".strip())

    return [exercise._replace(as_set=adapted(exercise.as_set)) for exercise in functions]
