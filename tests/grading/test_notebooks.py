"""What is read from a notebook, and whose it is taken to be. None of this needs the sandbox."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.practice.authoring.exercises import lesson_exercise
from selene_arm.practice.grading.cells import read_notebook, statements_of
from selene_arm.practice.grading.code_marking import mark_exercises
from selene_arm.practice.grading.notices import Topic
from selene_arm.practice.grading.run import grade_homework
from selene_arm.practice.grading.variables import Unknown, values_of
from selene_arm.practice.homework.notebook import GREETING, notebook_json
from tests.grading.course import ANN, MOODLE_ROSTER, Course, assign, zipped


@pytest.mark.slow
def test_model_answers_of_every_kind_earn_every_mark(tmp_path):
    course = Course(tmp_path, arm.question_kinds())
    full = str(10 * len(arm.question_kinds()))
    files = {"a.ipynb": course.right("a"), "b.ipynb": course.right("b")}
    files["c.ipynb"] = notebook_json(course.assignment, "c")
    assert course.grade(files) == {"a": full, "b": full, "c": "0"}
    assert course.listed() == {(Topic.NOT_ATTEMPTED, "c")}


def test_a_neighbours_answers_do_not_serve(course):
    copied = notebook_json(course.assignment, "bo", course.answers("ann"))
    assert course.grade({"bo.ipynb": copied}) != {"bo": "10"}


@pytest.mark.parametrize(
    "cell, value",
    [
        ("x: str = 'a'  # mine", "a"),
        ("  x = 'a'\n  x += 'b'", "ab"),
        ("x = ('a' 'b'\n + 'c')", "abc"),
        (
            "p = 'a'\nx = dict(F1=p)\nx['F2'] = (2,)\nx = {**x, 'F3': set()}",
            {"F1": "a", "F2": (2,), "F3": set()},
        ),
        ("%load_ext autoreload\nlen?\nx = '''\n% a\n!b'''\nif x:\n    !ls", "\n% a\n!b"),
        ("é = 1; x = 'a'", "a"),
        ("x = [7 - 2, 7 + 2, 7 * 2, 7 / 2, -(2 - 7)]", [5, 9, 14, 3.5, 5]),
        ("x = {'a', 'b'} - {'b'} | {'c'}\nx -= {'a'}", {"c"}),
        ("x = {frozenset('a'): -1}\nfor y in [x for x in 'ab']: pass", {frozenset("a"): -1}),
    ],
)
def test_answers_written_in_ordinary_ways(cell, value):
    assert values_of(statements_of(cell))["x"][-1] == value


@pytest.mark.parametrize(
    "cell",
    [
        "x = solve()",
        "x = '\\n'.join(['a', 'b'])",
        "x = 'a'\nprint(x",
        "x = {}\nx.update(F1='a')",
        "x, y = 'a', 'b'",
        "x = 'a'\nif True:\n    x = 'b'",
        "x = []\nx.append('a')",
        "x = '''\nF1: a",
        "x = 'a' * 10**12",
        "x = f'{1:9999999999}'",
        "x = 'a'\n" + "x = x + x\n" * 60,
        "x = " + "[" * 500 + "]" * 500,
    ],
    ids=lambda cell: cell[:20],
)
def test_what_only_running_would_give_is_unknown(cell):
    assert isinstance(values_of(statements_of(cell))["x"][-1], Unknown)


PIECES = [
    "x",
    " = ",
    "\n",
    "  ",
    "'''",
    "'",
    "(",
    ")",
    "%",
    "!",
    "def f",
    ":",
    "1",
    "@",
    "\\",
    "é",
    "\0",
    "\f",
    ";",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_an_answer_above_any_text_is_read_or_reported(cell):
    (value,) = values_of(statements_of(f"answer = 'kept'\n{cell}"))["answer"]
    assert value == "kept" or isinstance(value, Unknown)


def test_nothing_in_a_notebook_is_run_or_believed(course):
    trace = course.folder / "ran"
    notebook = json.loads(course.with_cells("ann", f"open({str(trace)!r}, 'w')"))
    notebook["cells"][-1]["outputs"] = [{"output_type": "stream", "text": "10 of 10 marks."}]
    assert course.grade({"ann.ipynb": json.dumps(notebook)}) == {"ann": "0"}
    assert not trace.exists()


def test_text_that_is_not_understood_is_never_a_zero(course):
    answers = course.answers("ann")[1]
    files = {
        "1.ipynb": course.with_cells("ann", f"answer_1 = {answers | {'Weak': 'the other ones'}!r}"),
        "2.ipynb": course.with_cells("bo", "answer_1 = solve()"),
        "3.ipynb": course.with_cells("cy", ("markdown", "**Strong:** a -> b")),
        "4.ipynb": course.with_cells("di", "answer1 = {'Strong': 'a -> b'}"),
        "5.ipynb": course.with_cells("ed", "answer_1 = 'I think that all are strong'"),
    }
    assert set(course.grade(files).values()) == {""}
    assert course.listed() == {(Topic.TO_DECIDE, student) for student in ("ann", "bo", "cy", "di", "ed")} | {
        (Topic.NOT_UNDERSTOOD, "ed")
    }
    assert course.rows()["ann"]["Q1 Weak"] == "" and float(course.rows()["ann"]["Q1 Strong"]) > 0


def test_the_answer_furthest_down_counts_unless_it_is_empty(course):
    notebook = course.with_cells("ann", f"answer_1 = {course.answers('ann')[1]!r}", "answer_1 = 'Weak: none'")
    assert course.grade({"ann.ipynb": notebook}) == {"ann": "10"}
    assert course.listed() == {(Topic.ANSWERED_TWICE, "ann")}


def test_moodles_export(course):
    files = {
        "Ann Lee_11_assignsubmission_file/homework.ipynb": course.right("s1"),
        "Ann Lee_11_assignsubmission_file/working.pdf": "%PDF",
        "Bo Öst_12_assignsubmission_file_homework (1).ipynb": course.right("s22"),
        "Cy Ng_13_assignsubmission_file_/homework.ipynb": course.right("s3")[:900],
        "Di Roy_14_assignsubmission_file/homework.ipynb": course.right("s1"),
        "Ed Fox_15_assignsubmission_file/all.zip": zipped(
            {"hw.ipynb.txt": course.right("S5"), ".ipynb_checkpoints/hw.ipynb": "", "__MACOSX/hw.ipynb": ""}
        ),
    }
    assert course.grade(files, roster=MOODLE_ROSTER) == {
        "s1": "10",
        "s2": "10",
        "s3": "",
        "s4": "",
        "s5": "10",
        "s6": "",
    }
    assert course.listed() == {
        (Topic.OTHER_FILE, "s1"),
        (Topic.WRONGLY_NAMED, "s2"),
        (Topic.DAMAGED, "s3"),
        (Topic.MISSING, "s3"),
        (Topic.TO_DECIDE, "s4"),
        (Topic.WRONGLY_NAMED, "s4"),
        (Topic.MISSING, "s6"),
    }


def test_canvass_export(course):
    roster = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)
,,,,,Manual Posting
    Points Possible,,,,,10
"Lee, Ann",501,0001,alee,A,3
"Ost, Bo",502,0002,bost,A,4
"Ng, Cy",503,0003,cng,A,4
"Student, Test",504,,f00d,A,
"""
    files = {
        "leeann_LATE_501_9001_homework-1.ipynb": course.right("alee"),
        "anon_Xy3aB_9002_homework.ipynb": course.right("bost"),
        "ngcyril_503_text.html": "<p>See my email</p>",
    }
    assert course.grade(files, roster=roster) == {"alee": "10", "bost": "10", "cng": ""}
    assert course.listed() == {(Topic.DAMAGED, "cng"), (Topic.MISSING, "cng"), (Topic.UPLOAD, "")}


