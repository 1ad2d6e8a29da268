"""How soon the site answers, how many cells it runs, and what it weighs. Pass the folder of a built site."""

import csv
import gzip
import io
import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

import selene_arm as arm
from tools.jupyter_browser import PATIENCE_MS, chromium
from tools.site_server import serving

LESSON, RUNS = "04_apriori_step_by_step.html", 3
# Notes when the next gesture comes, and when the page has then been painted with another text in an element.
_WATCH = """([selector, gesture]) => {
  const text = () => document.querySelector(selector)?.textContent;
  const before = text();
  let start;
  addEventListener(gesture, () => (start = performance.now()), { capture: true, once: true });
  window.timed = new Promise((resolve) => {
    const stop = () => resolve([performance.now() - start, performance.now()]);
    const look = () => text() !== before && requestAnimationFrame(stop);
    const changes = { subtree: true, childList: true, characterData: true };
    new MutationObserver(look).observe(document.body, changes);
  });
}"""


def seconds(page: Page) -> tuple[float, float]:
    """To the change that was watched for: from the gesture, and from the request for the page."""
    since_gesture, since_request = page.evaluate("timed")
    return since_gesture / 1000, since_request / 1000


def check(page: Page, number: str, text: str, key: str = "Enter") -> tuple[float, float]:
    exercise = f'[data-exercise="{number}"]'
    page.locator(".run:enabled").first.wait_for()
    page.locator(exercise).get_by_role("textbox").first.fill(text)
    page.evaluate(_WATCH, [f"{exercise} [aria-live] b:first-of-type", "keydown"])
    page.keyboard.press(key)
    return seconds(page)


def sales(n_baskets: int) -> bytes:
    """The shop's first baskets, with a row for each item."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["order", "product"])
    baskets = arm.datasets.complete_journey()[:n_baskets]
    writer.writerows((order, item) for order, basket in enumerate(baskets, start=1) for item in basket)
    return text.getvalue().encode()


def visit(browser: Browser, address: str, file: bytes) -> dict[str, float]:
    """With an empty cache."""
    context = browser.new_context(base_url=address)
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    page.goto(LESSON, wait_until="commit")
    times = {"First verdict, from a cold load": check(page, "4.1", "123, 125")[1]}
    page.get_by_text("works offline").wait_for()
    time.sleep(1)
    times["A later verdict on a typed answer"] = check(page, "4.2", "123")[0]
    code = "def my_prune(candidates, frequent): return candidates"
    times["A verdict on code, with the cells above"] = check(page, "4.4", code, "Shift+Enter")[0]
    page.evaluate("localStorage.clear()")
    page.reload(wait_until="commit")
    times["First verdict, on a later page"] = check(page, "4.1", "123, 125")[1]

    page.goto("your-data.html")
    page.get_by_text("works offline").wait_for()
    page.evaluate(_WATCH, ["tbody", "change"])
    page.locator("[type=file]").set_input_files({"name": "till.csv", "mimeType": "text/csv", "buffer": file})
    times["Rules on screen, from choosing a file of 10,000 baskets"] = seconds(page)[0]
    moves = []
    for slider, key in [("support", "ArrowLeft")] * 5 + [("confidence", "ArrowRight")] * 5:
        page.evaluate(_WATCH, ['[data-key="bar"]', "keydown"])
        page.get_by_role("slider", name=slider).press(key)
        moves.append(seconds(page)[0])
    context.close()
    return times | {"A slider on that file, typically": median(moves), "The same, at worst": max(moves)}


def megabytes(files: list[Path]) -> float:
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file()) / 1e6


def main(site: Path) -> None:
    file = sales(10_000)
    with serving(site) as address, chromium() as browser:
        visits = [visit(browser, address, file) for _ in range(RUNS)]
    for name in visits[0]:
        print(f"{name}: {median(times[name] for times in visits):.3f} s")
    core = [*site.glob("runtime-*/**/*"), *site.glob("static-*/*"), site / LESSON]
    print(f"A core lesson and all that it can load, gzipped: {megabytes(core):.1f} MB")
    print(f"The whole site, gzipped: {megabytes([*site.rglob('*')]):.1f} MB")
    for lesson in sorted(site.glob("[0-9]*.html")):
        html = lesson.read_text(encoding="utf-8")
        n_cells = html.count('<div class="cell') - html.count('id="hints-')
        n_stored = html.count("Running this cell needs")
        print(f"{lesson.stem}: {n_cells - n_stored} of {n_cells} cells run")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
