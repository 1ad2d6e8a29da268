"""The lattices under a mouse, a finger and the keyboard, on saved pages and on a laptop's JupyterLab."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

import selene_arm as arm
from tools.jupyter_browser import PROJECTOR, run_all, scroll_to

pytestmark = pytest.mark.slow

GROCERY = arm.datasets.grocery()
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
BREAD_AND_CHEESE = "i-02"


@pytest.fixture(scope="module")
def show(browser, tmp_path_factory):
    errors = []
    with browser.new_context() as laptop, browser.new_context(**PHONE) as phone:
        pages = {False: laptop.new_page(), True: phone.new_page()}
        for page in pages.values():
            page.set_default_timeout(30_000)
            page.on("pageerror", errors.append)

        def show(view, on_phone=False):
            page = pages[on_phone]
            page.set_viewport_size(PHONE["viewport"] if on_phone else PROJECTOR)
            page.mouse.move(0, 0)
            page.goto(view.save_html(tmp_path_factory.mktemp("saved") / "view.html").as_uri())
            return page

        yield show
    assert errors == []


def part(page, name):
    return page.locator(f'[data-id="{name}"]')


def boxes(page, look):
    return page.locator(f'g[data-id][data-look="{look}"]:visible')


def lit_edges(page):
    return (page.locator("[data-cone-edges]").first.get_attribute("d") or "").count("M")


def test_a_cone_lights_up_and_a_click_keeps_it_under_the_slider(show):
    page = show(arm.explore_lattice(GROCERY, 0.4))
    cone = page.locator('[data-lit="cone"]')
    part(page, BREAD_AND_CHEESE).hover()
    expect(cone).to_have_count(15)
    assert lit_edges(page) == 32  # those of a cube of four dimensions
    part(page, BREAD_AND_CHEESE).click()
    page.get_by_label("minsup").hover()
    expect(part(page, "tip")).to_contain_text("rules out its 15 supersets")
    page.get_by_label("minsup").press("ArrowLeft")
    expect(part(page, "tip")).to_contain_text("{bread, cheese} is frequent")
    assert (cone.count(), lit_edges(page)) == (2, 2)
    part(page, "itemset-view").press("Escape")
    expect(cone).to_have_count(0)


def test_the_keys_go_down_the_rows_and_open_the_rules(show):
    page = show(arm.explore_lattice(GROCERY, 0.4, folded=True))
    for key in ("ArrowRight", "ArrowDown"):
        part(page, "folded-view").press(key)
    expect(part(page, "tip")).to_contain_text("Its 2 subsets must be frequent too")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(part(page, "tip")).to_contain_text("its confidence is")


@pytest.mark.parametrize(
    ("typed", "baskets", "frequent"),
    [("0.4000001", 3, 8), ("40%", 2, 17), ("3/5", 3, 8), ("0,61", 4, 3), (".2", 1, 35)],
)
def test_a_typed_minsup_is_used_exactly(show, typed, baskets, frequent):
    page = show(arm.explore_lattice(GROCERY, 1))
    page.get_by_label("or type a number").first.fill(typed)
    page.keyboard.press("Enter")
    expect(part(page, "min_support-hint")).to_have_text(f"{baskets} of 5 baskets")
    expect(boxes(page, "FREQUENT")).to_have_count(frequent)


def test_a_typed_minconf_is_not_rounded_and_nonsense_changes_nothing(show):
    page = show(arm.explore_lattice(GROCERY, 0.4, itemset=("cheese", "milk", "yogurt")))
    box = page.get_by_label("or type a number").last
    for typed, strong in (("2/3", 4), ("0.6667", 3), ("75", 3), ("high", 3), ("", 3)):
        box.fill(typed)
        box.press("Enter")
        expect(boxes(page, "FREQUENT")).to_have_count(strong)
        complaint = box.evaluate("box => box.validationMessage")
        assert ("Type a number from 0 to 1" in complaint) == (typed in ("75", "high", ""))


def test_changing_the_pace_keeps_the_place(show):
    page = show(arm.step_through(arm.datasets.all_electronics(), min_count=2))
    page.get_by_role("button", name="Next").click()
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="One candidate at a time").click()
    expect(part(page, "caption")).to_contain_text("Level 2, filter")
    page.keyboard.press("ArrowRight")
    expect(part(page, "caption")).to_contain_text("{1, 2} and {1, 3} share the prefix {1}")
    page.keyboard.press("Enter")
    expect(part(page, "caption")).to_contain_text("makes 6 candidates")


def test_on_a_phone_a_tap_stays_lit_and_the_candidate_stays_in_sight(show):
    page = show(arm.explore_lattice(GROCERY, 0.4), on_phone=True)
    part(page, BREAD_AND_CHEESE).tap()
    page.wait_for_timeout(300)
    expect(page.locator('[data-lit="cone"]')).to_have_count(15)
    part(page, BREAD_AND_CHEESE).tap()
    expect(page.locator('[data-lit="cone"]')).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page = show(arm.step_through(GROCERY, 0.4, by_candidate=True), on_phone=True)
    for counted in range(6):
        page.get_by_role("button", name="Next").tap()
        expect(part(page, f"i-{counted}")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    "options", [{}, {"folded": True}, {"itemset": ("bread", "cereal", "eggs", "milk"), "min_support": 0.2}]
)
def test_on_a_phone_every_box_fits_the_width_and_is_on_screen_with_its_sentence(show, options):
    page = show(arm.explore_lattice(GROCERY, **{"min_support": 0.4} | options), on_phone=True)
    expect(page.locator("svg[data-narrow]:visible")).to_have_count(1)
    drawn = page.locator("g[data-row]:visible")
    frames = drawn.evaluate_all("boxes => boxes.map(box => box.firstChild.getBoundingClientRect().toJSON())")
    assert all(0 < frame["left"] < frame["right"] < 390 and frame["height"] > 24 for frame in frames)
    for a, b in combinations(frames, 2):
        assert a["right"] < b["left"] or a["bottom"] < b["top"]
    for box in (drawn.first, drawn.nth(len(frames) * 3 // 4), drawn.last):
        box.tap()
        expect(part(page, "tip")).to_have_text(box.get_attribute("data-tip"))
        expect(part(page, "tip")).to_be_in_viewport(ratio=0.99)
        frame = box.bounding_box()
        assert 0 < frame["y"] < part(page, "tip").bounding_box()["y"] - frame["height"] + 1


def test_a_phone_that_is_turned_shows_the_whole_picture_again(show):
    wide = part(show(lattice := arm.explore_lattice(GROCERY, 0.6)), "itemset-pruned").get_attribute("d")
    lattice.min_support = 0.4
    page = show(lattice, on_phone=True)
    expect(page.locator("svg[data-narrow]")).to_have_count(1)
    page.get_by_label("minsup").press("ArrowRight")
    page.set_viewport_size({"width": 800, "height": 390})
    expect(part(page, "itemset-pruned")).to_have_attribute("d", wide)
    expect(page.locator("svg[data-narrow], svg [transform], .arm-key")).to_have_count(0)


@pytest.mark.parametrize("view", ["explore_lattice", "playground", "step_through"])
def test_in_jupyterlab_the_sentence_is_on_screen_with_the_top_of_the_picture(show_in_lab, view):
    code = "\n" * 19 + f"arm.{view}(arm.datasets.grocery(), 0.4)"
    page = show_in_lab(code, run=False)
    page.set_viewport_size({"width": 1280, "height": 800})
    run_all(page)
    if view == "step_through":
        page.get_by_role("slider", name="step").press("End")
    part(page, "i-0").click()
    expect(part(page, "tip")).to_contain_text("{bread}")
    for name in ("i-0", "tip"):
        expect(part(page, name)).to_be_in_viewport(ratio=0.99)


def test_a_box_and_its_explanation_fit_a_laptop_beside_the_side_bar(show_in_lab):
    page = show_in_lab("arm.explore_lattice(arm.datasets.grocery(), 0.4)", run=False)
    page.set_viewport_size({"width": 1366, "height": 768})
    page.evaluate("jupyterapp.shell.expandLeft()")
    run_all(page)
    scroll_to(page.locator(".arm-player"))
    for name in ("min_support-slider", "itemset-view", "tip"):
        expect(part(page, name)).to_be_in_viewport(ratio=0.99)
    assert part(page, "itemset-view").evaluate("view => view.scrollWidth === view.clientWidth")


@pytest.mark.parametrize(
    ("make", "slider"),
    [
        (lambda: arm.explore_lattice([range(7)]), "minconf"),
        (lambda: arm.widgets.explore_buckets(GROCERY, 0.4, n_buckets=[3, 5]), "buckets"),
    ],
)
def test_a_saved_notebook_says_to_run_the_cell_only_for_a_part_that_it_lacks(browser, make, slider):
    with browser.new_page() as page:
        page.set_content(make()._repr_mimebundle_()[0]["text/html"])
        expect(page.locator(".arm-picture svg")).to_be_visible()
        expect(part(page, "waiting")).to_be_hidden()
        page.get_by_role("slider", name=slider).press("End")
        expect(page.get_by_text("Run the cell to see this part.")).to_be_visible()
