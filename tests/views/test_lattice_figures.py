from collections import Counter
from itertools import combinations
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import selene_arm as arm
from selene_arm.figures.attempt_lattice import attempt_diagram
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.itemset_lattice import itemset_lattice_diagram
from selene_arm.figures.rule_lattice import rule_lattice_diagram
from selene_arm.figures.shapes import Box, Lines
from selene_arm.figures.style import Look
from selene_arm.figures.text_size import text_width

GROCERY = arm.datasets.grocery()
LONG = [
    "organic whole milk 1 litre",
    "organic whole milk 2 litres",
    "WHITE HANGING HEART T-LIGHT HOLDER",
    "x",
]


@pytest.fixture
def diagrams(monkeypatch):
    """Makes each draw_* return its diagram, which a test can read."""
    monkeypatch.setattr(Diagram, "figure", lambda diagram, ax=None: diagram)


def nodes(diagram):
    return [shape for shape in diagram.shapes if isinstance(shape, Box)]


def looks(diagram):
    return Counter(box.look for box in nodes(diagram))


def shape(diagram, ending):
    (found,) = (shape for shape in diagram.shapes if shape.id.endswith(ending))
    return found


def covered(diagram, ending):
    """The boxes that lie in a region."""
    rectangles = shape(diagram, ending).polygons
    return [
        box
        for box in nodes(diagram)
        if any(x0 < box.frame.x < x1 and y0 < box.frame.y < y1 for (x0, y0), _, (x1, y1), _ in rectangles)
    ]


def test_the_four_fates(diagrams):
    assert looks(arm.draw_itemset_lattice(GROCERY, 0.4)) == {
        Look.FREQUENT: 17,
        Look.RARE: 4,
        Look.NEVER_GENERATED: 42,
    }
    assert looks(arm.draw_itemset_lattice(GROCERY, 0.4, join="any_item"))[Look.PRUNED] == 9


def test_rule_fates(diagrams):
    figure = arm.draw_rule_lattice(GROCERY, ("cheese", "milk", "yogurt"), min_confidence=0.75)
    assert looks(figure) == {Look.CHOSEN: 1, Look.FREQUENT: 3, Look.RARE: 1, Look.PRUNED: 2}
    (weak,) = (box for box in nodes(figure) if box.look is Look.RARE)
    assert weak.lines == ["milk, yogurt", "→ cheese", "2/3 = 0.667 ✗"]


def test_figures_with_no_data(diagrams):
    items = list("ABCDE")
    assert looks(arm.draw_itemset_lattice(items=items, subsets_of=list("BCDE")))[Look.LIGHT] == 14
    assert looks(arm.draw_itemset_lattice(items=items, supersets_of=list("AB")))[Look.NEVER_GENERATED] == 7
    assert looks(arm.draw_rule_lattice(weak=(list("BCD"), ["A"])))[Look.PRUNED] == 6


