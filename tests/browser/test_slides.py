"""The core lessons as slides, turned with real keys on a 1366×768 projector."""

import os
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from selene_arm.cli import main
from selene_arm.course.lessons import lessons

pytestmark = pytest.mark.slow

pytest.importorskip("sphinx_revealjs", reason="the slides extra is not installed")

PLACE = "[Reveal.getIndices().h, Reveal.getIndices().f ?? -1]"
EVERY_PLACE = """Reveal.getSlides().flatMap((slide, h) => {
    const presses = new Set([...slide.querySelectorAll('.fragment')].map(part => part.dataset.fragmentIndex));
    return Array.from({length: presses.size + 1}, (_, f) => [h, f - 1]);
})"""
FIT = """() => {
    const slide = Reveal.getCurrentSlide();
    return {
        overflow: Math.max(slide.scrollHeight - slide.clientHeight, slide.scrollWidth - slide.clientWidth),
        zoom: Number(slide.style.getPropertyValue('--zoom')),
    };
}"""


@contextmanager
def presenting(browser, file):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    faults = []
    page.on("pageerror", faults.append)
    page.route("http*://**", lambda route: (faults.append(route.request.url), route.abort()))
    page.goto(file.as_uri())
    page.wait_for_selector(".reveal.ready section.present[style*='--zoom']")
    yield page
    page.close()
    assert faults == []


def touch_a_view(page):
    """Leave the focus where a lecturer would: on a slider, a button or a picture."""
    controls = page.locator("section.present .arm-player :is(input, button, select, [tabindex]):visible")
    if count := controls.count():
        controls.nth(page.evaluate(PLACE)[0] % count).focus()
    return count > 0


def turn(page, key):
    """Press until the slide or its fragment changes, and return the caption of each step on the way."""
    place, captions = page.evaluate(PLACE), []
    caption = page.locator("section.present [data-id=caption]")
    while True:
        before = caption.all_inner_texts()
        page.keyboard.press(key)
        if page.evaluate(PLACE) != place or caption.all_inner_texts() == before:
            return captions
        captions += caption.all_inner_texts()


@pytest.mark.parametrize("number", range(8))
def test_every_key_visits_every_slide_and_each_fits(browser, tmp_path, number):
    """Set SELENE_ARM_SLIDES to a folder to keep a screenshot of each slide."""
    assert main(["slides", str(number), "--out", str(tmp_path)]) == 0
    with presenting(browser, tmp_path / f"{lessons()[number].stem}.html") as page:
        places, touched, cramped = page.evaluate(EVERY_PLACE), 0, {}
        expect(page.locator("section.present h1")).to_contain_text(f"{number} · ")
        for place, key in zip(places, cycle(["ArrowRight", "Space", "PageDown"])):
            assert page.evaluate(PLACE) == place
            if (fit := page.evaluate(FIT))["overflow"] > 0 or fit["zoom"] < 0.8:
                cramped[place[0] + 1] = fit
            if folder := os.environ.get("SELENE_ARM_SLIDES"):
                page.screenshot(path=Path(folder, f"{number:02}-{place[0] + 1:02}.png"))
            touched += touch_a_view(page)
            turn(page, key)
        expect(page.locator("section.present")).to_contain_text("Take-aways")
        way_back = places[::-1] if number in (0, 5) else []  # these have both steps and sliders
        for place, key in zip(way_back, cycle(["ArrowLeft", "PageUp"])):
            assert page.evaluate(PLACE) == place
            touch_a_view(page)
            turn(page, key)
        assert page.locator("mjx-merror").count() == 0
    assert touched > 0
    assert cramped == {}


def write_notebook(path, *cells):
    def cell(source, slide_type, *tags):
        new = nbformat.v4.new_markdown_cell if source.startswith("#") else nbformat.v4.new_code_cell
        return new(source, metadata={"slideshow": {"slide_type": slide_type}, "tags": list(tags)})

    nbformat.write(nbformat.v4.new_notebook(cells=[cell(*parts) for parts in cells]), path)
    return str(path)


