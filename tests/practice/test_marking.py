from dataclasses import replace
from hashlib import sha256
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.practice.questions.misconceptions import MORE_THAN
from selene_arm.practice.questions.options import DIFFICULTIES, THEMES
from tests import oracle
from tests.practice.notations import notations

ABC = arm.make_question(baskets=arm.datasets.abc(), min_count=2, min_confidence=0.6)
SEVEN = arm.make_question(seed=7)
HEAD = "F1: a, b, c, d, e\nF2: ac, ae, bc, be, cd, ce\nC3: ace, bce, cde\nPruned: cde\nF3: ace\n"
RULES = ["a→c", "a→e", "d→c", "ce→a", "ae→c", "ac→e", "a→ce"]
SUPPORTS = dict.fromkeys(RULES, "3/7") | {"d→c": "2/7"}
FULL = HEAD + "Rules: " + ", ".join(RULES)
ELECTRONICS = arm.make_question(baskets=arm.datasets.all_electronics(), min_count=2, min_confidence=0.7)
GROCERY = arm.make_question(baskets=arm.datasets.grocery(), min_count=2, min_confidence=1)
ABC_RULES = "a->b, b->a, b->c, c->a, c->b, ab->c, ac->b, bc->a, c->ab"


def part(marks, label):
    return next(marked for marked in marks.parts if marked.part.label == label)


@settings(max_examples=20)
@given(st.integers(0, 10**6), st.sampled_from(list(DIFFICULTIES)), st.sampled_from(list(THEMES)))
def test_every_question_is_worth_setting_and_its_key_gets_full_marks(seed, difficulty, theme):
    question = arm.make_question(seed, difficulty=difficulty, theme=theme)
    triples = arm.trace_apriori(question.baskets, min_count=question.min_count).levels[2]
    rules = oracle.rules(question.baskets, question.min_count, oracle.Fraction(str(question.min_confidence)))
    assert triples.pruned and triples.frequent and len(triples.counts) > len(triples.frequent)
    assert 3 <= len(rules) <= 12 and set(question.rules) == rules.keys()
    marks = question.mark(question.answers())
    assert (marks.score, marks.out_of, marks.first_wrong_step) == (10, 10, None)


def test_a_seed_gives_the_same_question_for_ever():
    question = arm.make_question(seed=7)
    assert (question.baskets, question.min_count, question.min_confidence) == (
        oracle.letters("acde bc be abce be cd ace"),
        2,
        0.8,
    )


def test_thresholds_are_chosen_for_your_own_baskets():
    question = arm.make_question(baskets=arm.datasets.all_electronics())
    assert question.min_count == 2 and 3 <= len(question.rules) <= 12
    with pytest.raises(ValueError, match="worked by hand"):
        arm.make_question(baskets=[range(20)] * 2)


def test_the_solution_has_every_table_and_the_lattice():
    html = ELECTRONICS.solution()._repr_html_()
    assert all(text in html for text in ("C4", "pruned: {3, 5} is not frequent", "{5} → {1, 2}", "<svg"))


