"""The record of rule generation for one itemset."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING

from selene_arm.algorithms.lattice_graph import lattice_edges
from selene_arm.algorithms.rule_generation import RULE_METHODS, confidence_test, rule_from
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.text import plural, show_number, show_ratio
from selene_arm.core.types import Itemset, Split

if TYPE_CHECKING:
    import networkx as nx


class RuleFate(StrEnum):
    STRONG = "strong"
    WEAK = "weak"
    PRUNED = "pruned"


_FATES = {True: RuleFate.STRONG, False: RuleFate.WEAK, None: RuleFate.PRUNED}


class RuleTrace(TableDisplay):
    """Which rules of an itemset were tested, given the counts of its subsets. The rest were pruned."""

    def __init__(
        self,
        counts: Mapping[Itemset, int],
        itemset: Itemset,
        min_confidence: Fraction,
        method: str = "pruned",
        conventions: Conventions = DEFAULT_CONVENTIONS,
    ) -> None:
        if method not in RULE_METHODS:
            raise ValueError(f"method is one of {', '.join(map(repr, RULE_METHODS))}, but got {method!r}.")
        self.counts, self.itemset = counts, itemset
        self.min_confidence, self.conventions = min_confidence, conventions
        is_strong = confidence_test(counts, itemset, min_confidence)
        self.tested: dict[Split, bool] = {}  # True for a strong rule
        RULE_METHODS[method](itemset, lambda rule: self.tested.setdefault(rule, is_strong(rule)))
        if conventions.arrange(itemset) != itemset:  # the same rules are tested in any order
            self.tested = {rule: self.tested[rule] for rule in self.fates if rule in self.tested}
        self.strong = [rule for rule, passed in self.tested.items() if passed]
        self.weak = [rule for rule, passed in self.tested.items() if not passed]

    def fate(self, rule: Split) -> RuleFate:
        return _FATES[self.tested.get(rule)]

    @property
    def fates(self) -> dict[Split, RuleFate]:
        """Every rule of the itemset, smallest consequent first."""
        sizes = range(1, len(self.itemset))
        consequents = (y for size in sizes for y in self.conventions.subsets(self.itemset, size))
        return {rule: self.fate(rule) for rule in (rule_from(self.itemset, y) for y in consequents)}

    @property
    def pruned(self) -> dict[Split, Split]:
        """Each rule that was never tested, with the weak rule that ruled it out."""
        return {rule: self.cause(rule) for rule in self.fates if rule not in self.tested}

    def cause(self, pruned: Split) -> Split:
        """The weak rule that ruled this one out."""
        holds = set(pruned[1]).issuperset
        return next(rule for rule in self.weak if holds(rule[1]))

    def show_confidence(self, rule: Split) -> str:
        return show_ratio(self.counts[self.itemset], self.counts[rule[0]])

    def outcome(self, rule: Split) -> str:
        """A rule's fate, with the reason if it was pruned."""
        if rule in self.tested:
            return str(self.fate(rule))
        return f"pruned: {self.conventions.show_rule(*self.cause(rule))} is already weak"

    def to_networkx(self) -> "nx.DiGraph[Split]":
        """The rules, with edges down to larger consequents. A node has `k`, `fate`, `count`, `confidence`."""
        import networkx as nx

        count, fates = self.counts[self.itemset], self.fates
        graph: nx.DiGraph[Split] = nx.DiGraph(min_confidence=float(self.min_confidence))
        for (x, y), fate in fates.items():
            confidence = count / self.counts[x] if (x, y) in self.tested else None
            graph.add_node((x, y), k=len(y), count=count, confidence=confidence, fate=str(fate))
        rules = {y: (x, y) for x, y in fates}
        graph.add_edges_from((rules[upper], rules[lower]) for upper, lower in lattice_edges(rules))
        return graph

    def summary(self) -> str:
        n_rules = 2 ** len(self.itemset) - 2
        return (
            f"{plural(n_rules, 'rule')} of {self.conventions.show(self.itemset)} at confidence "
            f"{show_number(float(self.min_confidence))}: {len(self.strong)} strong, {len(self.weak)} weak, "
            f"{n_rules - len(self.tested)} pruned"
        )

    def table(self, rows: int = 40) -> Table:
        rules, lines = list(self.fates), []
        for rule in rules[:rows]:
            confidence = self.show_confidence(rule) if rule in self.tested else None
            lines.append((self.conventions.show_rule(*rule), confidence, self.outcome(rule)))
        return Table(("rule", "confidence", "outcome"), lines, self.summary(), total=len(rules))
