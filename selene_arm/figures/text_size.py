"""How much room a line of text takes, and how to make it fit, with no font file to load.

Widths are those of DejaVu Sans, matplotlib's font. The fonts that a browser or LaTeX uses in its place are
narrower, so what fits here fits there.
"""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, groupby
from math import ceil
from typing import TypeVar

T = TypeVar("T")

LARGEST_FONT = 19
SMALLEST_FONT = 11.5

# In hundredths of the font size.
_CHARACTERS_BY_WIDTH = {
    **{28: "'ijlłı", 30: "IJ", 32: " ,.·’", 34: "/:;\\|", 36: "-f", 40: "!()[]t", 42: "r", 46: '"'},
    **{50: "*_`–", 52: "sz“”", 54: "?c", 56: "L", 58: "Fk", 60: "Pvxy", 62: "TYaeo", 66: "K", 68: "ABVXZ"},
    **{64: "$0123456789ESbdghnpqu{}", 70: "CR", 74: "NU∩", 76: "Hм", 78: "&DGOQы", 82: "w", 86: "MфМФ"},
    **{84: "#+<=>^~юω", 94: "%жшщ", 98: "WmæÆ", 100: "@—…œ", 108: "ŒШЖЮЩ"},
}
_WIDTHS = {character: width for width, group in _CHARACTERS_BY_WIDTH.items() for character in group}
# For the rest, by Unicode category. Accents and direction marks take no room.
_CATEGORY_WIDTHS = {"Mn": 0, "Me": 0, "Cf": 0, "Zs": 32, "Lu": 76, "Sm": 84, "So": 86}
_USUAL_WIDTH, _IDEOGRAPH_WIDTH, _EMOJI_WIDTH = 64, 100, 125
_BOLD_STRETCH = 1.12


@cache
def _character_width(character: str) -> int:
    category = unicodedata.category(character)
    if unicodedata.east_asian_width(character) in "WF" and category != "Mn":
        return _EMOJI_WIDTH if category == "So" else _IDEOGRAPH_WIDTH
    unaccented = unicodedata.normalize("NFD", character)[0]
    return _WIDTHS.get(unaccented) or _CATEGORY_WIDTHS.get(category, _USUAL_WIDTH)


@lru_cache(maxsize=4096)
def text_width(text: str, bold: bool = False) -> float:
    """The width of a line of text at font size 1.

    >>> text_width("milk"), text_width("牛乳")
    (2.12, 2.0)
    """
    return sum(map(_character_width, text)) * (_BOLD_STRETCH if bold else 1) / 100


def shortened(text: str, width: float, ending: str = "…") -> str:
    """The text on one line, cut to a width at font size 1."""
    text = " ".join(text.split())
    if text_width(text) <= width + 1e-9:  # a font size that was worked out to fit exactly does fit
        return text
    cuts = (text[:length].rstrip() + ending for length in range(min(len(text), int(4 * width)), 0, -1))
    return next((cut for cut in cuts if text_width(cut) <= width), ending)


def wrapped(things: Sequence[T], width_of: Callable[[T], float], room: float) -> list[list[T]]:
    """The things in reading order, on as few lines as they fit, each about as long as the others."""
    widths = list(map(width_of, things))
    middles = [end - width / 2 for end, width in zip(accumulate(widths), widths, strict=True)]
    for n_lines in range(ceil(sum(widths) / room), len(things)):
        share = sum(widths) / n_lines
        lines = [list(line) for _, line in groupby(range(len(things)), key=lambda i: middles[i] // share)]
        if all(sum(widths[i] for i in line) <= room for line in lines):
            return [[things[i] for i in line] for line in lines]
    return [[thing] for thing in things]


def font_for(texts: Iterable[str], width: float, largest: float = LARGEST_FONT) -> float:
    """The largest font, down to the smallest readable one, at which each text fits a box of this width."""
    widest = max([0.1, *map(text_width, texts)])
    return max(SMALLEST_FONT, min(largest, (width - 6) / widest))
