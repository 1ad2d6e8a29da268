"""Writes an exam's folder: the papers and, apart from them, all that gives answers."""

from collections.abc import Iterable
from pathlib import Path

from selene_arm.core.files import Content, sealed_markup, write_file, write_folder
from selene_arm.core.templates import render
from selene_arm.practice.exam.canvas import canvas_qti
from selene_arm.practice.exam.composing import Exam
from selene_arm.practice.exam.moodle import moodle_xml
from selene_arm.practice.exam.printing import keys_html, papers_html, papers_latex

_RELEASE_0_1 = ("papers/paper-[0-9]*.html", "keys/key-[0-9]*.html", "*s/all-*s.html", "keys/moodle.xml")


def write_exam(exam: Exam, folder: Path, overwrite: bool = False) -> None:
    papers, keys, answers = papers_html(exam), keys_html(exam, "key.html"), keys_html(exam, "answers.html")
    files: dict[str, Content] = {
        "papers/all-papers.html": _page("All papers", map(papers.__getitem__, exam.dealt)),
        "papers/all-papers.tex": papers_latex(exam),
        "keys/answers.html": _page("Answers", answers.values()),
        "keys/all-keys.html": _page("All keys", keys.values()),
        "keys/moodle.xml": moodle_xml(exam),
        "keys/canvas.zip": canvas_qti(exam),
    }
    for number in exam.papers:
        files[f"papers/paper-{number}.html"] = _page(f"Paper {number}", [papers[number]])
        files[f"keys/key-{number}.html"] = _page(f"Key {number}", [keys[number]])
    write_folder(folder, files, kind="exam", overwrite=overwrite, unlisted=_RELEASE_0_1)


def write_preview(exam: Exam, file: Path) -> Path:
    """Its first paper, with both of that paper's keys."""
    sections = papers_html(exam), keys_html(exam, "answers.html"), keys_html(exam, "key.html")
    return write_file(file, sealed_markup(_page("Preview", (some["001"] for some in sections))))


def _page(title: str, sections: Iterable[str]) -> str:
    return render(__package__, "page.html", title=title, sections=sections)
