"""Takes the layout off a list before it is read: a pasted table's columns, and headings such as F2."""

import re
from collections.abc import Iterator

from selene_arm.practice.notation.values import Unreadable
from selene_arm.practice.notation.words import MEASURES, Vocabulary

RULED_LINE = re.compile(r"(?=.*---|.*\|.*-)[-\s|:+=]+")
_ENTRY_COLUMN = re.compile(r"(frequent )?(item ?set|item|rule|candidate|path|antecedent|consequent)s?", re.I)
_LEVEL = re.compile(r"\s*(?:[cfl]_?(\d)|(\d)[- ]item ?sets?) *[:=]", re.I)


def cells_of(line: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"[|\t]", line) if cell.strip()]


def _columns(line: str, known: Vocabulary) -> list[str]:
    """For a table's header, the measure in each column, or "" where that has the entries."""
    cells = cells_of(line)
    if not cells or not _ENTRY_COLUMN.fullmatch(cells[0]) or known.names(cells[0]):
        return []
    columns = [
        "" if _ENTRY_COLUMN.fullmatch(cell) else MEASURES.get(re.sub(r"[\W_]", "", cell).casefold(), cell)
        for cell in cells
    ]
    if unknown := [column for column in columns if column and column not in MEASURES]:
        raise Unreadable(f"the column “{unknown[0]}” may change what is meant. Leave it out.", line)
    return columns


def _rows(text: str, known: Vocabulary) -> Iterator[str]:
    """Each line. The figures of a table's row are given the names of their columns."""
    columns: list[str] = []
    for line in text.split("\n"):
        if header := _columns(line, known):
            columns = header
        elif RULED_LINE.fullmatch(line):
            continue
        elif len(cells := cells_of(line)) == len(columns) > 1:
            row = list(zip(columns, cells, strict=True))
            sides = " → ".join(cell for measure, cell in row if not measure)
            figures = ", ".join(f"{measure} = {cell}" for measure, cell in row if measure)
            yield f"{sides} ({figures})" if figures else sides
        else:
            yield line


def level_of(line: str, known: Vocabulary) -> tuple[int | None, str]:
    """The size that a heading such as "F2:" or "2-itemsets:" announces, and the rest of the line."""
    found = _LEVEL.match(line)
    if not found or known.names(found[0].strip(" :=")):
        return None, line
    return int(found[1] or found[2]), line[found.end() :]


def sections(text: str, known: Vocabulary) -> list[tuple[int | None, str]]:
    """The bare list, in stretches, each with the size of itemset that its heading announces."""
    found: list[tuple[int | None, list[str]]] = [(None, [])]
    for line in _rows(text, known):
        size, line = level_of(line, known)
        if size:
            found.append((size, []))
        found[-1][1].append(line)
    return [(size, "\n".join(lines)) for size, lines in found]
