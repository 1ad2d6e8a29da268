"""Writes shapes as SVG. Colours are attributes, which any style sheet overrides."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape

from selene_arm.figures import style
from selene_arm.figures.shapes import CORNER_RADIUS, Box, Lines, Point, Polyline, Region, Shape, Text
from selene_arm.figures.style import Look, Pen

_FONTS = "'DejaVu Sans',Arial,sans-serif"
_ANCHORS = {"left": ' text-anchor="start"', "center": "", "right": ' text-anchor="end"'}
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def write_svg(
    shapes: Iterable[Shape], width: float, height: float, caption: str, css: str, stretch: bool
) -> str:
    size = 'width="100%"' if stretch else f'width="{width:.0f}" height="{height:.0f}"'
    size += f' viewBox="0 0 {width:.0f} {height:.0f}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{_safe(caption)}" {size} '
        f'style="background:{style.PAPER};{_safe(css)}" font-family="{_FONTS}" text-anchor="middle" '
        f'direction="ltr" stroke-linejoin="round">{"".join(map(svg_element, shapes))}</svg>'
    )


def svg_path(polylines: Iterable[Polyline]) -> str:
    """The `d` attribute of some lines or a region.

    >>> svg_path([[(0, 0), (100 / 3, 2)]])
    'M0 0L33.33 2'
    """
    return "".join(map(_polyline, map(tuple, polylines)))


def svg_element(shape: Shape) -> str:
    names = f' data-id="{_safe(shape.id)}"' if shape.id else ""
    names += "".join([f' data-{name}="{_safe(value)}"' for name, value in shape.data.items()])
    match shape:
        case Box(frame=frame):
            return (
                f'<g{names} data-look="{shape.look.name}" fill="{shape.look.value.text}" '
                f'font-size="{shape.size:.3g}"><rect x="{frame.left:.1f}" y="{frame.top:.4g}" '
                f'width="{frame.width:.4g}" height="{frame.height:.3g}" {_paint(shape.look)}/>'
                f"{''.join(map(_text, shape.texts()))}</g>"
            )
        case Text():
            return _text(shape, f'{names} font-size="{shape.size:.3g}" fill="{shape.colour}"')
        case Lines():
            cap = "" if shape.pen.dashes else ' stroke-linecap="round"'
            return f'<path{names} d="{svg_path(shape.polylines)}" fill="none" {_stroke(shape.pen)}{cap}/>'
        case Region():
            return f'<path{names} d="{svg_path(shape.polygons)}" fill="{shape.colour}"/>'


@lru_cache(maxsize=4096)  # most lines of a live lattice come back in state after state
def _polyline(points: tuple[Point, ...]) -> str:
    return "M" + "L".join([f"{x:.4g} {y:.4g}" for x, y in points])


def _text(text: Text, attributes: str = "") -> str:
    attributes += _ANCHORS[text.align] + (' font-weight="bold"' if text.bold else "")
    return f'<text x="{text.x:.4g}" y="{text.baseline:.4g}"{attributes}>{_safe(text.text)}</text>'


@cache
def _paint(look: Look) -> str:
    return f'rx="{CORNER_RADIUS}" fill="{look.value.fill}" {_stroke(look.value.pen)}'


def _stroke(pen: Pen) -> str:
    dashes = ' stroke-dasharray="{:g} {:g}"'.format(*pen.dashes) if pen.dashes else ""
    return f'stroke="{pen.colour}" stroke-width="{pen.width:g}"{dashes}'


@lru_cache(maxsize=4096)  # labels come back in box after box
def _safe(text: str) -> str:
    return _NOT_IN_XML.sub(" ", escape(text))
