"""The lessons' exercises whose answer is a value: they are judged by parts, as questions are."""

from fractions import Fraction
from importlib import import_module
from pkgutil import iter_modules

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.practice import lessons
from selene_arm.practice.feedback import Verdict
from selene_arm.practice.questions.list_parts import ItemsetsPart, RulesPart
from selene_arm.practice.questions.parts import ChoicePart, NumberPart
from selene_arm.practice.value_judges import number as number_judge
from tests.practice.notations import notations

PARTS = {
    f"{int(module.name[-2:])}.{place}": exercise.part
    for module in iter_modules(lessons.__path__)
    if module.name.startswith("lesson_")
    for place, exercise in enumerate(import_module(f"{lessons.__name__}.{module.name}").EXERCISES, 1)
}
quick = settings(max_examples=12, deadline=None, derandomize=True, phases=[Phase.generate])


def every(kind):
    return pytest.mark.parametrize("number", [n for n, part in PARTS.items() if isinstance(part, kind)])


@every(NumberPart | ItemsetsPart | RulesPart)
def test_each_wrong_value_gets_its_own_diagnosis(number):
    for mistake, wrong in PARTS[number].mistakes.items():
        feedback = arm.check(number, wrong)
        assert (feedback.verdict, feedback.message) == (Verdict.WRONG, mistake.diagnosis)


@st.composite
def written_number(draw, value):
    exact = Fraction(value).limit_denominator(10_000)
    forms = [exact, float(exact), str(exact), f"{2 * exact.numerator} / {2 * exact.denominator}"]
    if exact < 1:
        decimal = f"{float(exact):.{draw(st.integers(3, 6))}f}"
        forms += [decimal, decimal.replace(".", ","), f"{float(exact):.1%}", f"{exact} = {decimal}"]
    return draw(st.sampled_from(forms))


@every(NumberPart)
@quick
@given(data=st.data())
@pytest.mark.slow
def test_a_number_is_right_in_any_notation_and_another_is_not(number, data):
    right = PARTS[number].right
    assert arm.check(number, data.draw(written_number(right)))
    other = right * data.draw(st.sampled_from([0.5, 0.9, 1.1, 2]))
    assert arm.check(number, data.draw(written_number(other))).verdict is Verdict.WRONG


@st.composite
def written_set(draw, entries, are_rules):
    notation, entries = draw(notations()), draw(st.permutations(sorted(entries)))
    return draw(st.sampled_from([entries, (notation.rules if are_rules else notation.itemsets)(entries)]))


@every(ItemsetsPart | RulesPart)
@quick
@given(data=st.data())
@pytest.mark.slow
def test_a_set_is_right_in_any_notation_and_wrong_with_one_entry_changed(number, data):
    part = PARTS[number]
    right, are_rules = set(part.right), isinstance(part, RulesPart)
    answer = data.draw(written_set(right, are_rules))
    feedback = arm.check(number, answer)
    assert feedback or "it could mean" in feedback.message, answer  # as `b,c, d` can

    possible = arm.generate_itemsets(part.items, min_len=1)
    if are_rules:
        possible = [rule for itemset in possible for rule in arm.generate_rules(itemset)]
    lost = data.draw(st.sampled_from(sorted(right)))
    gained = data.draw(st.sampled_from(sorted(set(possible) - right)))
    for changed in (right - {lost}, right | {gained}, right - {lost} | {gained}):
        answer = data.draw(written_set(changed, are_rules))
        assert not arm.check(number, answer), answer


@every(ChoicePart)
def test_a_choice_is_never_guessed(number):
    part = PARTS[number]
    right, (wrong, why) = part.right, next(iter(part.reasons.items()))
    for answer in (right, right.upper(), f" ({right}) ", f"{right}.", [right], part.show(right)):
        assert arm.check(number, answer)
    assert arm.check(number, wrong).message == why
    for answer in (f"{right}) or {wrong})", [right, wrong], f"not {right}", f"{right}) is false", 1):
        assert arm.check(number, answer).verdict is Verdict.NOT_UNDERSTOOD


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        ("1.4", "12 x 1,000 = 12,000"),
        ("3.4", "9 of 63"),
        ("0.1", "3 of 5"),
        ("4.1", "{I1,I2,I3}, {I1,I2,I5}, {I1,I3,I5}, {I2,I3,I4}, {I2,I3,I5}, {I2,I4,I5}"),
    ],
)
def test_right_answers_as_students_write_them(number, answer):
    assert arm.check(number, answer)


@pytest.mark.parametrize(
    ("number", "label", "answer"),
    [
        *(("7.3", "Confidence", text) for text in ("66.7", "67%", "0.66", "0.7", "3/4 = 2/3", "two thirds")),
        *(("2.5", "Verdict", text) for text in ("It is lower", "It is not lower", "They are independent")),
    ],
)
def test_an_exercise_and_a_question_give_the_same_verdict(number, label, answer):
    question = arm.make_question(kind="measures", baskets=arm.datasets.grocery(), rule="cereal -> bread")
    (marked,) = (m for m in question.mark({label: answer}).parts if m.answered)
    verdict = arm.check(number, answer).verdict
    assert (verdict is Verdict.CORRECT, verdict is Verdict.NOT_UNDERSTOOD) == (
        marked.is_right,
        bool(marked.unread),
    )


def test_a_verdict_shows_the_chips_but_keeps_back_what_is_missing():
    feedback = arm.check("4.2", "123, 135")
    assert [(chip.text, chip.outcome) for chip in feedback.chips] == [
        ("{1, 2, 3}", "right"),
        ("{1, 3, 5}", "wrong"),
    ]
    assert "✗ {1, 3, 5}" in feedback._repr_html_() and "{1, 2, 5}" not in repr(feedback)


def test_a_rule_is_not_flattened_into_an_itemset():
    assert arm.check("7.2", [(("b", "c"), ("d",))]).verdict is Verdict.NOT_UNDERSTOOD


def test_the_total_beside_a_count_is_checked_or_said_not_to_be():
    assert number_judge(lambda: 3, out_of=5)("3 of 6").message == "The count is out of 5, and not 6."
    assert number_judge(lambda: 3)("3 of 6").evidence == {"not marked": "of 6"}
