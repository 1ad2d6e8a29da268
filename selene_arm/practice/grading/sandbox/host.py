"""Starts a fresh sandbox for each notebook, holds it to its limits, and trusts nothing that comes out of it.

Pyodide keeps Python inside WebAssembly, and Deno refuses the process every file, socket, program and
environment variable. Time, memory and output are watched from here.
"""

import json
import math
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any, NamedTuple

import psutil

from selene_arm.core.files import write_file, zipped
from selene_arm.core.pyodide_runtime import (
    FILES,
    NUMPY_WHEEL,
    RuntimeUnavailable,
    deno_program,
    kept,
    runtime_folder,
)
from selene_arm.practice.calls import Call
from selene_arm.practice.wire import decode_call, encode

_HERE = Path(__file__).resolve().parent
_PACKAGE = _HERE.parents[2]
# The rest of practice/ stays outside, since it holds the judges and the model answers.
_PRACTICE_INSIDE = {
    *(folder / "__init__.py" for folder in (_HERE, _HERE.parent, _PACKAGE / "practice")),
    *(_HERE / "inside.py", _PACKAGE / "practice" / "wire.py", _PACKAGE / "practice" / "calls.py"),
}
_LIBRARIES_INSIDE = ("lazy_loader", "tqdm")
_PACKAGE_ZIP = "runtime/package.zip"
# A session is too short to repay V8's optimising compiler, or the counting of calls that guides it.
_NO_OPTIMISING = "--no-wasm-tier-up,--no-wasm-dynamic-tiering,--no-wasm-inlining"
_WASM_PAGE = 65_536
_BUSY_MACHINE = 4  # how many times as long as its processor time a step may take by the clock


class Limits(NamedTuple):
    step_seconds: float = 15  # of processor time, for one statement, or for a function on all its inputs
    session_seconds: float = 60
    memory: int = 1_000_000_000  # of the whole process; Python's own heap gets half
    output: int = 10_000_000


class Ended(Exception):
    """The sandbox was ended during a step. The message says why."""


class OutOfTime(Exception):
    """The session's time is used up, which is not this step's fault alone."""


