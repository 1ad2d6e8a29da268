"""By keyboard alone: plain keys work a view, and JupyterLab keeps its chords."""

import pytest
from playwright.sync_api import expect

import selene_arm as arm

pytestmark = pytest.mark.slow

CELLS = [
    "arm.explore_rules(arm.datasets.grocery(), 0.4, 0.5, min_lift=0)",
    "arm.explore_lattice(arm.datasets.grocery(), 0.4)",
    "# the next cell",
]


@pytest.fixture(scope="module")
def page(show_in_lab):
    return show_in_lab(*CELLS)


def test_the_arrows_go_through_the_rules_and_enter_opens_one(page):
    rows, card = page.locator(".arm-rules-scroll tbody tr"), page.locator(".arm-rules-card")
    rows.first.press("ArrowDown")
    expect(rows.nth(1)).to_be_focused()
    page.keyboard.press("Enter")
    card.get_by_role("button", name="Close").press("Enter")
    expect(card).to_have_count(0)
    expect(rows.nth(1)).to_be_focused()


def test_the_last_page_keeps_the_focus(page):
    page.get_by_role("button", name="Next →").press("Enter")
    expect(page.get_by_text("26 to 40 of 40")).to_be_visible()
    expect(page.get_by_role("button", name="← Back")).to_be_focused()


def test_the_arrows_work_a_menu(page):
    page.get_by_label("best by").press("ArrowUp")
    expect(page.get_by_label("best by")).to_have_value("confidence")


def test_shift_enter_still_runs_cells_after_a_slider(page):
    slider = page.locator(".arm-player").get_by_label("minsup")
    slider.click()
    slider.press("End")
    expect(page.locator(".arm-player")).to_contain_text("0 frequent")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-CodeCell").last).to_contain_class("jp-mod-active")


@pytest.mark.parametrize(("place", "typed", "shown"), [(0, "3/5", "8 frequent"), (1, "50%", "0.5")])
def test_enter_takes_a_typed_threshold(page, place, typed, shown):
    box = page.locator(".arm-player .arm-typed").nth(place)
    box.click()
    page.keyboard.press("Control+a")
    page.keyboard.type(typed)
    page.keyboard.press("Enter")
    expect(box).to_be_focused()
    if place == 0:
        expect(page.locator(".arm-player")).to_contain_text(shown)
    else:
        expect(box).to_have_value(shown)
        expect(page.get_by_role("button", name="Rules", exact=True)).to_have_attribute("aria-pressed", "true")


def test_a_number_that_is_typed_into_a_view_is_used_exactly(show_in_lab):
    def enter(view, name, text, key="Enter"):
        box = view.get_by_role("textbox", name=name)
        box.click()
        page.keyboard.press("Control+a")
        page.keyboard.type(text)
        page.keyboard.press(key)
        return box

    def expect_rules(min_lift):
        rules = arm.association_rules(arm.datasets.titanic(), 0.0051, 0.3, min_lift=min_lift)
        expect(explorer.get_by_role("status")).to_contain_text(f"{len(rules)} rules, each in")

    page = show_in_lab(
        "arm.explore_rules(arm.datasets.titanic())",
        "arm.widgets.explore_contingency(arm.ContingencyTable(150, 50, 650, 150))",
    )
    explorer, table = page.locator(".jp-OutputArea").all()
    expect(enter(explorer, "support", "0.0051")).to_have_value("0.0051")
    expect(enter(explorer, "confidence", "30%", "Tab")).to_have_value("0.3")
    expect(lift := enter(explorer, "lift", "1.52")).to_have_value("1.52")
    expect_rules(1.52)
    expect(enter(explorer, "support", "40")).to_have_value("0.0051")
    expect(explorer.get_by_text("“40” was not used")).to_be_visible()
    explorer.get_by_role("slider", name="lift").press("ArrowLeft")
    expect(lift).to_have_value("1.5")
    page.keyboard.press("Home")
    expect(lift).to_have_value("any")
    expect_rules(0)
    enter(table, "both", "301")
    expect(table.locator("svg text", has_text="301").first).to_be_visible()
