"""The route that a process takes before it has loaded the engine."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm import mining, routes
from selene_arm.core.limits import TooManyResults
from selene_arm.engine import loading
from tests import oracle
from tests.engine.test_running import python

PRELUDE = "import sys, selene_arm as arm\ndb = arm.datasets.synthetic(D=10_000, n_items=300)\n"


def from_cold(function, *arguments, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(routes, "is_warm", lambda: False)
        patch.setattr(loading, "_spent", -math.inf)
        return function(*arguments, **options)


def counted(rules):
    return [(*rule, rule.counts) for rule in rules]


@given(
    oracle.databases,
    oracle.min_counts,
    st.sampled_from([0, 0.5, 1]),
    st.sampled_from([0, 1.2]),
    st.sampled_from([None, 2, 3]),
    st.integers(0, 2),
)
def test_the_rules_are_the_engines(db, min_count, confidence, lift, max_len, n_targets):
    targets = sorted(arm.unique_items(db))[-n_targets:] if n_targets else None
    options = {"min_count": min_count, "min_lift": lift, "max_len": max_len, "consequent": targets or None}
    cold = from_cold(arm.association_rules, db, None, confidence, **options)
    warm = arm.association_rules(db, None, confidence, **options, algorithm="engine")
    assert dict(cold.itemsets.items()) == dict(warm.itemsets.items())
    assert counted(cold) == counted(warm)


def test_the_rules_are_the_engines_with_more_items_than_fit_in_a_byte():
    db = [[f"I{item}" for item in basket] for basket in arm.datasets.synthetic(T=6, D=1500, n_items=600)]
    cold = from_cold(arm.association_rules, db, min_count=4)
    assert len(cold.itemsets.tree.items) > 256
    assert counted(cold) == counted(arm.association_rules(db, min_count=4, algorithm="engine")) != []


def test_the_limit_is_exact():
    assert len(from_cold(arm.frequent_itemsets, [range(5)], 1, limit=31)) == 31
    assert len(from_cold(arm.association_rules, [range(5)], 1, limit=180)) == 180
    for function, limit in ((arm.frequent_itemsets, 30), (arm.association_rules, 179)):
        with pytest.raises(TooManyResults):
            from_cold(function, [range(5)], 1, limit=limit)


@pytest.mark.slow
def test_classroom_input_never_loads_numba_but_one_wide_basket_does():
    mining.warm_up()
    script = """
import sys, selene_arm as arm
for db in (arm.datasets.grocery(), arm.datasets.tea_and_coffee(), arm.datasets.titanic()) * 20:
    arm.association_rules(db, min_count=1, max_len=3).itemsets.closed()
print(len(arm.association_rules([range(10)] * 2, 1)), "numba" in sys.modules)
print(len(arm.frequent_itemsets([range(18)], 1)), "numba" in sys.modules)
"""
    done = python("-c", script)
    assert done.stdout.split() == [str(3**10 - 2**11 + 1), "False", str(2**18 - 1), "True"]
    assert done.stderr == ""  # the engine came from the cache


@pytest.mark.slow
def test_a_process_that_keeps_mining_moves_to_the_engine_but_not_soon_to_the_compiler(tmp_path):
    mining.warm_up()
    script = PRELUDE + "for _ in range(40): arm.frequent_itemsets(db, 0.005); print('numba' in sys.modules)"
    loaded = python("-c", script).stdout.split()
    assert (loaded[0], loaded[-1]) == ("False", "True")
    assert "True" not in python("-c", script, NUMBA_CACHE_DIR=str(tmp_path)).stdout


@pytest.mark.slow
def test_without_numba_any_job_stays_in_python():
    script = "import sys; sys.modules['numba'] = None\n" + PRELUDE
    script += "from selene_arm.race import race\n"
    script += "print(race(db, [0.1], ['eclat', 'engine']).rounds[0].seconds)\n"
    script += "print(len(arm.frequent_itemsets([range(18)], 1)))"
    raced, found = python("-c", script).stdout.splitlines()
    assert "eclat" in raced and "engine" not in raced
    assert int(found) == 2**18 - 1


def test_the_command_loads_no_large_library(tmp_path):
    (file := tmp_path / "baskets.csv").write_text("tea,jam\ntea,jam,rye\nrye\n" * 20_000, encoding="utf-8")
    script = "import sys, selene_arm.cli as cli; cli.main(sys.argv[1:]); print(*sys.modules)"
    loaded = python("-c", script, "mine", str(file)).stdout.split()
    assert "{jam}" in loaded
    assert not {"numba", "pandas", "pyarrow", "scipy", "numpy.ma"} & set(loaded)
