"""Beyond baskets: utility, sequences, hierarchies and updates."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise, product

from selene_arm.algorithms.beyond.gsp import Customers, Pattern
from selene_arm.algorithms.beyond.utility import Receipt, utility, utility_bound
from selene_arm.core.thresholds import least_count
from selene_arm.core.types import Itemset
from selene_arm.practice import shapes
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import Case, FunctionJudge
from selene_arm.practice.value_judges import number

_BAR: list[Receipt] = [
    {"gin": 20, "tonic": 4, "lime": 1},
    {"gin": 20, "tonic": 6},
    {"lime": 2, "ice": 3},
    {"tonic": 4, "lime": 1, "ice": 3},
    {"lime": 1, "ice": 2},
]
_PAIR = ("lime", "tonic")
_MINSUP = Fraction(1, 10)
_N, _MILK, _BREAD, _MILK_AND_BREAD, _SKIMMED = 10_000, 2000, 2000, 600, 500


def _has_pattern(history: Sequence[Itemset], pattern: Pattern) -> bool:
    return bool(Customers([history], max_gap=None).count(pattern))


def _pattern_cases() -> Iterator[Case]:
    visits = [("map",), ("tent",), ("map", "tent")]
    histories = [list(history) for length in (1, 2, 3) for history in product(visits, repeat=length)]
    yield from product(histories, map(tuple, histories))
    steps = [("boots",), ("map", "pegs", "stove"), ("tent",), ("pegs",), ("map",)]
    for i in range(len(steps)):  # a long pattern, which is met late, or lacks just one step
        yield [("stove",), *steps[: i + 1], ("stove",), *steps[i + 1 :]], tuple(steps)
        yield [*steps[:i], (*steps[i][:-1], "water"), *steps[i + 1 :]], tuple(steps)


def _times(history: Sequence[Itemset], itemset: Itemset) -> list[int]:
    return [time for time, basket in enumerate(history) if set(itemset) <= set(basket)]


def _any_times(history: Sequence[Itemset], pattern: Pattern, gaps: range) -> bool:
    """Is there a match whose steps are so many visits apart?"""
    matches = product(*(_times(history, itemset) for itemset in pattern))
    return any(all(b - a in gaps for a, b in pairwise(times)) for times in matches)


def _why_has_pattern(history: Sequence[Itemset], pattern: Pattern) -> str:
    visits: list[int] = []
    for step in pattern:
        later = [time + 1 for time in _times(history, step) if time >= max(visits, default=0)]
        if not later:
            after = f" after visit {visits[-1]}, the earliest for the step before," if visits else ""
            return f"no visit{after} holds the step {shapes.quote(step)}"
        visits.append(later[0])
    return f"each step has a visit of its own, in order: {', '.join(f'visit {visit}' for visit in visits)}"


EXERCISES = [
    Exercise(
        number(
            utility(_BAR, _PAIR),
            mistakes={
                "Count only the receipts that have both items.": (
                    sum(utility(_BAR, (item,)) for item in _PAIR)
                ),
                "Those are the receipts' totals. Add only what lime and tonic cost.": (
                    utility_bound(_BAR, _PAIR)
                ),
                "That is one receipt. Add up all the receipts that have both items.": (
                    utility(_BAR[:1], _PAIR)
                ),
                "That is the count. Utility adds up money.": (
                    sum(set(_PAIR) <= set(receipt) for receipt in _BAR)
                ),
            },
        ),
        hints=["Which receipts have both lime and tonic?", "On each of those, add just the two amounts."],
        explanation="The first and the fourth receipt have both, and each gives 4 + 1.",
        code="dollars = 10",
    ),
    Exercise(
        FunctionJudge(
            _has_pattern,
            _pattern_cases,
            read=shapes.as_truth,
            mistakes={
                "Each step needs a visit of its own, and the visits must come in the pattern's order.": (
                    lambda h, p: all(_times(h, itemset) for itemset in p)
                ),
                "Each step needs a later visit than the step before, not the same one.": (
                    lambda h, p: _any_times(h, p, gaps=range(len(h)))
                ),
                "Other visits may come between two steps.": lambda h, p: _any_times(h, p, gaps=range(1, 2)),
                "A visit may hold other items too: test for a subset, not for equality.": (
                    lambda h, p: p in combinations(h, len(p))
                ),
            },
            why=_why_has_pattern,
        ),
        hints=[
            "Walk through the history once, and remember how many steps you have matched.",
            "A visit matches the next step if set(step) <= set(basket). Then move on to the next visit.",
        ],
        explanation="Taking the earliest visit that fits never hurts: it leaves the most for later steps.",
        code="""
            def has_pattern(history, pattern):
                matched = 0
                for basket in history:
                    if matched < len(pattern) and set(pattern[matched]) <= set(basket):
                        matched += 1
                return matched == len(pattern)
        """,
    ),
    Exercise(
        number(
            _MILK_AND_BREAD * _SKIMMED // _MILK,
            mistakes={
                "That is the count of the rule above. Skimmed milk is only part of all milk.": (
                    _MILK_AND_BREAD
                ),
                "That is the support. Multiply by the 10,000 baskets.": (
                    _MILK_AND_BREAD * Fraction(_SKIMMED, _MILK) / _N
                ),
                "That supposes that skimmed milk and bread are unrelated. Start from milk → bread.": (
                    _SKIMMED * Fraction(_BREAD, _N)
                ),
            },
        ),
        hints=["What share of the milk baskets have skimmed milk?", "Give it that share of the 600."],
        explanation="Skimmed milk is in 500 of the 2,000 milk baskets, so it should get a quarter of 600.",
        code="expected = 150",
    ),
    Exercise(
        number(
            least_count(_MINSUP, 1200) - (least_count(_MINSUP, 1000) - 1),
            mistakes={
                "It was not frequent, so it had at most 99 of the old baskets, not 100.": (
                    least_count(_MINSUP, 1200) - least_count(_MINSUP, 1000)
                ),
                "That is the new threshold. The old baskets can supply most of it.": (
                    least_count(_MINSUP, 1200)
                ),
            },
        ),
        hints=[
            "What count is frequent in 1,200 baskets?",
            "What is the most that it can have in the old 1,000?",
        ],
        explanation="It needs 120 in all and had at most 99, so the new baskets must bring 21.",
        code="at_least = 21",
    ),
]
