"""The files that go back. Moodle's layouts are those of release 4.5.6, and Canvas's are from its source."""

import zipfile

import openpyxl
import pytest

from selene_arm.practice.grading.notices import Topic
from tests.grading.course import ANN, BO, CY

WORKSHEET = """\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum grade",\
"Grade can be changed","Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 11","Ann Lee",a@example.org,Submitted,,100.00,Yes,"Monday, 4 May 2026, 9:00 AM",-,
"Participant 12","Ann Lee",b@example.org,Submitted,,100.00,Yes,"Monday, 4 May 2026, 9:01 AM",-,
"Participant 13","Cy Ng",c@example.org,"No submission",7.00,100.00,Yes,-,-,"Said  so,
in person"
"""
GERMAN = """ID,"Vollständiger Name",Status,Bewertung,Bestwertung,"Bewertung kann geändert werden",Zuletzt
Teilnehmer/in11,"Ann Lee",Abgegeben,"25,00","25,00",Ja,-
"""
GRADEBOOK = """"First name","Last name","ID number",Institution,Department,"Email address",\
"Assignment: Quiz (Real)","Assignment: Homework (Real)","Course total (Real)","Last downloaded"
Ann,Lee,S1006,,,a@example.org,3.00,-,3.00,1767225600
Bo,Öst,,,,b@example.org,4.00,-,4.00,1767225600
Cy,Ng,S1008,,,c@example.org,5.00,-,5.00,1767225600
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,20.00,(read only)
"Lee, Ann",501,0001,ALee,A,3,,30
"Ost, Bo",502,0002,bost,A,4,,40
"Student, Test",504,,f00d,A,,,
"""
OTHER_ANN = "Ann Lee_12_assignsubmission_file/homework.ipynb"


def filled(course, heading):
    return [row[heading] for row in course.table("upload/grades.csv")]


