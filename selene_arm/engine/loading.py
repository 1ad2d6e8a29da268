"""When it pays to load the engine. This file does not import Numba.

A process works in plain Python until that has cost about as much as loading the engine would, and then
loads it. So one small job never waits for Numba, and many jobs lose at most that wait a second time.
Work is priced in seconds on a typical machine and is not timed, so a program always takes the same route.
"""

import math
import sys
from functools import cache
from importlib.util import find_spec
from typing import Self

LOAD_SECONDS = 0.4
COMPILE_SECONDS = 4.0
_FREE_SECONDS = 0.002  # the engine is hardly quicker at a job this small, however often it comes

_spent = 0.0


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

    def __enter__(self) -> Self:
        return self

    def add(self, seconds: float, foreseen: float = 0) -> bool:
        """Take on a step, unless the engine pays by now. `foreseen` is the least that the job will cost."""
        total = max(self.seconds + seconds, foreseen)
        if _spent + total > LOAD_SECONDS and total > _FREE_SECONDS and _spent + total > _wait():
            return False
        self.seconds += seconds
        return True

    def __exit__(self, *_: object) -> None:
        global _spent
        _spent += max(self.seconds - _FREE_SECONDS, 0)


@cache
def _wait() -> float:
    from selene_arm.engine.kernel_cache import is_compiled  # a small job need not even import pathlib

    if not is_installed():
        return math.inf
    return LOAD_SECONDS if is_compiled() else COMPILE_SECONDS
