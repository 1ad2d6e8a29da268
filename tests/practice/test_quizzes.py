"""The exported quizzes, read back and marked by the rules that Moodle and Canvas apply."""

import html
import re
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from io import BytesIO
from itertools import combinations
from math import comb
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

import selene_arm as arm
from selene_arm.practice.authoring.description import describe, read_description
from selene_arm.practice.exam.canvas import canvas_qti, spellings
from selene_arm.practice.exam.composing import compose_exam
from selene_arm.practice.exam.moodle import moodle_xml
from selene_arm.practice.exam.quiz import Ticked, quiz_fields
from tests.practice.test_exams import describe_exam

KINDS = arm.question_kinds()
EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
CLOZE = re.compile(r"\{(\d+):(NUMERICAL|MULTIRESPONSE_S|MULTICHOICE_VS):([^{}\\]+)\}")


def moodle_boxes(element):
    """Each field's weight and type, and what each of its options earns."""
    for weight, control, answers in CLOZE.findall(element.findtext("questiontext/text")):
        assert not re.search("(?<!&)#", answers), "Moodle would take the rest for feedback"
        options = [re.fullmatch(r"(=)?(?:%(-\d+)%)?(.+)", answer).groups() for answer in answers.split("~")]
        n_right = sum(bool(right) for right, _, _ in options)
        shares = {
            html.unescape(text): 1 / n_right if right else int(percent or 0) / 100
            for right, percent, text in options
        }
        yield int(weight), control, shares


def moodle_questions(exam):
    return ElementTree.fromstring(moodle_xml(exam)).findall("question[@type='cloze']")


def canvas_items(exam):
    package = ZipFile(BytesIO(canvas_qti(exam)))
    quiz = ElementTree.fromstring(package.read(f"exam{exam.code}/exam{exam.code}.xml"))
    return quiz.findall(".//{*}item")


def canvas_ticks(item):
    right = {test.text for test in item.findall(".//{*}conditionvar/{*}and/{*}varequal")}
    right |= {test.text for test in item.findall(".//{*}conditionvar/{*}varequal")}
    return {
        label.findtext(".//{*}mattext"): label.get("ident") in right
        for label in item.iterfind(".//{*}render_choice/{*}response_label")
    }


def canvas_type(item):
    return item.findtext(".//{*}fieldentry").removesuffix("_question")


@cache
def blind_ticks(n_right, n_wrong, cost):
    """What k ticks at random earn on average, for each k."""
    n, means = n_right + n_wrong, []
    for k in range(1, n + 1):
        earned = (
            comb(n_right, hits) * comb(n_wrong, k - hits) * max(0, hits / n_right - (k - hits) * cost)
            for hits in range(min(k, n_right) + 1)
        )
        means.append((k, sum(earned) / comb(n, k)))
    return means


@cache
def look_of(option):
    """What shows without the data: its size, and the count that it claims."""
    return re.sub(r"[^,→]", "", option) + "".join(re.findall(r" has \d+", option))


def guesses(control, shares):
    """What each way of answering without the data earns in one field."""
    if control == "NUMERICAL":
        value, tolerance = map(float, next(iter(shares)).split(":"))
        return {
            n / 100: 1 for n in range(round(100 * (value - tolerance)), round(100 * (value + tolerance)) + 1)
        }
    if control == "MULTICHOICE_VS":
        return shares
    n_right = sum(share > 0 for share in shares.values())
    earned = dict(blind_ticks(n_right, len(shares) - n_right, -min(shares.values())))
    looks = {text: look_of(text) for text in shares}
    for some in (
        *combinations(sorted(set(looks.values())), 1),
        *combinations(sorted(set(looks.values())), 2),
    ):
        earned[some] = max(0, sum(share for text, share in shares.items() if looks[text] in some))
    return earned


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("kind", KINDS)
def test_guessing_does_not_pay(kind, difficulty):
    """The guesser knows the commonest numbers, how many boxes to tick, and which sizes tend to be right."""
    exam = compose_exam(describe_exam([kind], difficulty=difficulty), 7, 60)
    columns = defaultdict(Counter)
    for element, version in zip(moodle_questions(exam), exam.versions()[0], strict=True):
        boxes = list(moodle_boxes(element))
        total = sum(weight for weight, _, _ in boxes)
        labels = [part.label for part in version.question.parts]
        for field, (weight, control, shares) in zip(version.quiz.fields, boxes, strict=True):
            place = labels.index(field.part.label) if len(labels) > 1 else 0
            for guess, share in guesses(control, shares).items():
                columns[place][guess] += 10 * share * weight / total / 60
            assert control != "MULTIRESPONSE_S" or sum(shares.values()) < 1e-9
    assert sum(max(column.values()) for column in columns.values()) < 2.5

    in_canvas, by_look = Counter(), Counter()
    for item in canvas_items(exam):
        if canvas_type(item) == "multiple_answers":
            ticks = Counter((options := canvas_ticks(item)).values())
            assert 0 < ticks[True] <= ticks[False]
            in_canvas.update(dict(blind_ticks(ticks[True], ticks[False], 1 / ticks[True])))
            for option, is_right in options.items():
                by_look[option.partition(":")[0], look_of(option)] += (1 if is_right else -1) / ticks[True]
    in_canvas["every look that pays"] = sum(share for share in by_look.values() if share > 0)
    assert 10 * max(in_canvas.values(), default=0) / 60 < 2.5


