"""What ties a widget to the kernel that made it."""

import json
from typing import Any

import psutil
from anywidget import AnyWidget

from selene_arm.widgets.assets import read
from selene_arm.widgets.still import WIDGET_VIEW


def module(script: str, style: str) -> str:
    """The code of a widget, from a script that defines `render`."""
    # As `_css`, the style would go in afresh for each widget, and the browser would restyle the whole page.
    css = json.dumps(style + read("kernel_gone.css"))
    return f"{script}{read('kernel_gone.js')}addStyleOnce({css});\nexport default {{ initialize, render }};"


class KernelWidget(AnyWidget):
    def __init__(self, **traits: Any) -> None:
        super().__init__(layout={"width": "100%"}, **traits)

    def reference(self) -> dict[str, Any]:
        """The part of an output that shows this widget. It names the process, for course/server.py."""
        process = psutil.Process()
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {WIDGET_VIEW: view | {"made_by": [process.pid, process.create_time()]}}
