"""From a file's bytes to a grid of cells. The content tells the format; the name does not matter."""

import codecs
import io
import re
from dataclasses import replace
from itertools import islice
from typing import Any

from selene_arm.data.choices import Choice, Unreadable
from selene_arm.data.read import lines, names, text_files
from selene_arm.data.read.grid import Grid
from selene_arm.data.read.limits import check_size
from selene_arm.data.read.options import Options
from selene_arm.data.read.reading import Reading

_ARFF = rb"(?i)(?:\s|%[^\r\n]*+)*+@relation\b"
_JSON = rb'\s*(?:\[\s*(?:\[\s*["\d\]]|\{\s*"[^"]*"\s*:)|\{\s*"[^"]*"\s*:)'
_STAND_IN = rb"(?i)\s*<(?:!doctype|html|\?xml)|version \S+git-lfs"


def load(content: Grid | bytes | str, options: Options, reading: Reading) -> Grid:
    if isinstance(content, Grid):  # of a DataFrame, which pandas may have read with the wrong delimiter
        if options.layout == "list" or content.width != 1 or not re.search("[,;\t|]", content.row(0)[0]):
            reading.format = "DataFrame"
            return content
        text = text_files.unwrapped(content)
    elif isinstance(content, str):
        text = content.encode(errors="replace")
    elif content.startswith(b"PAR1"):
        reading.format = "Parquet"
        return _load_parquet(content)
    elif content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from selene_arm.data.read import workbooks

        sheets = workbooks.sheets_of(content)
        reading.sheets, reading.sheet = tuple(sheets), workbooks.the_sheet(sheets, options.sheet)
        if options.layout == "list" or not (text := text_files.unwrapped(sheets[reading.sheet])):
            reading.format = "workbook"
            return sheets[reading.sheet]
    else:
        text, reading.encoding = _in_utf8(content, options.encoding)
    return _load_text(text, options, reading)


def rows_in(content: bytes, delimiter: str) -> list[list[str]]:
    """The cells of a CSV file or a workbook, for a table that holds no baskets. Its rows have one length."""
    try:
        grid = load(content, Options(delimiter=delimiter), Reading())
    except Unreadable as stop:  # whose choices are arguments of `read_baskets`
        raise ValueError(stop.problem) from None
    return [row + [""] * (grid.width - len(row)) for row in map(grid.row, range(len(grid))) if any(row)]


def _in_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The same text in UTF-8, and the encoding that it came in."""
    is_wide = content[:4000].count(0) * 8 > len(content[:4000])  # many NUL bytes are a sign of UTF-16
    if not encoding and not is_wide and ((is_ascii := content.isascii()) or _is_utf8(content)):
        return content, "ascii" if is_ascii else "utf-8"
    import chardet

    telling = b"".join(islice((line for line in io.BytesIO(content) if not line.isascii()), 1000))
    if not (encoding := encoding or chardet.detect((telling or content)[:100_000])["encoding"]):
        raise ValueError("This file is neither text nor a workbook nor Parquet. Save it as CSV or xlsx.")
    try:
        return content.decode(encoding).encode(), encoding
    except (UnicodeError, LookupError) as error:
        way_out = Choice({"encoding": "latin-1"}, "it is Western European text")
        raise Unreadable(f"The file cannot be read as {encoding} ({error}).", way_out) from None


def _is_utf8(content: bytes) -> bool:
    """Loading chardet takes longer than reading most files."""
    try:
        pieces = (content[start : start + (1 << 24)] for start in range(0, len(content), 1 << 24))
        return all(codecs.iterdecode(pieces, "utf-8"))
    except UnicodeError:
        return False


def _load_text(text: bytes, options: Options, reading: Reading) -> Grid:
    """`text` is in UTF-8, which takes less memory than a string and is what a CSV parser wants."""
    if (at := text.find(0)) >= 0:
        line = text.count(b"\n", 0, at) + 1
        reading.note(
            f"Line {line:,} holds a NUL byte (\\x00), which cannot be seen. Such bytes are left out."
        )
        text = text.replace(b"\0", b"")
    text = text.removeprefix(codecs.BOM_UTF8)
    if text.startswith(b"```"):  # as copied from a web page
        text = re.sub(rb"\A```\w*|```\s*\Z", b"", text)
    start = text.lstrip()[:1] if text[:1].isspace() else text[:1]
    if start in b"<v" and re.match(_STAND_IN, text):
        raise ValueError("This is a web page, XML or a Git LFS pointer, not a table. Download the raw file.")
    if start in b"%@" and re.match(_ARFF, text):
        from selene_arm.data.read import arff

        reading.format = "ARFF"
        return Grid.of_rows(arff.rows_of(text_files.whole(text)))
    if start in b"[{" and options.delimiter is None and re.match(_JSON, text):
        reading.format = "JSON"
        return _load_json(text_files.whole(text))
    return text_files.load(text, options, reading)


def _load_json(text: str) -> Grid:
    import json

    try:
        is_one_a_line = re.match(r"\s*[\[{][^\n]*[\]}]\s*\n\s*[\[{]", text)
        data = json.loads("[" + re.sub(r"\s*\n\s*", ",", text.strip()) + "]" if is_one_a_line else text)
    except (ValueError, RecursionError) as error:
        if baskets := lines.baskets_of_literal(text):  # Python allows a last comma, and comments
            return lines.grid_of(baskets)
        raise ValueError(f"This starts like JSON, but cannot be read as JSON: {error}.") from None
    baskets = lines.baskets_of_value(data)
    kinds = {type(item) for basket in baskets for item in basket.items} - {type(None)}
    if kinds and kinds <= {str, int} and not _are_columns(data):
        return replace(lines.grid_of(baskets), holds_integers=kinds == {int})
    from selene_arm.data.read import frames

    return frames.grid_of(frames.json_frame(data))


def _are_columns(data: Any) -> bool:
    """Is this dictionary of lists a table, rather than baskets by their ids?"""
    if not isinstance(data, dict) or len(set(map(len, data.values()))) > 1:
        return False
    return any(map(names.role_of, data)) or all(entry in (0, 1) for entry in next(iter(data.values())))


def _load_parquet(content: bytes) -> Grid:
    import pandas as pd
    import pyarrow as pa
    import pyarrow.parquet as pq

    from selene_arm.data.read.frames import grid_of

    try:
        about = pq.read_metadata(io.BytesIO(content))
        check_size(about.num_rows, "rows")
        check_size(about.num_rows * about.num_columns, "cells")
        as_categories = about.schema.to_arrow_schema().names  # Parquet stores each text once
        return grid_of(pd.read_parquet(io.BytesIO(content), read_dictionary=as_categories))
    except (pa.ArrowException, OSError) as error:
        raise ValueError(f"This Parquet file is damaged or cut short ({error}).") from None
