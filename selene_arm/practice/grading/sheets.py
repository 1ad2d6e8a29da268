"""The small tables that pass through a lecturer's spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from selene_arm.data.read.formats import rows_in

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf")  # how one begins


class Sheet(NamedTuple):
    rows: list[list[str]]  # of one length
    delimiter: str = ","


def read_sheet(content: bytes, file: Path | str) -> Sheet:
    """A CSV file or a workbook, without its empty rows."""
    start = [] if content.startswith(_WORKBOOK) else re.sub(rb'"[^"]*"', b"", content).splitlines()[:5]
    delimiter = max(",;\t", key=lambda sign: sum(sign.encode() in line for line in start))
    try:
        return Sheet(rows_in(content, delimiter), delimiter)
    except ValueError as error:
        raise ValueError(f"'{file}' cannot be read as one table. Save it as CSV. {error}") from None


def csv_text(rows: Iterable[Sequence[str]], delimiter: str = ",") -> str:
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    return buffer.getvalue()


def number_in(cell: str) -> float | None:
    """
    >>> number_in("2,5"), number_in("−1"), number_in("nan")
    (2.5, -1.0, None)
    """
    try:
        number = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def as_cell(number: float | None) -> str:
    return "" if number is None else f"{number:.10g}"


def inert(text: str) -> str:
    """A spreadsheet runs what begins like a formula, and may begin a cell at a semicolon or a new line."""
    return re.sub(r"((?:^|[;\t\r\n])[ \"]*)(?=[=+\-@])", r"\1'", text)


def student_in(cell: str, students: Collection[str]) -> str:
    """Whom a cell names, if anyone. A spreadsheet drops the zeros in front of a number."""
    if cell in students:
        return cell
    alike = [
        student
        for student in students
        if cell.casefold() in (student.casefold(), inert(student).casefold())
        or unpadded(cell) == unpadded(student)
    ]
    return alike[0] if len(alike) == 1 else ""


def unpadded(identity: str) -> str:
    return identity.lstrip("0") or "0" if identity.isdecimal() else identity
