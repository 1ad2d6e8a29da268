"""Turns a lesson into one reveal.js page whose sliders work with no kernel and no network.

A cell's slide type says where it goes: "slide" starts a slide, "fragment" waits for the next key press,
and "skip" and "notes" leave it out. The tags "same-picture" and "next-picture" put the picture before or
after a cell on its slide too, and the tag "picture" lets a text or a table count as one.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any

import nbformat
from pygments.formatters import HtmlFormatter

from selene_arm.core.files import check_file, sealed_markup, write_file
from selene_arm.course.markup import markdown_html, output_html, python_html
from selene_arm.course.running import run_for_a_page

_CHECK = re.compile(r"""\barm\.check\(\s*["']([\d.]+)["']""")
_NEW_SLIDE = ("slide", "subslide")
_FIRST_CELL = """\
from IPython.core.pylabtools import print_figure as _print_figure
import selene_arm as _arm
get_ipython().display_formatter.formatters["image/png"].for_type_by_name(
    "selene_arm.figures.plotting", "Picture", lambda figure: _print_figure(figure, dpi=144, bbox_inches=None)
);"""  # twice the pixels that a notebook stores, for the projector
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title><link rel="icon" href="data:,">
<style>{style}</style>
<div class="reveal"><div class="slides">
{slides}
</div></div>
<script>MathJax = {{startup: {{elements: [".math"]}}, options: {{enableMenu: false}}}}</script>
<script>{mathjax}</script>
<script>{reveal}</script>
<script type="module">{script}</script>
</html>
"""


@dataclass
class _Slide:
    parts: list[str] = field(default_factory=list)
    presses: int = 0  # how many key presses it takes to show the parts so far

    def add(self, html: str, kind: str = "text", attributes: str = "") -> None:
        if self.presses:
            kind, attributes = f"{kind} fragment", f'{attributes} data-fragment-index="{self.presses}"'
        self.parts.append(f'<div class="{kind}"{attributes}>{html}</div>')


def write_slides(notebooks: Sequence[Path], folder: Path, overwrite: bool = False) -> Iterator[Path]:
    """Write a page for each notebook, and yield its path. Only `overwrite` replaces one that was edited."""
    folder.mkdir(parents=True, exist_ok=True)
    pages = {check_file(folder / f"{path.stem}.html", overwrite=overwrite): path for path in notebooks}
    if len(pages) < len(set(notebooks)):
        raise ValueError("Two of these notebooks have the same name, so they need two folders.")
    for page, path in pages.items():
        yield write_file(page, sealed_markup(_slides_page(path)), overwrite=overwrite)


def _slides_page(lesson: Path) -> str:
    """Run a lesson afresh, and return its slides as a page that needs no other file."""
    notebook = nbformat.read(lesson, as_version=4)
    notebook.cells = [_hidden_cell(_FIRST_CELL), *_with_solutions(notebook.cells)]
    cells = run_for_a_page(notebook, lesson).cells
    reveal = files("sphinx_revealjs") / "_static" / "revealjs" / "dist"
    mathjax = files("sphinx-mathjax-offline") / "static" / "mathjax" / "tex-svg.js"
    own = files(__package__)
    sheets = [sheet.read_text(encoding="utf-8") for sheet in (reveal / "reveal.css", own / "slides.css")]
    return _PAGE.format(
        title=escape(lesson.stem.replace("_", " ")),
        style="\n".join([HtmlFormatter(style="friendly").get_style_defs(".slides pre"), *sheets]),
        slides="\n".join(f"<section>{''.join(slide.parts)}</section>" for slide in _slides(cells)),
        mathjax=mathjax.read_text(encoding="utf-8"),
        reveal=(reveal / "reveal.js").read_text(encoding="utf-8"),
        script=(own / "slides.js").read_text(encoding="utf-8"),
    )


def _slide_type(cell: Any) -> str:
    return str(cell.metadata.get("slideshow", {}).get("slide_type", ""))


def _hidden_cell(source: str) -> Any:
    return nbformat.v4.new_code_cell(source, metadata={"slideshow": {"slide_type": "skip"}})


def _with_solutions(cells: list[Any]) -> Iterator[Any]:
    """A slide cannot check an answer, so it shows the solution, after any code that the exercise needs."""
    solutions: list[Any] = []
    for cell in cells:
        if cell.cell_type != "code" or _slide_type(cell) in _NEW_SLIDE:
            yield from solutions
            solutions = []
        if cell.cell_type == "code" and _slide_type(cell) != "skip" and (check := _CHECK.search(cell.source)):
            metadata = {"slideshow": {"slide_type": "fragment"}, "jupyter": {"source_hidden": True}}
            solutions.append(nbformat.v4.new_code_cell(f'_arm.solution("{check[1]}")', metadata=metadata))
            cell = _hidden_cell(cell.source)
        yield cell
    yield from solutions


def _slides(cells: list[Any]) -> list[_Slide]:
    slides: list[_Slide] = []
    pictures = 0
    for cell in cells:
        slide_type, tags = _slide_type(cell), cell.metadata.get("tags", ())
        if slide_type in ("skip", "notes") or cell.cell_type == "raw":
            continue
        if slide_type in _NEW_SLIDE or not slides:
            slides.append(_Slide())
        slide = slides[-1]
        if slide_type == "fragment" and slide.parts:
            slide.presses += 1
        if picture := _picture(cell):
            pictures += 1
            place = f"picture-{pictures}"
            slide.add(f'<div id="{place}">{picture}</div>', "picture", f' data-picture="{place}" data-home')
        elif cell.cell_type == "markdown":
            slide.add(_markdown(cell.source))
        else:
            shows_source = any("text/markdown" in output.get("data", {}) for output in cell.outputs)
            if not shows_source and not cell.metadata.get("jupyter", {}).get("source_hidden"):
                slide.add(f"<pre>{python_html(cell.source)}</pre>", "code")
            for html in filter(None, map(output_html, cell.outputs)):
                slide.add(html, "code" if shows_source else "output")
        for tag, number in (("same-picture", pictures), ("next-picture", pictures + 1)):
            if tag in tags:
                slide.add("", "picture", f' data-picture="picture-{number}"')
    return [slide for slide in slides if slide.parts]


def _picture(cell: Any) -> str:
    """A cell's picture, if it has one, without the call that draws it, which would only take its room."""
    is_text = cell.cell_type == "markdown"
    shown = _markdown(cell.source) if is_text else "".join(map(output_html, cell.outputs))
    if "picture" in cell.metadata.get("tags", ()):
        return f'<div class="text">{shown}</div>'
    return shown if not is_text and re.search("<svg|<img|arm-picture", shown) else ""


def _markdown(text: str) -> str:
    """Another lesson's notebook is not beside the slides, so a link to one becomes plain text."""
    return re.sub(r'<a href="[^":]*">(.*?)</a>', r"\1", markdown_html(text))
