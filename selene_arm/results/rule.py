"""One mined rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from selene_arm.core.baskets import Baskets, as_itemset
from selene_arm.core.text import show_itemset, show_number, show_rule
from selene_arm.core.types import Itemset
from selene_arm.data.lookup import positions_with
from selene_arm.results.contingency import ContingencyTable, Measured


@dataclass(frozen=True, eq=False, repr=False)
class Rule(Measured):
    """X → Y with its four counts. It unpacks as the pair (X, Y), and has every measure as an attribute.

    Rules with the same two sides are equal, whichever baskets they were counted on.

    >>> rule = Rule(("tea",), ("honey",), 100, 200, 120, 1000)
    >>> rule.confidence, rule.leverage
    (0.5, 0.076)
    """

    antecedent: Itemset
    consequent: Itemset
    count: int
    antecedent_count: int
    consequent_count: int
    n_baskets: int
    db: Sequence[Itemset] = ()  # empty if the baskets were not kept

    @property
    def counts(self) -> tuple[int, int, int, int]:
        return self.count, self.antecedent_count, self.consequent_count, self.n_baskets

    def mirror(self) -> "Rule":
        """Y → X, which has the same support and lift, and a confidence of its own."""
        both, x, y, n = self.counts
        return Rule(self.consequent, self.antecedent, both, y, x, n, self.db)

    def contingency_table(self) -> ContingencyTable:
        both, x, y, n = self.counts
        names = (str(side[0]) if len(side) == 1 else show_itemset(side) for side in self)
        return ContingencyTable.of_counts(both, x, y, n, *names)

    def basket_positions(self) -> list[int]:
        """Where the baskets with both sides stand among those that were mined, counting from 0."""
        return self._positions_with(self.antecedent + self.consequent)

    def basket_ids(self) -> list[Any]:
        """The ids of the baskets with both sides."""
        return list(Baskets.of(self.db).ids[self.basket_positions()].tolist())

    def baskets(self) -> list[Itemset]:
        """The baskets with both sides."""
        return [as_itemset(self.db[i]) for i in self.basket_positions()]

    def counterexamples(self) -> list[Itemset]:
        """The baskets where the rule applies and is wrong: they hold X, but not all of Y."""
        right = set(self.basket_positions())
        return [as_itemset(self.db[i]) for i in self._positions_with(self.antecedent) if i not in right]

    def _positions_with(self, itemset: Itemset) -> list[int]:
        if len(self.db) != self.n_baskets:
            raise ValueError("These rules were made without their baskets. Use association_rules(db, ...).")
        return positions_with(self.db, itemset)

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, Rule | tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.antecedent, self.consequent))

    def __iter__(self) -> Iterator[Itemset]:
        return iter((self.antecedent, self.consequent))

    def __repr__(self) -> str:
        return (
            f"{show_rule(*self)} (support {show_number(self.support)}, "
            f"confidence {show_number(self.confidence)}, lift {show_number(self.lift)})"
        )
