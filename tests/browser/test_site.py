"""The site in Chromium, with every other host blocked. One small build serves all the tests."""

import json
import os
import re
import shutil
import zlib
from contextlib import contextmanager
from urllib.parse import urlencode

import pandas as pd
import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

import selene_arm as arm
from selene_arm.course.lessons import lessons
from selene_arm.data.read import baskets_as_text
from selene_arm.practice.authoring.recipe import Recipe, SetExercise
from selene_arm.practice.homework.assignment import Assignment
from selene_arm.practice.homework.notebook import notebook_json
from tools import webkit
from tools.site_server import serving

pytest.importorskip("deno", reason="the site extra is not installed")

from selene_arm.course.site.build import build_site

APRIORI, THRESHOLDS = "04_apriori_step_by_step.html", "07_thresholds.html"
HOMEWORK = Assignment(
    "hw1",
    "Week <3>",
    [Recipe("apriori", 10, "easy").settled()],
    [SetExercise("double", "double", 2, "Return $2n$.", "def double(n):\n    return ...")],
    "Work <alone>.",
)
pytestmark = pytest.mark.slow
TILL = "order,product\n" + "".join(
    f"{n},{a}\n{n},{b}\n" for n, (a, b) in enumerate([("tea", "jam"), ("rye", "egg")] * 50)
)
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    homework = tmp_path_factory.mktemp("homework")
    (homework / "assignment.json").write_text(json.dumps(HOMEWORK.to_data()))
    (homework / "solutions.py").write_text("the lecturer's secret")
    folder = tmp_path_factory.mktemp("host") / "course"
    return build_site(folder, [lessons()[4], lessons()[7]], homework=[homework]).parent


@pytest.fixture(scope="module")
def address(site):
    with serving(site) as address:
        yield address


@contextmanager
def visitor(browser, address, **options):
    context, problems = browser.new_context(base_url=address, **{"service_workers": "block"} | options), []
    context.route(
        lambda url: not url.startswith(address), lambda route: (problems.append(route.request), route.abort())
    )
    context.on("weberror", lambda error: problems.append(error.error))
    yield context.new_page()
    context.close()
    assert problems == []


@pytest.fixture
def page(browser, address):
    with visitor(browser, address) as page:
        yield page


@contextmanager
def python_held_up(page):
    """For what a page does before its Python has started."""
    page.context.route("**/worker.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    yield
    page.context.unroute("**/worker.js")


def exercise(page, number):
    return page.locator(f'[data-exercise="{number}"]')


def cell_with(page, code):
    return page.locator(f".cell[data-source*={json.dumps(code)}]").first


def rewrite(cell, code):
    cell.get_by_role("textbox").first.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)


def answer(page, number, text):
    box = exercise(page, number).get_by_role("textbox")
    expect(page.locator(".run").first).to_be_enabled()
    box.fill(text)
    box.press("Enter")
    return exercise(page, number)


