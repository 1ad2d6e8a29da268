"""The controls: what a tap or a key does, and what each shows before and after Check."""

from dataclasses import replace
from random import Random

import pytest

import selene_arm as arm
from selene_arm.practice.forms.choosing import control_for
from selene_arm.practice.homework.student import read_back
from selene_arm.practice.questions.parts import ChoicePart
from selene_arm.practice.tutor import record
from selene_arm.practice.tutor.choosing import question_of
from selene_arm.practice.tutor.history import Event, Outcome
from selene_arm.practice.tutor.record import Record
from tests.practice.form_driver import Page

APRIORI = "apriori/medium/101"


@pytest.fixture(autouse=True)
def new_learner(monkeypatch):
    monkeypatch.setattr(record, "_record", Record())


def drill_on(task):
    record.current_record().add(Event(task, "begun"))
    kind, difficulty, _ = task.split("/")
    return Page(arm.drill(kind, difficulty=difficulty))


def answers(page):
    return page.view.sheet.form.answers()


@pytest.mark.parametrize("kind", arm.question_kinds())
@pytest.mark.slow
def test_every_kind_is_solved_with_taps_and_digits_alone(kind):
    page = Page(drill := arm.drill(kind, difficulty="easy"))
    for part in drill.sheet.question.parts:
        page.touch(part, part.answer, f"{drill.sheet.task}/{part.label}")
    assert "data-outcome" not in page.html
    assert "Solved unaided" in page.tap("Check").text


@pytest.mark.parametrize("kind", arm.question_kinds())
def test_an_empty_control_is_the_same_whatever_the_right_answer(kind):
    for part in arm.make_question(5, kind=kind).parts:
        for wrong in part.mistakes.values():
            other = replace(part, right=type(part.right)(wrong) if isinstance(part.right, int) else wrong)
            assert control_for(other, "x").html({}) == control_for(part, "x").html({})


def test_no_control_shows_the_order_that_a_question_asks_for():
    page = drill_on("fp_growth/medium/107")
    for label in ("Order", "Tree", "Base", "Conditional", "Itemsets"):
        keys = [text for text in page.having("data-act", f"fp_growth/medium/107/{label}") if text.isalpha()]
        keys = [key for key in keys if key not in ("Add", "none", "root", "Remove")]
        assert keys and keys == sorted(keys, key=lambda key: (len(key), key))
        assert all(list(key) == sorted(key) for key in keys)
    assert (
        "{a, b, c, d, e}: 1"
        in page.type("fp_growth/medium/107/Base", "edcba 1").view.sheet.form.answers()["Base"]
    )


def test_typed_text_becomes_chips_and_what_is_not_read_stays_with_its_reason():
    page, box = drill_on(APRIORI), f"{APRIORI}/F2"
    page.tap("{c, d}", box).type(box, "ab 3; xy; ac")
    assert answers(page) == {"F2": "{c, d}; {a, b}: 3; {a, c}"}
    assert page.enter(box).held(box) == "xy"
    assert "Not read: “xy”" in page.text
    assert "Not checked until all of it can be read: F2" in page.tap("Check").text
    assert "data-outcome" not in page.html
    assert arm.progress().questions["apriori"] == []


def test_only_enter_in_an_empty_box_checks_a_list():
    page, box = drill_on(APRIORI), f"{APRIORI}/F1"
    assert "Not yet" not in page.type(box, "a").enter(box).text
    assert "Not yet" in page.enter(box).text


def test_the_lattice_shows_each_outcome_and_a_fault_lights_its_cause():
    page, right = drill_on(APRIORI), question_of(APRIORI).answers()
    for label in ("F1", "F2", "C3"):
        page.type(f"{APRIORI}/{label}", right[label])
    page.type(box := f"{APRIORI}/Pruned", "abe, abc, ade").tap("Check")
    assert page.having("data-outcome", box) == {
        "abe": "right",
        "ade": "right",
        "abc": "wrong",
        "ace": "missing",
    }
    assert page.having("data-earlier", box)["abd"] == "joined"

    page.tap("{a, c, e}", box)
    assert "{a, c, e} is missing: {c, e} is not frequent" in page.text
    assert list(page.having("data-cause", box)) == ["ce"]
    page.tap("{a, c, e}", box)
    assert "{a, c, e}" in answers(page)["Pruned"]


def test_a_wrong_count_lights_the_baskets_that_hold_the_itemset():
    page, box = drill_on(APRIORI), f"{APRIORI}/F1"
    page.type(box, question_of(APRIORI).answers()["F1"]).enter(box)
    page.type(page.find("Count of {a}", box)["name"], "1").tap("Check")
    lit = [element["aria-label"] for element in page.elements if "data-cause" in element]
    assert len(lit) == question_of(APRIORI).count(("a",))
    assert all("a" in name.partition(":")[2] for name in lit)


