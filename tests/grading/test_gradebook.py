"""Late work, decisions and accidents lose no marks, because each run derives everything from the facts."""

import errno
import json
import shutil
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from selene_arm.cli import main
from selene_arm.practice.grading import marking, received
from selene_arm.practice.grading.notices import Topic
from selene_arm.practice.homework.notebook import notebook_json
from tests.grading.course import ANN, BO, CY, MOODLE_ROSTER, Course, assign

UNCLEAR = {"Weak": "the other ones"}
OWN_QUESTIONS = """
[[question]]
kind = "choice"
text = "Which of these is anti-monotone?"
right = ["support"]
wrong = ["confidence", "lift"]
marks = 2

[[question]]
kind = "essay"
text = "Would you act on your strongest rule?"
model = "THE MODEL ESSAY"
marks = 4

[[question]]
exercise = "3.2"
marks = 3
"""


@pytest.fixture
def graded(course):
    """Ann is right, and Bo awaits a decision."""
    assert course.grade({ANN: course.right("s1"), BO: course.right("s2", **UNCLEAR)}) == {
        "s1": "10",
        "s2": "",
    }
    course.weak = float(course.rows()["s1"]["Q1 Weak"])
    return course


def refused(course, reason, *batches, error=ValueError, **options):
    before = course.contents()
    with pytest.raises(error, match=reason) as raised:
        course.grade(*batches, **options)
    assert course.contents() == before
    return str(raised.value)


def test_late_work_is_marked_alone_and_everyone_else_stays(graded):
    pages = graded.page("s1"), graded.page("s2")
    assert graded.grade({CY: graded.right("s3")}) == {"s1": "10", "s2": "", "s3": "10"}
    assert graded.n_marked == 1 and graded.open_cases() == [("s2", "Q1 Weak")]
    assert (graded.page("s1"), graded.page("s2")) == pages
    assert graded.right("s3").encode() in {v for k, v in graded.contents().items() if "received/" in k}


def test_a_case_comes_with_what_helps_to_decide_it(graded):
    (row,) = graded.table("decisions.csv")
    assert row["answer"] == "the other ones" and row["model answer"] == graded.answers("s2")[1]["Weak"]
    assert float(row["out of"]) == graded.weak and "Not understood" in row["why"]
    assert graded.assignment.questions_for("s2")[0].parts[0].task[:12] in graded.page("s2")
    assert "question mark" in graded.page("s2") and "at least" in graded.page("s2")


def test_a_decision_reaches_the_marks_and_the_page_and_can_be_taken_back(graded):
    graded.decide("s2", "Q1 Weak", "0,5", "Name <them>.")
    graded.decide("s1", "total", "8", "A day late.")
    for late in [{CY: graded.right("s3")}], []:
        assert graded.grade(*late) == {"s1": "8", "s2": f"{10.5 - graded.weak:g}", "s3": "10"}
        assert "Marks: 8 of 10" in graded.page("s1") and "A day late." in graded.page("s1")
        assert "set this mark.</b> Name &lt;them&gt;." in graded.page("s2")
        assert "question mark" not in graded.page("s2") and graded.open_cases() == []
    assert "total is 8, in place of 10" in graded.told(Topic.DECIDED)
    graded.decide("s1", "total", "", "Well done.")
    graded.decide("s2", "Q1 Weak", "", "Later.")
    assert graded.grade() == {"s1": "10", "s2": "", "s3": "10"}
    assert "says:</b> Well done." in graded.page("s1") and len(graded.table("decisions.csv")) == 2


@pytest.mark.parametrize(
    "student, part, mark, reason",
    [
        ("s1", "Q1 Weak", "25", "from 0 to"),
        ("s1", "Q1 Weak", "−1", "from 0 to"),
        ("s1", "Q1 Weak", "excused", "must be a number"),
        ("s1", "total", "10.5", "from 0 to 10, or “excused”"),
        ("s1", "Q2 Weak", "1", "The parts are Q1 "),
        ("s11", "total", "1", r"see row 3 \(s11, total, 1\).*Did you mean 's1'"),
    ],
)
def test_a_decision_that_cannot_be_is_refused(graded, student, part, mark, reason):
    graded.decide(student, part, mark)
    refused(graded, reason, {CY: graded.right("s3")})


