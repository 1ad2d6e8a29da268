"""The page that tells each student their marks, and the lecturer's report on the class."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from statistics import mean, median

from selene_arm.core.templates import render
from selene_arm.core.text import plural
from selene_arm.figures import style
from selene_arm.practice.feedback import prose
from selene_arm.practice.grading.gradebook import Column, Gradebook, Row, earned
from selene_arm.practice.grading.notices import Topic
from selene_arm.practice.grading.results import PartResult
from selene_arm.practice.grading.sheets import number_in

REPORT = "report.html"
_SAFE_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)\b)[a-z0-9][a-z0-9._@-]{0,60}")
_FOLDED = list(Topic)[list(Topic).index(Topic.STOPPED) :]  # these need no decision
_ADVICE = {
    Topic.TO_DECIDE: "Each has a row in decisions.csv, with the student's answer and the model answer.",
    Topic.MISSING: "Give a total in decisions.csv, such as 0 or “excused”, or grade the work when it comes.",
    Topic.DAMAGED: "These displace nothing. Ask for the .ipynb file, and grade it when it comes.",
    Topic.DOUBLED: "In decisions.csv, type yes beside the notebook that counts.",
    Topic.WRONGLY_NAMED: "Each id has its own questions, so a notebook must keep the id that its student "
    "worked with. If its marks are in the wrong row, give the right one a total in decisions.csv.",
}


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
    def share(parts: Sequence[PartResult]) -> str:
        scores = (row.scores[part.column] for part in parts)
        return f"{earned(scores, unknown='?')} of {sum(part.out_of for part in parts):.4g}"

    total = row.total or earned(row.scores.values(), unknown="?")
    if not row.total or number_in(row.total) is not None:  # it may be a word, such as “excused”
        total += f" of {out_of:g}"
    if row.counted and row.counted.page:  # it cannot be made again, so what is new goes above it
        news = _render("total.html", row=row, total=total) if row.decided else b""
        return row.counted.page.replace(b"<body>", b"<body>" + news, 1)
    return _render("feedback.html", title=f"{title}: {row.student}", row=row, total=total, share=share)


def report_page(title: str, book: Gradebook, with_page: Collection[str]) -> bytes:
    counted = [row.counted for row in book.rows.values() if row.counted]
    students: Counter[object] = Counter()  # by mistake, as are the places
    places: defaultdict[object, set[str]] = defaultdict(set)
    for notebook in counted:
        made = [(mistake, section.name) for section in notebook.sections for mistake in section.mistakes]
        students.update(dict(made).keys())
        for mistake, place in made:
            places[mistake].add(place)
    return _render(
        REPORT,
        title=f"{title}: class report",
        book=book,
        with_page=with_page,
        summary=_summary(book),
        topics=[(topic, list(some)) for topic, some in groupby(book.notices, lambda notice: notice.topic)],
        mistakes=students.most_common(),
        places=places,
        n_counted=len(counted),
        parts=_parts(book),
    )


def _summary(book: Gradebook) -> str:
    text = f"{plural(len(book.rows), 'student')}."
    if totals := [total for row in book.rows.values() if (total := number_in(row.total)) is not None]:
        text += f" The median is {median(totals):.4g} of {book.out_of:g}"
        text += f", and the marks run from {min(totals):g} to {max(totals):g}."
    return text


def _parts(book: Gradebook) -> Iterator[tuple[Column, float, int, int]]:
    """Each with its mean mark, and how many students have full marks and any mark."""
    for column in book.columns:
        scores = [score for row in book.rows.values() if (score := row.scores[column.name]) is not None]
        yield column, mean(scores or [0]), sum(score >= column.out_of - 0.01 for score in scores), len(scores)


def _render(name: str, **values: object) -> bytes:
    shared = {"style": style, "Topic": Topic, "advice": _ADVICE, "folded": _FOLDED}
    functions = {"plural": plural, "prose": prose, "page_name": page_name}
    return render(__package__, name, **values, **shared, **functions).encode(errors="replace")
