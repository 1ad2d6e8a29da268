"""Write an exam's papers and, apart from them, the keys and the quizzes for Moodle and Canvas."""

import argparse
import secrets
import warnings

from selene_arm.cli.describing import Table, add_shared_arguments, described, listed, preview
from selene_arm.core.files import check_folder
from selene_arm.core.text import plural
from selene_arm.practice.questions.options import KINDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_shared_arguments(parser, "papers/ and keys/")
    parser.add_argument(
        "--students", type=int, help="how many papers to print (default: one of each version)"
    )
    parser.add_argument(
        "--versions", type=int, help="how many different ones (default: one for each student)"
    )
    parser.add_argument(
        "--kinds",
        type=listed,
        help=f"the questions, with commas between them (default: apriori). Choose from {', '.join(KINDS)}",
    )
    parser.add_argument("--marks", type=listed, help="of each question, as in 15,7.5 (default: 10 each)")
    parser.add_argument("--overwrite", action="store_true", help="replace an earlier exam in DIR")


def run(args: argparse.Namespace) -> None:
    from selene_arm.practice.exam.composing import compose_exam, exam_notes
    from selene_arm.practice.exam.writing import write_exam
    from selene_arm.practice.questions.making import SpareItems

    seed = secrets.randbelow(10**15) if args.seed is None else args.seed
    if seed < 0:
        raise ValueError(f"--seed is a whole number, 0 or more, but got {seed}.")
    with warnings.catch_warnings(action="ignore", category=SpareItems):  # papers take turns with them
        description = described(args, _questions)
    if args.preview:
        return preview(description, seed)
    folder = check_folder(args.out, kind="exam", overwrite=args.overwrite)
    exam = compose_exam(description, seed, args.students)
    write_exam(exam, folder, args.overwrite)
    print(f"For the students: {folder / 'papers'}")
    print(f"For you alone:    {folder / 'keys'} (with moodle.xml and canvas.zip, as “{exam.name}”)")
    print(*exam_notes(exam, description), f"Seed {seed}. Keep it secret: it gives the keys too.", sep="\n")


def _questions(args: argparse.Namespace) -> list[Table]:
    kinds = ["apriori"] if args.kinds is None else args.kinds
    try:
        marks = map(float, args.marks or [10] * len(kinds))
        return [{"kind": kind, "marks": worth} for kind, worth in zip(kinds, marks, strict=True)]
    except ValueError:
        raise ValueError(
            f"Give the marks of each question in turn, as in 15,7.5: {plural(len(kinds), 'number')} for "
            f"{', '.join(kinds)}, not {','.join(args.marks)!r}."
        ) from None