@pytest.mark.parametrize(
    ("question", "label", "answer"),
    [
        (ABC, "F1", "F1: a, b, c, d"),
        (ABC, "F1", "L1 = {a, b, c, d}"),
        (ABC, "F1", "f1: A 4 B 4 C 3 D 2"),
        (ABC, "F2", "F2: ab ac bc"),
        (ABC, "F2", "(b) F2: {{a, b}, {a, c}, {b, c}}"),
        (ABC, "F2", "F2:\na, b: 3\na, c (2)\nb c = 60%"),
        (ABC, "F2", "F2: {a,b}{a,c} {b,c} 3/5"),
        (ABC, "F2", "a b c d ab ac bc abc"),
        (ABC, "F2", {"F2": ["ab", "ca", "bc"]}),
        (ABC, "Pruned", "Pruned: none"),
        (ABC, "F2", "F2)\n- ab\n- ac\n* bc"),
        (ABC, "Rules", ABC_RULES.replace(",", "")),
        (ABC, "Rules", ABC_RULES.replace("a->b,", "a -> b 0,75,").replace("ab->c", "a,b -> c 2/3")),
        (ABC, "Rules", [f"{i}. {rule}" for i, rule in enumerate(ABC_RULES.split(", "))]),
        (ELECTRONICS, "Pruned", "Pruned: 135 (35 is not frequent), 234, 235, 245"),
        (ABC, "Rules", ABC_RULES),
        (ABC, "Rules", ABC_RULES.split(", ")),
        *[
            (ABC, "Rules", ABC_RULES.replace(", ", "\n").replace("ab->c", rule))
            for rule in ("ab -> c 2/3", "{a, b} → {c}: 0.67", "b,a => c (67%)", "AB --> C, conf = 0,667")
        ],
        (ELECTRONICS, "F2", "F2: 12: 4, 13: 4, 15: 2, 23, 24, 25"),
        (ELECTRONICS, "C3", "C3: 123,125,135,234,235,245"),
        (ELECTRONICS, "Pruned", "Pruned: 135 234 235 245"),
        (GROCERY, "F1", "F1: Bread 4, cereal 3, cheese, milk, yogurt"),
        (
            GROCERY,
            "F3",
            "F3: bread, cereal, milk; bread milk yogurt\n{cereal, milk, yogurt}; cheese milk yogurt",
        ),
    ],
)
def test_answers_as_students_type_them(question, label, answer):
    marked = part(question.mark(answer), label)
    assert (marked.score, list(marked.comments)) == (marked.part.marks, [])


@pytest.mark.parametrize(
    ("answer", "step", "score", "comment"),
    [
        ("F1: a b c\nF2: ab bc", "F1", 1 / 2, "at least that"),
        ("F1: a b c d e", "F1", 1 / 2, "{e} does not belong: it is in only 1 basket"),
        ("F1: a 4, b 4, c 2, d 2", "F1", 7 / 8, "The count of {c} is 3"),
        ("F1: a b c d\nC3: abc, bcd", "C3", 1 / 2, "{b, d} is not frequent"),
        ("Pruned: abc", "Pruned", 0, "must be counted"),
        ("ab->c, ac->b, bc->a, c->ab", "Rules", 4 * 4 / 9, "not only from the largest"),
        (ABC_RULES + ", a->c", "Rules", 4 * 8 / 9, "2/4 = 0.5, though the reverse rule is strong"),
        (ABC_RULES + ", d->a", "Rules", 4 * 8 / 9, "is not frequent"),
        (ABC_RULES.replace("ab->c", "ab->c 2/5"), "Rules", 4 * 8.5 / 9, "not by the number of baskets"),
    ],
)
def test_partial_credit_and_the_first_wrong_step(answer, step, score, comment):
    marks = ABC.mark(answer)
    assert (marks.first_wrong_step, part(marks, step).score) == (step, pytest.approx(score))
    assert comment in repr(marks)


def test_an_error_costs_once():
    marks = ABC.mark("F2: ab, ac, ad, bc\nC3: abc, abd, acd\nPruned: abd, acd")
    assert [part(marks, label).score for label in ("F2", "C3", "Pruned")] == pytest.approx([2 * 2 / 3, 1, 1])


@given(st.text("abcx123 ,;:{}()->→=/%.\nF", max_size=60))
def test_any_text_is_marked(text):
    assert 0 <= ABC.mark(text).score <= 10
    assert 0 <= ELECTRONICS.mark(text).score <= 10


@pytest.mark.parametrize("theme", ["לחם חלב ביצה גבינה תה", "面包 牛奶 鸡蛋 奶酪 茶", "茶 米 面 蛋 奶"])
def test_the_model_answer_in_another_script_gets_full_marks(theme):
    question = arm.make_question(7, theme=theme.split())
    assert "10 of 10 marks" in repr(question.mark(question.answers()))


