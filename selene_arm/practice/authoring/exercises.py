"""The functions that can be set: the lessons' by number, and a lecturer's own from a file."""

import ast
import inspect
import math
import runpy
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from textwrap import dedent
from typing import Any, NamedTuple, TypeVar

from selene_arm.practice import shapes
from selene_arm.practice.authoring.recipe import SetExercise
from selene_arm.practice.calls import call_all
from selene_arm.practice.exercise import find_exercise
from selene_arm.practice.function_judge import FunctionJudge
from selene_arm.practice.lessons.tasks import TASKS
from selene_arm.practice.wire import decode, encode

Function = TypeVar("Function", bound=Callable[..., Any])
USUAL_MARKS = 5
_PLAIN = "numbers, text, tuples, lists, sets and dictionaries"
_ATTRIBUTE = "_selene_arm_exercise"


class CodeExercise(NamedTuple):
    as_set: SetExercise  # all that students see
    judge: FunctionJudge
    lesson: int | None = None
    model: str = ""  # a lesson's solution, which is public. A lecturer's own never enters the sandbox.
    file: Path | None = None  # the lecturer's, if it is their own


def lesson_exercise(number: str, marks: float = USUAL_MARKS) -> CodeExercise:
    exercise = find_exercise(number)
    assert isinstance(exercise.judge, FunctionJudge)
    model = dedent(exercise.code)
    *_, function = (
        statement for statement in ast.parse(model).body if isinstance(statement, ast.FunctionDef)
    )
    stub = _stub(function.name, ast.unparse(function.args))
    as_set = SetExercise(number, function.name, marks, TASKS[number], stub)
    return CodeExercise(as_set, exercise.judge, int(number.partition(".")[0]), model)


def called_by(exercise: CodeExercise) -> list[str]:
    """The numbers of the lesson's other exercises whose functions it calls."""
    siblings = (number for number in TASKS if number.startswith(f"{exercise.lesson}."))
    return [number for number in siblings if find_exercise(number).judge in exercise.judge.helpers.values()]


def _stub(name: str, parameters: str) -> str:
    return f"def {name}({parameters}):\n    return ..."


@dataclass(frozen=True, eq=False)
class _Value:
    """A result as it stands, except that a list is as good as a tuple, and floats may differ by rounding."""

    value: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Value) and _alike(self.value, other.value)


def _alike(a: Any, b: Any) -> bool:
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(_alike, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_alike(a[key], b[key]) for key in a)
    if float in (type(a), type(b)) and all(type(x) in (int, float) and abs(x) < 1e300 for x in (a, b)):
        return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12)
    return bool(a == b) or (a != a and b != b)  # not-a-number differs from itself


_SHAPES: dict[str, Callable[[Any], Any]] = {
    "value": _Value,
    "itemsets": shapes.as_itemsets,
    "counts": shapes.as_counts,
    "rules": shapes.as_rules,
    "baskets": shapes.as_baskets,
}


def code_exercise(
    cases: Iterable[tuple[Any, ...]],
    *,
    marks: float = USUAL_MARKS,
    returns: str = "value",
    mistakes: Mapping[str, Callable[..., Any]] | None = None,
) -> Callable[[Function], Function]:
    """Make a homework exercise of a right function. Students get its name, parameters and docstring alone.

    Each case is a tuple of arguments. With `returns` as "itemsets", "counts", "rules" or "baskets", order
    does not matter. `mistakes` maps a diagnosis to a function that makes that mistake.
    """
    if callable(cases):
        raise TypeError("Give the inputs to try, as in @arm.code_exercise(cases=[(db, 2), (db, 3)]).")
    if returns not in _SHAPES:
        raise ValueError(f"returns is one of {', '.join(map(repr, _SHAPES))}, not {returns!r}.")
    if not 0 < marks < math.inf:
        raise ValueError(f"An exercise is worth more than 0 marks, but got {marks!r}.")
    inputs = list(cases)

    def register(function: Function) -> Function:
        name, task = function.__name__, inspect.getdoc(function)
        if not task:
            raise ValueError(f"Give `{name}` a docstring. It is the task that students read.")
        _check_cases(name, inputs)
        parameters = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
        stub = _stub(name, str(inspect.Signature(parameters))[1:-1])
        wrong = {diagnosis: _on_copies(mistake) for diagnosis, mistake in (mistakes or {}).items()}
        judge = FunctionJudge(_on_copies(function), lambda: inputs, _SHAPES[returns], wrong)
        _check_passes(function, judge)
        setattr(function, _ATTRIBUTE, CodeExercise(SetExercise(name, name, marks, task, stub), judge))
        return function

    return register


def _check_cases(name: str, cases: Sequence[Any]) -> None:
    if not cases:
        raise ValueError(f"`{name}` needs at least one case.")
    for case in cases:
        if not isinstance(case, tuple):
            raise ValueError(f"Each case of `{name}` is a tuple of arguments. Write one argument as (x,).")
        if decode(encode(case)) != case:
            raise ValueError(f"The cases of `{name}` can hold only {_PLAIN}.")


def _check_passes(function: Callable[..., Any], judge: FunctionJudge) -> None:
    calls = call_all(function, judge.inputs)
    for case, call in zip(judge.inputs, calls, strict=False):
        if call.error:
            raise ValueError(f"`{function.__name__}` fails on the case {shapes.show(case)}. {call.error}")
        if _holds_foreign(encode(call.value)):
            raise ValueError(f"`{function.__name__}` can return only {_PLAIN}.")
    if not (trial := judge.verdict(calls)).correct:
        raise ValueError(f"`{function.__name__}` does not pass its own exercise. {trial.message}")


def _holds_foreign(encoded: Any) -> bool:
    """Any two objects of one class would look alike to the judge."""
    return isinstance(encoded, list) and (encoded[0] == "foreign" or any(map(_holds_foreign, encoded)))


def _on_copies(function: Callable[..., Any]) -> Callable[..., Any]:
    return wraps(function)(lambda *case: function(*deepcopy(case)))


def own_exercises(file: Path) -> list[CodeExercise]:
    """Run a lecturer's file, and give the exercises that it defines."""
    if not file.is_file():
        raise ValueError(f"There is no file '{file}'.")
    try:
        names = runpy.run_path(str(file))
    except Exception as error:
        lines = [
            step.lineno for step in traceback.extract_tb(error.__traceback__) if step.filename == str(file)
        ]
        place = f", line {lines[-1]}" if lines else ""
        raise ValueError(f"'{file}'{place}: {type(error).__name__}: {error}") from None
    found = (getattr(value, _ATTRIBUTE, None) for value in names.values() if inspect.isfunction(value))
    exercises = {e.as_set.name: e._replace(file=file) for e in found if isinstance(e, CodeExercise)}
    if not exercises:
        raise ValueError(f"'{file}' holds no exercise. Put @arm.code_exercise(cases=[...]) above a function.")
    return list(exercises.values())
