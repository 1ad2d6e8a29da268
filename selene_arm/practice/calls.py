"""Calls a learner's function on a list of inputs, and gives back what it returned, raised or printed.

This is the only place where a learner's code runs. It imports nothing but the standard library and uses no
threads or signals, so the file works by itself in a sandbox or a browser. It guards against accidents only.
"""

import dis
import io
import itertools
import sys
import traceback
import tracemalloc
from collections import deque
from collections.abc import Callable, ItemsView, Iterable, Iterator, KeysView, Mapping, Sequence, ValuesView
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, NamedTuple

# The limits of one call. The inputs are so small that a right answer needs about a thousandth of each.
MAX_SECONDS = 2.0
MAX_BYTES = 100_000_000
MAX_DEPTH = 300  # calls within calls
MAX_PARTS = 100_000  # taken from an iterator that is returned

_PACKAGE = "selene_arm"
_LOOP = "Does each round of its loop move on?"
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
# Raising at one of these would leave Python believing, for good, that it is handling an exception.
_HANDLER_UPKEEP = {dis.opmap[name] for name in ("PUSH_EXC_INFO", "POP_EXCEPT", "COPY", "RERAISE")}


class Call(NamedTuple):
    """How one call went, as plain data."""

    value: Any = None  # see `plain`
    error: str = ""
    printed: str = ""
    stopped: bool = False  # it was never going to finish
    package_calls: frozenset[str] = frozenset()  # the full names of this package's functions that ran


@dataclass(frozen=True, repr=False)
class Foreign:
    """Stands for an object that is not plain data."""

    kind: str

    def __repr__(self) -> str:
        return f"<{self.kind}>"


def call_all(function: Callable[..., Any], inputs: Iterable[Sequence[Any]]) -> list[Call]:
    """Call the function on its own copy of each plain input. The list ends at a call that had to be stopped.

    >>> [call.value or call.error for call in call_all(divmod, [(7, 2), (7,)])]
    [(3, 1), 'It raises TypeError: divmod expected 2 arguments, got 1.']
    """
    calls = []
    with _stoppable_itertools(getattr(function, "__globals__", {})):
        for arguments in inputs:
            calls.append(_call(function, _copied(arguments)))
            if calls[-1].stopped:
                break
    return calls


def plain(result: Any) -> Any:
    """A copy made of built-in types, in the same shape and order. A result that is an iterator is run out.

    >>> plain(iter([deque([Decimal("0.5")]), iter(())]))
    [[0.5], <tuple_iterator>]
    """
    if not isinstance(result, Iterator):
        return _copied(result)
    parts = list(itertools.islice(result, MAX_PARTS))
    if len(parts) == MAX_PARTS:
        raise _Stop
    return _copied(parts)


def _copied(value: Any) -> Any:
    if value is None or value is ... or type(value) in (bool, int, float, str):
        return value
    for kind in (tuple, list, set, frozenset):
        if isinstance(value, kind):
            return kind(map(_copied, value))
    if hasattr(value, "__array_interface__"):  # NumPy's numbers and arrays
        return _copied(value.tolist())
    if isinstance(value, Mapping):
        return {_copied(key): _copied(part) for key, part in value.items()}
    if isinstance(value, KeysView | ValuesView | ItemsView | deque):
        return list(map(_copied, value))
    return float(value) if isinstance(value, Real | Decimal) else Foreign(type(value).__name__)


def _call(function: Callable[..., Any], arguments: Sequence[Any]) -> Call:
    watch, printed, previous = _Watch(getattr(function, "__name__", "")), io.StringIO(), sys.gettrace()
    value, error = None, ""
    try:
        with redirect_stdout(printed):
            sys.settrace(watch.enter)
            try:
                value = plain(function(*arguments))
            finally:
                sys.settrace(previous)
    except _Stop:
        watch.stop(f"its results have no end. {_LOOP}")
    except MemoryError:
        watch.stop(f"it uses up the memory. {_LOOP}")
    except NotImplementedError:
        value = ...
    except (Exception, SystemExit) as raised:
        error = _describe(raised, watch.unwritten)
    finally:
        watch.close()
    return Call(
        None if watch.reason else value,
        watch.reason or error,
        printed.getvalue()[:1000],
        bool(watch.reason),
        frozenset(watch.package_calls),
    )


def _describe(error: BaseException, unwritten: str) -> str:
    if unwritten:
        return f"{_subject(unwritten)} still returns `...`. Write it first."
    frames = traceback.walk_tb(error.__traceback__)
    steps = zip(frames, traceback.extract_tb(error.__traceback__), strict=True)
    places = [(_name(frame.f_code), step.line) for (frame, _), step in steps if _is_learners(frame)]
    name, line = places[-1] if places else ("", "")
    what = f"{type(error).__name__}: {str(error)[:300]}".rstrip(".: ")
    advice = " Check its spelling, or run the cell that defines it." if type(error) is NameError else ""
    return f"{_subject(name)} raises {what}{f', at `{line}`' if line else ''}.{advice}"


