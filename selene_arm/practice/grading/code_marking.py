"""Marks the functions in one notebook. They run in the sandbox, and are judged here by what they gave."""

import ast
import builtins
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from selene_arm.core.text import in_words
from selene_arm.practice.authoring.exercises import CodeExercise
from selene_arm.practice.authoring.recipe import SetExercise
from selene_arm.practice.feedback import Feedback, Verdict, prose
from selene_arm.practice.grading.cells import Notebook, Statement, names_set_by, statements_of
from selene_arm.practice.grading.notices import Notice, Topic
from selene_arm.practice.grading.results import PartResult, Section
from selene_arm.practice.grading.sandbox.host import Ended, OutOfTime, Sandbox, Session
from selene_arm.practice.homework.notebook import IMPORTS

_NOT_IN_THE_SANDBOX = re.compile(r"raises (ModuleNotFoundError|ImportError)")
_NOT_RUN = Feedback(Verdict.NOT_UNDERSTOOD, "The code was not run.")
_STAR = "*"  # what `from numpy import *` sets, which may be any name


def exercise_column(exercise: SetExercise) -> str:
    """The gradebook's heading for it."""
    return f"Exercise {exercise.name}"


def mark_exercises(
    exercises: Sequence[CodeExercise], notebook: Notebook, sandbox: Sandbox | None
) -> list[Section]:
    code = _Code(notebook, {exercise.as_set.function for exercise in exercises})
    tried = _try_all(exercises, code, sandbox) if sandbox else {}
    return [_section(exercise, tried.get(exercise.as_set.function, _NOT_RUN), code) for exercise in exercises]


def _section(exercise: CodeExercise, feedback: Feedback, code: "_Code") -> Section:
    as_set, function, notices = exercise.as_set, exercise.as_set.function, []
    source = "\n\n".join(statement.source for statement in code.behind(function))
    if function not in code.setters:
        feedback = Feedback(Verdict.NOT_ATTEMPTED, f"`{function}` is not written.")
    if feedback.verdict is Verdict.NOT_ATTEMPTED and (astray := _astray(as_set, code)):
        feedback, source = _for_a_person(astray[0]), astray[1]
    elif feedback.verdict is Verdict.NOT_ATTEMPTED:
        notices.append(Notice(Topic.NOT_ATTEMPTED, feedback.message))
    elif feedback.verdict is Verdict.WRONG and re.search("was stopped|never finishes", feedback.message):
        notices.append(Notice(Topic.STOPPED, feedback.message))
    if len({statement.source for statement in code.setters.get(function, ())}) > 1:
        text = f"`{function}` is written in several ways. The one furthest down counts."
        notices.append(Notice(Topic.ANSWERED_TWICE, text))

    above = f'<p class="note">{prose(as_set.task)}</p>' + (f"<pre>{escape(source)}</pre>" if source else "")
    is_judged = feedback.verdict in (Verdict.CORRECT, Verdict.WRONG)
    below = feedback._repr_html_() if is_judged else f'<p class="open">{prose(feedback.message)}</p>'
    if feedback.verdict is Verdict.WRONG and exercise.lesson is not None:
        below += f"<p>See lesson {exercise.lesson}.</p>"
    title, score = exercise_column(as_set), as_set.marks if feedback.correct else 0
    part = PartResult(title, as_set.marks, score, source, exercise.model.strip())
    if feedback.verdict is Verdict.NOT_UNDERSTOOD:  # without a sandbox the lecturer is told once, for all
        part = part._replace(score=None, doubt="" if feedback is _NOT_RUN else feedback.message)
    mistakes = [(m, exercise.lesson) for m in exercise.judge.mistakes if feedback.message.endswith(m)]
    return Section(title, [part] if as_set.marks else [], above, below, notices, mistakes[:1])


class _Code:
    """A notebook's statements, and which of them rest on which."""

    def __init__(self, notebook: Notebook, functions: set[str]) -> None:
        self.notebook, self.functions, self.imports = notebook, functions, statements_of(IMPORTS)
        self.statements = [*self.imports, *(s for s in notebook.statements if not _is_given(s, functions))]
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


