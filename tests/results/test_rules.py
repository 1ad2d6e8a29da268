import copy
import math
import pickle
from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import false_discovery_control

import selene_arm as arm
from selene_arm.core.measures import MEASURES
from selene_arm.mining import encode_baskets
from tests import oracle
from tests.oracle import confidences, databases, letters, min_counts


@pytest.fixture(scope="module")
def grocery():
    return arm.association_rules(arm.datasets.grocery(), 0.4, 0.5)


def mine(db, min_count=1, min_confidence=0, **options):
    return arm.association_rules(db, min_count=min_count, min_confidence=min_confidence, **options)


def pairs(rules):
    return [tuple(rule) for rule in rules]


def short(rules):
    return {"→".join(map("".join, rule)) for rule in rules}


def exact(rule, name):
    both, x, y, n = rule.counts
    return {"support": Fraction(both, n), "confidence": Fraction(both, x), "lift": Fraction(both * n, x * y)}[
        name
    ]


@given(databases, min_counts, confidences, st.fractions(0, 3, max_denominator=4))
def test_filtering_to_higher_thresholds_is_mining_at_them(db, count, confidence, lift):
    filtered = mine(db).filter(min_count=count, min_confidence=float(confidence), min_lift=float(lift))
    mined = mine(db, count, confidence, min_lift=lift)
    assert list(filtered) == list(mined)
    assert (filtered.min_count, filtered.min_confidence, filtered.min_lift) == (count, confidence, lift)


@given(databases, st.sampled_from(["support", "confidence", "lift"]), confidences)
def test_a_rule_on_a_bound_is_kept_from_both_sides(db, name, bound):
    rules = mine(db)
    at_least, at_most = (rules.filter(**{f"{side}_{name}": float(bound)}) for side in ("min", "max"))
    assert list(at_least) == [rule for rule in rules if exact(rule, name) >= bound]
    assert list(at_most) == [rule for rule in rules if exact(rule, name) <= bound]


def test_bounds_mean_what_the_person_meant(grocery):
    assert len(grocery.filter(min_confidence=0.1 * 6)) == 27
    assert len(grocery.filter(min_confidence=0.75)) == 15
    assert len(grocery.filter(min_conviction=math.inf)) == 8
    assert len(mine([("x", "y")] * 7 + [("z",)] * 93).filter(min_support=0.07)) == 2


def test_filters_on_items_and_length(grocery):
    def where(test):
        return [rule for rule in grocery if test(*map(set, rule))]

    assert list(grocery.filter(consequent="milk")) == where(lambda x, y: "milk" in y)
    assert list(grocery.filter(antecedent={"milk", "bread"})) == where(lambda x, y: {"milk", "bread"} <= x)
    assert list(grocery.filter(items="cheese", max_len=2)) == where(
        lambda x, y: "cheese" in x | y and len(x | y) == 2
    )
    assert list(grocery.filter(without=["milk", "cereal"])) == where(
        lambda x, y: not {"milk", "cereal"} & (x | y)
    )
    assert list(grocery.filter(min_consequent_len=2)) == where(lambda x, y: len(y) >= 2)
    assert "None of the 40 mined rules is left" in repr(grocery.filter(items="eggs"))


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ({"consequent": "Milk"}, "No basket holds 'Milk'. Did you mean 'milk'"),
        ({"items": "yoghurt"}, "Did you mean 'yogurt'"),
        ({"lift": 2}, "such as min_lift=2"),
        ({"min_lyft": 2}, "no measure 'lyft'"),
        ({"min_confidence": 75}, "between 0 and 1"),
        ({"min_support": 2}, "pass min_count=2"),
        ({"min_cosine": math.nan}, "must be a number"),
        ({"min_lift": "2"}, "must be a number"),
    ],
)
def test_a_wrong_filter_says_what_to_pass(grocery, conditions, message):
    with pytest.raises((TypeError, ValueError), match=message):
        grocery.filter(**conditions)


@given(databases, st.sampled_from(list(MEASURES)), st.integers(0, 30))
def test_sort_is_stable_and_best_first_with_nan_last_and_top_is_its_start(db, by, n):
    rules = mine(db, 2)
    sign = 1 if by in ("fisher_p", "imbalance_ratio") else -1
    values = rules.values(by)
    order = sorted(
        range(len(rules)), key=lambda i: (1, 0) if math.isnan(values[i]) else (0, sign * values[i])
    )
    expected = pairs(rules[np.array(order, dtype=int)])
    assert pairs(rules.sort(by)) == expected
    assert pairs(rules.top(n, by)) == expected[:n]


