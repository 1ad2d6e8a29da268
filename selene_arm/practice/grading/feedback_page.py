"""The page that tells one student their marks, and what went wrong."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from html import escape

from selene_arm.practice.grading.decisions import TOTAL, Decision
from selene_arm.practice.grading.gradebook import Row, earned
from selene_arm.practice.grading.notices import Topic
from selene_arm.practice.grading.page import figure, grid, note, page
from selene_arm.practice.grading.results import Section
from selene_arm.practice.grading.sheets import number_in

_TOLD_TO_STUDENTS = (Topic.NOT_UNDERSTOOD, Topic.ANSWERED_TWICE)
_SAFE_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)\b)[a-z0-9][a-z0-9._@-]{0,60}")


def page_name(student: str) -> str:
    """A name that is safe on any disk, and is no other student's.

    >>> page_name("s1234"), page_name("../ann lee")
    ('feedback/s1234.html', 'feedback/ann-lee~e4819a82.html')
    """
    if not _SAFE_NAME.fullmatch(student):
        words = re.findall(r"\w+", student.lower())
        checksum = hashlib.sha256(student.encode()).hexdigest()[:8]
        student = f"{'-'.join(words)[:40]}~{checksum}"
    return f"feedback/{student}.html"


def feedback_page(title: str, out_of: float, row: Row) -> bytes:
    if row.counted and row.counted.page:  # it cannot be made again, so what is new goes above it
        above = [*_heading(out_of, row), *_decided_parts(row), note("Below is your page as first marked.")]
        news = "".join(above).encode(errors="replace") if row.decided else b""
        return row.counted.page.replace(b"<body>", b"<body>" + news, 1)
    body = [f"<h1>{escape(title)}: {escape(row.student)}</h1>", *_heading(out_of, row)]
    if row.counted:
        body += map(note, row.counted.about_id)
        if not row.total and None in row.scores.values():
            body.append(note("Your lecturer has still to mark the parts that show a question mark."))
        body += [html for section in row.counted.sections for html in _section(section, row)]
    else:
        body += _decided_parts(row)
        if row.in_question and not row.total:
            body.append(note("Your lecturer has still to decide which notebook counts."))
    return page(f"{title}: {row.student}", body)


def _heading(out_of: float, row: Row) -> Iterator[str]:
    total = row.total or _share(list(row.scores.values()), out_of)
    if number_in(row.total) is not None:
        total += f" of {out_of:g}"
    yield f'<p class="lead">Marks: {escape(total)}</p>'
    yield _said(row.decided.get(TOTAL))


def _decided_parts(row: Row) -> Iterator[str]:
    parts = [(escape(p), escape(d.mark), _said(d)) for p, d in row.decided.items() if p != TOTAL]
    yield grid(("Part", "Marks", "Comment"), parts) if parts else ""


def _said(decision: Decision | None) -> str:
    if not decision:
        return ""
    heading = "Your lecturer set this mark." if decision.mark else "Your lecturer says:"
    return f'<div class="said"><b>{heading}</b> {escape(decision.comment)}</div>'


def _share(scores: Sequence[float | None], out_of: float) -> str:
    return f"{earned(scores, unknown='?')} of {out_of:.4g}"


def _section(section: Section, row: Row) -> Iterator[str]:
    scores, worth = [row.scores[p.column] for p in section.parts], sum(p.out_of for p in section.parts)
    yield f"<h2><span>{_share(scores, worth) if scores else 'no marks'}</span>{escape(section.title)}</h2>"
    yield section.html_above
    rows = [
        (
            f"<b>{escape(part.label)}</b><small>{escape(part.task)}</small>",
            figure(_share([row.scores[part.column]], part.out_of)),
            escape(part.read_as),
            escape(part.comment) + _said(row.decided.get(part.column)),
        )
        for part in section.parts
        if part.label
    ]
    yield grid(("Part", "Marks", "Read as", "Comment"), rows, "answers") if rows else ""
    yield from (note(n.text) for n in section.notices if n.topic in _TOLD_TO_STUDENTS)
    yield section.html_below
    yield from (_said(row.decided.get(part.column)) for part in section.parts if not part.label)
