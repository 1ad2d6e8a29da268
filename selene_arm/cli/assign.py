"""Write a homework: one notebook for the class, in which each student gets their own questions."""

import argparse

from selene_arm.cli.describing import add_shared_arguments, described, preview, question_tables


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_shared_arguments(parser, "homework.ipynb")
    parser.add_argument(
        "--exercises",
        nargs="+",
        action="extend",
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

    questions = question_tables("kind", args.kinds) + question_tables("exercise", args.exercises)
    if not args.file and not questions:
        raise ValueError("Say what to set: a file, or options such as --kinds apriori --exercises 4.3,4.4")
    description = described(args, questions)
    if args.preview:
        return preview(description._replace(title=description.title or "Homework"), args.seed or 0)
    folder = args.out.expanduser()
    assignment = write_homework(description, folder, seed=args.seed, overwrite=args.overwrite)
    print(f"For the students: {folder / NOTEBOOK} ({show_marks(assignment.out_of)})")
    print(f"Keep the rest of {folder}, and grade with: selene-arm grade {folder} SUBMISSIONS --out marked")
