"""What the explorer's controls ask for, answered from rules that were mined ahead."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from selene_arm.core.limits import TooManyResults
from selene_arm.core.text import plural, show_number
from selene_arm.core.types import Itemset
from selene_arm.data.lookup import item_counts
from selene_arm.engine.loading import is_installed
from selene_arm.mining import association_rules
from selene_arm.results.rules import Rules
from selene_arm.widgets.rule_explorer.item_search import ItemSearch

MOST_RULES = 1_000_000
_MOST_AHEAD = 400_000  # rules mined only in case a slider moves on
_RUNS_KEPT = 4


class Query(NamedTuple):
    """Each field but the first is named after a control."""

    min_count: int
    min_confidence: float
    min_lift: float = 0
    max_len: int = 0  # or any length
    antecedent: str = ""  # these four are texts for ItemSearch
    consequent: str = ""
    items: str = ""
    without: str = ""
    non_redundant: bool = False
    merge_mirrors: bool = False
    min_support: float = 0  # which the rules cite, in place of its count


class _Run(NamedTuple):
    min_count: int
    min_confidence: float
    max_len: int | None

    def covers(self, other: "_Run") -> bool:
        return (
            self.min_count <= other.min_count
            and self.min_confidence <= other.min_confidence
            and self.max_len == other.max_len
        )


class RuleSearch:
    """Mines a little below what is asked for, so that most slider moves only filter."""

    def __init__(self, baskets: Sequence[Itemset]) -> None:
        self.baskets, self.item_counts = baskets, item_counts(baskets)
        self.items = ItemSearch(item for item, _ in self.item_counts.most_common())
        self._mined: dict[_Run, Rules] = {}
        self._pruned = lru_cache(_RUNS_KEPT)(lambda run: self._mined[run].non_redundant())
        self._too_large: list[tuple[_Run, int]] = []  # each run with the limit that it passed

    def answer(self, query: Query) -> tuple[Rules | None, str]:
        """The rules; or None, and which way to move."""
        try:
            rules = self.rules(query)
        except TooManyResults:
            return None, (
                f"Too many to explore: over {MOST_RULES:,} itemsets or rules. "
                "Move support or confidence to the right, or allow fewer items in a rule."
            )
        return (rules, "") if rules else (None, f"No rules. {self._advice(query)}")

    def rules(self, query: Query) -> Rules:
        run = self._run_for(_Run(query.min_count, query.min_confidence, query.max_len or None))
        rules = (self._pruned(run) if query.non_redundant else self._mined[run]).filter(
            min_count=query.min_count,
            min_support=query.min_support,
            min_confidence=query.min_confidence,
            min_lift=query.min_lift,
        )
        for words, text, side in (
            ("antecedent holds", query.antecedent, "antecedents"),
            ("consequent holds", query.consequent, "consequents"),
            ("with", query.items, "wholes"),
            ("without", query.without, "wholes"),
        ):
            for demand in self.items.demands(text):
                holds = rules.itemsets.tree.holding_any(demand.items)[getattr(rules, side)]
                rules = rules.where(~holds if words == "without" else holds, f"{words} {demand.text}")
        return rules.merge_mirrors() if query.merge_mirrors else rules

    def _run_for(self, wanted: _Run) -> _Run:
        if covering := [run for run in self._mined if run.covers(wanted)]:
            return min(covering, key=lambda run: len(self._mined[run]))
        count, confidence, max_len = wanted
        reach = 4 if is_installed() else 1.5  # without the engine, a long reach would hold up the first rules
        for ahead in (
            _Run(math.ceil(count / reach), 0, max_len),
            _Run(math.ceil(count / 1.5), math.floor(confidence * 8) / 10, max_len),
        ):
            with suppress(TooManyResults):
                return self._mine(ahead, _MOST_AHEAD)
        return self._mine(wanted, MOST_RULES)

    def _mine(self, run: _Run, limit: int) -> _Run:
        if any(run.covers(failed) and limit <= passed for failed, passed in self._too_large):
            raise TooManyResults
        count, confidence, max_len = run
        try:
            rules = association_rules(
                self.baskets, None, confidence, min_count=count, max_len=max_len, limit=limit
            )
        except TooManyResults:
            self._too_large.append((run, limit))
            raise
        if len(self._mined) == _RUNS_KEPT:  # the first run stays: it serves the middle of the sliders
            del self._mined[list(self._mined)[1]]
        self._mined[run] = rules
        return run

    def _advice(self, query: Query) -> str:
        wanted = query.antecedent, query.consequent, query.items
        for text in wanted:
            if unknown := [demand.text for demand in self.items.demands(text) if not demand.items]:
                return f"No item's name fits “{unknown[0]}”."
        if rules := self.rules(query._replace(min_lift=0)):
            return f"Move lift to the left: the highest here is {_at_most(rules, 'lift')}."
        try:
            if rules := self.rules(query._replace(min_confidence=0)):
                return f"Move confidence to the left: the highest here is {_at_most(rules, 'confidence')}."
            if self.rules(query._replace(min_confidence=0, min_lift=0)):
                return "Move both confidence and lift to the left."
        except TooManyResults:
            return "Move confidence to the left."
        if others := self.rules(Query(query.min_count, query.min_confidence, query.min_lift, query.max_len)):
            has_comma = any(len(self.items.demands(text)) > 1 for text in wanted)
            return (
                f"The sliders let {plural(len(others), 'rule')} through, but none fits the item filters. "
                "Move support to the left, or clear a filter."
                + (" A comma asks for both items; for either, write “or”." if has_comma else "")
            )
        if query.min_count == 1:
            return "No basket holds two items that fit. If these came from a file, check how it was read."
        return "Move support to the left."


def _at_most(rules: Rules, name: str) -> str:
    """The highest value, rounded down so that a slider set to it shows a rule."""
    return show_number(math.floor(np.max(rules.values(name)) * 100 + 1e-9) / 100)
