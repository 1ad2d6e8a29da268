"""A player and its kernel agree, in whatever order frames and messages come."""

import pytest
from playwright.sync_api import expect

from tools.jupyter_browser import KERNEL, command, run_all, wait_for_kernel

pytestmark = pytest.mark.slow

CELLS = [
    """import ipywidgets, selene_arm as arm
steps, label = arm.step_through(arm.datasets.grocery(), 0.4), ipywidgets.Label()
ipywidgets.dlink((steps, "step"), (label, "value"), "Python is at step {}".format)
display(label, steps, steps)"""
]

# The kernel's reply to the first click arrives after the second click, and before that one's frame.
THREE_CLICKS_ON_A_SLOW_SCREEN = f"""async next => {{
    next.click();
    await new Promise(sent => requestAnimationFrame(() => setTimeout(sent)));
    const [realFrame, held] = [requestAnimationFrame, []];
    window.requestAnimationFrame = callback => held.push(callback);
    next.click();
    await {KERNEL}.requestExecute({{code: ""}}).done;
    next.click();
    window.requestAnimationFrame = realFrame;
    for (const callback of held) requestAnimationFrame(callback);
}}"""

NOTICES = """[...document.querySelectorAll(".jp-OutputArea-output > *")]
    .filter(view => getComputedStyle(view, "::before").content.includes("Run the cell again")).length"""
SHUT_DOWN = "jupyterapp.shell.currentWidget.sessionContext.shutdown()"


def test_a_late_reply_from_the_kernel_undoes_no_click(show_in_lab):
    page = show_in_lab(*CELLS)
    clicked, twin = page.locator(".arm-player").first, page.locator(".arm-player").nth(1)
    expect(twin.locator("[data-control=step]")).to_have_value("0")

    clicked.get_by_role("button", name="Next").evaluate(THREE_CLICKS_ON_A_SLOW_SCREEN)

    expect(clicked.locator("[data-control=step]")).to_have_value("3")
    expect(twin.locator("[data-control=step]")).to_have_value("3")
    expect(page.locator(".widget-label")).to_have_text("Python is at step 3")


def test_a_view_outlasts_a_reload_while_its_kernel_runs_and_says_when_that_has_gone(lab):
    cells = [
        "import ipywidgets, selene_arm as arm; arm.playground(db := arm.datasets.grocery(), 0.4)",
        "arm.explore_rules(db)",
        "@ipywidgets.interact(n=(0, 9))\ndef show(n): print(n)",
    ]
    with lab.notebook(cells) as page:
        page.set_viewport_size({"width": 1280, "height": 2400})
        run_all(page)
        page.get_by_label("Type or paste").fill("tea, jam\ntea")
        page.get_by_role("button", name="Redraw").click()
        page.get_by_role("button", name="matrix").click()
        page.locator(".arm-rules circle").first.wait_for()
        command(page, "docmanager:save")
        page.reload()
        expect(page.get_by_label("Type or paste")).to_have_value("tea, jam\ntea")
        expect(page.locator(".arm-player")).to_contain_text("brute force's 3")
        page.get_by_role("button", name="table").click()
        expect(page.get_by_text("Tap a heading to sort")).to_be_visible()

        for stop in (f"{KERNEL}.restart()", SHUT_DOWN):
            wait_for_kernel(page)
            run_all(page)
            expect(page.locator(".widget-interact .jp-OutputArea-output")).to_have_text("4")
            expect(page.locator(".arm-view")).to_have_count(2)
            assert page.evaluate(NOTICES) == 0
            page.evaluate(stop)
            page.wait_for_function(f"{NOTICES} === 3", timeout=30_000)
            expect(page.get_by_role("button", name="Save CSV")).to_have_css("pointer-events", "none")
        page.locator(".arm-player").get_by_role("slider", name="minsup").press("ArrowRight")
        expect(page.locator("g[data-id][data-look=FREQUENT]:visible")).to_have_count(8)

        command(page, "docmanager:save")
        page.reload()
        playground, explorer, slider = (page.locator(".jp-CodeCell").nth(place) for place in range(3))
        expect(playground).to_contain_text("To edit the baskets, run this cell")
        expect(playground.locator(".arm-player")).to_be_visible()
        expect(explorer.locator("img")).to_be_visible()
        for cell in (explorer, slider):
            expect(cell).to_contain_text("This view is not running")
        expect(page.get_by_text("model not found")).to_have_count(0)


def test_the_lattice_in_a_playground_can_be_read_and_set_from_python(show_in_lab):
    page = show_in_lab("(p := arm.playground(arm.datasets.grocery(), 0.4))")
    page.get_by_label("minsup").press("ArrowRight")
    expect(page.locator(".arm-view")).to_have_attribute("aria-busy", "false")
    page.evaluate(f"{KERNEL}.requestExecute({{code: 'p.lattice.min_support += 0.2'}}).done.then(() => null)")
    expect(page.locator(".arm-player")).to_contain_text("4 of 5 baskets")
