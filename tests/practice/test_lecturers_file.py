"""A lecturer's file: what it can say, where each question goes, and what a mistake in it is told."""

import json
import re
import tomllib
from pathlib import Path

import pytest

import selene_arm as arm
from selene_arm.cli import main
from selene_arm.course.browser.homework import Questions
from selene_arm.practice.authoring.description import describe, read_description
from selene_arm.practice.exam.composing import compose_exam
from selene_arm.practice.exam.moodle import moodle_xml
from selene_arm.practice.exam.printing import papers_html, papers_latex
from selene_arm.practice.homework.assignment import Assignment
from selene_arm.practice.homework.setting import open_homework, write_homework
from selene_arm.practice.lessons.tasks import TASKS
from selene_arm.practice.tutor import record
from tests.homework.drawing import drawn_once  # noqa: F401

DOCS = Path(__file__).parents[2] / "docs"
FILES = [*sorted(DOCS.glob("examples/*.toml")), *sorted(Path(__file__).with_name("papers").glob("*.toml"))]
HAN = "\n".join(f"T{n}00: {', '.join(b)}" for n, b in enumerate(arm.datasets.all_electronics(named=True), 1))
MONKEY = [list(word) for word in ("MONKEY", "DONKEY", "MAKE", "MUCKY", "COKIE")]


def versions(n=1, **keys):
    return [paper[0].question for paper in compose_exam(describe({"question": [keys]}), 1, n).papers.values()]


def question(**keys):
    return versions(**keys)[0]


@pytest.mark.slow
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_one_file_gives_a_homework_and_an_exam(file, tmp_path):
    assert main(["exam", str(file), "--versions", "2", "--out", str(tmp_path / "exam")]) == 0
    assert main(["assign", str(file), "--out", str(tmp_path / "hw")]) == 0
    notebook = json.loads((tmp_path / "hw" / "homework.ipynb").read_text(encoding="utf-8"))
    _, *cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    exec("\n".join(cells), names := {"student": "s1"})
    assignment = open_homework(tmp_path / "hw").assignment
    for number, marked in enumerate(assignment.questions_for("s1"), 1):
        assert repr(names["homework"].question(number)) == repr(marked)
        recipe = assignment.questions[number - 1]
        if recipe.kind != "essay":
            assert marked.mark(marked.answers()).score == recipe.marks
            assert "All of it is understood" in names["homework"].read(number, marked.answers()).caption


def test_the_manuals_file_is_sound():
    [text] = re.findall(r"```toml\n(.*?)```", (DOCS / "lecturers-file.md").read_text(encoding="utf-8"), re.S)
    apriori, _, _, code = describe(tomllib.loads(text)).entries
    assert apriori.labels == ["L1", "L2"] and (code.as_set.name, code.as_set.marks) == ("4.3", 5)


def test_flags_and_a_file_give_the_same_homework(tmp_path):
    (file := tmp_path / "hw.toml").write_text(
        '\ufefftheme = "pizza"\n[[question]]\nkind = "rules"\nmarks = 4\n[[question]]\nexercise = "3.2"',
        "utf-8",
    )
    flags = ["--kinds", "rules:4", "--exercises", "3.2", "--theme", "pizza"]
    for name, what in {"file": [str(file)], "flags": flags}.items():
        assert main(["assign", *what, "--seed", "1", "--out", str(tmp_path / name)]) == 0
    assert (tmp_path / "file/homework.ipynb").read_bytes() == (tmp_path / "flags/homework.ipynb").read_bytes()


@pytest.mark.parametrize(("threshold", "shown"), [("60%", "60%"), (0.6, "0.6"), ("3/5", "3/5")])
def test_a_threshold_is_shown_as_it_was_written(threshold, shown):
    asked = question(kind="apriori", baskets=MONKEY, min_support=threshold, min_confidence="80%", letter="L")
    assert f"at least {shown}." in repr(asked) and "80%" in repr(asked) and "3 baskets" not in repr(asked)
    assert asked.answers()["L3"] == "{E, K, O}: 3"


def test_a_share_applies_to_generated_baskets_too():
    asked = question(kind="closed_maximal", min_support="40%")
    assert (len(asked.baskets), asked.min_count) == (7, 3) and "40%" in repr(asked)