@pytest.mark.parametrize(
    "script",
    [
        FULL,
        HEAD + "Rules = {" + ", ".join(RULES) + "}",
        HEAD + "Rules: " + ", ".join(f"{r}, support {SUPPORTS[r]}, confidence 1" for r in RULES),
        HEAD + "Rules:\n" + "\n".join(f"{r}, support {SUPPORTS[r]}, confidence 1" for r in RULES),
        HEAD + "Rules: " + ", ".join(f"{r} (c = 1)" for r in RULES),
        FULL.replace("F1", "F₁").replace("F2", "F₂").replace("C3", "C₃"),
        FULL.replace("F1:", "L1 =").replace("F2:", "L_2:").replace("F3:", "$L_{3}$ ="),
        FULL.replace("F2:", "**Frequent 2-itemsets:**")
        .replace("F3:", "3-itemsets:")
        .replace("Pruned:", "4. Pruned:"),
        FULL.replace("ac, ae, bc, be, cd, ce", "[a, c], [a, e], [b, c], [b, e], [c, d], [c, e]"),
        FULL.replace("ce→a", "c ∧ e ⇒ a"),
        FULL.replace("F3: ace", "F3: ace\nF4: none"),
        FULL.replace("\n", "\r\n"),
        FULL.replace("\n", "; "),
        FULL.replace(": ", "：").replace(", ", "，"),
        FULL.replace("F2:", "C2: ab, ac, ad, ae,\nbc, bd, be, cd, ce, de\nF2:"),
        {"l1": "a b c d e", "F2": "F2: ac ae bc be cd ce", "C3": [tuple("ace"), "bce", {"c", "d", "e"}]}
        | {"Pruned": "cde", "F3": {tuple("ace"): 3}, "Rules": SEVEN.rules},
    ],
)
def test_a_right_script_gets_full_marks_however_it_is_written(script):
    marks = SEVEN.mark(script)
    assert (marks.score, marks.unread, marks.first_wrong_step) == (10, [], None)


def test_the_marks_show_how_each_entry_was_read_and_what_was_set_aside():
    marks = SEVEN.mark("C2: ab, ac\nF2: a c 3, ea\nRules: ec => a (3/7, 100%)")
    assert marks.set_aside == ["C2: ab, ac"]
    assert part(marks, "F2").read_as == "{a, c}: 3; {a, e}"
    assert "✓ {c, e} → {a}: support = 3/7, confidence = 100%" in marks._repr_html_()


@pytest.mark.parametrize(
    ("script", "quoted"),
    [
        (FULL.replace("be,", "bx,"), "“bx”"),
        (FULL.replace("a→e, d→c", "a → e, b, d → c"), "a → e, b, d → c"),
        (FULL.replace("F3: ace", "F3: I think that ace is frequent"), "I think that ace"),
        (FULL.replace("cd, ce", "cd, ce, ab (too rare)"), "ab (too rare)"),
        (FULL.replace("F2:", "Frequent pairs:"), "Begin each answer with its label"),
        (FULL.replace("C3:", "Triples made:"), "no part has that label"),
        ("Name: A. Student\n" + FULL, "A. Student"),
        (FULL.replace("d→c", "__import__('os')"), "__import__"),
        ({"F9": "a", "Part two": "ac"}, "Part two"),
    ],
)
def test_what_is_not_understood_is_listed_and_never_called_a_mistake(script, quoted):
    marks = SEVEN.mark(script)
    assert any(quoted in text for text in marks.unread)
    assert marks.first_wrong_step is None and "At least" in repr(marks)


@pytest.mark.parametrize(
    "script",
    ["F2: none\nC3: none\nPruned: none", "F1: none\nF2: -\nC3: {}\nPruned: ∅\nF3: none\nRules: none", ""],
)
def test_no_work_earns_no_marks(script):
    assert SEVEN.mark(script).score == 0


def test_one_pair_does_not_excuse_the_rest_of_the_work():
    assert SEVEN.mark("F2: ac\nC3: none\nPruned: none\nF3: none\nRules: a→c").score < 1.5


def test_wrong_supports_and_confidences_cost_marks():
    assert (
        SEVEN.mark(HEAD + "Rules: " + "\n".join(f"{r} (support 0.01, confidence 0.02)" for r in RULES)).score
        == 8
    )
    assert (
        SEVEN.mark(HEAD + "Rules: " + "\n".join(f"{r} (support 0.01, confidence 1)" for r in RULES)).score
        == 8
    )
    assert SEVEN.mark(FULL.replace("d→c", "d→c 2/2 = 0.5")).score < 10


