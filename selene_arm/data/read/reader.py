"""`read_baskets`: the steps of reading in their order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from selene_arm.data.choices import AmbiguousFile, Choice, Unreadable, decide
from selene_arm.data.read import build, checks, formats
from selene_arm.data.read.header import find_table
from selene_arm.data.read.items import items_in
from selene_arm.data.read.layouts import the_reading
from selene_arm.data.read.options import Bins, Names, Options, as_list
from selene_arm.data.read.reading import FileBaskets, Reading
from selene_arm.data.read.source import content_of
from selene_arm.data.read.table import Table, names_of, without


def read_baskets(
    source: Any,
    layout: str | None = None,
    *,
    basket: Names | None = None,
    item: Names | None = None,
    ignore: Names | None = None,
    quantity: Names | bool | None = None,
    missing: str | Sequence[str] | None = None,
    separator: str | None = None,
    bins: Bins | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip_rows: int | None = None,
    skip_last: int | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    transpose: bool | None = None,
) -> FileBaskets:
    r"""The baskets in a path, an open or uploaded file, or a DataFrame. They display how they were read.

    Reads delimited text, xlsx, Parquet, JSON, ARFF, gzip and zip. What is not given is worked out from the
    content; where that leaves a real choice, `AmbiguousFile` lists the arguments to add.
    A column is given by its name, or by its number from 1. "?" as the layout, basket or item asks for it.

    layout: "rows", "list", "long", "one-hot" or "categorical".
    basket: the column or columns whose values tell which basket a row belongs to.
    item: the column or columns that hold the items.
    ignore: columns to leave out.
    quantity: the column whose 0 or less marks a return; False keeps every row; True reads "2 x tea" as tea.
    missing: texts that stand for no item, such as "NONE".
    separator: what stands between the items within a cell.
    bins: into how many ranges numbers are cut, or where, as in {"age": [18, 65]}.
    decimal: the decimal mark, "." or ",".
    header: whether the first row names the columns.
    skip_rows, skip_last: how many rows stand above the table, and below it.
    delimiter, encoding, sheet: those of the file.
    transpose: True if the rows are items and the columns baskets.

    >>> list(read_baskets(b"order,item\n1,milk\n1,bread\n2,milk\n"))
    [('bread', 'milk'), ('milk',)]
    """
    given = Options(**{name: value for name, value in locals().items() if name != "source"})
    reader = _Reader(source)
    try:
        return decide(lambda chosen: reader.read(replace(given, **chosen)))
    except Unreadable as question:
        question.columns, question.sheets = reader.columns, reader.sheets
        raise
    except MemoryError:
        raise ValueError("This file does not fit into the free memory. Split it into several.") from None
    except ModuleNotFoundError as error:
        raise ValueError(f"This format needs {error.name}, which is missing here. Save it as CSV.") from None


class _Reader:
    """Reads one source with any options. Each choice of a question is tried, so the tables are kept."""

    def __init__(self, source: Any) -> None:
        self._content, self._name = content_of(source)
        self._tables: dict[str, Table] = {}
        self.columns: tuple[str, ...] = ()
        self.sheets: tuple[str, ...] = ()

    def _table(self, options: Options) -> Table:
        parts = dict.fromkeys(["basket", "item", "ignore", "quantity"])  # which change no table
        how = repr(vars(options) | parts | {"layout": options.layout == "list"})
        if how not in self._tables:
            reading = Reading(self._name)
            grid = formats.load(self._content, options, reading)
            self.sheets = reading.sheets
            self._tables[how] = find_table(grid, options, reading)
        return replace(self._tables[how], options=options, reading=replace(self._tables[how].reading))

    def read(self, given: Options) -> FileBaskets:
        table = self._table(given)
        self.columns = self.columns or table.reading.columns
        if table.is_sales and given.layout is None:  # or its shifted cells would raise a question first
            checks.check_no_overflow(table)
        table = table.given(**the_reading(table))
        if table.options.basket is None and table.options.layout != "long" and given.layout != "categorical":
            table = _with_key(table)
        checks.check_table(table)
        found = items_in(table, as_quantities=given.item is not None and given.bins is None)
        _record(table)
        baskets = build.baskets_of(table, found)
        checks.check_baskets(baskets, table, given)
        return baskets


def _with_key(table: Table) -> Table:
    """Where a column that is called a basket's id repeats, several rows may make one basket."""
    for key in without(table.used, table.free):
        if key.role == "basket" and len(key.distinct) < key.n_filled:
            if [name.casefold() for name in names_of(table.used)] == ["basket", "items"]:
                apart = Choice({"basket": []}, "each line is a basket")
                table.reading.note("Lines with the same id are read as one basket.", apart)
                return table.given(basket=key.name)
            joined = Choice({"basket": key.name}, f'one basket for each "{key.name}"')
            apart = Choice({"basket": []}, "each row is a basket")
            raise AmbiguousFile(f'Several rows have the same "{key.name}".', apart, joined)
    return table


def _record(table: Table) -> None:
    """Put each column's part into the account, and what was decided into its options."""
    reading, options = table.reading, table.options
    reading.layout = str(options.layout)
    reading.basket, reading.item = tuple(names_of(table.key)), tuple(names_of(table.free))
    reading.unused = tuple(names_of(without(table.used, table.key + table.free + table.quantity)))
    decided = vars(options) | reading.options | {"basket": reading.basket}
    decided |= {name: getattr(reading, name) for name in ("delimiter", "sheet") if getattr(reading, name)}
    if reading.has_cells_only:
        decided["header"] = reading.header
    if options.layout in ("long", "list", "categorical"):
        decided |= {"item": reading.item, "ignore": None}
    for option in ("basket", "item", "ignore", "missing"):
        decided[option] = None if decided[option] is None else as_list(decided[option])
    reading.options = {name: value for name, value in decided.items() if value is not None}