@pytest.mark.slow
def test_the_parts_go_as_far_as_the_data():
    answers = question(kind="apriori", baskets=HAN, min_count=2, letter="L").answers()
    assert (answers["C4"], answers["L4"]) == ("{I1, I2, I3, I5}", "none")
    answers = question(kind="apriori", baskets=["a, b, c, d"] * 2, min_count=2).answers()
    assert answers["F4"] == "{a, b, c, d}: 2" and "{a, b, c, d}" not in answers["F3"]
    assert all(
        q.answers()["F4"] != "none" for q in versions(2, kind="apriori", difficulty="hard", parts=["F4"])
    )


def test_a_part_that_is_left_out_is_given_where_it_is_needed():
    whole = question(kind="apriori", baskets=HAN, min_count=2).answers()
    asked = question(
        kind="apriori",
        baskets=HAN,
        min_count=2,
        text="A shop\nsells these.",
        marks={"C3": 1.25, "Pruned": 3},
        tasks={"C3": "Join."},
    )
    assert asked.setting()[0] == "A shop sells these." and "T900" in repr(asked)
    assert [label for label in ("F1", "F2", "C3", "F3") if whole[label] in repr(asked)] == ["F2"]
    assert [(part.label, part.marks) for part in asked.parts] == [("C3", 1.25), ("Pruned", 3)]
    assert asked.parts[0].task == "Join." and asked.mark(asked.answers()).score == 4.25
    slip = {label: whole[label].replace("; {I2, I4, I5}", "") for label in ("C3", "Pruned")}
    assert [marked.is_right for marked in asked.mark(slip).parts] == [False, True]


@pytest.mark.parametrize(
    ("keys", "given"),
    [
        ({"parts": ["Rules"]}, ["F1", "F2", "F3", "F4"]),
        ({"parts": ["F1", "F2", "F3"]}, []),
        ({"parts": ["C3", "F3"]}, ["F2"]),
        ({"parts": ["F2", "F3"], "given": ["C3"]}, ["C3"]),
        ({"parts": ["Rules"], "given": []}, []),
    ],
)
def test_what_is_given_gives_nothing_away(keys, given, tmp_path):
    write_homework(
        describe({"question": [{"kind": "apriori", "baskets": HAN, "min_count": 2, **keys}]}), tmp_path
    )
    [asked] = open_homework(tmp_path).assignment.questions_for("s1")
    assert [row[0] for table in asked.setting()[2:] for row in table.rows] == given


def test_a_slip_follows_on_through_parts_that_are_left_out():
    asked = question(kind="apriori", baskets=HAN, min_count=2, parts=["F2", "F3"])
    marks = asked.mark({"F2": asked.answers()["F2"].replace("; {I2, I5}: 2", ""), "F3": "{I1, I2, I3}"})
    assert [marked.is_right for marked in marks.parts] == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize("kind", arm.question_kinds())
def test_any_part_can_be_asked_alone(kind):
    [recipe] = describe({"question": [{"kind": kind}]}).entries
    for label in filter(None, recipe.labels):
        asked = question(kind=kind, parts=[label])
        assert list(asked.answers()) == [label] and asked.mark(asked.answers()).score == 10


@pytest.mark.parametrize(
    "keys",
    [
        {"kind": "apriori", "baskets": HAN, "min_count": 2, "min_confidence": 0.7},
        {"kind": "measures", "baskets": HAN, "rule": "I1 -> I2"},
        {"kind": "fp_growth", "baskets": HAN, "min_count": 2},
        {"kind": "candidates", "frequent": "{1, 2, 3}\n{1, 2, 4}\n{1, 3, 4}\n{1, 3, 5}\n{2, 3, 4}"},
        {
            "kind": "pcy",
            "baskets": HAN.replace("I", ""),
            "min_count": 3,
            "n_buckets": 7,
            "hash_of": "10*i + j",
        },
    ],
    ids=lambda keys: keys["kind"],
)
@pytest.mark.slow
def test_varied_data_takes_equal_work_and_cannot_be_copied(keys):
    assert len(set(map(repr, versions(3, **keys)))) == 1
    first, *others = varied = versions(4, **keys, vary=True)
    assert max(q.work for q in varied) <= 1.2 * min(q.work for q in varied)
    assert len({repr(q.answers()) for q in varied}) == 4
    assert sum(q.mark(first.answers()).score for q in others) / 3 < 5


def test_a_hash_is_a_formula():
    keys = {"kind": "pcy", "baskets": HAN.replace("I", ""), "min_count": 3, "n_buckets": 7}
    assert question(**keys, hash_of="10*i + j").answers()["Buckets"] == "2, 2, 4, 2, 2, 4, 4"
    with pytest.raises(ValueError, match="hash_of: Give a formula in i and j"):
        question(**keys, hash_of="abs(i)")


