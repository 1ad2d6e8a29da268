import json
import subprocess
import sys

import nbformat
import pytest

import selene_arm as arm
from selene_arm.cli import main
from selene_arm.practice.homework.assignment import Assignment
from tests.grading.course import assign


@pytest.fixture(scope="module")
def every_kind(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hw")
    return folder, assign(folder, "--kinds", *arm.question_kinds(), "--exercises=04.5", "--seed=1")


def run_cells(folder, student):
    notebook = nbformat.read(folder / "homework.ipynb", 4)
    nbformat.validate(notebook)
    first, *others = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    assert first == 'student = "..."'
    exec("\n".join(others), names := {"student": student})
    return names


@pytest.mark.slow
def test_the_notebook_shows_the_questions_that_are_graded(every_kind):
    folder, assignment = every_kind
    homework = run_cells(folder, " S12 ")["homework"]
    for number, question in enumerate(assignment.questions_for("s12"), 1):
        assert repr(homework.question(number)) == repr(question)
    with pytest.raises(ValueError, match="student id in the first cell") as raised:
        run_cells(folder, "...")
    assert raised.value._render_traceback_() == [str(raised.value)]  # all that a notebook shows of it


def test_reading_back_gives_no_verdict(every_kind):
    folder, assignment = every_kind
    homework = run_cells(folder, "s12")["homework"]
    for number, question in enumerate(assignment.questions_for("s12"), 1):
        wrong = {p.label: p.write(p.mistakes[p.traps[0]]) if p.traps else p.answer for p in question.parts}
        right, mistaken = homework.read(number, question.answers()), homework.read(number, wrong)
        assert right.caption == mistaken.caption and "All of it is understood" in right.caption
        assert [note for *_, note in mistaken.rows if note] == []
    assert "not understood" in homework.read(1, "Support: lots").caption


def test_students_get_different_questions_of_equal_work(every_kind):
    for questions in zip(*(every_kind[1].questions_for(n) for n in range(12)), strict=True):
        works = [question.work for question in questions]
        assert max(works) <= 1.2 * min(works)
        assert len(set(map(repr, questions))) >= 10


def test_an_exercise_brings_those_that_it_calls(every_kind):
    assert [(e.name, e.marks) for e in every_kind[1].exercises] == [("4.3", 0), ("4.4", 0), ("4.5", 5)]
    assert "combinations(sorted" not in (every_kind[0] / "homework.ipynb").read_text()


def test_a_backslash_in_an_answer_stays_one(every_kind):
    cells = nbformat.read(every_kind[0] / "homework.ipynb", 4).cells
    empty = next(cell.source for cell in cells if cell.source.startswith("answer_1"))
    exec(empty.replace(": ", r": a \to d", 1).rpartition("\n")[0], names := {})
    assert r"a \to d" in names["answer_1"]


def test_changed_settings_are_refused(every_kind):
    data = json.loads((every_kind[0] / "assignment.json").read_text())
    assert Assignment.from_data(data).to_data() == every_kind[1].to_data()
    apriori = next(question for question in data["questions"] if question["kind"] == "apriori")
    for changed in ({"version": 3}, {"questions": [apriori | {"difficulty": "easy"}]}):
        with pytest.raises(ValueError, match="another release"):
            Assignment.from_data(data | changed)


def test_the_students_side_loads_no_heavy_library():
    code = (
        "import sys, selene_arm.practice.homework.student, selene_arm.practice.homework.notebook;"
        "assert not {'pandas', 'nbformat', 'matplotlib', 'psutil'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "arguments, message",
    [
        ([], "Say what to set"),
        (["--kinds", "apriory"], "Did you mean 'apriori'?"),
        (["--kinds", "apriori:lots"], "should be the marks"),
        (["--exercises", "4.19"], "There is no exercise"),
        (["--exercises", "none.py"], "There is no file"),
    ],
)
def test_bad_arguments_write_nothing(tmp_path, capsys, arguments, message):
    assert main(["assign", *arguments, "--out", str(tmp_path / "hw")]) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "hw").exists()


def test_a_homework_is_not_replaced_by_accident(tmp_path, capsys):
    command = ["assign", "--kinds", "rules:4,", "measures", "--out", str(tmp_path)]
    assert main(command) == 0 and "(14 marks)" in capsys.readouterr().out
    assert main(command) == 1 and "--overwrite" in capsys.readouterr().err


def test_a_lecturers_exercise_is_checked_as_it_is_written():
    def halves(n):
        """Return both halves."""
        return [n / 2, 1 / n]

    for cases, message in (
        ([2], "tuple of arguments"),
        ([(range(2),)], "can hold only"),
        ([(0,)], "ZeroDiv"),
    ):
        with pytest.raises(ValueError, match=message):
            arm.code_exercise(cases)(halves)
    judge = arm.code_exercise([(3,), (4,)])(halves)._selene_arm_exercise.judge
    assert judge(lambda n: (n * 0.5, 1 - (n - 1) / n)).correct
    assert not judge(lambda n: [1 / n, n / 2]).correct


def test_an_exercise_may_count_an_item_called_foreign():
    def counts(items):
        """Count each."""
        return {item: items.count(item) for item in items}

    assert arm.code_exercise([(["foreign", "home"],)])(counts) is counts
