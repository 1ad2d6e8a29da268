"""A real JupyterLab on loopback, in headless Chromium, for browser tests, benchmarks and screenshots."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PROJECTOR = {"width": 1280, "height": 720}
PATIENCE_MS = 120_000
_PLACES = {
    "JUPYTER_CONFIG_DIR": "config",
    "JUPYTER_DATA_DIR": "data",
    "JUPYTER_RUNTIME_DIR": "runtime",
    "JUPYTERLAB_SETTINGS_DIR": "settings",
    "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
}
_PLUGIN = "settings/@jupyterlab/apputils-extension/{}.jupyterlab-settings"
_SETTINGS = {
    _PLUGIN.format("notification"): {"fetchNews": "false", "checkForUpdates": False},
    _PLUGIN.format("themes"): {"adaptive-theme": True},
    "config/jupyter_lab_config.json": {
        "LabApp": {"expose_app_in_browser": True, "extension_manager": "readonly"}
    },
}
# Chromium heeds only the last such list, so this one repeats what Playwright switches off.
_FEATURES_OFF = (
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "LensOverlay"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
    *("SuppressFullscreenFromUnfocusedView", "TcpPortRandomizationWin", "ThirdPartyStoragePartitioning"),
    # With these, each new page costs almost a second more, for an address bar that nobody sees.
    *("InitialWebUI", "PreloadTopChromeWebUI"),
    *("WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup"),
)
_numbers = count()


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    usual = ["--disable-quic", f"--disable-features={','.join(_FEATURES_OFF)}"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*usual, *flags])
        yield browser
        browser.close()


@dataclass
class Lab:
    browser: Browser
    url: str
    token: str
    folder: Path

    @contextmanager
    def notebook(self, source: Path | list[str], dark: bool = False) -> Iterator[Page]:
        """Open a copy of a notebook, or a new one of these code cells, with its kernel ready."""
        name = f"notebook{next(_numbers)}"
        if isinstance(source, Path):
            shutil.copyfile(source, self.folder / f"{name}.ipynb")
        else:
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
            cells = list(map(nbformat.v4.new_code_cell, source))
            nbformat.write(
                nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / f"{name}.ipynb"
            )
        page = self.browser.new_page(viewport=PROJECTOR, color_scheme="dark" if dark else "light")
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{self.url}lab/workspaces/{name}/tree/{name}.ipynb?token={self.token}")
        wait_for_kernel(page)
        page.evaluate("jupyterapp.shell.collapseLeft()")
        try:
            yield page
        finally:
            page.evaluate(f"{KERNEL}?.shutdown()")
            page.close()


KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(f"{KERNEL}?.connectionStatus === 'connected' && {KERNEL}.status === 'idle'")
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def command(page: Page, name: str) -> None:
    """Run a JupyterLab command, such as notebook:run-all-cells, and wait for it."""
    page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")


def scroll_to(element: Locator) -> None:
    element.evaluate("element => element.scrollIntoView({block: 'start'})")


@contextmanager
def jupyter_lab(browser: Browser) -> Iterator[Lab]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "work")
        folder.mkdir()
        options = ["--no-browser", "--allow-root", "--port=0", f"--ServerApp.root_dir={folder}"]
        with serving(["jupyterlab", "--ip=127.0.0.1", *options], Path(scratch)) as details:
            yield Lab(browser, details["url"], details["token"], folder)


@contextmanager
def serving(arguments: list[str], home: Path) -> Iterator[dict]:
    """Run `python -m` with arguments that start JupyterLab, which keeps all its settings under `home`."""
    for name, settings in _SETTINGS.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(json.dumps(settings), encoding="utf-8")
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    environment |= {name: str(home / place) for name, place in _PLACES.items()}
    server = subprocess.Popen([sys.executable, "-m", *arguments], env=environment, stderr=subprocess.DEVNULL)
    try:
        yield _server_details(server, home / "runtime")
    finally:
        server.terminate()
        server.wait()


def _server_details(server: subprocess.Popen, runtime: Path) -> dict:
    """Wait until a starting server has written down its address and token."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while server.poll() is None and time.monotonic() < deadline:
        for file in runtime.glob("jpserver-*.json"):
            if (text := file.read_text(encoding="utf-8")).rstrip().endswith("}"):
                with suppress(ConnectionError):  # the file is written before the server listens
                    details = json.loads(text)
                    socket.create_connection((details["hostname"], details["port"])).close()
                    return details
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start.")
