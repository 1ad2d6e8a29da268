"""SON, sampling, Toivonen and DIC against brute force, and the claims that their records make."""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.algorithms.border import negative_border
from selene_arm.algorithms.dic import dic
from selene_arm.algorithms.dic_trace import trace_dic
from selene_arm.algorithms.level_wise import apriori
from selene_arm.algorithms.sampling import draw_sample, plain_sampling
from selene_arm.algorithms.son import son
from selene_arm.algorithms.son_trace import trace_son
from selene_arm.algorithms.toivonen import attempt, toivonen
from selene_arm.data.intake import as_baskets
from tests import oracle

databases = oracle.databases.map(as_baskets)
max_lens = st.none() | st.integers(1, 3)
sizes = st.integers(1, 14)


def expected(db, min_count, max_len=None):
    return {s: n for s, n in oracle.frequent(db, min_count).items() if len(s) <= (max_len or len(s))}


@pytest.fixture(scope="module")
def shop():
    return list(arm.datasets.synthetic(T=6, I=3, D=1500, n_items=40, n_patterns=20))


@given(databases, oracle.min_counts, max_lens, sizes)
def test_son_is_exact_with_any_number_of_partitions(db, min_count, max_len, partitions):
    assert son(db, min_count, max_len, partitions=partitions).frequent == expected(db, min_count, max_len)


@given(databases, oracle.min_counts, sizes)
def test_each_partition_is_mined_at_its_own_share(db, min_count, partitions):
    trace, start = trace_son(db, min_count=min_count, partitions=partitions), 0
    for size, local in zip(trace.sizes, trace.local, strict=True):
        assert local == oracle.frequent(db[start : start + size], Fraction(min_count * size, len(db)))
        start += size
    assert start == len(db)
    assert trace.totals == {c: oracle.count(db, c) for local in trace.local for c in local}
    assert trace.false_positives == [c for c, n in trace.totals.items() if n < min_count]


def test_son_keeps_what_lies_exactly_on_the_threshold():
    db = oracle.letters("xy " * 7 + "z " * 93)
    assert trace_son(db, min_support=0.07, partitions=1).run.frequent[("x", "y")] == 7


@given(databases, oracle.min_counts, max_lens, sizes, st.sampled_from([0, 1, 3]), st.integers(0, 5))
def test_toivonen_is_exact_from_any_sample(db, min_count, max_len, size, margin, seed):
    run = toivonen(db, min_count, max_len, sample_size=size, margin=margin, seed=seed)
    assert run.frequent == expected(db, min_count, max_len)


@given(databases, oracle.min_counts, sizes)
def test_an_attempt_raises_an_alarm_just_when_its_sample_missed_something(db, min_count, size):
    tried = attempt(db, min_count, db[:size], margin=0)
    assert bool(tried.alarms) == any(s not in tried.in_sample for s in oracle.frequent(db, min_count))


@given(databases, oracle.min_counts)
def test_negative_border_follows_its_definition(db, min_count):
    frequent, items = oracle.frequent(db, min_count), set().union(*db)
    border = [
        s for s in oracle.subsets(items) if s not in frequent and set(oracle.subsets(s)[:-1]) <= set(frequent)
    ]
    assert negative_border(frequent, [(item,) for item in sorted(items)]) == border


def test_toivonen_takes_a_pass_for_each_attempt_and_repeats_with_its_seed(shop):
    assert toivonen(shop, 150).passes == 1
    first, second = (toivonen(shop, 150, sample_size=50, margin=0, seed=3) for _ in range(2))
    assert first.passes == second.passes > 1
    assert first.candidates == second.candidates


def test_plain_sampling_shows_both_kinds_of_error(shop):
    errors = plain_sampling(shop, min_count=150, sample_size=100)
    truth, found = (
        arm.frequent_itemsets(shop, 0.1),
        arm.frequent_itemsets(draw_sample(shop, 100, Random(0)), 0.1),
    )
    assert set(errors.missed) == set(truth) - set(found) != set()
    assert set(errors.false_positives) == set(found) - set(truth) != set()
    assert f"missed {len(errors.missed)} of {len(truth)}" in repr(errors)


@given(databases, oracle.min_counts, max_lens, sizes)
def test_dic_counts_aprioris_candidates_and_never_reads_more(db, min_count, max_len, blocks):
    ours, plain = dic(db, min_count, max_len, blocks=blocks), apriori(db, min_count, max_len)
    assert ours.frequent == expected(db, min_count, max_len)
    assert ours.candidates == plain.candidates
    assert ours.items_read <= plain.items_read
    assert ours.passes <= plain.passes


@given(databases, oracle.min_counts, sizes)
def test_a_counter_starts_when_its_last_subset_turns_frequent_and_runs_one_lap(db, min_count, blocks):
    trace = trace_dic(db, min_count=min_count, blocks=blocks)
    lives = {life.itemset: life for life in trace.lives()}
    for itemset, life in lives.items():
        assert life.start == max((lives[s].frequent_at for s in oracle.subsets(itemset)[:-1]), default=0)
        assert [t for t, stop in enumerate(trace.stops) if itemset in stop.counted] == [
            *range(life.start, life.end)
        ]
        assert life.total == oracle.count(db, itemset)
    assert trace.apriori_passes == apriori(db, min_count).passes


def test_all_three_read_less_than_apriori(shop):
    plain = apriori(shop, 100)
    assert son(shop, 100).passes == 2 < plain.passes
    assert son(shop, 100).items_read == 2 * sum(map(len, shop))
    assert dic(shop, 100, blocks=1).items_read == plain.items_read
    assert max(dic(shop, 100).items_read, toivonen(shop, 100).items_read) < plain.items_read


@pytest.mark.parametrize("algorithm", [son, toivonen])
def test_defaults_never_scale_the_threshold_down_to_one_basket(algorithm):
    wide_and_all_different = [tuple(range(30 * i, 30 * i + 30)) for i in range(40)]
    assert algorithm(wide_and_all_different, 2).frequent == {}


@pytest.mark.parametrize(
    ("algorithm", "option"),
    [(son, "partitions"), (dic, "blocks"), (toivonen, "sample_size"), (toivonen, "margin")],
)
def test_a_bad_option_is_named(algorithm, option):
    with pytest.raises(ValueError, match=option):
        algorithm(arm.datasets.grocery(), 2, **{option: -1})