def test_the_fields_of_a_textbook_question():
    question = arm.make_question(baskets=arm.datasets.all_electronics(), min_count=2, min_confidence=0.7)
    right = {f.part.label: set(filter(f.options.get, f.options)) for f in quiz_fields(question, 1)}
    assert "F1" not in right  # every item is frequent
    assert right["F3"] == {"{1, 2, 3}", "{1, 2, 5}"}
    assert right["Pruned"] == {"{1, 3, 5}", "{2, 3, 4}", "{2, 3, 5}", "{2, 4, 5}"}
    assert all(rule in question.answers()["Rules"] for rule in right["Rules"]) and len(right["Rules"]) >= 4


def test_statements_about_a_tree_are_true_of_the_baskets():
    question = arm.make_question(kind="fp_growth", baskets=arm.datasets.fp_tree_example(), min_count=2)
    order, tree, *_ = quiz_fields(question, 1)
    assert all(is_true == (text[0] < text[-1]) for text, is_true in order.options.items())
    for text, is_true in tree.options.items():
        *path, count = re.findall(r"\b[a-e]\b|\d+", text)
        beginning = [basket for basket in question.baskets if list(basket[: len(path)]) == path]
        assert is_true == (len(beginning) == int(count))


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (Fraction(2, 3), ["0.67", "0.66", ".667", "0,67"], ["0.7", "0.6", "1"]),
        (Fraction(100), ["100", "100.0", "100.00"], ["1", "10"]),
        (Fraction(0), ["0", "0.00"], [""]),
    ],
)
def test_canvas_takes_a_number_in_the_usual_ways(answer, right, wrong):
    assert set(spellings(answer)).issuperset(right) and set(spellings(answer)).isdisjoint(wrong)


@pytest.fixture(scope="module")
def odd_exam():
    theme = ["<u>", "{1:SA:=x}", "a&b\\", "牛奶", "=[box0]~#"]
    questions = [{"kind": kind, "marks": marks} for marks, kind in enumerate(KINDS, 1)]
    return compose_exam(describe({"question": questions, "theme": theme, "title": "/Resit 1/2"}), 1, 2)


@pytest.mark.slow
def test_moodle_xml(odd_exam):
    quiz = ElementTree.fromstring(moodle_xml(odd_exam))
    assert [element.get("type") for element in quiz] == ["category", "cloze", "cloze"] * len(KINDS)
    path = re.split("(?<!/)/(?!/)", quiz.findtext("question/category/text"))
    names = [name.replace("//", "/").strip() for name in path]
    assert names == [
        "$course$",
        "top",
        odd_exam.name,
        f"1. {odd_exam.papers['001'][0].question.title} (1 mark)",
    ]
    versions = [version for some in odd_exam.versions() for version in some]
    for element, version in zip(moodle_questions(odd_exam), versions, strict=True):
        text, boxes = element.findtext("questiontext/text"), list(moodle_boxes(element))
        assert len(boxes) == text.count("{") == text.count("}") and "<u>" not in text
        for (_, _, shares), field in zip(boxes, version.quiz.fields, strict=True):
            if isinstance(field, Ticked):
                assert not any("<u>" in option for option in shares)
                assert {html.unescape(option): share > 0 for option, share in shares.items()} == field.options
            else:
                assert float(next(iter(shares)).split(":")[0]) == pytest.approx(field.value, abs=1e-6)
    assert "as in 0.25" in moodle_xml(odd_exam).decode()


