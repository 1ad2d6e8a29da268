"""A chart of one rule's contingency tables in several groups of baskets."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from selene_arm.core.text import show_number
from selene_arm.figures import style
from selene_arm.figures.plotting import figure_of, plot_axes, styled
from selene_arm.results.contingency import ContingencyTable


@styled
def draw_groups(groups: Mapping[str, ContingencyTable], *, ax: Axes | None = None) -> Figure:
    """How often Y is bought with X and without it: in each group of baskets, and in all of them pooled."""
    first = next(iter(groups.values()))
    pooled = ContingencyTable(*np.sum([table.cells for table in groups.values()], axis=0).tolist())
    tables = {**groups, "all together": pooled}
    lifts = [f"{name}\nlift {show_number(table.lift)}" for name, table in tables.items()]
    alt = f"{first.x_name} → {first.y_name} by group. {'; '.join(lifts)}.".replace("\n", ": ")
    ax, places = plot_axes(ax, alt, 900, 380), np.arange(len(tables))
    with_x = [table.confidence for table in tables.values()]
    without_x = [ContingencyTable(t.y_only, t.neither, t.both, t.x_only).confidence for t in tables.values()]
    sides = (("with", with_x, -0.19, style.BLUE), ("without", without_x, 0.19, style.FAINT))
    for word, heights, shift, colour in sides:
        bars = ax.bar(places + shift, heights, 0.36, color=colour, label=f"{word} {first.x_name}")
        ax.bar_label(bars, fmt="{:.1%}", size=13)
    ax.axvline(len(groups) - 0.5, color=style.MUTED, linewidth=1, linestyle=":")
    ax.set_xticks(places, lifts)
    ax.set(ylabel=f"baskets that hold {first.y_name}")
    ax.margins(y=0.1)
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.legend(loc="upper left")
    return figure_of(ax)
