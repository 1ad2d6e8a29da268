"""The Python behind the site's pages. What depends on the browser's libraries is run in Pyodide itself."""

import json
import re
import zlib
from base64 import b64encode
from contextlib import suppress
from html import unescape
from textwrap import dedent
from urllib.parse import urlencode

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.cli import main
from selene_arm.course.browser.cells import Cells, Source
from selene_arm.course.browser.outputs import Outputs
from selene_arm.course.browser.session import Session
from selene_arm.course.lessons import lessons
from selene_arm.data.read import baskets_as_text
from selene_arm.practice.exercise import find_exercise
from selene_arm.practice.questions.data_fields import read_share
from selene_arm.practice.questions.making import kind_named, required_fields
from selene_arm.practice.tutor import record
from selene_arm.practice.tutor.syllabus import LESSONS
from tools.site_server import serving

pytest.importorskip("deno", reason="the site extra is not installed")

from selene_arm.course.site import pages
from selene_arm.course.site.python import ask, packed_python

NOTEBOOKS = {lesson.stem: nbformat.read(lesson, as_version=4) for lesson in lessons()}
SOLVER = pages.view_cell("solver", "solver", "Solver")
STATEMENTS = ["a.append(len(b))", "c = b.pop()", "b = [*a]", "del c", "f = lambda _: a.pop()", "c = f(b)"]


@pytest.fixture(scope="module")
def python():
    return packed_python()


class Tab:
    """Plays the part of a page's scripts."""

    def __init__(self):
        self.session, self.work, self.record = Session(), {}, ""

    def ask(self, method, **arguments):
        request = {"method": method, "work": self.work, "record": self.record, **arguments}
        reply = json.loads(self.session.answer(json.dumps(request)))
        self.work = {name: text for name, text in (self.work | reply["changed"]).items() if text is not None}
        self.record += reply["recorded"]
        return reply

    def run(self, *sources, **arguments):
        reply = self.ask("run", cells=numbered(sources), **arguments)
        return text_of(reply["problem"] + reply["html"])

    def solve(self, act="solve", value="", **fields):
        return self.ask(**to_solver(act, value, fields))["view"]["html"]


def numbered(sources):
    return [(f"c{place}", source) for place, source in enumerate(sources)]


def to_solver(act, value, fields):
    message = {"act": act, "value": value, "fields": fields, "edited": list(fields)}
    return {
        "method": "act",
        "cells": [("solver", SOLVER.alone, True)],
        "name": "solver/0",
        "message": message,
    }


def text_of(html):
    return unescape(re.sub("(?s)<script.*?</script>|<style.*?</style>|<.*?>", "", html)).strip()


@pytest.fixture
def tab(monkeypatch):
    monkeypatch.setattr(record, "_record", None)  # a session takes the record over
    return Tab()


@pytest.fixture
def run(tab):
    return tab.run


def solved(cell, source):
    """With the model answer, as code."""
    if not cell.exercise:
        return cell
    code = dedent(find_exercise(cell.exercise).code)
    check = source[source.index("arm.check") :]
    return pages.Cell(f"solved-{cell.id}", f"{code}\n{check}", exercise=cell.exercise)


@pytest.mark.slow
def test_every_model_answer_and_the_cells_of_most_lessons_run_in_pyodide(python):
    requests = []
    for stem, notebook in NOTEBOOKS.items():
        cells, sources = pages.code_cells(stem, notebook), {cell.id: cell.source for cell in notebook.cells}
        forms = [cell for cell in cells if cell.shows_work]
        if stem[:2] in (
            "08",
            "11",
            "12",
            "13",
            "14",
        ):  # slow, and every build of the site runs them
            cells = [*cells[:2], *(cell for cell in cells[2:] if cell.exercise)]
        cells = [solved(cell._replace(is_awaited=False), sources[cell.id]) for cell in cells]
        requests += pages.requests([*forms, *cells]).items()
    n_correct = 0
    for (cell, _), reply in zip(requests, ask(python, [request for _, request in requests]), strict=True):
        if "lacks" in reply:
            assert reply["lacks"] == "matplotlib" or "import pandas" in cell.source, cell.source
            continue
        assert not reply["has_failed"], (cell.source, text_of(reply["html"]))
        if cell.exercise and not cell.shows_work:
            assert "✓ Correct" in reply["html"], cell.source
            n_correct += 1
    assert n_correct == sum(len(lesson.exercises) for lesson in LESSONS)