@dataclass(frozen=True)
class Sandbox:
    scratch: Path
    limits: Limits
    closing: Event = field(default_factory=Event)

    def session(self) -> "Session":
        return Session(self)

    def start(self, mode: str, *archives: str) -> subprocess.Popen[bytes]:
        pages = self.limits.memory // 2 // _WASM_PAGE
        command = [
            *(deno_program(), "run", "--quiet", "--no-prompt", "--no-config", "--no-lock"),
            # The folder's name is relative, since Deno would split a whole path at any comma in it.
            *("--no-remote", "--no-npm", "--deny-import", "--allow-read=runtime"),
            f"--v8-flags=--wasm-max-mem-pages={pages},{_NO_OPTIMISING}",
            *(str(_HERE / "main.mjs"), mode, (self.scratch / "runtime/pyodide.mjs").as_uri(), *archives),
        ]
        # Deno's web storage needs no permission. With a file where its folders should be, it cannot be used.
        environment = dict.fromkeys(("DENO_DIR", "TMPDIR", "TMP", "TEMP"), str(self.scratch / _PACKAGE_ZIP))
        environment |= {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        environment |= {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}  # Windows
        return subprocess.Popen(
            command,
            cwd=self.scratch,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if mode == "prepare" else subprocess.DEVNULL,
        )


@contextmanager
def open_sandbox() -> Iterator[Sandbox]:
    """Sessions start from an image of a Python that has been started once. May raise RuntimeUnavailable."""
    deno_program()
    runtime = runtime_folder()
    with TemporaryDirectory() as name:
        sandbox = Sandbox(Path(name).resolve(), Limits())
        (sandbox.scratch / "runtime").mkdir()
        for file in FILES:
            write_file(sandbox.scratch / "runtime" / file, (runtime / file).read_bytes())
        write_file(sandbox.scratch / _PACKAGE_ZIP, package := _package_archive())
        source = package + (_HERE / "main.mjs").read_bytes() + repr([FILES, version("deno")]).encode()
        write_file(sandbox.scratch / "runtime/image", kept("sandbox-image", source, lambda: _image(sandbox)))
        try:
            yield sandbox
        finally:
            sandbox.closing.set()


def _image(sandbox: Sandbox) -> bytes:
    process = sandbox.start("prepare", f"runtime/{NUMPY_WHEEL}", _PACKAGE_ZIP)
    image, errors = process.communicate()
    if process.returncode:
        raise RuntimeUnavailable(f"The sandbox does not start: {errors.decode(errors='replace')[-600:]}")
    return image


def _package_archive() -> bytes:
    files = {
        file.relative_to(_PACKAGE.parent): file
        for file in [*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.pyi")]
        if not file.is_relative_to(_PACKAGE / "practice") or file in _PRACTICE_INSIDE
    }
    for spec in filter(None, map(find_spec, _LIBRARIES_INSIDE)):
        folder = Path(str(spec.origin)).parent
        files |= {file.relative_to(folder.parent): file for file in folder.glob("*.py")}
    return zipped({name.as_posix(): file.read_bytes() for name, file in files.items()})


class Session(AbstractContextManager["Session"]):
    """One notebook's Python. A step that ends it costs no other, since it starts again without that step."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.errors: dict[str, str] = {}  # of each statement that has been tried
        self._sandbox, self._seconds_left = sandbox, sandbox.limits.session_seconds
        self._process: _Process | None = None
        self._statements: list[str] = []

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.end()
            self._process = None

    def execute(self, statements: Iterable[str]) -> None:
        """As many as there is time for."""
        waiting = list(statements)
        while waiting:
            for source in waiting:
                try:
                    self.errors[source] = "".join(call.error for call in self._ask([source]))
                    self._statements.append(source)
                except Ended as reason:
                    self.errors[source] = f"It was stopped: {reason}."
                except OutOfTime:
                    return
            # Cells may have been moved above what they need, so those get another turn.
            lacking = [source for source in waiting if "NameError" in self.errors[source]]
            waiting = lacking if len(lacking) < len(waiting) else []

    def call(self, function: str, inputs: Sequence[Any]) -> list[Call]:
        """None, if there is no such function. May raise Ended or OutOfTime."""
        return self._ask([function, encode(list(inputs))])

    def _ask(self, request: list[Any]) -> list[Call]:
        if self._seconds_left <= 0 or self._sandbox.closing.is_set():
            raise OutOfTime
        try:
            if not self._process:
                self._process = _Process(self._sandbox, self._seconds_left)
                self._process.greet()
                for source in self._statements:
                    self._process.ask([source])
            return self._process.ask(request)
        except (Ended, OutOfTime):
            self._seconds_left -= max(1.0, self._process.seconds if self._process else 0)
            self.__exit__()
            raise


class _Process:
    """One run of Deno. A pipe blocks for as long as its other end likes, so a thread kills it at a limit."""

    def __init__(self, sandbox: Sandbox, seconds_left: float) -> None:
        self._sandbox, self._deno, self.seconds = sandbox, sandbox.start("serve"), 0.0
        self._room = sandbox.limits.output
        self._step_began = math.inf  # while there is no step
        self._why_ended: Exception = Ended("it made Python quit")
        Thread(target=self._watch, args=(seconds_left,), daemon=True).start()

    def greet(self) -> None:
        try:
            self.ask([])
        except Ended as reason:  # before any student's code has run
            raise RuntimeUnavailable(f"The sandbox does not start: {reason}.") from None

    def ask(self, request: list[Any]) -> list[Call]:
        assert self._deno.stdin
        message = json.dumps(request).encode()
        self._step_began = self.seconds if request else math.inf
        try:
            self._deno.stdin.write(len(message).to_bytes(4, sys.byteorder) + message)
            self._deno.stdin.flush()
            return [decode_call(call) for call in json.loads(self._next_line())]
        except (OSError, EOFError):
            raise self._why_ended from None
        except (ValueError, TypeError, RecursionError):
            raise Ended("what it gave could not be read") from None
        finally:
            self._step_began = math.inf

    def end(self) -> None:
        with suppress(OSError), self._deno:  # which closes its pipes, and waits for it
            self._deno.kill()

    def _next_line(self) -> bytes:
        assert self._deno.stdout
        line = self._deno.stdout.readline(self._room + 1)
        self._room -= len(line)
        if self._room <= 0:
            raise Ended("it gave far too much output")
        if not line.endswith(b"\n"):
            raise EOFError
        return line

    def _watch(self, seconds_left: float) -> None:
        limits, started = self._sandbox.limits, time.monotonic()
        try:
            usage = psutil.Process(self._deno.pid)
            while self._deno.poll() is None:
                self.seconds = max(sum(usage.cpu_times()[:2]), (time.monotonic() - started) / _BUSY_MACHINE)
                if usage.memory_info().rss > limits.memory:
                    raise Ended("it filled the memory")
                if self.seconds - self._step_began > limits.step_seconds:
                    raise Ended(f"it was still running after {limits.step_seconds:g} seconds")
                if self.seconds >= seconds_left or self._sandbox.closing.wait(0.05):
                    raise OutOfTime
        except (Ended, OutOfTime) as reason:
            self._why_ended = reason
        except psutil.NoSuchProcess:
            pass
        finally:  # whatever happens here, it never runs unwatched
            self._deno.kill()