def test_a_lecturers_own_notebook(browser, tmp_path):
    notebook = write_notebook(
        tmp_path / "mine.ipynb",
        ("import selene_arm as arm; db = arm.datasets.grocery()", "skip"),
        ("arm.explore_lattice(db, 0.4)", "slide"),
        ("# What is the confidence of milk → cereal?", "slide", "same-picture"),
        ('arm.check("2.2", ...)', ""),
        ('import ipywidgets\nipywidgets.interact(lambda n: print(f"<b>${n} or $6</b>"), n=(1, 9));', "slide"),
    )
    assert main(["slides", notebook, "--out", str(tmp_path)]) == 0
    with presenting(browser, tmp_path / "mine.html") as page:
        slide = page.locator("section.present")
        slide.get_by_label("minsup").press("ArrowUp")
        expect(slide).to_contain_text("3 of 5 baskets")
        page.keyboard.press("ArrowRight")
        expect(slide).to_contain_text("What is the confidence")
        expect(slide).to_contain_text("3 of 5 baskets")  # the same picture, as it was left
        expect(slide.locator(".output")).to_be_hidden()
        page.keyboard.press("PageDown")
        expect(slide.locator(".output")).to_be_visible()
        expect(slide.locator(".output")).to_be_in_viewport(ratio=1)
        expect(slide.locator(".output")).to_contain_text("3 of the 4")
        page.keyboard.press("Space")
        expect(slide.locator(".output")).to_have_text("<b>$5 or $6</b>")


def test_a_clicker_drives_a_step_through_on_its_own_slide(browser, tmp_path):
    notebook = write_notebook(
        tmp_path / "mine.ipynb",
        ("# What will happen?", "slide", "next-picture"),
        ("import selene_arm as arm; arm.step_through(arm.datasets.grocery(), 0.4)", "slide"),
        ("# That was all", "fragment"),
        ("# The end", "slide"),
    )
    assert main(["slides", notebook, "--out", str(tmp_path)]) == 0
    with presenting(browser, tmp_path / "mine.html") as page:
        before, forward, after = (turn(page, "PageDown") for _ in range(3))
        assert before == after == [] and len(set(forward)) == len(forward) == 11
        expect(page.locator("section.present")).to_have_text("The end")
        assert turn(page, "PageUp") == turn(page, "PageUp") == []
        assert turn(page, "PageUp")[:-1] == forward[-2::-1]
        assert page.evaluate(PLACE) == [0, -1]


def test_the_presenters_keys_and_the_arrow_on_screen_work_beside_a_view(browser, tmp_path):
    notebook = write_notebook(
        tmp_path / "mine.ipynb",
        ("import selene_arm as arm; arm.step_through(arm.datasets.grocery(), 0.4)", "slide"),
        ("# The end", "slide"),
    )
    assert main(["slides", notebook, "--out", str(tmp_path)]) == 0
    with presenting(browser, tmp_path / "mine.html") as page:
        page.locator(".navigate-right").click()
        expect(page.locator("section.present")).to_contain_text("2 of 12")
        for key, state in (("b", "isPaused"), (".", "isPaused"), ("Escape", "isOverview")):
            page.get_by_role("slider", name="step").press(key)
            assert page.evaluate(f"Reveal.{state}()")
            page.keyboard.press(key)
        page.get_by_role("slider", name="step").press("f")
        page.wait_for_function("document.fullscreenElement")


def test_what_cannot_become_slides_is_named_and_nothing_is_lost(tmp_path, capsys):
    notebook = write_notebook(tmp_path / "mine.ipynb", ("1 / 0", "slide"))
    for lesson, cause in [("12", "0 to 7"), ("gone.ipynb", "gone.ipynb"), (notebook, "ZeroDivisionError")]:
        assert main(["slides", lesson, "--out", str(tmp_path)]) == 1
        assert cause in capsys.readouterr().err
    (page := tmp_path / "mine.html").write_text("my own page")
    assert main(["slides", notebook, "--out", str(tmp_path)]) == 1
    assert "mine.html" in capsys.readouterr().err and page.read_text() == "my own page"
