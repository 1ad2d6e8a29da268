"""One join and prune: the frequent itemsets, their candidates, and the subsets that are missing."""

from selene_arm.algorithms.candidate_trace import CandidateTrace
from selene_arm.core.text import show_items
from selene_arm.core.types import Itemset
from selene_arm.figures import style
from selene_arm.figures.diagram import WIDTH, Diagram, require_small
from selene_arm.figures.shapes import Frame, Lines, Polyline, fitted_box
from selene_arm.figures.style import Look
from selene_arm.figures.text_size import font_for

_ROW_HEIGHT, _BOX_HEIGHT = 100, 34


def candidates_diagram(record: CandidateTrace) -> Diagram:
    """Each candidate hangs from its two parents. A pruned one points down at a missing subset."""
    culprits = {candidate: missing[0] for candidate, missing in record.pruned.items()}
    rows = [record.frequent, record.generated, record.conventions.listed(set(culprits.values()))]
    require_small(widest := max(map(len, rows)), 20, "itemsets in a row")
    width = min(WIDTH / widest - 8, 150)
    frames = {
        itemset: Frame(
            WIDTH * (i + 0.5) / len(row), _BOX_HEIGHT / 2 + 4 + _ROW_HEIGHT * r, width, _BOX_HEIGHT
        )
        for r, row in enumerate(rows)
        for i, itemset in enumerate(row)
    }

    def edge(upper: Itemset, lower: Itemset) -> Polyline:
        return [(frames[upper].x, frames[upper].bottom), (frames[lower].x, frames[lower].top)]

    name = record.conventions.frequent_name(record.k - 1)
    looks = {
        Look.FREQUENT: f"in {name}",
        Look.CANDIDATE: "kept",
        Look.PRUNED: "pruned",
        Look.RARE: f"not in {name}",
    }
    height = max(frame.bottom for frame in frames.values()) + 10
    diagram = Diagram(WIDTH, height, record.table().caption, legend=list(looks.items()))
    parents = [
        (parent, c) for c in record.generated for parent in record.parents(c) if parent in record.frequent
    ]
    diagram.add(Lines([edge(*pair) for pair in parents], style.Pen(style.MUTED, 1.2)))
    diagram.add(Lines([edge(*pair) for pair in culprits.items()], style.Pen(style.VERMILION, 2.2)))
    labels = {itemset: show_items(record.conventions.arrange(itemset)) for itemset in frames}
    size = font_for(list(labels.values()), width - 6, 17)
    for row, look in zip(rows, (Look.FREQUENT, Look.CANDIDATE, Look.RARE), strict=True):
        diagram.add(
            *(fitted_box(frames[z], [labels[z]], Look.PRUNED if z in culprits else look, size) for z in row)
        )
    return diagram
