"""`selene-arm lab` renews what nobody edited, keeps the rest, and knows where the learner was."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest

from selene_arm.cli import main
from selene_arm.course import lessons as package
from selene_arm.course.copies import RECORD, Changes, last_edited_cell, last_used, update_copies

NAMES = ["00_a.ipynb", "01_b.ipynb", "02_c.ipynb"]


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Makes the package hold three small lessons and a handout with this text."""
    monkeypatch.setattr(package, "_FOLDER", tmp_path / "package")
    (tmp_path / "package").mkdir()

    def release(text):
        for name in NAMES:
            cells = [nbformat.v4.new_code_cell(f"{text}_{i} = ...", id=f"cell-{i}") for i in range(3)]
            nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "package" / name)
        (tmp_path / "package" / "sheet.md").write_text(text)

    release("first")
    return release


@pytest.fixture
def folder(tmp_path, release):
    assert len(update_copies(tmp_path / "mine").added) == 4
    return tmp_path / "mine"


def save(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook)
    nbformat.write(notebook, path)
    return path


def run_cells(notebook):
    cell = next(cell for cell in notebook.cells if cell.cell_type == "code")
    cell.update(execution_count=7, outputs=[nbformat.v4.new_output("stream", text="ran")])
    cell.metadata["scrolled"] = True
    notebook.cells.append(nbformat.v4.new_code_cell(""))


def answer(notebook):
    notebook.cells[1].source = "answer = 42"


def test_with_no_new_release_only_a_missing_file_is_copied(folder):
    saved = [save(folder / NAMES[0], answer), save(folder / NAMES[1], run_cells)]
    before = [path.read_bytes() for path in saved]
    (folder / NAMES[2]).unlink()
    assert update_copies(folder) == Changes(added=[folder / NAMES[2]])
    assert [path.read_bytes() for path in saved] == before


@pytest.mark.parametrize(
    "edit",
    [
        answer,
        lambda notebook: notebook.cells.pop(),
        lambda notebook: notebook.cells.reverse(),
        lambda notebook: notebook.cells.append(nbformat.v4.new_markdown_cell("a note")),
        lambda notebook: notebook.cells[0].metadata.update(slideshow={"slide_type": "skip"}),
    ],
)
def test_a_new_release_renews_all_but_the_edited_copy(folder, release, edit):
    edited, _ = save(folder / NAMES[0], edit), save(folder / NAMES[1], run_cells)
    before = edited.read_bytes()
    for text in ("second", "third"):
        release(text)
        renewed = [folder / name for name in (*NAMES[1:], "sheet.md")]
        assert update_copies(folder) == Changes(renewed=renewed, outdated=[edited])
        assert all(text in path.read_text() for path in renewed) and edited.read_bytes() == before
    edited.rename(folder / "my answers.ipynb")
    assert update_copies(folder) == Changes(added=[edited])


def test_the_command_names_the_outdated_copy_and_opens_the_last_one(folder, release, monkeypatch, capsys):
    opened = []
    monkeypatch.setattr("selene_arm.course.launch.launch_jupyterlab", lambda *where: opened.append(where[:2]))
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: None)
    main(["lab", str(folder)])
    save(folder / NAMES[1], answer)
    main(["lab", str(folder)])
    assert "newer" not in capsys.readouterr().out
    release("second")
    main(["lab", str(folder)])
    assert f"    {NAMES[1]}\nTo get the newer one, rename" in capsys.readouterr().out
    assert opened == [(folder / NAMES[0], None), (folder / NAMES[1], "cell-1"), (folder / NAMES[1], None)]


def test_a_renewal_does_not_lose_the_learners_place(folder, release):
    os.utime(save(folder / NAMES[2], answer), (1000, 1000))
    os.utime(save(folder / NAMES[1], run_cells), (2000, 2000))
    release("second")
    for _ in range(2):
        update_copies(folder)
        assert (last_used(folder), last_edited_cell(folder / NAMES[1])) == (folder / NAMES[1], None)


def test_a_copy_that_was_cut_short_is_made_whole(folder):
    whole = (folder / NAMES[0]).read_bytes()
    (folder / NAMES[0]).write_bytes(whole[:100])
    (folder / NAMES[1]).write_text("my notes, and no notebook")
    assert update_copies(folder) == Changes(renewed=[folder / NAMES[0]])
    assert (folder / NAMES[0]).read_bytes() == whole


@pytest.mark.parametrize("record", ["", "[]", '{"version": 1, "copies": {"00_a.ipynb": 3}}'])
def test_a_damaged_record_loses_no_work(folder, release, record):
    edited = save(folder / NAMES[0], answer)
    (folder / RECORD).write_text(record)
    release("second")
    assert update_copies(folder).renewed == [] and "42" in edited.read_text()


def test_a_later_releases_folder_is_not_taken_back(folder):
    (folder / RECORD).write_text(json.dumps({"version": 2}))
    with pytest.raises(ValueError, match="later release"):
        update_copies(folder)


def test_copies_that_the_first_release_made_are_renewed(tmp_path):
    command = [
        "git",
        "-C",
        Path(__file__).parents[2],
        "archive",
        "-o",
        tmp_path / "old.zip",
        "77cbb83:notebooks",
    ]
    if not shutil.which("git") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("this checkout lacks the first release")
    shutil.unpack_archive(tmp_path / "old.zip", folder := tmp_path / "mine")
    assert last_used(folder) is None
    ran = save(folder / package.lessons()[0].name, run_cells)
    edited = save(folder / package.lessons()[4].name, answer)
    assert update_copies(folder).outdated == [edited]
    differing = [
        old.name for old in package.lessons() if old.read_bytes() != (folder / old.name).read_bytes()
    ]
    assert differing == [edited.name] and last_used(folder) in (ran, edited)