def test_a_verdict_goes_when_its_answer_or_one_that_it_follows_from_changes():
    page, f1 = drill_on(APRIORI), f"{APRIORI}/F1"
    page.type(f1, "a, b, c, d").type(f"{APRIORI}/F2", "ab, ac, ad, bc, bd, cd").tap("Check")
    form = page.view.sheet.form
    assert (form.controls["F1"].state, form.controls["F2"].state) == ("wrong", "follows")
    page.tap("Remove {a}", f1)
    assert (form.controls["F1"].state, form.controls["F2"].state) == ("unchecked", "unchecked")
    assert "data-outcome" not in page.html + arm.drill("apriori").html()


def test_a_tree_grows_as_baskets_are_inserted_and_loses_a_whole_branch():
    page, box = drill_on("fp_growth/medium/107"), "fp_growth/medium/107/Tree"
    for name in ("b", "a", "e", "Back to root", "b", "d", "Back to root", "b", "a"):
        page.tap(name, box)
    assert answers(page)["Tree"] == "(b: 3, a: 2, e: 1); (b: 3, d: 1)"
    assert answers(page.tap("Remove a and all below it", box))["Tree"] == "(b: 3, d: 1)"


def test_half_a_rule_is_not_checked_and_a_whole_one_needs_no_add():
    page, box = drill_on(APRIORI), f"{APRIORI}/Rules"
    assert "Not checked until" in page.tap("If a", box).tap("Check").text
    page.tap("then b", box).tap("Check")
    assert answers(page) == {"Rules": "{a} → {b}"}


def test_a_basket_is_ticked_off():
    page = drill_on(APRIORI)
    first, second = (
        e["aria-label"] for e in page.elements if e.get("aria-label", "")[:9] in ("Basket 1:", "Basket 2:")
    )
    assert "1 ticked" in page.tap(first).tap(second).tap(first).text
    assert "ticked" not in page.tap("1 ticked · clear").text


def test_a_number_shows_its_value():
    page = drill_on("measures/medium/103").type("measures/medium/103/Confidence", "2/8*100 = 25%")
    assert [element["text"] for element in page.elements if element["tag"] == "output"].count("= 0.25") == 1


def test_a_claims_quantities_follow_the_grid():
    page = Page(drill := arm.drill("claim"))
    (part,) = drill.sheet.question.parts
    page.tap(f"Basket 1 holds {part.items[0]}").tap(f"Basket 1 holds {part.items[1]}").tap("One fewer")
    for name, value in part.quantities([part.items[:2], ()]):
        assert f"{name}: {value}" in page.text


@pytest.mark.parametrize("kind", arm.question_kinds())
@pytest.mark.slow
def test_after_any_taps_the_text_is_read_whole_and_comes_back_tomorrow(kind):
    page, dice = Page(drill := arm.drill(kind, difficulty="easy")), Random(kind)
    for _ in range(12):
        buttons = [e for e in page.elements if e["tag"] == "button" and "disabled" not in e]
        button = dice.choice([b for b in buttons if " " in b["data-act"] or b["data-act"] == "check"])
        page.send(button["data-act"], button.get("data-value", ""))
    assert not drill.sheet.question.mark(answers(page)).unread
    if arm.progress().questions[kind] != [Outcome.UNAIDED]:
        assert arm.drill(kind, difficulty="easy").sheet.form.answers() == answers(page)


def test_long_names_are_tapped_too_and_stay_text():
    names = ["<b>tea</b>", "whole milk", "I10", "jam & co", "egg"]
    for part in arm.make_question(3, kind="apriori", theme=names).parts:
        control = control_for(part, "x")
        control.load(part.answer)
        assert not control.problems and "<b>tea" not in control.html({})
        assert part.read(control.text).value == part.read(part.answer).value


def test_the_read_back_shows_chips_and_no_verdict():
    html = read_back(question_of(APRIORI), "F2: ab 3, de, zz")._repr_html_()
    assert ">{a, b}: 3</span>" in html and ">{d, e}</span>" in html and "“zz”" in html
    assert "✓" not in html and "✗" not in html


def test_a_count_that_is_not_read_holds_up_its_part_and_is_kept():
    page, box = drill_on(APRIORI), f"{APRIORI}/F1"
    count = page.tap("{a}", box).find("Count of {a}", box)["name"]
    assert "Not checked until" in page.type(count, "3x").tap("Check").text
    assert page.held(count) == "3x"
    assert Page(arm.drill("apriori")).held(box) == "{a}: 3x"


def test_a_row_of_counts_is_typed_whole_or_given_place_by_place():
    page = Page(drill := arm.drill("pcy"))
    control = drill.sheet.form.controls["Buckets"]
    page.type(page.find("Count of bucket 1")["name"], "4")
    assert control.text.startswith("?, 4, ?")
    assert arm.drill("pcy").sheet.form.controls["Buckets"].value == control.value
    page.type(control.name, control.part.answer).enter(control.name).enter(control.name)
    assert control.state == "right"


def test_several_options_are_ticked_and_unticked():
    part = ChoicePart("Pick", 1, "", ("x", "z"), options=["x", "y", "z"], several=True)
    control = control_for(part, "pick")
    for key, text in [("2", "z"), ("1", "y"), ("0", "x"), ("1", "")]:
        control.edit(key, text)
    assert control.text == part.answer and control.html({}).count("checked") == 2
