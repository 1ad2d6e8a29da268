"""Read a file of baskets, say how it was read, and print its top rules."""

import argparse
import os
import re
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from selene_arm.core.text import plural

_RULE_OPTIONS = ("min_support", "min_count", "min_confidence", "min_lift", "max_len")
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="CSV, TSV, .dat, xlsx, Parquet, JSON, ARFF, gzip or zip; - for stdin"
    )

    add = parser.add_argument_group(
        "rules", "Support and confidence are picked for you if not given."
    ).add_argument
    add("--min-support", type=share, metavar="SHARE", help="of the baskets, such as 0.01 or 1%%")
    add("--min-count", type=int, metavar="N", help="the same, as a number of baskets")
    add("--min-confidence", type=share, metavar="SHARE", help="such as 0.5 or 50%%")
    add("--min-lift", type=float, metavar="RATIO", help="such as 1.2")
    add("--max-len", type=int, metavar="N", help="the most items in a rule")
    add("--consequent", action="append", metavar="ITEM", help='to predict, as "survived=*"; may be repeated')
    add("--non-redundant", action="store_true", help="drop rules that a simpler one matches in confidence")

    add = parser.add_argument_group("output").add_argument
    add("--sort", default="lift", metavar="MEASURE", help="what to rank the rules by (default: lift)")
    add("--top", type=int, default=10, metavar="N", help="how many rules to print (default: 10)")
    add("--out", type=Path, metavar="FILE", help="save all the rules as .xlsx or .csv")
    add("--decimal-comma", action="store_true", help="save CSV with decimal commas and semicolons")
    add("--overwrite", action="store_true", help="let --out replace a file that is not an earlier result")

    add = parser.add_argument_group("reading", "Each is worked out from the file if not given.").add_argument
    add("--layout", help="rows, list, long, one-hot or categorical")
    add("--basket", action="append", metavar="COLUMN", help="tells the basket; repeat it for several columns")
    add("--item", action="append", metavar="COLUMN", help="holds the items; may be repeated")
    add("--ignore", action="append", metavar="COLUMN", help="is left out; may be repeated")
    add(
        "--quantity",
        nargs="?",
        const=True,
        metavar="COLUMN",
        help='marks returns; alone, reads "2 x tea" as tea',
    )
    add("--no-quantity", dest="quantity", action="store_false", default=None, help="keep returns and amounts")
    add("--missing", action="append", metavar="TEXT", help="stands for no item; may be repeated")
    add("--separator", type=mark, metavar="TEXT", help="between the items within a cell")
    add("--bins", type=int, metavar="N", help="into how many ranges numbers are cut")
    add("--decimal", metavar="MARK", help="a point or a comma")
    add("--header", action=argparse.BooleanOptionalAction, help="whether the first row names the columns")
    add("--skip-rows", type=int, metavar="N", help="rows above the table")
    add("--skip-last", type=int, metavar="N", help="rows below the table")
    add("--delimiter", type=mark, metavar="CHARACTER", help=r"between cells; \t for a tab")
    add("--encoding", metavar="NAME", help="such as utf-8 or cp1252")
    add("--sheet", metavar="NAME", help="of a workbook")
    add("--transpose", action=argparse.BooleanOptionalAction, help="whether the columns are the baskets")


def share(text: str) -> float:
    """
    >>> share("0.25"), share("25%"), share("1/4")
    (0.25, 0.25, 0.25)
    """
    above, _, below = text.replace("%", "/100").partition("/")
    try:
        return int(text) if text.isdecimal() else float(above) / float(below or 1)
    except (ValueError, ZeroDivisionError):
        raise argparse.ArgumentTypeError(f"'{text}' is no share. Write it as 0.25, 25% or 1/4.") from None


def mark(text: str) -> str:
    return text.replace(r"\t", "\t").replace(r"\n", "\n")


