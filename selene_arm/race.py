"""A race over falling thresholds, between readable algorithms, efficient-apriori and the engine."""

import gc
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from time import perf_counter, process_time
from typing import TypeAlias

import efficient_apriori

from selene_arm import mining
from selene_arm.algorithms.catalog import ALGORITHMS
from selene_arm.algorithms.meter import TooMuchWork
from selene_arm.core.garbage_collector import collector_paused
from selene_arm.core.tables import Table, TableDisplay
from selene_arm.core.thresholds import as_fraction, min_count_of
from selene_arm.core.types import Counts, Database, Itemset, Threshold
from selene_arm.data.intake import as_baskets
from selene_arm.engine.loading import is_installed

Runner: TypeAlias = Callable[[Sequence[Itemset], int], Mapping[Itemset, int]]

MAX_ITEMSETS = 200_000
MOST_RUNS = 5
ENOUGH_SECONDS = 0.15  # a runner repeats a round until it has run this long in all
CLOCK_TICK = 0.016 if sys.platform == "win32" else 0  # Windows measures processor time no finer
DEFAULT_RUNNERS = (
    "hash_table",
    "eclat",
    "eclat_diffsets",
    "eclat_bitmaps",
    "fp_growth",
    "efficient-apriori",
    "engine",
)


@dataclass
class Round:
    min_support: float
    n_frequent: int
    seconds: dict[str, float] = field(default_factory=dict)  # of the runners that were still in


@dataclass(repr=False)
class Race(TableDisplay):
    runners: Sequence[str]
    rounds: list[Round] = field(default_factory=list)  # the highest threshold first

    def table(self) -> Table:
        rows = [
            (
                r.min_support,
                r.n_frequent,
                *(1000 * r.seconds[n] if n in r.seconds else "out" for n in self.runners),
            )
            for r in self.rounds
        ]
        return Table(
            ("minsup", "frequent", *self.runners), rows, "Milliseconds to the same itemsets and counts"
        )


def race(
    db: Database,
    min_supports: Iterable[Threshold],
    runners: Iterable[str] = DEFAULT_RUNNERS,
    patience: float = 2,
) -> Race:
    """Time each runner at each threshold, from a list of tuples to all itemsets, and check its answer.

    A runner is out once a round is too much work for it, or looks like taking over `patience` seconds.
    """
    baskets = as_baskets(db)
    still_in = {name: _runner(name) for name in ([runners] if isinstance(runners, str) else runners)}
    if not is_installed():
        still_in.pop("engine", None)
    shares = (
        [as_fraction(s, "min_support") for s in min_supports] if isinstance(min_supports, Iterable) else []
    )
    if not shares or not still_in:
        raise ValueError("A race needs a list of thresholds and a runner: race(db, [0.1, 0.05], ['eclat']).")
    counts = {share: min_count_of(len(baskets), share, None) for share in sorted(shares, reverse=True)}
    mining.warm_up()
    answers = {share: dict(_engine(baskets, min_count)) for share, min_count in counts.items()}
    result = Race(list(still_in))
    for share, answer in answers.items():
        if result.rounds:
            last = result.rounds[-1]
            # Time grows more slowly than the number of itemsets; its root is a fair guess.
            growth = ((len(answer) + 1) / (last.n_frequent + 1)) ** 0.5
            still_in = {
                name: still_in[name] for name, took in last.seconds.items() if took * growth <= patience
            }
        result.rounds.append(this := Round(float(share), len(answer)))
        for name, runner in still_in.items():
            try:
                found, this.seconds[name] = _best_time(partial(runner, baskets, counts[share]))
            except TooMuchWork:
                continue
            if dict(found) != answer:
                raise AssertionError(f"{name} and the engine disagree at min_support {float(share):g}.")
    return result


def _best_time(run: Callable[[], Mapping[Itemset, int]]) -> tuple[Mapping[Itemset, int], float]:
    """The answer, and the least time of a few runs, without the pauses that are not the runner's own."""
    times: list[float] = []
    with collector_paused():
        while len(times) < MOST_RUNS and sum(times) < ENOUGH_SECONDS:
            clock, processor = perf_counter(), process_time()
            found = run()
            # On a busy machine the clock also counts the wait for other programs.
            times.append(min(perf_counter() - clock, process_time() - processor + CLOCK_TICK))
            gc.collect(0)
    return found, min(times)


def _runner(name: str) -> Runner:
    others: dict[str, Runner] = {"efficient-apriori": _efficient_apriori, "engine": _engine}
    if name in ALGORITHMS:
        return lambda baskets, min_count: ALGORITHMS[name](baskets, min_count, None).frequent
    if name not in others:
        raise ValueError(f"A runner is one of {', '.join(map(repr, ALGORITHMS | others))}, but got {name!r}.")
    return others[name]


def _engine(baskets: Sequence[Itemset], min_count: int) -> Mapping[Itemset, int]:
    """After `warm_up`, the usual call goes to the engine wherever there is one."""
    return mining.frequent_itemsets(baskets, min_count=min_count, limit=MAX_ITEMSETS)


def _efficient_apriori(baskets: Sequence[Itemset], min_count: int) -> Counts:
    # Half a basket below the count, so that no rounding of its float threshold can lose the boundary.
    share, longest = (min_count - 0.5) / len(baskets), max(1, *map(len, baskets))
    levels, _ = efficient_apriori.itemsets_from_transactions(baskets, share, max_length=longest)
    return {itemset: n for level in levels.values() for itemset, n in level.items()}
