"""The engine against the readable Apriori, the definitions and efficient-apriori.

`test_running.py` runs the tests of kernels once more, with Numba's bounds checking on.
"""

import pickle
import random
from fractions import Fraction

import efficient_apriori
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.core.limits import TooManyResults
from selene_arm.engine import search
from selene_arm.partitioned import count_partition
from selene_arm.results import splitting
from selene_arm.results.sorting import lexsort
from tests import oracle

max_lens = st.none() | st.integers(2, 4)
lifts = st.sampled_from([0, 1, Fraction(5, 4)])


def random_baskets(seed, n_baskets, n_items, width):
    """Baskets with repeats, some empty, whose popular items do not come first by name."""
    rng = random.Random(seed)
    items = rng.sample(range(n_items), n_items)
    weights = [1 / (rank + 2) for rank in range(n_items)]
    return [tuple(rng.choices(items, weights, k=rng.randint(0, width))) for _ in range(n_baskets)]


def peer_results(db, min_count, min_confidence):
    levels, found = efficient_apriori.apriori(db, (min_count - 0.5) / len(db), min_confidence, max_length=99)
    counts = {itemset: n for level in levels.values() for itemset, n in level.items()}
    return counts, {(r.lhs, r.rhs): (r.count_full, r.count_lhs, r.count_rhs) for r in found}


def our_results(db, min_count, min_confidence):
    found = arm.association_rules(
        db, None, min_confidence, min_count=min_count, min_len=1, algorithm="engine"
    )
    assert list(found.itemsets) == sorted(found.itemsets, key=lambda itemset: (len(itemset), itemset))
    order = [
        (-r.lift, -r.count, len(r.antecedent), r.antecedent, len(r.consequent), r.consequent) for r in found
    ]
    assert order == sorted(order)
    return dict(found.itemsets.items()), {tuple(rule): rule.counts[:3] for rule in found}


@given(oracle.databases, oracle.min_counts, oracle.confidences)
def test_the_definitions_hold(db, min_count, confidence):
    expected = oracle.frequent(db, min_count), oracle.rules(db, min_count, confidence)
    assert our_results(db, min_count, confidence) == expected


@given(oracle.databases, oracle.min_counts, st.integers(0, 3), st.none() | st.integers(3, 4) | st.just(1))
def test_itemsets_come_as_from_apriori(db, min_count, min_len, max_len):
    options = {"min_count": min_count, "min_len": min(min_len, max_len or 9), "max_len": max_len}
    ours, readable = (arm.frequent_itemsets(db, algorithm=name, **options) for name in ("engine", "apriori"))
    assert list(ours.items()) == list(readable.items())
    assert list(ours.closed()) == list(readable.closed())
    assert list(ours.maximal()) == list(readable.maximal())
    assert repr(ours) == repr(readable)


@given(oracle.databases, oracle.min_counts, oracle.confidences, lifts, max_lens)
def test_rules_come_as_from_apriori(db, min_count, confidence, lift, max_len):
    options = {"min_count": min_count, "min_confidence": confidence, "min_lift": lift, "max_len": max_len}
    ours, readable = (arm.association_rules(db, algorithm=name, **options) for name in ("engine", "apriori"))
    assert list(ours) == list(readable)
    assert list(ours.baskets) == list(readable.baskets)


