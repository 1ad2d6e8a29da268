"""An exam's papers and keys as pages to print."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from selene_arm.core.tables import Handout
from selene_arm.core.templates import render
from selene_arm.core.typesetting import latex_document, latex_text
from selene_arm.practice.authoring.written import spelt_out
from selene_arm.practice.exam.composing import Exam
from selene_arm.practice.questions.baskets_part import BasketsPart
from selene_arm.practice.questions.blocks import AnswerBox, Heading
from selene_arm.practice.questions.parts import Part

_EVEN_END = r"\clearpage\ifodd\value{page}\else\noindent This page is for your working.\clearpage\fi"


def papers_html(exam: Exam) -> dict[str, str]:
    paper = partial(render, __package__, "paper.html", exam=exam)
    return {number: paper(number=number, worksheets=some) for number, some in _worksheets(exam)}


def keys_html(exam: Exam, template: str) -> dict[str, str]:
    """With "key.html" the worked keys, and with "answers.html" the answers alone."""
    key = partial(render, __package__, template, exam=exam, to_mark_from=_to_mark_from)
    return {number: key(number=number) for number in exam.papers}


def _to_mark_from(part: Part[Any]) -> str:
    if isinstance(part, BasketsPart) and not part.claim.because:
        return f"Any counterexample, such as {part.answer}"
    return part.answer if spelt_out(part) == part.answer else f"{part.answer} ({spelt_out(part)})"


def papers_latex(exam: Exam) -> str:
    papers = {}
    for number, worksheets in _worksheets(exam):
        blocks = [
            rf"\setcounter{{page}}{{1}}\markright{{Paper {number}}}",
            rf"\section*{{{latex_text(exam.title)}}}",
            r"\noindent Name: \hrulefill\hrulefill\quad Student number: \hrulefill\bigskip",
            exam.opening.to_latex(),
        ]
        for heading, given, boxes in worksheets:
            blocks += [Heading(heading).to_latex(), given.to_latex(), boxes.to_latex()]
        papers[number] = "\n\n".join([*blocks, _EVEN_END])
    dealt = map(papers.__getitem__, exam.dealt)
    return latex_document("\n\n".join([r"\pagestyle{myheadings}\raggedbottom", *dealt]))


def _worksheets(exam: Exam) -> Iterator[tuple[str, list[tuple[str, Handout, Handout]]]]:
    """For each paper, each question's heading, what it gives, and the room for its answers.

    A box is as large on every paper, so that its size does not tell how long the answer is.
    """
    needed = ([[part.lines for part in v.question.parts] for v in some] for some in exam.versions())
    lines = [list(map(max, zip(*some, strict=True))) for some in needed]
    for number, paper in exam.papers.items():
        worksheets = []
        for version, room in zip(paper, map(iter, lines), strict=True):
            given = version.question.setting()
            rest = [
                replace(block, lines=next(room)) if isinstance(block, AnswerBox) else block
                for block in version.question.worksheet().parts[len(given) :]
            ]
            worksheets.append((version.heading, Handout(given), Handout(rest)))
        yield number, worksheets