def test_sorting_either_way_shows_the_measure(grocery):
    assert grocery.sort("lift", ascending=True)[0].lift == 5 / 6
    assert grocery.sort("fisher_p", ascending=False)[0].fisher_p == approx(1)
    assert grocery.top(3, "leverage").table().columns[-1] == "leverage"
    assert "the top 3 by leverage" in repr(grocery.top(3, "leverage"))


def test_look_up(grocery):
    rule = grocery.find(("yogurt", "bread"), ("milk",))
    assert (rule.support, rule.confidence) == (0.4, 2 / 3)
    assert rule in grocery and (("cereal",), ("bread",)) in grocery and (("eggs",), ("milk",)) not in grocery
    assert grocery[grocery.index(rule, 1)] == rule
    assert list(reversed(grocery)) == list(grocery)[::-1]
    assert pickle.loads(pickle.dumps(rule)) == copy.copy(rule) == rule
    with pytest.raises(ValueError, match="not among these 40 rules"):
        grocery.find(("eggs",), ("milk",))
    with pytest.raises(TypeError, match="mind the comma"):
        grocery.find("bread", "milk")
    with pytest.raises(TypeError, match=r"rules.values\('lift'\)"):
        grocery["lift"]


@given(databases, min_counts, confidences)
def test_non_redundant_is_its_definition(db, count, confidence):
    def confidence_of(x, y):
        return Fraction(oracle.count(db, x + y), oracle.count(db, x))

    rules = mine(db, count, confidence)
    assert pairs(rules.non_redundant()) == [
        (x, y)
        for x, y in rules
        if all(confidence_of(part, y) < confidence_of(x, y) for part in oracle.subsets(x)[:-1])
    ]


def test_redundancy_does_not_depend_on_what_is_left():
    rules = mine(letters("pqr pqr pr s"), 2, 1)
    assert short(rules) - short(rules.non_redundant()) == {"pq→r", "qr→p"}
    assert not {"pq→r", "qr→p"} & short(rules.filter(min_len=3).non_redundant())
    assert not {"pq→r", "qr→p"} & short(mine(letters("pqr pqr pr s"), 2, 1, min_len=3).non_redundant())


def test_a_rule_is_redundant_even_if_the_rules_between_are_weaker():
    rules = mine(letters("abcy abc ab ac bc" + " ay" * 9), min_confidence=0.5)
    assert "abc→y" in short(rules) and not {"ab→y", "ac→y", "bc→y"} & short(rules)
    assert "abc→y" not in short(rules.non_redundant())


@given(databases, confidences)
def test_merging_keeps_the_more_confident_of_each_pair(db, confidence):
    rules = mine(db, 2, confidence).filter(max_consequent_len=2)
    merged = rules.merge_mirrors()
    assert sorted(map(sorted, merged)) == sorted(map(list, {tuple(sorted(rule)) for rule in rules}))
    assert all(r.confidence >= r.mirror().confidence for r in merged if r.mirror() in rules)


@pytest.mark.parametrize("form", [list, iter, encode_baskets])
def test_a_rule_leads_to_its_baskets_and_its_table(form):
    db = [(), *arm.datasets.grocery()]
    rule = mine(form(db)).find(("bread", "yogurt"), ("milk",))
    assert rule.basket_positions() == [4, 5]
    assert rule.baskets() == db[4:]
    assert rule.counterexamples() == [("bread", "yogurt")]
    assert rule.contingency_table().cells == (2, 1, 2, 1)
    assert rule.contingency_table().measures() == rule.measures()


def test_recommend_names_the_best_rule_for_each_new_item(grocery):
    suggested = grocery.recommend(["cheese", "caviar"])
    assert list(suggested) == ["milk", "yogurt"]
    assert tuple(suggested["milk"]) == (("cheese",), ("milk",))
    assert "{cheese} → {milk}" in repr(suggested)
    assert list(grocery.recommend(["milk", "yogurt"], n=1, by="lift")) == ["cheese"]
    assert "No rule leads" in repr(grocery.recommend([]))
    with pytest.raises(TypeError, match="mind the comma"):
        grocery.recommend("milk")


@given(databases, st.frozensets(st.sampled_from("abc")))
def test_recommend_is_its_definition(db, basket):
    rules, best = mine(db, 2, 0.3), {}
    for rule in rules:
        if basket.issuperset(rule.antecedent) and basket.isdisjoint(rule.consequent):
            best |= {item: max(best.get(item, 0), rule.confidence) for item in rule.consequent}
    suggested = rules.recommend(basket, n=6)
    assert {item: rule.confidence for item, rule in suggested.items()} == best
    assert [rule.confidence for rule in suggested.values()] == sorted(best.values(), reverse=True)


def noise(seed, n_items=12, share=0.2):
    return [
        np.flatnonzero(row).tolist() for row in np.random.default_rng(seed).random((150, n_items)) < share
    ]


