"""The way back: the roster with the marks filled in, and the pages named as a bulk upload wants."""

import re
from collections import Counter
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED

from selene_arm.core.files import zipped
from selene_arm.practice.grading.decisions import EXCUSED
from selene_arm.practice.grading.gradebook import Gradebook
from selene_arm.practice.grading.notices import Notice, Topic
from selene_arm.practice.grading.roster import letters, maximum_column
from selene_arm.practice.grading.sheets import as_cell, csv_text, number_in
from selene_arm.practice.grading.submissions import CANVAS, MOODLE

GRADES, FEEDBACK = "upload/grades.csv", "upload/feedback.zip"
# The heading of an assignment's column in each gradebook, round its title
_IN_CANVAS, _IN_MOODLE = re.compile(r"(.*) \(\d+\)"), re.compile(r"[^:]+: (.*) \([^()]+\)")


def grades_csv(book: Gradebook, title: str, heading: str | None, out_of: float | None) -> bytes | None:
    """A student without a total keeps the cell that they had. What must be checked joins the notices."""

    def tell(text: str, student: str = "") -> None:
        book.notices.append(Notice(Topic.UPLOAD, text, student))

    roster, rows = book.roster, [list(row) for row in book.roster.sheet.rows]
    if roster.site == MOODLE and (place := maximum_column(rows)):
        column, maximum = place - 1, rows[1][place]
    elif rows and (found := _column(book, title, heading)) is not None:
        column, maximum = found, next((row[found] for row in rows if letters(row[0]) == "pointspossible"), "")
    else:
        return None
    if not (scale := out_of or number_in(maximum)):
        scale = book.out_of
        tell(f"“{rows[0][column]}” is filled in out of {scale:g}. If its maximum is another, give --out-of.")
    has_comma = "," in maximum or (roster.sheet.delimiter == ";" and "." not in maximum)
    shared = _shared(book)
    for member, student in book.by_member.items():
        total = book.rows[student].total
        if student not in shared and (mark := number_in(total)) is not None:
            scaled = as_cell(round(mark * scale / book.out_of, 2))
            rows[member.place][column] = scaled.replace(".", ",") if has_comma else scaled
        elif total == EXCUSED and roster.site == CANVAS:
            rows[member.place][column] = "EX"
    for student in book.rows.keys() - (set(book.by_member.values()) - shared):
        if total := book.rows[student].total:
            tell(f"No single row of the roster is theirs, so their total of {total} is left out.", student)
    return csv_text(rows, roster.sheet.delimiter).encode("utf-8-sig")


def _column(book: Gradebook, title: str, heading: str | None) -> int | None:
    """The one that is named, or else the one with the homework's title. A plain class list has none."""
    header, pattern = book.roster.sheet.rows[0], _IN_CANVAS if book.roster.site == CANVAS else _IN_MOODLE
    titles = {h: match[1] for h in header if (match := pattern.fullmatch(h))}
    wanted = letters(heading or title)
    found = [j for j, h in enumerate(header) if wanted in (letters(h), letters(titles.get(h, h)))]
    if len(found) == 1:
        return found[0]
    advice = f"--grade-column must name one column of the roster. It has: {', '.join(titles or header)}"
    if heading:
        raise ValueError(advice)
    if titles or book.roster.site:
        book.notices.append(Notice(Topic.UPLOAD, f"No single column is headed “{title}”, so {advice}"))
    return None


def _shared(book: Gradebook) -> set[str]:
    """Rows that several people claim. None of them may be sent what could be another's."""
    claims = Counter(student for _, student in book.by_sender.values())
    return {student for student, n in claims.items() if n > 1}


def feedback_zip(book: Gradebook, pages: Mapping[str, bytes]) -> bytes | None:
    """`pages` is by student. One who has no total yet is sent none."""
    people = {m.sender.key: (m.sender, student) for m, student in book.by_member.items()} | book.by_sender
    finished = {student for student in pages if book.rows[student].total} - _shared(book)
    named = {}
    for sender, student in (person for person in people.values() if person[1] in finished):
        name = " ".join(re.sub(r'[_/\\:*?"<>|]', " ", sender.name).split()).lstrip(".")
        if sender.site == MOODLE:
            named[f"{name}_{sender.number}_assignsubmission_file/feedback.html"] = pages[student]
        elif sender.attachment:
            named[f"{name}_{sender.number}_{sender.attachment}_feedback.html".lstrip("_")] = pages[student]
    return zipped(named, ZIP_DEFLATED) if named else None
