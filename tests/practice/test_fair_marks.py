"""Marks measure work, in every kind: copying and guessing earn little, and a slip costs little."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import combinations
from statistics import fmean, mean

import pytest

import selene_arm as arm
from selene_arm.practice.questions.list_parts import ItemsetsPart, ListPart, NamesPart, RulesPart, TreePart
from selene_arm.practice.questions.options import DIFFICULTIES
from selene_arm.practice.questions.parts import ChoicePart, NumberPart, OrderPart, TallyPart

CLASS_SIZE = 24
everywhere = pytest.mark.parametrize(
    ("kind", "difficulty"), [(kind, level) for kind in arm.question_kinds() for level in DIFFICULTIES]
)


@cache
def class_of(kind, difficulty, size=CLASS_SIZE):
    return [arm.make_question(seed, kind=kind, difficulty=difficulty) for seed in range(size)]


def score(question, texts):
    """By place, since students' labels may differ."""
    return question.mark({part.label: text for part, text in zip(question.parts, texts, strict=False)}).score


def neighbours_mean(questions, steps=(1, 2)):
    pairs = ((questions[n], questions[n - step]) for n in range(len(questions)) for step in steps)
    return mean(score(own, other.answers().values()) for own, other in pairs)


@everywhere
@pytest.mark.slow
def test_another_students_answers_earn_at_most_3(kind, difficulty):
    assert neighbours_mean(class_of(kind, difficulty)) <= 3


def guesses(parts, how_many):
    """For one place: the commonest right and mistaken answers, and lists made without looking at the data."""
    part = parts[0]
    texts = [text for text, _ in Counter(p.answer for p in parts).most_common(how_many)]
    mistaken = Counter(p.write(wrong) for p in parts for wrong in p.mistakes.values())
    texts += [text for text, _ in mistaken.most_common(2)]
    if isinstance(part, ListPart):
        lists = [p.right for p in parts if type(p) is type(part)]
        times = Counter(entry for entries in lists for entry in entries)
        picks = [
            [entry for entry in times if times[entry] >= least * len(lists)] for least in (0.3, 0.5, 0.7)
        ]
        if type(part) in (ItemsetsPart, NamesPart):
            picks += [[z for k in ks for z in combinations(part.items, k)] for ks in ([1], [2], [1, 2], [3])]
        for entries in picks:
            counts = {z: Counter(c[z] for c in lists if isinstance(c, Mapping) and z in c) for z in entries}
            usual = {z: max(counts[z], key=counts[z].get, default=2) for z in entries}
            if isinstance(part, NamesPart):
                usual = [z for z in usual if len(z) == 1]
            texts.append(part.write(usual))
    if isinstance(part, NumberPart):
        texts += ["1", "99"]
    return list(dict.fromkeys([*texts, ""]))


