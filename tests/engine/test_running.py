"""Choosing an algorithm, compiling, progress and interrupts."""

import _thread
import os
import signal
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import pytest

import selene_arm as arm
from selene_arm import mining
from selene_arm.algorithms.catalog import ALGORITHMS
from selene_arm.core import progress
from selene_arm.core.limits import TooManyResults
from selene_arm.engine import jit, workers

ROOT = Path(__file__).parents[2]


def python(*arguments, **environment):
    done = subprocess.run(
        [sys.executable, *arguments], env=os.environ | environment, cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


@pytest.mark.slow
def test_agreement_with_bounds_checking_after_a_cold_start(tmp_path):
    tests = str(Path(__file__).with_name("test_agreement.py"))
    of_kernels = "not (rules_come or any_candidates or sort or (limit and apriori))"
    # Optimising takes longer than these small cases run.
    environment = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": "0", "NUMBA_CACHE_DIR": str(tmp_path)}
    done = python("-m", "pytest", "-qs", "-n0", "-k", of_kernels, tests, **environment)
    assert (done.stdout + done.stderr).count("Compiling the mining engine") == 1


def test_a_kernel_runs_where_no_cache_can_be_written():
    namespace = {}
    exec("def double(x): return 2 * x", namespace)  # with no source file, Numba finds no place for a cache
    assert jit.kernel(namespace["double"])(21) == 42


@pytest.mark.parametrize("algorithm", ["auto", "engine", *ALGORITHMS])
def test_every_algorithm_gives_the_same_rules_in_the_same_order(algorithm):
    db = arm.datasets.grocery()
    found = arm.association_rules(db, 0.4, 0.75, algorithm=algorithm)
    assert len(found) == 15
    assert list(found) == list(arm.association_rules(db, 0.4, 0.75, algorithm="apriori"))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"algorithm": "fast"}, "'auto', 'engine', 'apriori'"), ({"limit": 0}, "limit must")],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        arm.frequent_itemsets([("p",)], 1, **options)


def test_the_default_limit_refuses_one_basket_of_40_items():
    with pytest.raises(TooManyResults, match="20,000,000 itemsets"):
        arm.frequent_itemsets([range(40)], 1)


@pytest.fixture
def interruptible():
    """A shell's background job ignores interrupts."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, handler)


def test_a_long_run_shows_progress_and_stops_at_an_interrupt(interruptible, monkeypatch, capsys):
    mining.warm_up()
    before, show = set(threading.enumerate()), workers.progress_bar

    def show_and_interrupt(*arguments):
        bar = show(*arguments)
        _thread.interrupt_main()
        return bar

    monkeypatch.setattr(workers, "PROGRESS_AFTER", 0)
    monkeypatch.setattr(workers, "_POLL", 0.001)
    monkeypatch.setattr(workers, "progress_bar", show_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        arm.frequent_itemsets([range(23)], 1)
    monkeypatch.undo()
    assert "Mining itemsets" in "".join(capsys.readouterr())
    for thread in set(threading.enumerate()) - before:
        if "Executor" in thread.name:
            thread.join(30)
            assert not thread.is_alive()
    assert len(arm.frequent_itemsets(arm.datasets.grocery(), 0.4, algorithm="engine")) == 17


def test_rules_that_are_tried_and_not_kept_show_progress_and_take_little_memory(monkeypatch, capsys):
    itemsets = arm.frequent_itemsets([range(14)], 1)
    monkeypatch.setattr(progress, "PROGRESS_AFTER", 0)
    tracemalloc.start()
    found = arm.association_rules(itemsets, min_lift=2)  # all 3 ** 14 splits are confident, with a lift of 1
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(found) == 0 and peak < 8 * 3**14
    assert "Making rules" in "".join(capsys.readouterr())
