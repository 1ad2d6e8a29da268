"""How the rules that were mined on half of the baskets fare on the other half."""

from selene_arm.core.baskets import Baskets
from selene_arm.core.text import plural
from selene_arm.results.rules import Rules
from selene_arm.results.selection import within

MOST_TESTED = 5000  # rules, so that the test keeps up with a slider
_ALPHA = 0.05


class HeldOutTest:
    """`rules` are the same in the same order, but counted on the held-out baskets."""

    def __init__(self, rules: Rules, held_out: Baskets, min_confidence: float) -> None:
        self.rules = rules.measure_on(held_out)
        # The rules were fixed before these baskets were seen, so the correction allows only for their number.
        is_significant = self.rules.corrected_p("holm", tests=len(rules)) <= _ALPHA
        self.confirmed = is_significant & within(self.rules, "min_confidence", min_confidence)

    def __str__(self) -> str:
        return (
            f"The {plural(self.rules.itemsets.n_baskets, 'held-out basket')} confirm "
            f"{int(self.confirmed.sum()):,} of them (✓): there too they reach this confidence, "
            "and their sides meet more often than chance explains."
        )