def _is_learners(frame: FrameType) -> bool:
    """Any code that is not a library's, and so from any cell of the notebook."""
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    is_library = package == _PACKAGE or package in sys.stdlib_module_names or frame.f_globals is globals()
    return not is_library and "-packages" not in frame.f_code.co_filename


def _name(code: CodeType) -> str:
    """A comprehension or a lambda goes by the name of the function that it is in."""
    return next(filter(str.isidentifier, reversed(code.co_qualname.split("."))), "")


def _subject(name: str) -> str:
    return f"`{name}`" if name.isidentifier() else "It"


class _Stop(BaseException):
    """Raised in the learner's code, at every line, until the call has ended."""


class _Watch:
    """Follows one call line by line, through `sys.settrace`, and stops it at a limit."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.reason = ""  # why the call was stopped
        self.unwritten = ""  # a function that returned `...`
        self.package_calls: set[str] = set()
        self._library_code: dict[int, CodeType] = {}  # met before. By id, since code is slow to hash.
        self._seconds = 0.0
        self._last_check = perf_counter()
        self._depth = 0
        self._modules = len(sys.modules)
        self._weighs_memory = False

    def enter(self, frame: FrameType, *_: object) -> Any:
        if id(code := frame.f_code) in self._library_code:
            return None
        if code is not _STOPPABLE_NEXT and not _is_learners(frame):
            self._library_code[id(code)] = code
            module = str(frame.f_globals.get("__name__"))
            if module.startswith(_PACKAGE) and module != __name__:
                self.package_calls.add(f"{module}.{code.co_qualname}")
            return None
        self._depth += 1
        if self._depth > MAX_DEPTH:
            self.stop("it calls itself without end. Does each call get a smaller problem?", _name(code))
        if _JUMP_TO_ITSELF in code.co_code:  # in Python 3.11, `while True: pass` never starts a new line
            frame.f_trace_opcodes = True
        return self._step

    def stop(self, how: str, culprit: str = "") -> None:
        self.reason = self.reason or f"{_subject(culprit or self.name)} never finishes: {how}"

    def close(self) -> None:
        if self._weighs_memory:
            tracemalloc.stop()
            self._weighs_memory = False

    def _step(self, frame: FrameType, event: str, value: object) -> Any:
        if event == "return":
            self._depth -= 1
            if value is ...:
                self.unwritten = self.unwritten or _name(frame.f_code)
        elif event == "line" or (event == "opcode" and _is_at_jump_to_itself(frame)):
            if perf_counter() - self._last_check > 0.001 and not self.reason:
                self._check_limits()
            if self.reason and frame.f_code.co_code[frame.f_lasti] not in _HANDLER_UPKEEP:
                frame.f_trace = _TraceAgain(self, frame)
                raise _Stop
        return frame.f_trace

    def _check_limits(self) -> None:
        now = perf_counter()
        pause, self._last_check = now - self._last_check, now
        if len(sys.modules) > self._modules:  # loading a library is not the learner's time or memory
            self._modules = len(sys.modules)
            self.close()
            return
        self._seconds += min(pause, MAX_SECONDS / 2)  # so that one stall of the machine convicts nobody
        if self._seconds >= MAX_SECONDS:
            self.stop(f"it was stopped after {MAX_SECONDS:g} seconds. {_LOOP}")
        elif self._weighs_memory and tracemalloc.get_traced_memory()[0] > MAX_BYTES:
            self.stop(f"it was stopped as it filled the memory. {_LOOP}")
        elif self._seconds > 0.01 and not tracemalloc.is_tracing():  # weighing is slow: spare the quick calls
            tracemalloc.start()
            self._weighs_memory = True


class _TraceAgain:
    """Python stops tracing when a tracer raises, which would set free a loop that catches everything.

    At that moment it also drops the frame's tracer. This stands in as that tracer, and puts things back.
    """

    def __init__(self, watch: _Watch, frame: FrameType) -> None:
        self.watch, self.frame, self.tracer = watch, frame, frame.f_trace

    def __call__(self, *_: object) -> None:
        return None

    def __del__(self) -> None:
        sys.settrace(self.watch.enter)
        self.frame.f_trace = self.tracer


def _is_at_jump_to_itself(frame: FrameType) -> bool:
    return frame.f_code.co_code.startswith(_JUMP_TO_ITSELF, frame.f_lasti)


class _Stoppable:
    """`list(itertools.count())` runs no line of Python, so nothing could stop it. This gives it one."""

    def __next__(self) -> Any:
        return super().__next__()  # type: ignore[misc]


_STOPPABLE_NEXT = _Stoppable.__next__.__code__
_STAND_INS = {
    endless: type(endless.__name__, (_Stoppable, endless), {})
    for endless in (itertools.count, itertools.cycle, itertools.repeat)
}


@contextmanager
def _stoppable_itertools(learners_names: dict[str, Any]) -> Iterator[None]:
    swaps = [
        (names, name, value)
        for names in (vars(itertools), learners_names)
        for name, value in names.items()
        if type(value) is type and value in _STAND_INS
    ]
    for names, name, endless in swaps:
        names[name] = _STAND_INS[endless]
    try:
        yield
    finally:
        for names, name, endless in swaps:
            names[name] = endless
