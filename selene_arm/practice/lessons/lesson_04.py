"""Exercises for lesson 04: building Apriori."""

from collections.abc import Callable, Container
from itertools import combinations, pairwise
from typing import Any, NamedTuple

import selene_arm as arm
from selene_arm.algorithms import apriori, brute_force
from selene_arm.algorithms.joins import join_any_overlap
from selene_arm.core.types import Counts, Itemset
from selene_arm.figures.attempt_lattice import attempt_diagram
from selene_arm.practice import cases, shapes
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import Case, FunctionJudge
from selene_arm.practice.lessons.lesson_03 import AT_LEAST, why_frequent
from selene_arm.practice.value_judges import itemsets

SKIPPED_PRUNE = "The prune step is skipped: a candidate with a subset that is not frequent must go uncounted."
Outcome = tuple[Counts, list[Itemset]]  # the frequent itemsets, and all that were counted
_DB = arm.datasets.all_electronics()
_PAIRS, _TRIPLES = arm.trace_apriori(_DB, min_count=2).levels[1:3]


class _Run(NamedTuple):
    found: dict[Itemset, float]
    counted: shapes.Listing


def _joining(pairs_up: Callable[[Itemset, Itemset], bool]) -> Callable[[list[Itemset]], list[Itemset]]:
    return lambda frequent: [arm.merge_itemsets(a, b) for a, b in combinations(frequent, 2) if pairs_up(a, b)]


def _pruning_in_place(candidates: list[Itemset], frequent: set[Itemset]) -> list[Itemset]:
    left = list(candidates)
    for candidate in left:
        if not frequent.issuperset(combinations(candidate, len(candidate) - 1)):
            left.remove(candidate)
    return left


def _pruning(keeps: Callable[[list[bool]], bool]) -> Callable[[list[Itemset], set[Itemset]], list[Itemset]]:
    return lambda candidates, frequent: [
        c for c in candidates if keeps([s in frequent for s in combinations(c, len(c) - 1)])
    ]


def _prune_cases() -> list[Case]:
    """One candidate with each choice of its subsets, then whole levels, and all that a join can hand over."""
    alone = [
        ([candidate], set(frequent))
        for candidate in (cases.ITEMS[:2], cases.ITEMS[:3], cases.ITEMS[:4])
        for n in range(1, len(candidate) + 1)
        for frequent in combinations(combinations(candidate, len(candidate) - 1), n)
    ]
    levels = [(level, cases.items_of(level)) for level in cases.levels() if level]
    whole = [(list(combinations(items, len(level[0]) + 1)), set(level)) for level, items in levels]
    joined = [(list(apriori.join(level)), set(level)) for level in cases.levels()]
    return [*alone, *whole, *joined]


def frequent_and_counted(db: list[Itemset], min_count: int, **steps: Any) -> Outcome:
    counted: list[Itemset] = []

    def count(candidates: Any, baskets: Any) -> Counts:
        counted.extend(candidates)
        return apriori.count(candidates, baskets)

    return apriori.apriori(db, min_count, count=count, **steps), counted


def _as_run(result: Any) -> _Run:
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise shapes.Misshapen("It should return two things: `return found, counted`.")
    return _Run(shapes.as_counts(result[0], name="`found`"), shapes.as_itemsets(result[1], name="`counted`"))


def _draw_run(case: Case, run: _Run) -> str:
    """The lattice of a run that wasted a count or found the wrong itemsets, on enough items to branch."""
    db, min_count = case
    found, counted = frequent_and_counted(db, min_count)
    on_lattice = set(brute_force.subsets(cases.items_of(db)))
    faults = (run.found.keys() ^ found.keys()) | run.counted.difference(counted)
    if len(cases.items_of(db)) < 3 or on_lattice.isdisjoint(faults):
        return ""
    diagram = attempt_diagram(db, min_count, on_lattice & run.counted, on_lattice.intersection(run.found))
    return diagram.svg("display:block;max-width:100%;height:auto")


def _last_level_only(db: list[Itemset], min_count: int) -> Outcome:
    found, counted = frequent_and_counted(db, min_count)
    return {itemset: n for itemset, n in found.items() if len(itemset) == max(map(len, found))}, counted


