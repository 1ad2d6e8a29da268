"""Cones, folding and candidate steps, against the definitions and the textbooks."""

import json
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.algorithms.trace import Fate
from selene_arm.figures.folded_lattice import FoldedLattice
from selene_arm.figures.itemset_lattice import census_to_draw
from selene_arm.figures.lattice import Block
from selene_arm.figures.style import Look
from selene_arm.widgets.step_through import StepThrough
from tests import oracle
from tests.oracle import databases, letters
from tests.views.playing import boxes, shown

GROCERY, ELECTRONICS = arm.datasets.grocery(), arm.datasets.all_electronics()
HAN = letters("MONKEY DONKEY MAKE MUCKY COOKIE")
JOINS = ("prefix", "any_overlap", "later_item", "any_item")


def subject(box):
    return box["tip"].split(" is ")[0]


def items_of(text):
    return frozenset(text.strip("{}").split(", "))


@settings(max_examples=8)
@given(databases.filter(any), st.sampled_from(JOINS))
def test_each_cone_is_what_its_sentence_says(db, join):
    player = arm.explore_lattice(db, join=join)
    for count in range(1, len(db) + 1):
        drawn = boxes(player, min_support=count / len(db))
        itemsets = {gid: items_of(subject(box)) for gid, box in drawn.items()}
        for gid, box in drawn.items():
            own, cone = itemsets[gid], {itemsets[other] for other in box["cone"].split()}
            assert (box["look"] == "FREQUENT") == (oracle.count(db, own) >= count)
            if box["look"] == "FREQUENT":
                assert cone == {other for other in itemsets.values() if other < own}
            elif box["look"] == "RARE":
                assert cone == {other for other in itemsets.values() if other > own}
                assert not cone or f"its {len(cone)} superset" in box["tip"]
            else:
                culprit, path = drawn[box["cone"].split()[0]], [*sorted(cone, key=len), own]
                assert culprit["look"] == "RARE" and f": {subject(culprit)} is in" in box["tip"]
                assert all(a < b and len(b - a) == 1 for a, b in pairwise(path))


def test_a_pruned_rule_blames_one_that_was_tested():
    player = arm.explore_lattice(GROCERY, 0.2)
    for position in player.scene["stops"]["itemset"]:
        for confidence in (0.3, 0.5, 0.6, 0.75, 1):
            drawn = boxes(player, view=1, itemset=position, min_confidence=confidence)
            for box in (box for box in drawn.values() if box["look"] == "PRUNED"):
                culprit = drawn[box["cone"].split()[0]]
                assert culprit["look"] == "RARE" and f"pruned: {subject(culprit)} is already" in box["tip"]


def test_no_rule_of_a_rare_itemset_is_called_strong():
    player = arm.explore_lattice(GROCERY, 0.4, 0.3, itemset=GROCERY[3])
    assert Counter(box["look"] for box in boxes(player).values()) == {"RARE": 1, "NEVER_GENERATED": 14}
    assert "strong" not in shown(player)["rule-tally", "html"] + player.drawing().caption
    assert Counter(box["look"] for box in boxes(player, min_support=0.2).values())["FREQUENT"] > 0


@settings(max_examples=25)
@given(databases.filter(any), oracle.confidences)
def test_a_rule_is_tested_only_if_every_rule_above_it_is_strong(db, min_confidence):
    """Joining alone would test some more: those with a weak rule above that is not one of their parents."""
    itemset = tuple(sorted(max(db, key=len) | {"y", "z"}))
    db = [*db, itemset]
    graph = arm.trace_rules(db, itemset, min_confidence).to_networkx()

    def is_strong(rule):
        return Fraction(oracle.count(db, itemset), oracle.count(db, rule[0])) >= min_confidence

    for rule, fate in graph.nodes(data="fate"):
        above = all(map(is_strong, graph.predecessors(rule)))
        assert fate == ("pruned" if not above else "strong" if is_strong(rule) else "weak")


