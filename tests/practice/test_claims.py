"""Claims: each is as true as it is marked, and is settled only by a right reason or a real counterexample."""

import re
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from statistics import mean

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import selene_arm as arm
from selene_arm.course.lessons import lessons
from selene_arm.practice.exercise import find_exercise
from selene_arm.practice.lessons.tasks import TASKS
from selene_arm.practice.questions import claims
from selene_arm.practice.questions.baskets_part import BasketsPart
from selene_arm.practice.questions.claims import CLAIMS, DRAWN, FALLACIES, REASONS

BASKETS = ["", "x", "y", "z", "xy", "xz", "yz", "xyz"]
every_claim = pytest.mark.parametrize("name", CLAIMS)
shops = st.lists(st.sampled_from(BASKETS), max_size=BasketsPart.most_baskets)


def question(name):
    return arm.make_question(kind="claim", claim=name)


def marked(name, text):
    return question(name).mark(text).parts[0]


@cache
def small_shops(are_halved):
    """Every answer that a student may give, and the same without z. Order matters only between halves."""
    found = []
    for n in range(BasketsPart.most_baskets + 1):
        if are_halved:  # z plays no part in these claims
            halves = (combinations_with_replacement(["", "x", "y", "xy"], k) for k in (n // 2, n - n // 2))
            found += (first + second for first, second in product(*halves))
        else:
            found += combinations_with_replacement(BASKETS, n)
    without_z = (tuple(sorted(basket.removesuffix("z") for basket in shop)) for shop in found)
    return dict(zip(found, found if are_halved else without_z, strict=True))


@cache
def counterexamples(name):
    """Where no quantity counts z, shops that differ only in z are tried as one."""
    claim = CLAIMS[name]
    every, breaks = small_shops("half" in claim.statement), cache(claim.is_broken_by)
    has_z = any(
        re.search(r"\{\w*z", quantity) for c in claim.conditions for quantity in claims.quantities_in(c)
    )
    return [shop for shop, without_z in every.items() if breaks(shop if has_z else without_z)]


@cache
def counterexamples_in_each_cast(name):
    found = Counter()
    for cast in permutations("xyz"):
        renamed = {basket: "".join(sorted(cast["xyz".index(x)] for x in basket)) for basket in BASKETS}
        found.update(tuple(sorted(map(renamed.get, shop))) for shop in counterexamples(name))
    return found


@pytest.mark.slow
@every_claim
def test_a_search_of_all_small_shops_breaks_just_the_false_claims(name):
    assert bool(counterexamples(name)) == (not CLAIMS[name].because)


def test_about_half_of_the_claims_are_true_in_each_lesson():
    assert len(CLAIMS) >= 24
    for lesson in claims.LESSONS:
        assert 1 / 3 <= mean(bool(c.because) for c in CLAIMS.values() if c.lesson == lesson) <= 2 / 3


@every_claim
def test_a_claim_is_whole(name):
    claim, asked = CLAIMS[name], question(name)
    (part,) = asked.parts
    assert len(set(part.reasons)) == 3 and claim.because not in FALLACIES
    assert [held for _, held in part.tests(part.example_baskets)] == [
        *(True for _ in claim.given),
        bool(claim.because),
    ]
    assert asked.mark(asked.answers()).score == 10
    assert part.proof in repr(asked.solution()) and "{x" not in repr(asked) + repr(asked.solution())


def test_each_reason_is_offered_and_none_gives_the_verdict_away():
    assert {reason for claim in CLAIMS.values() for reason in claim.reasons} == set(REASONS)
    true_reasons = Counter(
        (bool(claim.because), sum(reason not in FALLACIES for reason in claim.reasons))
        for claim in CLAIMS.values()
    )
    assert {n for _, n in true_reasons} == {1, 2} and len(true_reasons) == 4


def test_true_and_false_claims_look_alike():
    parts = [question(name).parts for name in CLAIMS]
    assert len({(p.label, p.task, p.marks, p.hint, p.example, p.lines, p.items) for (p,) in parts}) == 1


@settings(max_examples=60)
@given(shops.filter(any))
def test_quantities_and_properties_are_the_packages(shop):
    db, rule = list(map(tuple, shop)), (("x",), ("y",))
    table = arm.ContingencyTable.of_counts(*arm.helpers.rule_counts(db, rule))
    for measure in ("confidence", "lift", "leverage", "kulczynski"):
        top, bottom = claims.ratio(f"{measure}({{x}} → {{y}})", shop)
        assert (top / bottom if bottom else float("nan")) == pytest.approx(
            getattr(table, measure), nan_ok=True
        )
    frequent = arm.frequent_itemsets(db, min_count=2)
    groups = {"frequent": frequent, "closed": arm.frequent_itemsets(db, min_count=1).closed()}
    for itemset, (word, members) in product(BASKETS[1:7], (groups | {"maximal": frequent.maximal()}).items()):
        assert claims.holds(f"{{{itemset}}} is {word}", shop) == (tuple(itemset) in list(members))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("transitive", "ab, bc"),
        ("transitive", "{b, c}\n{B, A}\n{}"),
        ("transitive", "ab bc bc"),
        ("longer-antecedent", "ac, ac, ac, ab"),
        ("lift-transitive", [("a", "b"), ("b", "c"), ()]),
        ("lift-transitive", "{a, b}, {b, c}, {}"),
        ("union-frequent", "a, a, b, b"),
        ("shorter-consequent", "Reason 2."),
        ("shorter-consequent", 2),
    ],
)
def test_any_right_answer_is_accepted(name, text):
    assert question(name).mark({"Answer": text}).score == 10


