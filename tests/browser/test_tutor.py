"""The drill by keyboard, in a learner's folder in real JupyterLab, and by touch on a phone's page."""

import pytest
from playwright.sync_api import expect

import selene_arm as arm
from selene_arm.practice.tutor import record
from selene_arm.practice.tutor.choosing import Scope, fresh_task, question_of
from selene_arm.practice.tutor.history import History, Outcome
from selene_arm.practice.tutor.record import COURSE_FILE, FolderRecord, Record
from selene_arm.widgets.view import SCRIPT, STYLE
from tools.jupyter_browser import KERNEL, command, run_all, wait_for_kernel
from tools.tapping import answer_by_touch

pytestmark = pytest.mark.slow
CELLS = [
    "import selene_arm as arm\narm.drill('candidates')",
    "arm.check('0.1', 99)",
    "arm.drill(['measures'], exam=True)",
]
TASK = fresh_task(History(""), "candidates", Scope([]))
EXAM_TASK = fresh_task(History(""), "measures", Scope([]), is_exam=True)


@pytest.fixture(scope="module")
def page(lab):
    (lab.folder / COURSE_FILE).touch()
    with lab.notebook(CELLS) as page:
        run_all(page)
        yield page
    (lab.folder / COURSE_FILE).unlink()


def history(lab):
    return FolderRecord(lab.folder).history()


def run_cell(page, place):
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {place}")
    command(page, "notebook:run-cell")


def test_a_question_is_solved_by_keyboard_and_no_key_reaches_the_notebook(page, lab):
    drill, keys = page.locator(".arm-drill").first, page.keyboard
    boxes, (joined, pruned, kept) = drill.locator("textarea"), question_of(TASK).answers().values()
    boxes.first.click()
    keys.type("dd x m 00")  # each is a shortcut of the notebook's
    keys.press("Enter")
    expect(drill).to_contain_text("Not read")
    keys.press("Control+a")
    keys.type(joined)
    keys.press("Enter")
    keys.press("Enter")
    expect(boxes.nth(1)).to_be_focused()
    expect(boxes.first).to_have_value("")
    keys.type(pruned)
    keys.press("Tab")
    keys.type(kept)
    keys.press("Enter")
    keys.press("Enter")
    expect(drill).to_contain_text("Solved unaided")
    expect(page.locator(".jp-CodeCell")).to_have_count(len(CELLS))
    assert history(lab).of(TASK).outcome is Outcome.UNAIDED

    expect(drill.get_by_role("button", name="Another like this")).to_be_focused()
    keys.press("Enter")
    expect(drill.get_by_role("listitem")).to_have_count(0)
    keys.press("Tab")
    expect(boxes.first).to_be_focused()


def test_what_is_typed_while_text_turns_into_chips_stays(page):
    drill, keys = page.locator(".arm-drill").first, page.keyboard
    boxes = drill.locator("textarea")
    boxes.first.click()
    keys.type("abcd\nabce\nhalf an ans")
    expect(drill.get_by_role("listitem")).to_have_count(2)
    drill.get_by_role("button", name="{a, b, d, e}").nth(1).click()
    expect(drill.get_by_role("listitem")).to_have_count(3)
    expect(boxes.first).to_have_value("half an ans")


def test_a_solution_that_is_unfolded_from_a_verdict_is_recorded(page, lab):
    verdict = page.locator(".jp-OutputArea-output").nth(1)
    expect(verdict).to_contain_text("Not yet")
    expect(verdict.locator("pre")).to_have_count(0)
    for fold in verdict.locator("summary").all():
        assert not history(lab).of("0.1").has("solution")
        fold.press("Enter")
    expect(verdict.locator("pre")).to_be_visible()
    assert history(lab).of("0.1").has("solution")


def test_after_a_restart_the_drill_and_half_a_mock_exam_go_on_where_they_were(page):
    drill, exam = page.locator(".arm-drill").first, page.locator(".arm-drill").last
    exam.get_by_role("textbox").first.press_sequentially("1+1")
    expect(exam).to_contain_text("= 2")
    page.evaluate(f"async () => {{ await {KERNEL}.restart() }}")
    wait_for_kernel(page)
    expect(drill).to_have_css("opacity", "0.4")
    command(page, "notebook:clear-all-cell-outputs")
    run_cell(page, 0)
    run_cell(page, 2)
    expect(drill).to_contain_text("You stopped in the middle")
    expect(drill.get_by_role("listitem")).to_have_count(3)
    expect(drill.locator("textarea").first).to_have_value("half an ans")
    expect(exam.get_by_role("textbox").first).to_have_value("1+1")


def test_a_mock_exam_is_marked_only_when_it_is_handed_in(page):
    exam, keys = page.locator(".arm-drill").last, page.keyboard
    *numbers, verdict = question_of(EXAM_TASK).answers().values()
    exam.get_by_role("textbox").first.select_text()
    for number in numbers:
        keys.type(f"{number}\n")
    expect(exam.get_by_role("radio").first).to_be_focused()
    keys.press("Space")
    for _ in range(question_of(EXAM_TASK).parts[-1].options.index(verdict)):
        keys.press("ArrowDown")
    keys.press("Enter")
    expect(exam.get_by_role("button", name="Hand in")).to_be_focused()
    expect(exam).not_to_contain_text("Correct")
    keys.press("Enter")
    expect(exam).to_contain_text("you have 10 of 10 marks")


@pytest.mark.parametrize("kind", ["claim", "measures", "pcy"])
def test_a_question_is_solved_by_touch_on_a_phone(browser, monkeypatch, kind):
    monkeypatch.setattr(record, "_record", Record())
    drill = arm.drill(kind, difficulty="easy")
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as phone:
        page = phone.new_page()
        page.expose_function("send", drill.handle)
        page.set_content(
            f'<meta name="viewport" content="width=device-width"><style>{STYLE}{drill.css}</style>'
            f"<main>{drill.html()}</main>"
            f'<script>{SCRIPT}; mountView(document.querySelector("main"), send)</script>'
        )
        for control, part in zip(page.locator(".arm-part").all(), drill.sheet.question.parts, strict=True):
            answer_by_touch(control, part, part.answer)
        page.get_by_role("button", name="Check").tap()
        expect(page.get_by_role("status").last).to_contain_text("Solved unaided")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
