"""Text files: a table with a mark between its cells, or baskets written a line each."""

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TextIO

import numpy as np

from selene_arm.data.choices import AmbiguousFile, Choice
from selene_arm.data.read import lines
from selene_arm.data.read.grid import Grid, Ints, merged
from selene_arm.data.read.limits import LIMITS, check_size
from selene_arm.data.read.options import Options
from selene_arm.data.read.reading import Reading
from selene_arm.data.read.separators import MARKS, are_mostly_spaced, separator_of

_DELIMITERS = ("\t", ";", ",", "|", "，", "；")
_SAMPLE_BYTES, _SAMPLE_LINES = 50_000, 200  # from which the kind of text is told
_ARROW_BYTES = 2_000_000  # from which on pyarrow repays its loading
_SPMF = r"\s*(?:[#%].*\s+)*+(?:@[A-Z_]+\b|\d+(?: \d+)*:[-\d.]+:[-\d. :]+\s+\d+(?: \d+)*:[-\d.]+:)"


def load(text: bytes, options: Options, reading: Reading) -> Grid:
    if len(text) > LIMITS["rows"]:
        check_size(text.count(b"\n") or text.count(b"\r"), "rows")
    delimiter, separator, skipped = options.delimiter, options.separator, options.skip_rows or 0
    if text.startswith((b"sep=", b'"sep=')) and (hint := re.match(rb'"?sep=(.)"?[,;\t]*(?=[\r\n])', text)):
        text, delimiter = text[hint.end() :], delimiter or hint[1].decode()  # Excel's
    if delimiter:
        return _table(text, delimiter, reading)
    start = text[:_SAMPLE_BYTES].decode(errors="ignore")
    may_be_spmf = ":" in start or "@" in start
    if may_be_spmf and re.match(_SPMF, start) and not re.search(r"(?m)^[^@#%\n]*[^\W\d]", start):
        reading.format = "SPMF"
        return lines.grid_of(list(_spmf_baskets(whole(text))))
    if re.match(r"\s*(?:\w+\s*=\s*)?[\[{(]", start) and (baskets := lines.baskets_of_literal(whole(text))):
        reading.format = "lines of text"
        return lines.grid_of(baskets)

    top = start.splitlines()[: -1 if len(text) > _SAMPLE_BYTES else None] or [start]
    if not (sample := lines.lines_of("\n".join(top[: skipped + _SAMPLE_LINES]), skipped)):
        return _table(text, ",", reading)
    if not lines.are_written(sample):
        rows = [top[number - 1].strip(" ") for number in sample]
        if _are_wrapped(rows) and options.layout != "list" and (inner := unwrapped(_by_python(text, ","))):
            grid = load(inner, options, reading)
            reading.delimiter, reading.options = None, {}  # as options, they would not find the inner text
            return grid
        if delimiter is None and (delimiter := _delimiter(rows, text, separator)):
            return _table(text, delimiter, reading)
        if separator is None:
            separator = separator_of(rows, lines.has_gaps(sample))
        is_one_column = separator == "," and "," not in start
        if (separator == " " or is_one_column) and options.layout != "list":
            return _table(text, separator, reading)
    return lines.load(lines.lines_of(whole(text), skipped), separator, options.header, reading)


def whole(text: bytes) -> str:
    check_size(len(text), "bytes of JSON, ARFF or typed lines")
    return text.decode()


def unwrapped(grid: Grid) -> bytes:
    """The text of a file whose lines each ended up in one cell, as a spreadsheet leaves it; else nothing."""
    if grid.width != 1 or not any(mark in text for text in grid.texts[:1000] for mark in _DELIMITERS):
        return b""
    return "\n".join(map(grid.texts.__getitem__, grid.column(0).tolist())).encode(errors="replace")


def _are_wrapped(rows: Sequence[str]) -> bool:
    has_quotes = any(row.startswith('"') for row in rows)
    return has_quotes and all(re.fullmatch(r'"(?:[^"]|"")*+"|[^",;\t|]*', row) for row in rows)


