import html
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import selene_arm as arm
from selene_arm.cli import main
from selene_arm.practice.authoring.description import describe, read_description
from selene_arm.practice.exam.composing import compose_exam, exam_notes
from selene_arm.practice.exam.printing import papers_html, papers_latex
from tests.homework.drawing import drawn_once  # noqa: F401

KINDS = arm.question_kinds()


def exam(folder, students, *options):
    return main(["exam", "--seed", "7", "--out", str(folder), "--students", str(students), *options])


def describe_exam(kinds, **top):
    return describe({**top, "question": [{"kind": kind} for kind in kinds]})


def composed_of(kinds, students, **top):
    return compose_exam(describe_exam(kinds, **top), 1, students)


def notes_of(kinds, students, **top):
    return " ".join(exam_notes(composed_of(kinds, students, **top), describe_exam(kinds, **top)))


def read(folder, pattern):
    return [file.read_text(encoding="utf-8") for file in sorted(folder.glob(pattern))]


def test_the_exam_command(tmp_path, capsys):
    assert exam(tmp_path, 3) == 0
    papers = read(tmp_path, "papers/paper-*")
    assert len({paper[paper.index("<article") :] for paper in papers}) == 3
    assert not any(
        secret in paper for paper in read(tmp_path, "papers/*") for secret in ("seed", "→", "<svg")
    )
    assert {"moodle.xml", "canvas.zip", "all-keys.html"} < {file.name for file in tmp_path.glob("keys/*")}

    (notes := tmp_path / "keys" / "notes.txt").write_text("mine", encoding="utf-8")
    assert exam(tmp_path, 2) == 1 and "--overwrite" in capsys.readouterr().err
    assert read(tmp_path, "papers/paper-*") == papers
    assert exam(tmp_path, 2, "--overwrite") == 0
    assert len(read(tmp_path, "papers/paper-*")) == 2 and notes.exists()


def test_a_few_versions_are_dealt_round_the_class(tmp_path):
    assert exam(tmp_path, 7, "--versions", "3") == 0
    for pattern in ("papers/all-papers.html", "papers/all-papers.tex"):
        assert "".join(re.findall(r"Paper 00(\d)", *read(tmp_path, pattern))) == "1231231"
    assert len(read(tmp_path, "papers/paper-*")) == len(read(tmp_path, "keys/key-*")) == 3


@pytest.mark.slow
def test_a_key_gives_the_calls_that_remake_its_questions(tmp_path, capsys):
    marks = [2.5 * n for n in range(1, len(KINDS) + 1)]
    theme = "it's,M&M, <b>,a\\b,牛奶,x y,z"
    options = ["--kinds", ", ".join(KINDS), "--marks", ",".join(map(str, marks)), "--theme", theme]
    assert exam(tmp_path, 1, *options, "--title", "<i>Resit") == 0
    assert "whatever the theme: hash_tree, pcy" in capsys.readouterr().out
    [paper], [key] = read(tmp_path, "papers/paper-*"), read(tmp_path, "keys/key-*")
    calls = re.findall(r"<code>(.*?)\.mark\(text\)</code>", key)
    for call, kind, worth in zip(calls, KINDS, marks, strict=True):
        again = eval(html.unescape(call))
        assert again.kind == kind and again.mark(again.answers()).score == pytest.approx(worth)
        assert again.solution().parts[1]._repr_html_() in key
        assert html.escape(again.setting()[0]) in paper
    assert "<i>" not in paper + key and "<b>," not in paper + key


@pytest.mark.slow
def test_papers_take_the_same_work_and_have_the_same_room():
    composed = composed_of(["apriori", "fp_growth", "closed_maximal"], 20, difficulty="hard")
    for versions in composed.versions():
        work = [version.question.work for version in versions]
        assert max(work) <= 1.2 * min(work)
        assert len({tuple(sorted(version.question.baskets)) for version in versions}) == 20
    [heights] = {tuple(re.findall(r"height:([\d.]+)mm", paper)) for paper in papers_html(composed).values()}
    for paper in composed.papers.values():
        parts = [part for version in paper for part in version.question.parts]
        assert all(float(height) >= 6.5 * part.lines for height, part in zip(heights, parts, strict=True))


@pytest.mark.filterwarnings("ignore::selene_arm.practice.questions.making.SpareItems")
@pytest.mark.parametrize("kind", ["apriori", "rules", "contingency"])
@pytest.mark.slow
def test_a_theme_is_used_whole_or_the_rest_is_named(kind):
    theme = [f"item{letter}" for letter in "ABCDEFGHI"]
    papers = "".join(papers_html(composed_of([kind], 12, theme=theme)).values())
    assert all(item in papers for item in theme)
    assert re.search("No paper has .*itemI", notes_of([kind], 1, theme=theme))


@pytest.mark.slow
def test_repeated_papers_are_reported():
    composed = composed_of(["candidates"], 30, theme=list("abcde"))
    repeats = 30 - len({repr(paper[0].question.setting()) for paper in composed.papers.values()})
    assert repeats and f"{repeats} of the papers repeat" in notes_of(["candidates"], 30, theme=list("abcde"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--kinds", "apriori,fpgrowth"], "'fp_growth'"),
        (["--kinds", ","], "There are no questions"),
        (["--kinds", "apriori,pcy", "--marks", "5"], "2 numbers"),
        (["--kinds", "pcy:3", "--marks", "5"], "leave out --marks"),
        (["--marks", "0"], "above 0"),
        (["--marks", "nan"], "above 0"),
        (["--versions", "0"], "from 1 to 2,000"),
        (["--theme", "a,b,,a"], "needs 5 different items"),
        (["--theme", "a,b,c,d,\x07"], "cannot be printed"),
        (["--title", " "], "The title"),
    ],
)
def test_a_bad_exam_is_refused(tmp_path, capsys, options, message):
    assert exam(tmp_path, 2, *options) == 1
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_papers_compile_to_an_even_number_of_pages(tmp_path):
    odd = composed_of(KINDS, 1, theme=["M&M", "50%", "a_b", "$x", "#1"], title="R&D")
    final = compose_exam(read_description(Path(__file__).parents[2] / "docs/examples/final-exam.toml"), 1, 1)
    for composed in (odd, final, composed_of(["candidates"], 1)):
        (tmp_path / "papers.tex").write_text(papers_latex(composed), encoding="utf-8")
        run = subprocess.run(
            ["pdflatex", "-interaction=nonstopmode", "papers"], cwd=tmp_path, capture_output=True
        )
        assert run.returncode == 0, run.stdout[-2000:]
        assert int(re.search(rb"papers.pdf \((\d+) page", run.stdout)[1]) % 2 == 0


def test_the_page_of_answers_spells_out_a_choice_and_allows_any_counterexample(tmp_path):
    (file := tmp_path / "exam.toml").write_text(
        '[[question]]\nkind = "claim"\nclaim = "reversed"\n[[question]]\nexercise = "2.5"', encoding="utf-8"
    )
    assert exam(tmp_path / "exam", 1, str(file)) == 0
    (page,) = read(tmp_path, "exam/keys/answers.html")
    assert "Any counterexample, such as {" in page and "c (less likely)" in page
