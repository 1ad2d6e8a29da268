"""Why each box of a lattice has its fate: a sentence, and the other boxes that the sentence is about."""

from collections.abc import Iterable
from typing import NamedTuple

from selene_arm.algorithms.rule_trace import RuleTrace
from selene_arm.algorithms.trace import Trace
from selene_arm.core.text import plural
from selene_arm.core.types import Itemset
from selene_arm.figures.fates import show_total
from selene_arm.figures.folded_lattice import FoldedLattice
from selene_arm.figures.lattice import Block, Lattice
from selene_arm.figures.rule_lattice import TOP, RuleLattice


class Reason(NamedTuple):
    sentence: str
    cone: Iterable[Itemset]
    culprit: Itemset | None = None  # the rare itemset or the weak rule, if this one was pruned


def explain_itemset(lattice: Lattice, trace: Trace, node: Itemset) -> Reason:
    """A frequent itemset's cone is its subsets, a rare one's its supersets, a pruned one's the way up."""
    if isinstance(node, Block) and isinstance(lattice, FoldedLattice):
        return Reason(*lattice.explain(node))
    why, culprit = trace.reason(node)
    sentence = f"{trace.conventions.show(node)} is {why}."
    if culprit:
        return Reason(sentence, lattice.way_up(node, culprit), culprit)
    if node in trace.frequent:
        if n_subsets := 2 ** len(node) - 2:
            sentence += f" Its {n_subsets:,} subsets must be frequent too."
        return Reason(sentence, lattice.above(node))
    if n_supersets := 2 ** (len(trace.items) - len(node)) - 1:
        supersets = f"{show_total(n_supersets)} supersets" if n_supersets > 1 else "1 superset"
        sentence += f" That rules out its {supersets}."
    return Reason(sentence, lattice.below(node))


def explain_rule(lattice: RuleLattice, trace: RuleTrace, node: Itemset) -> Reason:
    if node == TOP:
        baskets = plural(trace.counts[trace.itemset], "basket")
        return Reason(f"{trace.conventions.show(trace.itemset)} is in {baskets}.", ())
    rule = lattice.rules[node]
    sentence = f"{trace.conventions.show_rule(*rule)} is {trace.outcome(rule)}"
    if rule not in trace.tested:
        culprit = lattice.nodes[trace.cause(rule)]
        return Reason(f"{sentence}.", lattice.way_up(node, culprit), culprit)
    sentence += f": its confidence is {trace.show_confidence(rule)}."
    if trace.tested[rule]:
        cone = lattice.above(node)
        sentence += f" The {len(cone)} rules above it must be strong too." if cone else ""
    else:
        cone = lattice.below(node)
        sentence += f" That rules out the {plural(len(cone), 'rule')} below it." if cone else ""
    return Reason(sentence, cone)