def _delimiter(sample: Sequence[str], text: bytes, separator: str | None) -> str:
    """What stands between cells, or "" if nothing does."""
    bare = [re.sub(r'(?<!\w)"[^"]*"', "", line) if '"' in line else line for line in sample]
    if all(line.count("::") == bare[0].count("::") > 0 for line in bare):  # as MovieLens has it
        return "::"
    marks = [mark for mark in _DELIMITERS if any(mark in line for line in bare)]
    marks = marks or [mark for mark in _DELIMITERS if mark.encode() in text and b'"' not in text]
    # A delimiter parts the rows evenly, and the header too. Titles and footnotes may be out of step.
    rows = bare[len(bare) // 4 : len(bare) - len(bare) // 6]
    even = [mark for mark in marks if all(row.count(mark) == rows[0].count(mark) > 0 for row in rows)]
    marks = [mark for mark in even if bare[0].count(mark) == rows[0].count(mark)] or even or marks
    if even and marks[1:] and _are_decimal_commas("\n".join(rows)) and re.search(r"[^\W\d]", "".join(sample)):
        marks = [mark for mark in marks if mark != ","]
    if marks[:1] == ["\t"] and even and separator != "\t":
        return "\t"
    never_meet = len(marks) > 1 and not any(sum(mark in line for mark in marks) > 1 for line in bare)
    if never_meet or are_mostly_spaced(bare, marks):  # then some lines were written in another way
        return ""
    marks = [mark for mark in marks if mark != separator] or marks
    if len(marks) > 1:
        choices = [Choice({"delimiter": mark}, f"{MARKS[mark]} stand between cells") for mark in marks]
        raise AmbiguousFile("It is not clear what stands between the cells.", *choices)
    return "".join(marks)


def _are_decimal_commas(text: str) -> bool:
    return not re.search(r"\D,|,\D|,\d{3}|[a-zA-Z]\d+,", text)


def _table(text: bytes, delimiter: str, reading: Reading) -> Grid:
    reading.delimiter = delimiter
    if delimiter == "::":
        text, delimiter = text.replace(b"::", b"\x1f"), "\x1f"
    is_large = len(text) >= _ARROW_BYTES and sys.platform != "emscripten"
    return (is_large and _by_arrow(text, delimiter)) or _by_python(text, delimiter)


def _by_arrow(text: bytes, delimiter: str) -> Grid | None:
    """Several times as fast as `csv`, but only for rows of one width with no spaces before their quotes."""
    top = csv.reader(text[:_SAMPLE_BYTES].decode(errors="ignore").splitlines()[:-1], delimiter=delimiter)
    widths, has_quotes = set(map(len, top)), b'"' in text
    if len(widths) != 1 or not delimiter.strip(" ") or not delimiter.isascii():
        return None
    if has_quotes and (f'{delimiter} "'.encode() in text or text.count(b'"') % 2):
        return None
    n_lines = text.count(b"\n", 0, -1) + 1
    check_size(n_lines * max(widths), "cells")
    import pyarrow as pa
    import pyarrow.csv as arrow

    names = list(map(str, range(widths.pop())))
    try:
        table = arrow.read_csv(
            pa.BufferReader(text),
            arrow.ReadOptions(column_names=names, block_size=1 << 22),
            arrow.ParseOptions(delimiter=delimiter, ignore_empty_lines=False),
            arrow.ConvertOptions(column_types=dict.fromkeys(names, pa.dictionary(pa.int32(), pa.string()))),
        )
    except pa.ArrowInvalid:
        return None
    if has_quotes and table.num_rows != n_lines:  # a stray quote may have swallowed some
        return None
    cells = pa.chunked_array([chunk for column in table.columns for chunk in column.chunks])
    chunks = cells.unify_dictionaries().chunks
    check_size(len(chunks[0].dictionary), "different cells")
    texts, recoded = merged(chunks[0].dictionary.to_pylist(), are_distinct=True)
    places: Iterator[Ints] = (np.from_dlpack(chunk.indices) for chunk in chunks)
    codes = np.concatenate([recoded.take(which) for which in places])
    del table, cells, chunks
    pa.default_memory_pool().release_unused()  # or it keeps several times the file's size
    return Grid.of_columns(texts, codes, len(names))


def _by_python(text: bytes, delimiter: str) -> Grid:
    file = io.TextIOWrapper(io.BytesIO(text), encoding="utf-8")
    if b'"' not in text:
        return Grid.of_cells(_split(file, delimiter), end="\n")
    rows = partial(csv.reader, file, delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        grid = Grid.of_rows(rows())
        if not (text.count(b'"') % 2 or "\n" in "".join(grid.texts)):
            return grid
    file.seek(0)  # A stray quote may have swallowed the lines after it. Strict reading tells where.
    last_good, reader = 0, rows(strict=True)
    try:
        for _ in reader:
            last_good = reader.line_num
    except csv.Error:
        raise ValueError(
            f'Line {last_good + 1:,} opens a quote (") that is not closed where its cell ends, '
            f"or has a cell of over {csv.field_size_limit():,} characters. Close or remove the quote."
        ) from None
    return grid


def _split(file: TextIO, delimiter: str) -> Iterator[Iterable[str]]:
    """Many lines at a time, which takes half as long as `csv` does. A run of spaces counts as one."""
    while piece := file.read(_SAMPLE_BYTES) + file.readline():
        cells = [*piece.removesuffix("\n").replace("\n", f"{delimiter}\n{delimiter}").split(delimiter), "\n"]
        yield filter(None, cells) if delimiter == " " else cells


def _spmf_baskets(text: str) -> Iterator[lines.Written]:
    """SPMF writes item numbers between spaces, perhaps with their names above and utilities behind."""
    name_of = dict(re.findall(r"(?m)^@ITEM=(\d+)=(.*)", text))
    for number, line in enumerate(text.splitlines(), start=1):
        if line.strip() and line[0] not in "@#%":
            yield lines.Written(number, None, [name_of.get(n, n) for n in line.partition(":")[0].split()])
