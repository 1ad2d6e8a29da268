"""A lattice, a tree or a grid of boxes as plain data, which can be written as SVG, on axes or as TikZ."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from selene_arm.figures.legend import LINE_HEIGHT, LegendEntry, legend_lines, legend_shapes
from selene_arm.figures.shapes import Shape
from selene_arm.figures.svg_writer import write_svg
from selene_arm.figures.tikz_writer import write_tikz

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from selene_arm.figures.plotting import Picture

# Set while lessons are run to be stored: JupyterLab shows no SVG in a notebook that it does not trust yet.
PNG_VARIABLE = "SELENE_ARM_PNG"
WIDTH = 1000  # of most drawings: a notebook on a projector
_NARROWEST_NOTEBOOK = 600


@dataclass
class Diagram:
    """Shapes, painted in their order, above a legend. The caption is the alt text."""

    width: float
    body_height: float  # without the legend
    caption: str
    shapes: list[Shape] = field(default_factory=list, repr=False)
    legend: Sequence[LegendEntry] = field(default=(), repr=False)

    def add(self, *shapes: Shape) -> None:
        self.shapes += shapes

    @property
    def height(self) -> float:
        return self.body_height + LINE_HEIGHT * len(legend_lines(self.legend, self.width))

    def all_shapes(self) -> list[Shape]:
        return [*self.shapes, *legend_shapes(self.legend, self.width, self.body_height)]

    def svg(self, css: str = "", stretch: bool = False) -> str:
        """An SVG that can be a file, or stand in a page many times. `css` is its style attribute.

        With `stretch` it has no size of its own, and is as wide as its place.
        """
        return write_svg(self.all_shapes(), self.width, self.height, self.caption, css, stretch)

    def figure(self, ax: "Axes | None" = None) -> "Figure":
        """Draw with matplotlib, on these axes or in a new figure.

        A page's Python has no matplotlib, so there the diagram stands for its figure.
        """
        if not find_spec("matplotlib"):
            return cast("Figure", self)
        from selene_arm.figures.axes_writer import write_on_axes

        return write_on_axes(self.all_shapes(), self.width, self.height, self.caption, ax)

    def to_latex(self) -> str:
        """A TikZ picture, no wider than the line. The document needs the package `tikz`."""
        return write_tikz(self.all_shapes(), self.width, self.height)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return mime_bundle(self)


def require_small(number: int, most: int, what: str) -> None:
    if number > most:
        raise ValueError(
            f"This picture has room for {most} {what}, and would need {number:,}. "
            "Pass a smaller example: fewer baskets or items, or a higher threshold."
        )


# What a live view can show: a diagram, or a chart that matplotlib drew.
Drawing: TypeAlias = "Diagram | Figure"


def as_figure(drawing: Drawing) -> "Picture":
    """Whatever is drawn on no axes of a caller's is a Picture."""
    return cast("Picture", drawing.figure() if isinstance(drawing, Diagram) else drawing)


def mime_bundle(drawing: Drawing) -> tuple[dict[str, Any], dict[str, Any]]:
    """How a drawing shows itself in a notebook: a diagram as SVG, and a chart as PNG."""
    if isinstance(drawing, Diagram) and not os.environ.get(PNG_VARIABLE):
        # JupyterLab shrinks no SVG that has a size, so a wide one would be cut off beside the side bar.
        svg = drawing.svg(stretch=drawing.width > _NARROWEST_NOTEBOOK)
        return {"image/svg+xml": svg, "text/plain": drawing.caption}, {}
    return as_figure(drawing)._repr_mimebundle_()
