"""From a DataFrame to a grid. Parquet and JSON come this way too; no other format needs pandas."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from selene_arm.data.read.cells import JOINER, text_of
from selene_arm.data.read.grid import Grid, Ints, merged

_COLLECTIONS = (list, tuple, set, frozenset, np.ndarray)


def grid_of(source: Any) -> Grid:
    """The cells of a DataFrame or Series as text, under a row of its labels."""
    frame, n_index = _flattened(source)
    labels = [re.sub(r"^Unnamed: \d+$", "", text_of(label)) for label in frame.columns]
    columns = [_factorized(column) for _, column in frame.items()]
    texts, recoded = merged(chain(labels, *(values for values, _ in columns)))
    codes, start = np.empty((len(labels), len(frame) + 1), dtype=recoded.dtype), len(labels)
    codes[:, 0] = recoded[:start]
    for position, (values, which) in enumerate(columns):
        codes[position, 1:] = recoded[start : start + len(values)].take(which)
        start += len(values)
    return replace(Grid.of_columns(texts, codes.ravel(), len(labels)), frame=frame, n_index=n_index)


def _flattened(source: Any) -> tuple[pd.DataFrame, int]:
    """The frame with all its data in plain columns, and how many of the first ones were its index."""
    frame = source.to_frame("items" if source.name is None else source.name) if source.ndim == 1 else source
    if isinstance(frame.columns, pd.MultiIndex):  # as unstack() leaves it
        frame = frame.set_axis(frame.columns.get_level_values(-1), axis=1)
    for label, column in frame.items():
        if _holds_lists(column) and any(isinstance(entry, Mapping) for entry in column.head(100).explode()):
            lines = frame.reset_index(drop=True).explode(label)
            records = pd.json_normalize([e if isinstance(e, dict) else {} for e in lines.pop(label)])
            records.insert(0, "basket number", lines.index + 1)
            return pd.concat([records, lines.reset_index(drop=True)], axis=1), 0
    index = frame.index
    if index.names == [None] and index.dtype.kind == "i":
        is_exploded = frame.shape[1] == 1 and not index.is_unique and not _holds_lists(frame.iloc[:, 0])
        if is_exploded:
            frame = frame.rename_axis("basket")
        elif not index.is_unique or index.equals(pd.RangeIndex(len(index))):  # it only counts the rows
            return frame.copy(deep=False), 0
    labels = ["" if name is None else name for name in frame.index.names]
    levels = frame.index.to_frame(index=False).set_axis(labels, axis=1)
    flat = pd.concat([levels, frame.reset_index(drop=True)], axis=1)
    return flat.rename_axis(columns=frame.columns.name), index.nlevels


def _holds_lists(column: Any) -> bool:
    first = column.dropna().head(100) if column.dtype == object or column.dtype.type is list else ()
    return any(isinstance(cell, _COLLECTIONS) for cell in first)


def _factorized(column: Any) -> tuple[list[Any], Ints]:
    """The different values, and each row's place among them. The last, at -1, is a blank."""
    if _holds_lists(column):
        lists = (cell if isinstance(cell, _COLLECTIONS) else [cell] for cell in column)
        return [JOINER + JOINER.join(map(text_of, cell)) for cell in lists], np.arange(len(column))
    try:
        which, values = pd.factorize(column)
    except TypeError:
        which, values = pd.factorize(column.astype(str))
    texts = values.astype(str) if values.dtype.kind == "M" else values
    listed = list(map(str, values.tolist())) if values.dtype.kind in "iu" else texts.tolist()
    return [*listed, ""], which.astype(np.min_scalar_type(-len(values) - 1))


def json_frame(data: Any) -> Any:
    if isinstance(data, list):
        data = [entry for entry in data if entry is not None]
        if not all(isinstance(entry, dict) for entry in data):
            return pd.Series(data, dtype=object)
        nested = any(isinstance(value, dict) for entry in data[:100] for value in entry.values())
        return pd.json_normalize(data) if nested else pd.DataFrame(data)
    if {"columns", "data"} <= data.keys():  # pandas' orient="split"
        return pd.DataFrame(data["data"], columns=data["columns"])
    lists = [value for value in data.values() if isinstance(value, list)]
    if len(lists) == 1 and lists[0] and isinstance(lists[0][0], list | dict):  # as in {"baskets": [...]}
        return json_frame(lists[0])
    if all(isinstance(value, dict) for value in data.values()):
        by_column = all(key.isdigit() for key in next(iter(data.values())))
        return pd.DataFrame.from_dict(data, orient="columns" if by_column else "index")
    are_columns = len(lists) == len(data) and len(set(map(len, lists))) == 1
    return pd.DataFrame(data) if are_columns else pd.Series(data, dtype=object)
