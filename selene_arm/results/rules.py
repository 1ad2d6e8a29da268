"""The association rules of one run."""

import operator
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np
from numpy.typing import NDArray

from selene_arm.core import thresholds
from selene_arm.core.baskets import Baskets, as_itemset, as_split
from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.text import plural, show_itemset, show_rule
from selene_arm.core.types import Database, Item, Itemset, Threshold
from selene_arm.data.intake import raw_baskets
from selene_arm.results import pruning, rule_tables
from selene_arm.results.counting import count_rows
from selene_arm.results.itemsets import SHOWN_ROWS, Itemsets
from selene_arm.results.naming import Items, as_target, requirements
from selene_arm.results.recommendations import Recommendations, recommend
from selene_arm.results.rule import Rule
from selene_arm.results.rule_rows import P_VALUES, Mined, RuleRows
from selene_arm.results.selection import among, lowest, within
from selene_arm.results.tree import Mask

if TYPE_CHECKING:
    from pathlib import Path

    import pandas as pd


class Rules(RuleRows, TableDisplay, Sequence[Rule]):
    """A sequence of rules, highest lift first. Sorting, filtering and pruning each return new `Rules`."""

    @overload
    def __getitem__(self, index: int) -> Rule: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any]) -> Self: ...
    def __getitem__(self, index: int | slice | NDArray[Any]) -> Rule | Self:
        if isinstance(index, slice | np.ndarray):
            return self.take(index)
        if not hasattr(index, "__index__"):
            raise TypeError(
                f"Rules are numbered, as in rules[0], but got {index!r}. "
                "For one rule use rules.find(X, Y), and for a column rules.values('lift')."
            )
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"There is no rule {index} among {plural(len(self), 'rule')}.")
        return next(iter(self.take(np.array([index]))))

    def __reversed__(self) -> Iterator[Rule]:
        return iter(self[::-1])

    def __contains__(self, rule: Any) -> bool:
        return bool(self._matching(rule).any())

    def __and__(self, other: Iterable[Any]) -> Self:
        """Those of these rules that are among the other rules too. They keep their own counts."""
        others = other if isinstance(other, Rules) else list(other)
        return self.where(among(self, others), f"also among {plural(len(others), 'other rule')}")

    def __sub__(self, other: Iterable[Any]) -> Self:
        """Those of these rules that are not among the other rules."""
        others = other if isinstance(other, Rules) else list(other)
        return self.where(~among(self, others), f"not among {plural(len(others), 'other rule')}")

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        """The position of a rule, given as a `Rule` or as the pair (X, Y)."""
        for position in np.flatnonzero(self._matching(value)[start:stop]):
            return range(len(self))[start:stop][position]
        raise ValueError(f"{show_rule(*as_split(value))} is not among these {plural(len(self), 'rule')}.")

    def find(self, antecedent: Iterable[Item], consequent: Iterable[Item]) -> Rule:
        """The rule with these two sides."""
        return self[self.index((antecedent, consequent))]

    def _matching(self, rule: Iterable[Iterable[Item]]) -> Mask:
        x, y = map(self.itemsets.tree.find, as_split(rule))
        return np.asarray((self.antecedents == x) & (self.consequents == y))

    def sort(self, by: str = "lift", *, ascending: bool | None = None) -> Self:
        """Best first, which is highest first except for p-values and imbalance. Ties keep their order."""
        return self.top(len(self), by, ascending=ascending)

    def top(self, n: int = SHOWN_ROWS, by: str = "lift", *, ascending: bool | None = None) -> Self:
        """The first n of `sort(by)`, without the cost of sorting the rest."""
        n = thresholds.whole_number(n, "The number of rules", least=0)
        first = self.take(lowest(self.sort_keys(by, ascending), n))
        return first._noting(f"the top {n:,} by {by}" if n < len(self) else "", by)

    def where(self, keep: Mask, condition: str) -> Self:
        """The rules under a mask of your own. Displays and saved files name the condition."""
        return self.take(keep)._noting(condition)

    def filter(
        self,
        *,
        antecedent: Items = (),
        consequent: Items = (),
        items: Items = (),
        without: Items = (),
        **bounds: Threshold,
    ) -> Self:
        """The rules that meet every condition. Nothing is mined again.

        `antecedent`, `consequent` and `items` (on either side) name one item or several, all of which a rule
        must hold; it holds none of `without`. In place of an item, `any_of("tea", "coffee")` or a whole
        column, "survived=*", asks for any one of those.

        A bound is `min_` or `max_` and any name that `values` knows: `min_lift=2`, `max_fisher_p=0.01`,
        `min_count=10`, `max_len=3`. Rules that lie on a bound are kept.
        """
        tree, noted, keep = self.itemsets.tree, self, np.ones(len(self), dtype=bool)
        for argument, bound in bounds.items():
            keep &= within(self, argument, bound)
            noted = noted._noting_bound(argument, bound)
        for words, named, rows in (
            ("antecedent holds", antecedent, self.antecedents),
            ("consequent holds", consequent, self.consequents),
            ("with", items, self.wholes),
        ):
            for names in requirements(named):
                keep &= tree.holding_any(self.itemsets.items_named(names))[rows]
                noted = noted._noting(f"{words} {names}")
        if groups := requirements(without):
            unwanted = as_target(groups)
            keep &= ~tree.holding_any(self.itemsets.items_named(unwanted))[self.wholes]
            noted = noted._noting(f"without {show_itemset(unwanted.names)}")
        return noted.take(keep)

    def non_redundant(self) -> Self:
        """Drop X → Y if some smaller, non-empty part of X predicts Y at least as confidently.

        The simpler rule is judged from the counts, so it need not be among these rules: the verdict on
        a rule is the same before and after any filter.
        """
        return self.where(~pruning.redundant(self), "non-redundant")

    def merge_mirrors(self) -> Self:
        """Where both X → Y and Y → X are here, keep the more confident. Its `mirror()` is the other."""
        return self.where(~pruning.weaker_mirrors(self), "mirrors merged")

    def significant(
        self,
        alpha: float = 0.05,
        correction: str = "holm",
        *,
        tests: int | None = None,
        side: str = "positive",
    ) -> Self:
        """The rules whose sides meet too often for chance: those with `corrected_p` at most alpha.

        `side="negative"` keeps those whose sides meet too seldom, and `side="either"` both kinds.
        """
        if not 0 < thresholds.as_fraction(alpha, "alpha") < 1:
            raise ValueError(f"alpha is between 0 and 1, such as 0.05, but got {alpha}.")
        kept = self.take(self.corrected_p(correction, tests=tests, side=side) <= alpha)
        if tests is None and side == "positive":
            return kept._noting_bound(f"max_{correction}_p", alpha)
        condition = f"{correction}_p at most {alpha} over {plural(tests or self.tests, 'test')}"
        return kept._noting(
            condition if side == "positive" else f"{condition} for {side} association", *P_VALUES[side]
        )

    def measure_on(self, db: Database) -> Self:
        """The same rules in the same order, counted on other baskets. None is dropped, however it fares.

        The values that they were mined with stay at hand, as `mined_confidence`, `mined_lift` and so on.
        """
        baskets, own = Baskets.of(raw_baskets(db)), self.on_own_tree()
        tree = own.itemsets.tree
        if tree.code_of.keys().isdisjoint(baskets.items):
            _check_spelling(tree.items, baskets.items)
        counts = count_rows(tree, np.arange(len(tree)), baskets)
        counted = Itemsets(
            replace(tree, counts=counts), own.itemsets.rows, 0, 0, kind="recounted", baskets=baskets
        )
        mined = own.mined or Mined(tree.counts, rule_tables.criteria(self), rule_tables.settings(self))
        sides = own.wholes, own.antecedents, own.consequents
        measured = type(self)(counted, *sides, 0, None, Fraction(0), Fraction(0), self.tests, mined=mined)
        earlier = (
            f"chosen on other baskets: {rule_tables.criteria(self)}" if self.mined and self.source else ""
        )
        return measured._noting(earlier, "count", "mined_confidence", "mined_lift")

    def compare(self, groups: Mapping[Any, Database], by: str | list[str] = "confidence") -> "pd.DataFrame":
        """A row for each rule and a column for each group of baskets, with one measure or several."""
        import pandas as pd

        if not isinstance(groups, Mapping):
            raise TypeError(
                "groups is what group_by gives, or a dictionary such as {'north': a, 'south': b}."
            )
        measured = {label: self.measure_on(baskets) for label, baskets in groups.items()}
        names = [by] if isinstance(by, str) else by
        columns = {(name, label): one.values(name) for name in names for label, one in measured.items()}
        sides = pd.DataFrame([[*map(show_itemset, r)] for r in self], columns=["antecedent", "consequent"])
        return pd.DataFrame(columns, index=pd.MultiIndex.from_frame(sides))[by]

    def recommend(self, basket: Iterable[Item], n: int = 5, by: str = "confidence") -> Recommendations:
        """Up to n further items for a basket, each with the best rule X → {item} whose X the basket holds."""
        return recommend(self, as_itemset(basket, "basket"), thresholds.whole_number(n, "n"), by)

    def _noting(self, condition: str, *measures: str) -> Self:
        return replace(
            self,
            conditions=tuple(dict.fromkeys(filter(None, [*self.conditions, condition]))),
            measures_used=tuple(dict.fromkeys([*self.measures_used, *measures])),
        )

    def _noting_bound(self, argument: str, bound: Any) -> Self:
        if argument == "min_confidence":
            return replace(self, min_confidence=max(self.min_confidence, thresholds.min_confidence_of(bound)))
        if argument == "min_lift":
            return replace(self, min_lift=max(self.min_lift, thresholds.min_lift_of(bound)))
        if argument in ("min_support", "min_count"):
            asked = (bound, None) if argument == "min_support" else (None, bound)
            count = thresholds.min_count_of(self.itemsets.n_baskets, *asked) if bound else 0
            return self if count < self.min_count else replace(self, min_count=count, min_support=asked[0])
        side, _, name = argument.partition("_")
        condition = f"{name} at {'least' if side == 'min' else 'most'} {bound}"
        return self._noting(condition) if name.endswith("len") else self._noting(condition, name)

    def to_frame(self, measures: str | Iterable[str] = ()) -> "pd.DataFrame":
        """One row per rule: its sides, count, support, confidence and lift, then further `measures`.

        Those that the rules were sorted or filtered by are added unasked. "all" adds every measure.
        """
        return rule_tables.frame(self, measures)

    def save(
        self,
        path: str | os.PathLike[str],
        measures: str | Iterable[str] = (),
        *,
        overwrite: bool = False,
        decimal: str = ".",
    ) -> "Path":
        """Write `to_frame(measures)` as .csv or .xlsx, with the counts, the source and the thresholds.

        A file that is not an unedited earlier result is replaced only with `overwrite=True`.
        `decimal=","` writes a CSV file with semicolons, for a spreadsheet that expects decimal commas.
        """
        from selene_arm.data.write import write_table

        return write_table(
            path, *rule_tables.file_contents(self, measures), overwrite=overwrite, decimal=decimal
        )

    def table(self, rows: int = SHOWN_ROWS) -> Table:
        """The first rules, as they are displayed."""
        return rule_tables.display_table(self, rows)


def _check_spelling(ours: Itemset, theirs: Itemset) -> None:
    """Baskets that lack all the rules' items may just write them differently, and would count as zeros."""
    spellings = {str(item).casefold().strip(): item for item in theirs}
    for item in ours:
        if (twin := spellings.get(str(item).casefold().strip())) is not None:
            raise ValueError(f"These baskets write {twin!r} where the rules have {item!r}. Read both alike.")
