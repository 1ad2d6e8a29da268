"""Shows a view in Jupyter."""

from typing import Any

import traitlets

from selene_arm.widgets.assets import VIEW_SCRIPT, VIEW_STYLE, read
from selene_arm.widgets.kernel_widget import KernelWidget, module


class ViewWidget(KernelWidget):
    _esm = module(VIEW_SCRIPT + read("view_widget.js"), VIEW_STYLE)
    css = traitlets.Unicode().tag(sync=True)
    first_html = traitlets.Unicode().tag(sync=True)
    has_changed = traitlets.Bool().tag(sync=True)  # then a page that is opened later asks for the view afresh

    def __init__(self, view: Any) -> None:
        super().__init__(css=view.css, first_html=view.html())
        if view.needs_kernel:
            self.add_class("arm-needs-kernel")
        self._view, self._is_answering = view, False
        self.on_msg(self._answer)
        for part in (view, *view.players()):
            part.watchers.append(self._repaint)

    def _answer(self, _: object, message: dict[str, Any], buffers: object) -> None:
        reply: dict[str, Any] = {}
        self._is_answering = True
        try:
            reply = self._view.handle(message)
        except BaseException as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
            raise
        finally:
            self._is_answering = False
            self.send(reply | {"id": message["id"]})
            self.has_changed = True

    def _repaint(self) -> None:
        if not self._is_answering:
            self.send({"html": self._view.html()})
            self.has_changed = True
