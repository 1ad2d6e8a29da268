"""Answers as learners write them: each wrong one is diagnosed, and each right one accepted."""

import sys
from collections import Counter
from fractions import Fraction
from itertools import chain, combinations, pairwise

import numpy as np
import pytest

import selene_arm as arm
from selene_arm.core import measures
from selene_arm.practice.feedback import Verdict


def n(db, items):
    return len([basket for basket in db if all(item in basket for item in items)])


def counted(db):
    return Counter(s for basket in db for k in range(1, len(basket) + 1) for s in combinations(basket, k))


def rules_where(test, only=lambda counts: counts):
    def generate(db, min_count, minconf):
        counts = {z: c for z, c in counted(db).items() if c >= min_count}
        splits = ((z, x, y) for z in only(counts) for x, y in arm.generate_rules(z))
        return [(x, y) for z, x, y in splits if test(counts[z], counts[x], counts[y], len(db), minconf)]

    return generate


def apriori(keep=lambda c, m: c >= m, prunes=True, accumulates=True, advances=True):
    def run(db, min_count):
        found, seen = {}, []
        level = [frozenset([item]) for item in sorted(set(chain(*db)))]
        while level:
            seen = list({*seen, *level})
            frequent = {c: n(db, c) for c in level if keep(n(db, c), min_count)}
            found = found | frequent if accumulates else frequent or found
            joined = {a | b for a, b in combinations(frequent, 2) if sorted(a)[:-1] == sorted(b)[:-1]}
            survivors = [c for c in joined if not prunes or all(c - {item} in frequent for item in c)]
            level = survivors if advances else level
        return found, seen

    return run


def union(a, b):
    return tuple(sorted({*a, *b}))


def joining(combine):
    return lambda f: [combine(a, b) for a, b in combinations(f, 2) if a[:-1] == b[:-1]]


def splits(z):
    return [(x, sorted(set(z) - set(x))) for k in range(1, len(z)) for x in combinations(z, k)]


def has_pattern(history, pattern):
    visits = iter(history)
    return all(any(set(step) <= set(visit) for visit in visits) for step in pattern)


def eclat_rarest_first(lists, min_count, prefix=()):
    found, items = {}, sorted((i for i in lists if len(lists[i]) >= min_count), key=lambda i: len(lists[i]))
    for place, a in enumerate(items):
        found[*prefix, a] = len(lists[a])
        found |= eclat_rarest_first(
            {b: lists[a] & lists[b] for b in items[place + 1 :]}, min_count, (*prefix, a)
        )
    return found


def one_item_and_floats(*case):
    rules = rules_where(lambda b, x, y, total, c: (b / total) / (x / total) >= c)(*case)
    return [(x, y) for x, y in rules if len(y) == 1]


def longest(counts):
    return [z for z in counts if len(z) == max(map(len, counts))]


