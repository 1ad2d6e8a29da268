"""Write a homework: one notebook for the class, in which each student gets their own questions."""

import argparse
from functools import partial

from selene_arm.cli.describing import Table, add_shared_arguments, described, listed, preview
from selene_arm.practice.questions.options import KINDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_shared_arguments(parser, "homework.ipynb")
    add_list = partial(parser.add_argument, nargs="+", action="extend", default=[])
    add_list(
        "--kinds",
        help=f"questions, as in apriori,fp_growth:20 (10 marks unless given). The kinds: {', '.join(KINDS)}",
    )
    add_list(
        "--exercises",
        help="exercises of the lessons, or your files, as in 3.2,4.4:10,mine.py (5 marks unless given)",
    )
    parser.add_argument(
        "--overwrite",
        action="store_true",
        help="replace an earlier homework in DIR, which can then no longer be graded",
    )


def run(args: argparse.Namespace) -> None:
    from selene_arm.practice.homework.notebook import show_marks
    from selene_arm.practice.homework.setting import NOTEBOOK, write_homework

    description = described(args, _questions)
    if args.preview:
        return preview(description._replace(title=description.title or "Homework"), args.seed or 0)
    folder = args.out.expanduser()
    assignment = write_homework(description, folder, seed=args.seed, overwrite=args.overwrite)
    print(f"For the students: {folder / NOTEBOOK} ({show_marks(assignment.out_of)})")
    print(f"Keep the rest of {folder}, and grade with: selene-arm grade {folder} SUBMISSIONS --out marked")


def _questions(args: argparse.Namespace) -> list[Table]:
    kinds = [_table("kind", kind.lower().replace("-", "_")) for kind in listed(*args.kinds)]
    if tables := kinds + [_table("exercise", exercise) for exercise in listed(*args.exercises)]:
        return tables
    raise ValueError("Say what to set: a file, or options such as --kinds apriori --exercises 4.3,4.4")


def _table(key: str, entry: str) -> Table:
    """An entry may end in its marks, as in "apriori:20"."""
    name, colon, marks = entry.rpartition(":")
    if not colon or marks.lower().endswith(".py"):  # a path on Windows has a colon of its own
        return {key: entry}
    try:
        return {key: name.strip(), "marks": float(marks)}
    except ValueError:
        raise ValueError(
            f"In {entry!r}, what follows the colon should be the marks: a number above 0."
        ) from None
