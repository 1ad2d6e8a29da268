"""The times of a race, over the thresholds and at one of them."""

from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullLocator, StrMethodFormatter

from selene_arm.core.text import plural, show_number
from selene_arm.figures import style
from selene_arm.figures.diagram import WIDTH
from selene_arm.figures.plotting import Picture, new_picture, styled
from selene_arm.race import Race, Round

# Fixed, since a layout engine would draw each of a slider's charts twice.
_MARGINS = {"left": 0.085, "right": 0.995, "bottom": 0.16, "top": 0.93, "wspace": 0.36}


@styled
def draw_race(race: Race, at: Round) -> Picture:
    """Time against minsup, beside the finishing order of one round."""
    ranking = sorted(at.seconds, key=at.seconds.__getitem__)
    out = [name for name in race.runners if name not in ranking]
    alt = f"Minsup {at.min_support:g} gives {plural(at.n_frequent, 'frequent itemset')}."
    if ranking:
        alt += f" Fastest first: {', '.join(ranking)}."
    if out:
        alt += f" Out: {', '.join(out)}."
    picture = new_picture(WIDTH, 400, alt)
    curves, bars = picture.subplots(1, 2, width_ratios=[2, 1], gridspec_kw=_MARGINS)
    paints = dict(zip(race.runners, cycle(zip(style.SERIES, style.MARKERS, strict=True)), strict=False))
    _draw_curves(curves, race, paints)
    curves.axvline(at.min_support, color=style.FAINT, linewidth=14, alpha=0.6, zorder=0)
    times = [1000 * at.seconds.get(name, 0) for name in ranking + out]
    longest = max(times) or 1
    drawn = bars.barh(ranking + out, times, color=[paints[name][0] for name in ranking + out])
    bars.bar_label(drawn, [show_number(time) if time else "out" for time in times], padding=4)
    for row, name in enumerate(ranking + out):  # the bars are also the curves' legend
        bars.plot(-0.09 * longest, row, color=paints[name][0], marker=paints[name][1], markersize=10)
    bars.set(title=f"Milliseconds at {at.min_support:g}", xticks=[], xlim=(-0.18 * longest, 1.35 * longest))
    bars.invert_yaxis()
    bars.tick_params(left=False)
    bars.spines[:].set_visible(False)
    return picture


def _draw_curves(ax: Axes, race: Race, paints: dict[str, tuple[str, str]]) -> None:
    for name, (colour, marker) in paints.items():
        run = [round_ for round_ in race.rounds if name in round_.seconds]
        times = [1000 * round_.seconds[name] for round_ in run]
        ax.plot([round_.min_support for round_ in run], times, color=colour, marker=marker, markersize=8)
    ax.set(
        xscale="log", yscale="log", xlabel="minsup, and frequent itemsets", ylabel="milliseconds (log scale)"
    )
    labels = [f"{round_.min_support:g}\n{round_.n_frequent:,}" for round_ in race.rounds]
    ax.set_xticks([round_.min_support for round_ in race.rounds], labels)
    ax.xaxis.set_minor_locator(NullLocator())
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    ax.yaxis.set_minor_locator(LogLocator(subs=[3]))  # close times may span no two powers of ten
    ax.yaxis.set_minor_formatter(StrMethodFormatter("{x:,g}"))
    ax.grid(axis="y")
