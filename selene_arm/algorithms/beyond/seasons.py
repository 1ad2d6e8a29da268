"""Rules by season: what holds in December can vanish in the average of a year."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from selene_arm.algorithms.beyond.index import ADVICE, BasketIndex
from selene_arm.algorithms.level_wise import level_wise
from selene_arm.algorithms.meter import ITEMSET, recording, spend
from selene_arm.algorithms.rule_generation import confidence_test, pruned_rules
from selene_arm.core import thresholds
from selene_arm.core.baskets import Baskets, as_split, is_missing
from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.text import plural, show_rule
from selene_arm.core.types import Counts, Database, Itemset, Split, Threshold
from selene_arm.data.intake import raw_baskets
from selene_arm.results.itemsets import SHOWN_ROWS
from selene_arm.results.rule import Rule

Season: TypeAlias = Hashable  # any label: "winter", 12, "weekend"
Labels: TypeAlias = str | Iterable[Season] | Mapping[Any, Season]


@dataclass(repr=False, eq=False)
class SeasonalRules(TableDisplay, Mapping[Split, dict[Season, Rule]]):
    """A mapping from each rule that holds in some season to its counts and measures in every season."""

    holds_in: dict[Split, list[Season]]
    counts: dict[Season, Counts]  # the empty itemset has the number of the season's baskets

    def __getitem__(self, rule: Split) -> dict[Season, Rule]:
        x, y = as_split(rule)
        if (x, y) not in self.holds_in:
            raise KeyError(rule)
        both = tuple(sorted(x + y))
        return {season: Rule(x, y, n[both], n[x], n[y], n[()]) for season, n in self.counts.items()}

    def __iter__(self) -> Iterator[Split]:
        return iter(self.holds_in)

    def __len__(self) -> int:
        return len(self.holds_in)

    def swing(self, rule: Split) -> float:
        """The support in the rule's best season over that in all baskets: 1 if it has no season."""
        measured = self[rule].values()
        overall = sum(r.count for r in measured) / sum(r.n_baskets for r in measured)
        return max(r.count / r.n_baskets for r in measured) / overall

    def table(self, rows: int = SHOWN_ROWS) -> Table:
        """The most seasonal rules first."""
        lines = [
            (show_rule(*rule), ", ".join(map(str, self.holds_in[rule])), self.swing(rule))
            for rule in sorted(self, key=self.swing, reverse=True)[:rows]
        ]
        always = sum(len(seasons) == len(self.counts) for seasons in self.holds_in.values())
        caption = (
            f"{plural(len(self), 'rule')} in at least one of {plural(len(self.counts), 'season')}; "
            f"{always:,} in every one"
        )
        return Table(("rule", "holds in", "best season ÷ overall"), lines, caption, total=len(self))


def strong_rules(frequent: Counts, min_confidence: Fraction) -> Iterator[Split]:
    for itemset in frequent:
        rules = pruned_rules(itemset, confidence_test(frequent, itemset, min_confidence))
        spend(ITEMSET * len(rules))
        yield from rules


def rules_by_season(
    db: Database,
    seasons: Labels,
    min_support: Threshold,
    min_confidence: Threshold = thresholds.DEFAULT_MIN_CONFIDENCE,
    *,
    max_len: int | None = None,
) -> SeasonalRules:
    """Mine each season by itself. Support is a share of the season.

    `seasons` is the name of a column of the baskets' source, a dictionary or Series with a label for each
    basket's id, or a list of labels in the baskets' order.

    >>> db = [("ice", "gin"), ("gin",), ("gin",)]
    >>> rules_by_season(db, ["summer", "winter", "winter"], min_support=0.5).holds_in
    {(('ice',), ('gin',)): ['summer'], (('gin',), ('ice',)): ['summer']}
    """
    confidence = thresholds.min_confidence_of(min_confidence)
    _, max_len = thresholds.length_range(1, max_len)
    indexes = {season: BasketIndex(baskets) for season, baskets in _by_season(db, seasons).items()}
    holds_in: dict[Split, list[Season]] = {}
    ever_frequent: Counts = {}
    with recording("rules_by_season", advice=ADVICE.format("min_support")):
        for season, index in indexes.items():
            min_count = thresholds.min_count_of(len(index), min_support, None)
            frequent = level_wise([index.items], min_count, max_len, count=index.count)
            ever_frequent |= frequent
            for rule in strong_rules(frequent, confidence):
                holds_in.setdefault(rule, []).append(season)
        # A rule's bad seasons are counted too: "too rare to mine" does not mean zero.
        counts = {season: index.count(ever_frequent) | {(): len(index)} for season, index in indexes.items()}
    return SeasonalRules(holds_in, counts)


def _by_season(db: Database, seasons: Labels) -> dict[Season, list[Itemset]]:
    """The seasons in the order in which they first occur."""
    baskets = Baskets.of(raw_baskets(db)).with_ids_of(db)
    labels = baskets.labels(seasons, "seasons")
    if missing := [position for position, label in enumerate(labels) if is_missing(label)]:
        raise ValueError(
            f"seasons needs a label for each basket, but has none for {plural(len(missing), 'basket')}, "
            f"such as {baskets.ids[missing].tolist()[0]!r}."
        )
    groups = defaultdict(list)
    for label, basket in zip(labels, baskets, strict=True):
        groups[label].append(basket)
    return groups