def run(args: argparse.Namespace) -> None:
    from selene_arm.data.choices import Unreadable

    try:
        _mine(args)
    except Unreadable as error:
        raise ValueError(_CONTROL_CHARACTERS.sub(" ", error.told(as_flags, "flags"))) from None
    except (ValueError, FileExistsError) as error:
        raise ValueError(in_flags(str(error))) from None


def _mine(args: argparse.Namespace) -> None:
    from selene_arm.core.thresholds import whole_number
    from selene_arm.data.read import read_baskets
    from selene_arm.data.read.options import Options
    from selene_arm.starting_point import starting_point

    whole_number(args.top, "--top", least=0)
    if args.out:
        from selene_arm.data.write import check_target

        if _is_read(args.out.expanduser(), args.file):
            raise ValueError(f"--out names the file that is being read, '{args.out}'. Choose another name.")
        check_target(args.out, overwrite=args.overwrite)

    options = {name: getattr(args, name) for name in vars(Options())}
    for name in ("basket", "ignore", "missing"):  # --ignore "" stands for the empty list
        options[name] = options[name] and list(filter(None, options[name]))
    baskets = read_baskets(sys.stdin.buffer if args.file == "-" else args.file, **options)
    _say(baskets.reading.told(as_flags))
    _say(f"{'Found:':<10}{baskets.table().caption}\n")

    start = starting_point(
        baskets,
        args.min_support,
        args.min_confidence,
        min_count=args.min_count,
        max_len=args.max_len,
        consequent=args.consequent,
    )
    picked = {
        "min_support": start.min_support if args.min_support is args.min_count is None else None,
        "min_confidence": start.min_confidence if args.min_confidence is None else None,
        "max_len": start.max_len if args.max_len is None else None,
    }
    if flags := as_flags({name: value for name, value in picked.items() if value is not None}):
        _say(f"Picked for you: {flags}\n")

    rules = start.rules if args.min_lift is None else start.rules.filter(min_lift=args.min_lift)
    if args.non_redundant:
        rules = rules.non_redundant()
    if args.sort != "lift":
        rules = rules.sort(args.sort)
    shown = repr(rules.table(args.top))
    _say(shown if rules else in_flags(shown))
    if args.out:
        rules.save(args.out, overwrite=args.overwrite, decimal="," if args.decimal_comma else ".")
        _say(f"\nSaved {plural(len(rules), 'rule')} to {args.out}")


def _is_read(out: Path, file: str) -> bool:
    try:
        source = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).expanduser().stat()
        return os.path.samestat(source, out.stat())
    except OSError:
        return False


def _say(text: str) -> None:
    """Print, without letting an item's control characters steer the terminal."""
    try:
        print(_CONTROL_CHARACTERS.sub(" ", text), flush=True)
    except BrokenPipeError:  # as after `| head`; the rules are still to be saved
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())


def as_flags(options: Mapping[str, Any]) -> str:
    """
    >>> print(as_flags({"basket": ["Member no", "Date"], "header": False}))
    --basket "Member no" --basket Date --no-header
    """
    words = []
    for name, value in options.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            words += [
                f"--{flag} {_quoted(str(one))}"
                for one in ((value or [""]) if isinstance(value, list) else [value])
            ]
    return " ".join(words)


def _quoted(text: str) -> str:
    """In double quotes where those will do, as every shell knows them."""
    if re.fullmatch(r"[\w.-]+", text):
        return text
    if text in ("\n", "\t"):
        return f'"{repr(text)[1:-1]}"'
    return shlex.quote(text) if re.search(r'["$`!\\]', text) else f'"{text}"'


def in_flags(message: str) -> str:
    """A message that was written for Python, with its advice given in the command's flags.

    >>> in_flags('Lower min_support, or pass overwrite=True.')
    'Lower --min-support, or pass --overwrite.'
    """
    message = message.replace(" If you do want them all, raise limit.", "")
    message = message.replace("overwrite=True", "--overwrite")
    return re.sub(
        rf"(?<!\S)({'|'.join(_RULE_OPTIONS)})\b(=?)",
        lambda m: "--" + m[1].replace("_", "-") + m[2].replace("=", " "),
        message,
    )