@pytest.mark.parametrize(
    "roster",
    ["ann\nbo ek\n", "Student\nANN\n\nbo ek", "Class of May;\nName;Login\nLee, A;ann\nEk, B;bo ek\n"],
)
def test_rosters_as_people_save_them(course, roster):
    assert course.grade({"x.ipynb": course.right("ann")}, roster=roster) == {"ann": "10", "bo ek": ""}


def test_a_roster_that_holds_no_typed_id_is_read_by_its_heading(course):
    totals = course.grade({"x.ipynb": course.right("s11")}, roster="Name,Student ID\nAnn,s1\nBo,s12\n")
    assert totals == {"s1": "", "s12": "", "s11": "10"}
    assert course.told(Topic.WRONGLY_NAMED) == "s11 is not on the roster. Could it be s1?"


def test_a_mistyped_id_is_no_classmates_and_no_change_of_id(course):
    notebook = json.loads(course.right("s11"))
    notebook["cells"][2]["outputs"] = [{"data": {"text/plain": [GREETING.format("s11")]}}]
    assert course.grade({ANN: json.dumps(notebook)}, roster="Name,ID\nAnn Lee,s1")["s1"] == "10"
    assert "which is not on the roster" in course.told(Topic.WRONGLY_NAMED)


def test_an_id_that_is_computed_is_quoted(course):
    course.grade({"x.ipynb": course.blank("s1").replace('\\"s1\\"', "input()")})
    assert "student = input()" in course.told(Topic.WRONGLY_NAMED)


