"""Where the table stands in a grid: under which title and header, and above which totals and footnotes."""

import re
from dataclasses import replace

import numpy as np

from selene_arm.data.choices import AmbiguousFile, Choice, Unreadable, quoted
from selene_arm.data.read import cells, names
from selene_arm.data.read.grid import Grid, distinct
from selene_arm.data.read.options import Options, as_list
from selene_arm.data.read.reading import Reading
from selene_arm.data.read.table import Column, Table, columns_of, names_of, repeat_in_a_row

_MARGIN = 12  # the most rows of titles, or of footnotes
_COMMENT = r"[#%](?:[#%]* |[^\W\d]\S* |$)"
# Under a header: units, the rule of a Markdown table, or Orange's types and flags.
_DESCRIPTION = r"[$€£¥%]?|[-:=+ ]+|[(\[][^\d,'\"]*[)\]]|[cd]|discrete|continuous|string|time|class|meta"


def find_table(grid: Grid, options: Options, reading: Reading) -> Table:
    is_frame, is_typed = reading.format == "DataFrame", reading.format == "lines of text"
    if options.skip_rows and not is_typed:
        grid = grid.take(grid.numbers > options.skip_rows)
    if is_frame or reading.has_cells_only:  # in the other formats, a row without entries is an empty basket
        grid = reading.without(grid, grid.rows_like([]), "with nothing in them")
    if not len(grid) or len(grid.texts) < 2:
        raise ValueError("There are no baskets: this is empty.")
    if options.skip_rows is None and (reading.has_cells_only or grid.row(0)[1:3] == ["", ""]):
        grid = reading.without(grid, slice(_n_titles(grid, reading)), "above the table")
    if reading.has_cells_only:
        grid = _without_side_notes(grid, reading)
    if options.skip_last is not None:
        grid = reading.without(grid, slice(max(len(grid) - options.skip_last, 1), None), "below the table")
    elif reading.has_cells_only:
        grid = _without_footnotes(grid, _n_apart(grid.take(np.s_[::-1])), reading)
    if options.transpose:
        grid = grid.transposed()

    labels, body, has_header = grid.row(0), grid.below(0), options.header
    n_descriptions = _n_descriptions(body)
    if is_typed:  # its own header is gone already
        has_header = True
    elif has_header is None:
        is_certain = n_descriptions or options.transpose or not (reading.has_cells_only or is_frame)
        has_header = bool(is_certain) or _is_header(labels, body, is_frame)
    if has_header:
        if not len(body):
            as_basket = Choice({"header": False}, f"{quoted(labels, 4)} is a basket")
            raise Unreadable("There are no baskets: this has a header and no rows.", as_basket)
        grid = reading.without(body, slice(n_descriptions), "of units or column types")
        if Column(grid, 0, label=labels[0]).flags != "own" and not (repeats := grid.rows_like(labels)).all():
            grid = reading.without(grid, repeats, "like the header")
        if options.skip_last is None and len(labels) > 1:
            grid = _without_totals(grid, reading)
        if len(labels) > 2 and labels[0] and Column(grid, len(labels)).is_full and Column(grid, 0).is_unique:
            labels = ["", *labels] if grid.width == len(labels) + 1 else labels  # R gives its ids no label

    if missing := _padding(grid) if options.missing is None else list(map(str, as_list(options.missing))):
        before, grid = np.count_nonzero(grid.codes), grid.blanked(missing)
        reading.drop(before - np.count_nonzero(grid.codes), "cell", f"with {quoted(missing)}")
    columns = columns_of(grid, labels if has_header else [])
    reading.header, reading.columns = has_header, tuple(names_of(columns))
    return Table(grid, labels if has_header else None, columns, Options(), reading)


def _without_side_notes(grid: Grid, reading: Reading) -> Grid:
    """A few cells to the right of the table, with a blank column between, are no part of it."""
    end = max(position for position, text in enumerate(grid.row(0)) if text) + 1
    if grid.width <= end + 1 or grid.reaching(end)[1].any():
        return grid
    if (n_cells := sum(Column(grid, position).n_filled for position in range(end, grid.width))) > _MARGIN:
        return grid
    reading.drop(n_cells, "cell", "to the right of the table")
    grid = replace(grid, widths=np.minimum(grid.widths, end))
    return grid.take(~grid.rows_like([]))


def _without_footnotes(grid: Grid, n_rows: int, reading: Reading) -> Grid:
    if n_rows:  # a basket that was typed in under the table can look like one
        first = f"Row {grid.numbers[-n_rows]:,}, {quoted(_filled(grid, -n_rows))},"
        reading.note(f"{first} is left out as a note.", Choice({"skip_last": 0}, "it belongs to the table"))
    return reading.without(grid, slice(len(grid) - n_rows, None), "of notes")