WRONG = [
    ("2.1", lambda db, r: n(db, r[0] + r[1]), "That is the count"),
    ("2.1", lambda db, r: n(db, r[0]) / len(db), "coverage"),
    ("2.1", lambda db, r: n(db, r[0] + r[1]) / n(db, r[0]), "Wrong denominator"),
    ("2.1", lambda db, r: n(db, r[0] + r[1]) / len(set(chain(*db))), "not of items"),
    ("2.1", lambda db, r: sum(set(b) == set(r[0] + r[1]) for b in db) / len(db), "not for equality"),
    ("2.1", lambda db, r: sum(any(i in b for i in r[0] + r[1]) for b in db) / len(db), "not any one"),
    ("2.3", lambda db, r: n(db, r[0] + r[1]) / n(db, r[1]), "sides are swapped"),
    ("2.3", lambda db, r: n(db, r[0] + r[1]) / len(db), "Wrong denominator"),
    ("2.4", lambda db, r: n(db, r[0] + r[1]) / n(db, r[0]) / n(db, r[1]), "factor N"),
    ("3.1", lambda db, s: {z: c for z, c in counted(db).items() if c / len(db) > s}, ">= and not >"),
    ("3.1", lambda db, s: {z: c for z, c in counted(db).items() if c > s * len(db)}, ">= and not >"),
    ("3.1", lambda db, s: {z: c for z, c in counted(db).items() if c >= s * len(db)}, "is a float"),
    ("3.1", lambda db, s: {z: c for z, c in counted(db).items() if c >= s}, "count with a share"),
    ("4.3", lambda f: [union(a, b) for a in f for b in f if len({*a, *b}) == len(a) + 1], "any overlap"),
    ("4.3", lambda f: [a + b[-1:] for a, b in pairwise(f) if a[:-1] == b[:-1]], "neighbours"),
    ("4.3", lambda f: [union(a, b) for a, b in combinations(f, 2) if a[0] == b[0]], "not only the first"),
    ("4.4", lambda cs, f: cs, "prune step is skipped"),
    ("4.4", lambda cs, f: [c for c in cs if any(set(s) < set(c) for s in f)], "all of them"),
    ("4.4", lambda cs, f: [c for c in cs if c[1:] in f and c[:-1] in f], "Not every subset"),
    ("4.5", apriori(keep=lambda c, m: c > m), ">= and not >"),
    ("4.5", apriori(prunes=False), "prune step is skipped"),
    ("4.5", apriori(accumulates=False), "Only the last level"),
    ("4.5", apriori(advances=False), "never finishes"),
    ("4.5", lambda db, m: apriori()(db, m)[0], "two things"),
    ("5.3", rules_where(lambda b, x, y, total, c: b / x > c), ">= and not >"),
    ("5.3", rules_where(lambda b, x, y, total, c: b / y >= c), "sides are swapped"),
    ("5.3", rules_where(lambda b, x, y, total, c: b / total >= c), "Wrong denominator"),
    ("5.3", rules_where(lambda b, x, y, total, c: (b / total) / (x / total) >= c), "float supports"),
    ("5.3", rules_where(lambda b, x, y, total, c: b / x >= c, longest), "not only from the largest"),
    ("4.3", lambda f: [union(a, b) for a in f for b in f if a[:-1] == b[:-1] and a != b], "there twice"),
    ("4.3", joining(lambda a, b: a + b), "an item is in it twice"),
    ("4.3", joining(lambda a, b: (a, b[-1])), "not all of its parts are items"),
    ("4.3", joining(lambda a, b: tuple(set(a) | set(b))), "out of order"),
    ("4.3", joining(lambda a, b: frozenset(a + b)), "it is a frozenset"),
    ("4.3", joining(lambda a, b: [*a, b[-1]]), "it is a list"),
    ("4.3", joining(lambda a, b: "".join(map(str, union(a, b)))), "bare item"),
    ("4.3", lambda f: f[0] and joining(union)(f), "IndexError"),
    (
        "4.4",
        lambda cs, f: [c for c in cs if all(c[:i] + c[i + 1 :] in f for i in range(len(c) - 2))],
        "go unchecked",
    ),
    ("4.5", lambda db, m: (apriori()(db, m)[0], [apriori()(db, m)[1]]), "`counted` holds lists"),
    ("4.5", lambda db, m: apriori()(db, m)[::-1], "`found` should be a dictionary"),
    (
        "4.5",
        lambda db, m: (dict.fromkeys(apriori()(db, m)[0], 1), apriori()(db, m)[1]),
        "should have the count 2",
    ),
    ("4.5", apriori(keep=lambda c, m: c > m, prunes=False), "In `found`, `('a',)` is missing"),
    ("0.3", lambda db, item: sum(set(str(item)) <= set(b) for b in db), "`'bread'` is in 2 of 3 baskets"),
    (
        "12.3",
        lambda s, fr: s not in fr and all(s[:i] + s[i + 1 :] in fr for i in range(len(s) - 1)),
        "the subset `('a', 'b')` is not frequent",
    ),
    ("5.3", one_item_and_floats, "its confidence of 1/1 reaches 1. A consequent can have several items."),
    ("2.3", arm.confidence, "`confidence` is the package's function"),
    ("2.3", lambda db, r: arm.confidence(db, r), "`confidence` is the package's function"),
    ("2.3", lambda db, r: n(db, r[0]) / n(db, r[0] + r[1]), "upside down"),
    ("3.1", arm.frequent_itemsets, "the package's function"),
    ("9.2", measures.kulczynski, "the package's function"),
    ("3.1", lambda db, s: list(counted(db).items()), "should be a dictionary"),
    ("3.1", lambda db, s: {z[::-1]: c for z, c in counted(db).items() if c / len(db) >= s}, "out of order"),
    ("1.2", lambda z: [(x[0], y) for x, y in splits(z)], "needs its comma"),
    ("10.1", lambda sales: {r: {i} for r, i, q in sales}, "should be a list of baskets"),
    ("12.3", lambda z, f: [z not in f], "True or False"),
    ("14.2", lambda h, p: "False", "True or False"),
    ("2.1", lambda db, r: sys.exit(), "SystemExit"),
    ("4.2", "{1,2,3}, {1,2,5}, 135, 234", "{1, 3, 5} does not belong"),
    ("2.2", "3/4 = 0.2", "too low"),
    ("0.2", 13, "were counted"),
    ("0.2", 12, "too high"),
    ("2.2", 0.8, "support of milk"),
    ("7.3", 0.7, "is close"),
    ("7.3", 0.6, "too low"),
    ("7.2", "b, d", "{b, d} does not belong"),
    ("1.2", lambda z: 2 * splits(z), "there twice"),
    ("2.1", lambda db, r: sum(r[0] + r[1] <= b for b in db) / len(db), "Make both sides sets"),
    ("6.2", lambda both, x, percent: both / x >= percent / 100, "makes a float"),
    ("6.1", lambda a, b: set(a) ^ set(b), "different counts"),
    ("6.2", lambda both, x, percent: both / x * 100 >= percent, "0.29 * 100"),
    ("2.1", lambda db, r: print(db), "`return` missing"),
    ("2.1", lambda db, r: db[99], "IndexError"),
    ("2.2", "3/3", "sides are swapped"),
    ("2.2", 0.6, "Wrong denominator"),
    ("3.3", "ABD BCD", "Supersets of those"),
    ("4.2", "123, 125, 135, 234, 235, 245", "prune step is skipped"),
    ("5.1", ["15 -> 2", "12 -> 5"], "{1, 2} → {5} does not belong"),
]

