"""What holds for every algorithm in the catalog."""

import os
import subprocess
import sys
from functools import partial
from random import Random

import efficient_apriori
import pytest
from hypothesis import given
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.algorithms import meter
from selene_arm.algorithms.catalog import ALGORITHMS
from selene_arm.algorithms.compare import compare_algorithms
from selene_arm.algorithms.cost import Comparison, Run
from selene_arm.algorithms.pcy import pcy
from tests import oracle

every_algorithm = pytest.mark.parametrize("name", ALGORITHMS)
integer_databases = st.lists(
    st.frozensets(st.sampled_from([-7, -1, 0, 2, 10, 2**70])), min_size=1, max_size=12
)


def random_baskets(n_baskets, n_items, width):
    random = Random(1)
    items = [f"item {i}" for i in range(n_items)]
    weights = [1 / (i + 3) for i in range(n_items)]
    return [tuple(sorted(set(random.choices(items, weights, k=width)))) for _ in range(n_baskets)]


@every_algorithm
@given(oracle.databases | integer_databases, oracle.min_counts, st.none() | st.integers(1, 4))
@pytest.mark.slow
def test_finds_what_the_definition_finds(name, db, min_count, max_len):
    expected = {s: n for s, n in oracle.frequent(db, min_count).items() if len(s) <= (max_len or len(s))}
    baskets = [tuple(sorted(basket)) for basket in db]
    untouched = list(baskets)
    run = ALGORITHMS[name](baskets, min_count, max_len)
    assert run.frequent == expected
    assert (run.algorithm, run.n_baskets, run.min_count) == (name, len(db), min_count)
    assert baskets == untouched


@every_algorithm
@pytest.mark.parametrize(
    ("baskets", "min_count", "n_frequent"),
    [
        ([(), ()], 1, 0),
        ([("p",), ("q",), ("r",)], 2, 0),
        ([("", "p")] * 2, 2, 3),
        ([tuple(range(10))] * 2, 2, 1023),
        (arm.datasets.grocery(), 2, 17),
        (arm.datasets.all_electronics(), 2, 13),
    ],
)
def test_known_answers(name, baskets, min_count, n_frequent):
    assert len(ALGORITHMS[name](baskets, min_count).frequent) == n_frequent


@every_algorithm
@pytest.mark.slow
def test_agrees_with_efficient_apriori_on_many_items(name):
    baskets = random_baskets(400, 60, width=8)
    levels, _ = efficient_apriori.itemsets_from_transactions(baskets, 0.02, max_length=60)
    run = ALGORITHMS[name](baskets, 8)
    assert run.frequent == {itemset: n for level in levels.values() for itemset, n in level.items()}
    assert run.passes >= 1 and run.counters > 0 and run.candidates >= len(run.frequent)
    assert all(step.seconds >= 0 for step in run.steps)


@every_algorithm
@pytest.mark.parametrize(
    "baskets",
    [[tuple(range(40))] * 2, [tuple(range(3000))] * 2, random_baskets(20_000, 300, width=8)],
    ids=["40 items", "3000 items", "many baskets"],
)
@pytest.mark.slow
def test_too_much_work_is_refused_with_advice(name, baskets, monkeypatch):
    monkeypatch.setattr(meter, "MAX_WORK", meter.MAX_WORK // 100)
    with pytest.raises(meter.TooMuchWork, match=r"Raise min_support, set max_len.*default algorithm"):
        ALGORITHMS[name](baskets, 2)


@every_algorithm
def test_max_len_is_a_way_out(name):
    assert len(ALGORITHMS[name]([tuple(range(40))], 1, max_len=2).frequent) == 40 + 780


def test_records_do_not_depend_on_the_hash_seed():
    script = (
        "from selene_arm.algorithms.compare import compare_algorithms\n"
        f"for run in compare_algorithms({random_baskets(60, 20, width=5)}, min_count=4).runs:\n"
        "    print(run.frequent, [(s.name, s.k, s.passes, s.candidates, s.counters) for s in run.steps])"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second and first.count(b"\n") == len(ALGORITHMS)


def test_comparison_takes_raw_baskets_names_and_functions():
    db = (list(basket) for basket in arm.datasets.grocery())
    runs = compare_algorithms(db, 0.4, algorithms={"3 buckets": partial(pcy, n_buckets=3)})
    assert len(runs["3 buckets"].frequent) == 17
    assert "3 buckets" in repr(runs) and "same itemsets" in runs._repr_html_()
    assert len(compare_algorithms([[1]], 1, algorithms="eclat").runs) == 1


def test_comparison_says_when_results_differ():
    runs = Comparison([Run("right", 1, 1, {(1,): 1}), Run("wrong", 1, 1, {(1,): 2})])
    assert not runs.agree and "DIFFER" in repr(runs)


@pytest.mark.parametrize(("algorithms", "message"), [(["fpgrowth"], "'fp_growth'"), ([], "at least one")])
def test_comparison_explains_a_bad_choice(algorithms, message):
    with pytest.raises(ValueError, match=message):
        compare_algorithms([[1]], 1, algorithms=algorithms)
