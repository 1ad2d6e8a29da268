"""The pictures of lesson 15."""

import pytest

import selene_arm as arm
from selene_arm.figures.shapes import Box, Region
from selene_arm.figures.style import Look
from tests import oracle

DB = arm.datasets.grocery()
PRICES = {"bread": 2, "cereal": 4, "cheese": 6, "eggs": 3, "milk": 1, "yogurt": 2}


def boxes(diagram, look):
    return [shape.lines for shape in diagram.shapes if isinstance(shape, Box) and shape.look is look]


@pytest.mark.parametrize(
    ("choice", "bound", "found", "lost"), [(0, 6, 12, 0), (1, 7, 0, 5), (2, 3, 2, 5), (3, 3, 7, 0)]
)
def test_each_entry_of_the_menu_shows_what_it_finds_and_loses(choice, bound, found, lost):
    view = arm.explore_constraint(DB, PRICES, min_count=2)
    view.constraint, view.bound = choice, bound
    diagram = view.drawing()
    assert (len(boxes(diagram, Look.FREQUENT)), len(boxes(diagram, Look.ALARM))) == (found, lost)


def test_the_second_region_goes_when_the_budget_allows_everything():
    view = arm.explore_constraint(DB, PRICES, "sum <= 6", min_count=2)
    assert view.drawing().shapes[0].polygons
    view.bound = 13
    assert not view.drawing().shapes[0].polygons


def test_a_region_is_drawn_round_each_closed_set_that_has_company():
    record = arm.trace_closed(oracle.letters("ABDE BCE ABDE ABCE ABCDE BCD"), min_count=3)
    diagram = arm.figures.same_baskets_diagram(record)
    regions = [shape for shape in diagram.shapes if isinstance(shape, Region) and shape.polygons]
    assert len({region.id for region in regions} - {""}) == len(regions)  # or a phone would hide them
    assert sorted(len(region.polygons) for region in regions) == [2, 2, 2, 2, 4, 6]
    assert sorted(lines[0] for lines in boxes(diagram, Look.CANDIDATE)) == [
        "A",
        "AD",
        "C",
        "CE",
        "D",
        "DE",
        "E",
    ]


def test_regions_need_a_frequent_itemset():
    with pytest.raises(ValueError, match="Lower the threshold"):
        arm.widgets.explore_same_baskets(DB, min_count=5)


def test_a_starting_bound_of_zero_has_a_picture_of_its_own():
    view = arm.explore_constraint(DB, PRICES, "range <= 0", min_count=2)
    assert "range ≤ 0 counts 7 candidates" in view.standalone_html().replace("\\u2264", "≤")
    assert view.scene["timelines"][-1]["until"][0] == 0