def test_a_variable_in_a_function_is_no_stray_answer(course):
    assert course.grade({"x.ipynb": course.with_cells("s1", "def f():\n    strong = []")}) == {"s1": "0"}
    assert "no answer in answer_1" in course.told(Topic.NOT_ATTEMPTED)


def test_an_unclear_roster_is_asked_about(course):
    files, roster = {"x.ipynb": course.right("ann")}, "Username,ID number\nal,1\nbo,2\n"
    with pytest.raises(ValueError, match="--id-column"):
        course.grade(files, roster=roster)
    assert course.grade(files, roster=roster, id_column="id number") == {"1": "", "2": "", "ann": "10"}


def test_doubled_damaged_and_nameless_files_in_a_folder(course):
    files = {
        "ann.ipynb": course.right("ann"),
        "ann copy.ipynb": course.right("ann"),
        "bo.ipynb": course.right("bo"),
        "bo old.ipynb": notebook_json(course.assignment, "bo"),
        "cy.ipynb": course.right("cy").replace("seed-1", "seed-2"),
        "who.ipynb": notebook_json(course.assignment),
        "empty.ipynb": "",
        "odd.ipynb": '{"cells": [{"cell_type": "code", "source": [1]}]}',
    }
    (folder := course.folder / "in").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    course.notices = grade_homework(course.folder / "hw", [folder], course.out).gradebook.notices
    assert {student: row["total"] for student, row in course.rows().items() if row["total"]} == {"ann": "10"}
    assert course.listed() >= {
        (Topic.DOUBLED, "bo"),
        (Topic.DAMAGED, "cy"),
        (Topic.WRONGLY_NAMED, "(no id) who.ipynb"),
    }
    assert {n.file for n in course.notices if n.topic is Topic.DAMAGED} == {
        "cy.ipynb",
        "empty.ipynb",
        "odd.ipynb",
    }
    assert course.open_cases() == [("(no id) who.ipynb", "total"), *[("bo", "notebook")] * 2, ("cy", "total")]


def test_students_text_stays_text(course):
    script = "<script>alert(1)</script>"
    files = {
        "1.ipynb": course.right("=1+1"),
        "2.ipynb": course.right("../../a;=b"),
        f"../{script}.ipynb": course.with_cells(script, f"answer_1 = 'Weak: {script} \\ud800'"),
    }
    for _ in range(2):
        assert course.grade(files) == {"'=1+1": "10", "../../a;'=b": "10", script: ""}
    pages = list(course.folder.rglob("*.html"))
    assert len(pages) == 4 and all(page.is_relative_to(course.out) for page in pages)
    assert not any("<script" in page.read_text(encoding="utf-8") for page in pages)


