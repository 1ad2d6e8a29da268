"""The ranges that turn a column of numbers into items."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from selene_arm.core.thresholds import whole_number
from selene_arm.data.choices import AmbiguousFile, Choice
from selene_arm.data.read.cells import to_number
from selene_arm.data.read.options import OwnBins
from selene_arm.data.read.table import FEW, Column

DEFAULT_BINS = 3

_DECIMAL_COMMA = r",(?:\d{1,2}|\d{4,})(?!\d)|\.\d{3},|(?:^-?0|\d{4}),|\.\d{3}\."
_DECIMAL_POINT = r"\.(?:\d{1,2}|\d{4,})(?!\d)|,\d{3}[.,]|(?:^-?0|\d{4})\."


def decimal_mark(columns: Sequence[Column]) -> str:
    """Only numbers such as 1,234 leave it open."""
    texts = [text for column in columns if column.kind == "number" for text in column.sample]
    for mark, evidence in ((",", _DECIMAL_COMMA), (".", _DECIMAL_POINT)):
        if any(re.search(evidence, text) for text in texts):
            return mark
    if unclear := next((text for text in texts if "," in text), None):
        choices = [Choice({"decimal": mark}, f'"{unclear}" is {to_number(unclear, mark):g}') for mark in ".,"]
        raise AmbiguousFile(f'The comma in "{unclear}" may mark thousands or decimals.', *choices)
    return "."


def binned(column: Column, decimal: str, own: OwnBins | None, usual: int) -> tuple[list[float], list[str]]:
    """The cuts, and the item that each value gives, which is "" for no number."""
    numbers = np.array([to_number(text, decimal) for text in column.values])
    edges = _cuts(column.lookup(numbers, column.entries()[1]), own, usual)
    items = [f"{column.name}={name}" for name in (range_names(edges) if edges else column.values)] + [""]
    places = np.searchsorted(edges, numbers, "right") if edges else np.arange(len(numbers))
    return edges, [items[place] for place in np.where(np.isnan(numbers), -1, places).tolist()]


def _cuts(numbers: NDArray[np.float64], own: OwnBins | None, usual: int) -> list[float]:
    """Where to cut a column, given each filled row's number. No cuts leave it as it is."""
    if own is not None and not isinstance(own, int | float):
        return sorted({float(edge) for edge in own})
    values = np.sort(numbers[np.isfinite(numbers)])
    distinct, below = np.unique(values, return_index=True)
    if len(distinct) <= (FEW if own is None else 1):
        return []
    count = min(whole_number(usual if own is None else own, "bins", least=2), len(distinct))
    # Each cut is the value with nearest to the right share of rows below it, so that no range is empty.
    shares = np.arange(1, count) * len(values) / count
    return sorted({float(distinct[1:][np.abs(below[1:] - share).argmin()]) for share in shares})


def range_names(edges: Sequence[float]) -> list[str]:
    """
    >>> range_names([18, 65.5])
    ['under 18', '18 to under 65.5', '65.5 or more']
    """
    shown = [f"{edge:.15g}" for edge in edges]
    return [f"under {shown[0]}", *(f"{a} to under {b}" for a, b in pairwise(shown)), f"{shown[-1]} or more"]