def pages(course):
    with zipfile.ZipFile(course.out / "upload/feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_moodles_worksheet_is_matched_by_number_and_comes_back_filled_in(course):
    files = {ANN: course.right("s1"), OTHER_ANN: course.blank("s2")}
    assert course.grade(files, roster=WORKSHEET) == {"s1": "10", "s2": "0", "(no id) Cy Ng 13": ""}
    assert filled(course, "Grade") == ["100", "0", "7.00"]
    (course.out / "given.csv").write_text(WORKSHEET, encoding="utf-8")
    back, given = course.table("upload/grades.csv"), course.table("given.csv")
    assert [row | {"Grade": ""} for row in back] == [row | {"Grade": ""} for row in given]
    assert pages(course) == {
        "Ann Lee_11_assignsubmission_file/feedback.html": course.page("s1"),
        "Ann Lee_12_assignsubmission_file/feedback.html": course.page("s2"),
    }
    course.decide("(no id) Cy Ng 13", "total", "3.333", "On paper.")
    course.grade()
    assert filled(course, "Grade") == ["100", "0", "33.33"]
    assert "On paper." in pages(course)["Cy Ng_13_assignsubmission_file/feedback.html"]


def test_a_notebook_without_an_id_is_not_marked_on_an_email_address(course):
    files = {ANN: course.right("s1"), OTHER_ANN: course.blank(), CY: course.right("c@example.org")}
    assert course.grade(files, roster=WORKSHEET) == {
        "s1": "10",
        "(no id) Ann Lee 12": "",
        "c@example.org": "10",
    }
    assert filled(course, "Grade") == ["100", "", "100"] and len(pages(course)) == 2


def test_a_worksheet_that_holds_the_ids_gives_each_their_row(course):
    totals = course.grade({ANN: course.right("A@example.org"), OTHER_ANN: course.blank()}, roster=WORKSHEET)
    assert totals == {"a@example.org": "10", "b@example.org": "0", "c@example.org": ""}


def test_work_that_came_another_way_is_matched_by_its_id_or_reported(course):
    files = {ANN: course.right("s1"), "1.ipynb": course.right("c@example.org"), "2.ipynb": course.right("s2")}
    course.grade(files, roster=WORKSHEET)
    assert filled(course, "Grade") == ["100", "", "100"] and (Topic.UPLOAD, "s2") in course.listed()


def test_nobody_is_sent_a_classmates_marks_or_page(course):
    course.grade({ANN: course.right("s1"), OTHER_ANN: course.blank("s1")}, roster=WORKSHEET)
    course.decide("s1", "total", "5")
    course.grade()
    assert filled(course, "Grade") == ["", "", "7.00"] and not (course.out / "upload/feedback.zip").exists()
    course.decide("s1", "total", "")
    course.grade()
    course.decide("s1", "notebook", "yes", on="_11_")
    course.grade()
    assert filled(course, "Grade") == ["100", "", "7.00"]
    assert list(pages(course)) == ["Ann Lee_11_assignsubmission_file/feedback.html"]


def test_a_sender_whose_notebook_lost_to_a_loose_file_is_not_sent_its_marks(course):
    course.grade({ANN: course.blank("s1"), "email.ipynb": course.right("s1")}, roster=WORKSHEET)
    course.decide("s1", "notebook", "yes", on="email")
    assert course.grade()["s1"] == "10" and (Topic.UPLOAD, "s1") in course.listed()
    assert filled(course, "Grade")[0] == "" and not (course.out / "upload/feedback.zip").exists()


def test_a_sender_whose_notebook_came_by_email_first_is_sent_its_marks(course):
    course.grade({"email.ipynb": course.right("s1")}, {ANN: course.right("s1")}, roster=WORKSHEET)
    assert filled(course, "Grade")[0] == "100" and len(pages(course)) == 1


def test_the_roster_says_whose_row_a_senders_is(course):
    course.grade({ANN: course.right("s1006"), CY: course.blank("s1006")}, roster=GRADEBOOK)
    course.decide("s1008", "notebook", "no")
    course.grade()
    course.decide("s1008", "total", "1")
    course.grade()
    assert filled(course, "Assignment: Homework (Real)") == ["10", "-", "1"]
    assert "(no id) Bo Öst" in course.rows()


@pytest.mark.parametrize(
    "roster, is_export",
    [
        (GRADEBOOK.replace("First name", "Vorname"), True),
        (GRADEBOOK.replace("1767225600", "today"), True),
        ("Name,ID,Year,Section\nAnn Lee,S1006,2,A\n", False),
    ],
)
def test_which_rosters_go_back(course, roster, is_export):
    assert course.grade({"1.ipynb": course.right("s1006")}, roster=roster)["s1006"] == "10"
    assert (course.out / "upload/grades.csv").exists() == is_export


def test_a_worksheet_in_another_language_keeps_its_decimal_comma(course):
    course.grade({ANN: course.right("s1")}, roster=GERMAN)
    course.decide("s1", "total", "5")
    course.grade()
    assert filled(course, "Bewertung") == ["12,5"] and filled(course, "Bestwertung") == ["25,00"]


def test_moodles_gradebook_keeps_its_spelling_and_gains_no_row(course):
    files = {ANN: course.right("s1006"), BO: course.right("bo"), "who.ipynb": course.blank()}
    course.grade(files, roster=GRADEBOOK)
    assert filled(course, "ID number") == ["S1006", "", "S1008"]
    assert filled(course, "Assignment: Homework (Real)") == ["10", "10", "-"]
    assert "--out-of" in course.told(Topic.UPLOAD)
    course.grade(out_of=50)
    course.grade(roster=GRADEBOOK.replace("3.00", "2.00"))
    assert filled(course, "Assignment: Homework (Real)") == ["50", "50", "-"] and not course.told(
        Topic.UPLOAD
    )


def test_canvass_gradebook_and_names(course):
    first = {"leeann_501_9001_homework.ipynb": course.blank("alee"), "ostbo_502_text.html": "I am ill."}
    course.grade(first, {"leeann_LATE_501_9007_homework-1.ipynb": course.right("alee")}, roster=CANVAS)
    course.decide("bost", "total", "excused", "Get well.")
    course.grade()
    expected = CANVAS.replace("3,,30", "3,20,30").replace("4,,40", "4,EX,40").replace("    P", "P")
    assert (course.out / "upload/grades.csv").read_text(encoding="utf-8-sig") == expected
    assert pages(course) == {"leeann_501_9007_feedback.html": course.page("alee")}


def test_another_assignments_column_is_filled_only_if_it_is_named(course):
    roster = CANVAS.replace("Homework (8)", "Week 2 (8)")
    course.grade({"1.ipynb": course.right("alee")}, roster=roster)
    assert not (course.out / "upload/grades.csv").exists() and "--grade-column" in course.told(Topic.UPLOAD)
    with pytest.raises(ValueError, match=r"It has: Quiz \(7\), Week 2 \(8\)$"):
        course.grade(grade_column="Week 3")
    course.grade(grade_column="week 2")
    assert filled(course, "Week 2 (8)")[2] == "20"
    course.grade(roster=roster.replace("Week 2 (8)", "Notes"))
    assert not (course.out / "upload/grades.csv").exists()


def test_a_gradebook_in_another_language_keeps_a_first_student_who_has_no_id(course):
    roster = "Vorname,Nachname,ID-Nummer,Aufgabe: Homework (Punkte)\nBo,Öst,,-\nAnn,Lee,S1006,-\n"
    assert course.grade({ANN: course.right("s1006")}, roster=roster) == {"s1006": "10", "(no id) Bo Öst": ""}
    assert filled(course, "Aufgabe: Homework (Punkte)") == ["-", "10"]


def test_a_plain_class_list_in_a_workbook_gives_pages_to_upload_but_no_grades(course):
    book = openpyxl.Workbook()
    for row in [("Name", "Number"), ("Ann Lee", 1006), ("Bo Öst", 1007)]:
        book.active.append(row)
    book.save(course.folder / "class.xlsx")
    roster = (course.folder / "class.xlsx").read_bytes()
    assert course.grade({ANN: course.right("1006")}, roster=roster) == {"1006": "10", "1007": ""}
    assert [file.name for file in (course.out / "upload").iterdir()] == ["feedback.zip"]
