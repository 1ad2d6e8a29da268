"""A Jupyter server extension that makes a saved lesson open with its views, and a view answer promptly.

The output of a widget only refers to an object in the kernel. Once that has gone, JupyterLab shows "model not
found", even if the output holds a picture too. So the reference is dropped from each lesson that is saved or
opened. The server remembers it, and puts it back while its kernel runs, so a view outlasts a reload of the
tab. Notebooks that do not use this package are left alone.
"""

from collections.abc import Iterator
from typing import Any, TypeAlias

import nbformat
import psutil

from selene_arm.widgets.still import RUN_THE_CELL, WIDGET_VIEW, image_html

WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
Place: TypeAlias = tuple[int, str, int]  # a cell's number and code, and which of its views


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def extend(server: Any) -> None:
    keep_views(server.contents_manager)
    reply_at_once(server.web_app.settings)


_load_jupyter_server_extension = extend  # the name that Jupyter looks for


def reply_at_once(settings: dict[str, Any]) -> None:
    """TCP would hold a kernel's reply for 40 ms, until the browser acknowledges the "busy" before it."""
    connection_class = settings["kernel_websocket_connection_class"]

    class WithoutDelay(connection_class):  # type: ignore[misc, valid-type]
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    settings["kernel_websocket_connection_class"] = WithoutDelay


def keep_views(contents: Any) -> None:
    """Set up a contents manager. Doing so twice is harmless."""
    if "mark_trusted_cells" in vars(contents):
        return
    mark_trusted_cells = contents.mark_trusted_cells
    dropped: dict[str, dict[Place, Any]] = {}  # by the notebook's path

    def on_opening(notebook: Any, path: str = "") -> None:
        mark_trusted_cells(notebook, path)  # first, because the signature is that of the file
        make_readable(notebook)
        for place, data in _displays(notebook):
            reference = dropped.get(path.strip("/"), {}).get(place)
            if reference and _is_running(*reference["made_by"]):
                data[WIDGET_VIEW] = reference

    def on_saving(model: dict[str, Any], path: str, **_: object) -> None:
        if model.get("type") == "notebook":
            references = {place: data.get(WIDGET_VIEW, {}) for place, data in _displays(model["content"])}
            dropped[path.strip("/")] = {
                place: view for place, view in references.items() if "made_by" in view
            }
            make_readable(model["content"])

    contents.mark_trusted_cells = on_opening  # there is no hook for opening, but every notebook passes here
    contents.register_pre_save_hook(on_saving)


def _displays(notebook: dict[str, Any]) -> Iterator[tuple[Place, dict[str, Any]]]:
    """The outputs that hold HTML, apart from the notes that `make_readable` adds."""
    for number, cell in enumerate(notebook["cells"]):
        bundles = (output.get("data", {}) for output in cell.get("outputs", []))
        views = (
            data for data in bundles if "text/html" in data and "".join(data["text/html"]) != RUN_THE_CELL
        )
        for position, data in enumerate(views):
            yield (number, "".join(cell["source"]), position), data


def _is_running(pid: int, started: float) -> bool:
    """A kernel is known by its process, since it keeps its id when it is restarted."""
    try:
        return bool(abs(psutil.Process(pid).create_time() - started) < 1)
    except psutil.Error:
        return False


def make_readable(notebook: dict[str, Any]) -> None:
    """Change the outputs, so that each shows something with no kernel and with no trust."""
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    if not any("selene_arm" in "".join(cell["source"]) for cell in cells):
        return
    stored_models = notebook["metadata"].get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    for cell in cells:
        cell["outputs"] = [new for old in cell["outputs"] for new in _without_widget(old, stored_models)]
        if not cell["metadata"].get("trusted"):
            for data in (output.get("data", {}) for output in cell["outputs"]):
                if "image/svg+xml" in data and data.keys().isdisjoint({"text/html", "image/png"}):
                    data["text/html"] = image_html(data)


def _without_widget(output: dict[str, Any], stored_models: dict[str, Any]) -> list[dict[str, Any]]:
    data = output.get("data", {})
    if WIDGET_VIEW not in data:
        return [output]
    is_pictured = "text/html" in data or "image/png" in data
    if not is_pictured and data[WIDGET_VIEW]["model_id"] in stored_models:
        return [output]  # someone else's widget, whose state the user chose to store
    del data[WIDGET_VIEW]
    if "text/html" in data:
        return [output]
    note = nbformat.v4.new_output("display_data", {"text/html": RUN_THE_CELL})
    return [note, output] if is_pictured else [note]
