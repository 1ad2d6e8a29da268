"""A learner's sittings with `selene-arm lab`: whatever has stopped in between, no view is broken or mute."""

import re
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from selene_arm.course.lessons import lessons
from tools.jupyter_browser import PATIENCE_MS, PROJECTOR, run_all, serving, wait_for_kernel

pytestmark = pytest.mark.slow

NOT_RUNNING = "This view is not running"


@contextmanager
def sitting(browser, home):
    with serving(["selene_arm", "lab", str(home / "my course"), "--no-browser", "--port=0"], home) as server:
        assert server["hostname"] == "localhost"
        with pytest.raises(HTTPError, match="403"):
            build_opener(ProxyHandler({})).open(f"{server['url']}api/contents")
        page = browser.new_page(viewport=PROJECTOR)
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{server['url']}?token={server['token']}")
        wait_for_kernel(page)
        yield page
        page.close()


def go_to(page, source):
    """Scroll to the first cell with this source, which JupyterLab may not have drawn yet."""
    page.evaluate(
        """source => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const cell = notebook.widgets.find(cell => cell.model.sharedModel.source.includes(source));
            return notebook.scrollToCell(cell, "start");
        }""",
        source,
    )
    return page.locator(".jp-CodeCell:visible", has_text=source).first


def save(page):
    with page.expect_response(
        lambda response: "api/contents" in response.url and response.request.method == "PUT"
    ):
        page.keyboard.press("Control+s")


def assert_steps_work(page):
    cell = go_to(page, "arm.step_through(")
    cell.get_by_role("button", name="Next").click()
    expect(cell).to_contain_text(re.compile(r"2 of \d+"))
    expect(cell).not_to_contain_text(NOT_RUNNING, use_inner_text=True)
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_a_lesson_opens_again_where_it_was_left_and_with_its_views(browser, tmp_path):
    with sitting(browser, tmp_path) as page:
        expect(page.get_by_role("heading", name="Start here")).to_be_visible()
        expect(go_to(page, "arm.explore_lattice(")).to_contain_text(NOT_RUNNING)
        run_all(page)
        go_to(page, "blue_boxes =").locator(".cm-line").first.click()
        page.keyboard.press("End")
        page.keyboard.type(", and mine")
        save(page)
        page.reload()
        wait_for_kernel(page)
        assert_steps_work(page)
    copy = tmp_path / "my course" / lessons()[0].name
    assert b"widget-view" not in copy.read_bytes()

    with sitting(browser, tmp_path) as page:
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text(", and mine")
        expect(page.get_by_text(", and mine")).to_be_in_viewport()
        assert_steps_work(page)
        lattice = go_to(page, "arm.explore_lattice(")
        lattice.get_by_role("slider", name="minsup").press("ArrowRight")
        expect(lattice.locator("g[data-id][data-look=FREQUENT]:visible")).to_have_count(8)

        # Changed outside Jupyter, the notebook is no longer trusted, as on another computer.
        copy.write_bytes(copy.read_bytes().replace(b", and mine", b", and yours"))
        page.reload()
        wait_for_kernel(page)
        cell = go_to(page, "arm.step_through(")
        expect(cell.get_by_text(NOT_RUNNING)).to_be_visible()
        is_shown = "image => image.naturalWidth && image.clientWidth > 500"
        page.wait_for_function(is_shown, arg=cell.locator("img").element_handle())
        expect(cell.get_by_role("button", name="Next")).to_have_count(0)
        assert "arm-player" not in cell.inner_text()
