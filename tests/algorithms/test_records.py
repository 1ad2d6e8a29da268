from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.algorithms.apriori import apriori, join, prune
from selene_arm.algorithms.census import Census
from selene_arm.algorithms.joins import JOINS, join_level
from selene_arm.algorithms.trace import Fate
from tests import oracle
from tests.oracle import confidences, databases, letters, min_counts

GROCERY = arm.datasets.grocery()


def digits(text):
    return [tuple(map(int, word)) for word in text.split()]


@pytest.mark.parametrize(
    ("method", "triples", "quadruples"),
    [("any_item", 10, 4), ("later_item", 6, 1), ("any_overlap", 9, 3), ("prefix", 5, 0)],
)
def test_the_four_candidate_methods(method, triples, quadruples):
    levels = arm.trace_apriori(GROCERY, 0.4, join=method).levels
    assert [(len(v.generated), len(v.counts)) for v in levels[2:]] == [(triples, 5), (quadruples, 0)]


def test_grocery_fates():
    trace = arm.trace_apriori(GROCERY, 0.4)
    fates = trace.fates(oracle.subsets(trace.items))
    rare = [("eggs",), ("bread", "cheese"), ("cereal", "cheese"), ("bread", "cereal", "yogurt")]
    assert [z for z, fate in fates.items() if fate is Fate.RARE] == rare
    assert list(fates.values()).count(Fate.NEVER_GENERATED) == 42
    assert "never counted: {bread, cheese} is in only 1 basket" in trace.explain(["milk", "cheese", "bread"])


def test_an_itemset_past_max_len_is_explained():
    trace = arm.trace_apriori(GROCERY, 0.4, max_len=2)
    assert "stopped at max_len=2" in trace.explain(["bread", "cereal", "milk"])
    assert trace.rare_subset(["bread", "cheese", "milk"]) == ("bread", "cheese")


def test_a_join_follows_the_order_of_items_that_are_not_listed_beside_it():
    assert join_level("prefix", digits("13 23"), (), arm.Conventions(order=[3])) == (digits("123"), 0)


def test_all_electronics_prunes():
    levels = arm.trace_apriori(arm.datasets.all_electronics(), min_count=2).levels
    assert levels[2].generated == digits("123 125 135 234 235 245")
    assert levels[2].pruned == dict(zip(digits("135 234 235 245"), digits("35 34 35 45"), strict=True))
    assert levels[3].generated == list(levels[3].pruned) == digits("1235")
    strong = arm.trace_rules(arm.datasets.all_electronics(), (1, 2, 5), 0.7).strong
    assert set(strong) == set(zip(digits("15 25 5"), digits("2 1 12"), strict=True))


def test_agrawal_and_srikant():
    frequent = digits("123 124 134 135 234")
    assert (list(join(frequent)), prune(join(frequent), frequent)) == (digits("1234 1345"), digits("1234"))


def test_beer_and_diapers():
    trace = arm.trace_apriori(arm.datasets.beer_and_diapers(), min_count=3)
    assert [len(level.counts) for level in trace.levels] == [6, 6, 1]
    assert len(arm.generate_itemsets(trace.items, 1, 3)) == 41


def test_bcd_is_never_a_candidate():
    assert arm.trace_apriori(arm.datasets.abc(), min_count=2).fate(tuple("bcd")) is Fate.NEVER_GENERATED


@given(databases, min_counts, st.sampled_from(list(JOINS)))
def test_an_itemset_is_counted_just_when_all_its_subsets_are_frequent(db, min_count, method):
    trace, frequent = arm.trace_apriori(db, min_count=min_count, join=method), oracle.frequent(db, min_count)
    assert trace.frequent == frequent
    for itemset in oracle.subsets(trace.items):
        has_chance = all(s in frequent for s in combinations(itemset, len(itemset) - 1) if s)
        assert (trace.fate(itemset) in (Fate.FREQUENT, Fate.RARE)) == has_chance
        if not has_chance:
            blamed = trace.rare_subset(itemset)
            assert set(blamed) < set(itemset) and trace.fate(blamed) is Fate.RARE


