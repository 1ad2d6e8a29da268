"""Runs a lesson in a fresh kernel."""

import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from traitlets.config import Config

from selene_arm.widgets.still import STANDALONE_VARIABLE

_ENCRYPTED = Config(KernelManager={"transport_encryption": "auto"})  # or each kernel warns that it is not
Notebook = Any  # an nbformat.NotebookNode, which is not typed


class CellFailed(ValueError):
    """A lesson cannot be published as it stands."""


def run_notebook(notebook: Notebook, environment: Mapping[str, str] | None = None) -> Notebook:
    """Run every cell, in an empty folder that is thrown away. An error in any cell is raised."""
    variables = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    client = NotebookClient(
        notebook, timeout=600, record_timing=False, coalesce_streams=True, config=_ENCRYPTED
    )
    # What an Output widget would capture then goes to its cell. nbclient's own imitation of one can hang.
    client.widget_registry.clear()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return client.execute(cwd=folder, env={**variables, **(environment or {})})


def run_for_a_page(notebook: Notebook, file: Path) -> Notebook:
    """Each view that needs no kernel comes out as plain HTML, and any other as its picture."""
    try:
        return run_notebook(notebook, {STANDALONE_VARIABLE: "1"})
    except CellExecutionError as error:
        raise CellFailed(
            f"A cell of {file} failed with {error.ename}: {error.evalue}. "
            "Run all its cells in JupyterLab to find it."
        ) from None
