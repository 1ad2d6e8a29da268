"""matplotlib figures in the course's style, which describe themselves and show themselves in a notebook."""

import base64
import io
import logging
from html import escape
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names

from selene_arm.figures import style

POINTS_PER_INCH = 72
# matplotlib's own font has no Chinese, Japanese, Korean, Indic or Thai. These come with common systems.
_OTHER_SCRIPTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "WenQuanYi Micro Hei"),
    *("Noto Sans Devanagari", "Noto Sans Thai"),
    *("Microsoft YaHei", "Malgun Gothic", "Nirmala UI", "Leelawadee UI"),
    *("Arial Unicode MS", "Hiragino Sans GB", "Apple SD Gothic Neo"),
)
FONTS = ["DejaVu Sans", *filter(get_font_names().__contains__, _OTHER_SCRIPTS)]
# Few of those have a bold face, which matplotlib would report under every figure.
logging.getLogger("matplotlib.font_manager").addFilter(
    lambda record: not any(f"for {family}, now using" in record.getMessage() for family in _OTHER_SCRIPTS)
)

_SETTINGS: dict[Any, Any] = {
    "font.family": [*FONTS, "sans-serif"],  # the last is for whoever opens an SVG
    "font.size": 14,
    "text.parse_math": False,  # an item may be called "$5 $off"
    "text.usetex": False,
    "text.hinting": "no_hinting",  # hinted text is wider than it measures
    "axes.prop_cycle": cycler(color=style.SERIES),
    "axes.facecolor": style.PAPER,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 16,
    "grid.color": style.FAINT,
    "legend.frameon": False,
    "lines.linewidth": 2.2,
    "svg.fonttype": "none",
}
# Decorates a drawing function, which then runs in this style and leaves the user's own settings alone.
styled = mpl.rc_context(_SETTINGS)


class Picture(Figure):
    """A matplotlib Figure with alt text. Its size is in points, which are pixels on screen."""

    alt = ""

    # Ticks are made while drawing, so drawing needs the style too.
    draw = styled(Figure.draw)

    @property
    def caption(self) -> str:
        return self.alt

    def png(self) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format="png", dpi=POINTS_PER_INCH, pil_kwargs={"compress_level": 3})
        return buffer.getvalue()

    def framed(self, smallest_scale: float) -> str:
        """One image within an SVG element, so that a live view sizes it as it does a diagram."""
        buffer = io.BytesIO()
        self.savefig(buffer, format="svg")
        width, height = POINTS_PER_INCH * self.get_size_inches()
        return (
            f'<svg role="img" aria-label="{escape(self.alt)}" viewBox="0 0 {width:.0f} {height:.0f}" '
            f'style="min-width:{smallest_scale * width:.0f}px"><image width="100%" height="100%" '
            f'href="data:image/svg+xml;base64,{base64.b64encode(buffer.getvalue()).decode("ascii")}"/></svg>'
        )

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": base64.b64encode(self.png()).decode("ascii"), "text/plain": self.alt}
        return data, {"image/png": {"alt": self.alt}}


def new_picture(width: float = 1000, height: float = 440, alt: str = "", **options: Any) -> Picture:
    """An empty figure that pyplot does not know, so that a notebook shows it once."""
    size = (width / POINTS_PER_INCH, height / POINTS_PER_INCH)
    picture = Picture(figsize=size, dpi=POINTS_PER_INCH, facecolor=style.PAPER, **options)
    picture.alt = alt
    return picture


def plot_axes(ax: Axes | None, alt: str, width: float = 900, height: float = 420) -> Axes:
    """Axes for an ordinary plot: the caller's, or those of a new picture."""
    return ax or new_picture(width, height, alt, layout="constrained").add_subplot()


def figure_of(ax: Axes) -> Figure:
    figure = ax.get_figure(root=True)
    assert figure is not None
    return figure