@given(databases, min_counts)
def test_the_record_counts_just_what_the_loop_of_the_lesson_counts(db, min_count):
    counted = {}

    def count(candidates, baskets):
        counted.update(counts := {c: oracle.count(baskets, c) for c in candidates})
        return counts

    trace = arm.trace_apriori(db, min_count=min_count)
    assert apriori([tuple(sorted(basket)) for basket in db], min_count, count=count) == trace.frequent
    assert counted == trace.counts


@given(databases.filter(any), min_counts)
def test_replaying_from_a_census_is_the_same_run(db, min_count):
    trace = arm.trace_apriori(db, min_count=min_count)
    replay = Census.of([tuple(sorted(basket)) for basket in db], trace.items).trace(min_count)
    assert (replay.counts, replay.frequent, replay.n_baskets) == (trace.counts, trace.frequent, len(db))


@given(databases, confidences)
def test_pruned_and_simple_rule_generation_agree(db, confidence):
    expected = oracle.rules(db, 1, confidence)
    for itemset in {tuple(sorted(basket)) for basket in db if len(basket) > 1}:
        pruned, simple = (arm.trace_rules(db, itemset, confidence, method) for method in ("pruned", "simple"))
        assert set(pruned.strong) == set(simple.strong) == expected.keys() & set(arm.generate_rules(itemset))
        assert not simple.pruned
        assert all(cause in pruned.weak and set(cause[1]) < set(y) for (_, y), cause in pruned.pruned.items())


@given(databases, min_counts, confidences)
@pytest.mark.slow
def test_brute_force_finds_the_same(db, min_count, confidence):
    assert arm.trace_subset_counting(db, min_count=min_count).frequent == oracle.frequent(db, min_count)
    for per_basket in (False, True):
        search = arm.trace_naive_rules(db, None, confidence, min_count=min_count, per_basket=per_basket)
        assert set(search.strong) == oracle.rules(db, min_count, confidence).keys()


@pytest.mark.parametrize("search", [arm.trace_naive_rules, arm.trace_subset_counting])
def test_brute_force_refuses_a_wide_basket(search):
    with pytest.raises(ValueError, match="Brute force would take"):
        search([range(40)], 1)


@given(databases, min_counts, confidences)
def test_cross_check_agrees_and_covers_everything(db, min_count, confidence):
    check = arm.cross_check(db, min_count=min_count, min_confidence=confidence)
    assert check.agrees
    assert {rule: pair.theirs for rule, pair in check.rules.items()} == oracle.rules(
        db, min_count, confidence
    )


def test_cross_check_avoids_the_library_s_traps():
    assert arm.cross_check(GROCERY, 0.1 * 6, 0.1 * 6).agrees
    assert len(arm.cross_check(letters("abcdefghi abcdefghi"), 1, 1).itemsets) == 511


@pytest.mark.parametrize(
    ("plant", "shown"),
    [
        (lambda right: right | {("milk",): 3}, ("{milk}", (3,), (4,))),
        (lambda right: right | {("eggs",): 1}, ("{eggs}", (1,), None)),
        (lambda right: {z: n for z, n in right.items() if z != ("milk",)}, ("{milk}", None, (4,))),
    ],
)
def test_cross_check_catches_a_planted_itemset(plant, shown):
    check = arm.cross_check(GROCERY, 0.4, itemsets=plant(dict(arm.frequent_itemsets(GROCERY, 0.4))))
    assert (check.agrees, check.differences) == (False, [shown])
    assert "1 difference" in repr(check)


def test_cross_check_catches_float_division():
    rules = arm.association_rules(GROCERY, 0.4, 0)
    kept = [tuple(r) for r in rules if r.support / (r.antecedent_count / 5) >= 0.75]
    assert len(arm.cross_check(GROCERY, 0.4, 0.75, rules=kept).differences) == 7
