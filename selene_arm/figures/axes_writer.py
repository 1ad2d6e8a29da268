"""Draws shapes on matplotlib axes."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as TextArtist

from selene_arm.figures.plotting import FONTS, POINTS_PER_INCH, figure_of, new_picture, styled
from selene_arm.figures.shapes import CORNER_RADIUS, Box, Lines, Polyline, Region, Shape, Text
from selene_arm.figures.style import Pen


@styled
def write_on_axes(
    shapes: Iterable[Shape], width: float, height: float, caption: str, ax: Axes | None
) -> Figure:
    ax = ax or new_picture(width, height, caption).add_axes((0, 0, 1, 1))
    ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal")
    ax.set_axis_off()
    # Points for each pixel: 1 in a picture of its own, and less in a caller's smaller axes.
    scale = ax.get_position().width * figure_of(ax).get_figwidth() * POINTS_PER_INCH / width
    for shape in shapes:
        for artist in _artists(shape, scale):
            artist.set_zorder(1)  # all alike, so that they are painted in their order
            artist.set_clip_on(False)
            ax.add_artist(artist)
    return figure_of(ax)


def _artists(shape: Shape, scale: float) -> Iterator[Artist]:
    match shape:
        case Box(frame=frame, look=look):
            yield FancyBboxPatch(
                (frame.left, frame.top),
                frame.width,
                frame.height,
                boxstyle=f"round,pad=0,rounding_size={CORNER_RADIUS}",
                facecolor=look.value.fill,
                **_stroke(look.value.pen, scale),
            )
            for text in shape.texts():
                yield from _artists(text, scale)
        case Text() if shape.text:
            fonts = FONTS[:1] if shape.text.isascii() else FONTS  # each fallback slows every line down
            font: dict[str, Any] = {"family": fonts, "size": shape.size * scale}
            font |= {"weight": "bold" if shape.bold else "normal", "ha": shape.align}
            yield TextArtist(shape.x, shape.baseline, shape.text, color=shape.colour, **font)
        case Lines() if shape.polylines:
            yield PathPatch(_path(shape.polylines), fill=False, **_stroke(shape.pen, scale))
        case Region() if shape.polygons:
            yield PathPatch(_path(shape.polygons), fc=shape.colour, ec="none")


def _stroke(pen: Pen, scale: float) -> dict[str, Any]:
    # matplotlib measures dashes in line widths.
    dashes = (0, [length / pen.width for length in pen.dashes]) if pen.dashes else "solid"
    ends = {"capstyle": "butt" if pen.dashes else "round", "joinstyle": "round"}
    return {"edgecolor": pen.colour, "linewidth": pen.width * scale, "linestyle": dashes, **ends}


def _path(polylines: Sequence[Polyline]) -> Path:
    codes = [Path.LINETO if i else Path.MOVETO for line in polylines for i in range(len(line))]
    return Path([point for line in polylines for point in line], codes)
