"""Build the course as a web site, in which a browser runs the cells and checks the exercises."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from selene_arm.course.lessons import lessons

_EXTRA = ("deno", "jinja2", "markdown_it", "mdit_py_plugins", "pip", "pygments")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new or empty folder")
    parser.add_argument(
        "--overwrite", action="store_true", help="replace an earlier site in DIR; your own files stay"
    )
    parser.add_argument(
        "--homework",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FOLDER",
        help="also publish the homework that `assign` wrote there, without its solutions",
    )


def run(args: argparse.Namespace) -> None:
    if not all(map(find_spec, _EXTRA)):
        raise ValueError(
            "The site needs its extra. In a checkout, run `uv run --extra site selene-arm site`; "
            'in a pip or conda environment, first `pip install ".[site]"` in the clone.'
        )
    from selene_arm.course.site.build import build_site

    print("Packing Python for the browser. The first time, this takes a minute.", flush=True)
    folder = build_site(args.out.expanduser(), lessons(), args.overwrite, args.homework).parent
    print(
        f"The site is in {folder}. Put the whole folder on any web server. To try it here, run\n"
        f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"\n'
        "and open http://127.0.0.1:8000"
    )