@pytest.mark.parametrize("min_count", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("folded", [False, True])
def test_the_shading_covers_just_the_uncounted(min_count, folded):
    diagram = itemset_lattice_diagram(arm.trace_apriori(GROCERY, min_count=min_count), folded=folded)
    uncounted = [box for box in nodes(diagram) if box.look in (Look.PRUNED, Look.NEVER_GENERATED)]
    assert covered(diagram, "-pruned") == uncounted
    assert covered(diagram, "-kept") == [box for box in nodes(diagram) if box.look is Look.FREQUENT]


@pytest.mark.parametrize(("min_confidence", "untested", "strong"), [(0.3, 0, 11), (0.5, 4, 6), (0.75, 10, 1)])
def test_the_shading_covers_just_the_untested_rules(min_confidence, untested, strong):
    diagram = rule_lattice_diagram(arm.trace_rules(GROCERY, GROCERY[3], min_confidence))
    assert [box.look for box in covered(diagram, "-pruned")] == [Look.PRUNED] * untested
    assert [box.look for box in covered(diagram, "-kept")] == [Look.CHOSEN] + [Look.FREQUENT] * strong


@pytest.mark.parametrize(
    ("draw", "n_lines"),
    [
        (lambda: arm.draw_itemset_lattice(GROCERY, 0.4), 5 + 4 + 4 + 3),
        (lambda: arm.draw_itemset_lattice(items=list("ABCDEFGH"), supersets_of=("A", "B")), 6),
        (lambda: arm.draw_rule_lattice(weak=(list("BCD"), ["A"])), 3),
    ],
)
def test_the_strongest_lines_lead_into_the_pruned_region(diagrams, draw, n_lines):
    diagram = draw()
    drawn = [shape for shape in diagram.shapes if isinstance(shape, Lines) and shape.polylines]
    strongest = shape(diagram, "-rules-out")
    assert all(lines.pen.width < strongest.pen.width for lines in drawn if lines is not strongest)
    assert len(strongest.polylines) == n_lines
    assert diagram.shapes.index(strongest) > diagram.shapes.index(shape(diagram, "-pruned"))


def test_a_blank_lattice_gives_nothing_away():
    itemsets, rules = (
        [itemset_lattice_diagram(arm.trace_apriori(GROCERY, min_count=n), blank=True) for n in (1, 3)],
        [rule_lattice_diagram(arm.trace_rules(GROCERY, GROCERY[3], c), blank=True) for c in (0.1, 0.9)],
    )
    for first, second in (itemsets, rules):
        assert first.svg() == second.svg() and set(looks(first)) == {Look.PLAIN}
        assert not any(box.lines[-1] for box in nodes(first))


def test_an_attempt_shows_what_was_counted_in_vain_and_what_was_missed():
    trace = arm.trace_apriori(db := arm.datasets.all_electronics(), min_count=2)
    returned = trace.frequent.keys() - {(1, 2, 5)} | {(3, 5)}
    diagram = attempt_diagram(db, 2, [*trace.counts, (1, 3, 5), (2, 3, 4)], returned)
    odd = {"".join(box.lines) for box in nodes(diagram) if box.lines[-1][-1:] in ("!", "?", "–")}
    assert odd == {"1351!", "2340!", "1252?", "351–"}
    assert "2 itemsets counted in vain, 1 missed, and 1 returned" in diagram.caption


@pytest.mark.parametrize(
    "draw",
    [
        lambda: arm.draw_itemset_lattice(GROCERY, 0.2),
        lambda: arm.draw_itemset_lattice([["a"]], 1),
        lambda: arm.draw_itemset_lattice([[*LONG, "y", "z"]] * 12345, 0.5),
        lambda: arm.draw_itemset_lattice([[f"item {i}" for i in range(8)]] * 200, 0.5),
        lambda: arm.draw_itemset_lattice(GROCERY, 0.4, folded=True),
        lambda: arm.draw_rule_lattice(GROCERY, GROCERY[3], 0.3),
        lambda: arm.draw_rule_lattice([LONG] * 1234, LONG),
        lambda: arm.draw_rule_lattice([arm.unique_items(GROCERY)], arm.unique_items(GROCERY)),
        lambda: arm.draw_itemset_lattice([[f"{LONG[2]} {i}", *LONG] for i in range(30)], min_count=1),
    ],
)
def test_nothing_overlaps_or_is_clipped(diagrams, draw):
    diagram = draw()
    for a, b in combinations((box.frame for box in nodes(diagram)), 2):
        assert abs(a.x - b.x) >= (a.width + b.width) / 2 or abs(a.y - b.y) >= (a.height + b.height) / 2
    for box in nodes(diagram):
        assert 0 < box.frame.left < diagram.width - box.frame.width
        assert all(text_width(text.text, text.bold) * text.size <= box.frame.width for text in box.texts())


def test_more_items_than_letters_keep_names_of_their_own():
    record = arm.trace_closed([[f"{LONG[2]} {i}"] for i in range(30)], min_count=1)
    assert len({box.lines[0] for box in nodes(arm.figures.same_baskets_diagram(record))}) == 30


def test_a_lattice_goes_on_the_callers_axes():
    ax = Figure(figsize=(6, 4)).add_subplot()
    assert arm.draw_itemset_lattice(GROCERY, 0.4, ax=ax) is ax.figure
    assert arm.unique_items(GROCERY) <= {text.get_text() for text in ax.findobj(Text)}


def test_grocery_names_are_whole_and_large(diagrams):
    texts = [text for box in nodes(arm.draw_itemset_lattice(GROCERY, 0.4)) for text in box.texts()]
    assert arm.unique_items(GROCERY) <= {text.text for text in texts}
    assert min(text.size for text in texts) >= 12


@pytest.mark.filterwarnings("ignore:Glyph")  # on a machine with no Chinese font
def test_item_names_stay_text(tmp_path):
    names = {"<b>", "$5 $off", "牛奶"}
    arm.draw_itemset_lattice([names], 1).savefig(tmp_path / "lattice.svg")
    assert names <= set(ElementTree.parse(tmp_path / "lattice.svg").getroot().itertext())


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_saving(tmp_path, suffix, start):
    arm.draw_itemset_lattice(arm.datasets.abc(), 0.4).savefig(path := tmp_path / f"lattice.{suffix}")
    assert path.read_bytes().startswith(start)


def test_svg_is_repeatable():
    first, second = (itemset_lattice_diagram(arm.trace_apriori(GROCERY, 0.4)).svg() for _ in range(2))
    assert first == second


def test_too_many_items(diagrams):
    db = [list("abcdefghi"), list("abc")]
    with pytest.raises(ValueError, match=r"up to 8 items.*items=\['a', 'b', 'c'"):
        arm.draw_itemset_lattice(db, 0.5, folded=False)
    assert len(nodes(arm.draw_itemset_lattice(db, 0.5, items=["a", "i"]))) == 3
    with pytest.raises(ValueError, match="'z' is in none of the baskets"):
        arm.draw_itemset_lattice(db, 0.5, items=["a", "z"])


def test_threshold_map():
    figure = arm.draw_threshold_map(GROCERY, [0.4], [0.5, 0.6, 0.75, 1])
    assert [text.get_text() for text in figure.axes[0].texts] == ["40", "27", "15", "8"]
