"""Many rules at a glance, as matplotlib figures: a scatter, a network and a grouped matrix."""

import textwrap
from itertools import chain

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from selene_arm.core.text import plural, short, show_number, show_rule
from selene_arm.core.thresholds import whole_number
from selene_arm.figures import style
from selene_arm.figures.axes_writer import write_on_axes
from selene_arm.figures.plotting import figure_of, new_picture, plot_axes, styled
from selene_arm.figures.rule_network_layout import HEIGHT, WIDTH, network_chart
from selene_arm.figures.rule_plot_layout import Chart, matrix_chart, scatter_chart
from selene_arm.results.rules import Rules

_MOST_DOTS = 6000


@styled
def draw_rule_scatter(rules: Rules, by: str = "lift", *, named: int = 5, ax: Axes | None = None) -> Figure:
    """Support against confidence, coloured by a measure. The best few are numbered and `named` below."""
    if not _require_rules(rules):
        return draw_notice(rules.table().caption, ax)
    chart = scatter_chart(rules, by, _MOST_DOTS)
    best = chart.dotted[: whole_number(named, "named", least=0)]
    ax = _draw_dots(chart, plot_axes(ax, _alt(chart, "scatter plot"), 950, 440 + 16 * len(best)))
    # The best lie close together, so their numbers stand in a column beside them.
    beside = min(chart.x.share(chart.xs[: len(best)]).max(initial=0) + 0.07, 0.98)
    heights = 0.5 + 0.9 / max(10, len(best)) * (chart.ys[: len(best)].argsort().argsort() - len(best) / 2)
    lines = []
    for number, (rule, value) in enumerate(zip(best, best.values(by), strict=True), start=1):
        ax.annotate(
            str(number),
            (rule.support, rule.confidence),
            (beside, heights[number - 1]),
            textcoords="axes fraction",
            ha="center",
            va="center",
            size=11,
            bbox={"boxstyle": "circle,pad=0.15", "facecolor": style.PAPER, "edgecolor": style.BLUE},
            arrowprops={"arrowstyle": "-", "color": style.BLUE, "linewidth": 1.2},
        )
        lines.append(f"{number}  {short(show_rule(*rule), 95)}, {by} {show_number(value)}")
    ax.annotate(
        "\n".join(lines),
        (0, 0),
        (0, -48),
        xycoords="axes fraction",
        textcoords="offset points",
        va="top",
        size=12,
    )
    return figure_of(ax)


@styled
def draw_rule_matrix(rules: Rules, by: str = "lift", *, ax: Axes | None = None) -> Figure:
    """Groups of antecedents against groups of consequents. A dot has the colour of its best rule."""
    if not _require_rules(rules):
        return draw_notice(rules.table().caption, ax)
    chart = matrix_chart(rules, by)
    ax = _draw_dots(chart, plot_axes(ax, _alt(chart, "grouped matrix"), 950, 520))
    ax.tick_params(labelsize=11, length=0)
    for label in ax.get_xticklabels():
        label.set(rotation=30, ha="right", rotation_mode="anchor")
    return figure_of(ax)


@styled
def draw_rule_network(rules: Rules, by: str = "lift", *, top: int = 20, ax: Axes | None = None) -> Figure:
    """The `top` rules as dots between their items, as far as there is room for their items and lines."""
    if not _require_rules(rules):
        return draw_notice(rules.table().caption, ax)
    chart = network_chart(rules, by, whole_number(top, "top"))
    ax = ax or new_picture(950, HEIGHT + 70, _alt(chart, "network")).add_axes((0.02, 0.01, 0.96, 0.84))
    _draw_dots(chart, ax)
    return write_on_axes([*chain.from_iterable(chart.links), *chart.nodes], WIDTH, HEIGHT, "", ax)


@styled
def draw_notice(text: str, ax: Axes | None = None) -> Figure:
    """A sentence in the place of a plot."""
    ax = plot_axes(ax, text, height=140)
    ax.set_axis_off()
    ax.text(0.5, 0.5, textwrap.fill(text, 90), ha="center", va="center", transform=ax.transAxes)
    return figure_of(ax)


def _require_rules(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"Pass the result of association_rules(db, ...), not a {type(rules).__name__}.")
    return rules


def _alt(chart: Chart, kind: str) -> str:
    return f"A {kind} of {plural(len(chart.rules), 'rule')}. The best by {chart.by} is {chart.dotted[0]}."


def _draw_dots(chart: Chart, ax: Axes) -> Axes:
    colours, key = chart.shading()
    dots = chart.xs[::-1], chart.ys[::-1], (2 * chart.radii[::-1]) ** 2, colours[::-1]  # the best on top
    ax.scatter(*dots, edgecolors=style.MUTED, linewidths=0.5, zorder=3)
    for name, axis in (("x", chart.x), ("y", chart.y)):
        ax.set(**{f"{name}scale": "log" if axis.log else "linear", f"{name}label": axis.title})
        getattr(ax, f"{name}axis").set_ticks(list(axis.ticks), list(axis.ticks.values()))
        ax.set(**{f"{name}lim": (axis.start, axis.end)})
    ax.minorticks_off()
    ax.grid(linewidth=0.5)
    swatches = [
        Line2D([], [], ls="", marker="o", ms=10, mfc=c, mec=style.MUTED, label=text) for c, text in key
    ]
    ax.legend(
        handles=[Line2D([], [], ls="", label=chart.by), *swatches],
        title=chart.caption,
        loc="lower right",
        bbox_to_anchor=(1, 1),
        alignment="right",
        ncols=len(key) + 1,
        fontsize=12 if len(key) < 6 else 10,
        title_fontsize=12,
        handletextpad=0,
        columnspacing=0.6,
        borderaxespad=0,
    )
    return ax
