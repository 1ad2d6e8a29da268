"""Drives WebKit, the engine of Safari, through Debian's webkit2gtk-driver and xvfb."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
IS_INSTALLED = bool(MINI_BROWSER and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run"))
ENTER, SHIFT = "\ue007", "\ue008"
_PATIENCE_SECONDS = 90
# A short visit repays neither the optimising compiler nor an imitated graphics card.
_FRUGAL = {"JSC_useOMGJIT": "false", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}


class WebKit:
    """The few commands of the WebDriver protocol that the tests need."""

    def __init__(self, port: int) -> None:
        self._port, self._path = port, "/session"
        options = {"webkitgtk:browserOptions": {"binary": str(MINI_BROWSER), "args": ["--automation"]}}
        session = _patiently(lambda: self._post("", capabilities={"alwaysMatch": options}))
        self._path += f"/{session['sessionId']}"

    def go_to(self, address: str) -> None:
        self._post("/url", url=address)

    def type(self, selector: str, keys: str) -> None:
        """For a file's input, the keys are its path."""
        self._post(f"/element/{self._find(selector)}/value", text=keys)

    def click(self, selector: str) -> None:
        self._post(f"/element/{self._find(selector)}/click")

    def wait_for(self, selector: str, text: str) -> None:
        def look() -> None:
            script = "return document.querySelector(arguments[0])?.innerText ?? ''"
            if text not in (shown := self._post("/execute/sync", script=script, args=[selector])):
                raise LookupError(f"{selector} does not say {text!r}, but {shown!r}.")

        _patiently(look)

    def _find(self, selector: str) -> str:
        [element] = _patiently(lambda: self._post("/element", using="css selector", value=selector)).values()
        return str(element)

    def _post(self, command: str, **arguments: Any) -> Any:
        connection = HTTPConnection("127.0.0.1", self._port, timeout=_PATIENCE_SECONDS)
        try:
            connection.request("POST", self._path + command, json.dumps(arguments))
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise LookupError(value)
        return value


def _patiently(attempt: Callable[[], Any]) -> Any:
    end = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < end:
        with suppress(LookupError, ConnectionError):
            return attempt()
        time.sleep(0.1)
    return attempt()


@contextmanager
def webkit() -> Iterator[WebKit]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(
        command, env=os.environ | _FRUGAL, stderr=subprocess.DEVNULL, start_new_session=True
    ) as driver:
        try:
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
