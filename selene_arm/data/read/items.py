"""The items in each row of a table, once its layout and columns are decided."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import count, repeat
from typing import NamedTuple

import numpy as np

from selene_arm.data.choices import AmbiguousFile, Choice, quoted
from selene_arm.data.read import bins, cells
from selene_arm.data.read.grid import Grid, Ints, distinct, merged
from selene_arm.data.read.limits import check_size
from selene_arm.data.read.options import Options, as_list
from selene_arm.data.read.separators import MARKS
from selene_arm.data.read.table import FEW, Column, Table

_AMOUNT = r"^\d+ ?[xX×] | \(?[xX×] ?\d+\)?$"


class Found(NamedTuple):
    """Row `rows[i]` of the table holds the item `texts[codes[i]]`."""

    texts: list[str]
    rows: Ints
    codes: Ints


def items_in(table: Table, *, as_quantities: bool) -> Found:
    options, listing = table.options, [column for column in table.free if column.holds_lists]
    if options.layout in ("one-hot", "categorical"):
        if listing:
            raise ValueError(f'"{listing[0].name}" holds lists, so the layout cannot be {options.layout}.')
        return _of_values(table, as_quantities)
    check_size(sum(column.n_filled for column in table.free), "items")
    entries = [column.entries() for column in table.free]
    found = Found(table.grid.texts, *map(np.concatenate, zip(*entries, strict=True)))
    if options.layout == "list" or listing:
        found = _taken_apart(found, options)
    return found if options.layout == "long" else _without_amounts(found, options)


def _taken_apart(found: Found, options: Options) -> Found:
    """Without a separator, a cell beside the real lists is one item."""
    listed, separator = distinct(found.codes), "\0" if options.separator is None else options.separator
    lists = list(map(found.texts.__getitem__, listed.tolist()))
    joined = "".join(lists)
    if separator in MARKS and not any(mark in joined for mark in f"{cells.JOINER}[{{(\"'“‘"):
        grid = Grid.of_lines(lists, separator)
    else:
        grid = Grid.of_rows(map(cells.pieces, lists, repeat(separator)))
    grid = grid.take(np.searchsorted(listed, found.codes)).blanked(map(str, as_list(options.missing)))
    check_size(int(grid.widths.sum()), "items")
    places, codes = grid.cells()
    return Found(grid.texts, found.rows[places], codes)


def _without_amounts(found: Found, options: Options) -> Found:
    """The quantity in "2 x tea" makes it another item than "tea", but "eggs x6" may be a pack."""
    if options.quantity is False or not re.search(r"\d ?[xX×] | \(?[xX×] ?\d", "\n".join(found.texts)):
        return found
    texts, recoded = merged(re.sub(_AMOUNT, "", text) for text in found.texts)
    if options.quantity is None and len(texts) < len(found.texts):
        example = next(text for text in found.texts if re.search(_AMOUNT, text))
        raise AmbiguousFile(
            f"The number in {quoted([example])} may be a quantity.",
            Choice({"quantity": True}, "such numbers are quantities"),
            Choice({"quantity": False}, "they belong to the items' names"),
        )
    return Found(texts, found.rows, recoded[found.codes]) if options.quantity is True else found


def _of_values(table: Table, as_quantities: bool) -> Found:
    """In a one-hot table, a flag or a quantity gives its column's name. Any other cell gives column=value."""
    options, wanted = table.options, table.options.bins
    by_name = wanted if isinstance(wanted, Mapping) else {}
    own_bins = {table.find(name)[0]: own for name, own in by_name.items()}
    usual_bins = bins.DEFAULT_BINS if wanted is None or isinstance(wanted, Mapping) else wanted
    decimal = options.decimal or bins.decimal_mark(table.free)
    has_ticks = any(cells.TICKS.intersection(column.values) for column in table.free if column.flags)
    code_of, cuts = defaultdict(count(1).__next__, {"": 0}), {}
    rows, codes, n_items = [], [], 0
    for column in table.free:
        # `items` has one for each value of the column, or "" where it gives none.
        is_item, name = options.layout == "one-hot" and column not in own_bins, column.label or column.name
        if is_item and (column.flags or not column.sample):
            items = [name if _is_yes(text, column, has_ticks) else "" for text in column.values]
        elif is_item and column.is_numeric and (as_quantities or column.is_amount):
            items = [name if cells.to_number(text, decimal) > 0 else "" for text in column.values]
        elif column.is_numeric:
            cuts[column.name], items = bins.binned(column, decimal, own_bins.get(column), usual_bins)
        else:
            _check_not_numbers(column, column in own_bins)
            items = ["" if text == "?" else f"{column.name}={text}" for text in column.values]
        filled, entries = column.entries()
        by_row = column.lookup(np.array([code_of[item] for item in items], dtype=np.int32), entries)
        rows.append(filled[held := np.flatnonzero(by_row)])
        codes.append(by_row[held])
        check_size(n_items := n_items + len(held), "items")
    if automatic := [c.name for c in table.free if cuts.get(c.name) and c not in own_bins]:
        how = "are cut into ranges, with about as many rows in each"
        table.reading.note(f"The numbers in {quoted(automatic)} {how}.")
    table.reading.options = {"bins": cuts, "decimal": decimal} if cuts else {"bins": None}
    return Found(list(code_of), np.concatenate(rows), np.concatenate(codes))


def _check_not_numbers(column: Column, is_to_be_cut: bool) -> None:
    """One stray word must not turn each of a column's numbers into an item of its own."""
    odd = [text for text in column.sample if not re.fullmatch(cells.NUMBER, text)]
    if odd and (is_to_be_cut or (len(odd) < 3 and len(column.sample) > 2 * FEW)):
        as_blank = Choice({"missing": odd[:1]}, f'"{odd[0]}" means no value')
        raise column.fault(odd[0], ", where a number belongs. Correct it.", as_blank)


def _is_yes(text: str, column: Column, has_ticks: bool) -> bool:
    """Beside ✓, an x is a no."""
    if column.flags == "own" or text in cells.NO_ENTRY:
        return column.flags == "own"
    return cells.flag(text)[0] == "yes" and not (has_ticks and text in "xX")
