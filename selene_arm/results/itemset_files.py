"""Itemsets as text in a saved table, the account that a file gives of its baskets, and the way back."""

import ast
import csv
import re
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from selene_arm.core.baskets import Baskets, as_itemset
from selene_arm.core.source import as_arguments
from selene_arm.core.text import show_itemset
from selene_arm.core.types import Counts, Itemset
from selene_arm.results.tree import ItemsetTree, Rows

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION = 2  # files without one are of version 1
_NEEDS_QUOTES = r'[,\r\n]|^["\'( ]| $|^frozenset\('
_AS_PYTHON = r"(?s)frozenset\((\{.*\})\)|(\(.*\))"  # as DataFrame.to_csv writes them


def as_texts(tree: ItemsetTree, rows: Rows) -> NDArray[np.object_]:
    """Each itemset as its items with commas between. An item that could be misread is in double quotes."""
    names = {item: _quoted(str(item)) for item in tree.items}
    distinct, which = np.unique(rows, return_inverse=True)  # many rules share a side
    texts = [", ".join(map(names.__getitem__, itemset)) for itemset in tree.itemsets(distinct)]
    return np.array(texts, dtype=object)[which]


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if re.search(_NEEDS_QUOTES, name) else name


def origin(baskets: Sequence[Itemset], n_baskets: int) -> dict[str, str | float]:
    """Where the baskets came from, how they were read, and which of them were used."""
    used = Baskets.of(baskets)
    name = used.source.name or "baskets passed in Python"
    told = {
        "source": name,
        "read_as": as_arguments(used.source.options),
        "selection": "; ".join(used.selection),
    }
    return {topic: text for topic, text in told.items() if text} | {"baskets": n_baskets}


def is_itemset_frame(db: Any) -> bool:
    """Is this a DataFrame of itemsets, ours or mlxtend's, rather than one of baskets?"""
    columns = set(db.columns) if hasattr(db, "iloc") and db.ndim == 2 else set()
    return "support" in columns and bool(columns & {"itemset", "itemsets"})


def counts_in(frame: "pd.DataFrame") -> tuple[Counts, int]:
    """The count of each itemset in such a frame, and the number of baskets."""
    if "format_version" in frame and (frame["format_version"] > FORMAT_VERSION).any():
        raise ValueError("These itemsets were saved by a later release of selene-arm. Please upgrade.")
    if "count" not in frame:
        raise ValueError(
            "These itemsets have supports, but nothing tells how many baskets there were. Add their counts: "
            "frame.assign(count=(frame.support * n_baskets).round())."
        )
    if frame.empty:
        raise ValueError("There are no itemsets in this frame. Mine them with a lower min_support.")
    if frame["support"].dtype.kind not in "fi":
        raise ValueError('The supports are text. For a file with decimal commas, read it with decimal=",".')
    counts, supports = frame["count"].to_numpy(dtype=float), frame["support"].to_numpy(dtype=float)
    with np.errstate(all="ignore"):
        n_baskets = np.round(counts.max() / supports.max())
        is_sound = (counts >= 1) & (counts % 1 == 0) & np.isclose(counts / n_baskets, supports, 1e-9, 0)
    if not is_sound.all():
        raise ValueError("The counts and supports in this frame do not fit one number of baskets. Rounded?")
    cells = frame["itemset" if "itemset" in frame else "itemsets"].tolist()
    found = dict(zip(map(_itemset_in, cells), counts.astype(int).tolist(), strict=True))
    _check_complete(found)
    return found, int(n_baskets)


def _itemset_in(cell: Any) -> Itemset:
    if isinstance(cell, str) and (python := re.fullmatch(_AS_PYTHON, cell)):
        try:
            cell = ast.literal_eval(python[1] or python[2])
        except (ValueError, SyntaxError):
            raise ValueError(f"{cell!r} cannot be read as an itemset.") from None
    elif isinstance(cell, str):
        cell = next(csv.reader([cell.removeprefix("'")], skipinitialspace=True))  # see data/write.py
    elif not isinstance(cell, Iterable):  # pandas has read a single item as a number, or as a blank
        cell = [cell]
    itemset = as_itemset(cell)
    if not itemset:
        raise ValueError(
            "An itemset in this frame is empty. pandas blanks names such as NA and None, unless the file "
            "is read with keep_default_na=False."
        )
    return itemset


def _check_complete(counts: Counts) -> None:
    for itemset, count in counts.items():
        for subset in combinations(itemset, len(itemset) - 1) if len(itemset) > 1 else ():
            if counts.get(subset, 0) < count:
                raise ValueError(
                    f"The rules of {show_itemset(itemset)} need the count of {show_itemset(subset)}, which "
                    "this frame lacks. Pass all the frequent itemsets, and filter the rules afterwards."
                )
