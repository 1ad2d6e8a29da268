"""Write an exam's papers and, apart from them, the keys and the quizzes for Moodle and Canvas."""

import argparse
import secrets
import warnings

from selene_arm.cli import describing
from selene_arm.core.files import check_folder
from selene_arm.core.text import plural


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With no file and no --kinds, the one question is apriori."
    describing.add_shared_arguments(parser, "papers/ and keys/")
    parser.add_argument(
        "--students", type=int, help="how many papers to print (default: one of each version)"
    )
    parser.add_argument(
        "--versions", type=int, help="how many different ones (default: one for each student)"
    )
    parser.add_argument("--marks", type=describing.listed, help="of each question in turn, as in 15,7.5")
    parser.add_argument("--overwrite", action="store_true", help="replace an earlier exam in DIR")


def run(args: argparse.Namespace) -> None:
    from selene_arm.practice.exam.composing import compose_exam, exam_notes
    from selene_arm.practice.exam.writing import write_exam
    from selene_arm.practice.questions.making import SpareItems

    seed = secrets.randbelow(10**15) if args.seed is None else args.seed
    if seed < 0:
        raise ValueError(f"--seed is a whole number, 0 or more, but got {seed}.")
    with warnings.catch_warnings(action="ignore", category=SpareItems):  # papers take turns with them
        description = describing.described(args, _questions(args))
    if args.preview:
        return describing.preview(description, seed)
    folder = check_folder(args.out, kind="exam", overwrite=args.overwrite)
    exam = compose_exam(description, seed, args.students)
    write_exam(exam, folder, args.overwrite)
    print(f"For the students: {folder / 'papers'}")
    print(f"For you alone:    {folder / 'keys'} (with moodle.xml and canvas.zip, as “{exam.name}”)")
    print(*exam_notes(exam, description), f"Seed {seed}. Keep it secret: it gives the keys too.", sep="\n")


def _questions(args: argparse.Namespace) -> list[describing.Table]:
    questions = describing.question_tables("kind", args.kinds or ([] if args.file else ["apriori"]))
    if args.marks and (args.file or any("marks" in question for question in questions)):
        raise ValueError("The questions have their marks already, so leave out --marks.")
    if args.marks and len(args.marks) != len(questions):
        raise ValueError(f"Give --marks {plural(len(questions), 'number')}, one for each question in turn.")
    for question, marks in zip(questions, args.marks or (), strict=False):
        question["marks"] = describing.as_marks(marks)
    return questions