def _without_totals(body: Grid, reading: Reading) -> Grid:
    """The body less its last rows of totals, and any sentences under a column of numbers."""
    for _ in range(min(len(body) - 2, _MARGIN)):
        (first, *others), above = _filled(body, -1) or [""], body.take(slice(-1))
        is_total = re.fullmatch(cells.TOTAL, first) and cells.all_match(cells.NUMBER, others)
        if is_total and not _recur([first], above):
            body = reading.without(body, slice(-1, None), "of totals")
        elif not others and " " in first == body.row(-1)[0] and Column(above, 0).is_numeric:
            body = _without_footnotes(body, 1, reading)
        else:
            break
    if len(body) > 2 and _ends_in_sums(body):
        raise AmbiguousFile(
            f"Row {body.numbers[-1]:,} holds the sums of the rows above it.",
            Choice({"skip_last": 1}, "the last row is one of totals"),
            Choice({"skip_last": 0}, "the last row is a basket"),
        )
    return body


def _ends_in_sums(body: Grid) -> bool:
    """The first column is passed over, since it may hold ids."""
    sums, above = body.row(-1)[1:], body.take(slice(-1))
    if not all(map(str.isdecimal, sums)) or max(map(int, sums), default=0) < 2 or len(sums) < 2:
        return False
    columns = (Column(above, position) for position in range(1, len(sums) + 1))
    return all(
        np.nansum(column.lookup(list(map(cells.to_number, column.values)))) == int(text)
        for column, text in zip(columns, sums, strict=True)
    )


def _filled(grid: Grid, row: int) -> list[str]:
    return list(filter(None, grid.row(row)))


def _recur(texts: list[str], grid: Grid) -> bool:
    """Does any of these texts turn up in the grid's first rows? Items do; titles and labels do not."""
    top = distinct(grid.take(slice(500)).cells()[1]).tolist()
    return not set(map(str.casefold, texts)).isdisjoint(grid.texts[code].casefold() for code in top)


def _n_titles(grid: Grid, reading: Reading) -> int:
    """Titles are comments, or stand above a header, or above a blank row."""
    rows = [_filled(grid, row) for row in range(min(len(grid), _MARGIN))]
    is_comment = len(rows) > 1 and re.match(_COMMENT, " ".join(rows[0][:2]))
    if is_comment and (rows[0][0] != "#" or grid.frame is None):
        is_label = rows[0][0] == "#" and len(rows[0]) == len(rows[-1])
        return 0 if is_label else 1 + _n_titles(grid.below(0), reading)
    for n, row in enumerate(rows[1:-1], start=1):
        stands_out = max(map(len, rows[:n])) < min(len(row), 3) or grid.numbers[n] > grid.numbers[n - 1] + 1
        is_full = len(row) >= max(map(len, rows[n:])) - grid.row(n)[:1].count("")  # ids may have no label
        if stands_out and is_full and not _recur(rows[0][:1], grid.below(0)):
            is_named = sum(map(bool, map(names.role_of, row))) > 1 and not _recur(row, grid.below(n))
            if is_named or _heads_other_kinds(grid.row(n), grid.below(n)):
                return n
    if n_apart := _n_apart(grid):
        as_basket = Choice({"skip_rows": int(grid.numbers[0]) - 1}, "it belongs to the table")
        reading.note(f"Row {grid.numbers[0]}, {quoted(rows[0])}, is left out as a title.", as_basket)
        return n_apart
    is_lone = len(rows) > 2 and len(rows[0]) == 1 < max(map(len, rows)) and " " in rows[0][0]
    if is_lone and names.role_of(rows[0][0]) != "item" and not _recur(rows[0], grid.below(0)):
        raise AmbiguousFile(
            f"The first row, {quoted(rows[0])}, may be a title or a basket.",
            Choice({"skip_rows": int(grid.numbers[0])}, "the first row is a title"),
            Choice({"skip_rows": int(grid.numbers[0]) - 1, "header": False}, "the first row is a basket"),
        )
    return 0


def _n_apart(grid: Grid) -> int:
    """How many of the first rows are prose: phrases that do not recur, parted from the rest by a gap."""
    gaps = np.flatnonzero(np.abs(np.diff(grid.numbers[: 3 * _MARGIN])) > 1) + 1
    if not len(gaps) or (n := int(gaps[-1])) > min(_MARGIN, len(grid) - 2):
        return 0
    rows = [_filled(grid, row) for row in range(n)]
    are_phrases = all(len(row) < 3 and re.search("[ :]", "".join(row)) for row in rows)
    is_header = len(rows[-1]) == len(_filled(grid, n)) > 1
    return n if are_phrases and not is_header and not _recur([r[0] for r in rows], grid.below(n - 1)) else 0


