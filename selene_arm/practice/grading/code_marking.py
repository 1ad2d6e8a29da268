"""Marks the functions in one notebook. They run in the sandbox, and are judged here by what they gave."""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from selene_arm.practice.authoring.exercises import CodeExercise
from selene_arm.practice.authoring.recipe import SetExercise
from selene_arm.practice.feedback import Feedback, Verdict, prose
from selene_arm.practice.grading.cells import Notebook, Statement, names_set_by, statements_of
from selene_arm.practice.grading.notices import Notice, Topic
from selene_arm.practice.grading.page import note
from selene_arm.practice.grading.results import PartResult, Section
from selene_arm.practice.homework.notebook import IMPORTS

if TYPE_CHECKING:
    from selene_arm.practice.grading.sandbox.host import Sandbox, Session

_NOT_IN_THE_SANDBOX = re.compile(r"raises (ModuleNotFoundError|ImportError)")
_NOT_RUN = Feedback(Verdict.NOT_UNDERSTOOD, "The code was not run.")
_STAR = "*"  # what `from numpy import *` sets, which may be any name


class MarkedExercise(NamedTuple):
    exercise: CodeExercise
    feedback: Feedback
    source: str = ""  # of the function, and of the notebook's other statements that it rests on
    notices: Sequence[Notice] = ()

    @property
    def score(self) -> float | None:
        """None if a person must decide."""
        if self.feedback.verdict is Verdict.NOT_UNDERSTOOD:
            return None
        return self.exercise.as_set.marks if self.feedback.correct else 0

    def section(self) -> Section:
        exercise, feedback, as_set = self.exercise, self.feedback, self.exercise.as_set
        above = f'<p class="note">{prose(as_set.task)}</p>'
        above += f"<pre>{escape(self.source)}</pre>" if self.source else ""
        is_judged = feedback.verdict in (Verdict.CORRECT, Verdict.WRONG)
        below = feedback._repr_html_() if is_judged else f'<p class="open">{prose(feedback.message)}</p>'
        if feedback.verdict is Verdict.WRONG and exercise.lesson is not None:
            below += f"<p>See lesson {exercise.lesson}.</p>"
        below += "".join(note(notice.text) for notice in self.notices if notice.topic is Topic.ANSWERED_TWICE)
        # Without a sandbox the lecturer is told once, for the whole class.
        doubt = feedback.message if self.score is None and feedback is not _NOT_RUN else ""
        title = exercise_column(as_set)
        part = PartResult(title, as_set.marks, self.score, self.source, exercise.model.strip(), doubt)
        notices = [notice._replace(text=f"{title}: {notice.text}") for notice in self.notices]
        mistakes = [(m, exercise.lesson) for m in exercise.judge.mistakes if feedback.message.endswith(m)]
        parts = [part] if as_set.marks else []
        return Section(title, parts, above, below, notices if parts else [], mistakes[:1])


def exercise_column(exercise: SetExercise) -> str:
    """The gradebook's heading for it."""
    return f"Exercise {exercise.name}"


def mark_exercises(
    exercises: Sequence[CodeExercise], notebook: Notebook, sandbox: "Sandbox | None"
) -> list[MarkedExercise]:
    functions = {exercise.as_set.function for exercise in exercises}
    code = _Code([s for s in notebook.statements if not _is_stub(s, functions)], functions)
    written = [exercise for exercise in exercises if exercise.as_set.function in code.setters]
    feedback = _try_all(written, exercises, code, sandbox) if sandbox and written else {}
    marked = []
    for exercise in exercises:
        function, notices = exercise.as_set.function, []
        source = "\n\n".join(statement.source for statement in code.behind(function))
        missing = Feedback(Verdict.NOT_ATTEMPTED, f"`{function}` is not written.")
        own = feedback.get(exercise.as_set.name, _NOT_RUN if function in code.setters else missing)
        if own.verdict is Verdict.NOT_ATTEMPTED and (astray := _astray(exercise.as_set, notebook, functions)):
            own, source = _for_a_person(astray[0]), astray[1]
        elif own.verdict is Verdict.NOT_ATTEMPTED:
            notices.append(Notice(Topic.NOT_ATTEMPTED, own.message))
        elif own.verdict is Verdict.WRONG and re.search("was stopped|never finishes", own.message):
            notices.append(Notice(Topic.STOPPED, own.message))
        if len({statement.source for statement in code.setters.get(function, ())}) > 1:
            text = f"`{function}` is written in several ways. The one furthest down counts."
            notices.append(Notice(Topic.ANSWERED_TWICE, text))
        marked.append(MarkedExercise(exercise, own, source, notices))
    return marked


