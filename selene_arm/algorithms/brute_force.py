"""Three ways to mine with no cleverness at all, to measure Apriori against."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from selene_arm.algorithms.apriori import count, keep_frequent
from selene_arm.algorithms.rule_generation import confidence_test
from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.text import plural, show_itemset, show_rule
from selene_arm.core.types import Itemset, Split
from selene_arm.helpers import generate_rules, merge_itemsets


def possible_rules(n_items: int) -> int:
    """Each item goes left, right or nowhere; then take away the ways that leave a side empty.

    >>> possible_rules(6)
    602
    """
    return int(3**n_items - 2 ** (n_items + 1) + 1)


def subsets(items: Itemset) -> Iterator[Itemset]:
    """Every non-empty subset, smallest first.

    >>> list(subsets((1, 2)))
    [(1,), (2,), (1, 2)]
    """
    for size in range(1, len(items) + 1):
        yield from combinations(items, size)


def rules_over(items: Itemset) -> list[Split]:
    """Every rule that can be made of these items."""
    return [rule for itemset in subsets(items) for rule in generate_rules(itemset)]


def rules_basket_by_basket(baskets: Sequence[Itemset]) -> list[Split]:
    """Propose only the rules within some basket: about 3^w for each of N baskets of w items."""
    return [rule for basket in baskets for rule in rules_over(basket)]


def count_subsets(baskets: Iterable[Itemset]) -> Counter[Itemset]:
    """Count every subset of each basket: about 2^w for each of N baskets of w items.

    >>> count_subsets([(1, 2), (2,)])
    Counter({(2,): 2, (1,): 1, (1, 2): 1})
    """
    return Counter(itemset for basket in baskets for itemset in subsets(basket))


class RuleSearch(TableDisplay):
    """The record of a naive search: each rule that was proposed, with repeats, and the strong ones."""

    def __init__(
        self, proposed: list[Split], baskets: Sequence[Itemset], min_count: int, min_confidence: Fraction
    ) -> None:
        self.proposed = proposed
        self.strong: list[Split] = []
        for x, y in dict.fromkeys(proposed):
            whole = merge_itemsets(x, y)
            counts = count([whole, x], baskets)
            if counts[whole] >= min_count and confidence_test(counts, whole, min_confidence)((x, y)):
                self.strong.append((x, y))

    def table(self, rows: int = 10) -> Table:
        caption = (
            f"{plural(len(self.proposed), 'rule')} proposed, {len(set(self.proposed)):,} of them different, "
            f"{len(self.strong):,} frequent and strong"
        )
        lines = [(show_rule(*rule),) for rule in self.strong[:rows]]
        return Table(("rule",), lines, caption, len(self.strong))


class SubsetCount(TableDisplay):
    """The record of counting every subset of each basket."""

    def __init__(self, baskets: Iterable[Itemset], min_count: int) -> None:
        self.counts = dict(count_subsets(baskets))
        self.visited = sum(self.counts.values())
        self.frequent = keep_frequent(self.counts, min_count)

    def table(self, rows: int = 10) -> Table:
        caption = (
            f"{plural(self.visited, 'subset')} visited, {len(self.counts):,} counters held, "
            f"{len(self.frequent):,} frequent"
        )
        lines = [(show_itemset(itemset), n) for itemset, n in Counter(self.frequent).most_common(rows)]
        return Table(("itemset", "count"), lines, caption, len(self.frequent))
