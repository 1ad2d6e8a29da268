"""Four ways to generate candidates. After pruning they agree; they differ in how much there is to prune."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from selene_arm.algorithms.apriori import join
from selene_arm.algorithms.meter import VISIT, paid_for, spend
from selene_arm.core.conventions import Conventions
from selene_arm.core.types import Item, Itemset


def join_any_item(frequent: Collection[Itemset], items: Collection[Item]) -> Iterator[Itemset]:
    """Extend each frequent itemset by each frequent item that it lacks.

    >>> list(join_any_item([(1, 3)], [1, 2, 3, 4]))
    [(1, 2, 3), (1, 3, 4)]
    """
    for itemset, item in product(frequent, items):
        if item not in itemset:
            yield tuple(sorted((*itemset, item)))


def join_later_item(frequent: Collection[Itemset], items: Collection[Item]) -> Iterator[Itemset]:
    """Extend each frequent itemset by each frequent item that comes after its last.

    >>> list(join_later_item([(1, 3)], [1, 2, 3, 4]))
    [(1, 3, 4)]
    """
    for itemset, item in product(frequent, items):
        if (item,) > itemset[-1:]:
            yield (*itemset, item)


def join_any_overlap(frequent: Collection[Itemset]) -> Iterator[Itemset]:
    """Join each two frequent itemsets that differ in just one item.

    >>> list(join_any_overlap([(1, 2), (2, 3), (4, 5)]))
    [(1, 2, 3)]
    """
    spend(VISIT * comb(len(frequent), 2))  # it tries every two, however few of them join
    for a, b in combinations(frequent, 2):
        if len(union := {*a, *b}) == len(a) + 1:
            yield tuple(sorted(union))


class JoinMethod(NamedTuple):
    title: str
    generate: Callable[[Collection[Itemset], Collection[Item]], Iterable[Itemset]]


JOINS = {
    "any_item": JoinMethod("F×F1, any item", join_any_item),
    "later_item": JoinMethod("F×F1, later items only", join_later_item),
    "any_overlap": JoinMethod("F×F, any overlap", lambda frequent, _: join_any_overlap(frequent)),
    "prefix": JoinMethod("F×F, shared prefix", lambda frequent, _: join(frequent)),
}


def join_method(name: str) -> JoinMethod:
    if name not in JOINS:
        raise ValueError(f"join is one of {', '.join(map(repr, JOINS))}, but got {name!r}.")
    return JOINS[name]


def join_title(name: str, conventions: Conventions) -> str:
    return JOINS[name].title.replace("F", conventions.letter)


def join_level(
    name: str, frequent: Collection[Itemset], items: Collection[Item], conventions: Conventions
) -> tuple[list[Itemset], int]:
    """The candidates that a join makes, each once and in a book's order, and how often it repeated itself.

    "First" and "later" follow that order too. If Python sorts otherwise, the items' places are joined.

    >>> join_level("prefix", [(1, 3), (2, 3)], [1, 2, 3], Conventions(order=[3]))
    ([(1, 2, 3)], 0)
    """
    generate, order = join_method(name).generate, conventions.arrange(set(items).union(*frequent))
    if list(order) == sorted(order):
        made = paid_for(generate(frequent, order))
        return sorted(distinct := set(made)), len(made) - len(distinct)
    place = {item: n for n, item in enumerate(order)}
    placed = [tuple(sorted(place[item] for item in itemset)) for itemset in frequent]
    made, repeats = join_level(name, placed, range(len(order)), Conventions())
    return [tuple(sorted(order[int(n)] for n in places)) for places in made], repeats
