"""When it pays to load the engine. This is the one file here that does not import Numba.

A process works in plain Python until that has cost about as much as loading the engine would, and then
loads it. So one small job never waits for Numba, and many jobs lose at most that wait a second time.
Work is priced in seconds on a typical machine and is not timed, so a program always takes the same route.
"""

import math
import os
import sys
import zlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Self

LOAD_SECONDS = 0.4
COMPILE_SECONDS = 4.0
_FREE_SECONDS = 0.002  # the engine is hardly quicker at a job this small, however often it comes
_FOLDER = Path(__file__).parent

_spent = 0.0


@cache
def edition() -> str:
    """A checksum of the engine's source, which is part of the name of each compiled kernel."""
    return f"{zlib.crc32(b''.join(map(Path.read_bytes, sorted(_FOLDER.glob('*.py'))))):08x}"


def is_warm() -> bool:
    """Has this process loaded the whole engine? Then it is the quicker way for small input too."""
    return getattr(sys.modules.get(f"{__package__}.jobs"), "is_warm", False)


def is_installed() -> bool:
    """Numba has no build for a browser, nor for an Intel Mac from Python 3.14."""
    return find_spec("numba") is not None


class TimeEstimate:
    """The price of one job in plain Python. When its `with` block ends, the process has spent that much."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.engine_pays = False

    def __enter__(self) -> Self:
        return self

    def add(self, seconds: float, foreseen: float = 0) -> bool:
        """Take on a step, unless the engine pays by now. `foreseen` is the least that the job will cost."""
        total = max(self.seconds + seconds, foreseen)
        if _spent + total > LOAD_SECONDS and total > _FREE_SECONDS and _spent + total > _wait():
            self.engine_pays = True
        elif not self.engine_pays:
            self.seconds += seconds
        return not self.engine_pays

    def __exit__(self, *_: object) -> None:
        global _spent
        _spent += max(self.seconds - _FREE_SECONDS, 0)


@cache
def _wait() -> float:
    if not is_installed():
        return math.inf
    # Numba keeps kernels where it is told to, or else beside their source, or else in the user's cache.
    if told := os.environ.get("NUMBA_CACHE_DIR"):
        folders = [*Path(told).glob("engine_*")]
    else:
        users = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111
        folders = [_FOLDER / "__pycache__", *users.glob("numba/engine_*")]
    kernel = f"*_place_{edition()}-*.py{sys.version_info.major}{sys.version_info.minor}*.nbi"  # the last
    return LOAD_SECONDS if any(any(folder.glob(kernel)) for folder in folders) else COMPILE_SECONDS