def test_exercises_are_judged_and_the_work_is_kept(browser, address, page):
    page.goto(APRIORI)
    expect(answer(page, "4.1", "123, 125")).to_contain_text("Not yet")
    expect(answer(page, "4.1", "135 234 235 245")).to_contain_text("Correct")

    prune, keyboard = exercise(page, "4.4"), page.keyboard
    prune.get_by_role("textbox").press("ControlOrMeta+a")
    keyboard.type("def my_prune(candidates, frequent):\nreturn candidates\n")
    keyboard.press("Shift+Tab")
    keyboard.type('\narm.check("4.4", my_prune)')
    keyboard.press("Shift+Enter")
    expect(prune).to_contain_text("Not yet")
    for summary in prune.locator("summary").all():
        summary.click()
    solution = prune.locator("details pre").inner_text()
    rewrite(prune, solution)  # it uses an import of the first cell, and leaves out the call of check
    for key in ("Escape", "Tab", "Enter"):
        keyboard.press(key)
    expect(prune).to_contain_text("Correct")
    expect(prune.get_by_text("The code has changed")).to_be_hidden()
    prune.get_by_role("textbox").press("#")
    expect(prune.get_by_text("The code has changed")).to_be_visible()

    page.reload()
    expect(exercise(page, "4.1")).to_contain_text("Correct")
    expect(prune).not_to_contain_text("Correct")
    expect(prune.get_by_role("textbox")).to_contain_text("combinations")
    expect(prune).to_contain_text("You solved this earlier")

    page.get_by_role("link", name="Progress", exact=True).click()
    expect(page.get_by_title("solved unaided").first).to_have_text("✓ 4.1")
    expect(page.get_by_title("solved after opening the solution").first).to_have_text("◐ 4.4")
    reminder = page.locator("#reminder")
    with page.expect_download() as download:
        reminder.get_by_role("button", name="Download a backup").click()
    expect(reminder).to_be_hidden()
    with visitor(browser, address) as other:
        other.goto("progress.html")
        other.evaluate("localStorage.setItem('selene-arm/1/exercise/4.1', 'mine')")
        expect(other.get_by_text("You have solved 0")).to_be_visible()
        chooser = other.get_by_label("Load my work")
        chooser.set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"[1]"})
        expect(other.get_by_text("Nothing was loaded")).to_be_visible()
        chooser.set_input_files(download.value.path())  # the question whether to replace is dismissed
        expect(other.get_by_text("You have solved 2")).to_be_visible()
        other.goto(APRIORI)
        expect(exercise(other, "4.4").get_by_role("textbox")).to_contain_text("combinations")
        expect(exercise(other, "4.1").get_by_role("textbox")).to_have_value("mine")
        expect(exercise(other, "4.1")).to_contain_text("Not understood")


def test_cells_run_after_those_above_and_an_endless_one_loses_no_answer_unasked(page):
    page.goto(APRIORI)
    first, level = cell_with(page, "datasets.grocery"), cell_with(page, "trace.levels[1]")
    rewrite(first, 'import selene_arm as arm\ndb = [["tea", "jam"]]')
    level.get_by_role("button", name="Run").click()
    expect(level.locator(".output")).to_contain_text("jam")

    rewrite(level, "while True:\n    print(1)")
    page.keyboard.press("Shift+Enter")
    exercise(page, "4.1").get_by_role("textbox").fill("123")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    level.get_by_role("button", name="Stop").click()
    expect(level).to_contain_text("Stopped")
    page.once("dialog", lambda dialog: dialog.accept())
    rewrite(first, "db = 1 / 0")
    level.get_by_role("button", name="Reset").click()
    expect(level).to_contain_text(re.compile("A cell above.*ZeroDivisionError", re.DOTALL))