@pytest.mark.parametrize(
    ("name", "text", "score", "said"),
    [
        (
            "transitive",
            "ab, a, a, bc",
            0,
            "premise “confidence({a} → {b}) ≥ 0.5”, as confidence({a} → {b}) is 1/3",
        ),
        ("transitive", "bc", 0, "confidence({a} → {b}) is undefined"),
        ("transitive", "abc", 2.5, "the conclusion still holds"),
        ("transitive", "reason 3", 0, "can each go with a third"),
        ("transitive", "reason 2", 0, "is true, but the claim does not follow"),
        ("longer-antecedent", "ac, b", 0, "do not test the conclusion"),
        ("union-frequent", "{a}, {b}", 0, "count({a}) is 1"),
        ("maximal-closed", "ab, ab", 0, "the conclusion still holds"),
        ("maximal-closed", "reason 1", 2.5, "may have frequent supersets"),
    ],
)
def test_a_wrong_answer_is_told_why(name, text, score, said):
    marks = marked(name, text)
    assert marks.score == score and said in marks.comment


@pytest.mark.parametrize("text", ["false", "reason 4", "ab, bd", "ab: 2, bc", "a, " * 9, "reason 1, ab"])
def test_what_is_not_understood_is_not_marked(text):
    marks = marked("transitive", text)
    assert marks.unread and not marks.comments and marks.score == 0


@pytest.mark.parametrize("theme", ["letters", "pizza", [1, 2, 3, 4, 5]])
@settings(max_examples=25)
@given(shop=shops, seed=st.integers(0, 1000))
def test_the_grid_is_read_back_as_it_was_written(theme, shop, seed):
    (part,) = arm.make_question(seed, kind="claim", theme=theme).parts
    baskets = tuple(tuple(part.items["xyz".index(letter)] for letter in basket) for basket in shop)
    assert part.read(part.text(baskets)).value == baskets
    assert [name for name, _ in part.quantities(baskets)] == [name for name, _ in part.quantities(())]


@every_claim
def test_a_quiz_offers_just_one_right_answer(name):
    (part,) = question(name).parts
    choice = part.as_choice()
    texts = [f"reason {n}" for n in (1, 2, 3)] + [
        option[option.index("{") : -1] for option in choice.options[3:]
    ]
    assert [marked(name, text).is_right for text in texts] == [
        option == choice.right for option in choice.options
    ]


def test_only_the_claims_of_the_chosen_lessons_are_drawn():
    drawn = {arm.make_question(seed, kind="claim", lessons=[1, 3, 9]).claim for seed in range(200)}
    assert drawn == {name for name, claim in DRAWN.items() if claim.lesson in (3, 9)}
    with pytest.raises(ValueError, match="some of"):
        arm.make_question(kind="claim", lessons=[1])
    with pytest.raises(ValueError, match="'transitive'"):
        question("transitivity")


@pytest.mark.slow
@pytest.mark.parametrize("last_lesson", [3, 5, 12])
def test_no_fixed_answer_earns_more_than_four(last_lesson):
    """An upper bound: any baskets get the marks for the verdict, and break each claim about halves."""
    names = [name for name, claim in DRAWN.items() if claim.lesson <= last_lesson]
    false = [name for name in names if not CLAIMS[name].because]
    in_order = [name for name in false if "half" in CLAIMS[name].statement]
    broken = Counter()
    for name in set(false) - set(in_order):
        broken.update(counterexamples_in_each_cast(name))
    most = max(broken.values()) / 6 + len(in_order)
    assert (2.5 * len(false) + 7.5 * most) / len(names) <= 4
    assert (2.5 + 7.5 / 3) * (len(names) - len(false)) / len(names) <= 4


@pytest.mark.parametrize("number", ["2.6", "3.5", "5.4", "9.6"])
def test_a_lesson_poses_the_claim_that_is_marked(number):
    part = find_exercise(number).part
    path = next(path for path in lessons() if int(path.name[:2]) == part.claim.lesson)
    (text,) = (c.source for c in nbformat.read(path, 4).cells if f"### Exercise {number}" in c.source)
    assert part.statement[-1].removeprefix("Claim: ") in text
    assert TASKS[number].split("\n\n") == part.statement
    assert all(f"{n}. {reason}" in text for n, reason in enumerate(part.reasons, 1))
    assert arm.check(number, part.answer).message.endswith(find_exercise(number).explanation)
    assert "conclusion still holds" in arm.check(number, "abc, abc").message


def test_a_seed_keeps_its_claim():
    """Homework that has been set is marked by drawing its questions again."""
    drawn = (
        arm.make_question(seed, kind="claim", difficulty=d)
        for seed in (1, 2)
        for d in ("easy", "medium", "hard")
    )
    assert [(q.claim, "".join(q.cast), q.answers()["Answer"]) for q in drawn] == [
        ("certain-chain", "cba", "reason 1"),
        ("lift-symmetric", "cba", "reason 1"),
        ("lift-transitive", "cba", "{b, c}, {a, b}, {}"),
        ("majorities-meet", "bca", "reason 1"),
        ("merged-antecedents", "bca", "{b, c}, {a, b}, {a, c}"),
        ("partitions-miss-nothing", "bca", "reason 1"),
    ]


def test_a_new_claim_is_set_by_its_name_and_changes_no_seed(monkeypatch):
    before = [arm.make_question(seed, kind="claim").claim for seed in range(20)]
    monkeypatch.setitem(CLAIMS, "new", CLAIMS["transitive"])
    assert [arm.make_question(seed, kind="claim").claim for seed in range(20)] == before
    assert marked("new", "ab, bc").is_right
