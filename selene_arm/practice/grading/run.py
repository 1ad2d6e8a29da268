"""One run of grading: it adds to the facts, derives all the rest afresh, and writes everything or nothing."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from selene_arm.core.files import Content, PathName, check_folder, write_folder
from selene_arm.practice.grading import upload, version_1
from selene_arm.practice.grading.code_marking import exercise_column
from selene_arm.practice.grading.decisions import DECISIONS_FILE, TOTAL, Decisions
from selene_arm.practice.grading.gradebook import Column, Gradebook
from selene_arm.practice.grading.identifying import Submission, identify, open_submission
from selene_arm.practice.grading.marking import CACHE_FILE, Marker
from selene_arm.practice.grading.marks_file import MARKS_FILE, check_unedited, marks_csv, marks_table
from selene_arm.practice.grading.notices import Topic
from selene_arm.practice.grading.pages import REPORT, feedback_page, page_name, report_page
from selene_arm.practice.grading.received import FORMAT_VERSION, INDEX, Received
from selene_arm.practice.grading.roster import Roster, read_roster
from selene_arm.practice.grading.sheets import read_sheet
from selene_arm.practice.grading.submissions import find_files
from selene_arm.practice.grading.typed_marking import question_columns
from selene_arm.practice.homework.setting import Key, open_homework

# What the lecturer last saw, which shows what they have edited and which answers they have decided on
_LAST_RUN = ".selene-arm-gradebook.json"


class Graded(NamedTuple):
    gradebook: Gradebook
    n_marked: int  # in this run


def grade_homework(
    homework: PathName,
    sources: Sequence[PathName],
    out: PathName,
    roster: PathName | None = None,
    id_column: str | None = None,
    grade_column: str | None = None,
    out_of: float | None = None,
) -> Graded:
    """Each source is later work than the one before it. The roster and its options hold until changed."""
    key, folder = open_homework(homework), check_folder(out, kind="marks", overwrite=True)
    received, columns = Received.open(folder, key.assignment.id), _columns(key)
    last = _last_run(received)
    names, last_ids = [column.name for column in columns], last.get("ids", {})
    Decisions(folder / DECISIONS_FILE, names, last_ids)  # to fail before the slow work
    corrections = list(version_1.take_in(last, received, names)) if last.get("version") == 1 else []

    _take_roster(received, roster, {"id_column": id_column, "grade_column": grade_column, "out_of": out_of})
    not_work = [folder, *(Path(path).expanduser() for path in (homework, roster) if path)]
    for source in sources:
        received.add(find_files(Path(source).expanduser(), not_work))
    submissions = [open_submission(file, batch, key.assignment.id) for batch, file in received.files()]
    if not received.from_version_1 and not any(s.notebook or s.sender or s.typed_id for s in submissions):
        raise ValueError(f"There is no notebook in {', '.join(repr(str(s)) for s in sources or [out])}.")
    class_list = _class_list(received, submissions)
    identify(submissions, class_list)
    marker = Marker(key, Path(homework).expanduser(), folder / CACHE_FILE)
    n_marked = marker.mark(submissions)

    decisions = Decisions(folder / DECISIONS_FILE, names, last_ids)  # it may be edited meanwhile
    for correction in corrections:
        decisions.add(correction)
    book = Gradebook(columns, key.assignment.out_of, class_list, decisions, notices=marker.notices)
    book.derive([*version_1.as_submissions(received, columns), *submissions])
    marks = marks_table(book)
    if last.get("version") != 1:
        check_unedited(folder / MARKS_FILE, last.get("marks", {}), marks)
    derived = _derived(key.assignment.title, book, received.settings)
    this_run = {
        "version": FORMAT_VERSION,
        "homework": key.assignment.id,
        "marks": marks,
        "ids": decisions.ids,
    }
    own: dict[str, Content] = {
        **received.to_write(),
        DECISIONS_FILE: decisions.as_csv(book.open_cases),
        MARKS_FILE: marks_csv(marks, names),
        _LAST_RUN: json.dumps(this_run),
        CACHE_FILE: marker.as_json(),
    }
    write_folder(folder, derived, kind="marks", overwrite=True, along_with=own)
    return Graded(book, n_marked)


def _columns(key: Key) -> list[Column]:
    columns = [
        Column(name, part.marks, question.lesson)
        for number, question in enumerate(key.assignment.questions_for(0), 1)
        for name, part in zip(question_columns(key.assignment, number), question.parts, strict=True)
    ]
    exercises = (exercise for exercise in key.exercises if exercise.as_set.marks)
    return columns + [Column(exercise_column(e.as_set), e.as_set.marks, e.lesson) for e in exercises]


def _last_run(received: Received) -> dict[str, Any]:
    """Also makes sure that the folder is this homework's, and has lost none of its facts."""
    folder, has_index = received.folder, (received.folder / INDEX).exists()
    try:
        last = dict(json.loads((folder / _LAST_RUN).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        last = {}
    is_in_use = last or (folder / MARKS_FILE).exists()
    if is_in_use and not has_index and last.get("homework") != received.homework_id:
        raise FileExistsError(f"'{folder}' was not written for this homework. Choose another folder.")
    if last.get("version") == FORMAT_VERSION and not has_index:
        raise FileNotFoundError(f"'{folder / INDEX}' is gone, and the marks rest on it. Put it back.")
    if has_index and not (folder / DECISIONS_FILE).exists():
        raise FileNotFoundError(
            f"'{folder / DECISIONS_FILE}' is gone. Put it back, or save an empty file of that name to drop "
            "every decision."
        )
    return {} if has_index and last.get("version") == 1 else last


def _take_roster(received: Received, roster: PathName | None, options: dict[str, Any]) -> None:
    options = {name: value for name, value in options.items() if value is not None}
    if roster:
        if not (file := Path(roster).expanduser()).is_file():
            raise FileNotFoundError(f"There is no roster '{file}'.")
        header = read_sheet(content := file.read_bytes(), file).rows[:1]
        if header != received.settings.get("header"):  # another kind of list needs its own options
            received.settings.clear()
        received.settings |= {
            "roster": file.name,
            "copy": received.keep(file.name, content),
            "header": header,
        }
    if options and not received.settings:
        raise ValueError(f"--{min(options).replace('_', '-')} is about the roster, so give --roster too.")
    if not 0 < options.get("out_of", 1) < float("inf"):
        raise ValueError("--out-of takes the assignment's maximum, which is a number above 0.")
    received.settings |= options


def _class_list(received: Received, submissions: Sequence[Submission]) -> Roster:
    if not (settings := received.settings):
        return Roster()
    sheet = read_sheet(received.read(settings["copy"]), settings["roster"])
    earlier = [student for student, (_, page) in received.from_version_1.items() if page]
    typed = [*earlier, *(submission.typed_id for submission in submissions)]
    return read_roster(sheet, settings["roster"], typed, settings.get("id_column"))


def _derived(title: str, book: Gradebook, settings: dict[str, Any]) -> dict[str, Content]:
    pages = {
        student: feedback_page(title, book.out_of, row)
        for student, row in book.rows.items()
        if row.notebooks or any(decision.comment or part != TOTAL for part, decision in row.decided.items())
    }
    files: dict[str, Content] = {page_name(student): page for student, page in pages.items()}
    if grades := upload.grades_csv(book, title, settings.get("grade_column"), settings.get("out_of")):
        files[upload.GRADES] = grades
    if archive := upload.feedback_zip(book, pages):
        files[upload.FEEDBACK] = archive
    book.notices.sort(key=lambda notice: (list(Topic).index(notice.topic), notice.student))
    return files | {REPORT: report_page(title, book, pages)}
