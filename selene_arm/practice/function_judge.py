"""Judges a learner's function by what it gives on a fixed list of small inputs."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypeAlias

from selene_arm.core.text import plural, short
from selene_arm.practice.calls import Call, call_all, plain
from selene_arm.practice.faults import Fault, describe, faults_in
from selene_arm.practice.feedback import Feedback, Verdict
from selene_arm.practice.shapes import Listing, Misshapen, as_number, show, size

Case: TypeAlias = tuple[Any, ...]  # the arguments of one call
_RAISED = object()
_PRINTED_LINES = 12  # an endless loop prints hundreds, which would bury the verdict


@dataclass(frozen=True)
class FunctionJudge:
    """Compares a function with `reference` on every case, and explains the smallest on which they differ.

    `read` is the shape of a result, from `shapes`. `why` takes a case's arguments and then a `Fault.place`,
    and says what makes the right result right there. `mistakes` maps a diagnosis to a function that makes
    that mistake; one is given only if the known mistakes account for every fault between them.

    `ready_made` lists the package's functions, besides `reference`, that would do the learner's work.
    `helpers` holds the judges of the learner's earlier functions that this one calls, by their names. `draw`
    makes an SVG from a case and the wrong result on it, or "" if there is little to see; the smallest case
    drawn is shown.

    To run the function elsewhere, send `inputs` to `calls.call_all` there, and its list to `verdict`.
    """

    reference: Callable[..., Any]
    cases: Callable[[], Iterable[Case]]
    read: Callable[[Any], Any] = as_number
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    ready_made: Collection[Callable[..., Any]] = ()
    draw: Callable[[Case, Any], str] = lambda case, result: ""
    why: Callable[..., str] = lambda *_: ""
    helpers: Mapping[str, "FunctionJudge"] = field(default_factory=dict)
    _known_faults: dict[tuple[str, int], list[Fault]] = field(default_factory=dict, init=False)

    def __call__(self, function: Any) -> Feedback:
        if not callable(function):
            advice = "Pass the function itself, by its name with no brackets after it."
            return Feedback(Verdict.NOT_UNDERSTOOD, advice)
        feedback = self.verdict(call_all(function, self.inputs))
        return self._blame_helpers(function, feedback) if feedback.verdict is Verdict.WRONG else feedback

    @cached_property
    def inputs(self) -> list[Case]:
        """The cases, smallest first. They are made of built-in types, and are the same on every run."""
        return sorted({show(case): case for case in self.cases()}.values(), key=size)

    def verdict(self, calls: Sequence[Call]) -> Feedback:
        """Judge by what the function did on each of `inputs`."""
        if calls and calls[-1].stopped:
            return self._wrong(calls, len(calls) - 1, calls[-1].error)
        if len(calls) != len(self.inputs):
            raise ValueError(f"There are {len(self.inputs)} inputs, but {plural(len(calls), 'call')}.")
        if any(call.value is ... for call in calls):
            return Feedback(Verdict.NOT_ATTEMPTED)
        if name := self._ready_made_in(calls):
            return Feedback(Verdict.WRONG, f"`{name}` is the package's function. Write your own, without it.")
        results = []
        for i, call in enumerate(calls):
            try:
                results.append(self._result(call))
            except Misshapen as misshapen:
                return self._wrong(calls, i, str(misshapen))
        return self._compare(calls, results)

    def _blame_helpers(self, function: Callable[..., Any], feedback: Feedback) -> Feedback:
        """A helper is to blame if it fails its own exercise, and a right one changes the verdict."""
        names = getattr(function, "__globals__", {})
        own = {name: judge(names[name]) for name, judge in self.helpers.items() if callable(names.get(name))}
        wrong = [name for name in own if own[name].verdict is Verdict.WRONG]
        if not wrong:
            return feedback
        theirs = {name: names[name] for name in wrong}
        names.update({name: self.helpers[name].reference for name in wrong})
        try:
            mended = self.verdict(call_all(function, self.inputs))
        finally:
            names.update(theirs)
        if mended == feedback:
            return feedback
        listed = " and ".join(f"`{name}`" for name in wrong)
        lead = f"It works once it is given a right {listed}." if mended.correct else f"Mend {listed} first."
        return replace(own[wrong[0]], message=f"{lead} In `{wrong[0]}`: {own[wrong[0]].message}")

    def _compare(self, calls: Sequence[Call], results: Sequence[Any]) -> Feedback:
        faults = [faults_in(got, expected) for got, expected in zip(results, self._expected, strict=True)]
        if failing := [i for i in range(len(faults)) if faults[i]]:
            i, picture = failing[0], ""
            if not calls[i].error:
                pictures = ((j, self.draw(self.inputs[j], results[j])) for j in failing if not calls[j].error)
                i, picture = next((pair for pair in pictures if pair[1]), (i, ""))
            diagnosis = self._diagnose(faults, i)
            if diagnosis and not faults[i][0].place:  # it speaks of the result as a whole, and says it all
                return self._wrong(calls, i, f"{calls[i].error} {diagnosis}".strip())
            explanation = calls[i].error or describe(
                faults[i], self._expected[i], partial(self.why, *self.inputs[i])
            )
            return self._wrong(calls, i, f"{explanation} {diagnosis}".strip(), picture)
        # Repeats come last, because they are often only the symptom of a wrong result.
        for i, got in enumerate(results):
            for part in got if isinstance(got, tuple) else [got]:
                if isinstance(part, Listing) and part.repeated:
                    return self._wrong(calls, i, f"`{show(part.repeated[0])}` is there twice. List it once.")
        return Feedback(Verdict.CORRECT, f"It gives the right result on all {plural(len(results), 'input')}.")

    @cached_property
    def _expected(self) -> list[Any]:
        return [self.read(plain(self.reference(*case))) for case in self.inputs]

    def _ready_made_in(self, calls: Sequence[Call]) -> str:
        called = frozenset().union(*(call.package_calls for call in calls))
        functions = (self.reference, *self.ready_made)
        return next((f.__name__ for f in functions if f"{f.__module__}.{f.__qualname__}" in called), "")

    def _result(self, call: Call) -> Any:
        if call.error:
            return _RAISED
        if call.value is None:
            raise Misshapen("It returns None: is a `return` missing?")
        return self.read(call.value)

    def _diagnose(self, faults: Sequence[list[Fault]], shown: int) -> str:
        """The known mistake behind the fault that is shown. Where several are, the one that explains most."""
        made = {diagnosis: self._shared_faults(diagnosis, faults) for diagnosis in self.mistakes}
        if len(set().union(*made.values())) < sum(map(len, faults)):
            return ""
        behind = (diagnosis for diagnosis in made if (shown, faults[shown][0].place) in made[diagnosis])
        return max(behind, key=lambda diagnosis: len(made[diagnosis]))

    def _shared_faults(self, diagnosis: str, faults: Sequence[list[Fault]]) -> set[tuple[Any, ...]]:
        """Each input and place where a mistake goes wrong, provided that the learner does so at them all."""
        shared: set[tuple[Any, ...]] = set()
        for i, learners in enumerate(faults):
            for fault in self._faults_of_mistake(diagnosis, i):
                if not any(map(fault.is_like, learners)):
                    return set()
                shared.add((i, fault.place))
        return shared

    def _faults_of_mistake(self, diagnosis: str, i: int) -> list[Fault]:
        if (diagnosis, i) not in self._known_faults:
            try:
                result = self.read(plain(self.mistakes[diagnosis](*self.inputs[i])))
            except ZeroDivisionError:
                result = _RAISED
            self._known_faults[diagnosis, i] = faults_in(result, self._expected[i])
        return self._known_faults[diagnosis, i]

    def _wrong(self, calls: Sequence[Call], i: int, message: str, picture: str = "") -> Feedback:
        arguments = inspect.signature(self.reference).bind(*self.inputs[i]).arguments
        given = "\n".join(f"{name} = {show(value)}" for name, value in arguments.items())
        expected = _in_lines(plain(self.reference(*self.inputs[i])))
        evidence = {"input" if picture else "smallest input": given, "expected": expected}
        if not calls[i].error:
            evidence["got"] = _in_lines(calls[i].value)
        if lines := calls[i].printed.rstrip().splitlines():
            more = ["…"] if len(lines) > _PRINTED_LINES else []
            evidence["it printed"] = "\n".join(lines[:_PRINTED_LINES] + more)
        return Feedback(Verdict.WRONG, message, evidence, picture=picture)


def _in_lines(result: Any) -> str:
    is_several = isinstance(result, tuple) and any(isinstance(part, dict) for part in result)
    return short("\n".join(map(show, result if is_several else [result])), 1000)
