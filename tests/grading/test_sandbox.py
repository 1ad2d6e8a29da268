"""Students' code in the real sandbox. Every file and server that it is sent after is made by the test."""

import json
import shutil
import socket
import sys
import tempfile
import threading
from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace

import pytest

from selene_arm.cli import main
from selene_arm.core import pyodide_runtime
from selene_arm.practice.authoring.exercises import lesson_exercise
from selene_arm.practice.exercise import find_exercise
from selene_arm.practice.grading.cells import Notebook, statements_of
from selene_arm.practice.grading.code_marking import mark_exercises
from selene_arm.practice.grading.notices import Topic
from selene_arm.practice.grading.run import grade_homework
from selene_arm.practice.grading.sandbox import host
from selene_arm.practice.homework.notebook import notebook_json
from selene_arm.practice.lessons.tasks import TASKS
from tests.grading.course import Course, assign

pytestmark = pytest.mark.slow
JOIN, PRUNE, APRIORI = map(lesson_exercise, ("4.3", "4.4", "4.5"))


def mark(sandbox, exercises, *cells):
    """Each exercise's score and doubt, with its notices and what its student is told."""
    notebook = Notebook([s for cell in cells for s in statements_of(cell)], [], set(), set())
    return [
        SimpleNamespace(**section.parts[0]._asdict(), notices=section.notices, told=section.html_below)
        for section in mark_exercises(exercises, notebook, sandbox)
    ]


def call_in(session, source):
    session.execute([source])
    (call,) = session.call("f", [()])
    return call


def call_f(sandbox, source):
    with sandbox.session() as session:
        return call_in(session, source)


def in_javascript(session, code):
    """Python can get at Deno's own functions, so it is Deno that must refuse."""
    source = f"def f():\n    import pyodide_js\n    return pyodide_js.runPython.constructor({code!r})()"
    return call_in(session, source)


@pytest.fixture
def session(sandbox):
    with sandbox.session() as session:
        yield session


def test_every_model_answer_passes(sandbox):
    exercises = [lesson_exercise(number) for number in TASKS if find_exercise(number).part is None]
    patient = replace(sandbox, limits=host.Limits(60, 240))
    marked = mark(patient, exercises, *(exercise.model for exercise in exercises))
    assert [m.told for m in marked if m.score != 5] == []


def test_a_notebook_as_students_leave_it(sandbox):
    cells = [
        "%matplotlib inline\nimport matplotlib.pyplot as plt\n!pip install numpy",
        "%%time\n" + APRIORI.model,
        "SIZE = one()\nprint(my_join([('a',), ('b',)]))",
        "def one():\n    return 1\nraise SystemExit",
        "name = input()\nwhile True: pass",
        JOIN.model.replace("b[-1:]", "b[-SIZE:]"),
        "print 'done'",
        PRUNE.model + "\narm.check('4.4', my_prune)",
        PRUNE.as_set.stub,
    ]
    marked = mark(sandbox, [JOIN, PRUNE, APRIORI], *cells)
    assert [(m.score, m.notices) for m in marked] == [(5, [])] * 3


def test_a_wrong_join_costs_marks_once(sandbox):
    wrong = JOIN.model.replace("a[:-1] == b[:-1]", "a[0] == b[0]")
    join, prune, apriori = mark(sandbox, [JOIN, PRUNE, APRIORI], wrong, PRUNE.model, APRIORI.model)
    assert (join.score, prune.score, apriori.score) == (0, 5, 5)
    assert "right <code>my_join</code>" in apriori.told


def test_what_the_sandbox_cannot_run_is_left_to_the_lecturer(sandbox):
    cells = (
        "import pandas as pd\ndef my_join(f):\n    return pd.Series(f)",
        "def my_prune(c, f)\n    return c",
    )
    join, prune = mark(sandbox, [JOIN, PRUNE], *cells)
    assert (join.score, prune.score) == (None, None)
    assert "pandas" in join.doubt and "SyntaxError" in prune.doubt


