"""The live views in real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from selene_arm.course.lessons import lessons
from tools.jupyter_browser import command, run_all

pytestmark = pytest.mark.slow

CELLS = [
    "db = arm.datasets.grocery()\nlattice = arm.explore_lattice(db, 0.4)\nlattice",
    "arm.step_through(db, 0.4, join='any_item')",
    "arm.predict_lattice(db, min_count=2, items=['bread', 'cheese', 'eggs', 'milk'])",
    "arm.build_rule(db)",
    "arm.playground(db, 0.4)",
    "odd = [['<b>', '$5 $off', '牛奶']]\narm.explore_lattice(odd)",
    "arm.frequent_itemsets(odd, 1)",
    "print('minsup is', lattice.min_support)\nlattice.min_support = 0.4",
]
CLICK_WITH_A_QUICK_TIMER = """button => {
    const real = setInterval;
    window.setInterval = (task, interval) => real(task, interval / 50);
    button.click();
    window.setInterval = real;
}"""
BLUE = "rgb(0, 114, 178)"


@pytest.fixture(scope="module")
def page(show_in_lab):
    page, errors = show_in_lab(*CELLS, run=False), []
    page.on("pageerror", lambda error: errors.append(error))
    run_all(page)
    yield page
    assert errors == []


def view(page, position):
    return page.locator(".arm-player").nth(position)


def boxes(player, look):
    return player.locator(f'g[data-id][data-look="{look}"]:visible')


def box(player, gid):
    return player.locator(f'[data-id="{gid}"]')


def test_minsup_moves_the_right_nodes_and_reaches_the_kernel(page):
    lattice = view(page, 0)
    region, cheese = box(lattice, "itemset-pruned"), box(lattice, "i-2")
    expect(boxes(lattice, "FREQUENT")).to_have_count(17)
    expect(cheese.locator("rect")).to_have_css("fill", BLUE)
    before = region.get_attribute("d")

    lattice.get_by_label("minsup").press("ArrowRight")
    blue = {" ".join(node.locator("text").all_text_contents()) for node in boxes(lattice, "FREQUENT").all()}
    assert blue == {
        *("bread 4", "cereal 3", "milk 4", "yogurt 4"),
        *("bread milk 3", "bread yogurt 3", "cereal milk 3", "milk yogurt 3"),
    }
    expect(cheese.locator("rect")).not_to_have_css("fill", BLUE)
    assert region.get_attribute("d") != before
    expect(lattice).to_contain_text("counts 13 of brute force's 63")
    expect(boxes(view(page, 4), "FREQUENT")).to_have_count(17)  # another lattice on the page is unmoved

    page.locator(".jp-InputArea").last.click()
    command(page, "notebook:run-cell")
    expect(page.get_by_text("minsup is 0.6")).to_be_visible()
    expect(boxes(lattice, "FREQUENT")).to_have_count(17)


def test_pointing_explains_and_clicking_opens_the_rules(page):
    lattice = view(page, 0)
    box(lattice, "i-024").hover()
    expect(box(lattice, "tip")).to_contain_text("never counted: {bread, cheese} is in only 1 basket")
    expect(lattice.locator(".arm-chips [data-lit]")).to_have_text(["#5 bread, cheese, milk, yogurt"])

    box(lattice, "i-245").click()
    lattice.get_by_role("button", name="Show its rules").click()
    assert [boxes(lattice, look).count() for look in ("FREQUENT", "RARE", "PRUNED")] == [3, 1, 2]
    expect(boxes(lattice, "RARE")).to_contain_text("milk, yogurt→ cheese")
    expect(lattice.locator("tbody tr")).to_have_count(15)
    for _ in range(5):
        lattice.get_by_label("minconf").press("ArrowLeft")
    expect(boxes(lattice, "FREQUENT")).to_have_count(6)
    expect(lattice.locator("tbody tr")).to_have_count(40)
    lattice.get_by_role("button", name="Itemsets").click()


def test_the_keyboard_visits_the_boxes(page):
    lattice = view(page, 0)
    page.mouse.move(0, 0)
    box(lattice, "itemset-view").press("ArrowRight")
    expect(box(lattice, "tip")).to_have_text("{bread} is frequent: in 4 baskets.")


def test_stepping(page):
    steps = view(page, 1)
    steps.get_by_role("button", name="Next").click()
    for _ in range(7):
        page.keyboard.press("ArrowRight")
    expect(box(steps, "caption")).to_contain_text("Level 3, prune")
    expect(boxes(steps, "PRUNED")).to_have_count(5)
    expect(box(steps, "ledger").locator("[data-look=PRUNED]")).to_have_count(5)
    steps.get_by_role("button", name="Back").click()
    expect(boxes(steps, "CANDIDATE")).to_have_count(10)
    steps.get_by_role("button", name="Play").evaluate(CLICK_WITH_A_QUICK_TIMER)
    expect(box(steps, "caption")).to_contain_text("Stop")


def test_a_prediction_is_marked(page):
    prediction = view(page, 2)
    for gid in ("i-02", "i-0123", "i-01", "i-3", "i-3"):
        box(prediction, gid).click()
    expect(boxes(prediction, "CANDIDATE")).to_have_count(3)
    prediction.get_by_role("button", name="Mark my picks").click()
    expect(prediction).to_contain_text("You found 2 of the 8 that are never counted, missed 6, and picked 1")
    expect(box(prediction, "i-01")).to_contain_text("wrong")


def test_building_a_rule(page):
    builder = view(page, 3)
    for gid in ("item-1", "item-0", "item-0"):
        box(builder, gid).click()
    expect(box(builder, "caption")).to_have_text("{cereal} → {bread}")
    expect(box(builder, "lift")).to_contain_text("0.833")


def test_editing_baskets(page):
    page.locator(".arm-playground textarea").fill("tea, jam\ntea")
    page.get_by_role("button", name="Redraw").click()
    expect(view(page, 4)).to_contain_text("counts 3 of brute force's 3")
    view(page, 4).get_by_label("minsup").press("End")
    expect(boxes(view(page, 4), "FREQUENT")).to_have_count(1)


def test_the_rules_of_seven_items_follow_their_itemset_lattice(page):
    lattice = view(page, 4)
    for last_item in "gh":  # the second time, over a lattice that already has its rules
        page.locator(".arm-playground textarea").fill(f"a, b, c, d\na, b\ne, f, {last_item}")
        page.get_by_role("button", name="Redraw").click()
        expect(lattice).to_contain_text(f"e, f, {last_item}")
        lattice.get_by_role("button", name="Itemsets").click()
        lattice.get_by_label("minsup").press("Home")
        box(lattice, "i-456").dblclick()
        expect(boxes(lattice, "FREQUENT")).to_have_count(6)
        expect(lattice.locator("tbody")).to_contain_text(f"{{e, f}} → {{{last_item}}}")


def test_item_names_show_as_typed(page):
    assert {"<b>", "$5 $off", "牛奶"} <= set(view(page, 5).locator("text").all_text_contents())
    expect(page.locator(".jp-RenderedHTML td").first).to_have_text("{$5 $off}")
    expect(page.locator("mjx-container")).to_have_count(0)


@pytest.mark.parametrize(("lesson", "call"), [(0, "arm.explore_lattice("), (8, "arm.explore_rules(")])
def test_shift_enter_leaves_the_top_of_a_tall_view_on_the_screen(show_in_lab, lesson, call):
    notebook = nbformat.read(lessons()[lesson], as_version=4)
    start = next(i for i, cell in enumerate(notebook.cells) if call in cell.source)
    # The later cells have their stored pictures, which are tall.
    notebook.cells[start].source = f"{call}arm.datasets.grocery())"
    page = show_in_lab(*notebook.cells[start:], run=False)
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    slider = page.get_by_role("slider").first
    slider.wait_for()
    page.wait_for_timeout(500)  # for any scrolling of JupyterLab's own to end
    expect(slider).to_be_in_viewport(ratio=1)
