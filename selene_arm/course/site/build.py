"""Runs the lessons, and writes them with all that they need as one folder of static files."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.resources import files
from itertools import chain
from pathlib import Path

from tqdm import tqdm

import selene_arm as arm
from selene_arm.core.files import check_folder, write_folder
from selene_arm.core.pyodide_runtime import PYODIDE_VERSION, RuntimeUnavailable
from selene_arm.core.templates import render
from selene_arm.course.lessons import handouts
from selene_arm.course.running import CellFailed
from selene_arm.course.site import pages
from selene_arm.course.site.homework import homework_page
from selene_arm.course.site.libraries import MODULES, library_files, module_file
from selene_arm.course.site.pages import Page
from selene_arm.course.site.python import SitePython, packed_python
from selene_arm.practice.homework.assignment import Assignment
from selene_arm.practice.homework.setting import read_assignment
from selene_arm.practice.tutor.syllabus import LAST_CORE_LESSON
from selene_arm.widgets.view import SCRIPT, STYLE

_PYTHON_LICENCES = f"""Pyodide {PYODIDE_VERSION} is under the Mozilla Public License 2.0, and its source is at
https://github.com/pyodide/pyodide. It holds Python, under the Python Software Foundation License.
The licences of NumPy and the other Python libraries are in their .zip.zst files.
The shop data is the Complete Journey, from 84.51°, under CC0.

"""
_render = partial(render, __package__)
_WORKERS = min(os.cpu_count() or 1, 4)  # each can hold the shop's data


def build_site(
    folder: Path, lessons: Sequence[Path], overwrite: bool = False, homework: Sequence[Path] = ()
) -> Path:
    """Run the lessons afresh, and publish them and the homework in those folders. Returns the front page."""
    folder = check_folder(folder, kind="site", overwrite=overwrite)
    if folder.exists() and any(folder.iterdir()) and not overwrite:
        raise FileExistsError(
            f"{folder} is not empty. Choose another --out, or add --overwrite to write into it."
        )
    assignments = list(map(read_assignment, homework))
    try:
        libraries, python = library_files(), packed_python()
        site = _site_files(_pages(python, lessons, assignments), libraries, python)
    except (RuntimeUnavailable, CellFailed) as error:
        raise type(error)(f"No site was written. {error}") from None
    # Release 0.1 wrote its pages with Sphinx, and no list of them.
    is_of_first_release = (folder / "_static" / "course.css").exists()
    write_folder(folder, site, kind="site", overwrite=overwrite, unlisted=site if is_of_first_release else ())
    return folder / "index.html"


def _pages(
    python: SitePython, lessons: Sequence[Path], assignments: Sequence[Assignment]
) -> dict[str, list[Page]]:
    """Each page is run in a Python of its own, as it is in a browser."""
    with ThreadPoolExecutor(_WORKERS) as pool:
        tools = pool.submit(pages.tool_pages, python)
        homework = pool.map(partial(homework_page, python), assignments)
        running = pool.map(partial(pages.lesson_page, python), lessons)
        groups = {
            "lessons": list(tqdm(running, "Running lessons", len(lessons), unit="lesson")),
            "handouts": list(map(pages.handout_page, handouts())),
            "tools": tools.result(),
            "homework": list(homework),
        }
    if assignments:
        groups["tools"].append(Page("homework", "Homework", _render("homework-list.html", **groups)))
    return groups


def _site_files(
    groups: dict[str, list[Page]], libraries: dict[str, bytes], python: SitePython
) -> dict[str, bytes]:
    runtime = libraries | python.runtime
    runtime["licences.txt"] = _PYTHON_LICENCES.encode() + runtime["licences.txt"]
    static = {file.name: file.read_bytes() for file in (files(__package__) / "static").iterdir()}
    static["course.zip.zst"] = python.course
    # Not a module, so that scenes play in a page that is opened from a disk.
    static["view.js"] = f"var arm = (() => {{\n{SCRIPT}\nreturn {{ mountView }};\n}})();".encode()
    static["view.css"] = STYLE.encode()
    # Named after their content, so that no browser mixes the files of two builds.
    parts = {"runtime": runtime, "static": static, "extras": python.extras}
    folders = {part: f"{part}-{_digest(contents)}" for part, contents in parts.items()}
    site = {f"{folders[part]}/{name}": content for part in parts for name, content in parts[part].items()}

    imports = {name: f"./{folders['runtime']}/{module_file(name)}" for name in MODULES}
    shared = {**folders, **groups, "imports": imports}
    front = _render(
        "index.html",
        **shared,
        lattice=arm.explore_lattice(arm.datasets.grocery(), min_support=0.4).standalone_html(),
        core=[page for page in groups["lessons"] if int(page.stem[:2]) <= LAST_CORE_LESSON],
        later=[page for page in groups["lessons"] if int(page.stem[:2]) > LAST_CORE_LESSON],
    )
    for page in chain([Page("index", "", front)], *groups.values()):
        site[f"{page.stem}.html"] = _render("page.html", **shared, page=page).encode()
    extras = {f"{folders['extras']}/{name}" for name in python.extras}
    usual = sorted(site.keys() - extras)
    worker = _render("service-worker.js", files=usual, extras=sorted(extras), version=_digest(site))
    return site | {"service-worker.js": worker.encode()}


def _digest(contents: Mapping[str, bytes]) -> str:
    listing = [(name, hashlib.sha256(contents[name]).hexdigest()) for name in sorted(contents)]
    return hashlib.sha256(repr(listing).encode()).hexdigest()[:10]
