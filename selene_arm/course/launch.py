"""Starts JupyterLab on a learner's folder."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from jupyter_server.base.handlers import JupyterHandler
from jupyterlab.labapp import LabApp
from tornado.web import authenticated

from selene_arm.course.lessons import lessons
from selene_arm.course.server import extend

_START = "course"


class _Start(JupyterHandler):
    """Leads on to the lesson. Jupyter's own start address cannot name a cell: the token would follow it."""

    def initialize(self, address: str) -> None:
        self._address = address

    @authenticated
    def get(self) -> None:
        self.redirect(self._address)


def launch_jupyterlab(lesson: Path, cell_id: str | None, options: list[str]) -> None:
    """Serve the lesson's folder, opening it at that cell, until the server is stopped."""
    arguments = [
        f"--ServerApp.root_dir={lesson.parent}",
        f"--LabApp.default_url=/{_START}",
        "--allow-root",  # in a container, root is the only user
    ]
    server = LabApp.initialize_server([*arguments, *options])  # type: ignore[no-untyped-call]
    address = f"{server.base_url}lab/tree/{quote(lesson.name)}"
    address += f"#cell-id={quote(cell_id)}" if cell_id else ""
    server.web_app.add_handlers(".*$", [(server.base_url + _START, _Start, {"address": address})])
    extend(server)
    _trust_untouched_copies(lesson.parent, server.contents_manager.notary)
    server.start()


def _trust_untouched_copies(folder: Path, notary: Any) -> None:
    """Or the outputs that come with a lesson would keep Jupyter from trusting those that the learner adds."""
    for original in lessons():
        copy, content = folder / original.name, original.read_bytes()
        if copy.is_file() and copy.read_bytes() == content:
            notary.sign(nbformat.reader.reads(content))
