"""What a saved notebook holds of a live view, and what a player saves."""

import base64
import re
import subprocess
import sys
from copy import deepcopy
from unittest.mock import Mock

import nbformat
import pytest
from jupyter_server.services.contents.filemanager import FileContentsManager
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import Image
from tornado.websocket import WebSocketHandler

import selene_arm as arm
from selene_arm.course.server import WIDGET_STATE, keep_views, make_readable, reply_at_once
from selene_arm.figures.diagram import Diagram
from selene_arm.widgets.slideshow import slider_slides, step_slides
from selene_arm.widgets.still import RUN_THE_CELL, WIDGET_VIEW

SLIDES = [Diagram(100 * (i + 1), 50, f"frame {i}") for i in range(3)]
WIDGET = {WIDGET_VIEW: {"model_id": "gone"}, "text/plain": "a widget"}


def notebook_showing(data, source="import selene_arm"):
    return new_notebook(cells=[new_code_cell(source, outputs=[new_output("display_data", deepcopy(data))])])


def shown(notebook):
    return [output["data"] for output in notebook["cells"][0]["outputs"]]


def stored_frame(player):
    html = player._repr_mimebundle_()[0]["text/html"]
    assert RUN_THE_CELL in html
    return re.search(r"frame \d", base64.b64decode(re.search(r'svg\+xml;base64,([^"]+)', html)[1]).decode())[
        0
    ]


def test_a_stepper_stores_its_last_step_unless_it_was_moved():
    player = step_slides("steps", SLIDES)
    assert (stored_frame(player), player.step) == ("frame 2", 0)
    player.step = 1
    assert stored_frame(player) == "frame 1"
    assert stored_frame(slider_slides("slider", "n", "n", dict(enumerate(SLIDES)), 0)) == "frame 0"


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_view_opens_live_only_in_its_own_notebook_while_its_kernel_runs(tmp_path, is_restarted):
    contents = FileContentsManager(root_dir=str(tmp_path), notary=NotebookNotary(data_dir=str(tmp_path)))
    keep_views(contents)
    keep_views(contents)
    data, _ = step_slides("steps", SLIDES)._repr_mimebundle_()
    if is_restarted:
        data[WIDGET_VIEW]["made_by"][1] -= 60
    contents.save({"type": "notebook", "content": notebook_showing(data)}, "/mine.ipynb")
    (tmp_path / "copy.ipynb").write_text(stored := (tmp_path / "mine.ipynb").read_text("utf-8"), "utf-8")
    assert WIDGET_VIEW not in stored + str(contents.get("copy.ipynb"))
    assert (WIDGET_VIEW in shown(contents.get("mine.ipynb")["content"])[0]) is not is_restarted


def test_a_lesson_that_the_first_release_saved_opens_with_its_picture(tmp_path):
    nbformat.write(notebook_showing(WIDGET | {"image/png": "AAAA"}), tmp_path / "old.ipynb")
    before = (tmp_path / "old.ipynb").read_bytes()
    contents = FileContentsManager(root_dir=str(tmp_path), notary=NotebookNotary(data_dir=str(tmp_path)))
    keep_views(contents)
    keep_views(contents)
    assert shown(contents.get("old.ipynb")["content"]) == [
        {"text/html": RUN_THE_CELL},
        {"image/png": "AAAA", "text/plain": "a widget"},
    ]
    assert (tmp_path / "old.ipynb").read_bytes() == before


def test_other_notebooks_and_stored_widgets_are_left_alone():
    other, with_state = notebook_showing(WIDGET, "import ipywidgets"), notebook_showing(WIDGET)
    with_state.metadata["widgets"] = {WIDGET_STATE: {"state": {"gone": {}}}}
    for notebook in (other, with_state):
        make_readable(notebook)
        assert shown(notebook) == [WIDGET]


def test_a_diagram_shows_in_a_notebook_that_is_not_trusted():
    notebook = notebook_showing({"image/svg+xml": ["<svg>", "</svg>"], "text/plain": '"a"'})
    make_readable(notebook)
    assert 'base64,PHN2Zz48L3N2Zz4=" alt="&quot;a&quot;"' in shown(notebook)[0]["text/html"]


def test_a_scene_becomes_html_without_the_widget_libraries():
    program = """
import sys
sys.modules.update(dict.fromkeys(["ipywidgets", "anywidget", "traitlets", "matplotlib"]))
from selene_arm.widgets.scene import Scene
from selene_arm.widgets.player import Player
print(Player(Scene("title", "first"), None).standalone_html())"""
    html = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", program], capture_output=True, check=True
    ).stdout
    assert b'"html":"first"' in html


def test_each_step_is_saved_as_a_numbered_picture(tmp_path):
    player = step_slides("steps", SLIDES)
    paths = player.save_steps(tmp_path)
    assert [path.name for path in paths] == ["step-01.png", "step-02.png", "step-03.png"]
    assert ([Image.open(path).width for path in paths], player.step) == ([200, 400, 600], 0)
    assert step_slides("fewer", SLIDES[:2]).save_steps(tmp_path) == sorted(tmp_path.glob("step-*"))
    paths[0].write_bytes(b"annotated")
    with pytest.raises(FileExistsError, match=r"step-01\.png"):
        player.save_steps(tmp_path)


@pytest.mark.slow
def test_a_slider_is_saved_stop_by_stop(tmp_path):
    lattice = arm.explore_lattice(arm.datasets.grocery())
    paths = lattice.save_steps(tmp_path, "PDF", control="min_support")
    assert [path.read_bytes()[:4] for path in paths] == [b"%PDF"] * len(lattice.scene["stops"]["min_support"])
    with pytest.raises(ValueError, match="min_support"):
        lattice.save_steps(tmp_path, control="minsup")
    with pytest.raises(ValueError, match="png, svg, pdf"):
        lattice.save_steps(tmp_path, "docx")


def test_a_kernels_socket_sends_without_delay_and_still_connects():
    class Connection:
        websocket_handler = Mock(spec=WebSocketHandler)

        def connect(self):
            return "connected"

    settings = {"kernel_websocket_connection_class": Connection}
    reply_at_once(settings)
    assert settings["kernel_websocket_connection_class"]().connect() == "connected"
    Connection.websocket_handler.set_nodelay.assert_called_once_with(True)
