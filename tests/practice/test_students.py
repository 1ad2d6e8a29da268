"""Every kind of question, answered as students and books write: no verdict may be false."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.practice.questions.options import KINDS
from tests.oracle import letters


@cache
def question(kind):
    own = {
        "measures": {"baskets": letters("ade ac abcd abce abe abe ae ce"), "rule": "ab -> e"},
        "candidates": {"frequent": letters("abc abd abe acd ace ade cde")},
        "border": {"frequent": letters("ac ad cde"), "items": list("abcde")},
    }
    return arm.make_question(1, kind=kind, **own.get(kind, {}))


def cases(table):
    rows = [(*key.split(": "), text) for key, texts in table.items() for text in texts]
    return pytest.mark.parametrize(("kind", "label", "text"), rows)


def marked(kind, label, text):
    return next(m for m in question(kind).mark({label: text}).parts if m.part.label == label)


def faulted(marks):
    return [m.part.label for m in marks.parts if m.answered and not m.is_right]


LEVELS = "a, b, d, e", "ad, ae, bd, be, de", "ade, bde"
RIGHT = {
    "measures: Antecedent": ["4 (baskets 3, 4, 5, 6)", "σ({a,b}) = 4", "4 of 8", "{a,b}: 4", "4 + 1 = 4"],
    "measures: Support": ["$\\frac{3}{8} = 0.375$", "37.5", "**0.38**"],
    "measures: Confidence": [
        "conf(ab -> e) = sup(abe)/sup(ab) = 3/4 = 75%",
        "0.38/0.5 = 0.76",
        "The confidence is 75%.",
    ],
    "measures: Lift": ["3x8/(4x6)"],
    "measures: Verdict": ["They are independent (lift = 1).", "neither more nor less likely", "no effect"],
    "contingency: Chi-squared": ["144/48 + 144/112 + 144/12 + 144/28\n= 3 + 1.29 + 12 + 5.14\n≈ 21"],
    "contingency: Cosine": ["36/sqrt(160*60) = 0.367", "36 / √(160 × 60)", "36/98 = 0.367", "36/98"],
    "contingency: Lift": ["0.23/0.3 = 0.77"],
    "contingency: Verdict": ["d makes b less likely", "negatively correlated, as lift is less than 1"],
    "lattice: Frequent": [
        "1-itemsets: a, b, d, e\n2-itemsets: ad, ae, bd, be, de\n3-itemsets: ade, bde",
        "F1 = {a, b, d, e}\nF2 = {ad, ae, bd, be, de}\nF3 = {ade, bde}\nF4 = ∅",
    ],
    "lattice: Rare": ["c (too rare), ab (not frequent)"],
    "candidates: Joined": ["C4 = {abcd, abce, abde, acde}"],
    "candidates: Pruned": ["abcd (bcd is not frequent), abce (bce is not in F3), abde"],
    "rules: Strong": [
        "Rule\tConfidence\tSupport\ncde->a\t1\t0.14\nacd->e\t1\t0.14\ncd->ae\t1\t0.14",
        "| antecedents | consequents | lift |\n|---|---|--:|\n| c, d, e | a | 1.27 |\n"
        "| acd | e | 1.17 |\n| cd | ae | 1.56 |",
    ],
    "rules: Weak": ["ade->c 40, ace->d 33"],
    "apriori: F1": [
        "abcde",
        "a 5\nb 3\nc 3\nd 4\ne 4",
        "| Itemset | Sup. count |\n|:--|--:|\n| {a} | 5 |\n|b|3|\n|c|3|\n|d|4|\n|e|4|",
    ],
    "pcy: Buckets": [
        "0: 3, 1: 3, 4: 3, 5: 2, 6: 5",
        "b0=3, b1=3, b4=3, b5=2, b6=5",
        "Bucket\tCount\n0\t3\n1\t3\n2\t0\n3\t0\n4\t3\n5\t2\n6\t5",
    ],
    "pcy: Frequent buckets": ["buckets 0, 1, 4 and 6", "1100101", "B0 B1 B4 B6"],
    "eclat: Tids(c)": ["T4, T6, T7", "467"],
    "eclat: Tids(c, d)": ["{4,6,7} ∩ {2,3,4,7} = {4,7}"],
    "fp_growth: Order": ["Item\tCount\ne\t6\nd\t5\na\t4\nb\t3", "e > d > a > b"],
    "fp_growth: Tree": [
        "null\n  e:6\n    d:4\n      a:3\n        b:1\n      b:1\n    a:1\n    b:1\n  d:1",
        "  e:6\n    d:4\n      a:3\n        b:1\n      b:1\n    a:1\n    b:1\n  d:1",
        "root\n├── e:6\n│   ├── d:4\n│   │   ├── a:3\n│   │   │   └── b:1\n│   │   └── b:1\n"
        "│   ├── a:1\n│   └── b:1\n└── d:1",
        "root -> e:6 -> d:4 -> a:3 -> b:1\nroot -> e -> d -> b:1\nroot -> e -> a:1\nroot -> e -> b:1\n"
        "root -> d:1",
        "e:6(d:4(a:3(b:1), b:1), a:1, b:1), d:1",
        "<e:6,d:4,a:3,b:1> <e:6,d:4,b:1> <e:6,a:1> <e:6,b:1> <d:1>",
        "e(6)-d(4)-a(3)-b(1); e(6)-d(4)-b(1); e(6)-a(1); e(6)-b(1); d(1)",
    ],
    "fp_growth: Base": ["eda: 1, ed: 1, e: 1", "{{e, d, a: 1}, {e, d: 1}, {e: 1}}"],
    "fp_growth: Conditional": ["e:3\n  d:2"],
    "fp_growth: Itemsets": ["b:3, eb:3, db:2, edb:2"],
}
# These are right too, but are prose or a notation that is not read.
BEYOND_THE_GRAMMAR = {
    "measures: Antecedent": ["There are 4"],
    "measures: Support": ["3/8 (37.5%)", "3/8 or 37.5%"],
    "measures: Lift": ["1, so they are independent", "lift = conf/sup\nlift = 0.75/0.75\n= 1"],
    "contingency: Lift": ["0.75 < 1"],
    "lattice: Frequent": ["a, b, d, e, ad, ae, bd, be, de, ade, bde (11 in total)"],
    "lattice: Rare": ["c: 1 < 2, ab: 1 < 2"],
    "candidates: Joined": ["abc + abd = abcd\nabc ⋈ abe → abce\nabde (from abd and abe)\nacde"],
    "candidates: Pruned": [
        "abcd (bcd), abce (bce), abde (bde)",
        "abcd, abce, abde because bcd, bce, bde are not frequent",
        "abcd because bcd is not in F3\nabce - bce not frequent\nabde",
    ],
    "rules: Strong": ["conf(cde->a) = σ(acde)/σ(cde) = 2/2 = 1 ≥ 0.75\nif a, c and d then e\ncd -> ae ✓"],
    "rules: Weak": ["ade -> c (0.4 < 0.75), ace -> d (0.3)", "ade->c (40%, 14%)\nace->d"],
    "pcy: Frequent buckets": ["0 (3), 1 (3), 4 (3), 6 (5)"],
    "eclat: Tids(c)": ["c|467", "t(c) = {4, 6, 7} (support 3)"],
    "eclat: Tids(c, d)": ["{4,7} (2)", "{4,7}: 2", "4 7 (2 baskets)"],
    "fp_growth: Order": ["L = {{e: 6}, {d: 5}, {a: 4}, {b: 3}}", "e-d-a-b"],
    "fp_growth: Tree": [
        "root -> e:6 -> d:4 -> a:3 -> b:1\n                   -> b:1\n            -> a:1\n"
        "            -> b:1\n     -> d:1"
    ],
    "fp_growth: Base": ["(e:1, d:1, a:1), (e:1, d:1), (e:1)", "e->d->a: 1; e-d: 1; e: 1"],
    "fp_growth: Conditional": ["{(e:3, d:2)} | b"],
    "hash_tree: Leaves": ["7 leaf nodes"],
    "border: Border": ["NB = {b, ae, acd}"],
}
WRONG = {
    "measures: Antecedent": ["3 of 8", "4 of 9", "σ(ab) = 5", "4 = 5"],
    "measures: Confidence": ["conf = 3/8", "0.375/0.5 = 0.5", "0.38/0.6", "0.7"],
    "measures: Verdict": ["more likely, since the confidence is high"],
    "contingency: Cosine": ["36/sqrt(160+60)", "0.38"],
    "pcy: Buckets": ["0: 3, 1: 3, 4: 3, 5: 2"],
    "pcy: Frequent buckets": ["1100111"],
    "rules: Strong": ["Rule\tSupport\tConfidence\ncde->a\t1\t0.14\nacd->e\t1\t0.14\ncd->ae\t1\t0.14"],
    "fp_growth: Conditional": ["(d:2, e:3)", "(e:3); (d:2)"],
    "eclat: Frequent": ["ab ac ad ae be cd de acd ade"],
    "fp_growth: Order": ["e: 6, d: 5, a: 3, b: 3"],
}
UNCLEAR = {
    "measures: Confidence": ["0.75 or 0.5", "not 0.75", "3/8, so 3/4", "3/4, interest = 1"],
    "measures: Verdict": ["not independent", "more or less", "independent?", "it isn't more likely"],
    "candidates: Pruned": ["acde (is not pruned)", "acde ✓"],
    "rules: Strong": ["ade -> c 0.4 < 0.75", "ade -> c (weak)"],
    "apriori: F2": ["Itemset | Count | Frequent?\nab | 2 | yes\nbc | 1 | no", "F1: a b c"],
    "pcy: Buckets": ["3, 3, 0", "0: 3, 0: 4", "9: 1", "3, 3, 0, 0, 3, 2, -5", "3, 3, 0, 0, 3, 2.5"],
    "eclat: Tids(c)": ["4, 6, 9", "4, 6, not 7"],
    "fp_growth: Conditional": ["e:3\nd:2", "root\ne:3 a:1\nd:2"],
}


@cases(RIGHT)
def test_a_right_answer_gets_full_marks(kind, label, text):
    for marks in (question(kind).mark({label: text}), question(kind).mark(f"{label}:\n{text}")):
        assert [m.part.label for m in marks.parts if m.is_right] == [label] and not marks.unread, marks


@cases(BEYOND_THE_GRAMMAR)
def test_a_right_answer_that_is_not_understood_is_never_called_wrong(kind, label, text):
    part = marked(kind, label, text)
    assert part.unread and not part.comments


@cases(WRONG)
def test_a_wrong_answer_loses_marks(kind, label, text):
    part = marked(kind, label, text)
    assert part.comments and part.score < part.part.marks


@cases(UNCLEAR)
def test_an_unclear_answer_is_neither_right_nor_wrong(kind, label, text):
    part = marked(kind, label, text)
    assert part.unread and not part.comments and not part.score


@pytest.mark.parametrize(
    ("kind", "script", "labels"),
    [
        ("measures", "Both = 3, Lift = 1", ["Both", "Lift"]),
        (
            "measures",
            "## Support\n3/8\n- **Confidence**: 3/4\n2. Lift: 1",
            ["Support", "Confidence", "Lift"],
        ),
        ("lattice", "Frequent:\nF1: {}\nC2: ab\nF2: {}\nF3: {}".format(*LEVELS), ["Frequent"]),
        ("lattice", "L1: {}\nL2: {}\nL3: {}\nRare: c, ab".format(*LEVELS), ["Frequent", "Rare"]),
        (
            "apriori",
            "F1: a b c d e\nC4: none\nRules: d->a, a->d, bd->a, ab->d, cd->a, ac->d",
            ["F1", "Rules"],
        ),
        ("eclat", "Tids(c): t(c) = 467\ntids(c,d): 4, 7", ["Tids(c)", "Tids(c, d)"]),
    ],
)
def test_labels_as_students_write_them(kind, script, labels):
    marks = question(kind).mark(script)
    assert ([m.part.label for m in marks.parts if m.is_right], marks.unread) == (labels, [])


def test_a_contrary_remark_spoils_only_its_own_line():
    part = marked("lattice", "Rare", "c\nab\nad ✓")
    assert (part.read_as, len(part.unread), list(part.comments)) == ("{c}; {a, b}", 1, [])


def test_reasons_are_listed_as_set_aside():
    assert question("measures").mark("Lift: 3/3 = 1 (independent)").set_aside == [
        "Lift: 3/3 =",
        "Lift: (independent)",
    ]


def test_ids_may_be_shortened():
    han = arm.make_question(kind="eclat", baskets={"T100": ["a", "b"], "T200": ["c"], "T300": ["a", "b"]})
    assert all(han.mark({"Tids(a)": ids}).score for ids in ("t100, t300", "100, 300"))
    assert han.mark({"Tids(a)": "T1, T3"}).unread


def test_a_student_may_go_on_from_a_rounded_answer():
    small = arm.make_question(kind="measures", baskets=letters("ab ab a b b b c c c c c c c"), rule="a -> b")
    assert faulted(small.mark("Confidence: 0.67\nLift: 1.742")) == []  # exactly, it is 1.733
    assert faulted(small.mark("Confidence: 2/3\nLift: 1.9")) == ["Lift"]


@pytest.mark.parametrize(
    ("kind", "script", "label"),
    [
        ("measures", "Support: 0.5\nConfidence: 1\nLift: 1.33\nVerdict: more likely", "Support"),
        ("contingency", "Confidence: 0.6\nLift: 2\nVerdict: more likely", "Confidence"),
        ("fp_growth", "Order: d e a b\nTree: d:5(e:4(a:3(b:1), b:1)), e:2(a:1, b:1)", "Order"),
    ],
)
def test_a_mistake_costs_once(kind, script, label):
    assert faulted(question(kind).mark(script)) == [label]


def test_a_student_may_go_on_from_the_fraction_behind_a_wrong_decimal():
    assert faulted(question("measures").mark("Confidence: 0.33\nLift: 0.4444")) == ["Confidence"]


def test_there_are_many_questions_on_candidates():
    for difficulty in ("easy", "medium"):
        drawn = {repr(arm.make_question(n, kind="candidates", difficulty=difficulty)) for n in range(100)}
        assert len(drawn) > 92


def test_a_wrong_count_that_is_copied_costs_once():
    small = arm.make_question(kind="closed_maximal", baskets=letters("ab ab a a"), min_count=2)
    assert faulted(small.mark("Frequent: a 3, b 2, ab 2\nClosed: a 3, ab 2")) == ["Frequent"]


@pytest.mark.parametrize(
    ("kind", "script"),
    [
        ("measures", "Both: 0\nSupport: 0\nConfidence: 0\nLift: 0\nVerdict: less likely"),
        ("measures", "Antecedent: 1\nBoth: 1\nConfidence: 1"),
        ("lattice", "Frequent: none\nRare: none\nNever counted: 31"),
        ("border", "Frequent: none\nBorder: none\nCounted: 0"),
        ("pcy", "Buckets: 0 0 0 0 0 0 0\nFrequent buckets: none\nC2: none\nF2: none"),
    ],
)
def test_no_work_earns_no_marks(kind, script):
    assert question(kind).mark(script).score == 0


@pytest.mark.parametrize("kind", ["apriori", "fp_growth", "eclat", "rules"])
@pytest.mark.parametrize(
    "names",
    ["F1 F2 C3 Rules Tree", "none and no support of", "a A b B ab", "1 2 10 12 0.5", "<b> a&b c+d x->y {q}"],
)
def test_the_key_gets_full_marks_whatever_the_items_are_called(kind, names):
    name = dict(zip("abcde", names.split(), strict=True))
    own = arm.make_question(
        kind=kind, baskets=[map(name.get, z) for z in letters("abd ae acde ad abcd ce be")]
    )
    script = "\n".join(f"{label}: {answer}" for label, answer in own.answers().items())
    assert own.mark(own.answers()).score == own.mark(script).score == 10


@pytest.mark.parametrize(
    "options",
    [
        {"kind": "border", "frequent": [range(18)]},
        {"kind": "hash_tree", "candidates": [(i, i + 1) for i in range(300)]},
        {"baskets": [range(7)] * 2, "min_count": 2},
    ],
)
def test_data_too_large_for_paper_is_refused(options):
    with pytest.raises(ValueError, match="worked by hand"):
        arm.make_question(**options)


@pytest.mark.parametrize(("kind", "label", "piece"), [("apriori", "F2", "a, "), ("measures", "Lift", "|a")])
def test_a_flood_of_text_is_left_for_a_person(kind, label, piece):
    assert marked(kind, label, piece * 6000).unread


@pytest.mark.parametrize(
    ("seed", "kind", "label", "text", "share"),
    [
        (103, "measures", "Confidence", "2/8*100 = 25%", 1),
        (103, "measures", "Lift", "0.76", 1),  # 0.25 / 0.33
        (107, "fp_growth", "Order", "b:5, a:3, d:3, e:2, c:1", 1 - 4 / 2 / 5),
        (107, "fp_growth", "Tree", "b:5>a:2>e:1; b:5 > a:2 > c:1; b:5 > d:3 > e:2; a:2 > c:1; a:2 > d:1", 1),
        (101, "apriori", "Rules", "b->a, c->a .7, d->a, e->a, c->b, d->c, c->d, bd->c", 1 - 1 / 2 / 8),
    ],
)
def test_what_is_read_is_marked_as_it_was_meant(seed, kind, label, text, share):
    (part,) = (m for m in arm.make_question(seed, kind=kind).mark({label: text}).parts if m.answered)
    assert (part.score, part.unread) == (pytest.approx(share * part.part.marks), [])


@pytest.mark.parametrize(
    ("seed", "kind", "label", "text"),
    [
        (
            101,
            "apriori",
            "F2",
            "ab 4, ac 3, ad 3, ae 2, bc 3, bd 2, be 1, cd 3, ce 1, de 1\nab ac ad ae bc bd cd",
        ),
        (101, "apriori", "F2", "ab ac ad ae bc bd cd (7 pairs)"),
        (101, "apriori", "Pruned", "abe, ace, ade because de is not frequent and abd"),
        (101, "apriori", "Pruned", "abe, ace, ade (de is not frequent, and abd)"),
        (107, "fp_growth", "Base", "{b:2, d:2}; {b:1, a:1}"),
        (103, "measures", "Confidence", "0.25\nLfit = 0.75"),
    ],
)
def test_nothing_that_was_typed_is_passed_over(seed, kind, label, text):
    assert arm.make_question(seed, kind=kind).mark({label: text}).unread


def test_a_base_with_the_item_left_on_is_diagnosed():
    marks = arm.make_question(107, kind="fp_growth").mark("Base: bde:2, bae:1")
    assert [mistake.key for mistake in marks.misconceptions] == ["base-with-item"]


def test_a_misconception_that_is_one_away_from_a_large_count_is_diagnosed():
    marks = arm.make_question(kind="lattice", baskets=letters("abcdefg ab"), min_count=2).mark(
        "Ruled out: 64"
    )
    assert marks.parts[-1].part.right == 63
    assert [mistake.key for mistake in marks.misconceptions] == ["culprit-rules-itself-out"]


def test_counts_that_cannot_be_true_earn_next_to_nothing():
    answers = ["99", "99", "99", "99/15", "1", "15/99", "less likely"]
    for own in (arm.make_question(seed, kind="measures") for seed in range(5)):
        assert not any(
            m.follows_through for m in own.mark(dict(zip(own.answers(), answers, strict=True))).parts
        )


PIECES = [*"abe1230 ,;:|=\n\t(){}<>-*/.%√", "->", "root", "F1", "so ", " or ", "├─", "Item", "count", "≥"]


@settings(max_examples=60)
@given(st.sampled_from(KINDS), st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_marked(kind, text):
    labels = question(kind).answers()
    for answers in (dict.fromkeys(labels, text), "\n".join(f"{label}: {text}" for label in labels)):
        assert 0 <= question(kind).mark(answers).score <= 10