RIGHT = [
    ("2.1", lambda db, r: Fraction(n(db, r[0] + r[1]), len(db))),
    ("2.1", lambda db, r: sum(1 / len(db) for b in db if set(b).issuperset(chain(*r)))),
    ("3.1", lambda db, s: {frozenset(z): c for z, c in counted(db).items() if c / len(db) >= s}),
    ("0.3", lambda db, item: np.sum([item in basket for basket in db])),
    ("1.2", splits),
    ("1.2", lambda z: ((set(x), frozenset(y)) for x, y in splits(z))),
    ("2.3", lambda db, r: arm.support(db, r) / arm.support_itemset(db, r[0])),
    ("2.4", lambda db, r: arm.confidence(db, r) / arm.support_itemset(db, r[1])),
    ("6.1", lambda a, b: {z for z, _ in a.items() ^ b.items()}),
    ("6.2", lambda both, x, percent: Fraction(both, x) >= Fraction(percent, 100)),
    ("8.4", lambda db, a, b: len(db) * (n(db, [a]) / len(db)) * (n(db, [b]) / len(db))),
    ("9.2", lambda both, x, y, n: np.mean([both / x, both / y])),
    ("10.1", lambda s: [{i for r, i, q in s if r == k and q > 0} for k in {r for r, _, q in s if q > 0}]),
    ("12.3", lambda z, f: {s for k in range(1, len(z) + 1) for s in combinations(z, k)} - f == {z}),
    ("13.2", eclat_rarest_first),
    ("14.2", has_pattern),
    ("4.3", lambda f: {union(a, b) for a in f for b in f if a < b and a[:-1] == b[:-1]}),
    ("4.3", lambda f: ((*a, b[-1]) for a, b in combinations(f, 2) if a[:-1] == b[:-1])),
    ("4.4", lambda cs, f: {c for c in cs if f.issuperset(c[:i] + c[i + 1 :] for i in range(len(c)))}),
    ("4.5", apriori()),
    ("5.3", rules_where(lambda b, x, y, total, c: b >= Fraction(str(c)) * x)),
    *[("7.3", answer) for answer in (2 / 3, "2/3", "4/6", 0.67, "0,667", "67%", Fraction(2, 3))],
    *[
        ("3.3", a)
        for a in ("abd bcd abcd", "{A,B,D}, {B,C,D}, {A,B,C,D}", [("D", "B", "A"), "BCD", set("ABCD")])
    ],
    ("4.2", [(1, 2, 3), {5, 2, 1}]),
    ("5.1", "{1, 5} → {2}; 25 => 1\n5->12"),
    *[("4.2", a) for a in ("1,2,3; 1,2,5", "[1,2,3],[1,2,5]", "{123,125}")],
    ("5.1", "1,5 -> 2, 2,5 -> 1, 5 -> 1,2"),
    ("9.4", "1,000"),
    ("10.4", 34),
    ("3.2", " B "),
    ("2.5", "c) less likely"),
    ("1.4", "12,000"),
    ("3.3", "ABD, BCD and ABCD"),
    ("5.1", "5->12,15->2,25->1"),
    *[("7.2", answer) for answer in (("b", "c", "d"), "b,c,d", ["bcd"])],
]