def test_both_ends_of_the_range_are_allowed(graded):
    graded.decide("S1", " q1  weak", "0")
    graded.decide("s2", "Q1 Weak", str(graded.weak))
    assert graded.grade() == {"s1": f"{10 - graded.weak:g}", "s2": "10"}


def test_two_decisions_on_one_answer_and_a_copied_row_are_refused(graded):
    (row,) = graded.table("decisions.csv")
    graded.save("decisions.csv", [row | {"mark": "1"}, {"student": "s2", "part": "Q1 Weak", "mark": "2"}])
    refused(graded, "see row 3.*Row 2 decides the same")
    graded.save("decisions.csv", [row, row | {"student": "s1", "mark": "2"}])
    refused(graded, "another row's")
    graded.save("decisions.csv", [{"student": "s1", "part": "total", "marks": "2"}])
    refused(graded, "one column headed 'mark'")


def test_a_decision_belongs_to_its_answer(graded):
    graded.decide("s2", "Q1 Weak", "1")
    graded.decide("s1", "total", "3")
    totals = graded.grade(
        {ANN: graded.right("s1", Weak="none"), BO: graded.right("s2", Strong="none", **UNCLEAR)}
    )
    assert graded.rows()["s2"]["Q1 Weak"] == "1"
    assert totals["s1"] == f"{10 - graded.weak:g}" and (Topic.LAPSED, "s1") in graded.listed()
    assert graded.grade({BO: graded.right("s2", Weak="all the rest")})["s2"] == ""
    assert [row["mark"] for row in graded.table("decisions.csv")] == ["", "1", "3"]

    rows = graded.table("decisions.csv")
    graded.save("decisions.csv", [*rows[:2], rows[2] | {"answer id": ""}])
    assert graded.grade()["s1"] == "3"


def test_one_text_from_two_students_is_two_decisions(graded):
    graded.grade({CY: graded.right("s3", **UNCLEAR)})
    graded.decide("s2", "Q1 Weak", "1")
    assert graded.grade()["s3"] == "" and graded.rows()["s2"]["Q1 Weak"] == "1"


def test_a_decision_on_a_computed_answer_shows_it_and_lapses_with_it(course):
    course.grade({ANN: course.with_cells("s1", "answer_1 = solve()")})
    assert "answer_1 = solve()" in course.table("decisions.csv")[0]["answer"]
    course.decide("s1", "total", "4")
    assert course.grade({ANN: course.with_cells("s1", "answer_1 = solve()", "x = 1")}) == {"s1": "4"}
    assert course.grade({ANN: course.with_cells("s1", "answer_1 = guess()")}) == {"s1": ""}


def test_a_decision_outlives_its_row_without_stopping_the_run(course):
    course.grade({ANN: course.right("s11")})
    course.decide("s11", "total", "4")
    assert (
        course.grade({ANN: course.right("s1")}) == {"s1": "10"} and (Topic.LAPSED, "s11") in course.listed()
    )


def test_a_zero_for_missing_work_gives_way_to_the_work(course):
    course.grade({ANN: course.right("s1")}, roster=MOODLE_ROSTER)
    course.decide("s2", "total", "0")
    course.decide("s3", "total", "Excused")
    course.decide("s4", "total", "0", "Please come and see me.")
    totals = course.grade({BO: course.right("s2")})
    assert totals == {"s1": "10", "s2": "10", "s3": "excused", "s4": "0", "s5": "", "s6": ""}
    assert (Topic.LAPSED, "s2") in course.listed() and "come and see me" in course.page("s4")
    assert {n.student for n in course.notices if n.topic is Topic.MISSING} == {"s5", "s6"}