def _n_descriptions(body: Grid) -> int:
    first = _filled(body, 0) if len(body) > 2 and body.width > 1 else []
    may_be_items = sorted(first) in ([], ["c"], ["d"], ["c", "d"])
    if may_be_items or not cells.all_match(_DESCRIPTION, first) or _recur(first, body.below(0)):
        return 0
    return 1 + _n_descriptions(body.below(0))


def _heads_other_kinds(labels: list[str], body: Grid) -> bool:
    """Does a name stand above a column of numbers, codes, dates or flags?"""
    body = body.take(slice(1, min(len(body) - 2, 200))) if len(body) > 5 else body  # no units or totals
    columns = [Column(body, position, label=label) for position, label in enumerate(labels[:50])]
    flags = [c for c in columns if c.flags not in ("", "own") and not cells.flag(c.label)[0]]
    if repeat_in_a_row(flags) or any(len(text) > 2 for column in flags for text in column.sample):
        return body.width <= len(labels) + 1
    full = [c for c in columns if c.is_full and c.label not in c.values and (c.label or c.position == 0)]
    numbers = [c for c in full if c.kind != "word" and (c.kind != "code" or " " not in "".join(c.sample))]
    return any(not re.search(r"\d", c.label) or (c.kind == "whole" and c.label[0].isalpha()) for c in numbers)


def _is_header(labels: list[str], body: Grid, is_frame: bool) -> bool:
    """Does the first row name the columns? With signs both ways, or with none, the user is asked."""
    texts = list(filter(None, labels))
    roles = list(filter(None, map(names.role_of, texts)))
    body = body.take(~body.rows_like(labels)) if len(roles) > 1 else body
    if not len(body):
        return is_frame or len(roles) > 1 or len(roles) == len(texts) or "basket" in roles
    if _heads_other_kinds(labels, body):
        return True
    columns = [Column(body, position, label=label) for position, label in enumerate(labels[:50])]
    recurs = _recur(texts, body)
    are_alike = any(c.kind != "word" and c.label[-1:].isdigit() for c in columns)
    numbered = [text for text in texts if names.stem(text) == names.stem(texts[-1]) is not None]
    numbers = [int(re.sub(r"\D", "", text)) for text in numbered]
    are_counted = len(numbers) > 1 and numbers[0] < 2 and set(np.diff(numbers)) == {1}
    if are_counted and len(labels) >= body.width and (is_frame or not (recurs or columns[-1].kind != "word")):
        return True  # Item 1, Item 2, or the 0, 1, 2 of pandas
    are_amounts = len(columns) > 2 and all("0" in c.values and c.is_numeric for c in columns[1:])
    are_own_names = all(c.flags == "own" or not c.values for c in columns) and not columns[0].is_full
    are_named = bool(roles) and (len(roles) == len(texts) or (columns[-1].is_full and not are_alike))
    are_answers = len(body) > 10 and not are_alike and _are_answers(columns)
    is_header = is_frame or are_amounts or are_own_names or are_named or are_answers
    is_data = recurs or (not is_frame and (are_alike or all(len(text) == 1 for text in texts)))
    if is_header != is_data or (is_frame and (are_amounts or are_own_names)):
        return is_header
    as_header = Choice({"header": True}, "the first row names the columns")
    as_data = Choice({"header": False}, "the first row is data")
    problem = f"The first row ({quoted(texts, 4)}) may be a header or not."
    raise AmbiguousFile(problem, *([as_data, as_header] if recurs else [as_header, as_data]))


def _are_answers(columns: list[Column]) -> bool:
    """Does each column have values of its own, as a survey's questions do and places in a list do not?"""
    last = columns[-1]
    are_rows_whole = len(columns) > 1 and last.is_full and not _padding(last.grid)
    if not are_rows_whole or all(column.label in column.values for column in columns):
        return False
    return repeat_in_a_row(columns) or not last.shares_values(columns[-2:-1])


def _padding(grid: Grid) -> list[str]:
    """The text, such as nan, that fills up the short rows of a file with a basket a row."""
    top = [grid.row(row) for row in range(min(len(grid), 200))]
    for filler in {row[-1] for row in top if len(row) > 1} & {*cells.NO_ENTRY, "0"}:
        ends = [row[row.index(filler) :] for row in top if filler in row]
        others = {text for row in top for text in row[1:]} - {filler}
        is_last = all(set(end) == {filler} for end in ends) and (filler == "nan" or max(map(len, ends)) > 1)
        may_be_an_entry = filler == "0" and any(re.fullmatch(cells.NUMBER, text) for text in others)
        if is_last and not may_be_an_entry and not all(cells.flag(text)[0] for text in others):
            return [filler]
    return []
