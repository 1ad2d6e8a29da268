"""Writes the cost record while an algorithm runs, and stops a run that is too large for readable code.

A step that a lesson shows has the meter wrapped round it, so that it keeps the arguments and the body of its
pseudocode. Called outside a recording, a step simply records nothing.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from itertools import islice
from time import perf_counter
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from selene_arm.algorithms.cost import Run, Step
from selene_arm.core.types import Counts, Itemset

# Work is counted, not timed, so that every machine refuses the same runs. Its unit is one subset test.
MAX_WORK = 200_000_000
LOOKUP = 4  # one turn of a Python loop that updates a counter
VISIT = 15  # one call of a Python function, or one node of a tree
ITEMSET = 400  # one itemset made and kept; priced by its memory, so that a run holds 500,000 at most

Options = ParamSpec("Options")
Result = TypeVar("Result")


class TooMuchWork(ValueError):
    """The input is past what a readable algorithm does in seconds."""


class Recorded(Protocol[Options]):
    def __call__(
        self, baskets: Sequence[Itemset], min_count: int, *args: Options.args, **kwargs: Options.kwargs
    ) -> Run: ...


@dataclass
class _Meter:
    run: Run
    refusal: str  # what to say when the work is too much
    work: int = 0
    step: Step = field(default_factory=lambda: Step("outside any step"))
    steps: dict[tuple[str, int | None], Step] = field(default_factory=dict)


_meter: ContextVar[_Meter | None] = ContextVar("meter", default=None)


@contextmanager
def recording(algorithm: str, n_baskets: int = 0, min_count: int = 0, advice: str = "") -> Iterator[Run]:
    """Record a run. A run inside another has a record of its own, and shares the outer work limit.

    `advice` says what to change when the work is too much, where the usual advice does not fit.
    """
    refusal = (
        f"This is too much work for {algorithm}. {advice}"
        if advice
        else f"This readable algorithm ({algorithm}) is written to be studied, and these baskets at count "
        f"{min_count:,} are too much work for it. Raise min_support, set max_len, use fewer baskets, "
        "or call frequent_itemsets with its default algorithm, which is made for real data."
    )
    outer = _meter.get()
    meter = _Meter(Run(algorithm, n_baskets, min_count), refusal, outer.work if outer else 0)
    token = _meter.set(meter)
    try:
        yield meter.run
    finally:
        _meter.reset(token)
        meter.run.steps = list(meter.steps.values())
        meter.run.seconds = sum(step.seconds for step in meter.run.steps)
        if outer:
            outer.work = meter.work


def recorded(
    algorithm: Callable[Concatenate[Sequence[Itemset], int, Options], Counts],
) -> Recorded[Options]:
    """Make an algorithm return a `Run`: its frequent itemsets together with their cost."""

    @wraps(algorithm)
    def record(
        baskets: Sequence[Itemset], min_count: int, *args: Options.args, **kwargs: Options.kwargs
    ) -> Run:
        with recording(algorithm.__name__, len(baskets), min_count) as run:
            run.frequent = algorithm(baskets, min_count, *args, **kwargs)
        return run

    return record


def metered(
    *, before: Callable[..., None] | None = None, after: Callable[[Any], None] | None = None
) -> Callable[[Callable[Options, Result]], Callable[Options, Result]]:
    """Wrap bookkeeping round a step: `before` is given its arguments, and `after` its result."""

    def wrap(function: Callable[Options, Result]) -> Callable[Options, Result]:
        @wraps(function)
        def call(*args: Options.args, **kwargs: Options.kwargs) -> Result:
            if before and _meter.get():
                before(*args, **kwargs)
            result = function(*args, **kwargs)
            if after:
                after(result)
            return result

        return call

    return wrap


@contextmanager
def step(name: str, k: int | None = None) -> Iterator[None]:
    """Put the time and the notes of this block under a step. Repeats add up; an inner step counts once."""
    if (meter := _meter.get()) is None:
        yield
        return
    outer, started = meter.step, perf_counter()
    meter.step = meter.steps.setdefault((name, k), Step(name, k))
    try:
        yield
    finally:
        seconds = perf_counter() - started
        meter.step.seconds += seconds
        outer.seconds -= seconds
        meter.step = outer


def note(*, passes: int = 0, items_read: int = 0, candidates: int = 0, counters: int = 0) -> None:
    """Add to the current step and its run. Of `counters`, the number held just now, the largest is kept."""
    if meter := _meter.get():
        for cost in (meter.step, meter.run):
            cost.passes += passes
            cost.items_read += items_read
            cost.candidates += candidates
            cost.counters = max(cost.counters, counters)


def keep_structure(structure: object) -> None:
    """Keep a structure with the record, so that a picture shows the very one that the run used."""
    if meter := _meter.get():
        meter.run.structures.append(structure)


def scan(baskets: Sequence[Itemset]) -> Sequence[Itemset]:
    """The same baskets, with one pass over them noted and paid for."""
    items_read = sum(map(len, baskets))
    spend(VISIT * len(baskets) + LOOKUP * items_read)
    note(passes=1, items_read=items_read)
    return baskets


def spend(work: int) -> None:
    """Pay for work, if possible before doing it."""
    if meter := _meter.get():
        meter.work += work
        if meter.work > MAX_WORK:
            raise TooMuchWork(meter.refusal)


def refuse_if_over(work: int) -> None:
    """Refuse now if work that is sure to come, and is paid for when it comes, is by itself too much."""
    if work > MAX_WORK and (meter := _meter.get()):
        raise TooMuchWork(meter.refusal)


def paid_for(candidates: Iterable[Itemset]) -> list[Itemset]:
    """List candidates as they are made, stopping at the work limit."""
    made, rest = [], iter(candidates)
    while batch := list(islice(rest, 1000)):
        spend(ITEMSET * len(batch))
        made += batch
    return made
