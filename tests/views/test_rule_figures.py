from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from matplotlib.figure import Figure

import selene_arm as arm
from selene_arm.figures.contingency import draw_groups
from selene_arm.figures.contingency_table import mosaic_diagram
from selene_arm.figures.item_frequencies import draw_item_frequencies
from selene_arm.figures.rule_network_layout import BOX_HEIGHT, BOX_WIDTH, network_chart
from selene_arm.figures.rule_plot_layout import SHADES, matrix_chart, scatter_chart
from selene_arm.figures.rule_plots import draw_rule_matrix, draw_rule_network, draw_rule_scatter
from selene_arm.results.contingency import ContingencyTable
from selene_arm.widgets.contingency_explorer import explore_contingency

every_plot = pytest.mark.parametrize("draw", [draw_rule_scatter, draw_rule_network, draw_rule_matrix])


@pytest.fixture(scope="module")
def many():
    return arm.association_rules(arm.datasets.titanic(), min_count=1, min_confidence=0)


@every_plot
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("db", "by"),
    [([("$5 $off", "<b>")] * 2, "conviction"), ([("$5 $off", "<b>"), ("<b>",), ()], "odds_ratio")],
)
def test_plots_keep_odd_names_and_survive_undefined_measures(draw, db, by, tmp_path):
    draw(arm.association_rules(db, min_count=1), by).savefig(tmp_path / "plot.svg")
    assert "$5 $off" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


@every_plot
def test_plots_use_given_axes_and_explain_what_they_cannot_draw(draw, many):
    ax = Figure().add_subplot()
    assert draw(many, ax=ax) is ax.figure and ax.collections
    assert "filter less" in draw(many.filter(min_lift=1000)).alt
    with pytest.raises(TypeError, match="association_rules"):
        draw(arm.datasets.grocery())


def test_the_scatter_is_support_against_confidence(many):
    offsets = draw_rule_scatter(many).axes[0].collections[0].get_offsets()
    assert offsets.tolist()[::-1] == [[rule.support, rule.confidence] for rule in many]


def test_a_thinned_scatter_keeps_the_best_rule_and_the_shape(many):
    chart = scatter_chart(many, "leverage", most_dots=150)
    assert 30 < len(chart.positions) <= 150
    assert chart.dotted[0] == many.top(1, "leverage")[0]
    assert chart.ys.min() < 0.1 and chart.ys.max() > 0.9
    chart = scatter_chart(many.filter(min_lift=1), "leverage", most_dots=150)
    colours, key = chart.shading()
    assert colours == sorted(colours, key=SHADES.index) and len(key) == len(SHADES)


def test_a_matrix_dot_stands_for_its_group(many):
    def group(rule):
        return tuple(min(side, key=lambda item: (sold[item], item)) for side in rule)

    sold = Counter(item for basket in many.baskets for item in basket)
    chart = matrix_chart(many, "lift")
    assert dict(zip(map(group, chart.dotted), chart.stands_for, strict=True)) == Counter(map(group, many))
    for rule, column, row in zip(chart.dotted, chart.xs, chart.ys, strict=True):
        assert rule == next(other for other in many if group(other) == group(rule))
        assert group(rule) == (chart.y.ticks[row].rstrip(" +"), chart.x.ticks[column].rstrip(" +"))


@pytest.mark.parametrize("db", [arm.datasets.titanic(), [(i, i + 100) for i in range(40)]])
def test_nothing_in_a_network_overlaps(db):
    chart = network_chart(arm.association_rules(db, min_count=1).merge_mirrors(), "lift", 60)
    centres, dots = [box.frame[:2] for box in chart.nodes], list(zip(chart.xs, chart.ys, strict=True))
    assert all(
        (np.abs(np.subtract(a, b)) > (BOX_WIDTH, BOX_HEIGHT)).any() for a, b in combinations(centres, 2)
    )
    assert all(np.hypot(*np.subtract(a, b)) > 2 * chart.radii.max() for a, b in combinations(dots, 2))
    assert all(
        abs(dot[1] - centre[1]) > BOX_HEIGHT / 2 + chart.radii.max() for dot in dots for centre in centres
    )
    for rule, (lines, arrows, heads) in zip(chart.dotted, chart.links, strict=True):
        assert len(lines.polylines) == len(rule.antecedent)
        assert len(arrows.polylines) == len(heads.polygons) == len(rule.consequent)
        for start, end in (step for line in [*lines.polylines, *arrows.polylines] for step in pairwise(line)):
            inside = np.abs(np.linspace(start, end, 200)[:, np.newaxis] - centres)
            assert not (inside < (BOX_WIDTH / 2 - 0.1, BOX_HEIGHT / 2 - 0.1)).all(axis=2).any()


def test_item_frequencies():
    best, tail = draw_item_frequencies(arm.datasets.grocery(), 0.4).axes
    assert [bar.get_width() for bar in best.patches] == [0.8, 0.8, 0.8, 0.6, 0.4, 0.2]
    assert tail.get_legend().get_texts()[0].get_text() == "minsup 0.4: 5 are frequent"


def test_simpsons_paradox_of_tan_et_al():
    groups = {"students": ContingencyTable(1, 9, 4, 30), "adults": ContingencyTable(98, 72, 50, 36)}
    heights = [bar.get_height() for bar in draw_groups(groups).axes[0].patches]
    assert heights == [1 / 10, 98 / 170, 99 / 180, 4 / 34, 50 / 86, 54 / 120]


def test_the_contingency_table_follows_its_sliders():
    explorer = explore_contingency(ContingencyTable(150, 50, 650, 150, "tea", "<b>"))
    assert "0.938" in explorer.html() and "<b>" not in explorer.html()
    explorer.sliders["neither"].value = 100_000
    assert explorer.table.cells == (150, 50, 650, 100_000) and ">94.5<" in explorer.html()
    assert "none" in mosaic_diagram(ContingencyTable(0, 0, 0, 0)).caption
