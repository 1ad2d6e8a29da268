"""Each algorithm's inner workings against worked examples, and what it is meant to save."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.algorithms import depth_first, eclat, meter
from selene_arm.algorithms.compare import compare_algorithms
from selene_arm.algorithms.fp_growth import fp_tree, grow
from selene_arm.algorithms.hash_tree import HashTree, hash_tree
from selene_arm.algorithms.joins import JOINS
from selene_arm.algorithms.level_wise import apriori
from selene_arm.algorithms.multihash import multihash
from selene_arm.algorithms.multistage import multistage
from selene_arm.algorithms.pcy import Buckets, first_pass, pcy
from selene_arm.algorithms.recorder import record_apriori
from selene_arm.algorithms.triangular import position
from tests import oracle


def digits(text):
    return [tuple(map(int, word)) for word in text.split()]


def once_each(baskets):
    return [(basket, 1) for basket in baskets]


@pytest.fixture(scope="module")
def sparse():
    return compare_algorithms(
        arm.datasets.synthetic(T=6, I=3, D=1500, n_items=150, n_patterns=100),
        0.01,
        algorithms=["hash_table", "triangular", "reduction", "pcy", "multistage", "multihash"],
    )


def test_cost_of_apriori_on_beer_and_diapers():
    run = apriori(arm.datasets.beer_and_diapers(), 3)
    assert [run.step("count", k).candidates for k in (1, 2, 3, 4)] == [6, 6, 1, 0]
    assert (run.passes, run.items_read, run.candidates, run.counters) == (3, 3 * 18, 13, 6)
    assert run.table().rows[-1][:6] == ("", "whole run", 3, 54, 13, 6)


@pytest.mark.parametrize("join", JOINS)
def test_the_trace_has_the_same_work_limit(join, monkeypatch):
    monkeypatch.setattr(meter, "MAX_WORK", 2_000_000)
    with pytest.raises(meter.TooMuchWork):
        record_apriori([tuple(range(40))], 1, join)


def test_the_trace_takes_another_count_step():
    trace = record_apriori([(1, 2)], 2, count=lambda candidates, _: dict.fromkeys(candidates, 2))
    assert trace.frequent == {(1,): 2, (2,): 2, (1, 2): 2}


def test_an_inner_run_has_its_own_record_and_shares_the_limit():
    with pytest.raises(meter.TooMuchWork), meter.recording("outer", 1, 1) as outer:
        meter.spend(meter.MAX_WORK - 100)
        assert apriori([(1,)], 1).passes == 1
        meter.spend(100)
    assert outer.passes == 0


def test_a_pass_outside_any_step_still_counts_for_the_run():
    with meter.recording("run", 1, 1) as run:
        meter.scan([(1, 2)])
    assert (run.passes, run.items_read) == (1, 2)


def test_an_inner_step_is_not_timed_twice(monkeypatch):
    monkeypatch.setattr(meter, "perf_counter", iter([0, 1, 4, 10]).__next__)
    with meter.recording("run", 1, 1) as run, meter.step("outer"), meter.step("inner"):
        pass
    assert (run.step("outer").seconds, run.step("inner").seconds, run.seconds) == (7, 3, 10)


@given(st.integers(2, 30))
def test_the_triangle_has_no_gap(n):
    places = [position(i, j, n) for i, j in combinations(range(1, n + 1), 2)]
    assert places == list(range(n * (n - 1) // 2))


def test_a_table_holds_only_the_pairs_that_occur_and_a_triangle_all(sparse):
    table, triangle = sparse["hash_table"].step("count", 2), sparse["triangular"].step("count", 2)
    assert table.counters < triangle.counters == triangle.candidates == table.candidates


def test_hash_tree_of_fifteen_candidates():
    tree = HashTree(digits("145 124 457 125 458 159 136 234 567 345 356 357 689 367 368"), 3, 3)
    leaves = [node.candidates for node, _ in tree.route((1, 2, 3, 5, 6)) if node.candidates]
    assert sorted(leaves) == sorted(map(digits, ["159", "125 458", "136", "234 567", "356 357 689"]))


@given(oracle.databases, oracle.min_counts, st.integers(2, 4), st.integers(1, 3))
def test_any_shape_of_hash_tree_is_exact(db, min_count, branches, leaf_size):
    run = hash_tree([tuple(sorted(b)) for b in db], min_count, branches=branches, leaf_size=leaf_size)
    assert run.frequent == oracle.frequent(db, min_count)


def test_reduction_reads_less_in_each_pass(sparse):
    read = [step.items_read for step in sparse["reduction"].steps if step.passes]
    assert read == sorted(read, reverse=True) and read[-1] < read[0] / 2
    assert sparse["reduction"].passes == sparse["hash_table"].passes


def test_pcy_on_the_exercise_of_mining_of_massive_datasets():
    baskets = arm.datasets.pcy_example()
    table = Buckets(baskets, 11, lambda i, j: i * j)
    first_pass(baskets, [table])
    assert [bucket for bucket, n in enumerate(table.counts) if n >= 4] == [1, 2, 4, 8]
    assert table.sift(combinations(range(1, 7), 2), 4) == digits("12 14 24 26 34 35 46 56")
    run = pcy(baskets, 4, n_buckets=11, hash_of=lambda i, j: i * j)
    assert (run.step("count", 1).counters, run.step("count", 2).candidates) == (6 + 11, 8)
    assert sorted(s for s in run.frequent if len(s) == 2) == digits("24 34 35")


@pytest.mark.parametrize("algorithm", [pcy, multistage, multihash])
@given(oracle.databases, oracle.min_counts, st.integers(1, 9))
def test_any_number_of_buckets_is_exact(algorithm, db, min_count, n_buckets):
    run = algorithm([tuple(sorted(b)) for b in db], min_count, n_buckets=n_buckets)
    assert run.frequent == oracle.frequent(db, min_count)


def test_hashing_cuts_candidates_and_never_passes(sparse):
    pairs = {run.algorithm: run.step("count", 2).candidates for run in sparse.runs}
    assert pairs["multistage"] < pairs["pcy"] < pairs["hash_table"] / 2
    assert pairs["multihash"] < pairs["hash_table"] / 2
    assert sparse["pcy"].passes == sparse["multihash"].passes == sparse["hash_table"].passes
    assert sparse["multistage"].passes == sparse["pcy"].passes + 1


@pytest.mark.parametrize(
    ("algorithm", "option"),
    [(pcy, "n_buckets"), (multihash, "n_tables"), (hash_tree, "branches"), (hash_tree, "leaf_size")],
)
def test_a_bad_option_is_named(algorithm, option):
    with pytest.raises(ValueError, match=f"{option} must be a whole number"):
        algorithm([(1, 2)], 1, **{option: 0})


def test_a_huge_table_is_refused_before_it_is_made():
    with pytest.raises(meter.TooMuchWork):
        pcy([(1, 2)], 1, n_buckets=10**12)


@given(oracle.databases)
def test_a_diffset_is_what_the_tid_list_lost(db):
    family = eclat.first_family(eclat.tid_lists([tuple(sorted(b)) for b in db]), 1)
    tids = {node.items: node.tids for node, _ in eclat.search(family, eclat.intersect, 1)}
    for node, _ in eclat.search(family, eclat.subtract, 1):
        assert len(node.items) == 1 or node.tids == tids[node.items[:-1]] - tids[node.items]


def test_eclat_holds_only_the_lists_of_its_current_branch():
    run = depth_first.eclat([(1, 2, 3)] * 5, 5)
    assert (run.passes, run.candidates, run.counters) == (1, 7, 5 * (3 + 2 + 1))


def test_pattern_bases_of_all_electronics():
    tree = fp_tree(once_each(arm.datasets.all_electronics()), 2)
    assert list(tree.header) == [2, 1, 3, 4, 5] and len(tree) == 10
    assert {item: Counter(dict(tree.pattern_base(item))) for item in tree.header} == {
        5: {(2, 1): 1, (2, 1, 3): 1},
        4: {(2, 1): 1, (2,): 1},
        3: {(2, 1): 2, (2,): 2, (1,): 2},
        1: {(2,): 4},
        2: {},
    }
    assert depth_first.fp_growth(arm.datasets.all_electronics(), 2).passes == 2


def test_fp_growth_finds_the_itemsets_with_e_first():
    visits = grow(fp_tree(once_each(arm.datasets.fp_tree_example()), 2), 2)
    first_five = {"".join(sorted(next(visits)[0])) for _ in range(5)}
    assert first_five == {"e", "ae", "ce", "de", "ade"}


def test_what_lesson_11_says_of_its_bucket_slider():
    generated = list(arm.datasets.synthetic(T=10, I=4, D=5000, n_items=500, n_patterns=500))
    crowded, enough = (pcy(generated, 50, max_len=2, n_buckets=n) for n in (3000, 5000))
    assert sum(n >= 50 for n in crowded.structures[0].counts) > 3000 / 2
    assert enough.step("count", 2).candidates < 57_970 / 2 < crowded.step("count", 2).candidates
