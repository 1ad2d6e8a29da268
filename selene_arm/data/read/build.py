"""From the items of each row to baskets with their ids."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from selene_arm.core.baskets import Baskets, baskets_at, baskets_from_names, numbered_in_order
from selene_arm.core.source import Source
from selene_arm.core.types import Item
from selene_arm.data.choices import Choice, Unreadable
from selene_arm.data.read import cells, names
from selene_arm.data.read.grid import Ints, distinct
from selene_arm.data.read.items import Found
from selene_arm.data.read.reading import FileBaskets
from selene_arm.data.read.table import Column, Table, without

MAX_CASES = 10_000_000  # that a table of counts may stand for


def baskets_of(table: Table, found: Found) -> FileBaskets:
    """They keep the table's other columns, which are looked up only when they are used."""
    numbers, first_rows = _basket_of_row(table, found)
    owners, codes = numbers[found.rows], found.codes
    if owners.min(initial=0) < 0:
        owners, codes = owners.compress(owners >= 0), codes.compress(owners >= 0)
    baskets = baskets_from_names(_typed(table, found.texts, codes), owners, codes, len(first_rows))
    source = Source(table.reading.name, table.reading.options)
    if table.quantity and not table.key:
        return FileBaskets(_repeated(table, baskets), None, source, table.reading)

    grid = table.grid if table.labels and not table.options.transpose else replace(table.grid, frame=None)
    labels, columns = id_columns(table), {c.name: Column(grid, c.position) for c in table.used}
    parts = [Column(grid.take(first_rows), column.position) for column in labels]
    ids = list(zip(*map(np.asarray, parts), strict=True)) if parts[1:] else next(iter(parts), None)
    id_name = ", ".join(column.label for column in labels) or "basket"
    source = source._replace(id_name=id_name, columns=columns, basket_of_row=numbers)
    return FileBaskets(baskets, ids, source, table.reading)


def _basket_of_row(table: Table, found: Found) -> tuple[Ints, Ints]:
    """The number of each row's basket, or -1 if the row is dropped; and the first row of each basket."""
    if not table.key:
        every = np.arange(len(table), dtype=np.int32)
        return every, every
    kept = _kept_rows(table, found)
    groups = np.zeros(len(kept), dtype=np.int64)
    for column in table.key:
        if (column.key > column.codes).any():
            table.reading.note(f'A blank "{column.name}" is taken from the row above.')
        groups = groups << 32 | column.key[kept]
        if column is not table.key[0]:
            groups = np.unique(groups, return_inverse=True)[1]
    numbers = np.full(len(table), -1)
    numbers[kept], firsts = numbered_in_order(groups)
    return numbers, kept[firsts]


def _kept_rows(table: Table, found: Found) -> Ints:
    reasons, keep = {}, np.ones(len(table), dtype=bool)
    if table.options.layout == "long":
        for column in table.quantity:
            amounts = (re.sub(r" ?[^\W\d]+\.?$", "", text) for text in column.values)  # as in "2 kg"
            is_return = column.lookup([cells.to_number(amount) <= 0 for amount in amounts])
            reasons[f'with "{column.name}" of 0 or less (returns)'] = is_return
        reasons["with no item"] = np.bincount(found.rows, minlength=len(table)) == 0
    reasons |= {f'with no "{column.name}"': column.key == 0 for column in table.key}
    for why, rows in reasons.items():
        table.reading.drop(np.count_nonzero(rows & keep), "row", why)
        keep &= rows == 0
    return np.flatnonzero(keep)


def _typed(table: Table, texts: list[str], codes: Ints) -> Sequence[Item | None]:
    """Items that were whole numbers in a DataFrame or in JSON stay numbers. In text, 007 is not 7."""
    if not _were_numbers(table):
        return texts
    used = [texts[code] for code in distinct(codes).tolist()]
    numbers = {text: int(text) for text in used if re.fullmatch(r"0|-?[1-9]\d*", text)}
    return list(map(numbers.get, texts)) if len(numbers) == len(used) else texts


def _were_numbers(table: Table) -> bool:
    frame, positions = table.grid.frame, [0] if table.options.transpose else [c.position for c in table.free]
    if frame is None or table.options.layout == "categorical":
        return table.grid.holds_integers
    values = (value for at in positions for value in frame.iloc[:, at].dropna().head(100).explode())
    are_labels = table.options.layout == "one-hot" and not table.options.transpose
    return not any(isinstance(value, str) for value in (frame.columns[positions] if are_labels else values))


def _repeated(table: Table, baskets: Baskets) -> Baskets:
    """Each basket as many times as its row of a table of counts says."""
    column, way_out = table.quantity[0], Choice({"quantity": False}, "each row counts once")
    if wrong := [text for text in column.values if not re.fullmatch(cells.WHOLE, text)]:
        raise column.fault(wrong[0], ", where a whole number belongs.", way_out)
    times = column.lookup(list(map(float, column.values)))
    if times.sum() > MAX_CASES:
        raise Unreadable(f'"{column.name}" adds up to over {MAX_CASES:,} baskets.', way_out)
    table.reading.note(f'Each row stands for as many baskets as "{column.name}" says.')
    return baskets_at(baskets, np.repeat(np.arange(len(baskets)), times.astype(int)))


def id_columns(table: Table) -> list[Column]:
    """The key, or else a column beside the items that gives each row a label of its own."""
    beside = [c for c in without(table.used, table.free) if c.role in names.IDS or c is table.used[0]]
    labels = [column for column in beside if column.is_unique and column.kind not in ("number", "date")]
    return table.key or sorted(labels, key=lambda column: column.role != "basket")[:1]