def _stopping_at(size: int) -> Callable[[list[Itemset], int], Outcome]:
    return lambda db, m: frequent_and_counted(
        db, m, join=lambda f: [c for c in apriori.join(f) if len(c) <= size]
    )


def _why_joined(frequent: list[Itemset], candidate: Itemset) -> str:
    if not frequent or len(candidate) != len(frequent[0]) + 1:
        return "a candidate is one item larger than the itemsets that were joined"
    parents = candidate[:-1], candidate[:-2] + candidate[-1:]
    both = " and ".join(map(shapes.quote, parents))
    if absent := [parent for parent in parents if parent not in frequent]:
        return (
            f"the prefix join could make it only from {both}, and {shapes.quote(absent[0])} is not frequent"
        )
    return f"{both} are frequent, and differ only in their last item"


def rare_subset(itemset: Itemset, frequent: Container[Itemset]) -> str:
    """A subset one item smaller that is not frequent, quoted; or "" if there is none."""
    subsets = (itemset[:i] + itemset[i + 1 :] for i in range(len(itemset)))
    return next((shapes.quote(subset) for subset in subsets if subset and subset not in frequent), "")


def _why_pruned(candidates: list[Itemset], frequent: set[Itemset], candidate: Itemset) -> str:
    if candidate not in candidates:
        return "it is not one of the candidates"
    rare = rare_subset(candidate, frequent)
    return f"its subset {rare} is not frequent" if rare else "all its subsets one item smaller are frequent"


def _why_in_run(db: list[Itemset], min_count: int, result: str, itemset: Itemset) -> str:
    if result == "found" or not itemset:
        return why_frequent(db, min_count, itemset)
    if rare := rare_subset(itemset, apriori.apriori(db, min_count)):
        return f"it was counted although {rare} is not frequent"
    if len(itemset) == 1:
        return "each item that is in some basket is counted by itself first, and no other"
    return "all its subsets are frequent, so it must be counted, even if it turns out too rare"


_JOIN = FunctionJudge(
    apriori.join,
    lambda: [(level,) for level in cases.levels()],
    shapes.as_candidates,
    {
        "That joins on any overlap. All but the last item must be equal.": join_any_overlap,
        "That joins every two itemsets, even when the union is too large.": _joining(lambda a, b: True),
        "Compare all the items but the last, `a[:-1]`, and not only the first.": (
            _joining(lambda a, b: a[0] == b[0])
        ),
        "Only neighbours in the list are joined. Try every two with the same prefix.": (
            lambda f: [arm.merge_itemsets(a, b) for a, b in pairwise(f) if a[:-1] == b[:-1]]
        ),
        "An itemset is joined with itself, which makes nothing larger.": lambda f: [*f, *apriori.join(f)],
        "That prunes as well. Keep the steps apart: return all that the join makes.": (
            lambda f: apriori.prune(apriori.join(f), f)
        ),
    },
    why=_why_joined,
)
_PRUNE = FunctionJudge(
    apriori.prune,
    _prune_cases,
    shapes.as_candidates,
    {
        SKIPPED_PRUNE: _pruning(lambda _: True),
        "One frequent subset is not enough: all of them must be frequent.": _pruning(any),
        "You return the candidates that should go. Return those that stay.": _pruning(lambda f: not all(f)),
        "Nothing survives. Do you look up sorted tuples that are one item smaller?": (
            _pruning(lambda _: False)
        ),
        "The two subsets that a join uses go unchecked. Here a candidate may come from anywhere.": (
            _pruning(lambda f: all(f[2:]))
        ),
        "Removing from a list while looping over it skips the next one. Build a new list.": _pruning_in_place,
        "Not every subset is checked: each item must be left out once.": _pruning(lambda f: f[0] and f[-1]),
        "Only the subsets that were joined are checked. Check the others too.": (
            _pruning(lambda f: f[0] and f[1])
        ),
    },
    why=_why_pruned,
)