def test_a_wrong_count_costs_once():
    marks = SEVEN.mark(FULL.replace("ac, ae", "ac 2, ae").replace("a→c, ", "").replace("ac→e", "ac→e 3/2"))
    assert [m.part.label for m in marks.parts if not m.is_right] == ["F2"]


def script_from(frequent, question):
    """What a student writes who has these frequent pairs and makes no further mistake."""
    pairs = sorted(z for z in frequent if len(z) == 2)
    joined = [a + b[1:] for a in pairs for b in pairs if a < b and a[0] == b[0]]
    kept = {z: n for z, n in frequent.items() if all(p in pairs for p in combinations(z, 2))}
    rules = oracle.rules(question.baskets, question.min_count, oracle.Fraction(str(question.min_confidence)))
    return {
        "F1": [z for z in kept if len(z) == 1],
        "F2": pairs,
        "C3": joined,
        "Pruned": [z for z in joined if z[1:] not in pairs],
        "F3": [z for z in kept if len(z) > 2],
        "Rules": [(x, y) for x, y in rules if tuple(sorted(x + y)) in kept],
    }


@settings(max_examples=25)
@given(st.integers(0, 200), st.data())
def test_a_pair_that_is_left_out_costs_its_share_once(seed, data):
    question = arm.make_question(seed)
    pairs = list(question.trace.level(2).frequent)
    left_out = data.draw(st.sampled_from(pairs))
    marks = question.mark(
        script_from({z: n for z, n in question.trace.frequent.items() if z != left_out}, question)
    )
    rare_pairs = 10 - len(pairs)  # the errors of listing every pair
    assert marks.score == round(10 - 2 / max(2, min(len(pairs), rare_pairs)), 2)


@settings(max_examples=30)
@given(st.integers(0, 200), st.sampled_from(["letters", "pizza", [1, 2, 3, 4, 5]]), notations(), st.data())
@pytest.mark.slow
def test_any_notation_gets_full_marks_and_one_changed_entry_loses_some(seed, theme, notation, data):
    question = arm.make_question(seed, theme=theme)
    right = script_from(question.trace.frequent, question)

    def marked(script):
        lines = (
            f"{label}: {notation.rules(entries) if label == 'Rules' else notation.itemsets(entries)}"
            for label, entries in script.items()
        )
        return question.mark("\n".join(lines))

    assert (marked(right).score, marked(right).unread) == (10, [])
    label = data.draw(st.sampled_from(list(right)))
    size = len(right[label][0])
    others = arm.generate_rules(question.items) if label == "Rules" else combinations(question.items, size)
    wrong = [entry for entry in others if entry not in right[label]]
    changed = right[label][1:] + ([data.draw(st.sampled_from(wrong))] if wrong else [])
    marks = marked(right | {label: changed})
    assert marks.score < 10 and marks.first_wrong_step == label


def test_a_misconception_is_named_only_where_it_gives_the_answer():
    assert SEVEN.mark("F1: a b c e").misconceptions == [MORE_THAN]
    assert SEVEN.mark("F1: a b c d").misconceptions == []
    assert MORE_THAN in SEVEN.mark(FULL).avoided


def test_the_books_letter_and_order_are_used():
    han = arm.Conventions(letter="L", order=[2, 1, 3, 4, 5])
    question = arm.make_question(baskets=arm.datasets.all_electronics(), min_support=2 / 9, conventions=han)
    assert question.answers()["L3"] == "{2, 1, 3}: 2; {2, 1, 5}: 2"
    assert question.mark(question.answers()).score == 10


@pytest.mark.parametrize(
    ("difficulty", "theme", "digest"),
    [
        ("easy", "letters", "a090daa56b66"),
        ("medium", "pizza", "8371f4c0e6d0"),
        ("hard", ["I1", "I2", "I3", "I4", "I10", "I11"], "bdee78ad85dd"),
    ],
)
def test_seeds_give_the_questions_of_the_first_release(difficulty, theme, digest):
    questions = [arm.make_question(seed, difficulty=difficulty, theme=theme) for seed in range(6)]
    facts = [
        (q.baskets, q.min_count, q.min_confidence, sorted(q.rules), sorted(q.trace.levels[2].pruned))
        for q in questions
    ]
    assert sha256(repr(facts).encode()).hexdigest().startswith(digest)


