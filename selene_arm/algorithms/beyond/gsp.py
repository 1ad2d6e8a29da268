"""Sequential patterns by GSP (Srikant and Agrawal, 1996): what customers buy one after another."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from itertools import chain
from typing import TypeAlias

import numpy as np

from selene_arm.algorithms.beyond.index import ADVICE, BasketIndex, pay_for
from selene_arm.algorithms.meter import ITEMSET, metered, recording, spend
from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.text import plural, show_itemset, show_ratio
from selene_arm.core.thresholds import length_range, min_count_of, whole_number
from selene_arm.core.types import Database, Itemset, Threshold
from selene_arm.data.intake import as_baskets
from selene_arm.results.itemsets import SHOWN_ROWS

Pattern: TypeAlias = tuple[Itemset, ...]  # each itemset within one visit, later than the one before


def show_pattern(pattern: Pattern) -> str:
    return " then ".join(map(show_itemset, pattern))


def without(pattern: Pattern, visit: int, place: int) -> Pattern:
    """The pattern less one item, and less its visit if that is left empty."""
    parts = [list(itemset) for itemset in pattern]
    del parts[visit][place]
    return tuple(tuple(part) for part in parts if part)


def _pay_for_joins(frequent: Collection[Pattern]) -> None:
    beginnings = Counter(without(b, -1, -1) for b in frequent)
    spend(ITEMSET * sum(beginnings[without(a, 0, 0)] for a in frequent))


@metered(before=_pay_for_joins)
def join(frequent: Collection[Pattern]) -> Iterator[Pattern]:
    """Join a with b where a without its first item is b without its last.

    >>> list(join([((1,), (2,)), ((2, 3),), ((2,), (4,))]))
    [((1,), (2, 3)), ((1,), (2,), (4,))]
    """
    beginning_with = defaultdict(list)
    for b in frequent:
        beginning_with[without(b, -1, -1)].append(b)
    for a in frequent:
        for b in beginning_with[without(a, 0, 0)]:
            last = b[-1][-1:]
            if len(b[-1]) == 1:
                yield (*a, last)  # b's last item has a visit to itself
            if len(b[-1]) > 1 or (b == (last,) and a[-1] < last):
                yield (*a[:-1], a[-1] + last)  # it shares a visit, as two single items also may


def shorter(pattern: Pattern, max_gap: int | None) -> Iterator[Pattern]:
    """The patterns, one item smaller, that every customer with this pattern has too."""
    for visit, itemset in enumerate(pattern):
        widens_a_gap = len(itemset) == 1 and 0 < visit < len(pattern) - 1
        if max_gap is None or not widens_a_gap:
            yield from (without(pattern, visit, place) for place in range(len(itemset)))


class Patterns(TableDisplay, dict[Pattern, int]):
    """A dict from each frequent pattern to the number of customers who have it."""

    def __init__(self, counts: dict[Pattern, int], n_customers: int, min_count: int) -> None:
        super().__init__(counts)
        self.n_customers, self.min_count = n_customers, min_count

    def table(self, rows: int = SHOWN_ROWS) -> Table:
        """The patterns of the most visits first, and of those the commonest."""
        shown = sorted(self, key=lambda pattern: (-len(pattern), -self[pattern]))[:rows]
        lines = [(show_pattern(p), self[p], show_ratio(self[p], self.n_customers)) for p in shown]
        caption = (
            f"{plural(len(self), 'pattern')}, each shared by at least "
            f"{self.min_count:,} of {self.n_customers:,} customers"
        )
        return Table(("pattern", "customers", "support"), lines, caption, total=len(self))


def grow(customers: "Customers", min_count: int, max_len: int | None) -> dict[Pattern, int]:
    """Apriori's loop, on patterns of 1, 2, 3, ... items."""
    found: dict[Pattern, int] = {}
    candidates: list[Pattern] = [((item,),) for item in customers.visits.items]
    while candidates:
        frequent = {c: n for c in candidates if (n := customers.count(c)) >= min_count}
        found |= frequent
        if sum(map(len, candidates[0])) == max_len:
            break
        candidates = [c for c in join(frequent) if all(s in frequent for s in shorter(c, customers.max_gap))]
    return found


def gsp(
    histories: Iterable[Database],
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    max_len: int | None = None,
    max_gap: int | None = None,
) -> Patterns:
    """Every pattern that enough customers have. A history is one customer's baskets, oldest first.

    `max_len` counts items. With `max_gap`, each step comes at most that many visits after the one before.

    >>> dict(gsp([[("tent",), ("pegs",)], [("tent",), ("map",), ("pegs",)]], min_count=2))
    {(('pegs',),): 2, (('tent',),): 2, (('tent',), ('pegs',)): 2}
    """
    customers = Customers(histories, None if max_gap is None else whole_number(max_gap, "max_gap"))
    min_count = min_count_of(customers.number, min_support, min_count)
    with recording("gsp", advice=ADVICE.format("min_support")):
        return Patterns(grow(customers, min_count, length_range(1, max_len)[1]), customers.number, min_count)


class Customers:
    """All visits in one row, customer after customer, so that arrays can follow a pattern through them."""

    def __init__(self, given: Iterable[Database], max_gap: int | None) -> None:
        histories = list(given.values() if isinstance(given, Mapping) else given)
        visits = [list(history) for history in histories if not isinstance(history, str | int | Set)]
        if len(visits) < len(histories) or any(isinstance(v, str | int) for v in chain.from_iterable(visits)):
            raise TypeError("A history is a list of baskets in order, such as [('tent',), ('map', 'pegs')].")
        self.visits = BasketIndex(as_baskets(chain.from_iterable(visits)))
        self.number, self.max_gap = len(visits), max_gap
        self._customer = np.repeat(np.arange(len(visits)), list(map(len, visits)))

    def count(self, pattern: Pattern) -> int:
        """How many customers have the pattern."""
        ends = self.visits.holding(pattern[0])  # the visits at which the pattern so far can end
        for itemset in pattern[1:]:
            if not len(ends):
                break
            visits = self.visits.holding(itemset)
            pay_for(visits, steps=12)
            before = ends[ends.searchsorted(visits) - 1]  # the latest of them before each visit, if any
            follows = (before < visits) & (self._customer[before] == self._customer[visits])
            ends = visits[follows & (visits - before <= (self.max_gap or len(self._customer)))]
        return int(np.count_nonzero(np.diff(self._customer[ends], prepend=-1)))