def best_fixed_answer(questions, how_many=2):
    """Climbs from the best script to copy, one part at a time. A few students sift the options first."""

    @cache
    def earned(texts, student):
        return score(questions[student], texts)

    def worth(texts, size=0):
        return fmean(earned(texts, student) for student in range(len(questions))[-size:])

    def best_of(scripts):
        return max(
            sorted(scripts, key=lambda texts: worth(texts, len(questions) // 4))[-how_many:], key=worth
        )

    best = best_of(tuple(question.answers().values()) for question in questions[: 2 * how_many])
    for place in range(len(best)):
        parts = [question.parts[place] for question in questions if place < len(question.parts)]
        options = dict.fromkeys([*guesses(parts, how_many), *following(questions[:how_many], best, place)])
        best = max(best, best_of((*best[:place], text, *best[place + 1 :]) for text in options), key=worth)
    return worth(best), best


def following(questions, texts, place):
    """What the fixed answers before this place lead to."""
    for question in questions:
        own = {}
        for part, text in zip(question.parts[:place], texts, strict=False):
            value = part.read(text).value
            own[part.label] = part.right if value is None else part.grade(value, part.right).carried
        for part in question.parts[place : place + 1]:
            yield part.write(follow(part, own))


@pytest.mark.slow
@everywhere
def test_the_best_fixed_answer_earns_at_most_4(kind, difficulty):
    marks, texts = best_fixed_answer(class_of(kind, difficulty))
    assert marks <= 4, texts


def follow(part, own):
    with suppress(ZeroDivisionError):
        return part.follow(own) if part.follow else part.right
    return part.right


def carried_through(question, spoilt, wrong, mistake=None):
    """The script of a student who has this wrong answer, works on from it, and keeps to any misconception."""
    own = {}
    for part in question.parts:
        own[part.label] = wrong if part is spoilt else follow(part, own)
        if mistake and mistake.key in own and own[part.label] == follow(part, without(own, mistake)):
            own[part.label] = part.repeating(mistake, own[part.label])
        if mistake and part is spoilt:
            own[mistake.key] = mistake
    return question.mark({part.label: part.write(own[part.label]) for part in question.parts})


def without(own, mistake):
    return {key: value for key, value in own.items() if key != mistake.key}


def slips(part):
    """Wrong answers that are one small step from the right one."""
    right = part.right
    if isinstance(part, NumberPart):
        near = [right - 1, right + 1] if part.is_count else [Fraction(right) * Fraction(4, 5)]
        return [value for value in near if 0 <= value <= part.most and value != right]
    if isinstance(part, TallyPart):
        return [[n + 1 if place == 0 else n for place, n in enumerate(right)]]
    if isinstance(part, OrderPart):
        return [[right[1], right[0], *right[2:]]]
    if isinstance(part, ChoicePart):
        return [option for option in part.options if option != right]
    if not isinstance(part, ListPart):
        return []
    counts = right if isinstance(right, Mapping) else dict.fromkeys(right, 2)
    inner = {path[:-1] for path in right} if isinstance(part, TreePart) else ()
    ends = [entry for entry in counts if entry not in inner]
    changed = [{e: n for e, n in counts.items() if e != lost} for lost in ends[:1] + ends[-1:]]
    if not isinstance(part, TreePart):
        extras = [entry for entry in part.among if entry not in right and part.could_be_true([entry])]
        changed += [counts | {extra: 2} for extra in extras[:1]]
    if not isinstance(right, Mapping) or isinstance(part, RulesPart):
        return list(map(list, changed))
    return changed + [counts | {entry: counts[entry] - 1} for entry in ends[:1] if counts[entry] > 1]


@everywhere
@pytest.mark.slow
def test_one_slip_that_is_carried_through_keeps_at_least_7(kind, difficulty):
    for question in class_of(kind, difficulty)[:4]:
        for part, wrong in [(p, wrong) for p in question.parts for wrong in slips(p)]:
            marks = carried_through(question, part, wrong)
            assert marks.score >= 7, (question, marks)
            assert {m.part.label for m in marks.parts if not m.is_right} <= {part.label}, (question, marks)


@everywhere
@pytest.mark.slow
def test_one_misconception_is_paid_for_once(kind, difficulty):
    for question in class_of(kind, difficulty)[:6]:
        for part, mistake in [(p, mistake) for p in question.parts for mistake in p.traps]:
            marks = carried_through(question, part, part.mistakes[mistake], mistake)
            assert [m.part.label for m in marks.parts if not m.is_right] == [part.label], (question, marks)


def impossible(part):
    if isinstance(part, NumberPart) and part.most < 999:
        return 9999
    if isinstance(part, TallyPart):
        return [999, *part.right[1:]]
    if isinstance(part, ItemsetsPart) and isinstance(part.right, Mapping) and part.right:
        return {**part.right, next(iter(part.right)): 99}
    return None


@everywhere
def test_a_value_that_cannot_be_true_excuses_nothing(kind, difficulty):
    for question in class_of(kind, difficulty)[:4]:
        for part in (part for part in question.parts if impossible(part)):
            marks = carried_through(question, part, impossible(part))
            assert marks.first_wrong_step == part.label
            assert not any(marked.follows_through for marked in marks.parts), (question, marks)