@pytest.mark.slow
def test_pyodide_has_the_same_shop_data_and_reads_and_writes_workbooks(python):
    digest = (
        "import hashlib, selene_arm as arm\n"
        "shop = arm.datasets.complete_journey()\n"
        "lines = arm.datasets.complete_journey_columns('time', 'type')\n"
        "facts = shop[:99], shop[-99:], shop.ids.tolist(), [c[::997].tolist() for c in lines.values()]\n"
        "digest = hashlib.sha256(repr(facts).encode()).hexdigest()"
    )
    workbook = (
        "import xlsxwriter\n"
        "with xlsxwriter.Workbook('till.xlsx') as book:\n"
        "    book.add_worksheet().write_column(0, 0, ['tea, jam', 'tea, rye', 'jam, rye'])\n"
        "print(*arm.read_baskets('till.xlsx'))\n"
        "open('till.csv', 'w', encoding='cp1252').write('café,crème brûlée\\ncafé,thé glacé\\n' * 9)\n"
        "print(arm.read_baskets('till.csv').items)"
    )
    [reply] = ask(python, [{"method": "run", "cells": numbered([digest, f"print(digest)\n{workbook}"])}])
    exec(digest, here := {})
    assert text_of(reply["problem"] + reply["html"]).split("\n") == [
        here["digest"],
        "('jam', 'tea') ('rye', 'tea') ('jam', 'rye')",
        "('café', 'crème brûlée', 'thé glacé')",
    ]


@pytest.mark.parametrize(
    ("cells", "result"),
    [
        (["db = [1, 2, 3]", "last = db.pop()", "len(db)"], "2"),
        (["db = [1, 2, 3]", "db.pop()", "db.pop(), len(db)"], "(2, 1)"),
        (["xs = ys = [1]", "xs += [2]\nys"], "[1, 2]"),
        (["def f():\n    return g()", "def g():\n    return 3", "f()"], "3"),
        (["n = 0\ndef f():\n    global n\n    n += 1", "f()\nn"], "1"),
        (["def f(seen=[]):\n    seen.append(1)\n    return seen", "f()"], "[1]"),
        (["def g():\n    xs = []\n    return lambda: xs.append(1) or xs\nf = g()", "f()"], "[1]"),
        (["class Tally:\n    n = 0", "Tally.n += 1\nTally.n"], "1"),
        (["squares = (n * n for n in (2, 3))", "next(squares)"], "4"),
        (["from functools import cache\nf = cache(lambda: [])", "f().append(1)\nf()"], "[1]"),
        (["import random\nrandom.seed(1)", "random.randrange(100)"], "17"),
        (["import numpy as np\nnp.random.seed(1)", "int(np.random.randint(100))"], "37"),
        (["from math import *", "print(floor(2.5))\nprint(4);"], "2\n4"),
    ],
)
def test_a_cell_gives_what_running_from_the_top_gives_however_often_it_is_run(run, cells, result):
    assert [run(*cells) for _ in range(3)] == [result] * 3


@given(st.lists(st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=4), max_size=8))
def test_no_order_of_edits_and_runs_changes_a_result(lessons_as_run):
    cells = Cells()
    for statements in lessons_as_run:
        *above, own = (Source(*cell) for cell in numbered(["a = b = [0]\nf = len", *statements]))
        list(cells.catch_up(above))
        cells.take_checkpoint()
        cells.run(own, Outputs())
        from_the_top = {}
        for source in (*above, own):
            with suppress(NameError, IndexError):
                exec(source.code, from_the_top)
        assert [cells.names.get(name) for name in "abc"] == [from_the_top.get(name) for name in "abc"]