class _Code:
    """A notebook's statements, and which of them rest on which."""

    def __init__(self, statements: Sequence[Statement], functions: set[str]) -> None:
        self.imports = statements_of(IMPORTS)
        self.statements, self.functions = [*self.imports, *statements], functions
        self.setters: dict[str, list[Statement]] = {}
        for statement in self.statements:
            for name in names_set_by(statement):
                self.setters.setdefault(name, []).append(statement)

    def names_behind(self, function: str) -> set[str]:
        names, waiting = set(), [function, _STAR] if function in self.setters else []
        while waiting:
            names.add(name := waiting.pop())
            for statement in self.setters.get(name, ()):
                waiting += _names_read_by(statement) - names
        return names

    def behind(self, function: str) -> list[Statement]:
        """Other exercises' functions are left out, since each is shown and marked by itself."""
        names = self.names_behind(function) - (self.functions - {function})
        given = {statement.source for statement in self.imports}
        return [s for s in self.statements if names_set_by(s) & names and s.source not in given]

    def rebindings(self, function: str) -> Iterator[dict[str, list[Statement]]]:
        """The statements that give a new meaning to a name that it needs: those below it, and then all."""
        found = {}
        for name in sorted(self.names_behind(function) & self.setters.keys() - self.functions):
            setters = self.setters[name]
            first = "" if name == _STAR or hasattr(builtins, name) else setters[0].source
            found[name] = [statement for statement in setters if statement.source != first]
        below = self.statements[self.statements.index(self.setters[function][-1]) + 1 :]
        later = {name: [s for s in setters if s in below] for name, setters in found.items()}
        for choice in [later, found] if later != found else [found]:
            if choice := {name: setters for name, setters in choice.items() if setters}:
                yield choice


def _names_read_by(statement: Statement) -> set[str]:
    nodes = list(ast.walk(statement.tree)) if statement.tree else []
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    if isinstance(statement.tree, ast.FunctionDef):
        own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return {name.id for name in names} - own


def _try_all(
    written: Sequence[CodeExercise], exercises: Sequence[CodeExercise], code: _Code, sandbox: "Sandbox"
) -> dict[str, Feedback]:
    """A mistake costs marks once, so a function that calls a wrong one is given a right one."""
    found: dict[str, Feedback] = {}
    with sandbox.session() as session:
        trial = _Trial(session, code, code.statements)
        for exercise in sorted(written, key=lambda exercise: len(exercise.judge.helpers)):
            wrong = [
                e
                for e in exercises
                if e.as_set.function in exercise.judge.helpers and not found.get(e.as_set.name)
            ]
            models = [statement for other in wrong for statement in statements_of(other.model)]
            feedback = trial.of(exercise, models)
            if wrong and feedback.correct:
                helpers = " and ".join(f"`{other.as_set.function}`" for other in wrong)
                message = f"It works once it is given a right {helpers}, so that costs no marks here."
                feedback = Feedback(Verdict.CORRECT, message)
            elif feedback.verdict is Verdict.WRONG:
                feedback = next(_excuses(exercise, code, models, sandbox), feedback)
            found[exercise.as_set.name] = feedback
    return found


