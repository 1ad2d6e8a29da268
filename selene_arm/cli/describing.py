"""What `assign` and `exam` share: their flags are a short way to write a lecturer's file."""

import argparse
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from selene_arm.practice.questions.options import DIFFICULTIES, KINDS, THEMES

if TYPE_CHECKING:
    from selene_arm.practice.authoring.description import Description

Table = dict[str, Any]  # of a file, such as a [[question]]


def add_shared_arguments(parser: argparse.ArgumentParser, holds: str) -> None:
    parser.add_argument("file", nargs="?", type=Path, help="your questions, in TOML; or use --kinds")
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("--out", type=Path, metavar="DIR", help=f"gets {holds}")
    where.add_argument("--preview", action="store_true", help="write one version and its key to preview.html")
    parser.add_argument(
        "--kinds",
        nargs="+",
        action="extend",
        help=f"questions, as in apriori,fp_growth:20 (10 marks unless given). The kinds: {', '.join(KINDS)}",
    )
    parser.add_argument("--title")
    parser.add_argument("--difficulty", choices=DIFFICULTIES, help="of generated data (default: medium)")
    parser.add_argument("--theme", help=f"{', '.join(THEMES)}; or your own items, with commas between them")
    parser.add_argument("--seed", type=int, help="the same seed and options give the same questions")


def listed(*texts: str) -> list[str]:
    return [name.strip() for text in texts for name in text.split(",") if name.strip()]


def question_tables(key: str, texts: Sequence[str] | None) -> list[Table]:
    """What --kinds or --exercises stands for. An entry may end in its marks, as in "apriori:20"."""
    tables = []
    for entry in listed(*texts or ()):
        name, colon, marks = entry.rpartition(":")
        has_marks = colon and not marks.lower().endswith(".py")  # a path on Windows has a colon of its own
        tables.append({key: name.strip(), "marks": as_marks(marks)} if has_marks else {key: entry})
    return tables


def as_marks(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ValueError(f"{text!r} should be the marks of a question: a number above 0.") from None


def described(args: argparse.Namespace, questions: list[Table]) -> "Description":
    """From the file, or else from the `questions` that the flags stand for. Prints each warning once."""
    from selene_arm.practice.authoring.description import describe, read_description

    if args.file and questions:
        raise ValueError("The file says what to set, so leave out --kinds and --exercises.")
    top = {key: vars(args).get(key) for key in ("title", "difficulty", "theme", "versions")}
    top = {key: value for key, value in top.items() if value is not None}
    if args.theme and "," in args.theme:
        top["theme"] = listed(args.theme)
    with warnings.catch_warnings(record=True) as remarks:
        description = (
            read_description(args.file, **top) if args.file else describe(top | {"question": questions})
        )
    for remark in dict.fromkeys(str(remark.message) for remark in remarks):
        print(remark)
    return description


def preview(description: "Description", seed: int) -> None:
    from selene_arm.practice.exam.composing import compose_exam
    from selene_arm.practice.exam.writing import write_preview

    file = write_preview(compose_exam(description._replace(versions=1), seed), Path("preview.html"))
    print(f"Open {file.resolve()} to see one version and its key. Nothing else was written.")
