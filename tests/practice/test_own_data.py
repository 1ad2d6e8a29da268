"""Questions on the books' data have the books' answers."""

import pytest

import selene_arm as arm
from selene_arm.practice.questions.making import read_data
from tests.oracle import letters

ELECTRONICS = arm.datasets.all_electronics()


def test_hans_exercise_with_eleven_items():
    baskets = {
        f"T{i}00": list(word) for i, word in enumerate(["MONKEY", "DONKEY", "MAKE", "MUCKY", "COOKIE"], 1)
    }
    question = arm.make_question(
        baskets=baskets, min_support=0.6, min_confidence=0.8, conventions=arm.Conventions(letter="L")
    )
    assert question.answers()["L3"] == "{E, K, O}: 3" and "T300" in repr(question)
    assert "<svg" in question.solution()._repr_html_()
    assert question.mark("L2: EK 4, EO 3, KM 3, KO 3, KY 3").score == 2
    assert (
        "T100, T200, T500" in arm.make_question(kind="eclat", baskets=baskets, min_count=3).answers().values()
    )


def test_a_tree_may_follow_from_a_wrong_order():
    question = arm.make_question(kind="fp_growth", baskets=letters("ab ab a"), min_count=2)
    marks = question.mark("Order: b, a\nTree: (b: 2, a: 2); (a: 1)")
    assert [marked.is_right for marked in marks.parts[:2]] == [False, True]


def test_the_fp_tree_of_han_pei_and_yin_as_the_paper_writes_it():
    baskets = letters("facdgimp abcflmo bfhjo bcksp afcelpmn")
    question = arm.make_question(
        kind="fp_growth", baskets=baskets, min_count=3, order=list("fcabmp"), item="m"
    )
    marks = question.mark(
        "Tree: ⟨f:4, c:3, a:3, m:2, p:2⟩, ⟨f:4, c:3, a:3, b:1, m:1⟩\nf:4 -> b:1\nc:1, b:1, p:1\n"
        "Base: {{f, c, a: 2}, {f, c, a, b: 1}}\nConditional: (f: 3, c: 3, a: 3)\n"
        "Itemsets: fm, cm, am, fcm, fam, cam, fcam"
    )
    assert (marks.score, marks.unread) == (10, [])


@pytest.mark.parametrize(
    ("options", "label", "answer"),
    [
        (
            {"kind": "candidates", "frequent": [(1, 2, 3), (1, 2, 4), (1, 3, 4), (1, 3, 5), (2, 3, 4)]},
            "Pruned",
            "1345",
        ),
        (
            {"kind": "rules", "baskets": ELECTRONICS, "itemset": (1, 2, 5), "min_confidence": 0.7},
            "Strong",
            "15->2; 25->1; 5->12",
        ),
        ({"kind": "contingency", "table": (150, 50, 650, 150), "measures": ["phi"]}, "Phi", "-0.0625"),
        ({"kind": "contingency", "table": (10000, 1000, 1000, 100000)}, "Chi-squared", "90557"),
        ({"kind": "measures", "baskets": arm.datasets.grocery(), "rule": "cereal -> bread"}, "Lift", "5/6"),
        (
            {
                "kind": "lattice",
                "baskets": letters("abde bcd abde acde bcde bde cd abc ade bd"),
                "min_support": 0.3,
            },
            "Never counted",
            "11",
        ),
        (
            {"kind": "border", "frequent": letters("AB BC AC AD E F"), "items": list("ABCDEFGH")},
            "Border",
            "G, H, AE, AF, BD, BE, BF, CD, CE, CF, DE, DF, EF, ABC",
        ),
        (
            {
                "kind": "pcy",
                "baskets": ELECTRONICS,
                "min_count": 3,
                "n_buckets": 7,
                "hash_of": lambda x, y: 10 * x + y,
            },
            "Buckets",
            "2, 2, 4, 2, 2, 4, 4",
        ),
    ],
)
def test_published_answers(options, label, answer):
    question = arm.make_question(**options)
    (marked,) = (m for m in question.mark({label: answer}).parts if m.answered)
    assert marked.is_right, marked
    assert question.mark(question.answers()).score == 10


@pytest.mark.parametrize(
    "kind", ["apriori", "lattice", "closed_maximal", "border", "eclat", "fp_growth", "measures", "rules"]
)
@pytest.mark.parametrize(
    "baskets", [letters("ab ab"), letters("ab ab c d e"), [list("abcdefghijk"), *letters("ab abc kj")]]
)
def test_small_and_lopsided_data_of_your_own(kind, baskets):
    question = arm.make_question(kind=kind, baskets=baskets)
    assert question.mark(question.answers()).score == 10 and repr(question.solution())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "fpgrowth"}, "'fp_growth'"),
        ({"kind": "pcy", "baskets": ELECTRONICS}, "also needs n_buckets"),
        ({"kind": "eclat", "min_confidence": 0.5}, "not min_confidence"),
        ({"kind": "contingency", "table": (1, 2, 3)}, "both, X only"),
        ({"kind": "fp_growth", "baskets": ELECTRONICS, "min_count": 9}, "No item is frequent"),
        ({"kind": "measures", "baskets": ELECTRONICS, "rule": "1 -> 7"}, "1 -> 7"),
        ({"kind": "candidates", "min_support": 0.4}, "pass baskets too"),
    ],
)
def test_bad_arguments_are_explained(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        arm.make_question(**options)


def test_too_few_digits_earn_half():
    question = arm.make_question(kind="measures", baskets=arm.datasets.grocery(), rule="cereal -> bread")
    assert [question.mark({"Lift": text}).score for text in ("0.83", "0.8", "0.9")] == [2, 1, 0]


def test_an_item_with_two_prices_is_refused():
    with pytest.raises(ValueError, match="each item once"):
        read_data("constraint", {"baskets": "tea, jam\ntea", "prices": "tea: 2, jam: 1, tea: 3"})
