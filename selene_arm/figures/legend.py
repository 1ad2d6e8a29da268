"""The legend under a diagram."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from selene_arm.figures.shapes import Box, Frame, Lines, Region, Shape, Text, rectangle
from selene_arm.figures.style import Look, Pen
from selene_arm.figures.text_size import shortened, text_width, wrapped

# The look of a box, the pen of a line or the colour of a region; then what it means.
LegendEntry: TypeAlias = tuple[Look | Pen | str, str]

LINE_HEIGHT = 28
_LARGEST_SIZE, _SMALLEST_SIZE = 14, 12
_SAMPLE, _SPACE, _GAP = 26, 6, 20
_BESIDE_LABEL = _SAMPLE + _SPACE + _GAP


def legend_lines(entries: Sequence[LegendEntry], width: float) -> list[list[LegendEntry]]:
    return wrapped(entries, lambda entry: _BESIDE_LABEL + _SMALLEST_SIZE * text_width(entry[1]), width)


def legend_shapes(entries: Sequence[LegendEntry], width: float, top: float) -> Iterator[Shape]:
    lines = legend_lines(entries, width)
    size = max(_SMALLEST_SIZE, min([_LARGEST_SIZE, *(_size_to_fill(line, width) for line in lines)]))
    for row, line in enumerate(lines):
        labels = [shortened(label, (width - _SAMPLE - _GAP) / size) for _, label in line]
        widths = [_BESIDE_LABEL + size * text_width(label) for label in labels]
        x, y = (width - sum(widths) + _GAP) / 2, top + LINE_HEIGHT * (row + 0.5)
        for (mark, _), label, room in zip(line, labels, widths, strict=True):
            yield _sample(mark, x, y)
            kind = "line" if isinstance(mark, Pen) else "area"
            yield Text(x + _SAMPLE + _SPACE, y, label, size, data={"legend": kind})
            x += room


def _size_to_fill(line: Sequence[LegendEntry], width: float) -> float:
    letters = sum(text_width(label) for _, label in line)
    return (width - len(line) * _BESIDE_LABEL) / max(letters, 1)


def _sample(mark: Look | Pen | str, x: float, y: float) -> Shape:
    if isinstance(mark, Look):
        return Box(Frame(x + _SAMPLE / 2, y, _SAMPLE, 17), [mark.symbol], mark, 12)
    if isinstance(mark, Pen):
        return Lines([[(x, y), (x + _SAMPLE, y)]], mark)
    return Region([rectangle(x, y - 9, x + _SAMPLE, y + 9)], mark)