def _excuses(
    exercise: CodeExercise, code: _Code, models: Sequence[Statement], sandbox: "Sandbox"
) -> Iterator[Feedback]:
    """Tries a function that has failed in each other setting in which its student may have seen it work."""

    def tried(statements: Sequence[Statement]) -> Feedback:
        with sandbox.session() as session:
            return _Trial(session, code, statements).of(exercise)

    if models and (with_its_own_helpers := tried(code.statements)).correct:
        yield with_its_own_helpers
    for rebindings in code.rebindings(function := exercise.as_set.function):
        left_out = [statement for setters in rebindings.values() for statement in setters]
        if tried([*(s for s in code.statements if s not in left_out), *models]).correct:
            names = " and ".join(f"`{name}`" for name in rebindings)
            yield _for_a_person(f"`{function}` is right, but fails once another cell has changed {names}.")


class _Trial:
    """Judges functions in a session that has run these statements."""

    def __init__(self, session: "Session", code: _Code, statements: Sequence[Statement]) -> None:
        self.session, self.code, self.waiting = session, code, list(statements)
        self.errors: dict[str, str] = {}

    def of(self, exercise: CodeExercise, after: Sequence[Statement] = ()) -> Feedback:
        from selene_arm.practice.grading.sandbox.host import Ended, OutOfTime

        function, statements, self.waiting = exercise.as_set.function, self.waiting, []
        try:
            for group in (statements, after):
                self.errors |= self.session.execute(statement.source for statement in group)
            calls = self.session.call(function, exercise.judge.inputs)
        except Ended as reason:
            return Feedback(Verdict.WRONG, f"`{function}` was stopped: {reason}.")
        except OutOfTime:
            return _for_a_person(f"The notebook ran out of time before `{function}` was tried in full.")
        if not calls:
            return _for_a_person(f"`{function}` could not be defined. {self._why_unset(function)}")
        errors = list(dict.fromkeys(call.error for call in calls))
        unset = re.findall(r"NameError: name '(\w+)' is not defined", " ".join(errors))
        if cause := next(filter(_NOT_IN_THE_SANDBOX.search, [*errors, *map(self._why_unset, unset)]), None):
            return _for_a_person(f"`{function}` needs a library that the sandbox does not have. {cause}")
        try:
            feedback = exercise.judge.verdict(calls)
        except Exception as error:  # the calls may be anything, and a lecturer's own judge may have faults
            return _for_a_person(f"What `{function}` gave could not be judged ({type(error).__name__}).")
        if feedback.verdict is Verdict.NOT_ATTEMPTED:
            return Feedback(Verdict.NOT_ATTEMPTED, f"`{function}` still returns `...`.")
        return feedback

    def _why_unset(self, name: str) -> str:
        """The error of the last statement that should have set this name."""
        setters = self.code.setters.get(name)
        return self.errors.get(setters[-1].source, "") if setters else ""


def _astray(exercise: SetExercise, notebook: Notebook, functions: set[str]) -> tuple[str, str] | None:
    """Where a function that was not found may be, in a cell of text or under another name, and that text."""
    function = exercise.function
    for text in notebook.prose:
        if re.search(rf"(?m)^\s*def {function}\(", text):
            return f"`{function}` is in a cell that is not code.", text
    (stub,) = statements_of(exercise.stub)
    assert isinstance(stub.tree, ast.FunctionDef)
    parameters = [parameter.arg for parameter in stub.tree.args.args]
    for source, tree, _ in notebook.statements:
        match tree:
            case ast.FunctionDef(name=name, args=own) if name not in functions:
                if [parameter.arg for parameter in own.args] == parameters:
                    return f"`{function}` is not written, but `{name}` may be it under another name.", source
    return None


def _is_stub(statement: Statement, functions: set[str]) -> bool:
    match statement.tree:
        case ast.FunctionDef(name=name, body=[ast.Return(ast.Constant(value))]):
            return name in functions and value is ...
    return False


def _for_a_person(reason: str) -> Feedback:
    return Feedback(Verdict.NOT_UNDERSTOOD, reason.strip())