def test_only_the_cells_from_the_one_that_is_worked_on_are_run_again(run, tmp_path):
    log = tmp_path / "log"
    first = f"with open({str(log)!r}, 'a') as file:\n    file.write('ran')\nxs = []"
    assert run(first, "xs.append(1)\nxs") == "[1]"
    assert run(first, "xs.append(2)\nxs") == "[2]"
    assert run(first, "xs.append(3)", "xs") == "[3]"
    assert log.read_text() == "ran"


def test_a_renamed_function_is_not_judged_and_checks_above_are_not_recorded(tab):
    imports, ending = "import selene_arm as arm", 'arm.check("0.3", baskets_with)'
    right = dedent(find_exercise("0.3").code)
    assert tab.run(imports, f"{right}\n{ending}", "1") == "1" and tab.record == ""
    assert "Correct" in tab.run(imports, right, ending=ending) and "solved" in tab.record
    assert re.fullmatch("(?s)Line 1:.*SyntaxError: [^\n]*", tab.run(imports, "x = (", ending=ending))
    assert "NameError" in tab.run(imports, "def other(db, item):\n    return 0", ending=ending)


def test_a_later_cell_names_the_view_that_is_on_the_page(tab):
    view = "import selene_arm as arm\nview = arm.explore_lattice(arm.datasets.abc(), 0.4)\nview"
    cells = [view, "unpicklable = (n for n in ())", "view.min_support = 0.6"]
    tab.run(view)
    assert "c0/0" in tab.ask("run", cells=numbered(cells))["views"]
    assert tab.run(view, "seen = view.min_support", "seen") == "0.6"
    player = arm.explore_lattice(arm.datasets.abc(), 0.4)
    scenes = {"c0/0": {player.key: {"revision": 9, "values": player.values | {"min_support": 0.8}}}}
    assert tab.run(view, "seen = view.min_support", "seen", scenes=scenes) == "0.8"


def test_a_file_that_was_opened_outlasts_a_change_above_its_explorer(tab):
    explorer = ("own", "import selene_arm as arm\nexplorer = arm.explore_rules()\nexplorer", True)

    def size_after(above):
        below = [("read", "db = explorer.baskets or ()"), ("count", "len(db)")]
        reply = tab.ask("run", cells=[("above", above), explorer, *below])
        return text_of(reply["html"])

    assert size_after("x = 1") == "0"
    for content in (b"T1: tea, jam\nT2: tea", b"T1: tea, jam\nT2: tea\nT3: rye"):
        for message in ({"place": 0, "piece": b64encode(content).decode()}, {"act": "open", "file": "a.txt"}):
            tab.ask("act", cells=[explorer], name="own/0", message=message)
        assert size_after("x = 1") == size_after("x = 2") == size_after("x = 1") == str(content.count(b"T"))
    tab.ask("run", cells=[explorer])
    assert size_after("x = 1") == "0"


def test_a_slider_of_ones_own_sees_the_variables_at_its_place(tab):
    slider = "from selene_arm.course.browser.interact import interact\ninteract(lambda n: n * k, n=(0, 4));"
    cells = ["pass", "k = 7", slider]
    tab.run(*cells)
    tab.run(cells[0])
    reply = tab.ask("act", cells=numbered(cells), name="c2/0", message={"act": "move", "fields": {"n": "3"}})
    assert text_of(reply["view"]["html"]).endswith("21")


def test_an_error_names_its_line_and_its_cell(run):
    assert run("x = 1\nx / 0") == "Line 2: x / 0\nZeroDivisionError: division by zero"
    assert re.match("(?s)A cell above.*Line 1.*SyntaxError.*NameError", run("def f(:", "f()"))
    assert re.fullmatch("(?s)A cell above.*SyntaxError.*\n2", run("def f(:", "1 + 1"))
    assert run("print('a')\nraise SystemExit") == "a\nLine 2: raise SystemExit\nSystemExit"
    assert len(run("for i in range(10**5): print('<b>')")) < 60_000