def test_rule_generation_prunes_what_it_has_joined():
    # d → abc is joined from cd → ab and bd → ac, but ad → bc is weak.
    trace = arm.trace_rules(letters("abcd ad"), tuple("abcd"), 1)
    assert {(("c", "d"), ("a", "b")), (("b", "d"), ("a", "c"))} <= set(trace.strong)
    assert trace.pruned[("d",), ("a", "b", "c")] == (("a", "d"), ("b", "c"))


def test_hans_eleven_items_need_no_choice_of_items():
    player = arm.explore_lattice(HAN, min_count=3)
    tips = {
        look: [b["tip"] for b in boxes(player).values() if b["look"] == look] for look in Look.__members__
    }
    assert {"".join(sorted(items_of(tip.split(" is ")[0]))) for tip in tips["FREQUENT"]} == {
        *("E", "K", "M", "O", "Y", "EK", "EO", "KM", "KO", "KY", "EKO")
    }
    assert [tip.split()[0] for tip in tips["NEVER_GENERATED"]] == ["45", "161", "1,816"]
    assert "That rules out its 1,023 supersets" in tips["RARE"][0]
    for count in range(1, 6):
        tally = shown(player, min_support=count / 5)["itemset-tally", "html"]
        assert f"<b>{len(oracle.frequent(HAN, count))}</b> frequent" in tally


wide_databases = st.lists(
    st.frozensets(st.sampled_from([f"item {n}" for n in range(10)]), min_size=1, max_size=6),
    min_size=1,
    max_size=14,
)


@settings(max_examples=20)
@given(wide_databases, st.integers(1, 3), st.sampled_from(JOINS), st.booleans())
def test_folding_loses_no_itemset(db, min_count, join, by_count):
    trace = arm.trace_apriori(db, min_count=min_count, join=join)
    lattice, everything = FoldedLattice(trace, by_count), oracle.subsets(trace.items)
    looks = lattice.state(trace).looks
    assert Counter(map(lattice.place, everything)) == dict.fromkeys(lattice.frames, 1) | lattice.sizes
    assert all(looks[lattice.place(s)].name == trace.fate(s).name for s in everything)
    for node in (node for node in looks if looks[node] is Look.RARE and not isinstance(node, Block)):
        supersets = {lattice.place(s) for s in everything if set(s) > set(node)}
        assert set(lattice.below(node)) == supersets
    for a, b in combinations(lattice.frames.values(), 2):
        assert abs(a.x - b.x) >= (a.width + b.width) / 2 or abs(a.y - b.y) >= (a.height + b.height) / 2
    assert all(0 < frame.left < lattice.width - frame.width for frame in lattice.frames.values())


@pytest.mark.slow
def test_a_long_row_folds_its_rare_candidates_too():
    db = arm.datasets.synthetic(D=2000, n_items=200, seed=1)
    player = arm.explore_lattice(db)
    trace = arm.trace_apriori(db, player.min_support)
    lattice = FoldedLattice(trace)
    assert lattice.sizes[Block(1, Fate.RARE)] == len(trace.items) - len(trace.level(1).frequent)
    assert trace.frequent.keys() <= lattice.frames.keys() and lattice.names.font_size >= 13
    lowest = player.scene["stops"]["min_support"][0]
    assert lowest < player.min_support
    assert "goes down to" in shown(player, min_support=lowest / 2)["itemset-tally", "html"]
    for support in (lowest, (lowest + player.min_support) / 2):  # the second lies between two stops
        n_frequent = len(arm.trace_apriori(db, support).frequent)
        assert f"<b>{n_frequent}</b> frequent" in shown(player, min_support=support)["itemset-tally", "html"]


@pytest.mark.parametrize("view", [arm.explore_lattice, arm.step_through, arm.draw_itemset_lattice])
def test_a_threshold_that_is_far_too_low_is_refused(view):
    with pytest.raises(ValueError, match="too many for a lattice"):
        view([range(40)], 1)


def steps_of(db, min_count, join="prefix", order=None):
    return StepThrough(census_to_draw(db, order=order, whole=False), min_count, join)


