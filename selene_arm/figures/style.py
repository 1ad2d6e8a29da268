"""The one style table. Figures and their live views both take their colours from here.

The colours are Okabe and Ito's, which colour-blind readers can tell apart. No look relies on colour:
each also differs in lightness, outline or symbol.
"""

from dataclasses import dataclass, replace
from enum import Enum

INK = "#1a1a1a"
MUTED = "#575d66"
FAINT = "#c3c9d1"
PAPER = "#ffffff"
BLUE = "#0072b2"
ORANGE = "#e69f00"
GREEN = "#009e73"
VERMILION = "#d55e00"
SKY = "#56b4e9"
PURPLE = "#a8487f"
YELLOW = "#f0e442"
SERIES = (BLUE, ORANGE, GREEN, VERMILION, SKY, PURPLE, INK)
MARKERS = ("o", "s", "^", "D", "v", "P", "X")

KEPT_REGION = "#e3f1fa"
PRUNED_REGION = "#c6cad1"
BORDER = "#003f66"
_GREY = "#8a919b"


@dataclass(frozen=True)
class Pen:
    """How a line is drawn. `dashes` are the lengths of a dash and a gap."""

    colour: str
    width: float
    dashes: tuple[float, float] | None = None


@dataclass(frozen=True)
class BoxStyle:
    fill: str
    pen: Pen
    text: str = INK
    symbol: str = ""


class Look(Enum):
    """How a labelled box is drawn. A rule looks like the itemset whose fate matches its own."""

    PLAIN = BoxStyle(PAPER, Pen(_GREY, 1))
    CANDIDATE = BoxStyle("#fbf59b", Pen(INK, 2))
    FREQUENT = BoxStyle(BLUE, Pen(BORDER, 1), text=PAPER)
    RARE = BoxStyle("#ffdfb8", Pen(VERMILION, 2.2), symbol="✗")
    PRUNED = BoxStyle(PAPER, Pen(PURPLE, 2.2, dashes=(5, 2.5)), symbol="✂")
    NEVER_GENERATED = BoxStyle("#e2e4e8", Pen(_GREY, 0.8, dashes=(1.5, 2)), text="#454a52")
    CHOSEN = BoxStyle(INK, Pen(INK, 1), text=PAPER)
    LIGHT = BoxStyle("#bfe1f6", Pen(BLUE, 1))
    ALARM = replace(CANDIDATE, symbol="!")  # an itemset that a run got wrong
    MISSED = replace(CHOSEN, symbol="?")
    UNWANTED = replace(LIGHT, symbol="–")
    BLANK = BoxStyle(PAPER, Pen(PAPER, 0.5), text=MUTED)

    # A lattice asks for both of these for each box in each state, and Enum's own are slow.
    __hash__ = object.__hash__

    def __init__(self, paint: BoxStyle) -> None:
        self.symbol = paint.symbol


EDGE = Pen(_GREY, 1.3)
STRONG_EDGE = Pen(INK, 3.2)