EXERCISES = [
    Exercise(
        itemsets(
            _TRIPLES.generated,
            range(1, 6),
            {
                "That is what is left after pruning. Here we want all that the join makes.": _TRIPLES.counts,
                "The prefix join pairs itemsets with the same first item, not with any shared item.": (
                    join_any_overlap(list(_PAIRS.frequent))
                ),
            },
            size=3,
            baskets=_DB,
        ),
        hints=[
            "Group the pairs by their first item.",
            "12, 13 and 15 make three triples. So do 23, 24 and 25.",
        ],
        explanation="Each family of three pairs makes three triples: 123, 125, 135 and 234, 235, 245.",
        code='joined = "123, 125, 135, 234, 235, 245"',
    ),
    Exercise(
        itemsets(
            _TRIPLES.counts,
            range(1, 6),
            {
                SKIPPED_PRUNE: _TRIPLES.generated,
                "Those are the ones that are pruned. List the ones that survive.": (
                    set(_TRIPLES.generated) - set(_TRIPLES.counts)
                ),
            },
            size=3,
            baskets=_DB,
        ),
        hints=["The two pairs that were joined are frequent. Check the third.", "Is 35 in F₂? 34? 45?"],
        explanation="35, 34 and 45 are not frequent, which removes four triples. 123 and 125 remain.",
        code='survivors = "123, 125"',
    ),
    Exercise(
        _JOIN,
        hints=[
            "`combinations(sorted(frequent), 2)` gives every two itemsets once.",
            "`a[:-1]` is all of `a` but its last item.",
            "If the prefixes are equal, the candidate is `a + b[-1:]`.",
        ],
        explanation=(
            "Two itemsets with the same prefix differ only in their last items, so their union is one larger."
        ),
        code="""
            def my_join(frequent):
                return [a + b[-1:] for a, b in combinations(sorted(frequent), 2) if a[:-1] == b[:-1]]
        """,
    ),
    Exercise(
        _PRUNE,
        hints=[
            "`combinations(c, len(c) - 1)` gives the subsets of `c` that are one item smaller.",
            "Keep `c` if `all(...)` of them are in `frequent`.",
        ],
        explanation="By anti-monotonicity, one subset that is not frequent rules a candidate out.",
        code="""
            def my_prune(candidates, frequent):
                return [c for c in candidates if all(s in frequent for s in combinations(c, len(c) - 1))]
        """,
    ),
    Exercise(
        FunctionJudge(
            frequent_and_counted,
            lambda: [(db, min_count) for db in cases.databases() for min_count in (1, 2, 3)],
            _as_run,
            {
                AT_LEAST: lambda db, m: frequent_and_counted(db, m + 1),
                SKIPPED_PRUNE: lambda db, m: frequent_and_counted(db, m, prune=lambda c, _: list(c)),
                "Only the last level is returned. Collect the itemsets of every level.": _last_level_only,
                "It stops after the single items. Join the frequent ones, and go round again.": (
                    _stopping_at(1)
                ),
                "It stops after the pairs. Go on until no candidate is left.": _stopping_at(2),
                "It stops after the triples. Go on until no candidate is left.": _stopping_at(3),
            },
            ready_made=[apriori.apriori, arm.frequent_itemsets, arm.trace_apriori],
            draw=_draw_run,
            why=_why_in_run,
            helpers={"my_join": _JOIN, "my_prune": _PRUNE},
        ),
        hints=[
            "Start from every item by itself, as a 1-tuple such as `('a',)`.",
            "While there are candidates: count them, keep the frequent ones, and make the next candidates.",
            "Join and prune this level's frequent itemsets alone. `my_join` takes them as a sorted list, "
            "and `my_prune` as a set.",
        ],
        explanation="Count, filter, join, prune, and repeat until no candidate is left.",
        code="""
            def my_apriori(db, min_count):
                found, counted = {}, []
                candidates = [(item,) for item in sorted(arm.unique_items(db))]
                while candidates:
                    counted += candidates
                    counts = {c: arm.support_count(db, c) for c in candidates}
                    frequent = {c: n for c, n in counts.items() if n >= min_count}
                    found |= frequent
                    joined = sorted(my_join(sorted(frequent)))
                    candidates = list(my_prune(joined, set(frequent)))
                return found, counted
        """,
    ),
]