def captions(steps, title):
    return [step.caption for step in steps.fine_steps if step.title == title and step.candidate]


def test_steps_follow_the_record():
    steps = steps_of(ELECTRONICS, 2).steps
    assert [step.title for step in steps[-5:]] == [
        *("Level 3, count", "Level 3, filter", "Level 4, generate", "Level 4, prune", "Stop")
    ]
    assert steps[-2].table == {(1, 2, 3, 5): "✂ {1, 3, 5}"}
    assert "13 frequent itemsets by counting 17 of 31" in steps[-1].caption


def test_candidate_by_candidate():
    steps = steps_of({f"T{n}00": basket for n, basket in enumerate(ELECTRONICS, start=1)}, 2)
    assert steps.lattice.rows[0].nodes == [(1,), (2,), (3,), (4,), (5,)]
    assert captions(steps, "Level 3, generate")[2] == (
        "{1, 3} and {1, 5} share the prefix {1}, and join into {1, 3, 5}."
    )
    assert captions(steps, "Level 3, prune")[1:3] == [
        "{1, 2, 5} stays: {1, 2}, {1, 5} and {2, 5} are all frequent.",
        "{1, 3, 5} goes uncounted: its subset {3, 5} is not frequent.",
    ]
    assert captions(steps, "Level 3, count")[1] == "{1, 2, 5} is in 2 baskets: T100 and T800."


def test_the_steps_follow_a_books_order_and_join():
    steps = steps_of(ELECTRONICS, 2, order=[5, 2])
    assert steps.lattice.rows[0].nodes == [(5,), (2,), (1,), (3,), (4,)]
    assert "{5, 2} and {5, 1} share the prefix {5}" in captions(steps, "Level 3, generate")[0]
    assert captions(steps_of(ELECTRONICS, 2, "any_item"), "Level 3, generate")[0] == (
        "{1, 2} and the frequent item 3 make {1, 2, 3}. The join makes it 3 times."
    )


@pytest.mark.parametrize("db", [ELECTRONICS, HAN])
@pytest.mark.parametrize("join", JOINS)
def test_both_paces_show_the_same_picture_at_the_same_place(db, join):
    player = arm.step_through(db, min_count=3, join=join)
    for step in player.scene["stops"]["step"]:
        coarse = shown(player, step=step)
        fine = shown(player, **json.loads(coarse["pace", "data-set"]))
        parts = ("data-look", "text:-1", "d", "html")
        assert {k: v for k, v in fine.items() if k[1] in parts} == {
            k: v for k, v in coarse.items() if k[1] in parts
        }


def test_a_record_as_a_graph():
    graph = arm.trace_apriori(ELECTRONICS, min_count=2).to_networkx()
    assert (len(graph), graph.number_of_edges()) == (31, 75)
    assert graph.nodes[1, 2] == {"k": 2, "count": 4, "fate": "frequent"}
    assert graph.nodes[1, 3, 5] == {"k": 3, "count": None, "fate": "pruned"}
    assert nx.descendants(graph, (1, 2, 3, 4)) == {(1, 2, 3, 4, 5)}
    wide = arm.trace_apriori([[n, n + 1] for n in range(30)], min_count=2)
    assert len(wide.to_networkx(generated_only=True)) == 31 + 29 * 28 // 2
    with pytest.raises(ValueError, match="generated_only=True"):
        wide.to_networkx()


def test_live_lattices_load_no_matplotlib():
    code = """
import sys, selene_arm as arm
db = arm.datasets.grocery()
for view in (arm.explore_lattice, arm.step_through, arm.predict_lattice):
    view(db, 0.4)._repr_mimebundle_()
assert not {"matplotlib", "networkx", "pandas", "numba"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_numbers_that_lesson_8_quotes_of_its_lattice():
    trace = census_to_draw(arm.datasets.complete_journey(), whole=False).trace(min_count=15_566)
    assert [(len(level.counts), len(level.frequent)) for level in trace.levels[:2]] == [(302, 9), (36, 1)]
    assert len(trace.counts) == 338