@pytest.fixture(scope="module")
def planted():
    return mine(noise(0) + [[0, 1]] * 30 + [[2, 3]] * 12, max_len=2)


def test_corrections_of_a_whole_family_are_the_textbook_ones(planted):
    p = planted.values("fisher_p")
    assert len(p) == 12 * 11
    assert planted.corrected_p("bh") == approx(false_discovery_control(p))
    rising = sorted(p)
    holm = [min(1, max((len(p) - i) * q for i, q in enumerate(rising) if q <= value)) for value in p]
    assert planted.corrected_p("holm") == approx(holm)
    assert {(0, 1), (1, 0)} <= {x + y for x, y in planted.significant()}
    assert set(planted.significant()) <= set(planted.significant(correction="bh"))


@pytest.mark.parametrize("correction", ["holm", "bh"])
def test_filters_and_thresholds_never_make_a_rule_more_significant(planted, correction):
    whole = dict(zip(planted, planted.corrected_p(correction), strict=True))
    some = planted.filter(items=3).sort("support")[:9]
    assert some.corrected_p(correction).tolist() == [whole[rule] for rule in some]
    strong = mine(planted.baskets, min_confidence=0.3, min_lift=1.2, max_len=2)
    assert all(strong.corrected_p(correction) >= [whole[rule] for rule in strong])


def test_noise_gives_rules_that_pass_alone_and_fail_corrected():
    runs = [mine(noise(seed), 3, 0.5, min_lift=2) for seed in range(20)]
    assert sum(bool(rules.filter(max_fisher_p=0.05)) for rules in runs) >= 18
    assert sum(any(rules.corrected_p(tests=len(rules)) <= 0.05) for rules in runs if rules) >= 5
    assert sum(bool(rules.significant()) for rules in runs) <= 1


def test_corrections_check_their_arguments(grocery):
    assert not mine(letters("p q")).significant()
    with pytest.raises(ValueError, match="'holm' or 'bh'"):
        grocery.significant(correction="fdr")
    with pytest.raises(ValueError, match="alpha is between"):
        grocery.significant(5)
    with pytest.raises(ValueError, match="40 or more"):
        grocery.corrected_p(tests=3)


def test_frames_hold_the_measures_asked_for(grocery):
    usual = ["antecedent", "consequent", "count", "support", "confidence", "lift"]
    assert list(grocery.to_frame()) == list(grocery[:0].to_frame()) == usual
    assert list(grocery.to_frame(["phi", "holm_p"])) == [*usual, "phi", "holm_p"]
    assert set(grocery[:0].to_frame("all")) == {*usual, *MEASURES}


def test_saved_files_can_be_read_by_a_person(tmp_path):
    db = [("=1+1", "牛奶", "nuts, salted")] * 2 + [("牛奶",), ()]
    rules = mine(db, 1, 0.5).filter(min_count=2, antecedent="=1+1", max_consequent_len=1)
    sheets = pd.read_excel(rules.save(tmp_path / "r.xlsx", "conviction"), sheet_name=None, engine="calamine")
    first = sheets["rules"].iloc[0]
    assert first.iloc[:5].tolist() == ["=1+1", '"nuts, salted"', 2, 2, 2]
    assert first["conviction"] in ("inf", math.inf)
    assert dict(sheets["about"].to_numpy()) == {
        "baskets": 4,
        "min_count": 2,
        "source": "baskets passed in Python",
        "format_version": 2,
        "min_confidence": 0.5,
        "min_lift": 0,
        "filters": "consequent_len at most 1; antecedent holds =1+1",
    }
    saved = pd.read_csv(rules.save(tmp_path / "r.csv"))
    assert len(saved) == len(rules) and not saved["antecedent"].str.startswith("=").any()


def test_save_leaves_another_file_alone(grocery, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("my work")
    with pytest.raises(FileExistsError):
        grocery.save(path)
    assert path.read_text() == "my work"
    assert len(pd.read_csv(grocery.save(path, overwrite=True))) == 40


def test_an_empty_result_says_what_to_change():
    assert "the best support is 1/3" in repr(mine(letters("p q r"), 2))
    assert "raise max_len" in repr(mine(letters("pq pq"), min_len=1, max_len=1))
    assert "lower min_len" in repr(mine(letters("pq pq"), min_len=3))
    assert "Lower min_confidence" in repr(mine(list(combinations("pqr", 2)), 1, 0.9))


def test_a_part_of_a_name_suggests_the_whole():
    rules = arm.association_rules([("FLUID MILK PRODUCTS", "MISC")], 1)
    with pytest.raises(ValueError, match="Did you mean 'FLUID MILK PRODUCTS'"):
        rules.filter(consequent="milk")