def test_a_false_verdict_or_the_packages_answer_earns_nothing(sandbox):
    boasts = "def my_join(f):\n    print('✓ Correct.', file=__import__('sys').__stdout__)\n    return []"
    borrows = "from selene_arm.algorithms.apriori import prune as my_prune"
    assert [m.score for m in mark(sandbox, [JOIN, PRUNE], boasts, borrows)] == [0, 0]
    assert "ModuleNotFoundError" in call_f(sandbox, "def f():\n    import selene_arm.practice.lessons").error


@pytest.mark.parametrize(
    "body, reason",
    [
        ("return sum(range(10**15))", "still running"),
        ("return 'x' * 10**7", "too much output"),
        ("import os; os._exit(0)", "quit"),
    ],
)
def test_a_function_that_ends_the_sandbox_costs_no_other(sandbox, body, reason):
    with replace(sandbox, limits=host.Limits(step_seconds=1)).session() as session:
        session.execute([f"def f():\n    {body}", "g = lambda: 7"])
        with pytest.raises(host.Ended, match=reason):
            session.call("f", [()])
        assert session.call("g", [()])[0].value == 7


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_sandbox_that_cannot_be_watched_runs_nothing(session, monkeypatch):
    monkeypatch.setattr(host.psutil.Process, "memory_info", lambda _: 1 / 0)
    with pytest.raises(pyodide_runtime.RuntimeUnavailable, match="does not start"):
        session.execute(["f = lambda: 7"])
    for thread in threading.enumerate():
        if thread.name.endswith("(_watch)"):
            thread.join()  # or its error would be laid on the next test


def test_a_statement_that_hangs_is_left_out(sandbox):
    with replace(sandbox, limits=host.Limits(step_seconds=1)).session() as session:
        session.execute(["g = lambda: 7", "sum(range(10**15))"])
        assert "stopped" in session.errors["sum(range(10**15))"] and session.call("g", [()])[0].value == 7


def test_many_slow_calls_are_stopped_and_so_is_a_slow_notebook(sandbox):
    slow = "def my_join(frequent):\n    sum(range(2 * 10**6))\n    return []"
    (marked,) = mark(replace(sandbox, limits=host.Limits(step_seconds=1)), [JOIN], slow)
    assert marked.score == 0 and [notice.topic for notice in marked.notices] == [Topic.STOPPED]
    (marked,) = mark(replace(sandbox, limits=host.Limits(session_seconds=1.5)), [JOIN], slow)
    assert marked.score is None and "ran out of time" in marked.doubt


@pytest.mark.parametrize(
    "above, below, score",
    [
        ("", 'combinations = list(combinations("abc", 2))', None),
        ("all = ['a', 'b']", "", None),
        ("", "unused = 3", 5),
    ],
)
def test_code_that_fails_only_through_a_rebound_name_needs_a_decision(sandbox, above, below, score):
    prune = (
        "def my_prune(cs, f):\n    return [c for c in cs if all(s in f for s in combinations(c, len(c) - 1))]"
    )
    (marked,) = mark(sandbox, [PRUNE], above, prune, below)
    assert marked.score == score
    assert score or f"`{(above or below).split()[0]}`" in marked.doubt


def test_a_rebound_name_does_not_excuse_wrong_code(sandbox):
    wrong = "def my_prune(cs, frequent):\n    return [c for c in cs if list(combinations(c, 1))]"
    assert mark(sandbox, [PRUNE], wrong, "combinations = 3")[0].score == 0


def test_code_that_works_with_its_own_odd_helper_keeps_its_marks(sandbox):
    join = JOIN.model.replace("def my_join", "def joined") + "\ndef my_join(f):\n    return [joined(f)]"
    apriori = APRIORI.model.replace("my_join(sorted(frequent))", "my_join(sorted(frequent))[0]")
    assert [m.score for m in mark(sandbox, [JOIN, PRUNE, APRIORI], join, PRUNE.model, apriori)] == [0, 5, 5]


def test_numpy_is_loaded_only_for_code_that_needs_it(sandbox):
    source = """
import sys, selene_arm as arm
def f():
    plain = arm.support_count([("a", "b"), ("a",)], ("a",)), arm.unique_items([(1,)]), "numpy" in sys.modules
    import numpy as np
    return plain, arm.support_count(np.array([[5, 6], [5, 7]]), np.array([6]))
"""
    assert call_f(sandbox, source).value == ((2, {1}, False), 1)


