"""What every kind of question must do. A failure says what the kind lacks: see docs/adding-a-kind.md."""

import subprocess
import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from numbers import Real

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.practice.questions.list_parts import ListPart
from selene_arm.practice.questions.making import keywords, kind_named, required_fields
from selene_arm.practice.questions.options import DIFFICULTIES, KINDS
from selene_arm.practice.questions.parts import NumberPart

every_kind = pytest.mark.parametrize("kind", KINDS)


@every_kind
def test_it_has_what_the_rest_of_the_package_calls(kind):
    chosen = kind_named(kind)
    lacking = [name for name in ("title", "lesson", "draw") if not hasattr(chosen, name)]
    lacking += sorted(chosen.__abstractmethods__)
    assert not lacking, f"The class {chosen.__name__} lacks {', '.join(lacking)}."
    declared = {field.name for field in chosen.fields}
    for name in required_fields(kind):
        assert name in declared, f"Own data needs {name}, so add a DataField of that name to `fields`."
    for name in declared:
        assert name in keywords(chosen.given), f"`fields` has {name}, but the kind takes no such data."


@every_kind
@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from(list(DIFFICULTIES)))
@pytest.mark.slow
def test_the_answers_are_those_of_a_naive_solver(kind, seed, difficulty):
    assert find_spec(f"tests.practice.naive.{kind}"), (
        f"Write tests/practice/naive/{kind}.py. Its solve(question) returns each part's answer, worked out "
        "by definition, or ... for a part that has many right answers."
    )
    question = arm.make_question(seed, kind=kind, difficulty=difficulty)
    answers = import_module(f"tests.practice.naive.{kind}").solve(question)
    assert len(answers) == len(question.parts), "The naive solver must give one answer for each part."
    for part, expected in zip(question.parts, answers, strict=True):
        differs = f"The part {part.label} differs from the naive solver's answer."
        if isinstance(expected, Real):
            assert float(part.right) == pytest.approx(expected), differs
        elif expected is not ...:
            assert type(expected)(part.right) == expected, differs


@every_kind
@pytest.mark.parametrize(
    ("difficulty", "theme"), [("easy", "letters"), ("medium", [1, 2, 3, 4, 5]), ("hard", "pizza")]
)
def test_the_key_gets_full_marks_and_is_the_same_for_the_same_seed(kind, difficulty, theme):
    question, again = (arm.make_question(3, kind=kind, difficulty=difficulty, theme=theme) for _ in "12")
    script = "\n".join(f"{label}: {answer}" for label, answer in question.answers().items())
    for marks in (question.mark(question.answers()), question.mark(script)):
        assert (marks.score, marks.unread) == (10, []), f"The model answers lose marks.\n{marks}"
        for marked in marks.parts:
            assert not marked.follows_through, f"The model answer to {marked.part.label} is not its `right`."
    assert question.answers() == again.answers(), "`draw` must take all its chance from `dice`."
    assert question.out_of(25).mark(script).score == 25
    for part in question.parts:
        assert part.hint, f"The part {part.label} needs a hint, which the drill shows."


@every_kind
def test_it_is_written_in_every_format(kind):
    question = arm.make_question(1, kind=kind)
    assert list(question.working()), "`working` must yield the worked solution."
    solution, worksheet = question.solution(), question.worksheet()
    pictures = solution._repr_html_().count("<figure")
    assert solution.to_markdown().count("data:image/svg") == pictures
    assert solution.to_latex().count(r"\begin{tikzpicture}") == pictures
    assert worksheet._repr_html_().count('class="answer') == len(question.parts)


@every_kind
def test_each_misconception_is_diagnosed_and_costs_marks_once(kind):
    """The student makes the mistake in one part, and works on from it without another."""
    diagnosed, listed = set(), set()
    for question in (arm.make_question(seed, kind=kind) for seed in range(3)):
        for spoilt, mistake in ((part, mistake) for part in question.parts for mistake in part.traps):
            own = {}
            for part in question.parts:
                own[part.label] = part.mistakes[mistake] if part is spoilt else follow(part, own)
            marks = question.mark({part.label: part.write(own[part.label]) for part in question.parts})
            wrong = [marked.part.label for marked in marks.parts if not marked.is_right]
            assert wrong == [spoilt.label], f"{mistake.key} must cost marks in {spoilt.label} alone.\n{marks}"
            assert set(marks.misconceptions[:1]) <= {mistake}, f"{mistake.key} is taken for another mistake."
            diagnosed.update(marks.misconceptions)
            listed.add(mistake)
    assert diagnosed or not listed, "No mistake is ever diagnosed. Each must lead to an answer of its own."


def follow(part, own):
    try:
        return part.follow(own) if part.follow else part.right
    except ZeroDivisionError:
        return part.right


@every_kind
def test_no_work_earns_nothing(kind):
    question = arm.make_question(2, kind=kind)
    marks = question.mark({part.label: "none" for part in question.parts})
    assert marks.score == 0, f"“none” earns marks, so `draw` should pass over this question.\n{marks}"


@every_kind
@settings(max_examples=8)
@given(st.data())
@pytest.mark.slow
def test_follow_takes_any_earlier_answers(kind, data):
    """An exception here means that a part's `follow` fails on answers that are well formed and wrong."""
    question, answers = arm.make_question(5, kind=kind), {}
    for part in question.parts:
        if isinstance(part, ListPart):
            chosen = data.draw(st.sets(st.sampled_from(sorted({*part.among, *part.right})), max_size=5))
            counts = {entry: data.draw(st.integers(0, 5)) for entry in sorted(chosen)}
            answers[part.label] = part.write(counts if isinstance(part.right, Mapping) else list(counts))
        elif isinstance(part, NumberPart):
            answers[part.label] = data.draw(st.sampled_from(["0", "1", "0.5", "-3", "1000"]))
        else:
            answers[part.label] = part.write(part.right[::-1] if type(part.right) is list else part.right)
    assert 0 <= question.mark(answers).score <= 10


def test_questions_load_no_heavy_library():
    code = (
        "import sys, selene_arm as arm\n"
        "for q in (arm.make_question(1, kind=kind) for kind in arm.question_kinds()):\n"
        "    q.mark(q.answers()), q.solution()._repr_html_()\n"
        "print(*{'pandas', 'matplotlib', 'numba', 'scipy', 'ipywidgets'} & set(sys.modules))"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not loaded.strip(), f"A kind imports {loaded.strip()}, which the site's Python does not have."