def test_canvas_qti(odd_exam):
    package = ZipFile(BytesIO(canvas_qti(odd_exam)))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    quiz_file, settings_file = (file.get("href") for file in manifest.iterfind(".//{*}file"))
    quiz, settings = (ElementTree.fromstring(package.read(name)) for name in (quiz_file, settings_file))
    assert settings_file == f"{quiz[0].get('ident')}/assessment_meta.xml"
    assert settings.findtext("{*}title") == odd_exam.name
    groups = quiz.findall("{*}assessment/{*}section/{*}section")
    assert len({item.get("ident") for item in quiz.iterfind(".//{*}item")}) == 2 * len(KINDS)
    for marks, (group, versions) in enumerate(zip(groups, odd_exam.versions(), strict=True), 1):
        assert group.findtext(".//{*}selection_number") == "1"
        assert float(group.findtext(".//{*}points_per_item")) == marks
        for item, version in zip(group.findall("{*}item"), versions, strict=True):
            text = item.findtext("{*}presentation/{*}material/{*}mattext")
            fields = version.quiz.fields
            assert "<u>" not in text
            if canvas_type(item) == "fill_in_multiple_blanks":
                blanks = [
                    lid.get("ident").removeprefix("response_") for lid in item.iterfind(".//{*}response_lid")
                ]
                assert [text.count(f"[{blank}]") for blank in blanks] == [1] * len(fields)
                continue
            ticks = canvas_ticks(item)
            for field in fields:
                prefix = f"{field.part.label}: " if len(fields) > 1 else ""
                own = {
                    text.removeprefix(prefix): right
                    for text, right in ticks.items()
                    if text.startswith(prefix)
                }
                if isinstance(field, Ticked):
                    assert own and own.items() <= field.options.items()
                else:
                    assert all(
                        float(n) == pytest.approx(field.value, abs=0.005) for n in filter(own.get, own)
                    )


def test_choices_essays_and_code_reach_both_quizzes():
    exam = compose_exam(read_description(EXAMPLES / "weekly-homework.toml"), 1, 3)
    sorts = ["multiple_answers"] * 3 + ["fill_in_multiple_blanks"] * 3
    sorts += ["multiple_choice", "essay", "multiple_answers", "essay"]
    assert list(map(canvas_type, canvas_items(exam))) == sorts
    assert canvas_ticks(canvas_items(exam)[6]) == {
        "its support": True,
        "its lift": False,
        "its confidence": False,
    }
    assert not any(b"prove little" in ElementTree.tostring(item) for item in canvas_items(exam))
    [(_, _, shares)] = moodle_boxes(moodle_questions(exam)[6])
    assert shares == {"its support": 1, "its lift": 0, "its confidence": 0}
    essay, code = ElementTree.fromstring(moodle_xml(exam)).findall("question[@type='essay']")
    assert [child.tag for child in essay if "prove little" in "".join(child.itertext())] == ["graderinfo"]
    assert essay.findtext("defaultgrade") == "4" and "my_join" in code.findtext("questiontext/text")


def test_a_question_with_no_row_to_tick_is_marked_by_hand():
    exam = compose_exam(describe({"question": [{"kind": "apriori", "baskets": "a, b\na, b"}]}), 1, 1)
    assert list(map(canvas_type, canvas_items(exam))) == ["essay"] and not moodle_questions(exam)


@pytest.mark.slow
def test_three_kinds_in_150_versions_are_under_5_mb():
    exam = compose_exam(describe_exam(["apriori", "fp_growth", "pcy"], difficulty="hard"), 1, 150)
    assert len(moodle_xml(exam)) < 5e6 and len(canvas_qti(exam)) < 5e6


def test_each_exam_has_its_own_category():
    usual, easy = describe_exam(["apriori"]), describe_exam(["apriori"], difficulty="easy")
    exams = [
        compose_exam(description, seed, 2)
        for description, seed in [(usual, 1), (usual, 2), (easy, 1), (usual, 1)]
    ]
    paths = [ElementTree.fromstring(moodle_xml(exam)).findtext("question/category/text") for exam in exams]
    assert len(set(paths)) == 3 and paths[0] == paths[3]
