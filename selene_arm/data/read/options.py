"""What the user may decide about a file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from selene_arm.core.thresholds import whole_number
from selene_arm.data.choices import quoted

LAYOUTS = ("rows", "list", "long", "one-hot", "categorical")
ASK = "?"  # as the layout, the basket or the item: ask about it, and offer all that it could be

Names: TypeAlias = str | int | Sequence[str | int]  # columns, by name or by number from 1
OwnBins: TypeAlias = int | Sequence[float]  # of one column: how many, or the cuts
Bins: TypeAlias = int | Mapping[str, OwnBins]


@dataclass(repr=False)
class Options:
    """The arguments of `read_baskets`. None leaves a decision to the reader."""

    layout: str | None = None
    basket: Names | None = None
    item: Names | None = None
    ignore: Names | None = None
    quantity: Names | bool | None = None
    missing: str | Sequence[str] | None = None
    separator: str | None = None
    bins: Bins | None = None
    decimal: str | None = None
    header: bool | None = None
    skip_rows: int | None = None
    skip_last: int | None = None
    delimiter: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None
    transpose: bool | None = None

    def __post_init__(self) -> None:
        if self.layout not in (None, ASK, *LAYOUTS):
            raise ValueError(f"layout is one of {quoted(LAYOUTS)}, but got {self.layout!r}.")
        if self.header is not None and not isinstance(self.header, bool):
            raise ValueError(
                f"Pass header=True if the first row names the columns and header=False if not; "
                f"got {self.header!r}. To skip a title, pass skip_rows=1."
            )
        if self.decimal not in (None, ".", ","):
            raise ValueError(f'decimal is "." or ",", but got {self.decimal!r}.')
        if self.delimiter is not None and not re.fullmatch(r'[^"\r\n]?|::', self.delimiter):
            raise ValueError(f'delimiter is one character, such as ";", but got {self.delimiter!r}.')
        for name in ("skip_rows", "skip_last"):
            whole_number(getattr(self, name) or 0, name, least=0)


def as_list(names: Names | None) -> list[str | int]:
    """One name, several or none, as a list."""
    if names is None or isinstance(names, bool):
        return []
    return list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
