"""Where baskets came from: what a saved result cites, and the columns that baskets can be grouped by."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_WHOLE = r"0|-?[1-9]\d{0,17}"  # 007 is a code, and stays text
_DECIMAL = r"-?(0|[1-9]\d{0,14})(\.\d+)?"


class Source(NamedTuple):
    """`columns` has a value for each row of the source, in anything that `np.asarray` takes."""

    name: str = ""  # such as "orders.csv"
    options: Mapping[str, Any] = {}  # the arguments that it was read with
    id_name: str = "basket"  # the heading of the ids
    columns: Mapping[str, Any] = {}
    basket_of_row: Any = None  # an array, if there are columns; -1 for a dropped row


def as_arguments(options: Mapping[str, Any]) -> str:
    """
    >>> print(as_arguments({"basket": ["member", "day"], "header": True}))
    basket=["member", "day"], header=True
    """
    import json  # which takes as long to load as a small file to read

    return ", ".join(
        f"{name}={value if isinstance(value, bool) else json.dumps(value, ensure_ascii=False, default=str)}"
        for name, value in options.items()
    )


def as_array(values: Any) -> NDArray[Any]:
    """One entry for each value, even where the values are tuples or are of mixed kinds."""
    return np.asarray(values) if hasattr(values, "__array__") else np.fromiter(values, dtype=object)


def with_numbers(values: NDArray[Any]) -> NDArray[Any]:
    """A column whose texts are all plain numbers, as numbers, so that `column < 12` means what it says.

    >>> with_numbers(np.array(["9", "10"])).tolist(), with_numbers(np.array(["007", "10"])).tolist()
    ([9, 10], ['007', '10'])
    """
    if values.dtype.kind not in "OU" or not set(map(type, cells := values.tolist())) <= {str, type(None)}:
        return values
    texts = set(filter(None, cells))
    if not texts or not all(re.fullmatch(_DECIMAL, text) for text in texts):
        return values
    if all(cells) and all(re.fullmatch(_WHOLE, text) for text in texts):
        return np.array(list(map(int, cells)))
    return np.array([float(cell or "nan") for cell in cells])
