"""Where every mark of a rule chart goes. matplotlib draws these for print, and the explorer as light SVG."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from selene_arm.core.measures import MEASURES
from selene_arm.core.text import plural, short, show_number, told_apart
from selene_arm.figures import style
from selene_arm.figures.shapes import Box, Shape
from selene_arm.results.rules import Rules
from selene_arm.results.selection import lowest
from selene_arm.results.tree import ItemsetTree, Rows

SHADES = (style.INK, style.PURPLE, style.VERMILION, style.ORANGE, style.YELLOW)  # best first
_NEGATIVE_SHADES = (style.SKY, style.BLUE)  # where the sides avoid each other: a little, and most
_SHADE_ENDS = (0.04, 0.14, 0.32, 0.6)  # shares of the dots; the darkest are few, so that they stand out
_MATRIX_ROWS, _MATRIX_COLUMNS = 12, 16


@dataclass(frozen=True)
class Axis:
    start: float  # at the left or the bottom
    end: float
    ticks: Mapping[float, str] = field(default_factory=dict)
    title: str = ""
    log: bool = False

    def share(self, values: Any) -> Any:
        """How far along the axis the values lie, from 0 to 1."""
        scale: Callable[[Any], Any] = np.log if self.log else np.asarray
        return (scale(values) - scale(self.start)) / (scale(self.end) - scale(self.start))


@dataclass(frozen=True)
class Chart:
    """Dots that stand for rules, best first, and coloured by the measure `by`."""

    caption: str
    rules: Rules
    by: str
    x: Axis
    y: Axis
    positions: Rows  # of each dot's rule
    xs: NDArray[Any]
    ys: NDArray[Any]
    radii: NDArray[Any]
    stands_for: Sequence[int] = ()  # how many rules each dot is the best of, where that is the point
    links: Sequence[Sequence[Shape]] = ()  # the lines and arrows of each dot
    nodes: Sequence[Box] = ()  # the items that they lead to

    @property
    def dotted(self) -> Rules:
        return self.rules.take(self.positions)

    def shading(self) -> tuple[list[str], list[tuple[str, str]]]:
        """Each dot's colour, and the key. Colours go by rank, as measures are skewed or infinite.

        They break where a measure marks independence, as a lift of 1 does: the dots below it are blue.
        """
        dotted = self.dotted
        keys, values = dotted.sort_keys(self.by), dotted.values(self.by)
        shades = np.zeros(len(keys), dtype=int)
        independent = MEASURES[self.by].independent if self.by in MEASURES else None
        is_negative = values < (-np.inf if independent is None else independent)
        for side, first, shares in ((~is_negative, 0, _SHADE_ENDS), (is_negative, len(SHADES), (0.5,))):
            ranks = keys[side].searchsorted(keys[side])  # equal values share a colour
            shades[side] = first + np.digitize(ranks / max(len(ranks), 1), shares)
        colours, key = (*SHADES, *_NEGATIVE_SHADES), []
        for shade in np.unique(shades)[::-1]:
            ends = dict.fromkeys(map(show_number, np.sort(values[shades == shade])[[0, -1]]))
            key.append((colours[shade], " to ".join(ends)))
        return [colours[shade] for shade in shades], key


def scatter_chart(rules: Rules, by: str, most_dots: int) -> Chart:
    """Support against confidence. Of a crowd, the best rule in each patch stays, and so does the shape."""
    support, confidence, keys = rules.values("support"), rules.values("confidence"), rules.sort_keys(by)
    x, y = _axis(support, "support", log=support.max() > 5 * support.min()), _axis(confidence, "confidence")
    shown = np.arange(len(rules))
    across = 6 * math.isqrt(most_dots)
    while len(shown) > most_dots:
        up = across // 3
        columns, rows = x.share(support[shown]) * across, y.share(confidence[shown]) * up
        shown = shown[_best_of_each(columns.astype(int) * up + rows.astype(int), keys[shown])]
        across = across * 2 // 3
    shown = shown[lowest(keys[shown], len(shown))]
    caption = "Each dot is a rule."
    if len(shown) < len(rules):
        caption = f"Where rules crowd, the best is drawn: {len(shown):,} of {len(rules):,}."
    radii = np.full(len(shown), np.interp(len(shown), (100, 500, 4000), (6.5, 4.5, 2.8)))
    return Chart(caption, rules, by, x, y, shown, support[shown], confidence[shown], radii)


def _axis(values: NDArray[np.float64], title: str, log: bool = False) -> Axis:
    low, high = float(values.min()), float(values.max())
    if log:
        margin = (high / low) ** 0.03
        start, end = low / margin, high * margin
        firsts = (1, 2, 3, 5, 7) if high < 30 * low else (1, 3)
        ticks = [first * 10.0**power for power in range(math.floor(math.log10(start)), 1) for first in firsts]
    else:
        margin = 0.05 * (high - low or high or 1)
        start, end = low - margin, high + margin
        unit = 10.0 ** math.floor(math.log10((end - start) / 6))
        step = next(unit * times for times in (1, 2, 5, 10) if end - start <= 6 * unit * times)
        ticks = [step * n for n in range(math.ceil(start / step), math.floor(end / step) + 1)]
    labels = {tick: f"{tick:g}" for tick in ticks if start <= tick <= min(end, 1 + 1e-9)}
    return Axis(start, end, labels, f"{title} (log scale)" if log else title, log)


def _best_of_each(groups: NDArray[np.int64], keys: NDArray[Any]) -> Rows:
    """The position of the lowest key in each group, without sorting them all. Groups are small numbers."""
    keys = np.where(np.isnan(keys), np.inf, keys)
    best = np.full(groups.max() + 1, np.inf)
    np.minimum.at(best, groups, keys)
    winners = np.flatnonzero(keys == best[groups])
    first = np.full(len(best), len(keys))
    np.minimum.at(first, groups[winners], winners)
    return np.sort(first[first < len(keys)])


def matrix_chart(rules: Rules, by: str) -> Chart:
    """Antecedents against consequents, each grouped by its rarest item, which is the one that says most."""
    tree, keys = rules.itemsets.tree, rules.sort_keys(by)
    rarest = _rarest_items(tree)
    ifs, thens = rarest[rules.antecedents], rarest[rules.consequents]
    leaders = _best_of_each(ifs, keys)
    leaders = leaders[lowest(keys[leaders], _MATRIX_ROWS)]
    rows = ifs[leaders].tolist()
    common = np.bincount(thens[np.isin(ifs, rows)])
    busiest = lowest(-common, min(int(np.count_nonzero(common)), _MATRIX_COLUMNS))
    columns = list(dict.fromkeys([*thens[leaders].tolist(), *busiest.tolist()]))[:_MATRIX_COLUMNS]
    row, column = _places(ifs, rows), _places(thens, columns)
    inside = np.flatnonzero((row >= 0) & (column >= 0))
    cells = row * len(columns) + column
    shown = inside[_best_of_each(cells[inside], keys[inside])]
    shown = shown[lowest(keys[shown], len(shown))]
    sizes = np.bincount(cells[inside])[cells[shown]]

    def axis(codes: list[int], groups: Rows, sides: Rows, title: str) -> Axis:
        longer = np.bincount(groups[inside][sides[inside] >= tree.starts[2]], minlength=len(tree.items))
        cut = told_apart((tree.items[code] for code in codes), partial(short, letters=22))
        names = [cut[tree.items[code]] + (" +" if longer[code] else "") for code in codes]
        ends = (-0.6, len(codes) - 0.4)
        return Axis(*(ends[::-1] if title == "if" else ends), dict(enumerate(names)), title)

    return Chart(
        f"{len(inside):,} of {plural(len(rules), 'rule')}, by each side's rarest item (+: and others). "
        "Size: number of rules.",
        rules,
        by,
        axis(columns, thens, rules.consequents, "then"),
        axis(rows, ifs, rules.antecedents, "if"),
        shown,
        column[shown],
        row[shown],
        4 + 6.5 * np.sqrt(sizes / sizes.max()),
        stands_for=sizes.tolist(),
    )


def _rarest_items(tree: ItemsetTree) -> NDArray[np.int64]:
    """For each row of the tree, the code of its rarest item."""
    rarest, counts = tree.last.astype(np.int64), tree.counts[tree.starts[1] : tree.starts[2]]
    for start, end in pairwise(tree.starts[2:]):
        before, added = rarest[tree.parent[start:end]], tree.last[start:end]
        rarest[start:end] = np.where(counts[added] < counts[before], added, before)
    return rarest


def _places(codes: NDArray[np.int64], chosen: list[int]) -> NDArray[np.int64]:
    """Where each code stands among the chosen, or -1."""
    place = np.full(codes.max() + 1, -1)
    place[chosen] = range(len(chosen))
    return place[codes]
