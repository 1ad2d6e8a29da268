"""How many rules each pair of thresholds gives."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from selene_arm.core.text import show_number
from selene_arm.core.types import Database, Threshold
from selene_arm.data.intake import raw_baskets
from selene_arm.figures import style
from selene_arm.figures.plotting import figure_of, plot_axes, styled
from selene_arm.mining import association_rules, rules_from
from selene_arm.results.rules import Rules
from selene_arm.routes import encoded
from selene_arm.starting_point import StartingPoint, starting_point

_FIFTHS = (0.2, 0.4, 0.6, 0.8, 1)  # the supports of a classroom example
_CLASSROOM_BASKETS = 10
_ROUND = sorted(
    {float(f"{digits}e-{power}") for digits in (1, 1.5, 2, 3, 4, 5, 7) for power in range(2, 10)}
    | {tenths / 10 for tenths in range(1, 11)}
)
_FEW_ITEMSETS = 2000  # with no more than these, a few steps lower are safe
_CONFIDENCES = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 1)


@styled
def draw_threshold_map(
    db: Database,
    supports: Sequence[Threshold] | None = None,
    confidences: Sequence[Threshold] | None = None,
    ax: Axes | None = None,
) -> Figure:
    """A grid of rule counts over minsup and minconf. What is not given is picked to suit the data."""
    if any(given is not None and len(given) == 0 for given in (supports, confidences)):
        raise ValueError("Pass at least one support and one confidence, such as supports=[0.01, 0.05].")
    baskets, max_len = encoded(raw_baskets(db)), None
    lowest = min(_CONFIDENCES if confidences is None else confidences)
    if supports is None and len(baskets) <= _CLASSROOM_BASKETS:
        supports = _FIFTHS
    if supports is None:
        start = starting_point(baskets, None, None if confidences is None else lowest)
        supports, max_len = _supports_near(start), start.max_len
    rules = association_rules(baskets, min(supports), lowest, max_len=max_len)
    if confidences is None:
        rules, confidences = _confidences_for(rules)
    grid = np.array(
        [[len(rules.filter(min_support=s, min_confidence=c)) for c in confidences] for s in supports]
    )
    ax = plot_axes(ax, f"Rules by minsup and minconf: from {grid.max():,} down to {grid.min():,}.", 960, 380)
    depth = np.log1p(grid) / np.log1p(max(grid.max(), 1))
    blues = LinearSegmentedColormap.from_list("blues", [style.PAPER, style.SKY, style.BORDER])
    ax.imshow(depth, cmap=blues, vmin=0, vmax=1, aspect="auto", origin="lower")
    for (row, column), n_rules in np.ndenumerate(grid):
        colour = style.PAPER if depth[row, column] > 0.68 else style.INK
        ax.text(column, row, f"{n_rules:,}", ha="center", va="center", color=colour, size=17)
    ax.set_xticks(range(len(confidences)), [show_number(float(c)) for c in confidences])
    ax.set_yticks(
        range(len(supports)),
        [np.format_float_positional(float(s), 3, fractional=False, trim="-") for s in supports],
    )
    what = f"rules of up to {max_len} items" if max_len else "rules"
    ax.set(xlabel="minconf", ylabel="minsup", title=f"How many {what} pass both thresholds")
    return figure_of(ax)


def _supports_near(start: StartingPoint) -> list[float]:
    """Up to five round supports, spread from the starting point to that of the most common pair."""
    itemsets = start.rules.itemsets
    n, highest = itemsets.n_baskets, itemsets.counts.max(initial=0)
    steps = [start.min_support, *(share for share in _ROUND if start.min_support < share <= highest / n)]
    if len(itemsets) <= _FEW_ITEMSETS:
        lower = [share for share in _ROUND if max(start.min_support / 3, 2 / n) <= share < start.min_support]
        while lower and len(steps) < 5:
            steps.insert(0, lower.pop())
    return sorted({steps[round(place)] for place in np.linspace(0, len(steps) - 1, 5)})


def _confidences_for(rules: Rules) -> tuple[Rules, Sequence[float]]:
    """The usual confidences. Where few rules reach a half, as in a large shop, finer ones and their rules."""
    is_small = rules.itemsets.n_baskets <= _CLASSROOM_BASKETS
    if is_small or 10 * len(rules.filter(min_confidence=0.5)) > len(rules):
        return rules, _CONFIDENCES
    rules = rules_from(rules.itemsets, 0)
    highest = np.quantile(rules.values("confidence"), 0.97) if rules else 1
    step = next(step for step in (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1) if 10 * step >= highest)
    return rules, [round(step * times, 3) for times in range(1, 11)]