@pytest.mark.parametrize(("number", "answer", "diagnosis"), WRONG)
@pytest.mark.slow
def test_wrong_answers_are_diagnosed(number, answer, diagnosis):
    feedback = arm.check(number, answer)
    assert feedback.verdict is Verdict.WRONG
    assert diagnosis in feedback.message


@pytest.mark.parametrize(("number", "answer"), RIGHT)
@pytest.mark.slow
def test_right_answers_are_accepted(number, answer):
    feedback = arm.check(number, answer)
    assert feedback.correct, feedback


@pytest.mark.parametrize(
    ("number", "answer", "advice"),
    [
        ("2.1", 0.4, "function itself"),
        ("2.2", "three quarters", "Give a number"),
        ("3.3", "ABX", "the items"),
    ],
)
def test_what_is_not_understood_is_not_called_wrong(number, answer, advice):
    feedback = arm.check(number, answer)
    assert feedback.verdict is Verdict.NOT_UNDERSTOOD
    assert advice in feedback.message


def test_the_smallest_failing_input_is_shown():
    assert arm.check("2.1", lambda db, r: n(db, r[0]) / len(db)).evidence == {
        "smallest input": "db = [('a',), ('b',)]\nrule = (('a',), ('b',))",
        "expected": "0",
        "got": "0.5",
    }


@pytest.mark.parametrize(
    ("run", "drawn"),
    [
        (apriori(prunes=False), "1 itemset counted in vain, 0 missed"),
        (apriori(keep=lambda c, m: c > m), "0 itemsets counted in vain, 7 missed"),
    ],
)
def test_a_wrong_apriori_is_drawn_on_the_lattice(run, drawn):
    feedback = arm.check("4.5", run)
    assert drawn in feedback.picture
    assert feedback.picture in feedback._repr_html_()


def popping_join(frequent):
    while frequent:
        a = frequent.pop(0)
        yield from (a + frequent[i][-1:] for i in range(len(frequent)) if a[:-1] == frequent[i][:-1])


def removing_prune(candidates, frequent):
    for c in candidates[:]:
        if not set(combinations(c, len(c) - 1)) <= frequent:
            candidates.remove(c)
    frequent.clear()
    return iter(candidates)


@pytest.mark.parametrize("join", [popping_join, lambda f: set(joining(union)(f))])
@pytest.mark.parametrize("prune", [removing_prune, lambda cs, f: set(removing_prune(cs, f))])
@pytest.mark.slow
def test_what_the_join_and_prune_exercises_accept_works_in_the_whole(join, prune):
    assert arm.check("4.3", join)
    assert arm.check("4.4", prune)
    names = {"arm": arm, "my_join": join, "my_prune": prune}
    exec(arm.solution("4.5").code, names)
    assert arm.check("4.5", names["my_apriori"])


def test_an_earlier_exercise_that_is_not_done_is_named():
    def my_join(frequent):
        return ...

    names = {"arm": arm, "my_join": my_join, "my_prune": removing_prune}
    exec(arm.solution("4.5").code, names)
    assert "`my_join` still returns `...`" in arm.check("4.5", names["my_apriori"]).message


