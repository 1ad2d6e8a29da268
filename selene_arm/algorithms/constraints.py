"""Conditions on the prices of an itemset, and Apriori with a step swapped so that they prune too."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Self

from selene_arm.algorithms.apriori import Count, apriori, count
from selene_arm.core.text import natural_key, show_number
from selene_arm.core.thresholds import as_fraction
from selene_arm.core.types import Counts, Item, Itemset, Threshold

AGGREGATES: dict[str, Callable[[list[Fraction]], Fraction]] = {
    "sum": lambda prices: sum(prices, Fraction()),
    "min": min,
    "max": max,
    "avg": lambda prices: sum(prices, Fraction()) / len(prices),
    "range": lambda prices: max(prices) - min(prices),
}
ANTI_MONOTONE, MONOTONE, CONVERTIBLE = "anti-monotone", "monotone", "convertible"
_WRITTEN = re.compile(rf"\s*({'|'.join(AGGREGATES)})\s*(<=|≤|>=|≥)\s*(\d+(?:\.\d+)?)\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Constraint:
    """
    >>> budget = Constraint.of("sum <= 6", {"tea": 4, "jam": 3}, ["jam", "tea"])
    >>> budget.holds(("tea",)), budget.holds(("jam", "tea")), budget.kind
    (True, False, 'anti-monotone')
    """

    prices: Mapping[Item, Fraction]
    aggregate: str
    is_at_most: bool
    bound: Fraction

    @classmethod
    def of(cls, text: str, prices: Mapping[Item, Threshold], items: Iterable[Item]) -> Self:
        """From what a person wrote, with a price for each of these items."""
        if not (written := _WRITTEN.fullmatch(str(text))):
            raise ValueError(
                f"A constraint is one of {', '.join(AGGREGATES)}, then <= or >=, then a number, "
                f'as in "sum <= 6", but got {text!r}.'
            )
        if not hasattr(prices, "keys"):
            raise TypeError(f'prices is a dictionary, such as {{"bread": 2, "milk": 1}}, but got {prices!r}.')
        exact = {}
        for item in items:
            if item not in prices:
                raise ValueError(f"prices has no price for {item!r}. Every item needs one.")
            exact[item] = as_fraction(prices[item], f"The price of {item!r}")
            if exact[item] < 0:  # a sum could then fall as an itemset grows
                raise ValueError(f"A price is 0 or more, but that of {item!r} is {prices[item]}.")
        return cls(exact, written[1].lower(), written[2] in ("<=", "≤"), Fraction(written[3]))

    def value(self, itemset: Itemset) -> Fraction:
        return AGGREGATES[self.aggregate]([self.prices[item] for item in itemset])

    def holds(self, itemset: Itemset) -> bool:
        return self.value(itemset) <= self.bound if self.is_at_most else self.value(itemset) >= self.bound

    @property
    def kind(self) -> str:
        """Adding an item never raises the minimum, and never lowers the sum, the maximum or the range."""
        if self.aggregate == "avg":
            return CONVERTIBLE
        return ANTI_MONOTONE if self.is_at_most != (self.aggregate == "min") else MONOTONE

    @property
    def safe_pruning(self) -> str:
        """The most that can be pruned by, with nothing lost."""
        return {ANTI_MONOTONE: "subsets", CONVERTIBLE: "prefixes", MONOTONE: "none"}[self.kind]

    @property
    def order(self) -> list[Item]:
        """The order in which a later item cannot mend a failing average."""
        return sorted(
            sorted(self.prices, key=natural_key), key=self.prices.__getitem__, reverse=not self.is_at_most
        )

    @property
    def order_name(self) -> str:
        return "cheapest first" if self.is_at_most else "dearest first"

    def __str__(self) -> str:
        return f"{self.aggregate} {'≤' if self.is_at_most else '≥'} {show_price(self.bound)}"


def show_price(price: Fraction) -> str:
    """Whole cents in full, and an average such as 7/3 to three digits."""
    return f"{float(price):.15g}" if (100 * price).denominator == 1 else show_number(float(price))


def prune_by_subsets(
    baskets: Sequence[Itemset], min_count: int, constraint: Constraint, count: Count = count
) -> Counts:
    """Apriori, in which a candidate that fails the constraint is dropped like one that is too rare."""

    def count_if_met(candidates: Sequence[Itemset], baskets: Sequence[Itemset]) -> Counts:
        return count([c for c in candidates if constraint.holds(c)], baskets)

    return apriori(baskets, min_count, count=count_if_met)


def prune_by_prefixes(
    baskets: Sequence[Itemset], min_count: int, constraint: Constraint, count: Count = count
) -> Counts:
    """Apriori, in which an itemset that meets the constraint grows only by items later in its order."""
    order, rare = constraint.order, set[Itemset]()

    def join(frequent: Collection[Itemset]) -> Iterator[Itemset]:
        for itemset in filter(constraint.holds, frequent):
            for item in order[1 + max(map(order.index, itemset)) :]:
                yield tuple(sorted((*itemset, item)))

    def prune(candidates: Iterable[Itemset], _: Collection[Itemset]) -> list[Itemset]:
        """A subset may be missing just for its prices, so only one that is known to be rare rules out."""
        met = filter(constraint.holds, candidates)
        return [c for c in met if all(rare.isdisjoint(combinations(c, k)) for k in range(1, len(c)))]

    def count_and_note(candidates: Sequence[Itemset], baskets: Sequence[Itemset]) -> Counts:
        counts = count(candidates, baskets)
        rare.update(c for c, n in counts.items() if n < min_count)
        return counts

    return apriori(baskets, min_count, join, prune, count_and_note)
