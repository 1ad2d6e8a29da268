"""Runs kernels off the calling thread, which stays free to show progress and to take an interrupt."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from time import monotonic
from typing import Any, TypeVar

import numpy as np
from numba.core import event

from selene_arm.core.progress import PROGRESS_AFTER, message_stream, progress_bar
from selene_arm.engine.jit import Int64s

Result = TypeVar("Result")

# A job's signals: numbers that its threads share.
STOP = 0  # set to end the job early
BEGUN = 1  # steps that have been started
STEPS = 2  # steps in all
FOUND = 3  # results so far

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
N_THREADS = min(_CORES, 4)  # each may hold a limit's worth of results, so more would cost too much memory
_POLL = 0.25  # seconds
_COMPILING = "Compiling the mining engine. This takes some seconds, and is kept for next time."


class _CompileNotice(event.Listener):
    """Says, once, why a first call is slow. Numba sends no such event for a kernel that it has cached."""

    def __init__(self) -> None:
        self.given = False

    def on_start(self, compiling: Any) -> None:
        if not self.given and str(compiling.data["dispatcher"].__module__).startswith(f"{__package__}."):
            self.given = True
            print(_COMPILING, file=message_stream(), flush=True)

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())  # type: ignore[no-untyped-call]


def run_watched(job: Callable[[Int64s], Result], what: str) -> Result:
    """`job(signals)`, with a progress bar if it is slow. An interrupt sets STOP, and does not wait."""
    signals = np.zeros(4, dtype=np.int64)
    pool = ThreadPoolExecutor(1)
    bar, started = None, monotonic()
    try:
        running = pool.submit(job, signals)
        while not wait([running], _POLL).done:
            seconds = monotonic() - started
            if signals[BEGUN] and seconds > PROGRESS_AFTER:
                bar = bar or progress_bar(what, int(signals[STEPS]) + 1, "{postfix}")
                bar.n = min(int(signals[BEGUN]), bar.total - 1)
                bar.set_postfix_str(f"{signals[FOUND]:,} so far, {seconds:.0f} s")
        return running.result()
    finally:
        signals[STOP] = 1
        pool.shutdown(wait=False)
        if bar is not None:
            bar.close()
