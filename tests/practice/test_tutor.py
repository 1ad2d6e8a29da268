"""The drill, the mock exam and the record, driven as view.js drives them."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest

import selene_arm as arm
from selene_arm.course.lessons import lessons
from selene_arm.figures.diagram import PNG_VARIABLE
from selene_arm.practice.questions.misconceptions import DIVIDED_BY_N
from selene_arm.practice.tutor import record as record_module
from selene_arm.practice.tutor.history import Event, Outcome
from selene_arm.practice.tutor.record import (
    COURSE_FILE,
    PROGRESS_FOLDER,
    FolderRecord,
    Record,
    current_record,
    use_record,
)
from selene_arm.practice.tutor.syllabus import LESSONS
from tests.practice.form_driver import Page


@pytest.fixture(autouse=True)
def new_learner(monkeypatch):
    monkeypatch.setattr(record_module, "_record", Record())


def fill(view, **instead):
    """Keep the model answers as drafts, but for those given by label, as another tab would."""
    for sheet in view.sheets:
        for part in sheet.question.parts:
            current_record().keep(f"answer/{sheet.task}/{part.label}", instead.get(part.label, part.answer))


def check(drill, **instead):
    fill(drill, **instead)
    return drill.handle({"act": "check"})


def divide_by_n(drill):
    part = next(part for part in drill.sheet.question.parts if part.label == "Confidence")
    return check(drill, Confidence=part.write(part.mistakes[DIVIDED_BY_N]))


@pytest.mark.parametrize("kind", arm.question_kinds())
def test_every_kind_can_be_hinted_solved_and_shown(kind):
    drill = arm.drill(kind)
    assert "Hint:" in drill.handle({"act": "hint"})["html"]
    assert "Solved unaided" in json.dumps(check(drill))
    assert "Answers</h4>" in drill.handle({"act": "solution", "value": drill.sheet.task})["html"]
    assert arm.progress().questions[kind] == [Outcome.UNAIDED]


def test_what_is_put_right_or_copied_is_not_unaided():
    drill = arm.drill("measures")
    divide_by_n(drill)
    check(drill)
    drill.handle({"act": "another"})
    drill.handle({"act": "solution", "value": drill.sheet.task})
    check(drill)
    progress = arm.progress()
    assert progress.questions["measures"] == [Outcome.CORRECTED, Outcome.AFTER_SOLUTION]
    assert [(mistake.key, mistake.avoided_since) for mistake in progress.mistakes] == [(DIVIDED_BY_N.key, 0)]


@pytest.mark.parametrize("text", ["", "no idea", "ab; what?", "</textarea><script>", "a" * 30_000])
def test_blank_or_unread_text_is_no_mistake_and_gives_nothing_away(text):
    drill = arm.drill("apriori")
    html = check(drill, F3=text)["html"]
    assert ("Not read" in html) == bool(text)
    assert not any(leak in html for leak in ("does not belong", "is missing", "<script>"))
    assert "Solved unaided" in check(drill)["html"]


def test_a_misconception_returns_until_it_is_avoided_in_two_questions():
    drill = arm.drill("measures")
    divide_by_n(drill)
    check(drill)
    for _ in range(2):
        drill = arm.drill()
        assert any(DIVIDED_BY_N in part.traps for part in drill.sheet.question.parts)
        assert 'arm.drill("measures")' in repr(arm.progress())
        check(drill)
        check(drill)
    assert arm.drill().sheet.question.kind == "lattice"
    assert "overcome" in arm.progress()._repr_html_()


def test_a_good_learner_meets_every_kind_and_no_question_twice():
    drill, met = arm.drill(), []
    for _ in range(len(arm.question_kinds()) + 2):
        met.append(drill.sheet.task)
        check(drill)
        drill.handle({"act": "next"})
    kinds = [*(kind for kind in arm.question_kinds() if kind != "claim"), "claim"]
    assert [task.split("/")[0] for task in met] == (kinds * 2)[: len(met)]
    assert len(set(met)) == len(met)


def test_an_unfinished_question_is_resumed_with_its_mistakes(tmp_path):
    use_record(FolderRecord(tmp_path))
    before = divide_by_n(drill := arm.drill(["measures", "pcy"]))["html"]
    drill.handle({"act": "kind", "value": "pcy"})
    use_record(FolderRecord(tmp_path))
    again = arm.drill()
    assert again.html().split("</header>")[1] == before.split("</header>")[1]
    assert "Solved after corrections" in check(again)["html"]


def test_a_late_tap_does_not_touch_the_next_question():
    page = Page(drill := arm.drill("lattice"))
    late = page.find("{a}")
    page.send("another").send(late["data-act"], late["data-value"])
    assert drill.sheet.form.answers() == {}


def test_what_was_tapped_and_never_checked_is_there_tomorrow(tmp_path):
    use_record(FolderRecord(tmp_path))
    page = Page(drill := arm.drill("apriori"))
    page.tap("{a}").type(box := f"{drill.sheet.task}/F1", "b, what")
    check(arm.drill("measures"))
    use_record(FolderRecord(tmp_path))
    again = arm.drill()
    assert again.sheet.form.answers() == {"F1": "{a}; {b}"}
    assert Page(again).held(box) == "b, what"


def test_a_mock_exam_gives_no_help_and_asks_before_taking_gaps():
    page = Page(exam := arm.drill(["measures", "candidates"], exam=True))
    assert "Answers</h4>" not in page.send("solution", exam.sheets[0].task).html
    fill(exam, Lift="", Verdict="eh")
    page.tap("Hand in")
    assert "will not be marked, in question 1: Verdict. Blank in question 1: Lift." in page.text
    assert "Correct" not in page.text and "data-outcome" not in page.html
    assert arm.progress().questions["candidates"] == []
    lost = sum(part.marks for part in exam.sheets[0].question.parts[-2:])
    assert f"you have {20 - lost:g} of 20 marks" in page.tap("Hand in anyway").text
    questions = arm.progress().questions
    assert (questions["measures"], questions["candidates"]) == ([Outcome.UNSOLVED], [Outcome.UNAIDED])
    assert len(arm.drill(exam=True).sheets) == 3


def test_a_mock_exam_keeps_its_paper_its_answers_and_its_marks(tmp_path):
    def come_back():
        use_record(FolderRecord(tmp_path))
        return arm.drill(exam=True)

    first = come_back()
    fill(first, Lift="99")
    first.handle({"act": "show"})
    divide_by_n(arm.drill("measures"))
    check(arm.drill("candidates"))
    half_done = come_back()
    assert half_done.html() == first.html()
    assert "in progress" in repr(arm.progress())
    marked = half_done.handle({"act": "hand-in"})["html"]
    assert "Not right" in marked
    page = Page(come_back())
    assert page.html == marked
    assert f"{half_done.paper.result} marks" in arm.progress()._repr_html_()
    assert not list(tmp_path.rglob(f"*{first.paper.tasks[0].split('/')[2]}*"))  # its drafts have gone

    assert "you have" in first.handle({"act": "hand-in"})["html"]  # the tab that was left open
    assert arm.progress().exams == [half_done.paper]
    page.tap("Another exam")
    assert set(page.view.paper.tasks).isdisjoint(first.paper.tasks)
    assert "Not right" in page.send("paper", first.paper.name).text


def test_a_mock_exam_travels_in_what_a_page_stores():
    backup = {"record": "", "work": {}}

    def elsewhere():
        record = current_record()
        backup["record"] += record.added
        backup["work"] = {name: text for name, text in (backup["work"] | record.changed).items() if text}
        use_record(Record(backup["record"])).work = backup["work"]
        return Page(arm.drill(exam=True))

    fill(exam := arm.drill(exam=True), Lift="99")
    half_done = exam.handle({"act": "show"})["html"]
    page = elsewhere()
    assert page.html == half_done
    marked = page.tap("Hand in").html
    assert "Not right" in marked and elsewhere().html == marked
    assert f"{page.view.paper.result} marks" in repr(arm.progress())
    assert backup["work"] == {}


def test_a_paper_that_was_handed_in_cannot_be_changed():
    page = Page(exam := arm.drill("lattice", exam=True))
    fill(exam)
    page.tap("Hand in").tap("{a}").type(f"{exam.sheets[0].task}/Ruled out", "99")
    assert page.text.count("✓ Correct") == 4


def test_claims_come_only_from_the_lessons_that_were_covered():
    assert arm.drill("claim").sheet.task.endswith("/2")
    arm.check("5.1", "none")
    check(arm.drill("lattice"))
    assert arm.drill("claim").sheet.task.endswith("/3,5")
    assert arm.drill(lesson=2, exam=True).sheets[0].task.endswith("/2,3,5")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"kind": "fp"}, "fp_growth"),
        ({"kind": 4}, "lesson=4"),
        ({"kind": []}, "at least one"),
        ({"lesson": 1}, "from 2 to"),
        ({"kind": "pcy", "lesson": 11}, "not both"),
        ({"exam": 3}, "list of kinds"),
        ({"difficulty": "tough"}, "'hard'"),
    ],
)
def test_bad_arguments_are_explained(arguments, advice):
    with pytest.raises((ValueError, TypeError), match=advice):
        arm.drill(**arguments)


def test_exercises_are_recorded_with_whether_the_solution_came_first():
    arm.check("0.1", 99)
    arm.check("00.1", 3)
    arm.solution("0.1")
    verdict = arm.check("0.3", ...).view()
    assert "return sum" not in verdict.html() + verdict.still_html()
    assert "return sum" in verdict.handle({"act": "solution"})["html"]
    arm.check("0.3", lambda db, item: sum(item in basket for basket in db))
    arm.check("0.2", "no idea")
    progress = arm.progress()
    outcomes = [progress.exercises[number] for number in ("0.1", "0.2", "0.3")]
    assert outcomes == [Outcome.UNAIDED, Outcome.UNTRIED, Outcome.AFTER_SOLUTION]
    assert progress.next_steps()[0].text == "Do exercise 0.2."


def test_the_outputs_that_come_with_a_lesson_hold_no_solution(monkeypatch):
    monkeypatch.setenv(PNG_VARIABLE, "1")
    (html,) = arm.check("0.3", ...)._repr_mimebundle_().values()
    assert "Hint 1" in html and "return sum" not in html


def test_two_kernels_at_once_lose_nothing(tmp_path):
    def work(lesson):
        record = FolderRecord(tmp_path)
        for place in range(25):
            record.add(Event(f"{lesson}.{place}", "solved"))
            assert record.history().n_unreadable == 0

    with ThreadPoolExecutor() as pool:
        list(pool.map(work, (1, 2)))
    assert len(FolderRecord(tmp_path).history().attempts) == 50


@pytest.mark.parametrize(
    "damage",
    [
        b'{"version": 1, "ta',
        b"\xff\x00\xfe",
        b"[1]",
        b'{"version": 1, "task": 4, "what": "solved"}',
        b'{"version": 2, "task": "0.2", "what": "solved"}',
    ],
)
def test_damage_costs_only_its_own_line_and_stays_in_the_file(tmp_path, damage):
    use_record(FolderRecord(tmp_path))
    arm.check("0.1", 3)
    (file,) = (tmp_path / PROGRESS_FOLDER).glob("*.jsonl")
    file.write_bytes(damaged := file.read_bytes() + damage)
    check(arm.drill("measures"))
    assert file.read_bytes().startswith(damaged)
    progress = arm.progress()
    assert "solved 1 of the" in repr(progress) and "leaves out 1 line" in repr(progress)
    assert progress.questions["measures"] == [Outcome.UNAIDED]


def test_work_that_cannot_be_saved_is_reported_and_saved_later(tmp_path):
    use_record(FolderRecord(tmp_path))
    (tmp_path / PROGRESS_FOLDER).write_text("in the way")
    assert "not saved yet" in check(arm.drill("measures"))["html"]
    (tmp_path / PROGRESS_FOLDER).unlink()
    arm.check("0.1", 3)
    assert FolderRecord(tmp_path).history().outcomes("measures") == [Outcome.UNAIDED]


def test_format_version_1_is_read():
    use_record(
        Record(
            '{"version": 1, "task": "0.1", "what": "solved", "time": 2.0}\n'
            '{"version": 1, "task": "0.1", "what": "solution", "time": 1.0}\n'
            '{"version": 1, "task": "pcy/medium/7", "what": "typed", "name": "F1", "text": "9", "time": 3}\n'
            '{"version": 1, "task": "pcy/medium/7", "what": "made", "name": "more-than", "text": "At least.",'
            ' "lesson": 3, "time": 3}\n',
        )
    )
    progress = arm.progress()
    assert (progress.exercises["0.1"], progress.mistakes[0].lesson) == (Outcome.AFTER_SOLUTION, 3)
    assert Page(arm.drill()).held("pcy/medium/7/F1") == "9"  # which is no item


SHELL = "from IPython import InteractiveShell; InteractiveShell.instance(); "


@pytest.mark.parametrize(
    ("is_course", "start", "n_files"), [(True, SHELL, 1), (True, "", 0), (False, SHELL, 0)]
)
def test_only_a_notebook_in_a_course_folder_writes_a_record(tmp_path, is_course, start, n_files):
    folder = tmp_path / "course" / "mine"
    folder.mkdir(parents=True)
    if is_course:
        (folder.parent / COURSE_FILE).touch()
    code = start + "import os, selene_arm as arm; os.chdir('../..'); arm.check('0.1', 3)"
    environment = os.environ | {"IPYTHONDIR": str(tmp_path / "ipython")}
    subprocess.run([sys.executable, "-c", code], cwd=folder, env=environment, check=True)
    assert [file.parent.parent for file in tmp_path.rglob("*.jsonl")] == [folder.parent] * n_files


def test_the_tutor_needs_nothing_that_a_browser_lacks():
    code = (
        "import sys, selene_arm as arm; arm.progress()._repr_html_(); arm.check('0.1', 9).view().html();"
        "arm.drill(arm.question_kinds(), exam=True).html(); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout
    assert {"ipywidgets", "anywidget", "pandas", "matplotlib", "numba", "scipy"}.isdisjoint(loaded.split())


def test_the_syllabus_is_that_of_the_notebooks_and_each_ends_with_its_drill():
    for lesson, path in zip(LESSONS, lessons(), strict=True):
        cells = nbformat.read(path, as_version=4).cells
        assert path.stem == lesson.stem
        assert cells[0].source.startswith(f"# {lesson.number} · {lesson.title}\n")
        if lesson.number >= 2:
            assert f"arm.drill(lesson={lesson.number})" in [cell.source for cell in cells[-4:]]
            assert arm.drill(lesson=lesson.number).kinds == (lesson.own_kinds or list(lesson.revises))