def test_the_work_of_version_1_opens_and_the_views_of_lesson_7_go_on_from_it(page):
    kept = f"playground/{zlib.crc32(baskets_as_text(arm.datasets.grocery()).encode()):08x}"
    work = {
        "exercise/7.1": "0.123",
        "cell/07_thresholds/cell-19": "letters = 'mine'",
        kept: "tea, toast\ntea",
        "progress": '{"version": 1, "task": "4.3", "what": "solved", "time": 1}',
    }
    file = json.dumps({"format": "selene-arm work", "version": 1, "work": work}).encode()
    page.goto("progress.html")
    expect(page.get_by_text("You have solved 0")).to_be_visible()
    page.get_by_label("Load my work").set_input_files(
        {"name": "w.json", "mimeType": "text/plain", "buffer": file}
    )
    expect(page.get_by_text("You have solved 1")).to_be_visible()
    expect(page.locator("#reminder")).to_be_hidden()
    page.goto(THRESHOLDS)
    expect(exercise(page, "7.1").get_by_role("textbox")).to_have_value("0.123")
    expect(page.locator("#cell-19").get_by_role("textbox")).to_contain_text("mine")
    playground = cell_with(page, "arm.playground")
    expect(playground.locator(".arm-player")).to_contain_text("toast")

    playground.locator("textarea").fill(typed := "tea, jam\ntea\ntea, jam, honey")
    playground.get_by_role("button", name="Redraw").click()
    expect(playground.locator(".arm-player")).to_contain_text("honey")
    assert page.evaluate(f"localStorage['selene-arm/1/{kept}']") == typed
    baskets = cell_with(page, "playground.baskets")
    baskets.get_by_role("button", name="Run").click()
    expect(baskets.locator(".output")).to_contain_text("honey")
    cell_with(page, "lattice.min_support").get_by_role("button", name="Run").click()
    expect(playground.locator('[data-readout="min_support"]')).to_have_value(re.compile("0.6"))

    own_slider = cell_with(page, "interact")
    own_slider.get_by_role("slider").press("End")
    expect(own_slider.locator(".arm-view")).to_contain_text("min_confidence = 1.0")
    chart = cell_with(page, "draw_threshold_map")
    expect(chart).to_contain_text("needs matplotlib")
    expect(chart.get_by_alt_text("Rules by minsup and minconf")).to_be_visible()


def test_the_solver_draws_typed_baskets_and_its_address_is_only_data(page):
    page.goto("solver.html", wait_until="networkidle")
    page.locator("textarea").fill("T1: tea, jam\nT2: tea\nT3: tea, jam, toast")
    page.get_by_label("Question").select_option("fp_growth")
    page.locator("[name=minsup]").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".arm-problem")).to_contain_text("a number of baskets")
    page.locator("[name=unit]").select_option("count")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator(".arm-player").first.locator("g[data-id][data-look=FREQUENT]:visible")).to_have_count(
        3
    )
    expect(page.get_by_role("heading", name="Answers")).to_be_visible()

    link = page.url
    solution = page.locator(".arm-solution")
    expect(solution).to_have_css("opacity", "1")
    page.locator("[name=minconf]").press("9")
    expect(solution).to_have_css("opacity", "0.3")
    expect(page).to_have_url(re.compile("solver.html$"))
    page.evaluate("localStorage.clear()")
    page.goto("solver.html#" + urlencode({"baskets": f"tea, {MARKUP}\ntea, jam", "reading": "print(1)"}))
    expect(page.locator(".arm-solver [role=status]")).to_contain_text("<img")
    expect(page.locator("img")).to_have_count(0)
    page.goto("solver.html#" + urlencode({"kind": MARKUP}))
    expect(page.get_by_text("is not one of the choices")).to_be_visible()
    page.goto(link)
    expect(page.get_by_text("Read 3 baskets of 3 items")).to_be_visible()
    expect(page.get_by_role("heading", name="FP-growth, step by step")).to_be_visible()

    page.locator("textarea").fill("ABC\nAB\nBC D")
    expect(page).to_have_url(re.compile("solver.html$"))
    page.reload()
    page.get_by_role("button", name="Spaces stand between items").last.click()
    expect(page.get_by_text("Read 3 baskets of 4 items")).to_be_visible()
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.get_by_text("Read 3 baskets of 4 items")).to_be_visible()


def test_the_drill_is_marked_and_opens_where_it_was_left(page):
    page.goto("drill.html#kind=apriori")
    page.locator(".arm-part").get_by_role("textbox").first.fill("a")
    page.get_by_role("button", name="Check").click()
    expect(page.locator('.arm-part[data-state="wrong"]')).to_have_count(1)
    page.reload()
    expect(page.locator('.arm-part[data-state="wrong"]')).to_have_count(1)


