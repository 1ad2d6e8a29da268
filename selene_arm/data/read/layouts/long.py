"""Each row is one item of a basket, and a key tells which."""

import re
from collections.abc import Iterator
from itertools import product

import numpy as np

from selene_arm.data.choices import Choice
from selene_arm.data.read import cells, names
from selene_arm.data.read.grid import merged
from selene_arm.data.read.layouts.lists import may_be_lists
from selene_arm.data.read.table import FEW, SMALL, Column, Table, are_packed, names_of, without


def plain(table: Table) -> list[Choice]:
    """The key and the items are given, named, or all there is, and no other column could be either."""
    columns = _open_columns(table)
    keys = table.key[:1] or _named_key(columns)
    items = table.items[:1] or _named_items(columns)
    if not (keys and items) and len(pair := keys + without(columns, keys + items) + items) == 2:
        keys, items = (pair[:1], pair[1:]) if _is_a_till_log(table, *pair) else ([], [])
    if not keys or not items or (not table.options.layout and may_be_lists(items[0])):
        return []
    key, item = keys[0], items[0]
    if not table.items and item.kind != "word":  # then the names may be swapped, or be those of goods
        is_swapped = key.kind == "word" or (item.is_grouped and not key.is_grouped)
        if is_swapped or table.n_tallies > (1 if item.is_amount else 2):
            return []
    if any(_is_rival(table, column, key, item) for column in without(columns, keys + items)):
        return []
    return [reading for item in without(items, keys) for reading in _readings(table, key, item)]


def possible(table: Table) -> Iterator[Choice]:
    is_ragged = not table.labels and (not table.grid.is_rectangle or are_packed(table.used[:-1]))
    columns = [] if is_ragged and not table.options.layout else _open_columns(table)
    dates = [column for column in table.used[:30] if column.is_date]
    for key, item in product(table.key[:1] or columns + dates, table.items[:1] or columns):
        if key is not item and ((table.key and table.items) or _fit(table, key, item)):
            yield from _readings(table, key, item)


def _open_columns(table: Table) -> list[Column]:
    """Those that could be a key or hold items. The others are dates, prices, tallies or row numbers."""

    def is_open(column: Column) -> bool:
        is_index = column.is_counter and (column.role == "id" or (table.labels and not column.label))
        is_tally = column.flags or (column.is_numeric and table.labels and table.n_tallies > 2)
        is_flag = column.flags and table.labels and table.n_tallies > 1
        if is_index or is_flag or column.kind in ("number", "date"):
            return False
        if column.role:
            return column.role in ("name", "item", *names.IDS)
        return column.position < 30 and not (is_tally and len(column.distinct) <= FEW < len(table))

    return list(filter(is_open, table.rest))


def _named_key(columns: list[Column]) -> list[Column]:
    """The column that is called a basket's id, or else a customer's, or else any id."""
    named = [column for column in columns if column.role in names.IDS and not column.is_unique]
    return sorted(named, key=lambda c: (names.IDS.index(c.role), not c.is_grouped, -len(c.distinct)))[:1]


def _named_items(columns: list[Column]) -> list[Column]:
    """The columns that are called items. A name is preferred to a code, and to a longer description."""

    def rank(column: Column) -> tuple[bool, bool, bool]:
        return column.kind == "whole", names.is_code(column.label), "desc" in column.label.casefold()

    named = [column for column in columns if column.role == "item" and not column.flags]
    return [column for column in named if rank(column) == min(map(rank, named))]


def _is_a_till_log(table: Table, key: Column, item: Column) -> bool:
    """Ids and goods, with nothing else but dates and prices. People sorted by their age have few words."""
    is_key = key.role in names.IDS or (key.kind != "word" and key.is_grouped and not key.is_unique)
    are_goods = item.kind == "word" and (len(item.distinct) > FEW or key.n_pairs(item) == len(table))
    others = without(table.used, [key, item])
    return is_key and are_goods and all(table.is_label(c) or c.role in ("quantity", "money") for c in others)


def _is_rival(table: Table, column: Column, key: Column, item: Column) -> bool:
    """Could this column be the real key, or hold the real items, while a name misleads?"""
    is_small = len(table) <= SMALL
    if column.role == "basket" and not table.key and (is_small or key.role != "basket"):
        return key.role != "basket" or not key.decides(column.codes)
    may_be_items = not table.items and (item.kind != "word" or key.decides(item.codes))
    may_be_key = not (table.key or column.is_unique) and (column.kind != "word" or key.kind == "word")
    is_as_ordered = is_small or column.is_grouped or not (key.is_grouped or column.role == "item")
    if not (may_be_items or (may_be_key and is_as_ordered)):
        return False
    is_a_fact = key.decides(column.codes) or item.decides(column.codes)  # such as a customer, or an aisle
    return not is_a_fact or (is_small and column.role in ("", "name"))


def _fit(table: Table, key: Column, item: Column) -> bool:
    """Can these be a key and its items? Then the items vary under an id, and one seldom stands twice."""
    if key.is_unique or len(key.distinct) == 1 or key.decides(item.codes):
        return key.role == "basket" and (item.role == "item" or key.is_unique)
    if key.role in names.IDS or item.role == "item":
        return key.role != "item" or key.kind != "word"
    if not table.labels and len(table.used) > 4 and len({column.kind for column in table.used}) == 1:
        return False  # a basket a row, all of one length
    if item.is_unique and key.kind == "word":  # more likely the ids and the items the other way round
        return False
    share = key.n_pairs(item) / len(table)
    if key.kind != "word":
        return share > 0.5 or (len(key.distinct) > FEW and len(table.used) <= 3)
    are_letters = all(len(text) == 1 for text in key.sample)
    return share > (0.5 if key.is_grouped else 0.9) and not are_letters and not key.shares_values([item])


def _readings(table: Table, first: Column, item: Column) -> Iterator[Choice]:
    """The key with each column that may tell its baskets apart, with them all, and alone."""
    others = without(table.used, [first, item, *table.ignored])
    parts = [] if table.key or first.is_date else [c for c in others if splits(c, first, item)]
    keys = [[first, part] for part in parts]
    if len(parts) > 1:
        keys.append([first, *parts])
    quantities = [column.name for column in others if column.role == "quantity"]
    returns = {"quantity": quantities[0]} if len(quantities) == 1 and table.options.quantity is None else {}
    items = table.options.item or item.name
    for key in map(names_of, [*keys, table.key or [first]]):
        each = " and ".join(f'"{name}"' for name in key)
        chosen = {"layout": "long", "basket": key if key[1:] else key[0], "item": items} | returns
        yield Choice(chosen, f'one basket for each {each}, with "{item.name}" as its items')


def splits(column: Column, key: Column, item: Column | None = None) -> bool:
    """A customer comes on several days, and receipt numbers may start again each day or in each shop."""
    if key.role == "customer" and column.role in ("", "id") and column.kind in ("whole", "code", "word"):
        return not (column.is_unique or key.decides(column.codes) or (item and item.decides(column.codes)))
    if not (column.is_date or column.role in ("date", "customer", "shop")) or key.decides(column.codes):
        return False
    if key.role != "basket" or not column.is_date:
        return True
    # A receipt may take some minutes, even past midnight. If numbers start again, the first comes again.
    days = column.lookup(merged(re.sub(cells.CLOCK, "", text) for text in column.values)[1])
    return not key.decides(np.where(key.key == key.key[0], days, 0) if key.is_grouped else days)
