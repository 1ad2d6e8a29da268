"""The pictures and live views of SON, Toivonen, DIC, utility and seasons say what their records say."""

import pytest

import selene_arm as arm
from selene_arm.algorithms.beyond.seasons import rules_by_season
from selene_arm.algorithms.dic_trace import trace_dic
from selene_arm.algorithms.son_trace import trace_son
from selene_arm.algorithms.toivonen import toivonen
from selene_arm.figures.beyond import draw_seasons
from selene_arm.figures.given_border import border_diagram
from selene_arm.figures.negative_border import BorderLattice
from selene_arm.figures.shapes import Box, Text
from selene_arm.figures.son_and_dic import dic_pictures, son_pictures
from selene_arm.figures.style import Look
from selene_arm.figures.utility_lattice import UtilityLattice
from selene_arm.widgets.fewer_passes import explore_border, step_through_dic, step_through_son
from tests import oracle
from tests.oracle import letters
from tests.views.test_lattice_figures import covered

DB = letters("abc abcd abc ac acd abcd ab ab bc abcd abc abc")


def texts(diagram):
    return {shape.text: shape for shape in diagram.shapes if isinstance(shape, Text)}


def boxes(diagram):
    return [shape for shape in diagram.shapes if isinstance(shape, Box)]


def test_son_shows_local_results_first_and_the_totals_last():
    steps = son_pictures(trace_son(DB, 0.5, partitions=3))
    names = {title.x: name for name, title in texts(steps[0]).items()}

    def row(step, number, look):
        entries = (box for box in boxes(steps[step]) if box.id.startswith(f"counter-{number}-"))
        return {names[box.frame.x]: box.lines[0] for box in entries if box.look is look}

    assert row(1, 1, Look.LIGHT) == {"".join(s): str(n) for s, n in oracle.frequent(DB[4:8], 2).items()}
    assert row(1, 2, Look.LIGHT) == row(1, 1, Look.PLAIN) == {}
    assert row(-1, 3, Look.FREQUENT) == {"".join(s): str(n) for s, n in oracle.frequent(DB, 6).items()}
    assert set(row(-1, 3, Look.RARE)) == {"d", "ad", "cd", "acd"}


def test_dic_shows_a_counter_from_the_middle_of_a_pass_round_to_its_start():
    last = dic_pictures(trace_dic(DB, 0.5, blocks=4))[-1]
    titles = texts(last)
    row = {int(box.id.split("-")[2]): box for box in boxes(last) if box.frame.y == titles["{a, c}"].y}
    assert {column: box.lines[0] for column, box in row.items()} == {2: "0", 3: "3", 4: "6", 5: "9"}
    assert [title for title in titles if title.startswith("Pass")] == ["Pass 1", "Pass 2", "Pass 3"]
    assert row[3].frame.x < titles["Pass 2"].x < row[4].frame.x


@pytest.mark.parametrize("size", [1, 2, 4, 8, 12])
def test_the_lattice_shows_toivonens_first_attempt(size):
    view = BorderLattice(DB, 0.5, None, seed=1)
    looks = {box.look for box in boxes(view.draw(size, margin=0))}
    assert (Look.ALARM in looks) == (toivonen(DB, 6, sample_size=size, margin=0, seed=1).passes > 1)
    assert Look.ALARM in looks or Look.MISSED not in looks


def test_the_static_picture_follows_the_controls():
    border = explore_border(DB, 0.5)
    border.sample_size = 12
    assert "No alarm, so the answer is complete: 7 itemsets" in border.picture().alt
    steps = step_through_son(trace_son(DB, 0.5, partitions=3))
    steps.step = 7
    assert "11 candidates = 7 frequent + 4 false positives" in steps.picture().alt


def test_a_users_text_stays_text():
    db = [("<b>", "$5 $off"), ("<b>",), ("<b>", "$5 $off")]
    for view in (step_through_son(trace_son(db, 0.5)), step_through_dic(trace_dic(db, 0.5))):
        assert "&lt;b&gt;" in view.scene["html"]
        assert "$5 $off" in view.scene["html"]


def test_too_many_counters_to_draw_are_refused():
    with pytest.raises(ValueError, match="1 to 32 candidates, but there are 35"):
        son_pictures(trace_son(arm.datasets.grocery(), 0.2))
    with pytest.raises(ValueError, match="1 to 32 counters"):
        dic_pictures(trace_dic(arm.datasets.grocery(), 0.2))


def test_utility_lattice_shows_a_high_itemset_under_low_subsets():
    diagram = UtilityLattice([{"gin": 20, "lime": 1}, {"lime": 3, "ice": 1}]).draw(21)
    drawn = {box.lines[0]: box for box in boxes(diagram)}
    assert drawn["gin, lime"].lines[-1] == "21 ≤ 21"
    assert drawn["gin, lime"].look is Look.FREQUENT
    assert drawn["gin"].look is drawn["lime"].look is Look.RARE
    assert {box.lines[0] for box in covered(diagram, "-kept")} == {"gin", "lime", "gin, lime"}


def test_seasons_are_drawn_with_a_marker_where_the_rule_holds():
    found = rules_by_season(letters("xy xy xy c c c"), [*"SSWWWW"], 0.5)
    (line,) = draw_seasons(found, [(("x",), ("y",))]).axes[0].lines
    assert (list(line.get_ydata()), line.get_markevery()) == ([1, 0.25], [True, False])


def test_the_border_view_of_lesson_12_names_both_its_alarms():
    numbered = arm.datasets.synthetic(T=3, I=2, D=1000, n_items=5, n_patterns=8, seed=8)
    view = explore_border([["ABCDE"[item] for item in basket] for basket in numbered], min_support=0.15)
    assert "Alarms: {E} and {B, C} are frequent" in view.drawing().caption


def test_a_still_border_shows_the_itemsets_just_outside():
    boxes = [
        s
        for s in border_diagram(arm.trace_border(letters("ab c"), list("abcd"))).shapes
        if getattr(s, "look", None) is Look.RARE
    ]
    assert ["".join(box.lines) for box in boxes] == ["d✗", "ac✗", "bc✗"]
