"""A write succeeds or changes nothing, destroys nobody's work, and happens in one place."""

import ast
import json
import os
import stat
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest

import selene_arm as arm
from selene_arm.cli import main
from selene_arm.core.files import sealed, sealed_markup, write_file, write_folder
from selene_arm.data.write import write_table

resource = pytest.importorskip("resource", reason="these tests use POSIX limits, modes and links")


@contextmanager
def disk_full_after(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


def write_exam(folder, files, **options):
    return write_folder(folder, files, kind="exam", **options)


@pytest.mark.parametrize("content", ["é\n", "é\n".encode(), lambda path: path.write_bytes("é\n".encode())])
def test_each_kind_of_content_reaches_the_home_folder(tmp_path, monkeypatch, content):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert write_file("~/x.txt", content) == tmp_path / "x.txt"
    assert contents(tmp_path) == {"x.txt": "é\n".encode()}


@pytest.mark.parametrize("own", [sealed(b"one two"), sealed_markup("<p>one two")])
def test_only_an_intact_seal_lets_a_file_be_replaced(tmp_path, own):
    path = write_file(tmp_path / "x", own)
    write_file(path, own)
    for edited in (own.replace(b"two", b"2"), own + b"a note\n", b"a note" + own):
        path.write_bytes(edited)
        with pytest.raises(FileExistsError, match="overwrite=True"):
            write_file(path, own)
        assert path.read_bytes() == edited
    assert write_file(path, own, overwrite=True).read_bytes() == own


def test_permissions_and_links_are_kept(tmp_path):
    real, link = write_file(tmp_path / "real.csv", sealed(b"old")), tmp_path / "link.csv"
    (tmp_path / "plain").touch()
    assert real.stat().st_mode == (tmp_path / "plain").stat().st_mode
    real.chmod(0o640)
    link.symlink_to(real)
    write_file(link, "new")
    assert (link.is_symlink(), real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (True, b"new", 0o640)


def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(FileExistsError, match="ordinary file"):
        write_file(tmp_path / "pipe", "text", overwrite=True)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("rows", [40, 3000])
@pytest.mark.parametrize("name", ["x.csv", "x.xlsx"])
def test_a_full_disk_leaves_a_table_whole(tmp_path, name, rows):
    table = pd.DataFrame({"item": [f"{n:050}" for n in range(rows)]})
    write_table(tmp_path / name, table[:1], {})
    before = contents(tmp_path)
    with pytest.raises(OSError, match=f"{name}' cannot be saved .* room"), disk_full_after(1000):
        write_table(tmp_path / name, table, {})
    assert contents(tmp_path) == before


def test_a_page_survives_a_full_disk_and_keeps_its_edits(tmp_path):
    player = arm.explore_growth()
    page = player.save_html(tmp_path / "page.html")
    before = contents(tmp_path)
    with pytest.raises(OSError, match="cannot be saved"), disk_full_after(1000):
        player.save_html(page)
    assert contents(tmp_path) == before
    page.write_bytes(page.read_bytes().replace(b"<title>", b"<title>Week 3: "))
    with pytest.raises(FileExistsError):
        player.save_html(page)


def test_overwrite_covers_only_a_folders_own_unedited_files(tmp_path):
    write_exam(tmp_path, {"a/1": "old", "a/2": "old", "a/3": "old"})
    write_folder(tmp_path, {"index": "site"}, kind="site")
    (tmp_path / "a/3").write_text("edited")
    (tmp_path / "a/draft").write_text("mine")
    (tmp_path / "a/1").chmod(0o600)
    before = contents(tmp_path)
    with pytest.raises(FileExistsError, match="--overwrite"):
        write_exam(tmp_path, {"a/1": "new"})
    for name in ("a/3", "a/draft", "index", "a"):
        with pytest.raises(FileExistsError, match=f": {name}\\."):
            write_exam(tmp_path, {"a/1": "new", name: "new"}, overwrite=True)
    assert contents(tmp_path) == before
    write_exam(tmp_path, {"a/1": "new"}, overwrite=True)
    assert contents(tmp_path / "a") == {"1": b"new", "3": b"edited", "draft": b"mine"}
    assert stat.S_IMODE((tmp_path / "a/1").stat().st_mode) == 0o600


def test_a_full_disk_leaves_a_folder_as_it_was(tmp_path):
    write_exam(tmp_path / "old", {"a/1": "old", "a/2": "old"})
    before = contents(tmp_path)
    for folder in ("old", "not/yet"):
        with pytest.raises(OSError, match="nothing was changed"), disk_full_after(1000):
            write_exam(tmp_path / folder, {"a/1": "new", "b/c/2": "x" * 2000}, overwrite=True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("failing", range(6))
def test_an_interruption_at_any_renaming_leaves_a_folder_as_it_was(tmp_path, monkeypatch, failing):
    write_exam(tmp_path, {"a/1": "old", "a/2": "old"})
    before, calls, replace = contents(tmp_path), iter(range(99)), Path.replace

    def interrupted(source, target):
        if next(calls) == failing:
            raise KeyboardInterrupt
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_exam(tmp_path, {"a/1": "new", "b/3": "new"}, overwrite=True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("listing", ["{", "[]", json.dumps({"version": 2, "files": {}})])
def test_a_manifest_that_cannot_be_read_stops_the_write(tmp_path, listing):
    (tmp_path / ".selene-arm-exam.json").write_text(listing)
    with pytest.raises(ValueError, match="damaged or comes from a later release"):
        write_exam(tmp_path, {"1": "new"}, overwrite=True)


def test_an_exam_of_the_first_release_is_set_aside(tmp_path):
    earlier = ["papers/paper-001.html", "papers/paper-002.html", "keys/all-keys.html", "keys/moodle.xml"]
    for name in (*earlier, "papers/paper-draft.html"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("perhaps edited")
    command = ["exam", "--students", "1", "--seed", "7", "--out", str(tmp_path)]
    assert (main(command), main([*command, "--overwrite"])) == (1, 0)
    assert set(contents(tmp_path / "papers")) == {
        "paper-001.html",
        "all-papers.html",
        "all-papers.tex",
        "paper-draft.html",
    }
    assert all((tmp_path / "earlier-exam-1" / name).read_text() == "perhaps edited" for name in earlier)


WRITERS = {"write_text", "write_bytes", "touch", "unlink", "rmtree", "copyfile", "copytree", "savefig"}
WRITERS |= {"to_csv", "to_excel", "to_parquet", "nbformat.write", "shutil.copy", "shutil.move", "os.replace"}
WRITERS |= {"os.rename", "os.remove", "np.save", "json.dump"}
# What a call may write to: memory, nowhere, or the draft that write_file hands to a function.
HARMLESS = ("buffer", "draft", "devnull")


def writes(call):
    name = ast.unparse(call.func)
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    if any(word in ast.unparse(part) for part in (call.func, *arguments[:1]) for word in HARMLESS):
        return False
    if name.split(".")[-1] == "open":
        texts = [part.value for part in arguments if isinstance(getattr(part, "value", None), str)]
        return any(set(text) <= set("rwaxbt+") and set(text) & set("wax+") for text in texts)
    return not WRITERS.isdisjoint({name, name.split(".")[-1]})


@pytest.mark.slow
def test_nothing_else_in_the_package_writes_files():
    package = Path(arm.__file__).parent
    writing = {
        module.relative_to(package).as_posix()
        for module in package.rglob("*.py")
        for node in ast.walk(ast.parse(module.read_bytes()))
        if isinstance(node, ast.Call) and writes(node)
    }
    assert writing <= {"core/files.py", "practice/tutor/record.py"}
    store = ast.walk(ast.parse((package / "practice/tutor/record.py").read_bytes()))
    own = [node.func.attr for node in store if isinstance(node, ast.Call) and writes(node)]
    assert own in ([], ["unlink"])  # it deletes a draft that it wrote itself
    for source in ("open(p, 'w')", "p.open(mode='ab')", "p.write_text(t)", "nbformat.write(n, p)"):
        assert writes(ast.parse(source).body[0].value)