@pytest.mark.parametrize("n_baskets", [63, 64, 65, 127, 128, 129, 4095, 4096, 4097])
def test_basket_counts_around_multiples_of_64(n_baskets):
    # Each basket holds two frequent items, so that it has a bit in the bitmaps.
    db = [(*basket, 20, 21) for basket in random_baskets(n_baskets, n_baskets, 9, 8)]
    counts, found = peer_results(db, n_baskets // 8, 0.75)
    assert our_results(db, n_baskets // 8, 0.75) == (counts, found)
    assert count_partition(list(counts), db) == counts


@pytest.mark.parametrize(
    ("n_baskets", "n_items", "width", "min_count"),
    [(300, 400, 12, 2), (3000, 150, 10, 9), (5000, 9, 24, 700)],
)
@pytest.mark.parametrize("cramped", [False, True])
def test_sparse_and_dense_baskets(n_baskets, n_items, width, min_count, cramped, monkeypatch):
    if cramped:  # every buffer overflows, so the search falls back and retries
        monkeypatch.setattr(search, "FIRST_CAPACITY", 5)
        monkeypatch.setattr(search, "_WORDS", 0)
        monkeypatch.setattr(search, "N_THREADS", 3)
        monkeypatch.setattr(splitting, "RULES_PER_STEP", 100)
    db = random_baskets(1, n_baskets, n_items, width)
    counts, found = peer_results(db, min_count, 0.75)
    assert max(map(len, counts)) >= 4
    assert our_results(db, min_count, 0.75) == (counts, found)
    short = arm.frequent_itemsets(db, min_count=min_count, max_len=3, algorithm="engine")
    assert dict(short.items()) == {itemset: n for itemset, n in counts.items() if len(itemset) <= 3}


@pytest.mark.parametrize(
    ("n_items", "width", "min_count"), [(12, 30, 5), (16, 40, 1500), (62, 30, 300), (63, 30, 300)]
)
def test_many_baskets_with_copies(n_items, width, min_count):
    """Enough of them for bitmaps to be merged, and to be given up for a projection."""
    different = random_baskets(2, 4000, n_items, width)
    db = different + different[:1000] * 2 + different[:3] * 77
    ours, readable = (
        arm.frequent_itemsets(db, min_count=min_count, algorithm=name) for name in ("engine", "eclat_bitmaps")
    )
    assert list(ours.items()) == list(readable.items())


@given(
    oracle.databases, st.lists(st.frozensets(st.sampled_from("abcdxy"), min_size=1).map(sorted).map(tuple))
)
def test_any_candidates_are_counted(db, candidates):
    count = pickle.loads(pickle.dumps(count_partition))
    assert count(candidates, db) == {candidate: oracle.count(db, candidate) for candidate in candidates}


@pytest.mark.parametrize("algorithm", ["engine", "apriori"])
@given(db=oracle.databases, min_count=oracle.min_counts)
def test_the_limit_is_exact(algorithm, db, min_count):
    n_itemsets, n_rules = len(oracle.frequent(db, min_count)), len(oracle.rules(db, min_count, 0))
    options = {"min_count": min_count, "algorithm": algorithm}
    if n_itemsets > 1:
        assert len(arm.frequent_itemsets(db, limit=n_itemsets, **options)) == n_itemsets
        with pytest.raises(TooManyResults, match="itemsets are frequent"):
            arm.frequent_itemsets(db, limit=n_itemsets - 1, **options)
    if n_rules > n_itemsets:
        assert len(arm.association_rules(db, None, 0, limit=n_rules, **options)) == n_rules
        with pytest.raises(TooManyResults, match="rules pass"):
            arm.association_rules(db, None, 0, limit=n_rules - 1, **options)


@pytest.mark.parametrize(("width", "max_len"), [(40, None), (3000, None), (3000, 2), (200, 4)])
def test_a_wide_basket_is_refused(width, max_len):
    with pytest.raises(TooManyResults, match=r"100,000 itemsets.*min_support.*max_len.*limit"):
        arm.frequent_itemsets([range(width)], 1, max_len=max_len, limit=100_000)


def test_a_guess_that_the_limit_will_be_passed_refuses_nothing_by_itself():
    # If they were independent, these 30 items would make 4,060 frequent triples. They never even meet.
    db = [(item,) for item in range(30)] * 2000
    assert len(arm.frequent_itemsets(db, min_count=1, limit=100)) == 30
    with pytest.raises(TooManyResults):
        arm.frequent_itemsets(random_baskets(0, 2000, 30, 30), min_count=20, limit=100)


def test_200_000_frequent_items():
    db = [(f"item {i}", f"item {i + 1}") for i in range(0, 200_000, 2)]
    found = arm.frequent_itemsets(db, min_count=1)
    assert len(found) == 300_000
    assert found[("item 199998", "item 199999")] == 1


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2**63 - 1), st.sampled_from([0, 2**40, 2**62]))))
def test_lexsort_is_numpys(rows):
    keys = list(np.array(rows, dtype=np.int64).reshape(-1, 3).T)
    assert lexsort(keys).tolist() == np.lexsort(keys).tolist()