def test_a_homework_page_downloads_the_notebook_to_hand_in(site, page):
    page.goto("homework.html")
    page.get_by_role("link", name="Week <3>").click()
    expect(page.get_by_text("Work <alone>.")).to_be_visible()
    code = "def double(n):\n    return 2 * n\ndouble(21)"
    rewrite(page.locator("#code-0"), code)
    page.keyboard.press("Shift+Enter")
    expect(page.locator("#code-0").locator(".output")).to_have_text("42")
    page.get_by_role("button", name="Download my notebook").click()
    expect(page.get_by_text("Nothing was downloaded")).to_be_visible()
    page.get_by_label("Your student id").fill(" S42")
    page.keyboard.press("Enter")
    answers = HOMEWORK.questions_for("s42")[0].answers()
    label, text = next(iter(answers.items()))
    page.locator(".arm-part").get_by_role("textbox").first.fill(text)
    page.keyboard.press("Enter")
    expect(page.locator('.arm-part[data-state="unchecked"]')).to_have_count(1)

    page.reload()
    expect(page.locator('.arm-part[data-state="unchecked"]')).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my notebook").click()
    expected = notebook_json(
        HOMEWORK, "s42", {1: dict.fromkeys(answers, "") | {label: text}}, {"double": code}
    )
    assert download.value.path().read_text() == expected
    assert not any(b"lecturer's secret" in file.read_bytes() for file in site.glob("*.*"))


def test_after_one_visit_it_works_offline_and_a_rebuild_shows(browser, site, tmp_path):
    copy = shutil.copytree(site, tmp_path / "course")
    context = browser.new_context()
    page = context.new_page()
    with serving(copy) as address:
        page.goto(address)
        expect(page.get_by_text("works offline")).to_be_visible()
        (copy / "glossary.html").write_text("rebuilt")
        page.goto(f"{address}glossary.html")
        expect(page.locator("body")).to_have_text("rebuilt")
    page.goto(address + APRIORI)
    expect(answer(page, "4.2", "123, 125")).to_contain_text("Correct")
    context.close()


def test_from_a_disk_the_sliders_work_and_the_page_says_how_to_get_the_rest(browser, site):
    with visitor(browser, f"{site.as_uri()}/", offline=True) as page:
        page.goto("index.html")
        page.get_by_role("slider", name="minsup").press("End")
        expect(page.locator(".arm-player")).to_contain_text("0 frequent")
        page.get_by_role("link", name="Start with lesson").click()
        expect(page.get_by_text("python -m http.server")).to_be_visible()
        expect(page.locator(".katex").first).to_be_visible()
        steps = page.locator(".arm-player").first
        steps.get_by_role("button", name="Next").click()
        expect(steps).to_contain_text("Level 1, count")
        exercise(page, "4.1").get_by_text("Hint 1").click()

        page.goto("formulas.html")
        expect(page.locator("td .katex").last).to_be_visible()
        for paper in ("A4", "Letter"):
            printed = page.pdf(format=paper, margin=dict.fromkeys(("top", "right", "bottom", "left"), "1cm"))
            assert len(re.findall(rb"/Type /Page\b", printed)) == 1


def test_on_a_phone_in_the_dark_theme(browser, site, address):
    phone = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "color_scheme": "dark"}
    with visitor(browser, address, **phone) as page:
        with python_held_up(page):
            for name in sorted(file.name for file in site.glob("*.html")):
                page.goto(name)
                assert page.evaluate("document.documentElement.scrollWidth") == 390, name
                assert not re.search("kernel|run the cell again", page.locator("main").inner_text()), name
        page.goto(APRIORI)
        expect(page.locator("html")).to_have_css("color-scheme", "dark")
        exercise(page, "4.2").get_by_role("textbox").tap()
        page.keyboard.type("123")
        exercise(page, "4.2").get_by_role("button", name="Check").tap()
        expect(exercise(page, "4.2")).to_contain_text("Not yet")


