"""What the players are sent, read as the browser reads it."""

import ipywidgets
import pytest
from hypothesis import given, settings

import selene_arm as arm
from tests import oracle
from tests.oracle import databases
from tests.views.playing import shown

GROCERY = arm.datasets.grocery()


def tips(state, look):
    return [
        state[gid, "data-tip"] for (gid, part), value in state.items() if (part, value) == ("data-look", look)
    ]


@settings(max_examples=6)
@given(databases.filter(any))
def test_every_slider_position_shows_the_right_itemsets_and_rules(db):
    player = arm.explore_lattice(db)
    for count in range(1, len(db) + 1):
        blue = {tip.split(" is ")[0] for tip in tips(shown(player, min_support=count / len(db)), "FREQUENT")}
        assert {name for name in blue if "→" not in name and name} == {
            "{" + ", ".join(z) + "}" for z in oracle.frequent(db, count)
        }
        for twentieths in range(0, 21, 4):
            rows = player.scene["table"]["rows"]
            listed = sum(
                count / len(db) <= s and twentieths / 20 <= c for s, c in (row["ends"] for row in rows)
            )
            assert listed == len(oracle.rules(db, count, oracle.Fraction(twentieths, 20)))


def test_a_threshold_between_stops_or_with_rounding_noise():
    player = arm.explore_lattice(GROCERY, 0.4)
    tallies = [shown(player, min_support=s)["itemset-tally", "html"] for s in (0.41, 0.1 * 6, 0.61)]
    assert ["<b>8</b> frequent" in tally for tally in tallies] == [True, True, False]


def test_thresholds_link_to_other_widgets_and_the_picture_follows():
    player, slider = arm.explore_lattice(GROCERY, 0.4), ipywidgets.FloatSlider(0.4, min=0, max=1)
    ipywidgets.link((slider, "value"), (player, "min_support"))
    slider.value = 0.8
    data, _ = player._repr_mimebundle_()
    assert "3 are frequent" in data["text/plain"] and "<img" in data["text/html"]


def test_whole_number_thresholds_still_slide():
    player = arm.explore_lattice(GROCERY, 1, 1)
    player.min_support = player.min_confidence = 0.4
    assert "17 are frequent" in player.picture().alt


def test_rule_builder_measures():
    state = shown(arm.build_rule(GROCERY, (("cereal",), ("bread",))))
    assert [state[name, "text:-1"] for name in ("support", "confidence", "lift")] == [
        *("2/5 = 0.4", "2/3 = 0.667", "2/3 ÷ 4/5 = 0.833")
    ]


def test_save_html_leaves_other_files_alone(tmp_path):
    player, page = arm.explore_growth(), tmp_path / "page.html"
    player.save_html(page)
    player.d = 9
    assert "&quot;d&quot;: 9" in player.save_html(page).read_text(encoding="utf-8")
    page.write_text("my notes", encoding="utf-8")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        player.save_html(page)
    assert page.read_text(encoding="utf-8") == "my notes"


def test_source_is_shown_without_its_examples():
    shown_source = arm.show_source(arm.merge_itemsets)._repr_markdown_()
    assert '"""The union of two itemsets."""' in shown_source and ">>>" not in shown_source