def test_nothing_that_students_get_depends_on_what_is_right(tmp_path):
    def handed_out(name, right, wrong, model):
        choice = {"kind": "choice", "text": "Which?", "right": [right], "wrong": [wrong, "c"]}
        description = describe({"question": [choice, {"kind": "essay", "text": "Why?", "model": model}]})
        write_homework(description, tmp_path / name, seed=1)
        exam = compose_exam(description, 1, 2)
        files = [(tmp_path / name / file).read_text() for file in ("homework.ipynb", "assignment.json")]
        return (
            files,
            open_homework(tmp_path / name).assignment.to_data(),
            papers_html(exam),
            papers_latex(exam),
        )

    assert handed_out("one", "lift", "support", "Because.") == handed_out(
        "two", "support", "lift", "A\nb." * 99
    )
    choice, essay = open_homework(tmp_path / "one").assignment.questions_for("s1")
    [letter] = [letter for letter, words in choice.parts[0].wording.items() if words == "lift"]
    assert choice.mark(f"Answer: {letter}").score == 1 and essay.answers() == {"Answer": "Because."}
    public = Assignment.from_data(json.loads((tmp_path / "one" / "assignment.json").read_text()))
    assert [q.answers() for q in public.questions_for("s1")] == [{"Answer": ""}] * 2

    (tmp_path / "one" / "grading" / "answers.json").unlink()
    with pytest.raises(ValueError, match="which of question 1's options are right"):
        open_homework(tmp_path / "one")


def test_an_essay_is_kept_whole():
    text = "Name: lift\n\nF2: it is {a} -> {b}.\n" + "word " * 3000
    assert question(kind="essay", text="Why?").read(f"\nAnswer: {text}").texts == {"Answer": text.strip()}


@pytest.mark.slow
def test_every_exercise_of_the_lessons_can_be_set(tmp_path):
    description = describe({"question": [{"exercise": number} for number in TASKS]})
    assignment = write_homework(description, tmp_path)
    assert len(assignment.questions) + len(assignment.exercises) == len(TASKS)
    assert all(q.mark(q.answers()).score == 5 for q in assignment.questions_for("s1"))
    assert moodle_xml(compose_exam(description, 1, 1)).count(b"<name>") == len(TASKS)


def test_a_fault_in_a_python_file_names_its_question_and_line(tmp_path):
    (tmp_path / "mine.py").write_text("x = 1\ny = x / 0")
    with pytest.raises(ValueError, match=r"question 1, exercise: .*mine.py', line 2: ZeroDivisionError"):
        describe({"question": [{"exercise": "mine.py"}]}, tmp_path)


def test_a_python_file_is_found_beside_the_description(tmp_path):
    [source] = re.findall(r"```python\n(.*?)```", (DOCS / "homework.md").read_text(encoding="utf-8"), re.S)
    (tmp_path / "mine.py").write_text(source)
    (tmp_path / "hw.toml").write_text('[[question]]\nexercise = "mine.py"\ntext = "Recall week 3."')
    description = read_description(tmp_path / "hw.toml")
    write_homework(description, tmp_path / "hw")
    [exercise] = open_homework(tmp_path / "hw").exercises
    assert exercise.as_set.marks == 3 and exercise.as_set.task.startswith("Recall week 3.")
    exam = compose_exam(description, 1, 1)
    assert (
        "companions(db, item)" in papers_html(exam)["001"] and "other != item" not in papers_html(exam)["001"]
    )
    assert exam.papers["001"][0].question.answers()["Answer"].startswith("def companions")


