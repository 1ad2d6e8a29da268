"""Live views of diagrams start without the libraries that are slow to load, or missing in a browser."""

import subprocess
import sys

import selene_arm as arm

LIVE_VIEWS = """
import sys
import selene_arm as arm
from selene_arm.algorithms.dic_trace import trace_dic
from selene_arm.algorithms.son_trace import trace_son
from selene_arm.core.baskets import Baskets
from selene_arm.results.contingency import ContingencyTable
from selene_arm.widgets import algorithm_views as views, fewer_passes
from selene_arm.widgets.basket_keys import compare_keys
from selene_arm.widgets.contingency_explorer import explore_contingency
from selene_arm.widgets.utility_lattice import explore_utility

db = [tuple(basket) for basket in "abc abcd ac ab bc abc".split()]
for view in (
    views.step_through_hash_tree([("a", "b"), ("b", "c")], ["a", "b"]),
    views.explore_buckets(db, 0.5, n_buckets=[3, 50]),
    views.step_through_eclat(db, 0.5),
    views.step_through_fp_tree(db, 0.5),
    views.step_through_fp_growth(db, 0.5),
    fewer_passes.step_through_son(trace_son(db, 0.5)),
    fewer_passes.step_through_dic(trace_dic(db, 0.5)),
    fewer_passes.explore_partitions(db, 0.5),
    fewer_passes.explore_blocks(db, 0.5),
    fewer_passes.explore_border(db, 0.5),
    arm.build_rule(db),
    arm.explore_growth(),
    arm.explore_cross_check(db, lambda minconf: [], 0.5),
    compare_keys({"a visit": Baskets.of(db)}, [(("a",), ("b",))]),
    explore_contingency(ContingencyTable(1, 2, 3, 4)),
    explore_utility([{"gin": 20, "lime": 1}], 5),
):
    assert view._repr_mimebundle_()[0]["text/plain"] == view.still().caption
print(sorted({"matplotlib", "pandas", "numba", "scipy"} & set(sys.modules)))
"""


def test_live_diagrams_load_no_heavy_library():
    done = subprocess.run([sys.executable, "-c", LIVE_VIEWS], capture_output=True, text=True, check=False)
    assert done.stdout.strip() == "[]", done.stderr


IN_A_PAGE = """
import sys
lacking = "ipywidgets anywidget traitlets psutil matplotlib networkx scipy pandas pyarrow numba"
sys.modules.update(dict.fromkeys(lacking.split()))
import selene_arm as arm
from tests.views.acting import send, text_of

db = arm.datasets.grocery()
playground = arm.playground(db, 0.4)
playground.lattice.min_support = 0.6
assert "2 baskets" in send(playground, "redraw", "{}", baskets="a, b\\na")["html"]
for view in (arm.predict_lattice(db, 0.4), arm.widgets.explore_contingency(arm.ContingencyTable(1, 2, 3, 4))):
    assert "svg" in view.html()
assert arm.draw_itemset_lattice(db, min_support=0.4).svg()

explorer = arm.explore_rules()
explorer.open("mine.csv", b"tea,jam\\nrye,oat\\n" * 40)
send(explorer, "held_out", "on")
for name in ("scatter", "network", "matrix"):
    assert "<circle" in send(explorer, "view", name)["html"]
send(explorer, "rule", 0)
assert "confirm 4 of them" in text_of(explorer) and "fisher_p" in text_of(explorer)
assert send(explorer, "save", ".csv")["download"] and send(explorer, "save", ".xlsx")["download"]
"""


def test_views_work_with_the_libraries_that_a_page_has():
    done = subprocess.run([sys.executable, "-c", IN_A_PAGE], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_shown_source_gives_its_markdown_as_data():
    assert arm.show_source(arm.merge_itemsets).data.startswith("```python\ndef merge_itemsets(")
