"""Compares results with those of efficient-apriori, an independent library, by their integer counts."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import efficient_apriori

from selene_arm.core import thresholds
from selene_arm.core.baskets import as_itemset, as_split
from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.text import plural, show_itemset, show_rule
from selene_arm.core.types import Database, Itemset, Split, Threshold
from selene_arm.data.intake import as_baskets
from selene_arm.mining import frequent_itemsets, rules_from
from selene_arm.results.rule import Rule

MAX_COMPARED = 500_000  # itemsets, and rules; efficient-apriori would take many minutes over more
RuleCounts = tuple[int, ...]  # both, X, Y; empty for a rule that was given with no counts


class Findings(NamedTuple):
    """What one side found."""

    itemsets: dict[Itemset, RuleCounts]
    rules: dict[Split, RuleCounts]

    def __str__(self) -> str:
        return f"{plural(len(self.itemsets), 'itemset')} and {plural(len(self.rules), 'rule')}"


class Pair(NamedTuple):
    """One itemset or rule with what each side says of it. None means that it was not found."""

    name: str
    ours: RuleCounts | None
    theirs: RuleCounts | None

    @property
    def agrees(self) -> bool:
        return self.theirs is not None and self.ours in (self.theirs, ())


class CrossCheck(TableDisplay):
    """Both sides of every itemset and rule."""

    def __init__(self, ours: Findings, theirs: Findings) -> None:
        self._totals = f"Ours: {ours}. efficient-apriori: {theirs}."
        self.itemsets = {
            itemset: Pair(show_itemset(itemset), ours.itemsets.get(itemset), theirs.itemsets.get(itemset))
            for itemset in ours.itemsets | theirs.itemsets
        }
        self.rules = {
            rule: Pair(show_rule(*rule), ours.rules.get(rule), theirs.rules.get(rule))
            for rule in ours.rules | theirs.rules
        }
        self.differences = [p for p in (*self.itemsets.values(), *self.rules.values()) if not p.agrees]
        self.agrees = not self.differences

    def __bool__(self) -> bool:
        return self.agrees

    def table(self, rows: int = 40) -> Table:
        """The differences; or if there are none, everything."""
        pairs = self.differences or [*self.itemsets.values(), *self.rules.values()]
        verdict = "They agree" if self.agrees else f"{plural(len(pairs), 'difference')}"
        caption = f"{verdict}. {self._totals}"
        lines = [(p.name, _show(p.ours), _show(p.theirs), "✓" if p.agrees else "✗") for p in pairs[:rows]]
        return Table(("itemset or rule", "our counts", "their counts", "same"), lines, caption, len(pairs))


def _show(counts: RuleCounts | None) -> str:
    if counts and len(counts) > 1:
        return "both {}, X {}, Y {}".format(*counts)
    return "not found" if counts is None else "".join(map(str, counts)) or "found"


def cross_check(
    db: Database,
    min_support: Threshold | None = None,
    min_confidence: Threshold = thresholds.DEFAULT_MIN_CONFIDENCE,
    *,
    min_count: int | None = None,
    itemsets: Mapping[Itemset, int] | None = None,
    rules: Iterable[Rule | Split] | None = None,
) -> CrossCheck:
    """Compare efficient-apriori's results with this package's, or with your own `itemsets` or `rules`.

    >>> cross_check([("a", "b"), ("a",)], 0.5, 1, rules=[]).differences
    [Pair(name='{b} → {a}', ours=None, theirs=(1, 1, 2))]
    """
    baskets = as_baskets(db)
    mined = frequent_itemsets(baskets, min_support, min_count=min_count, limit=MAX_COMPARED)
    mined_rules = rules_from(mined, min_confidence, limit=MAX_COMPARED)
    # The library takes floats literally, so it gets the float nearest to the number that was meant.
    share = mined.min_count / len(baskets) if min_support is None else thresholds.as_fraction(min_support)
    ours = Findings(
        {as_itemset(key): (n,) for key, n in (mined if itemsets is None else itemsets).items()},
        {
            as_split(rule): rule.counts[:3] if isinstance(rule, Rule) else ()
            for rule in (mined_rules if rules is None else rules)
        },
    )
    return CrossCheck(ours, _peer(baskets, float(share), float(mined_rules.min_confidence)))


def _peer(baskets: list[Itemset], support: float, confidence: float) -> Findings:
    if support > 1:
        return Findings({}, {})
    no_cap = max(1, *map(len, baskets))  # its default stops at 8 items, silently
    by_size, rules = efficient_apriori.apriori(baskets, support, confidence, max_length=no_cap)
    return Findings(
        {itemset: (n,) for level in by_size.values() for itemset, n in level.items()},
        {(r.lhs, r.rhs): (r.count_full, r.count_lhs, r.count_rhs) for r in rules},
    )
