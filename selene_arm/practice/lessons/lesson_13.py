"""The exercises of lesson 13: Eclat and FP-growth."""

from collections.abc import Iterator

import selene_arm as arm
from selene_arm.algorithms import eclat
from selene_arm.algorithms.fp_growth import Paths, fp_tree, grow
from selene_arm.core.text import plural
from selene_arm.core.types import Counts, Item, Itemset
from selene_arm.practice import shapes
from selene_arm.practice.exercise import Exercise
from selene_arm.practice.function_judge import Case, FunctionJudge
from selene_arm.practice.value_judges import itemsets, number

_GROCERY = arm.datasets.grocery()
_THREE = ("bread", "milk", "yogurt")
_AB, _AC = (eclat.Node(("a", item), 100 - len(d), d) for item, d in (("b", {3, 8}), ("c", {3, 5, 9})))
_BASKETS: Paths = [(tuple(basket), 1) for basket in ("ps", "qs", "pqs", "rs", "pq")]
_TREE = fp_tree(_BASKETS, 2)
_BASE: Paths = [(("a", "b"), 2), (("a", "c"), 1), (("c",), 1)]


def _eclat(lists: dict[Item, set[int]], min_count: int, max_len: int | None = None) -> Counts:
    visits = eclat.search(eclat.first_family(lists, min_count), eclat.intersect, min_count, max_len)
    return {tuple(sorted(node.items)): node.count for node, _ in visits}


def _cases() -> Iterator[Case]:
    abc = arm.datasets.abc()
    for baskets in (abc[:1], abc[:2], abc[:4], abc, arm.datasets.fp_tree_example(), _GROCERY):
        yield from ((eclat.tid_lists(baskets), min_count) for min_count in (1, 2, 3))


def _with_z(base: Paths, min_count: int = 2) -> list[Itemset]:
    return [("z",), *(itemset for itemset, *_ in grow(fp_tree(base, min_count), min_count, suffix=("z",)))]


def _why_found(lists: dict[Item, set[int]], min_count: int, itemset: Itemset) -> str:
    if not itemset or not lists.keys() >= set(itemset):
        return "an itemset is one or more of the items that have a list"
    shared = set.intersection(*(lists[item] for item in itemset))
    return (
        f"its tid-list is {shapes.quote(shared)}, and it takes {plural(min_count, 'basket')} to be frequent"
    )