def _try_all(exercises: Sequence[CodeExercise], code: _Code, sandbox: Sandbox) -> dict[str, Feedback]:
    """By function. A mistake costs marks once, so a function that calls a wrong one is given a right one."""
    models = {exercise.as_set.function: exercise.model for exercise in exercises}
    written = [exercise for exercise in exercises if exercise.as_set.function in code.setters]
    found: dict[str, Feedback] = {}
    with sandbox.session() as session:
        session.execute(statement.source for statement in code.statements if written)
        for exercise in sorted(written, key=lambda exercise: len(exercise.judge.helpers)):
            wrong = [name for name in models if name in exercise.judge.helpers and not found.get(name)]
            session.execute(repairs := [models[name] for name in wrong])
            feedback = _judged(exercise, code, session)
            if wrong and feedback.correct:
                message = f"It works once it is given a right {_listed(wrong)}, so that costs no marks here."
                feedback = Feedback(Verdict.CORRECT, message)
            elif feedback.verdict is Verdict.WRONG:
                feedback = next(_excuses(exercise, code, repairs, sandbox), feedback)
            found[exercise.as_set.function] = feedback
    return found


def _excuses(exercise: CodeExercise, code: _Code, repairs: list[str], sandbox: Sandbox) -> Iterator[Feedback]:
    """Tries a function that has failed in each other setting in which its student may have seen it work."""

    def tried(left_out: Sequence[Statement], added: list[str]) -> Feedback:
        with sandbox.session() as session:
            session.execute([s.source for s in code.statements if s not in left_out] + added)
            return _judged(exercise, code, session)

    if repairs and (with_its_own_helpers := tried([], [])).correct:
        yield with_its_own_helpers
    for rebindings in code.rebindings(function := exercise.as_set.function):
        if tried([statement for setters in rebindings.values() for statement in setters], repairs).correct:
            names = _listed(rebindings)
            yield _for_a_person(f"`{function}` is right, but fails once another cell has changed {names}.")


def _judged(exercise: CodeExercise, code: _Code, session: Session) -> Feedback:
    def why_unset(name: str) -> str:
        """The error of the last statement that should have set this name."""
        return session.errors.get(code.setters[name][-1].source, "") if name in code.setters else ""

    function = exercise.as_set.function
    try:
        calls = session.call(function, exercise.judge.inputs)
    except Ended as reason:
        return Feedback(Verdict.WRONG, f"`{function}` was stopped: {reason}.")
    except OutOfTime:
        return _for_a_person(f"The notebook ran out of time before `{function}` was tried in full.")
    if not calls:
        return _for_a_person(f"`{function}` could not be defined. {why_unset(function)}")
    errors = list(dict.fromkeys(call.error for call in calls))
    unset = re.findall(r"NameError: name '(\w+)' is not defined", " ".join(errors))
    if cause := next(filter(_NOT_IN_THE_SANDBOX.search, [*errors, *map(why_unset, unset)]), None):
        return _for_a_person(f"`{function}` needs a library that the sandbox does not have. {cause}")
    try:
        feedback = exercise.judge.verdict(calls)
    except Exception as error:  # the calls may be anything, and a lecturer's own judge may have faults
        return _for_a_person(f"What `{function}` gave could not be judged ({type(error).__name__}).")
    if feedback.verdict is Verdict.NOT_ATTEMPTED:
        return Feedback(Verdict.NOT_ATTEMPTED, f"`{function}` still returns `...`.")
    return feedback


def _astray(exercise: SetExercise, code: _Code) -> tuple[str, str] | None:
    """Where a function that was not found may be, in a cell of text or under another name, and that text."""
    function = exercise.function
    for text in code.notebook.prose:
        if re.search(rf"(?m)^\s*def {function}\(", text):
            return f"`{function}` is in a cell that is not code.", text
    (stub,) = statements_of(exercise.stub)
    assert isinstance(stub.tree, ast.FunctionDef)
    parameters = [parameter.arg for parameter in stub.tree.args.args]
    for source, tree, _ in code.statements:
        match tree:
            case ast.FunctionDef(name=name, args=own) if name not in code.functions:
                if [parameter.arg for parameter in own.args] == parameters:
                    return f"`{function}` is not written, but `{name}` may be it under another name.", source
    return None


def _is_given(statement: Statement, functions: set[str]) -> bool:
    """A stub, or the call that draws the questions, which would load libraries only to fail."""
    match statement.tree:
        case ast.FunctionDef(name=name, body=[ast.Return(ast.Constant(value))]):
            return name in functions and value is ...
    return statement.source.startswith("homework = arm.homework(")


def _listed(names: Iterable[str]) -> str:
    return in_words(f"`{name}`" for name in names)


def _for_a_person(reason: str) -> Feedback:
    return Feedback(Verdict.NOT_UNDERSTOOD, reason.strip())