@pytest.mark.parametrize("student, spoilt", [("123456789012", "1,23457E+11"), ("王芳", "??"), ("007", "7")])
def test_what_a_spreadsheet_does_to_the_files_changes_nothing(course, student, spoilt):
    course.grade({"1.ipynb": course.right(student, **UNCLEAR)})
    (row,) = course.table("decisions.csv")
    typed = {"student": spoilt, "mark": "0,5", "comment": "Schön;\nfür später", "mine": "seen"}
    course.save("decisions.csv", [row | typed], ";", "utf-8-sig")
    marks = {h: cell.replace(".", ",") for h, cell in course.rows()[student].items()}
    course.save("marks.csv", [marks | {"student": spoilt}], ";")
    course.grade()
    assert list(course.rows()) == [student] and course.rows()[student]["Q1 Weak"] == "0.5"
    assert course.table("decisions.csv") == [row | typed | {"student": student}]
    assert (course.out / "decisions.csv").read_bytes().startswith("student;".encode("utf-8-sig"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_comment_keeps_its_letters(graded, encoding):
    row = {"student": "s1", "part": "total", "mark": "9", "comment": "Très bien, mais rendu après la date."}
    graded.save("decisions.csv", [row], encoding=encoding)
    graded.grade()
    assert row["comment"] in graded.page("s1")


def test_a_students_text_is_no_formula(course):
    course.grade({"1.ipynb": course.right("s1", Weak="=cmd() what;+1 else")})
    assert course.table("decisions.csv")[0]["answer"] == "'=cmd() what;'+1 else"


def test_a_lecturers_own_questions_are_marked_and_the_essay_awaits_them(tmp_path):
    (tmp_path / "week.toml").write_text(OWN_QUESTIONS)
    assign(tmp_path / "hw", tmp_path / "week.toml")
    course, essay = Course(tmp_path), "No: it is <rare>.\n\nLift: 1 says nothing, really."
    answers = course.answers("s1") | {2: essay}
    files = {"1.ipynb": notebook_json(course.assignment, "s1", answers), "2.ipynb": course.blank("s2")}
    assert course.grade(files) == {"s1": "", "s2": "0"}
    (row,) = course.table("decisions.csv")
    assert (row["answer"], row["model answer"], row["out of"]) == (essay, "THE MODEL ESSAY", "4")
    course.decide("s1", row["part"], "3", "Say how rare.")
    assert course.grade()["s1"] == "8"
    assert "Say how rare." in course.page("s1") and "it is &lt;rare&gt;" in course.page("s1")
    assert "<td>support</td>" in course.page("s1")
    assert "THE MODEL ESSAY" not in course.page("s1") + course.page("s2")


@pytest.mark.parametrize(("kind", "essay"), [("markdown", "No, it is rare."), ("code", "# No, it is rare.")])
def test_an_essay_in_a_cell_of_its_own_is_never_a_zero(tmp_path, kind, essay):
    (tmp_path / "week.toml").write_text(OWN_QUESTIONS)
    assign(tmp_path / "hw", tmp_path / "week.toml")
    course = Course(tmp_path)
    notebook = json.loads(course.blank("s1"))
    place = next(n for n, cell in enumerate(notebook["cells"]) if "answer_2" in cell["source"][0])
    notebook["cells"].insert(place + 1, {"cell_type": kind, "source": essay})
    assert course.grade({"1.ipynb": json.dumps(notebook)}) == {"s1": ""}
    assert [(row["part"], row["answer"]) for row in course.table("decisions.csv")] == [("Q2 Answer", essay)]


def test_an_edit_to_the_marks_stops_the_run_and_is_given_as_decisions(graded):
    rows = graded.rows()
    total = f"{11 - graded.weak:g}"
    edited = [rows["s1"] | {"total": "7", "remark": "late"}, rows["s2"] | {"Q1 Weak": "1", "total": total}]
    graded.save("marks.csv", edited)
    listed = refused(graded, "has been edited", {CY: graded.right("s3")}).partition("\n")[2]
    assert listed == "student,part,mark,comment\ns1,total,7,remark: late\ns2,Q1 Weak,1,"
    (graded.out / "decisions.csv").write_text(listed)
    (graded.out / "marks.csv").unlink()
    assert graded.grade() == {"s1": "7", "s2": total}


def test_an_edit_is_listed_from_a_sheet_that_has_lost_columns(graded):
    graded.save("marks.csv", [{"student": "s1", "Q1 Weak": "0.1", "remark": "late"}])
    assert refused(graded, "has been edited").endswith("s1,Q1 Weak,0.1,\ns1,total,,remark: late")


def test_a_damaged_file_is_its_senders_whatever_id_it_gives(graded):
    graded.grade({CY: graded.right("s1")[:-50], BO: "{"})
    assert {n.student for n in graded.notices if n.topic is Topic.DAMAGED} == {"(no id) Cy Ng 13", "s2"}


def test_an_edit_that_a_decision_repeats_is_no_loss(graded):
    graded.save("marks.csv", [graded.rows()["s1"] | {"total": "7"}])
    graded.decide("s1", "total", "7")
    assert graded.grade() == {"s1": "7", "s2": ""}


def test_whatever_is_derived_can_be_deleted(graded):
    graded.decide("s2", "Q1 Weak", "1")
    graded.grade()
    before = graded.contents()
    for name in (name for name in before if not name.startswith(("received/", "decisions.csv"))):
        (graded.out / name).unlink()
    graded.grade()
    assert graded.contents() == before


def test_a_fact_that_has_gone_stops_the_run(graded):
    (copy,) = graded.out.glob("received/*Ann*")
    copy.write_text("{}")
    refused(graded, "has been changed or removed")
    copy.unlink()
    refused(graded, "has been changed or removed")
    assert graded.grade({ANN: graded.right("s1")})["s1"] == "10"
    for name in ("decisions.csv", "received/index.json"):
        (graded.out / name).rename(graded.out / "away")
        refused(graded, f"{Path(name).name}' is gone", error=FileNotFoundError)
        (graded.out / "away").rename(graded.out / name)
    index = graded.out / "received/index.json"
    index.write_text(json.dumps(json.loads(index.read_text()) | {"version": 3}))
    refused(graded, "later release")


def test_another_homeworks_folder_is_left_alone(graded):
    assign(graded.folder / "hw", "--kinds=rules", "--seed=2", "--overwrite")
    refused(graded, "not written for this homework", error=FileExistsError)
    shutil.rmtree(graded.out)
    graded.out.mkdir()
    (graded.out / "marks.csv").write_text("my own")
    refused(graded, "not written for this homework", {ANN: graded.right("s1")}, error=FileExistsError)


@pytest.mark.parametrize("roster", [None, MOODLE_ROSTER])
def test_what_cannot_be_marked_displaces_nothing(graded, roster):
    graded.grade(roster=roster)
    before = graded.rows(), graded.page("s1")
    other = graded.right("s1").replace("seed-1", "seed-2")
    for late in ({ANN: graded.right("s1")[:900]}, {"s1.pdf": "%PDF"}, {ANN: other}, {ANN: graded.blank()}):
        graded.grade(late)
        assert (graded.rows(), graded.page("s1")) == before
    assert {(Topic.DAMAGED, "s1"), (Topic.OTHER_FILE, "s1"), (Topic.DOUBLED, "s1")} <= graded.listed()


@pytest.mark.parametrize("name", [ANN, "s1.ipynb", "leeann_501_9001_homework.ipynb"])
def test_a_senders_later_work_replaces_their_earlier(course, name):
    first = {name: course.right("s1")}
    assert course.grade(first, {name.replace("9001", "9002"): course.blank("s1")}) == {"s1": "0"}
    assert "It earned 10. The later" in course.told(Topic.REPLACED) and "earns 0" in course.told(
        Topic.REPLACED
    )
    assert course.grade(first) == {"s1": "0"} and course.open_cases() == []


def test_a_sender_can_correct_their_id_but_cannot_take_a_classmates(graded):
    assert graded.grade({CY: graded.right("s33")}, {CY: graded.right("s3")}) == {
        "s1": "10",
        "s2": "",
        "s3": "10",
    }
    assert graded.grade({CY: graded.blank("s1")}) == {"s1": "", "s2": "", "s3": "10"}
    assert "notebooks as s1 and s3" in graded.told(Topic.DOUBLED) and (Topic.DOUBLED, "s3") in graded.listed()


def test_two_senders_with_one_id_need_a_decision(graded):
    assert graded.grade({CY: graded.right("s1", Weak="none")})["s1"] == ""
    assert graded.open_cases().count(("s1", "notebook")) == 2
    assert {n.file for n in graded.notices if "one of 2 notebooks" in n.text} == {ANN, CY}
    assert graded.rows()["s1"]["Q1 Strong"] and "which notebook counts" in graded.page("s1")
    graded.decide("s1", "notebook", "10", on="Ann")
    refused(graded, "Type yes")
    graded.decide("s1", "notebook", "yes", on="Ann")
    graded.decide("s1", "notebook", "yes", on="Cy")
    refused(graded, "just one notebook of s1")
    for mine, theirs in ("yes", "no"), ("", "no"):
        graded.decide("s1", "notebook", mine, on="Ann")
        graded.decide("s1", "notebook", theirs, on="Cy")
        assert graded.grade() == {"s1": "10", "s2": "", "(no id) Cy Ng 13": ""}
        assert graded.open_cases() == [("s2", "Q1 Weak"), ("(no id) Cy Ng 13", "total")]
    assert graded.grade({"by email.ipynb": graded.blank("s1")})["s1"] == ""


def test_files_of_one_name_or_with_the_same_answers_are_not_one_sender(course):
    assert course.grade({"homework.ipynb": course.right("s1")}, {"homework.ipynb": course.blank("s1")}) == {
        "s1": ""
    }
    assert course.grade({ANN: course.right("s2"), BO: course.right("s2")})["s2"] == ""
    assert course.grade({CY: course.right("s3"), "copy.ipynb": course.right("s3") + " "})["s3"] == "10"


def test_with_a_roster_a_classmates_id_touches_only_the_sender(graded):
    totals = graded.grade({CY: graded.right("s1", Weak="none")}, roster=MOODLE_ROSTER)
    assert (totals["s1"], totals["s3"]) == ("10", "")
    graded.decide("s3", "notebook", "yes")
    assert graded.grade()["s3"] == f"{10 - graded.weak:g}"
    graded.decide("s3", "notebook", "no")
    assert graded.grade()["s3"] == "" and ("s3", "total") in graded.open_cases()


def test_results_do_not_outlive_a_change_of_key_or_release(graded, monkeypatch):
    graded.grade()
    assert graded.n_marked == 0
    (graded.folder / "hw/grading").mkdir(exist_ok=True)
    (graded.folder / "hw/grading/note.txt").write_text("a repair")
    graded.grade()
    assert graded.n_marked == 2
    (release := graded.folder / "release").mkdir()
    monkeypatch.setattr(marking, "_PACKAGE", release)
    monkeypatch.setattr(marking, "_release", marking._release.__wrapped__)
    for source in ("one", "two"):
        (release / "marks.py").write_text(source)
        graded.grade()
        assert graded.n_marked == 2
    (graded.out / marking.CACHE_FILE).write_text("{")
    assert graded.grade() == {"s1": "10", "s2": ""}


def test_a_fault_in_marking_one_notebook_costs_no_other(graded, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(marking, "mark_questions", lambda *_: 1 / 0)
        assert graded.grade({ANN: graded.blank("s1")})["s1"] == "10"
        assert "ZeroDivisionError" in graded.told(Topic.DAMAGED)
    assert graded.grade()["s1"] == "0"


def test_too_much_at_once_is_refused(graded, monkeypatch):
    monkeypatch.setattr(received, "MAX_NEW_BYTES", 100)
    refused(graded, "Grade them in parts", {CY: graded.right("s3")})


def test_the_command_needs_only_the_folders_after_the_first_run(graded, capsys):
    command = ["grade", str(graded.folder / "hw"), "--out", str(graded.out)]
    assert main(command) == 0
    said = capsys.readouterr().out
    assert "with a total: 1 of 2" in said and "To decide: s2" in said and "Fill in 1 row of" in said
    assert main([*command, "--out-of", "5"]) == 1 and "give --roster too" in capsys.readouterr().err
    assert main([*command[:-1], str(graded.folder / "new")]) == 1 and "no notebook" in capsys.readouterr().err


@contextmanager
def accident(kind, at):
    """The disk fills up, a file is locked, or Ctrl+C is pressed just after a file has been moved."""
    method = "write_bytes" if kind == "full" else "replace"
    steps, real = count(), getattr(Path, method)

    def failing(path, argument):
        is_now = "marked" in path.parts and next(steps) == at
        if is_now and kind != "interrupt":
            raise OSError(errno.ENOSPC if kind == "full" else errno.EACCES, kind)
        result = real(path, argument)
        if is_now:
            raise KeyboardInterrupt
        return result

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, method, failing)
        yield


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["full", "locked", "interrupt"])
def test_an_accident_at_any_step_changes_nothing(graded, kind):
    graded.decide("s2", "Q1 Weak", "1")
    before, late = graded.contents(), {CY: graded.right("s3")}
    for at in count():
        with suppress(OSError, KeyboardInterrupt), accident(kind, at):
            graded.grade(late)
            break
        assert graded.contents() == before
    assert at > 8 and graded.rows()["s3"]["total"] == "10"


NAMES = [ANN, BO, CY, ANN.replace("homework", "again"), "s1.ipynb", "s2.ipynb", "homework.ipynb"]
WORK = st.tuples(st.sampled_from(["s1", "s2", "s3", "s33"]), st.sampled_from(range(7)))
STEP = st.tuples(
    st.dictionaries(st.sampled_from(NAMES), WORK, min_size=1, max_size=3),
    st.none() | st.tuples(st.sampled_from(["full", "locked", "interrupt"]), st.integers(0, 12)),
    st.lists(st.integers(0, 20), max_size=2),  # which open cases are then decided
)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=25, phases=[Phase.generate])
@given(st.lists(STEP, min_size=2, max_size=4), st.sampled_from([None, MOODLE_ROSTER]))
def test_any_number_of_batches_gives_what_one_run_gives(tmp_path_factory, steps, roster):
    course = Course(tmp_path_factory.mktemp("course"))

    @cache
    def work(student, how):
        right = course.right(student)
        unclear, wrong = course.right(student, **UNCLEAR), course.right(student, Weak="none")
        return [right, right + "\n", unclear, wrong, course.blank(), right[:900], "%PDF"][how]

    batches = [{"s6.ipynb": course.right("s6")}]
    course.grade(*batches, roster=roster)
    for files, mishap, decided in steps:
        batches.append({name: work(*how) for name, how in files.items()})
        if mishap:
            with suppress(OSError, KeyboardInterrupt), accident(*mishap):
                course.grade(batches[-1])
        course.grade(batches[-1])
        rows = course.table("decisions.csv")
        for row in (rows[n % len(rows)] for n in decided if rows):
            has_yes = any((r["student"], r["mark"]) == (row["student"], "yes") for r in rows)
            row["mark"] = "1" if row["part"] != "notebook" else "no" if has_yes else "yes"
        if rows:
            course.save("decisions.csv", rows)
    course.grade()
    in_batches = course.contents()
    assert course.rows()["s6"]["total"] == "10"

    course.out = course.folder / "at once"
    course.out.mkdir()
    (course.out / "decisions.csv").write_bytes(in_batches["decisions.csv"])
    course.grade(*batches, roster=roster)
    at_once = course.contents()
    del in_batches[marking.CACHE_FILE], at_once[marking.CACHE_FILE]
    assert at_once == in_batches
