"""Writes shapes as a TikZ picture, which pdflatex compiles with no package but `tikz`."""

import re
from collections.abc import Iterable, Iterator

from selene_arm.core.typesetting import latex_text
from selene_arm.figures.shapes import CORNER_RADIUS, Box, Lines, Point, Polyline, Region, Shape, Text
from selene_arm.figures.style import Pen

_POINTS_PER_PIXEL = 0.6  # so that a label is about as large as the text around the picture
_ANCHORS = {"left": "base west", "center": "base", "right": "base east"}
_TEXT_STRETCH = 1.1  # LaTeX's sans serif is that much smaller than the font that boxes are measured for
_DINGBATS = {"✂": 34, "✗": 55, "★": 72, "●": 108, "▲": 115}  # their places in Zapf's font


def write_tikz(shapes: Iterable[Shape], width: float, height: float) -> str:
    unit = f"{_POINTS_PER_PIXEL}pt"
    lines = [
        r"\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tikzpicture}}[x={unit}, y=-{unit}, line join=round, inner sep=0pt,",
        r"  font=\fontsize{10}{10}\sffamily]",
        rf"\useasboundingbox (0,0) rectangle {_point((width, height))};",
        *(command for shape in shapes for command in _commands(shape)),
        r"\end{tikzpicture}}",
    ]
    return "\n".join(lines)


def _commands(shape: Shape) -> Iterator[str]:
    match shape:
        case Box(frame=frame, look=look):
            radius = _length(min(CORNER_RADIUS, frame.width / 2, frame.height / 2))
            paint = f"{_stroke(look.value.pen)}, fill={_colour(look.value.fill)}, rounded corners={radius}"
            yield rf"\path[{paint}] {' rectangle '.join(map(_point, frame.corners()[::2]))};"
            for text in shape.texts():
                yield from _commands(text)
        case Text() if shape.text.strip():
            words = (r"\bfseries " if shape.bold else "") + _words(shape.text)
            scale = shape.size * _TEXT_STRETCH * _POINTS_PER_PIXEL / 10
            options = f"anchor={_ANCHORS[shape.align]}, scale={scale:.2f}, text={_colour(shape.colour)}"
            yield rf"\node[{options}] at {_point((shape.x, shape.baseline))} {{{words}}};"
        case Lines() if shape.polylines:
            yield rf"\path[{_stroke(shape.pen)}] {_path(shape.polylines)};"
        case Region() if shape.polygons:
            yield rf"\path[fill={_colour(shape.colour)}] {_path(shape.polygons)};"


def _words(text: str) -> str:
    parts = filter(None, re.split(f"([{''.join(_DINGBATS)}])", text))
    return r"\,".join(
        rf"{{\usefont{{U}}{{pzd}}{{m}}{{n}}\char{_DINGBATS[part]}}}"
        if part in _DINGBATS
        else latex_text(part)
        for part in parts
    )


def _stroke(pen: Pen) -> str:
    ends = "dash pattern=on {} off {}".format(*map(_length, pen.dashes)) if pen.dashes else "line cap=round"
    return f"draw={_colour(pen.colour)}, line width={_length(pen.width)}, {ends}"


def _colour(code: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(code.removeprefix("#")))


def _length(pixels: float) -> str:
    return f"{pixels * _POINTS_PER_PIXEL:.2f}pt"


def _point(point: Point) -> str:
    return "({:.1f},{:.1f})".format(*point)


def _path(polylines: Iterable[Polyline]) -> str:
    return "\n  ".join(" -- ".join(map(_point, line)) for line in polylines)
