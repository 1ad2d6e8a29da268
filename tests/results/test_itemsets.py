"""Looking up, listing and filtering mined itemsets."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.results.itemsets import Itemsets
from tests import oracle


@given(oracle.databases, oracle.min_counts)
def test_every_itemset_is_found_and_no_other(db, min_count):
    found, expected = arm.frequent_itemsets(db, min_count=min_count), oracle.frequent(db, min_count)
    for itemset in [(), *oracle.subsets("abcdefg")]:
        assert found.get(itemset) == expected.get(itemset)


@given(oracle.databases, st.data())
def test_rows_become_tuples_whether_few_or_all_are_asked_for(db, data):
    tree = arm.frequent_itemsets(db, min_count=1).tree
    everything = [(), *oracle.frequent(db, 1)]
    rows = data.draw(st.lists(st.integers(0, len(tree) - 1)))
    assert tree.itemsets(np.arange(len(tree))) == everything
    assert tree.itemsets(np.array(rows, dtype=np.int64)) == [everything[row] for row in rows]


@given(oracle.databases, oracle.min_counts, st.integers(1, 3), st.none() | st.integers(3, 4))
def test_filtering_is_mining_again(db, min_count, min_len, max_len):
    options = {"min_count": min_count, "min_len": min_len, "max_len": max_len}
    filtered, mined = (
        arm.frequent_itemsets(db, min_count=1).filter(**options),
        arm.frequent_itemsets(db, **options),
    )
    assert list(filtered.items()) == list(mined.items())
    assert list(filtered.closed()) == list(mined.closed())
    assert list(filtered.maximal()) == list(mined.maximal())
    assert repr(filtered) == repr(mined)


def test_a_filter_cannot_lower_the_threshold():
    found = arm.frequent_itemsets(arm.datasets.grocery(), 0.4)
    assert len(found.filter(0.6)) == 8
    with pytest.raises(ValueError, match="call frequent_itemsets again"):
        found.filter(0.2)


def test_itemsets_from_counts_leave_out_the_rare():
    found = Itemsets.from_counts({("q",): 1, ("p",): 2, ("p", "q"): 1}, n_baskets=3, min_count=2)
    assert found.to_frame().to_dict("records") == [
        {"itemset": ("p",), "length": 1, "count": 2, "support": 2 / 3}
    ]


def test_short_itemsets_are_found_closed_although_the_longer_closed_ones_are_past_every_limit():
    db = [set(range(40)) - {lacking} for lacking in range(40)]  # each itemset is closed: 2 ** 40 of them
    pairs = arm.frequent_itemsets(db, min_count=1, max_len=2, limit=1000)
    assert len(pairs.closed()) == len(pairs) == 820
    assert len(pairs.maximal()) == 0