def apriori_with(join, prune, change=("", "")):
    names = {"arm": arm, "my_join": join, "my_prune": prune}
    exec(arm.solution("4.5").code.replace(*change), names)
    return names["my_apriori"]


def test_two_mistakes_at_once_are_explained_by_the_counterexample():
    def any_overlap(frequent):
        return {union(a, b) for a in frequent for b in frequent if len({*a, *b}) == len(a) + 1}

    def run(db, min_count):
        return apriori_with(any_overlap, lambda candidates, _: candidates)(db, min_count)

    assert arm.check("4.5", run).message == (
        "Here `found` is right, but in `counted`, `('a', 'b', 'c')` does not belong: "
        "it was counted although `('b', 'c')` is not frequent."
    )


@pytest.mark.slow
def test_a_right_loop_is_not_blamed_for_its_helper():
    def any_subset(candidates, frequent):
        return [c for c in candidates if frequent.intersection(combinations(c, len(c) - 1))]

    loop = apriori_with(joining(union), any_subset)
    feedback = arm.check("4.5", loop)
    assert feedback.message.startswith("It works once it is given a right `my_prune`. In `my_prune`: ")
    assert feedback.message.endswith("all of them must be frequent.") and not feedback
    assert feedback.evidence["smallest input"].startswith("candidates = ")
    assert loop.__globals__["my_prune"] is any_subset
    both = arm.check("4.5", apriori_with(joining(union), any_subset, ("+= candidates", "+= 2 * candidates")))
    assert both.message.startswith("Mend `my_prune` first.")


@pytest.mark.slow
def test_a_helper_that_does_its_job_in_the_loop_is_not_blamed_for_the_loop():
    def unjoined_subsets_only(candidates, frequent):
        return [c for c in candidates if all(c[:i] + c[i + 1 :] in frequent for i in range(len(c) - 2))]

    assert arm.check("4.5", apriori_with(joining(union), unjoined_subsets_only))
    feedback = arm.check("4.5", apriori_with(joining(union), unjoined_subsets_only, (">=", ">")))
    assert "my_prune" not in feedback.message and ">= and not >" in feedback.message


@pytest.mark.slow
def test_a_mistake_that_explains_only_some_faults_is_not_named():
    assert arm.check("5.3", lambda *_: []).message.endswith("its confidence of 1/1 reaches 1.")


def test_a_function_that_changes_its_input_does_not_spoil_the_cases():
    assert not arm.check("2.1", lambda db, r: db.clear() or 0)
    assert arm.check("2.1", lambda db, r: n(db, r[0] + r[1]) / len(db))


@pytest.mark.parametrize("answer", [..., None, lambda db, rule: ...])
def test_untouched(answer):
    assert arm.check("2.1", answer).verdict is Verdict.NOT_ATTEMPTED


def test_hints_come_one_at_a_time_and_the_solution_on_request():
    assert sorted(arm.hint("4.3").title for _ in range(3)) == ["Hint 1 of 3", "Hint 2 of 3", "Hint 3 of 3"]
    assert "def my_join" in repr(arm.solution("4.3"))
    assert "def my_join" not in repr(arm.check("4.3", ...))


def test_what_the_learner_typed_stays_text():
    assert "<script>" not in arm.check("2.2", "<script>")._repr_html_()


@pytest.mark.parametrize("number", ["4.99", "99.1", "support"])
def test_an_unknown_exercise(number):
    with pytest.raises(ValueError, match="no exercise"):
        arm.check(number, 1)


def test_figures_beside_an_answer_are_checked():
    assert arm.check("5.1", "15 -> 2 (conf 1); 25 -> 1 (2/2); 5 -> 12 100%")
    assert "has confidence 2/2" in arm.check("5.1", "15 -> 2 (conf 0.5); 25 -> 1; 5 -> 12").message
    assert arm.check("4.2", "{1,2,3}: 2, {1,2,5}: 2") and not arm.check("4.2", "{1,2,3}: 3, {1,2,5}: 2")
    strong = [((1, 5), (2,)), ((2, 5), (1,)), ((5,), (1, 2))]
    assert arm.check("5.1", dict.fromkeys(strong, 1.0))
    assert "has confidence 2/2" in arm.check("5.1", dict.fromkeys(strong, 0.5)).message