def test_a_theme_does_not_lose_an_item_in_silence():
    with pytest.warns(UserWarning, match="leaves out z"):
        arm.make_question(7, theme=list("uvwxyz"))


def test_a_triple_that_is_left_out_does_not_cost_its_rules_too():
    assert SEVEN.mark(HEAD.replace("F3: ace", "F3: none") + "Rules: a→c, a→e, d→c").score == 9


def test_text_with_no_labels_is_the_frequent_itemsets_and_the_rules():
    marks = SEVEN.mark("a, b, c, d, e, ac, ae, bc, be, cd, ce, ace\n" + ", ".join(RULES))
    assert [m.part.label for m in marks.parts if m.is_right] == ["F1", "F2", "F3", "Rules"]


def test_a_list_earns_the_share_by_which_it_beats_a_blind_answer():
    every_pair = list(combinations("abcde", 2))  # four of them are too rare
    scores = [SEVEN.mark({"F2": pairs}).score for pairs in (every_pair, every_pair[1:], every_pair[1:-1])]
    assert scores == [0, 0.5, 1]


def test_more_than_for_at_least_is_paid_for_once():
    script = "F1: a, b, c, d\nF2: ab, ac, ad, bc, cd\nC3: abc, abd, acd\nPruned: abd\nF3: none"
    marks = arm.make_question(101).mark(script)
    assert [m.part.label for m in marks.parts if m.comments] == ["F1"]
    assert marks.misconceptions == [MORE_THAN]


def test_a_wrong_denominator_is_paid_for_once_in_two_lists_of_rules():
    question = arm.make_question(1, kind="rules")
    share = f"{question.count(question.itemset)}/{len(question.baskets)}"
    marks = question.mark({p.label: dict.fromkeys(p.right, share) for p in question.parts[:2]})
    assert [m.part.label for m in marks.parts if m.comments] == ["Strong"]


def test_each_entry_has_its_outcome_and_its_cause():
    marks = SEVEN.mark("F2: ac 2, ae, bc, be, ce, ab\nPruned: ace")
    chips = {"".join(chip.entry): chip for chip in part(marks, "F2").chips}
    outcomes = [chips[pair].outcome for pair in ("ae", "ac", "ab", "cd")]
    assert outcomes == ["right", "wrong number", "wrong", "missing"]
    assert (chips["ab"].cause.baskets, chips["cd"].cause.baskets) == ([3], [0, 5])
    (missing,) = (chip for chip in SEVEN.mark("Pruned: ace").parts[3].chips if chip.outcome == "missing")
    assert missing.cause.entries == [("d", "e")]


def test_an_entry_that_follows_from_a_slip_is_shown_so():
    marks = ABC.mark("F2: ab, ac, ad, bc\nC3: abc, abd, acd")
    assert [chip.outcome for chip in part(marks, "C3").chips] == ["right", "follows", "follows"]


def test_the_parts_go_as_far_as_the_data_does():
    question = arm.make_question(baskets=oracle.letters("abcd abcd ab ce"), min_count=2, min_confidence=1)
    assert list(question.answers())[4:] == ["F3", "C4", "Pruned 4", "F4", "Rules"]
    assert question.answers()["F4"] == "{a, b, c, d}: 2" and "{a, b, c, d}" not in question.answers()["F3"]
    assert question.mark("\n".join(map(": ".join, question.answers().items()))).score == 10
    assert "{a, b, c, d}" in replace(question, levels=3).answers()["F3"]


def test_thresholds_are_shown_as_they_were_written():
    question = replace(ABC, as_written={"min_support": "40%", "min_confidence": "60%"})
    assert "support is at least 40%" in repr(question) and "confidence is at least 60%" in repr(question)
    assert "2 baskets" not in repr(question) and "a count of at least 2" in repr(question.solution())
