"""The lecturer's page: what needs a decision, the commonest mistakes, and how each part went."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from html import escape
from itertools import groupby
from statistics import mean, median
from urllib.parse import quote

from selene_arm.core.text import plural
from selene_arm.practice.feedback import prose
from selene_arm.practice.grading.feedback_page import page_name
from selene_arm.practice.grading.gradebook import Gradebook
from selene_arm.practice.grading.notices import Topic
from selene_arm.practice.grading.page import figure, grid, note, page
from selene_arm.practice.grading.sheets import number_in

REPORT = "report.html"
_FOLDED = list(Topic)[list(Topic).index(Topic.STOPPED) :]  # these need no decision
_LONGEST_OPEN_LIST = 15
_ADVICE = {
    Topic.TO_DECIDE: "Each has a row in decisions.csv, with the student's answer and the model answer.",
    Topic.MISSING: "Give a total in decisions.csv, such as 0 or “excused”, or grade the work when it comes.",
    Topic.DAMAGED: "These displace nothing. Ask for the .ipynb file, and grade it when it comes.",
    Topic.DOUBLED: "In decisions.csv, type yes beside the notebook that counts.",
    Topic.WRONGLY_NAMED: "Each id has its own questions, so a notebook must keep the id that its student "
    "worked with. If its marks are in the wrong row, give the right one a total in decisions.csv.",
}


def report_page(title: str, book: Gradebook, with_page: Collection[str]) -> bytes:
    title = f"{title}: class report"
    body = [f"<h1>{escape(title)}</h1>", *_summary(book), *_notices(book, with_page)]
    body += [*_mistakes(book), *_parts(book), "<h2>Students</h2>", '<div class="students">']
    body += [f"<div>{figure(r.so_far)}{_link(s, with_page)}</div>" for s, r in book.rows.items()]
    return page(title, [*body, "</div>"])


def _summary(book: Gradebook) -> Iterator[str]:
    totals = [total for row in book.rows.values() if (total := number_in(row.total)) is not None]
    text = f"{plural(len(book.rows), 'student')}."
    if totals:
        text += f" The median is {median(totals):.4g} of {book.out_of:g}"
        text += f", and the marks run from {min(totals):g} to {max(totals):g}."
    yield f'<p class="lead">{text}</p>'
    if book.open_cases:
        yield note(f"Fill in {plural(len(book.open_cases), 'row')} of decisions.csv, and grade again.")


def _notices(book: Gradebook, with_page: Collection[str]) -> Iterator[str]:
    yield "<h2>To look at</h2>"
    if not book.notices:
        yield "<p>Nothing. Every submission was understood.</p>"
    for topic, group in groupby(book.notices, lambda notice: notice.topic):
        rows = [
            (_link(student, with_page), f"{prose(text)}<small>{escape(file)}</small>")
            for _, text, student, file in group
        ]
        state = "open" if topic not in _FOLDED and len(rows) <= _LONGEST_OPEN_LIST else ""
        advice = f'<p class="note">{_ADVICE[topic]}</p>' if topic in _ADVICE else ""
        table = advice + grid((), rows, "notices")
        yield f"<details {state}><summary><b>{topic}</b> ({len(rows)})</summary>{table}</details>"


def _link(student: str, with_page: Collection[str]) -> str:
    name = escape(student)
    return f'<a href="{quote(page_name(student))}">{name}</a>' if student in with_page else name


def _mistakes(book: Gradebook) -> Iterator[str]:
    students: defaultdict[tuple[str, int | None], set[str]] = defaultdict(set)
    places: defaultdict[tuple[str, int | None], set[str]] = defaultdict(set)
    counted = [row.counted for row in book.rows.values() if row.counted]
    for notebook in counted:
        for section in notebook.sections:
            for mistake in section.mistakes:
                students[mistake].add(notebook.student)
                places[mistake].add(section.name)
    yield "<h2>The commonest mistakes</h2>"
    rows = [
        (
            _bar(len(who) / len(counted), f"{len(who)} of {len(counted)}"),
            prose(diagnosis),
            escape(", ".join(sorted(places[diagnosis, lesson]))),
            _lesson(lesson),
        )
        for (diagnosis, lesson), who in sorted(students.items(), key=lambda entry: -len(entry[1]))
    ]
    headings = ("Students", "What they were told", "Where", "Treated in")
    yield grid(headings, rows) if rows else "<p>No answer shows a known mistake.</p>"


def _parts(book: Gradebook) -> Iterator[str]:
    rows = []
    for name, out_of, lesson in book.columns:
        scores = [score for row in book.rows.values() if (score := row.scores[name]) is not None]
        bar = _bar(mean(scores) / out_of, f"{mean(scores):.2f} of {out_of:.3g}") if scores else "not marked"
        n_full = sum(score >= out_of - 0.01 for score in scores)
        rows.append((figure(name), bar, figure(f"{n_full} of {len(scores)}"), _lesson(lesson)))
    yield "<h2>Part by part</h2>"
    yield grid(("Part", "Mean mark", "Full marks", "Treated in"), rows)


def _lesson(lesson: int | None) -> str:
    return figure("" if lesson is None else f"lesson {lesson}")


def _bar(share: float, label: str) -> str:
    bar = f'<span class="bar"><i style="width:{min(max(share, 0), 1):.0%}"></i></span>'
    return f'<span class="figure">{bar}{label}</span>'
