"""Packs the site's Python, and runs it outside a browser, under Deno."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZipFile

from selene_arm.core.files import write_folder, zipped
from selene_arm.core.pyodide_runtime import (
    NUMPY_WHEEL,
    calamine_wheel,
    deno_program,
    kept,
    run_quietly,
    runtime_folder,
)
from selene_arm.course.browser.fetching import LIBRARIES
from selene_arm.course.browser.session import Reply
from selene_arm.data.datasets.journey import packed_columns

_PACKAGE = Path(__file__).parents[2]
_PURE_LIBRARIES = ("efficient-apriori", "lazy-loader", "tqdm")
_NOT_FOR_THE_BROWSER = ("notebooks/", "course/site/", "cli/", "practice/grading/")
_IPYWIDGETS = b"from selene_arm.course.browser.interact import __getattr__, interact\n"
_OWN = files(__package__)


class SitePython(NamedTuple):
    runtime: dict[str, bytes]  # the files that change only with Pyodide or a library
    course: bytes  # this package, packed like the libraries
    extras: dict[str, bytes]  # what a page fetches only when it is used: see browser/fetching.py


def packed_python() -> SitePython:
    """All modules are compiled ahead, which would otherwise be most of the wait on each page."""
    folder = runtime_folder()
    runtime = {
        # Many servers do not know that .mjs is JavaScript.
        name.replace(".mjs", ".js"): (folder / name).read_bytes()
        for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
    }
    libraries = _in_wheel(folder / NUMPY_WHEEL) | {"ipywidgets.py": _IPYWIDGETS}
    for library in _PURE_LIBRARIES:
        libraries |= _installed(library)
    runtime["python_stdlib.zip"] = _compiled((folder / "python_stdlib.zip").read_bytes(), "stdlib")
    runtime["libraries.zip.zst"] = _compiled(zipped(libraries), "libraries")
    own = {file.relative_to(_PACKAGE).as_posix(): file for file in _PACKAGE.rglob("*") if file.is_file()}
    course = {
        f"{_PACKAGE.name}/{name}": file.read_bytes()
        for name, file in own.items()
        if "__pycache__" not in name and not name.startswith(_NOT_FOR_THE_BROWSER)
    }
    extras = packed_columns()
    for name in LIBRARIES:
        contents = _in_wheel(calamine_wheel()) if name == "python_calamine" else _installed(name)
        extras[f"{name}.zip.zst"] = _compiled(zipped(contents), name)
    return SitePython(runtime, _compiled(zipped(course), "course"), extras)


def _in_wheel(file: Path) -> dict[str, bytes]:
    with ZipFile(file) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist() if _is_used(name)}


def _installed(library: str) -> dict[str, bytes]:
    """Without what was compiled for this computer. chardet has the same code in Python beside it."""
    own = (file for file in distribution(library).files or () if file.suffix not in (".so", ".pyd"))
    return {file.as_posix(): file.read_binary() for file in own if _is_used(file.as_posix())}


def _is_used(name: str) -> bool:
    folders = set(name.split("/")[:-1])
    if any(folder.endswith(".dist-info") for folder in folders):
        return "licen" in name.lower()
    unused = {"..", "__pycache__", "tests", "f2py", "include", "_examples", "_pyinstaller"}
    return not folders & unused and not name.endswith(("/", ".pyi", ".a", ".pxd", "_tests.so"))


def _compiled(archive: bytes, part: str) -> bytes:
    """The latest result for each part is kept, since compiling takes Pyodide several seconds."""
    script, runtime = (_OWN / "compile_archive.py").read_bytes(), runtime_folder()
    contents = {"compile_archive.py": script, "sources.zip": archive}
    make = partial(_deno, contents, "compile", runtime.as_uri() + "/", part)
    return kept(f"site-{part}", runtime.name.encode() + script + archive, make)


def ask(python: SitePython, requests: Sequence[Mapping[str, Any]]) -> list[Reply]:
    """The replies that a page would get to these requests."""
    own = {"course.zip.zst": python.course, "requests.json": json.dumps(requests).encode()}
    return list(json.loads(_deno(python.runtime | python.extras | own, "ask")))


def _deno(contents: Mapping[str, bytes], *task: str) -> bytes:
    """The result of a task of deno.js, which is given these files."""
    scripts = {"deno.js": (_OWN / "deno.js").read_bytes(), "boot.js": (_OWN / "static/boot.js").read_bytes()}
    allowed = [f"--allow-read=.,{runtime_folder()}", "--allow-write=."]
    command = [deno_program(), "run", "--quiet", "--no-prompt", "--no-config", *allowed, "deno.js", *task]
    with TemporaryDirectory() as name:
        scratch = write_folder(Path(name).resolve(), {**contents, **scripts}, kind="scratch")
        run_quietly(command, scratch, "The site's Python did not run.")
        return (scratch / "result").read_bytes()