def test_a_students_own_workbook_is_explored_tested_and_downloaded(page, tmp_path):
    workbook, requests = Workbook(), []
    for line in TILL.splitlines():
        workbook.active.append(line.split(","))
    workbook.save(tmp_path / "till.xlsx")
    page.context.on("request", lambda request: requests.append((request.method, request.url)))
    page.goto("your-data.html")
    expect(page.get_by_text("never leaves your browser")).to_be_visible()
    expect(page.locator(".arm-view")).to_have_attribute("aria-busy", "false")
    assert not any("extras-" in url for _, url in requests)
    page.locator("[type=file]").set_input_files(tmp_path / "till.xlsx")
    expect(page.locator("tbody tr")).to_have_count(4)
    page.get_by_label("then").press_sequentially("jam")
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_label("held-out").check()
    page.get_by_role("button", name="scatter").click()
    expect(page.locator(".arm-view svg")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save Excel").click()
    download.value.save_as(tmp_path / "rules.xlsx")
    [rule] = pd.read_excel(tmp_path / "rules.xlsx", engine="calamine").itertuples()
    assert (rule.confidence, rule.confirmed) == (1, "yes")
    assert {method for method, _ in requests} == {"GET"} and not any("journey" in url for _, url in requests)


@pytest.mark.parametrize("agrees", [True, False])
def test_the_browser_is_asked_to_keep_the_work_and_a_refusal_is_shown(page, agrees):
    page.add_init_script(
        f"navigator.storage.persist = async () => (window.asked = true, {json.dumps(agrees)})"
    )
    with python_held_up(page):
        page.goto(APRIORI)
        reminder = page.locator("#reminder")
        expect(page.locator(".run").first).to_be_enabled()
        expect(reminder).to_be_hidden()
        rewrite(exercise(page, "4.3"), "mine")
        expect(reminder.get_by_text("only in this browser")).to_be_visible()
        expect(reminder.get_by_text("has not agreed")).to_be_visible(visible=not agrees)
        assert page.evaluate("asked")
        reminder.get_by_role("button", name="Later").click()
        page.reload()
        expect(reminder).to_have_text("Download a backup", use_inner_text=True)


@pytest.mark.parametrize(
    "lost", ["course.zip.zst", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
)
def test_a_start_that_fails_says_why(page, lost):
    page.context.route(f"**/{lost}", lambda route: route.fulfill(status=404))
    page.goto(APRIORI)
    expect(page.locator("#python")).to_contain_text(re.compile(f"could not start.*{lost}"))
    expect(answer(page, "4.2", "123")).to_contain_text("Python could not start")


def test_it_works_on_a_host_that_sends_no_wasm_type_and_says_when_work_cannot_be_kept(browser, site):
    with serving(site, knows_wasm=False) as address, visitor(browser, address) as page:
        page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
        page.goto(APRIORI)
        expect(answer(page, "4.2", "123, 125")).to_contain_text("Correct")
        expect(page.locator("#unsaved")).to_be_visible()


def test_the_main_path_in_webkit(site, tmp_path):
    if not webkit.IS_INSTALLED:
        reason = "this test needs webkit2gtk-driver and xvfb"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    (tmp_path / "till.csv").write_text(TILL)
    form, code = '[data-exercise="4.2"]', '[data-exercise="4.3"]'
    with serving(site, knows_wasm=False) as address, webkit.webkit() as tab:
        tab.go_to(address + APRIORI)
        tab.wait_for(f"{code} .cm-content", "my_join")
        tab.type(f"{form} :is(input, textarea)", f"123, 125{webkit.ENTER}")
        tab.wait_for(form, "Correct")
        tab.click(f"{code} .run")
        tab.wait_for(code, "Not attempted")
        tab.go_to(address + "progress.html")
        tab.wait_for("main", "You have solved 1")
        tab.wait_for("#reminder", "Download a backup")
        tab.go_to(address + "your-data.html")
        tab.wait_for("footer", "works offline")
        tab.type("[type=file]", str(tmp_path / "till.csv"))
        tab.wait_for(".arm-view", "4 rules")
