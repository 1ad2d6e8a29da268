"""An exercise's inputs are enough: a changed model answer passes only if it is right on other inputs too."""

import ast
from collections import Counter
from functools import cache, partial
from itertools import combinations
from random import Random

import pytest

import selene_arm as arm
from selene_arm.practice import calls
from selene_arm.practice.exercise import find_exercise
from selene_arm.practice.function_judge import FunctionJudge
from tests.practice.exercises import CODE
from tests.practice.mutants import mutants

ITEMS = ("bread", "egg", "jam", "milk", "rye", "tea")


def itemset(r, items=ITEMS, most=6):
    return tuple(sorted(r.sample(items, r.randint(1, most))))


def baskets(r, items=ITEMS):
    return [itemset(r, items, r.randint(1, 6)) for _ in range(r.randint(1, 9))]


def with_rule(r):
    db, items = baskets(r), r.sample(ITEMS, r.randint(2, 6))
    cut = r.randrange(1, len(items))
    rule = tuple(sorted(items[:cut])), tuple(sorted(items[cut:]))
    return r.sample([*db, *rule], len(db) + 2), rule


def with_itemset(r):
    db = baskets(r)
    basket = r.choice(db)
    return db, itemset(r, basket, len(basket))


def level(r, size):
    row = list(combinations(ITEMS, size))
    return sorted(r.sample(row, r.randint(0, len(row))))


def candidates_and_level(r):
    size = r.randint(1, 5)
    return level(r, size + 1), set(level(r, size))


def counts(r):
    return {itemset(r, most=2): r.randint(1, 3) for _ in range(r.randint(0, 12))}


def four_counts(r):
    both, x_only, y_only, neither = r.randint(1, 9), r.randint(0, 9), r.randint(0, 9), r.randint(0, 9)
    return both, both + x_only, both + y_only, both + x_only + y_only + neither


def near_a_border(r):
    whole = itemset(r)
    tops = r.sample(list(combinations(whole, len(whole) - 1)), r.randint(len(whole) - 1, len(whole)))
    tops += baskets(r)[: r.randint(0, 2)]
    return whole, {part for top in tops for part in arm.generate_itemsets(top, min_len=1)}


def tid_lists(r):
    db = baskets(r)
    return {item: {i for i in range(len(db)) if item in db[i]} for item in r.sample(ITEMS, 6)}


VALID_INPUT = {
    "0.3": lambda r: (baskets(r), r.choice(ITEMS)),
    "1.2": lambda r: (itemset(r),),
    "2.1": with_rule,
    "2.3": with_rule,
    "2.4": with_rule,
    "3.1": lambda r: (baskets(r), r.choice([0.1, 0.25, 0.5, 0.6, 1])),
    "4.3": lambda r: (level(r, r.randint(1, 5)),),
    "4.4": candidates_and_level,
    "4.5": lambda r: (baskets(r), r.randint(1, 4)),
    "5.3": lambda r: (baskets(r), r.randint(2, 4), r.choice([0.3, 0.5, 0.8, 1])),
    "6.1": lambda r: (counts(r), counts(r)),
    "6.2": lambda r: (*sorted([r.randint(0, 200), r.randint(1, 200)]), r.randint(1, 100)),
    "8.4": lambda r: (baskets(r), *r.sample(ITEMS, 2)),
    "9.2": four_counts,
    "10.1": lambda r: (
        [(r.randint(1, 4), r.choice(ITEMS), r.randint(-2, 3)) for _ in range(r.randint(0, 9))],
    ),
    "11.4": lambda r: (baskets(r, range(1, 9)), r.randint(1, 5), r.randint(1, 13)),
    "12.3": near_a_border,
    "13.2": lambda r: (tid_lists(r), r.randint(1, 4)),
    "14.2": lambda r: (baskets(r), tuple(itemset(r, most=2) for _ in range(r.randint(1, 5)))),
    "15.4": with_itemset,
}


@cache
def function_of(source):
    names = {"arm": arm, "combinations": combinations, "Counter": Counter}
    for code in (find_exercise("4.3").advice[-1].code, find_exercise("4.4").advice[-1].code, source):
        exec(code, names)
    return names[ast.parse(source).body[-1].name]


def passing(sources, judge, inputs):
    """A few inputs at a time, since most mutants fail early."""
    for start in range(0, len(inputs), 20):
        some = FunctionJudge(judge.reference, partial(list, inputs[start : start + 20]), judge.read)
        sources = [source for source in sources if some(function_of(source)).correct]
    return sources


@pytest.mark.slow
@pytest.mark.parametrize("number", CODE)
def test_a_mutant_that_passes_is_right_on_other_inputs(number, monkeypatch):
    monkeypatch.setattr(calls, "MAX_SECONDS", 0.5)
    exercise, random = find_exercise(number), Random(number)
    judge, sources = exercise.judge, mutants(exercise.advice[-1].code)
    accepted = passing(sources, judge, judge.inputs)
    monkeypatch.undo()  # on a busy machine, a larger input may need the usual time
    assert len(accepted) < len(sources) / 2
    assert passing(accepted, judge, [VALID_INPUT[number](random) for _ in range(120)]) == accepted
