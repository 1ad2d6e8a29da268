"""The triangular matrix of pair counts, and the one flat list that holds it."""

from itertools import combinations
from typing import TYPE_CHECKING

from selene_arm.algorithms.counting import numbered
from selene_arm.algorithms.recorder import record_apriori
from selene_arm.algorithms.triangular import position
from selene_arm.core.text import plural
from selene_arm.core.thresholds import min_count_of
from selene_arm.core.types import Database, Threshold
from selene_arm.data.intake import as_baskets
from selene_arm.figures import style
from selene_arm.figures.diagram import WIDTH, Diagram, require_small
from selene_arm.figures.shapes import Frame, Text, fitted_box
from selene_arm.figures.style import Look
from selene_arm.figures.text_size import font_for

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ROW = 36
_LEGEND = ((Look.FREQUENT, "frequent"), (Look.RARE, "too rare"), (Look.NEVER_GENERATED, "in no basket"))


def draw_triangle(
    db: Database, min_support: Threshold | None = None, *, min_count: int | None = None
) -> "Figure":
    """The counts of the pairs of frequent items, as a matrix and as they lie in memory."""
    baskets = as_baskets(db)
    trace = record_apriori(baskets, min_count_of(len(baskets), min_support, min_count), max_len=2)
    number = numbered(trace.levels[0].frequent)
    n, counts = len(number), trace.counts
    require_small(n, 8, "frequent items")
    if n < 2:
        raise ValueError(
            "Fewer than two items are frequent, so there is no pair to count. Lower the threshold."
        )
    pairs = list(combinations(number, 2))
    zeros = sum(not counts[min(pair), max(pair)] for pair in pairs)
    flat_y = _ROW * (n + 1.5)
    caption = f"A triangle of {plural(len(pairs), 'counter')}; {zeros} stay at zero."
    diagram = Diagram(WIDTH, flat_y + 48, caption, legend=_LEGEND)
    width, cell = min(130, WIDTH / n), min(60, 840 / len(pairs))
    left, flat_left = (WIDTH - width * (n - 1)) / 2, 150 + (840 - cell * len(pairs)) / 4

    def frame(row: int, column: int) -> Frame:
        return Frame(left + width * column, _ROW * (row + 0.6), width - 4, _ROW - 4)

    for a, b in pairs:
        i, j, count = number[a], number[b], counts[min(a, b), max(a, b)]
        look = Look.FREQUENT if count >= trace.min_count else Look.RARE if count else Look.NEVER_GENERATED
        x, text = flat_left + cell * (position(i, j, n) + 0.5), [str(count)]
        diagram.add(
            fitted_box(frame(i, j - 1), text, look, 18),
            fitted_box(Frame(x, flat_y, cell - 3, _ROW - 4), text, look, font_for(text, cell - 3, 18)),
            Text(x, flat_y + 28, str(position(i, j, n)), 14, "center", style.MUTED),
        )
    size = font_for(map(str, number), width - 4)
    for item, i in number.items():
        if i > 1:
            diagram.add(fitted_box(frame(0, i - 1), [str(item)], Look.BLANK, size))
        if i < n:
            diagram.add(fitted_box(frame(i, 0), [str(item)], Look.BLANK, size))
    diagram.add(
        Text(left, _ROW * 0.6, "items", 14, "center", style.MUTED),
        Text(flat_left - 10, flat_y, "in memory", 16, "right"),
        Text(flat_left - 10, flat_y + 28, "position", 14, "right", style.MUTED),
    )
    return diagram.figure()
