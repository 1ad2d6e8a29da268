import os

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from tools import jupyter_browser

REPLACE_CELLS = """async cells => {
    const notebook = jupyterapp.shell.currentWidget.content, model = notebook.model.sharedModel;
    jupyterapp.shell.collapseLeft();
    model.insertCells(0, cells);
    model.deleteCellRange(cells.length, model.cells.length);
    await notebook.scrollToItem((notebook.activeCellIndex = 0));
}"""


@pytest.fixture(scope="session")
def browser():
    if jupyter_browser.CHROMIUM is None:
        reason = "browser tests need Chromium on the PATH"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    expect.set_options(timeout=30_000)
    # No visit to the site is long enough to repay V8's optimising compiler for WebAssembly.
    with jupyter_browser.chromium("--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering") as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser):
    with jupyter_browser.jupyter_lab(browser) as lab:
        yield lab


@pytest.fixture(scope="session")
def show_in_lab(lab):
    """Puts these cells in the place of a notebook's, and runs them. All share one page and one kernel."""
    with lab.notebook(["import selene_arm as arm"]) as page:
        jupyter_browser.run_all(page)

        def show_in_lab(*cells, run=True):
            page.set_viewport_size(jupyter_browser.PROJECTOR)
            page.evaluate(REPLACE_CELLS, [new_code_cell(c) if isinstance(c, str) else c for c in cells])
            if run:
                jupyter_browser.run_all(page)
            return page

        yield show_in_lab