@pytest.mark.parametrize("command", ["assign", "exam"])
def test_a_preview_is_all_that_is_written(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        assert main([command, str(DOCS / "examples" / "weekly-homework.toml"), "--preview"]) == 0
    [page] = tmp_path.iterdir()
    assert all(text in page.read_text("utf-8") for text in ("Paper 001", "Worked key", "prove little"))


@pytest.mark.parametrize("command", ["assign", "exam"])
@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('kind = "apriory"', "question 2, kind: .*Did you mean 'apriori'"),
        ('kind = "apriori"\nmin_suport = 0.3', "question 2, min_suport: .*Did you mean 'min_support'"),
        ('kind = "apriori"\nletter = "L"\nparts = ["F2"]', "question 2, parts: .*Did you mean 'L2'"),
        ('kind = "apriori"\nparts = "F2"', "question 2, parts: This is a list"),
        ('kind = "apriori"\ntasks = { rule = "Go." }', "question 2, tasks: .*Did you mean 'Rules'"),
        ('kind = "apriori"\nparts = ["F1"]\nmarks = { F2 = 1 }', "question 2, marks: Give the marks of just"),
        ('kind = "apriori"\nmarks = "ten"', "question 2, marks: This is a number"),
        ('kind = "apriori"\nmin_support = "60"', "question 2, min_support: .*a share from 0 to 1"),
        ('kind = "apriori"\nmin_support = 3', "question 2, min_support.*min_count=3"),
        ('kind = "apriori"\nmin_support = 60%', r"not valid TOML.*line 6.*in quotes"),
        ('kind = "apriori"\nbaskets = "shop.csv"', "question 2, baskets: Paste the baskets"),
        ('kind = "apriori"\norder = "c, b"', "question 2, order: This is a list"),
        ('kind = "apriori"\nparts = ["F2"]\ngiven = ["F2"]', "question 2, given: .*no left-out part"),
        ('kind = "apriori"\nbaskets = 5', "question 2, baskets: "),
        ('kind = "apriori"\nbaskets = "abc\\nabd\\nbc"', "question 2, baskets: .*several ways.*in braces"),
        ('kind = "apriori"\nbaskets = ""', "question 2, baskets: "),
        ('kind = "apriori"\ntheme = "piza"', "question 2, theme: .*Did you mean 'pizza'"),
        ('kind = "apriori"\nversions = 4', "question 2, versions: There is no key"),
        ('kind = "apriori"\ninstruction = "Go."', "question 2, instruction: "),
        ('kind = "measures"\nbaskets = "a, b\\nb, c"\nrule = "a -> z"', "question 2, .*rule.*z"),
        ('kind = "contingency"\ntable = [1, 2, 3, 4]\nvary = true', "question 2, vary: "),
        ('kind = "choice"\ntext = "?"\nright = ["a"]', "question 2, wrong: Give at least one"),
        ('kind = "choice"\ntext = "?"\nright = ["a"]\nwrong = ["a"]', "question 2, wrong: .*twice"),
        ('kind = "essay"', "question 2, text: This is missing"),
        ('kind = "essay"\ntext = "\\frac"', "question 2, text: .*backslash"),
        ("exercise = 4.3", "question 2, exercise: This is text in quotes"),
        ('exercise = "none.py"', "question 2, exercise: There is no file"),
        ("marks = 2", "question 2, kind: This is missing"),
        ('knd = "apriori"', "question 2, knd: .*Did you mean 'kind'"),
    ],
)
@pytest.mark.slow
def test_a_mistake_names_its_question_and_key(command, lines, message, tmp_path, capsys):
    (file := tmp_path / "hw.toml").write_text(
        f'versions = 1\n[[question]]\nexercise = "1.1"\n[[question]]\n{lines}'
    )
    assert main([command, str(file), "--out", str(tmp_path / "out")]) == 1
    assert re.search(message, capsys.readouterr().err) and list(tmp_path.iterdir()) == [file]


def test_the_sites_page_has_a_control_for_every_question(tmp_path, monkeypatch):
    monkeypatch.setattr(record, "_record", None)
    assignment = write_homework(read_description(DOCS / "examples" / "weekly-homework.toml"), tmp_path)
    record.current_record().keep(f"homework/{assignment.id}/student", "s1")
    view = Questions(json.loads((tmp_path / "assignment.json").read_text()))
    view.handle({"act": "student"})
    assert [list(form.controls) for form in view.forms()] == [
        recipe.labels for recipe in assignment.questions
    ]
    page = view.html()
    assert all(text in page for text in ("A station kiosk", "its confidence", "Would you move", "<textarea"))
    assert "prove little" not in page


@pytest.mark.parametrize("command", ["assign", "exam"])
def test_what_the_reader_notes_about_the_baskets_is_told(command, tmp_path, capsys):
    file = tmp_path / "week.toml"
    file.write_text('[[question]]\nkind = "apriori"\nbaskets = ["Tea, jam", "jam, tea, rye", "rye, jam"]')
    assert main([command, str(file), "--out", str(tmp_path / "out")]) == 0
    assert '"Tea"' in capsys.readouterr().out
