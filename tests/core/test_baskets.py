"""Baskets keep their ids, and whatever is joined to them is matched by id."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.algorithms.beyond.seasons import rules_by_season
from selene_arm.core.source import Source
from tests.oracle import databases


@pytest.fixture
def orders():
    """As read from five lines of text, of which the last was dropped."""
    columns = {"hour": ["9", "", "10", "9", "3"], "price": ["1", "2", "3", "4", "5"]}
    db = arm.Baskets.of({"7": ["tea", "jam"], "3": ["tea"], "5": ["rye"]})
    db.source = Source("orders.csv", {"basket": "order"}, "order", columns, np.array([0, 0, 1, 2, -1]))
    return db


@given(databases, st.data())
def test_a_mask_keeps_baskets_with_their_ids(db, data):
    mask = data.draw(st.lists(st.booleans(), min_size=len(db), max_size=len(db)))
    kept = arm.Baskets.of(db)[mask]
    assert list(kept) == [tuple(sorted(basket)) for basket, keep in zip(db, mask, strict=True) if keep]
    assert kept.ids.tolist() == [i + 1 for i, keep in enumerate(mask) if keep]
    assert set(kept.items) == {item for basket in kept for item in basket}
    assert list(arm.Baskets.of(db).select(kept.ids)) == list(kept)


def test_any_list_becomes_clean_baskets():
    assert list(arm.Baskets.of([["b", "a", "b", ""], []])) == [("a", "b"), ()]
    assert list(arm.Baskets.of(iter([np.array([2, 1]), [None, 1]]))) == [(1, 2), (1,)]
    with pytest.raises(TypeError, match="use read_baskets"):
        arm.Baskets.of(pd.DataFrame({"a": [1]}))


def test_ids_are_shown_and_match_the_numbers_that_pandas_reads(orders):
    assert orders.table().rows[0] == ("7", "jam, tea")
    assert list(orders.select([5, 7.0])) == [("rye",), ("jam", "tea")]
    assert orders[pd.Series({3: True, 5: False, 7: True, 99: True})].ids.tolist() == ["7", "3"]


def test_a_split_is_repeatable_and_loses_nothing():
    db = arm.Baskets.of({f"T{i}": [i] for i in range(10)})
    first, second = db.split(0.7, seed=0)
    assert second.ids.tolist() == ["T0", "T3", "T5"]
    assert sorted([*first, *second]) == list(db)
    assert list(db.split(0.7, seed=1)[1]) != list(second)
    assert list(pickle.loads(pickle.dumps(second)).select("T3")) == [(3,)]


def test_groups_by_a_column_or_by_labels(orders):
    assert {hour: part.ids.tolist() for hour, part in orders.group_by("hour").items()} == {
        9: ["7", "5"],
        10: ["3"],
    }
    assert orders.select([3, 5]).column("hour").tolist() == [10, 9]
    assert list(orders[orders.column("hour") < 10]) == [("jam", "tea"), ("rye",)]
    assert list(orders.group_by({3: "b", 5: None, 7: "a"})) == ["a", "b", None]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda db: db.group_by("price"), "basket '7' has both '1' and '2'"),
        (lambda db: db.group_by("day"), "Theirs are 'hour', 'price'"),
        (lambda db: db.group_by(pd.Series(["a", "b", "c"])), "nothing for 3 baskets"),
        (lambda db: db.group_by(pd.Series([*"abcd"], index=[7, 7, 3, 5])), "both 'a' and 'b'"),
        (lambda db: db.group_by(["a"]), "each of the 3 baskets, but has 1"),
        (lambda db: db[[0, 1, 1]], r"use select\(ids\)"),
        (lambda db: db.select([4]), "No basket has the id 4"),
        (lambda db: db.split(70), "between 0 and 1"),
    ],
)
def test_what_cannot_be_matched_is_refused(orders, call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(orders)


@pytest.mark.parametrize("layout", ["long", "list", "one-hot"])
def test_a_frame_reads_back_as_the_same_baskets(orders, layout):
    assert list(arm.read_baskets(orders.to_frame(layout), layout)) == list(orders)


def test_seasons_are_matched_by_id():
    lines = pd.DataFrame(
        {
            "order_id": [9, 9, 2, 2],
            "product": ["gin", "ice", "rum", "tea"],
            "season": ["summer", "summer", "winter", "winter"],
        }
    )
    by_order = lines.groupby("order_id").season.first()
    read = arm.read_baskets(lines.to_csv(index=False).encode(), basket="order_id", item="product")
    grouped = lines.groupby("order_id", sort=False)["product"].apply(list)
    for db, seasons in [
        (grouped, by_order),
        (grouped.to_dict(), by_order),
        (read, by_order),
        (read, "season"),
    ]:
        assert rules_by_season(db, seasons, 1).holds_in[("gin",), ("ice",)] == ["summer"]


def test_a_saved_file_names_the_source_and_the_thresholds_as_typed(orders, tmp_path):
    rules = arm.association_rules(orders.group_by("hour")[9], 0.35, 0.6, max_len=5, consequent="tea")
    told = {
        "source": "orders.csv",
        "read_as": 'basket="order"',
        "selection": "hour=9",
        "min_support": 0.35,
        "min_count": 1,
        "max_len": 5,
        "min_confidence": 0.6,
        "target": "tea",
    }
    assert pd.read_csv(rules.save(tmp_path / "a.csv")).loc[0, list(told)].to_dict() == told
    assert pd.read_csv(rules.filter(min_support=0.45).save(tmp_path / "a.csv")).min_support[0] == 0.45
    first = pd.read_csv(rules.measure_on(orders.select(7)).save(tmp_path / "a.csv")).iloc[0]
    assert (first.selection, first.mined_selection, first.mined_min_support) == (
        "chosen by id",
        "hour=9",
        0.35,
    )
