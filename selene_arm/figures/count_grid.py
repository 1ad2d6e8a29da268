"""A grid of counters that fills up step by step: the form of the pictures of SON and DIC."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from selene_arm.figures import style
from selene_arm.figures.diagram import WIDTH, Diagram
from selene_arm.figures.legend import LegendEntry
from selene_arm.figures.shapes import Box, Frame, Lines, Shape, Text
from selene_arm.figures.style import Look, Pen
from selene_arm.figures.text_size import shortened, text_width

Entries: TypeAlias = dict[tuple[int, int], tuple[str, Look]]  # by row and column
GridStep: TypeAlias = tuple[Entries, str]  # the entries that are new or changed, and a caption

_BODY_HEIGHT, _LINE, _TITLE_SIZE = 330, 17, 15


def grid_pictures(
    rows: Sequence[Sequence[str]],
    columns: Sequence[Sequence[str]],
    steps: Sequence[GridStep],
    legend: Sequence[LegendEntry],
    sections: Mapping[int, str],
) -> Iterator[Diagram]:
    """Rows and columns have titles of several lines. `sections` names the columns at which they start."""
    left = min(WIDTH / 3, 20 + _TITLE_SIZE * max(text_width(line) for row in rows for line in row))
    top = (26 if sections else 0) + _LINE * max(map(len, columns)) + 8
    width = (WIDTH - left - 4) / len(columns)
    height = min(max(_BODY_HEIGHT / len(rows), 22, 18 * max(map(len, rows)) + 4), 58)
    bottom = top + height * len(rows)
    titles: list[Shape] = []
    for row, lines in enumerate(rows):
        for i, line in enumerate(lines):
            y = top + height * (row + 0.5) + 18 * (i - (len(lines) - 1) / 2)
            title = shortened(line, (left - 12) / _TITLE_SIZE)
            titles.append(Text(left - 10, y, title, _TITLE_SIZE, "right", style.MUTED if i else style.INK))
    size = min(_TITLE_SIZE, width / 2.6)
    for column, lines in enumerate(columns):
        for i, line in enumerate(reversed(lines)):
            x, y = left + width * (column + 0.5), top - 4 - _LINE * (i + 0.5)
            titles.append(Text(x, y, shortened(line, (width - 2) / size), size, "center"))
    for column, title in sections.items():
        x = left + width * column
        titles.append(Lines([[(x, 2), (x, bottom)]], Pen(style.MUTED, 1.2)))
        titles.append(Text(x + 6, 12, title, _TITLE_SIZE, bold=True))
    widest = max(text_width(text) for changes, _ in steps for text, _ in changes.values())
    size = min(18, height - 9, (width - 9) / widest)
    entries = {place: ("", Look.BLANK) for changes, _ in steps for place in changes}
    for changes, caption in steps:
        entries |= changes
        diagram = Diagram(WIDTH, bottom + 8, caption, list(titles), legend)
        for (i, j), (text, look) in entries.items():
            frame = Frame(left + width * (j + 0.5), top + height * (i + 0.5), width - 5, height - 5)
            diagram.add(Box(frame, [text], look, size, f"counter-{i}-{j}"))
        yield diagram
