"""A player and its kernel agree, in whatever order frames and messages come."""

import pytest
from playwright.sync_api import expect

from tools.jupyter_browser import KERNEL, command, run_all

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


def test_a_late_reply_from_the_kernel_undoes_no_click(show_in_lab):
    page = show_in_lab(*CELLS)
    clicked, twin = page.locator(".arm-player").first, page.locator(".arm-player").nth(1)
    expect(twin.locator("[data-control=step]")).to_have_value("0")

    clicked.get_by_role("button", name="Next").evaluate(THREE_CLICKS_ON_A_SLOW_SCREEN)

    expect(clicked.locator("[data-control=step]")).to_have_value("3")
    expect(twin.locator("[data-control=step]")).to_have_value("3")
    expect(page.locator(".widget-label")).to_have_text("Python is at step 3")


def test_a_view_outlasts_a_reload_for_as_long_as_its_kernel_runs(lab):
    cells = [
        "import selene_arm as arm; arm.playground(db := arm.datasets.grocery())",
        "arm.explore_rules(db)",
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

        page.evaluate(f"{KERNEL}.restart()")
        command(page, "docmanager:save")
        page.reload()
        expect(page.get_by_text("To edit the baskets, run this cell")).to_be_visible()
        expect(page.get_by_text("model not found")).to_have_count(0)


def test_the_lattice_in_a_playground_can_be_read_and_set_from_python(show_in_lab):
    page = show_in_lab("(p := arm.playground(arm.datasets.grocery(), 0.4))")
    page.get_by_label("minsup").press("ArrowRight")
    expect(page.locator(".arm-view")).to_have_attribute("aria-busy", "false")
    page.evaluate(f"{KERNEL}.requestExecute({{code: 'p.lattice.min_support += 0.2'}}).done.then(() => null)")
    expect(page.locator(".arm-player")).to_contain_text("4 of 5 baskets")
