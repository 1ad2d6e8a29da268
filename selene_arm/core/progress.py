"""Where and when slow work says how far it is."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Any, TextIO, TypeVar

Step = TypeVar("Step")

PROGRESS_AFTER = 2.0  # seconds


def message_stream() -> TextIO:
    """A notebook shows stderr in red, like an error. Anywhere else, stdout may be carrying results."""
    return sys.stdout if "ipykernel" in sys.modules else sys.stderr


def with_progress(steps: Iterable[Step], total: int, what: str) -> Iterator[Step]:
    """The same steps, with a bar once they turn out to be slow."""
    started, rest = monotonic(), iter(steps)
    for done, step in enumerate(rest, start=1):
        yield step
        if monotonic() - started > PROGRESS_AFTER and sys.platform != "emscripten":  # a page has its own sign
            yield from progress_bar(what, total, ", {remaining} left", iterable=rest, initial=done)


def progress_bar(what: str, total: int, ending: str, **options: Any) -> Any:
    """`ending` follows the percentage, and may name the fields of a tqdm bar."""
    from tqdm import tqdm

    layout = "{desc} |{bar:20}| {percentage:.0f}%" + ending
    return tqdm(desc=what, total=total, leave=False, file=message_stream(), bar_format=layout, **options)
