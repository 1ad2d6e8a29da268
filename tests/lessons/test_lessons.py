"""Every lesson runs untouched, accepts its own worked solutions, and survives its controls."""

import json
import re
from copy import deepcopy
from importlib import import_module
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from selene_arm.course.lessons import lessons
from selene_arm.course.running import run_notebook
from selene_arm.practice.exercise import solution
from selene_arm.widgets.still import WIDGET_VIEW

MOVER = str(Path(__file__).with_name("moving_controls.py"))
CHECK = re.compile(r'^arm\.check\("([\d.]+)",.*', re.MULTILINE | re.DOTALL)

every_lesson = pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def text_of(cell):
    return "".join(
        output.get("data", {}).get("text/plain", output.get("text", "")) for output in cell.outputs
    )


def run_and_move(notebook):
    """The errors and warnings of a run, including those that callbacks and Output widgets swallow."""
    watch = f"import runpy; mover = runpy.run_path({MOVER!r}); mover['watch_for_errors']()"
    watch += "; get_ipython().display_pub.clear_output = lambda wait: None"  # or interact would wipe warnings
    notebook.cells = [new_code_cell(watch), *notebook.cells, new_code_cell("mover['move_every_control']()")]
    run_notebook(notebook)
    outputs = [output for cell in cells(notebook, "code") for output in cell.outputs]
    return [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]


@every_lesson
@pytest.mark.slow
def test_lesson_runs_and_its_solutions_are_accepted(path):
    notebook = read(path)
    untouched = [cell for cell in cells(notebook, "code") if CHECK.search(cell.source)]
    calls = [CHECK.search(cell.source) for cell in untouched]
    solved = [new_code_cell(f"{solution(call[1]).code}\n{call[0]}") for call in calls]
    notebook.cells += solved

    assert run_and_move(notebook) == []
    assert int(re.search(r"moved (\d+)", text_of(notebook.cells[-1]))[1]) > 0
    for cell in untouched:
        assert "Not attempted yet" in text_of(cell), cell.source
    for cell in solved:
        assert "✓ Correct" in text_of(cell), text_of(cell)


@pytest.mark.parametrize(
    "source",
    [
        "w.interact(lambda n: 1 / n, n=w.IntSlider(1))",
        "button = w.Button(); button.on_click(lambda _: 1 / 0)",
    ],
)
@pytest.mark.slow
def test_an_error_in_a_callback_is_seen(source):
    errors = run_and_move(new_notebook(cells=[new_code_cell(f"import ipywidgets as w\n{source}")]))
    assert "ZeroDivisionError" in json.dumps(errors)


@every_lesson
def test_every_exercise_is_set_once_and_in_order(path):
    number = int(path.name[:2])
    exercises = import_module(f"selene_arm.practice.lessons.lesson_{number:02}").EXERCISES
    set_ = [call[1] for cell in cells(read(path), "code") if (call := CHECK.search(cell.source))]
    assert set_ == [f"{number}.{i + 1}" for i in range(len(exercises))]
    assert len(exercises) >= 3
    assert all(exercise.hints and exercise.explanation for exercise in exercises)


@every_lesson
def test_lesson_keeps_the_course_style(path):
    notebook = read(path)
    prose, code = " ".join(cell.source for cell in cells(notebook, "markdown")), cells(notebook, "code")
    prose = re.sub(r"<!-- On the site:.*?-->", "", prose)  # it replaces a paragraph, and adds none
    words = len(re.findall(r"[A-Za-z][\w'’-]*", re.sub(r"\$+[^$]+\$+|\]\([^)]+\)", "", prose)))
    assert 600 <= words <= 85 * len(code)
    assert sum(len(cell.source.splitlines()) <= 10 for cell in code) >= 0.9 * len(code)
    assert "minutes" in notebook.cells[0].source
    assert "Take-aways" in notebook.cells[-1].source
    assert set(re.findall(r"\]\((\w+\.ipynb)", prose)) <= {lesson.name for lesson in lessons()}


@every_lesson
def test_stored_lesson_reads_without_a_kernel(path):
    notebook = read(path)
    nbformat.validate(deepcopy(notebook))
    shown = [output.get("data", {}) for cell in cells(notebook, "code") for output in cell.outputs]
    assert all(cell.execution_count for cell in cells(notebook, "code"))
    assert any("image/png" in data for data in shown)
    assert not any(WIDGET_VIEW in data for data in shown)
    assert "widgets" not in notebook.metadata
