"""Rules as arrays of rows in a tree of itemsets: the store behind `Rules`, and the numbers read off it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import repeat
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from selene_arm.core.measures import MEASURES, measure_named
from selene_arm.core.thresholds import whole_number
from selene_arm.core.types import Itemset, Threshold
from selene_arm.results import corrections
from selene_arm.results.itemsets import Itemsets
from selene_arm.results.rule import Rule
from selene_arm.results.tree import Rows

P_VALUES = {
    "positive": ["fisher_p"],
    "negative": ["fisher_p_negative"],
    "either": ["fisher_p", "fisher_p_negative"],
}
_BATCH = 16_384
_CORRECTED = {f"{correction}_p": correction for correction in corrections.CORRECTIONS}


class Mined(NamedTuple):
    """What rules that were measured on other baskets remember of the run that found them."""

    counts: NDArray[np.int64]  # for each row of their tree
    caption: str
    settings: dict[str, str | float]


@dataclass(frozen=True, eq=False, repr=False)
class RuleRows:
    """Each rule is three rows of the itemsets' tree: X ∪ Y, X and Y."""

    itemsets: Itemsets
    wholes: Rows
    antecedents: Rows
    consequents: Rows
    min_count: int  # a filter can raise each threshold
    min_support: Threshold | None  # as it was typed, if it was
    min_confidence: Fraction
    min_lift: Fraction
    tests: int  # how many rules the run could have found
    target: str = ""  # the consequent that was mined for, as it was named
    conditions: tuple[str, ...] = ()  # the other filters so far, in words
    measures_used: tuple[str, ...] = ()  # by sorting and filtering, so worth displaying
    source: "RuleRows | None" = None  # all the rules of the run, where these were taken from them
    mined: Mined | None = None

    @property
    def baskets(self) -> Sequence[Itemset]:
        return self.itemsets.baskets

    @property
    def counts(self) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64], int]:
        """The four counts that every measure takes, for all the rules at once."""
        counts, n = self.itemsets.tree.counts, self.itemsets.n_baskets
        return counts[self.wholes], counts[self.antecedents], counts[self.consequents], n

    def __len__(self) -> int:
        return len(self.wholes)

    def __iter__(self) -> Iterator[Rule]:
        tree = self.itemsets.tree
        for start in range(0, len(self), _BATCH):
            batch = self.take(slice(start, start + _BATCH))
            both, x, y, n = batch.counts
            sides = tree.itemsets(batch.antecedents), tree.itemsets(batch.consequents)
            yield from map(
                Rule, *sides, both.tolist(), x.tolist(), y.tolist(), repeat(n), repeat(self.baskets)
            )

    def take(self, which: slice | NDArray[Any]) -> Self:
        """The rules at a slice, an array of positions or a mask."""
        if isinstance(which, np.ndarray) and which.dtype == bool and len(which) == len(self):
            which = np.flatnonzero(which)  # a mask is slow to apply three times
        return replace(
            self,
            wholes=self.wholes[which],
            antecedents=self.antecedents[which],
            consequents=self.consequents[which],
            source=self if self.source is None else self.source,
        )

    def on_own_tree(self) -> Self:
        """The same rules, on a tree that holds only their itemsets and the subsets of those."""
        tree, new_row = self.itemsets.tree.cut_down_to(self.wholes)
        wholes = new_row[self.wholes]
        return replace(
            self,
            itemsets=replace(self.itemsets, tree=tree, rows=np.unique(wholes), deeper_tree=None),
            wholes=wholes,
            antecedents=new_row[self.antecedents],
            consequents=new_row[self.consequents],
            mined=self.mined
            and self.mined._replace(counts=self.mined.counts[np.diff(new_row, prepend=-1) > 0]),
        )

    def values(self, name: str) -> NDArray[Any]:
        """A measure of every rule; or its count, len, antecedent_len, consequent_len, holm_p or bh_p.

        After `measure_on`, a name such as mined_lift gives the value on the baskets that were mined.
        """
        tree = self.itemsets.tree
        sized = {"len": self.wholes, "antecedent_len": self.antecedents, "consequent_len": self.consequents}
        if name in sized:
            return tree.sizes(sized[name])
        if name in _CORRECTED:
            return self.corrected_p(_CORRECTED[name])
        counts = tree.counts
        if self.mined and str(name).startswith("mined_"):
            counts, name = self.mined.counts, name.removeprefix("mined_")
        if name == "count":
            return counts[self.wholes]
        sides = counts[self.wholes], counts[self.antecedents], counts[self.consequents]
        return np.asarray(measure_named(name).formula(*sides, counts[0]))

    def sort_keys(self, by: str, ascending: bool | None = None) -> NDArray[Any]:
        """Numbers that rise in the order of `sort(by)`."""
        if ascending is None:
            name = str(by).removeprefix("mined_")
            ascending = name in _CORRECTED or (name in MEASURES and MEASURES[name].lower_is_better)
        return self.values(by) if ascending else -self.values(by)

    def corrected_p(
        self, correction: str = "holm", *, tests: int | None = None, side: str = "positive"
    ) -> NDArray[np.float64]:
        """Fisher's p of each rule, corrected for all that was tried, by "holm" or "bh" (Benjamini–Hochberg).

        Thresholds pick rules for looking strong, so counting only the survivors as tests would pass flukes.
        The family is therefore every rule that the frequent items can make, up to the length of the longest
        frequent itemset; those that mining left out count as p = 1. Filtering changes no rule's value.

        For rules that were chosen before seeing these baskets, pass the number of `tests`, often len(rules).
        `side` is the association to test for: "positive", "negative" or "either" (twice the smaller p).
        """
        p = self._p_values(side)
        if tests is not None:
            return corrections.corrected(p, p, correction, whole_number(tests, "tests", len(self)))
        family = p if self.source is None else self.source._p_values(side)
        return corrections.corrected(p, family, correction, self.tests)

    def _p_values(self, side: str) -> NDArray[np.float64]:
        if side not in P_VALUES:
            raise ValueError(f'side is "positive", "negative" or "either", but got {side!r}.')
        tails = np.array([self.values(name) for name in P_VALUES[side]])
        return np.asarray(np.minimum(len(tails) * tails.min(axis=0), 1))