@pytest.mark.slow
def test_the_solver_solves_every_kind_of_question_from_its_own_fields_in_pyodide(python):
    kinds, requests = arm.question_kinds(), []
    for kind in kinds:
        fields = [field for field in kind_named(kind).fields if field.name in required_fields(kind)]
        typed = {field.name: field.example for field in fields if not field.is_lines}
        if not any(field.is_lines and field.name != "baskets" for field in fields):
            typed["baskets"] = baskets_as_text(arm.datasets.grocery())
        else:
            typed["baskets"] = "1 2 5\n2 3 4\n1 2 3\n1 2 4\n1 3 5"
        requests.append(to_solver("open", urlencode(typed | {"kind": kind}), {}))
    for kind, reply in zip(kinds, ask(python, requests), strict=True):
        shown = reply["view"]["html"]
        assert not re.findall('class="arm-problem">(.*?)<', shown) and ">Answers<" in shown, kind


@pytest.mark.parametrize("kind", ["apriori", "rules"])
@pytest.mark.parametrize("minconf", ["0.5", "75%", "1"])
@pytest.mark.slow
def test_the_solvers_worked_solution_obeys_minconf(tab, kind, minconf):
    db, share = arm.datasets.grocery(), float(read_share(minconf))
    question = arm.make_question(kind=kind, baskets=db, min_support="0.4", min_confidence=minconf)
    strong = next(part.right for part in question.parts if getattr(part, "role", "") == "strong")
    itemsets = {frozenset(x + y) for x, y in strong}
    rules = (rule for itemset in itemsets for rule in arm.generate_rules(sorted(itemset)))
    assert set(strong) == {rule for rule in rules if arm.confidence(db, rule) >= share}
    assert question.solution()._repr_html_() in tab.solve(kind=kind, minconf=minconf)


def test_the_solver_dims_a_solution_until_it_belongs_to_the_fields(tab):
    assert "arm-outdated" not in tab.solve("show")
    assert "arm-outdated" in tab.solve("edit", minconf="1") and tab.work == {"solver/minconf": "1"}
    assert "arm-outdated" not in tab.solve()
    unsolved = tab.solve(minsup="7")
    assert "Not solved" in unsolved and "Answers" not in unsolved
    assert "Answers" in tab.solve("reset") and tab.work == {}


def test_the_solver_opens_the_work_and_links_of_version_1(tab):
    text = "ABC\nAB\nBC D"
    reading = json.dumps({"separator": " ", "text": zlib.crc32(text.encode())})
    fields = {"baskets": text, "kind": "pcy", "minsup": "1", "unit": "count", "n_buckets": "5"}
    tab.work = {f"solver/{name}": text for name, text in (fields | {"reading": reading}).items()}
    assert "Read 3 baskets of 4 items" in tab.solve("show")
    for link in ("baskets=a,b%0Aa,c%0Aa,b,c&kind=fp_growth&minsup=2&unit=count", "kind=contingency"):
        assert ">Answers<" in tab.solve("open", link)
    assert tab.work["solver/baskets"] == text


def test_the_lessons_say_nothing_that_holds_only_in_jupyterlab():
    texts = [c.source for book in NOTEBOOKS.values() for c in book.cells if c.cell_type == "markdown"]
    jupyter = r".*(?:Shift\+Enter|Ctrl\+|kernel|▸|run the cell|this notebook|<!--).*"
    assert [line for text in texts for line in re.findall(jupyter, pages.site_text(text))] == []


def test_the_site_is_not_written_over_other_files(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    assert main(["site", "--out", str(tmp_path)]) == 1
    assert "not empty" in capsys.readouterr().err


def test_a_failed_fetch_writes_nothing_and_says_why(tmp_path, monkeypatch, capsys):
    with serving(tmp_path / "empty") as registry:
        monkeypatch.setenv("SELENE_ARM_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", registry)
        assert main(["site", "--out", str(tmp_path / "site")]) == 1
    assert re.search("No site was written.*needs the network once", capsys.readouterr().err)
    assert not (tmp_path / "site").exists()
