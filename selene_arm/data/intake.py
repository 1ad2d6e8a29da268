"""From whatever a user passes as `db` to clean baskets."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from selene_arm.core.baskets import Baskets, are_plain, as_itemset, sorted_items
from selene_arm.core.types import Database, Itemset

if TYPE_CHECKING:
    from selene_arm.data.read import FileBaskets


def raw_baskets(db: Database) -> Sequence[Any]:
    """The baskets in `db`, at least one, not yet looked into. A generator is used up once, here."""
    if _is_table(db):
        return _read_table(db)
    if isinstance(db, str | bytes | os.PathLike) or not isinstance(db, Iterable):
        raise TypeError(
            f"db is a list of baskets, such as [('bread', 'milk'), ('milk',)], but got {db!r}. "
            "To mine a file, pass read_baskets(path)."
        )
    if isinstance(db, Baskets) and len(db):
        return db
    rows: Iterable[Any] = db.values() if isinstance(db, Mapping) else db
    baskets = rows if isinstance(rows, list | tuple) else list(rows)
    if not baskets:
        raise ValueError("There are no baskets. Pass at least one, such as [('bread', 'milk')].")
    if all(isinstance(basket, Mapping) for basket in baskets):
        return _from_records(baskets)
    if _is_matrix_of_flags(baskets):
        raise TypeError(
            "These rows look like a one-hot table, whose 0 says that a basket lacks an item. "
            "Name its columns, as in pandas.DataFrame(rows, columns=['bread', 'jam', 'milk']), and pass "
            "that. If 0 is an item, pass each basket as a set."
        )
    return baskets


def _is_table(db: object) -> bool:
    """A DataFrame of pandas or Polars, an Arrow table, or a NumPy array of records."""
    has_fields = isinstance(db, np.ndarray) and db.dtype.names is not None
    return has_fields or (hasattr(type(db), "columns") and len(getattr(db, "shape", ())) == 2)


def _read_table(table: Any, keys: str | None = None) -> "FileBaskets":
    import pandas as pd

    from selene_arm.data.read import AmbiguousFile, read_baskets

    frame = table.to_pandas() if hasattr(table, "to_pandas") else pd.DataFrame(table)
    try:
        return read_baskets(frame.rename_axis(columns=keys) if keys else frame)
    except AmbiguousFile as question:
        question.problem += " Pass read_baskets(table, ...) in the table's place."
        raise


def _from_records(records: Sequence[Mapping[Any, Any]]) -> Sequence[Any]:
    """Dictionaries are either the quantities of a basket's items, or the rows of a table."""
    values = [value for record in records for value in record.values()]
    if not all(value is None or isinstance(value, Real | np.bool_) for value in values):
        return _read_table(list(records))
    have_same_keys = len(records) > 1 and all(record.keys() == records[0].keys() for record in records)
    if have_same_keys and not isinstance(records[0], Counter) and not set(values) <= {0, 1, None}:
        baskets = _read_table(list(records), keys="item")
        if baskets.reading.layout == "categorical":
            raise TypeError(
                "These dictionaries may hold quantities or measurements. For their keys as items, pass "
                "[Counter(basket) for basket in db]; for items such as age=30, pass pandas.DataFrame(db)."
            )
        return baskets
    return [[item for item, amount in record.items() if amount and amount > 0] for record in records]


def _is_matrix_of_flags(rows: Sequence[Any]) -> bool:
    """Rows of one length with nothing but 0 and 1, or in which 0 stands again and again."""
    first, top = rows[0], rows[:100]
    if len(top) < 2 or not isinstance(first, list | tuple | np.ndarray) or getattr(first, "ndim", 1) != 1:
        return False
    if not all(type(row) is type(first) and len(row) == len(first) for row in top):
        return False
    values = list(chain.from_iterable(top))
    if not all(isinstance(value, Real) and not isinstance(value, bool) for value in values):
        return False
    zeros = [list(row).count(0) for row in top]
    if set(values) == {0, 1}:
        return len(first) > 2 or (len(first) == 2 and (isinstance(first, np.ndarray) or set(zeros) != {1}))
    return sum(count > 1 for count in zeros) > 1


def as_baskets(db: Database) -> list[Itemset]:
    """Each basket as an itemset: sorted, with no repeats and no missing values.

    >>> as_baskets([["q", "p", "p"], [None], {"q"}])
    [('p', 'q'), (), ('q',)]
    """
    raw = raw_baskets(db)
    if isinstance(raw, Baskets):
        return list(raw)
    if are_plain(raw) and "" not in chain.from_iterable(raw):
        return [tuple(sorted(set(basket))) for basket in raw]
    baskets = [as_itemset(basket, "basket") for basket in raw]
    sorted_items(chain.from_iterable(baskets))  # mixed kinds fail here, whatever the threshold
    return baskets
