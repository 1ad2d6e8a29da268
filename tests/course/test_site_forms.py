"""The forms on the site's exercises, drill page and homework, with the browser's storage as a dictionary."""

import base64
import json

import pytest

import selene_arm as arm
from selene_arm.cli import main
from selene_arm.course.browser.homework import HandIn, Questions
from selene_arm.course.browser.tutor import DrillPage, ExerciseView, Hints, ProgressView
from selene_arm.practice.exercise import find_exercise
from selene_arm.practice.homework.assignment import Assignment
from selene_arm.practice.tutor import record
from selene_arm.practice.tutor.history import Outcome
from selene_arm.practice.tutor.record import Record
from selene_arm.practice.tutor.syllabus import LESSONS
from tests.practice.form_driver import Page

SHOP_LESSONS = (8, 10)  # whose answers are mined from a large file
WITH_VALUES = [n for lesson in LESSONS if lesson.number not in SHOP_LESSONS for n in lesson.exercises]


@pytest.fixture(autouse=True)
def store(monkeypatch):
    monkeypatch.setattr(record, "_record", store := Record())
    return store


def opened(view):
    return Page(view).send("show")


@pytest.mark.slow
def test_every_exercise_with_a_value_is_solved_with_taps_and_digits():
    for number in WITH_VALUES:
        if part := find_exercise(number).part:
            page = Page(view := ExerciseView(number))
            page.touch(view.forms()[0].current.part, part.answer, None)
            assert "✓ Correct" in page.tap("Check").text, number


def test_a_verdict_comes_back_only_with_the_answer_that_it_belongs_to():
    opened(ExerciseView("0.1")).type("exercise/0.1", "3").enter("exercise/0.1")
    page = opened(ExerciseView("0.1"))
    assert "✓ Correct" in page.text
    assert "✓" not in page.type("exercise/0.1", "4").text + opened(ExerciseView("0.1")).text
    page.tap("Check")
    assert "✗ Not yet" in opened(ExerciseView("0.1")).text


def test_an_exercise_keeps_back_what_is_missing_and_its_solution():
    page = opened(ExerciseView("4.1")).type("exercise/4.1", "none").tap("Check")
    assert "Not yet" in page.text and 'data-outcome="missing"' not in page.html and "<pre" not in page.html
    assert "<pre" in page.send("solution").html
    page.type("exercise/4.1", find_exercise("4.1").part.answer).enter("exercise/4.1")
    assert arm.progress().exercises["4.1"] is Outcome.AFTER_SOLUTION


def test_the_solution_of_a_code_exercise_is_recorded_when_it_is_unfolded():
    page = opened(Hints("4.3"))
    assert "Hint 1" in page.text and "<pre" not in page.html
    assert "<pre" in page.send("solution").html
    assert arm.progress().exercises["4.3"] is Outcome.UNSOLVED


@pytest.mark.parametrize(("number", "text"), [("0.1", "3 of 5"), ("4.1", "I1 I2 I3\nand so on")])
def test_an_answer_that_release_2_stored_opens_as_it_was_typed(store, number, text):
    store.work[f"exercise/{number}"] = text
    assert opened(ExerciseView(number)).held(f"exercise/{number}") == text
    assert not store.changed


def test_half_a_mock_exam_is_in_the_stored_work_and_in_progress(store, monkeypatch):
    monkeypatch.setattr("selene_arm.practice.tutor.progress._IS_ON_SITE", True)
    page = Page(DrillPage()).send("open", "kind=exam").tap("{a}")
    assert list(store.changed.values()).count("{a}") == 1
    assert opened(DrillPage()).html == page.html
    assert 'in progress. <a href="drill.html#kind=exam' in ProgressView().html()


def test_an_address_that_the_drill_page_does_not_offer_is_named():
    assert "sets kind to “fp”" in Page(DrillPage()).send("open", "kind=fp").text


@pytest.fixture
def settings(tmp_path):
    main(["assign", "--kinds", "candidates", "measures", "--exercises", "0.3", "--out", str(tmp_path / "hw")])
    return json.loads((tmp_path / "hw" / "assignment.json").read_bytes())


def downloaded(page):
    return base64.b64decode(page.reply["download"]["data"]).decode()


@pytest.mark.slow
def test_homework_is_kept_by_student_and_unread_text_is_not_handed_in_unnoticed(store, settings):
    hand_in = Page(HandIn(settings))
    assert "Type your student id" in hand_in.tap("Download my notebook").text
    store.work[f"homework/{Assignment.from_data(settings).id}/s1/2/Lift"] = "3/4"  # as release 0.2 kept it
    page = opened(Questions(settings)).type("student", "S1").type("1/Joined", "abcd; what")
    assert page.held("2/Lift") == "3/4" and "data-outcome" not in page.html
    assert page.type("student", "s2").held("1/Joined") == "" and "type that one again" in page.text
    page.type("student", "s1")

    assert "Question 1, Joined: “what”" in hand_in.tap("Download my notebook").text
    assert "download" not in hand_in.reply
    notebook = downloaded(hand_in.tap("Download anyway"))
    assert "what" in notebook and "'Lift': '3/4'" in notebook
    assert "Exercise 0.3: you have not written its code yet" in hand_in.text
    page.enter("1/Joined").type("1/Joined", "")
    assert "'Joined': '{a, b, c, d}'" in downloaded(hand_in.tap("Download my notebook"))
