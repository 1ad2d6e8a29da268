"""The cells of a workbook's sheet."""

import io
import re
import warnings
import zipfile
from typing import Any

from selene_arm.data.choices import AmbiguousFile, Choice, quoted
from selene_arm.data.read import names
from selene_arm.data.read.grid import Grid


def sheets_of(content: bytes) -> dict[str, Grid]:
    """calamine is ten times as fast as openpyxl, but stores every blank within a sheet's range."""
    is_streamed = content.startswith(b"PK") and _is_mostly_blank(content)
    sheets = _by_openpyxl(content) if is_streamed else _by_calamine(content)
    # As a key of a dictionary, True would be the same as 1.
    return {
        name: Grid.of_rows([str(cell) if type(cell) is bool else cell for cell in row] for row in rows)
        for name, rows in sheets.items()
    }


def the_sheet(sheets: dict[str, Grid], wanted: str | int | None) -> str:
    if wanted is not None:
        known = {str(number): name for number, name in enumerate(sheets, start=1)} | {n: n for n in sheets}
        if str(wanted) not in known:
            raise ValueError(f'There is no sheet "{wanted}". The sheets are {quoted(list(sheets))}.')
        return known[str(wanted)]
    if not sheets:
        raise ValueError("This workbook has no sheet with cells.")
    by_size = sorted(sheets, key=lambda name: -len(sheets[name].codes))
    filled = [name for name in by_size if len(sheets[name]) > (1 if sheets[name].width > 1 else 10)]
    filled = [name for name in filled if names.role_of(name) != "remark"] or by_size[:1]
    if len(filled) > 1:
        raise AmbiguousFile(
            "Several sheets hold data.", *(Choice({"sheet": n}, f'the sheet "{n}"') for n in filled)
        )
    return filled[0]


def _is_mostly_blank(content: bytes) -> bool:
    """Does a sheet's range have far more cells than its text has bytes, as one stray cell can make it?"""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for part in archive.infolist():
            start = archive.open(part).read(4096) if "worksheets/" in part.filename else b""
            if corner := re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', start):
                width = sum((letter - ord("@")) * 26**n for n, letter in enumerate(reversed(corner[1])))
                if width * int(corner[2]) > max(part.file_size, 1_000_000):
                    return True
    return False


def _by_calamine(content: bytes) -> dict[str, list[Any]]:
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        return {
            about.name: book.get_sheet_by_name(about.name, load_merged_cells=False).to_python(False)
            for about in book.sheets_metadata
            if about.typ == calamine.SheetTypeEnum.WorkSheet
        }
    except calamine.CalamineError as error:
        raise ValueError(f"This is no workbook that can be opened ({error}).") from None


def _by_openpyxl(content: bytes) -> dict[str, list[Any]]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and charts that it does not keep
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # or each row would be filled up to the widest
            return {sheet.title: list(sheet.iter_rows(values_only=True)) for sheet in book.worksheets}
    except (KeyError, OSError, SyntaxError, zipfile.BadZipFile) as error:
        raise ValueError(f"This is no workbook that can be opened ({error}). Save it as xlsx.") from None
