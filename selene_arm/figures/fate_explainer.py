"""Why each box of a lattice has its fate: a sentence, and the other boxes that the sentence is about."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from selene_arm.algorithms.rule_trace import RuleTrace
from selene_arm.algorithms.trace import Trace
from selene_arm.core.text import plural
from selene_arm.core.types import Itemset, Split
from selene_arm.figures.fates import show_total
from selene_arm.figures.folded_lattice import FoldedLattice
from selene_arm.figures.lattice import Lattice


class Reason(NamedTuple):
    sentence: str
    cone: Iterable[Itemset]
    culprit: Itemset | None = None  # the rare itemset or the weak rule, if this one was pruned


def explain_itemsets(lattice: Lattice, trace: Trace, nodes: Iterable[Itemset]) -> dict[Itemset, Reason]:
    """A frequent itemset's cone is its subsets, a rare one's its supersets, a pruned one's the way up."""
    reasons: dict[Itemset, Reason] = {}
    if isinstance(lattice, FoldedLattice):
        reasons = {block: Reason(*lattice.explain(block)) for block in lattice.sizes}
    frequent = trace.frequent
    for node, (why, culprit) in trace.reasons(node for node in nodes if node not in reasons).items():
        sentence = f"{trace.conventions.show(node)} is {why}."
        if culprit:
            reasons[node] = Reason(sentence, lattice.way_up(node, culprit), culprit)
        elif node in frequent:
            if n_subsets := 2 ** len(node) - 2:
                sentence += f" Its {n_subsets:,} subsets must be frequent too."
            reasons[node] = Reason(sentence, lattice.above(node))
        else:
            if n_supersets := 2 ** (len(trace.items) - len(node)) - 1:
                supersets = f"{show_total(n_supersets)} supersets" if n_supersets > 1 else "1 superset"
                sentence += f" That rules out its {supersets}."
            reasons[node] = Reason(sentence, lattice.below(node))
    return reasons


def explain_rules(
    lattice: Lattice, trace: RuleTrace, rules: Mapping[Itemset, Split], nodes: Iterable[Itemset]
) -> dict[Itemset, Reason]:
    """`rules` gives the rule at each node of a rule lattice."""
    node_of, culprits, reasons = {rule: node for node, rule in rules.items()}, trace.pruned, {}
    for node in nodes:
        rule = rules[node]
        sentence = f"{trace.conventions.show_rule(*rule)} is {trace.outcome(rule)}"
        if rule in culprits:
            culprit = node_of[culprits[rule]]
            reasons[node] = Reason(f"{sentence}.", lattice.way_up(node, culprit), culprit)
            continue
        sentence += f": its confidence is {trace.show_confidence(rule)}."
        if trace.tested[rule]:
            cone = lattice.above(node)
            sentence += f" The {len(cone)} rules above it must be strong too." if cone else ""
        else:
            cone = lattice.below(node)
            sentence += f" That rules out the {plural(len(cone), 'rule')} below it." if cone else ""
        reasons[node] = Reason(sentence, cone)
    return reasons
