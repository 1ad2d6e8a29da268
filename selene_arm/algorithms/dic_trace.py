"""The record of DIC: when each counter started, turned frequent and stopped."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from selene_arm.algorithms.dic import DEFAULT_BLOCKS, cut, stops
from selene_arm.algorithms.meter import recording
from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.text import plural, show_itemset, show_number
from selene_arm.core.thresholds import min_count_of
from selene_arm.core.types import Database, Itemset, Threshold
from selene_arm.data.intake import as_baskets


class Life(NamedTuple):
    """One counter. Its times are in blocks read since the beginning."""

    itemset: Itemset
    start: int
    frequent_at: int | None
    end: int
    total: int


class DicTrace(TableDisplay):
    """Apriori counts the same candidates, and takes a pass for each size."""

    def __init__(self, baskets: Sequence[Itemset], min_count: int, blocks: int) -> None:
        parts = cut(baskets, blocks)
        self.min_count, self.blocks = min_count, len(parts)
        with recording("dic", len(baskets), min_count):
            self.stops = list(stops(parts, min_count))
        self.passes = len(self.stops) / self.blocks
        self.apriori_passes = max((len(c) for stop in self.stops for c in stop.counted), default=0)

    def lives(self) -> Iterator[Life]:
        """Every counter, in the order in which they started."""
        for itemset, total in self.stops[-1].counts.items() if self.stops else ():
            so_far = {
                t: stop.counts[itemset] for t, stop in enumerate(self.stops, 1) if itemset in stop.counts
            }
            start = min(so_far) - 1
            frequent_at = next((t for t, n in so_far.items() if n >= self.min_count), None)
            yield Life(itemset, start, frequent_at, start + self.blocks, total)

    def summary(self) -> str:
        return (
            f"DIC with {plural(self.blocks, 'block')} reads the baskets {show_number(self.passes)} times; "
            f"Apriori reads them {plural(self.apriori_passes, 'time')}"
        )

    def table(self, rows: int = 40) -> Table:
        lives = list(self.lives())
        lines = [
            (show_itemset(v.itemset), v.start, v.frequent_at or "never", v.end, v.total) for v in lives[:rows]
        ]
        columns = ("counter", "starts after block", "frequent after", "ends after", "count")
        return Table(columns, lines, self.summary(), total=len(lives))


def trace_dic(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    blocks: int = DEFAULT_BLOCKS,
) -> DicTrace:
    """Run DIC, and keep how things stood after each block."""
    baskets = as_baskets(db)
    return DicTrace(baskets, min_count_of(len(baskets), min_support, min_count), blocks)
