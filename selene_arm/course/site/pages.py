"""Turns lessons, handouts and the site's own views into the content of pages."""

import re
from collections.abc import Sequence
from html import escape, unescape
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from selene_arm.core.templates import render
from selene_arm.course.browser.cells import Source
from selene_arm.course.browser.session import LACKING, Reply, lacking_html
from selene_arm.course.markup import markdown_html, output_html, python_html
from selene_arm.course.running import CellFailed, Notebook, run_for_a_page
from selene_arm.course.site.python import SitePython, ask
from selene_arm.practice.exercise import find_exercise
from selene_arm.widgets.still import RUN_THE_CELL

_CHECK = re.compile(r"""^arm\.check\(["']([\d.]+)["'],.*""", re.MULTILINE)
# These show the learner's own progress or file, and owe nothing to the lesson.
_OWN_PROGRESS = re.compile(r"arm\.(drill\([\w=\", ]*\)|progress\(\))")
_OWN_FILE = re.compile(r"(\w+ = )?arm\.explore_rules\(\)(\n\w+)?")
# A comment right under a paragraph holds what the site says in its place.
_ON_THE_SITE = re.compile(r"(?:^.+\n)+?<!-- On the site:(.*?)-->", re.MULTILINE)
_IMPORT = "import selene_arm as arm\n"


class Page(NamedTuple):
    stem: str
    title: str
    html: str

    @property
    def has_maths(self) -> bool:
        return 'class="math ' in self.html


class Cell(NamedTuple):
    id: str
    source: str
    keep: str = ""  # the name that edits are kept under, if it has an editor
    alone: str = ""  # its code with what that imports, if it needs no other cell
    shows_work: str = ""  # if it shows a view and no code: the name of the learner's work in it, or "*"
    exercise: str = ""  # its number
    ending: str = ""  # an exercise's call of check
    lacks: str = ""  # what its tag says that it needs, so that the site does not even try it
    is_awaited: bool = False  # the build cannot draw it ahead
    in_address: bool = False  # a link can fill in its view


def site_text(markdown: str) -> str:
    r"""A lesson's text as the site has it.

    >>> site_text("One.\n\nRun the\ncell.\n<!-- On the site: Press Run. -->\n\nThree.")
    'One.\n\nPress Run.\n\nThree.'
    """
    return _ON_THE_SITE.sub(lambda match: match[1].strip(), markdown)


def view_cell(name: str, module: str, view: str, arguments: str = "") -> Cell:
    """A cell that makes one of the views in course/browser."""
    source = f"from selene_arm.course.browser.{module} import {view}\n{view}({arguments})"
    return Cell(name, source, alone=source, shows_work="*")


def code_cells(stem: str, notebook: Notebook) -> list[Cell]:
    return [_code_cell(stem, cell) for cell in notebook.cells if cell.cell_type == "code"]


def _code_cell(stem: str, stored: Any) -> Cell:
    tags, code = stored.metadata.get("tags", ()), stored.source.strip()
    cell = Cell(stored.id, stored.source, keep=f"cell/{stem}/{stored.id}")
    if lacks := " and ".join(words for library, words in LACKING.items() if f"needs-{library}" in tags):
        return cell._replace(lacks=lacks, keep="")
    if check := _CHECK.search(code):
        number, name = check[1], f"exercise/{check[1]}"
        if find_exercise(number).part is None:
            return cell._replace(keep=name, exercise=number, ending=check[0])
        form = view_cell(cell.id, "tutor", "ExerciseView", repr(number))
        return form._replace(shows_work=name, exercise=number)
    if _OWN_PROGRESS.fullmatch(code):
        return cell._replace(alone=_IMPORT + code, is_awaited=True)
    return cell._replace(alone=_IMPORT + code) if _OWN_FILE.fullmatch(code) else cell


def requests(cells: Sequence[Cell]) -> dict[Cell, dict[str, Any]]:
    """For each cell that the build runs, the request by which a page would run it."""
    found: dict[Cell, dict[str, Any]] = {}
    lesson: list[Source] = []
    for cell in cells:
        if cell.lacks or cell.is_awaited:
            continue
        own = Source(cell.id, cell.alone or cell.source, is_alone=bool(cell.alone))
        if not cell.shows_work:
            lesson = [*lesson, own]
        found[cell] = {"method": "run", "cells": [own] if cell.alone else lesson, "is_once": True}
    return found


