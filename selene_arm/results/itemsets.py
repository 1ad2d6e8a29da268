"""The frequent itemsets of one run."""

import os
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, Sequence, ValuesView
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from selene_arm.core import thresholds
from selene_arm.core.baskets import Baskets, as_itemset
from selene_arm.core.limits import TooManyResults
from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.text import plural, show_itemset, show_ratio
from selene_arm.core.types import Item, Itemset, Threshold
from selene_arm.data.lookup import item_counts
from selene_arm.results import itemset_files
from selene_arm.results.counting import can_be_extended
from selene_arm.results.naming import AnyOf
from selene_arm.results.tree import ItemsetTree, Mask, Rows

if TYPE_CHECKING:
    from pathlib import Path

    import pandas as pd

SHOWN_ROWS = 20
_BATCH = 65_536


@dataclass(frozen=True, eq=False, repr=False)
class Itemsets(TableDisplay, Mapping[Itemset, int]):
    """A mapping from each frequent itemset to its count, by size and then as Python sorts them.

    Its table and its saved file list I2 before I10, as a book does.
    """

    tree: ItemsetTree
    rows: Rows  # rising
    min_count: int
    best_count: int  # of any single item, frequent or not
    # Where max_len cut the tree: mines it one level deeper, for closed() and maximal().
    deeper_tree: Callable[[], ItemsetTree] | None = None
    # Where `only=` found them, so that the tree lacks their subsets: searches again, by min_count and only.
    search: Callable[..., "Itemsets"] | None = None
    kind: str = "frequent"
    baskets: Sequence[Itemset] = ()  # empty if they were not kept
    # As they were typed, for displays and saved files:
    min_support: Threshold | None = None
    min_len: int = 1
    max_len: int | None = None
    containing: AnyOf | None = None  # the tree then holds only these itemsets and their subsets
    is_ranked: bool = False  # these are the most frequent, and come by count

    @classmethod
    def from_counts(cls, counts: Mapping[Itemset, int], n_baskets: int, min_count: int) -> Self:
        """From counts that hold every frequent itemset. Rarer itemsets may be among them."""
        frequent = {itemset: n for itemset, n in counts.items() if n >= min_count}
        tree = ItemsetTree.from_counts(frequent, n_baskets)
        return cls(tree, np.arange(1, len(tree)), min_count, max(counts.values(), default=0))

    @classmethod
    def from_frame(cls, frame: "pd.DataFrame") -> Self:
        """From `to_frame()`, or from a saved file that pandas has read. No subset may be missing."""
        counts, n_baskets = itemset_files.counts_in(frame)
        least = min(counts.values())
        saved = int(frame["min_count"].max()) if "min_count" in frame else least
        return cls.from_counts(counts, n_baskets, min(least, saved))

    @property
    def n_baskets(self) -> int:
        return self.tree.n_baskets

    @property
    def counts(self) -> NDArray[np.int64]:
        return self.tree.counts[self._in_order]

    @property
    def _in_order(self) -> Rows:
        return self._listed(self.rows) if self.is_ranked else self.rows

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Itemset]:
        rows = self._in_order
        for start in range(0, len(self), _BATCH):
            yield from self.tree.itemsets(rows[start : start + _BATCH])

    def __getitem__(self, itemset: Iterable[Item]) -> int:
        row = self.tree.find(as_itemset(itemset))
        place = self.rows.searchsorted(row)
        if place == len(self) or self.rows[place] != row:
            raise KeyError(itemset)
        return int(self.tree.counts[row])

    def values(self) -> ValuesView[int]:
        return _Values(self)

    def items(self) -> ItemsView[Itemset, int]:
        return _Items(self)

    def items_named(self, names: AnyOf) -> Itemset:
        """The items that a filter or a target means. One that is in no basket is a typing mistake."""
        if all(name in self.tree.code_of for name in names.names) or not self.baskets:
            return names.items_among(self.tree.code_of, is_all=False)
        return names.items_among({*item_counts(self.baskets), *self.tree.items})

    def filter(
        self,
        min_support: Threshold | None = None,
        *,
        min_count: int | None = None,
        min_len: int = 1,
        max_len: int | None = None,
    ) -> Self:
        """Those of these itemsets that pass a higher threshold, or have these sizes. Nothing is mined."""
        count = self.min_count
        if min_support is not None or min_count is not None:
            count = thresholds.min_count_of(self.n_baskets, min_support, min_count)
        if count < self.min_count:
            raise ValueError(
                f"These itemsets are in at least {plural(self.min_count, 'basket')}, and a filter can only "
                f"ask for more. For a count of {count:,}, call frequent_itemsets again."
            )
        min_len, max_len = thresholds.length_range(min_len, max_len)
        sized = self.tree.rows_sized(min_len, max_len)
        rows = self.rows[self.rows.searchsorted(sized.start) : self.rows.searchsorted(sized.stop)]
        return replace(
            self,
            rows=rows[self.tree.counts[rows] >= count],
            min_count=count,
            min_support=self.min_support if min_support is min_count is None else min_support,
            min_len=max(min_len, self.min_len),
            max_len=min(filter(None, [max_len, self.max_len]), default=None),
        )

    def top(self, n: int = SHOWN_ROWS, *, min_len: int = 1) -> Self:
        """The n most frequent of these itemsets, displayed by count. `min_len=2` leaves out single items."""
        n, sized = thresholds.whole_number(n, "The number of itemsets"), self.filter(min_len=min_len)
        rows = sized.rows[np.argsort(-self.tree.counts[sized.rows], kind="stable")[:n]]
        return replace(sized, rows=np.sort(rows), is_ranked=True)

    def _listed(self, rows: Rows) -> Rows:
        """These rows in the order of a table."""
        rows = rows[self.tree.listing_keys(rows).argsort()]
        return rows[np.argsort(-self.tree.counts[rows], kind="stable")] if self.is_ranked else rows

    def closed(self) -> Self:
        """The itemsets that have no superset with the same count."""
        return self._without_superset("closed")

    def maximal(self) -> Self:
        """The itemsets that have no frequent superset."""
        return self._without_superset("maximal")

    def _without_superset(self, kind: str) -> Self:
        if self.search:
            found = self.search(min_count=self.min_count, only=kind)
            is_among = np.isin(found.tree.find_all(self.tree)[self.rows], found.rows)
            return replace(self, rows=self.rows[is_among], kind=kind)
        try:
            tree, is_cut = self.deeper_tree() if self.deeper_tree else self.tree, False
        except TooManyResults:  # the next size is too many to list, but one superset of each is enough
            if not self.baskets:
                raise TooManyResults(
                    f"{kind}() has to look one item beyond max_len, and there are too many such itemsets. "
                    "Raise min_support."
                ) from None
            tree, is_cut = self.tree, True
        covered: Mask = np.zeros(len(tree), dtype=bool)
        for level, subsets in tree.subsets_by_level():
            counts = tree.counts[level]
            covers = tree.counts[subsets] == counts if kind == "closed" else True
            covered[subsets[np.broadcast_to(covers & (counts >= self.min_count), subsets.shape)]] = True
        if is_cut:
            longest = self.rows[self.rows >= tree.starts[-2]]
            needed = tree.counts[longest] if kind == "closed" else np.full(len(longest), self.min_count)
            covered[longest] = can_be_extended(tree, longest, needed, Baskets.of(self.baskets))
        return replace(self, rows=self.rows[~covered[self.rows]], kind=kind)

    def to_frame(self) -> "pd.DataFrame":
        """One row per itemset: itemset, length, count, support."""
        import pandas as pd

        rows = self._in_order
        itemsets = pd.Series(self.tree.itemset_array(rows), dtype=object, copy=False)
        return pd.DataFrame({"itemset": itemsets, **self._figures(rows)}, copy=False)

    def _figures(self, rows: Rows) -> dict[str, NDArray[Any]]:
        counts = self.tree.counts[rows]
        return {"length": self.tree.sizes(rows), "count": counts, "support": counts / self.n_baskets}

    def settings(self) -> dict[str, str | float]:
        """The source of the baskets and the thresholds, as a saved file gives them."""
        told: dict[str, str | float | None] = {
            "min_support": None if self.min_support is None else float(self.min_support),
            "min_count": self.min_count,
            "min_len": self.min_len if self.min_len > 1 else None,
            "max_len": self.max_len or (self.tree.longest if self.deeper_tree else None),
            "containing": str(self.containing) if self.containing else None,
            "top": len(self) if self.is_ranked else None,
            "kind": None if self.kind == "frequent" else self.kind,
        }
        given = {name: value for name, value in told.items() if value is not None}
        return itemset_files.origin(self.baskets, self.n_baskets) | given

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False, decimal: str = ".") -> "Path":
        """Write `to_frame()` as .csv or .xlsx, as `Rules.save` does."""
        from selene_arm.data.write import write_table

        rows = self._listed(self.rows)
        table = {"itemset": itemset_files.as_texts(self.tree, rows), **self._figures(rows)}
        about = self.settings() | {"format_version": itemset_files.FORMAT_VERSION}
        return write_table(path, table, about, name="itemsets", overwrite=overwrite, decimal=decimal)

    def table(self, rows: int = SHOWN_ROWS) -> Table:
        """The first itemsets, as they are displayed."""
        longest = self.tree.sizes(self.rows if self.is_ranked else self.rows[:rows]).max(initial=0)
        short = self.rows[: self.rows.searchsorted(self.tree.starts[longest + 1])]
        shown, n = self._listed(short)[:rows], self.n_baskets
        counts = zip(self.tree.itemsets(shown), self.tree.counts[shown].tolist(), strict=True)
        lines = [(show_itemset(itemset), count, show_ratio(count, n)) for itemset, count in counts]
        holding = f" with {self.containing}" if self.containing else ""
        what = plural(len(self), f"{self.kind} itemset") + holding
        caption = f"{what}, in at least {self.min_count:,} of {n:,} baskets"
        if self.is_ranked:
            caption = f"The top {caption}"
        if 0 < self.best_count < self.min_count:
            caption += f". The best support is {show_ratio(self.best_count, n)}: lower the threshold to that."
        return Table(("itemset", "count", "support"), lines, caption, total=len(self))


# Mapping's own views would look every key up again.
class _Values(ValuesView[int]):
    _mapping: Itemsets

    def __iter__(self) -> Iterator[int]:
        yield from self._mapping.counts.tolist()


class _Items(ItemsView[Itemset, int]):
    _mapping: Itemsets

    def __iter__(self) -> Iterator[tuple[Itemset, int]]:
        return zip(self._mapping, self._mapping.values(), strict=True)