EXERCISES = [
    Exercise(
        number(
            arm.support_count(_GROCERY, _THREE),
            {
                "That is the baskets with any of the three. A basket must be on all three lists.": (
                    sum(not set(_THREE).isdisjoint(basket) for basket in _GROCERY)
                ),
                "That is what two of the lists share. Bring in the third.": (
                    arm.support_count(_GROCERY, _THREE[:2])
                ),
                "That is the length of one list. Which baskets are on all three?": (
                    arm.support_count(_GROCERY, _THREE[:1])
                ),
            },
        ),
        hints=["Which baskets are on both bread's list and milk's?", "Which of those are also on yogurt's?"],
        explanation="Bread and milk share baskets 2, 4 and 5. Of those, yogurt is in 4 and 5.",
        code='in_baskets = len(t["bread"] & t["milk"] & t["yogurt"])',
    ),
    Exercise(
        FunctionJudge(
            _eclat,
            _cases,
            read=lambda counts: shapes.as_counts(counts, shapes.as_items_in_any_order),
            mistakes={
                "Only single items come back. Call yourself, and add what that returns to your result.": (
                    lambda lists, min_count: _eclat(lists, min_count, max_len=1)
                ),
                "It stops at pairs. Call yourself on the intersected lists.": (
                    lambda lists, min_count: _eclat(lists, min_count, max_len=2)
                ),
                "Frequent means at least min_count: use >=.": (
                    lambda lists, min_count: _eclat(lists, min_count + 1)
                ),
                "Itemsets that are too rare come back too.": lambda lists, _: _eclat(lists, 1),
            },
            ready_made=[eclat.search],
            why=_why_found,
        ),
        hints=[
            "Loop over `sorted(lists)`, and skip an item whose list is shorter than min_count.",
            "The lists for the next call are `{b: lists[a] & lists[b] for b in lists if b > a}`.",
            "Pass `(*prefix, a)` as the next prefix, and merge what comes back with `|=`.",
        ],
        explanation="Each call sees only the baskets that hold its prefix, so it solves a smaller copy of "
        "the same problem. Taking only later items finds each itemset once.",
        code="""
            def my_eclat(lists, min_count, prefix=()):
                found = {}
                for a in sorted(lists):
                    if len(lists[a]) >= min_count:
                        found[(*prefix, a)] = len(lists[a])
                        later = {b: lists[a] & lists[b] for b in lists if b > a}
                        found |= my_eclat(later, min_count, (*prefix, a))
                return found
        """,
    ),
    Exercise(
        number(
            eclat.subtract(_AB, _AC).count,
            {
                "Basket 3 lacks both b and c, and can be lost only once.": _AB.count - len(_AC.tids),
                "That is the count of {a, b}, or 100 less d(abc). Take d(abc) from the count of {a, b}.": (
                    _AB.count
                ),
                "That is the count of {a, c}. Basket 8 lacks b.": _AC.count,
                "That is the size of d(abc). Take it from the count of {a, b}.": len(_AC.tids - _AB.tids),
            },
        ),
        hints=[
            "{a, b} is in 100 − 2 baskets.",
            "d(abc) = d(ac) − d(ab): the baskets newly lost by taking c.",
        ],
        explanation="{a, b} is in 98 baskets, and d(abc) = {3, 5, 9} − {3, 8} = {5, 9}. That leaves 96.",
        code="count_of_abc = (100 - 2) - len({3, 5, 9} - {3, 8})",
    ),
    Exercise(
        number(
            len(_TREE),
            {
                "Did you keep r, sort by name and not by count, or count the root?": (
                    len(fp_tree(_BASKETS, 1))
                ),
                "That gives each basket nodes of its own. Shared beginnings are stored once.": (
                    sum((len(_TREE.in_order(basket)) for basket, _ in _BASKETS))
                ),
                "An item can have several nodes: one for each different path that leads to it.": (
                    len(_TREE.header)
                ),
            },
        ),
        hints=[
            "The counts are s 4, p 3, q 3 and r 1. Drop r, and put s first.",
            "The sorted baskets are sp, sq, spq, s and pq. Each different beginning is one node.",
        ],
        explanation="The sorted baskets are sp, sq, spq, s and pq. Their different beginnings are s, sp, "
        "spq, sq, p and pq: six nodes.",
        code="nodes = 6",
    ),
    Exercise(
        itemsets(
            _with_z(_BASE),
            "abcz",
            {
                "The path a, b stands for two baskets, not one.": _with_z([(path, 1) for path, _ in _BASE]),
                "a and b are frequent together in the base too. Mine the conditional tree further.": (
                    [itemset for itemset in _with_z(_BASE) if len(itemset) <= 2]
                ),
                "c is on two paths, and their counts add up.": (
                    [itemset for path in _BASE for itemset in _with_z([path])]
                ),
                "a and c are each frequent, but share only one basket.": _with_z(_BASE, 1),
                "{z} itself is frequent too.": _with_z(_BASE)[1:],
            },
        ),
        hints=[
            "Read the base as four baskets: ab, ab, ac and c.",
            "Find their frequent itemsets, and add z to each.",
        ],
        explanation="In the base, a has 3, b has 2, c has 2 and ab has 2, while ac has only 1. Add z to each "
        "frequent one, and {z} itself makes five.",
        code='with_z = ["z", "az", "bz", "cz", "abz"]',
    ),
]