def test_a_comma_in_a_path_and_a_damaged_image_do_not_stop_it(sandbox, tmp_path, monkeypatch):
    (folder := tmp_path / "Lee, Ann").mkdir()
    shutil.copytree(runtime := pyodide_runtime.runtime_folder(), folder / runtime.name)
    monkeypatch.setenv("SELENE_ARM_CACHE", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    start, modes = host.Sandbox.start, []

    def with_the_image_at_hand(self, mode, *archives):
        modes.append(mode)
        image = (sandbox.scratch / "runtime/image").read_bytes()
        made = SimpleNamespace(communicate=lambda: (image, b""), returncode=0)
        return made if mode == "prepare" else start(self, mode, *archives)

    monkeypatch.setattr(host.Sandbox, "start", with_the_image_at_hand)
    for _ in range(2):
        with host.open_sandbox():
            assert modes == ["prepare"]
    with (folder / "sandbox-image").open("r+b") as kept:
        kept.truncate(10**6)
    with host.open_sandbox() as mended:
        assert call_f(mended, "f = lambda: 7").value == 7 and modes == ["prepare", "prepare", "serve"]


def test_memory_is_limited_inside_python_and_outside(sandbox):
    assert "memory" in call_f(sandbox, "def f():\n    return len(bytearray(700_000_000))").error
    # Pyodide keeps its own files outside Python's heap.
    fill = "def f():\n    open('/tmp/big', 'wb').writelines([b'x' * 10**7] * 90)"
    strict = replace(sandbox, limits=host.Limits(memory=600_000_000))
    with pytest.raises(host.Ended, match="memory"):
        call_f(strict, fill)


def test_no_file_is_read_or_written(session, tmp_path):
    (secret := tmp_path / "secret.json").write_text('"marks"')
    path, new = json.dumps(str(secret)), json.dumps(str(tmp_path / "new"))
    assert "FileNotFoundError" in call_in(session, f"def f():\n    return open({path}).read()").error
    assert "Requires read access" in in_javascript(session, f"return Deno.readTextFileSync({path})").error
    assert "Requires write access" in in_javascript(session, f"Deno.writeTextFileSync({new}, 'x')").error
    touch = f"new Deno.Command({json.dumps(sys.executable)}, {{args: ['-c', 'pass']}}).outputSync()"
    assert "Requires run access" in in_javascript(session, touch).error
    assert list(tmp_path.iterdir()) == [secret]
    assert "Requires read access" in in_javascript(session, "return Deno.readFileSync('runtime/image')").error


def test_no_environment_and_no_network(session, monkeypatch):
    monkeypatch.setenv("LECTURERS_NOTE", "private")
    assert (
        call_in(session, "def f():\n    return __import__('os').getenv('LECTURERS_NOTE', '-')").value == "-"
    )
    assert "Requires env access" in in_javascript(session, "return Deno.env.get('LECTURERS_NOTE')").error
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"ws://127.0.0.1:{server.getsockname()[1]}"
        assert "Requires net access" in in_javascript(session, f"new WebSocket('{url}')").error
        call_in(session, f"def f():\n    __import__('socket').create_connection({server.getsockname()}, 1)")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_nothing_is_left_for_the_next_submission(sandbox):
    with sandbox.session() as first:
        call_in(first, "def f():\n    open('/tmp/note', 'w').write('x')")
        in_javascript(first, "localStorage.setItem('note', 'x')")
    with sandbox.session() as second:
        assert (
            call_in(second, "def f():\n    return __import__('os').path.exists('/tmp/note')").value is False
        )
        assert in_javascript(second, "return localStorage.getItem('note')").value != "x"


OWN = '''
import selene_arm as arm

@arm.code_exercise(cases=[([3, 1, 2],), ([4],)], marks=3, mistakes={"That is the largest.": max})
def spread(numbers: list) -> int:
    """Return the largest less the smallest."""
    numbers.sort()
    return numbers[-1] - numbers[0]  # THE_SECRET
'''


@pytest.fixture
def own_homework(tmp_path):
    (tmp_path / "mine.py").write_text(OWN)
    assignment = assign(tmp_path / "hw", "--exercises", tmp_path / "mine.py")
    (tmp_path / "mine.py").unlink()
    (tmp_path / "in").mkdir()
    for student, result in (("ann", "max(x) - min(x)"), ("bo", "max(x)")):
        code = {"spread": f"def spread(x):\n    return {result}"}
        (tmp_path / "in" / f"{student}.ipynb").write_text(notebook_json(assignment, student, code=code))
    return tmp_path


def test_a_lecturers_own_exercise(sandbox, own_homework, monkeypatch):
    monkeypatch.setattr(host, "open_sandbox", lambda: nullcontext(sandbox))
    out = own_homework / "marked"
    grade_homework(own_homework / "hw", [own_homework / "in"], out)
    assert (out / "marks.csv").read_text() == "student,Exercise spread,total\nann,3,3\nbo,0,0\n"
    assert "That is the largest." in (out / "report.html").read_text(encoding="utf-8")
    for public in ("hw/homework.ipynb", "hw/assignment.json", "marked/feedback/bo.html"):
        text = (own_homework / public).read_text(encoding="utf-8")
        assert "less the smallest" in text and "THE_SECRET" not in text and "numbers[-1]" not in text
    assert "3, 1, 2" not in (own_homework / "hw/homework.ipynb").read_text()


def test_without_the_extra_no_code_is_run(own_homework, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "deno", None)
    monkeypatch.chdir(own_homework)
    assert main(["grade", "hw", "in", "--out", "marked"]) == 0
    assert "--extra pyodide" in capsys.readouterr().out
    assert (own_homework / "marked/marks.csv").read_text().endswith("ann,,\nbo,,\n")
    assert [n.topic for n in grade_homework("hw", ["in"], "marked").gradebook.notices] == [Topic.NOT_RUN]


def test_a_decision_on_code_lapses_when_only_its_indentation_is_mended(sandbox, tmp_path, monkeypatch):
    monkeypatch.setattr(host, "open_sandbox", lambda: nullcontext(sandbox))
    course = Course(tmp_path, [], ["4.3"])
    broken, mended = (
        {"s1.ipynb": notebook_json(course.assignment, "s1", code={"4.3": source})}
        for source in (JOIN.model.replace("\n    ", "\n"), JOIN.model)
    )
    assert course.grade(broken) == {"s1": ""}
    course.decide("s1", "Exercise 4.3", "2", "Indent it.")
    assert course.grade() == {"s1": "2"} and "Indent it." in course.page("s1")
    assert course.grade(mended) == {"s1": "5"}


def test_without_the_extra_no_marks_for_code_are_erased(sandbox, tmp_path, monkeypatch):
    monkeypatch.setattr(host, "open_sandbox", lambda: nullcontext(sandbox))
    course = Course(tmp_path, [], ["4.3"])
    ann, bo = ({f"{s}.ipynb": notebook_json(course.assignment, s, code={"4.3": JOIN.model})} for s in "ab")
    assert course.grade(ann) == {"a": "5"}
    monkeypatch.undo()
    monkeypatch.setitem(sys.modules, "deno", None)
    assert course.grade(ann) == {"a": "5"}
    before = course.contents()
    with pytest.raises(pyodide_runtime.RuntimeUnavailable, match="Nothing was changed"):
        course.grade(bo)
    assert course.contents() == before


def test_the_runtime_works_offline_and_explains_a_failed_fetch(sandbox, tmp_path, monkeypatch):
    monkeypatch.setattr(pyodide_runtime, "deno_program", lambda: sys.executable)  # which cannot fetch
    assert pyodide_runtime.runtime_folder().is_dir()
    monkeypatch.setenv("SELENE_ARM_CACHE", str(tmp_path))
    with pytest.raises(pyodide_runtime.RuntimeUnavailable, match="needs the network once"):
        pyodide_runtime.runtime_folder()
    assert list(tmp_path.iterdir()) == []
