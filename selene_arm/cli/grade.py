"""Grade a homework: write marks.csv, a page of feedback for each student, a report, and files to upload."""

import argparse
from itertools import groupby
from pathlib import Path

from selene_arm.core.text import in_words, plural, short

_NAMES_SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("homework", type=Path, help="the folder that `selene-arm assign` wrote")
    add("submissions", type=Path, nargs="*", help="new work, the earliest first: zips, folders or notebooks")
    add("--out", type=Path, required=True, metavar="DIR", help="keeps all work so far, and your decisions")
    add("--roster", type=Path, metavar="FILE", help="the class list, or an export from Moodle or Canvas")
    add("--id-column", metavar="NAME", help="the roster's column of the ids that students type")
    add("--grade-column", metavar="NAME", help="the roster's column to fill in with the marks")
    add("--out-of", type=float, metavar="MARKS", help="that column's maximum, if the roster does not give it")


def run(args: argparse.Namespace) -> None:
    from selene_arm.practice.grading import upload
    from selene_arm.practice.grading.decisions import DECISIONS_FILE
    from selene_arm.practice.grading.marks_file import MARKS_FILE
    from selene_arm.practice.grading.pages import REPORT
    from selene_arm.practice.grading.run import grade_homework

    folder = args.out.expanduser()
    book, n_marked = grade_homework(
        args.homework, args.submissions, folder, args.roster, args.id_column, args.grade_column, args.out_of
    )
    n_finished = sum(bool(row.total) for row in book.rows.values())
    print(f"Marked {plural(n_marked, 'notebook')}. Students with a total: {n_finished} of {len(book.rows)}.")
    for topic, group in groupby(book.notices, lambda notice: notice.topic):
        names = dict.fromkeys(short(n.student or n.file, 40) or n.text for n in group)
        # A file's name could hold codes that a terminal would obey.
        print("".join(filter(str.isprintable, f"  {topic}: {in_words(names, _NAMES_SHOWN)}")))
    if book.open_cases:
        print(f"Fill in {plural(len(book.open_cases), 'row')} of {folder / DECISIONS_FILE}, and grade again.")
    places = [("Marks:", MARKS_FILE), ("Report:", REPORT), ("Feedback:", "feedback")]
    for label, name in [*places, ("Upload:", upload.GRADES), ("Upload:", upload.FEEDBACK)]:
        if (folder / name).exists():
            print(f"{label:10}{folder / name}")