def _trial(python: SitePython, cells: Sequence[Cell]) -> dict[Cell, Reply]:
    """What the site's own Python makes of these cells. One may lack a library, but none may fail."""
    asked = requests(cells)
    replies = dict(zip(asked, ask(python, list(asked.values())), strict=True))
    for cell, reply in replies.items():
        if "lacks" not in reply and reply.get("has_failed", True):
            cause = unescape(re.sub("<.*?>", "", reply.get("html") or reply["problem"]))[-500:]
            raise CellFailed(f"This fails in a browser:\n{cell.source}\n\n{cause}")
    return replies


def drawn(python: SitePython, views: Sequence[Cell]) -> list[str]:
    """Each of these cells, with its view as it starts."""
    return [cell_html(cell, reply["html"]) for cell, reply in _trial(python, views).items()]


def tool_pages(python: SitePython) -> list[Page]:
    """The pages round one view."""
    explorer = f"{_IMPORT}arm.explore_rules()"
    views = [
        view_cell("solver", "solver", "Solver")._replace(in_address=True),
        Cell("your-data", explorer, alone=explorer, shows_work="*"),
        view_cell("drill", "tutor", "DrillPage")._replace(in_address=True),
        view_cell("progress", "tutor", "ProgressView"),
    ]
    pages = []
    for view, cell in zip(views, drawn(python, views), strict=True):
        html = render(__package__, f"{view.id}.html", cell=cell)
        pages.append(Page(view.id, view.id.capitalize().replace("-", " "), html))
    return pages


def lesson_page(python: SitePython, lesson: Path) -> Page:
    notebook = nbformat.read(lesson, as_version=4)
    cells = {cell.id: cell for cell in code_cells(lesson.stem, notebook)}
    hints = {
        cell.id: view_cell(f"hints-{cell.id}", "tutor", "Hints", repr(cell.exercise))
        for cell in cells.values()
        if cell.ending
    }
    replies = _trial(python, [*cells.values(), *hints.values()])
    lacking = {cell.id: cell.lacks or replies.get(cell, {}).get("lacks") for cell in cells.values()}
    # A stored lesson has only a picture of a live view. Run here, the view keeps its sliders.
    if any(lacking.get(stored.id) and RUN_THE_CELL in _stored_html(stored) for stored in notebook.cells):
        notebook = run_for_a_page(notebook, lesson)
    blocks = []
    for stored in notebook.cells:
        if not (cell := cells.get(stored.id)):
            blocks.append(_text_html(site_text(stored.source)))
        elif lacks := lacking[cell.id]:
            remark = lacking_html("Running this cell", lacks)
            blocks.append(cell_html(cell._replace(keep=""), _stored_html(stored), remark))
        elif own_hints := hints.get(cell.id):
            blocks.append(cell_html(cell, below=cell_html(own_hints, replies[own_hints]["html"])))
        else:
            blocks.append(cell_html(cell, "" if cell.is_awaited else replies[cell]["html"]))
    return Page(lesson.stem, _title(notebook.cells[0].source), "\n".join(blocks))


def handout_page(handout: Path) -> Page:
    text = handout.read_text(encoding="utf-8")
    return Page(handout.stem, _title(text), _text_html(text))


def cell_html(cell: Cell, output: str = "", remark: str = "", below: str = "") -> str:
    code = python_html(cell.source)
    return render(__package__, "cell.html", cell=cell, code=code, remark=remark, output=output, below=below)


def _stored_html(cell: Any) -> str:
    """Notices, such as that the engine is being compiled, are about the computer that ran the lesson."""
    return "".join(output_html(shown) for shown in cell.get("outputs", ()) if shown.get("name") != "stderr")


def _text_html(markdown: str) -> str:
    html = re.sub(r'(href="[\w-]+)\.(ipynb|md)\b', r"\1.html", markdown_html(markdown))
    html = re.sub(r"<(h[23])>(.*?)</\1>", lambda h: f'<{h[1]} id="{_anchor(h[2])}">{h[2]}</{h[1]}>', html)
    return f'<div class="text">{html}</div>'


def _anchor(heading: str) -> str:
    return escape("-".join(re.findall(r"\w+", re.sub("<.*?>|&.*?;", "", heading).lower())))


def _title(markdown: str) -> str:
    return markdown.partition("\n")[0].removeprefix("# ")
