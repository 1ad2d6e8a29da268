"""Takes in a folder that release 0.2 graded. It kept no notebooks, so its marks and pages are the facts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from selene_arm.practice.grading.decisions import ANSWER_ID, OLD_MARK, TOTAL, Decision, answer_id
from selene_arm.practice.grading.gradebook import Column
from selene_arm.practice.grading.identifying import Submission
from selene_arm.practice.grading.marks_file import MARKS_FILE, STUDENT, read_marks, same
from selene_arm.practice.grading.pages import page_name
from selene_arm.practice.grading.received import Received
from selene_arm.practice.grading.results import PartResult, Section
from selene_arm.practice.grading.sheets import as_cell, number_in, student_in

_OPEN = "Release 0.2 left it to you. See the student's page."


def take_in(memory: Mapping[str, Any], received: Received, parts: Sequence[str]) -> Iterator[Decision]:
    """Adds its rows and pages to what was received, and gives its corrections as decisions."""
    files = [received.folder / MARKS_FILE, *sorted(received.folder.glob("feedback/*.html"))]
    copies = {file: received.keep(f"0.2/{file.name}", file.read_bytes()) for file in files if file.is_file()}
    for student, corrections in _corrections(memory, received, parts).items():
        page = copies.get(received.folder / page_name(student), "")
        received.from_version_1[student] = [memory["graded"].get(student, {}), page]
        for heading, cell in corrections.items():
            part = heading if heading in parts else TOTAL
            # A 0 for missing work was made on there being none. Any other mark waits for its notebook.
            cells = {"student": student, "part": part, "mark": "", "comment": ""}
            cells[ANSWER_ID] = "" if page else answer_id(student, part)
            private = {f"{heading} (from {MARKS_FILE})": cell}  # a column of the lecturer's own
            yield Decision(cells | ({"mark": cell, OLD_MARK: cell} if heading == part else private))


def as_submissions(received: Received, columns: Sequence[Column]) -> Iterator[Submission]:
    """They are earlier than any other work."""
    for student, (scores, page) in received.from_version_1.items():
        if not page:
            yield Submission("", None, -1, "", fault="Nothing was marked.", student=student)
            continue
        parts = [
            PartResult(
                name, out_of, scores.get(name), "", doubt="" if scores.get(name) is not None else _OPEN
            )
            for name, out_of, _ in columns
        ]
        sections = [Section("", parts, "", "", [], [])]
        yield Submission(
            "release 0.2", None, -1, "", student=student, sections=sections, page=received.read(page)
        )


def _corrections(
    memory: Mapping[str, Any], received: Received, parts: Sequence[str]
) -> dict[str, dict[str, str]]:
    """By student. They include what was typed into marks.csv after it was last written."""
    file, graded = received.folder / MARKS_FILE, memory["graded"]
    if not file.exists():
        return {student: memory["corrections"].get(student, {}) for student in graded}
    found: dict[str, dict[str, str]] = {}
    for cells in read_marks(file):
        name = cells.pop(STUDENT)
        student = student_in(name, graded) or name.casefold()
        scores, earlier = graded.get(student, {}), memory["corrections"].get(student, {})
        is_spoilt = student not in graded and any(sign in student for sign in ("e+", "?", "\ufffd"))
        if is_spoilt or not student or student in found:
            raise ValueError(f"In '{file}', each row needs its student's whole id. See the row {name!r}.")
        own = found[student] = {}
        for heading, cell in cells.items():
            outdated = memory.get("outdated", {}).get(student, {}).get(heading, [])
            unchanged = [as_cell(scores.get(heading)), *outdated]
            if heading == TOTAL:
                unchanged += [_total(scores, corrections, parts) for corrections in (earlier, own)]
            if cell and (same(cell, earlier.get(heading, "")) or not any(same(cell, u) for u in unchanged)):
                own[heading] = cell.removesuffix("!") if heading in (*parts, TOTAL) else cell
            if heading in parts and heading in own and number_in(own[heading]) is None:
                raise ValueError(f"In '{file}', the mark of {student} for {heading} is not a number.")
    return found


def _total(scores: Mapping[str, Any], corrections: Mapping[str, str], parts: Sequence[str]) -> str:
    marks = [number_in(corrections[part]) if part in corrections else scores.get(part) for part in parts]
    return "" if None in marks else as_cell(round(sum(mark or 0 for mark in marks), 2))
