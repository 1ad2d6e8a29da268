"""How long a form takes from a tap to its repaint: `python -m benchmarks.forms [BUILT_SITE]`.

It times JupyterLab with a course folder, and the site if it is given one.
"""

import sys
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from selene_arm.practice.tutor.record import COURSE_FILE
from tools.jupyter_browser import chromium, jupyter_lab, run_all
from tools.site_server import serving

# The address of the site's drill page, and the call that does the same in a notebook.
CASES = {
    "kind=apriori&difficulty=medium": "arm.drill('apriori')",
    "kind=closed_maximal&difficulty=hard": "arm.drill('closed_maximal', difficulty='hard')",
    "kind=exam&difficulty=hard": "arm.drill(exam=True, difficulty='hard')",
}
N_TAPS = 15
TIME_A_TAP = """async (button) => {
  const view = button.closest(".arm-view"), start = performance.now();
  button.click();
  await new Promise((done) => new MutationObserver(done).observe(view, { attributeFilter: ["aria-busy"] }));
  view.offsetHeight;
  return performance.now() - start;
}"""


def report(page: Page, name: str) -> None:
    drill = page.locator(".arm-drill").last
    boxes = drill.locator(".arm-board button:enabled")
    boxes.first.wait_for()
    taps = [boxes.nth(place).evaluate(TIME_A_TAP) for place in range(N_TAPS)]
    check = drill.get_by_role("button", name="Check", exact=True)
    checks = [check.evaluate(TIME_A_TAP) for _ in range(5 if check.count() else 0)]
    ending = f", Check {median(checks):.0f} ms" if checks else ""
    print(f"{name}: tap {median(taps):.0f} ms (slowest {max(taps):.0f}){ending}")


def main(site: Path | None) -> None:
    with chromium() as browser:
        with jupyter_lab(browser) as lab:
            (lab.folder / COURSE_FILE).touch()
            for call in CASES.values():
                with lab.notebook([f"import selene_arm as arm\n{call}"]) as page:
                    run_all(page)
                    report(page, f"JupyterLab, {call}")
        if site:
            with serving(site) as address:
                for query in CASES:
                    with browser.new_page() as page:
                        page.set_default_timeout(120_000)
                        page.goto(f"{address}drill.html#{query}")
                        report(page, f"Site, {query}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve() if sys.argv[1:] else None)