def test_the_report_counts_mistakes_and_names_their_lessons(course):
    (question,) = course.assignment.questions_for("ann")
    part = next(part for part in question.parts if part.traps)
    answers = question.answers() | {part.label: part.write(part.mistakes[part.traps[0]])}
    mistake = question.mark(answers).misconceptions[0]
    course.grade(
        {"1.ipynb": notebook_json(course.assignment, "ann", {1: answers}), "2.ipynb": course.right("bo")}
    )
    report = (course.out / "report.html").read_text(encoding="utf-8").replace("&#x27;", "'")
    row = next(row for row in report.split("<tr>") if mistake.diagnosis in row)
    assert "1 of 2" in row and f"lesson {mistake.lesson}" in row


def test_a_web_page_that_is_named_for_a_student_is_theirs(course):
    course.grade({"1.ipynb": course.right("s1"), "s2-homework.html": "<!DOCTYPE html>"}, roster=MOODLE_ROSTER)
    assert any(n.student == "s2" and "only the .ipynb" in n.text for n in course.notices)


def test_a_roster_in_another_language_that_has_lost_its_zeros(course):
    roster = "Kurs 2;\nName;Matrikelnummer\nLee;12\nEk;13\n;\n"
    assert course.grade({"x.ipynb": course.right("0012")}, roster=roster) == {"12": "10", "13": ""}
    assert course.listed() == {(Topic.MISSING, "13")}


def test_an_id_that_was_changed_after_the_questions_were_drawn_earns_no_false_mark(course):
    def run_as(shown, student):
        notebook = json.loads(notebook_json(course.assignment, student, course.answers(shown)))
        greeting = repr(arm.homework(shown, course.assignment.to_data()))
        notebook["cells"][2]["outputs"] = [{"data": {"text/plain": [greeting]}}]
        return json.dumps(notebook)

    files = {
        "1.ipynb": run_as("s33", "s3"),
        "2.ipynb": run_as("O'Ney", "o'ney"),
        "3.ipynb": run_as("a\\b", "a\\b"),
    }
    assert course.grade(files) == {"s3": "", "o'ney": "10", "a\\b": "10"}
    assert course.listed() == {(Topic.WRONGLY_NAMED, "s3"), (Topic.TO_DECIDE, "s3")}


def test_one_seed_does_not_make_two_homeworks_one(course):
    last_week = assign(course.folder / "old", "--kinds=rules", "--seed=1", "--difficulty=easy")
    files = {"ann.ipynb": notebook_json(last_week, "ann", {1: last_week.questions_for("ann")[0].answers()})}
    assert course.grade(files) == {"ann": ""}
    assert assign(course.folder / "again", "--kinds=rules:5", "--seed=1").id == course.assignment.id


@pytest.mark.parametrize("cell", ["# Strong: a -> b", ("markdown", "![my work](attachment:1.png)")])
def test_an_answer_in_a_comment_or_a_picture_is_never_a_zero(course, cell):
    assert course.grade({"ann.ipynb": course.with_cells("ann", cell)}) == {"ann": ""}


@pytest.mark.parametrize(
    "cell, score",
    [
        ("def join(frequent):\n    return []", None),
        (("markdown", "def my_join(frequent):\n    return []"), None),
        ("def show(rows):\n    print(rows)", 0),
    ],
)
def test_a_function_that_has_gone_astray_is_never_a_zero(course, cell, score):
    notebook = read_notebook(course.with_cells("ann", cell).encode())
    (marked,) = mark_exercises([lesson_exercise("4.3")], notebook, sandbox=None)
    assert marked.parts[0].score == score
