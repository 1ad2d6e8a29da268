"""What a diagram is made of. Lengths are pixels from its top left corner.

A shape's `id` lets a live view change it, and its `data` become `data-*` attributes in the SVG.
"""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple, TypeAlias

from selene_arm.figures import style
from selene_arm.figures.style import Look, Pen
from selene_arm.figures.text_size import font_for, shortened, text_width

Point: TypeAlias = tuple[float, float]
Polyline: TypeAlias = Sequence[Point]

LINE_SPACING = 1.13
PADDING = 3
CORNER_RADIUS = 4
_NO_DATA: Mapping[str, str] = MappingProxyType({})
_FOCUS: Mapping[str, str] = MappingProxyType({"focus": ""})


class Frame(NamedTuple):
    """A rectangle, by its centre."""

    x: float
    y: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height / 2

    def corners(self, margin: float = 0) -> Polyline:
        right = self.left + self.width
        return rectangle(self.left - margin, self.top - margin, right + margin, self.bottom + margin)


class Text(NamedTuple):
    """One line, centred on the height y."""

    x: float
    y: float
    text: str
    size: float = 14
    align: Literal["left", "center", "right"] = "left"
    colour: str = style.INK
    bold: bool = False
    id: str = ""
    data: Mapping[str, str] = _NO_DATA

    @property
    def baseline(self) -> float:
        return self.y + 0.34 * self.size


class Box(NamedTuple):
    """A rounded box with centred lines of text."""

    frame: Frame
    lines: Sequence[str]
    look: Look = Look.PLAIN
    size: float = 14
    id: str = ""
    bold_last: bool = False
    data: Mapping[str, str] = _NO_DATA

    def texts(self) -> Iterator[Text]:
        last, colour = len(self.lines) - 1, self.look.value.text
        for i, line in enumerate(self.lines):
            y = self.frame.y + (i - last / 2) * self.size * LINE_SPACING
            yield Text(self.frame.x, y, line, self.size, "center", colour, self.bold_last and i == last)


class Lines(NamedTuple):
    """Any number of polylines, drawn with one pen."""

    polylines: Sequence[Polyline]
    pen: Pen = style.EDGE
    id: str = ""
    data: Mapping[str, str] = _NO_DATA


class Region(NamedTuple):
    """Any number of polygons, filled with one colour."""

    polygons: Sequence[Polyline]
    colour: str
    id: str = ""
    data: Mapping[str, str] = _NO_DATA


Shape: TypeAlias = Box | Text | Lines | Region


def box_height(n_lines: int, font_size: float) -> float:
    return n_lines * font_size * LINE_SPACING + 2 * PADDING


def rectangle(left: float, top: float, right: float, bottom: float) -> Polyline:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def focus(changing: bool = True) -> Mapping[str, str]:
    """The `data` of the shape that a live view keeps in sight on a narrow screen."""
    return _FOCUS if changing else _NO_DATA


def fitted_text(text: Text, width: float) -> Text:
    """The text within a width: in smaller type, and cut if that is not enough."""
    width /= text_width("m", text.bold) / text_width("m")
    size = font_for([text.text], width, text.size)
    return text._replace(text=shortened(text.text, width / size), size=size)


def fitted_box(
    frame: Frame, lines: Sequence[str], look: Look, size: float, data: Mapping[str, str] = _NO_DATA
) -> Box:
    """A box whose lines are cut to fit it. The last one ends in the look's symbol, if there is room."""
    room = (frame.width - PADDING) / size
    *above, last = (shortened(line, room) for line in lines)
    marked = f"{last} {look.symbol}".rstrip()
    last = marked if last and text_width(marked) <= room else last
    return Box(frame, [*above, last], look, size, data=data)
