"""SON's partitions and DIC's counters, read off their records."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from selene_arm.algorithms.dic_trace import DicTrace
from selene_arm.algorithms.son_trace import SonTrace
from selene_arm.core.text import plural, show_itemset
from selene_arm.core.types import Itemset
from selene_arm.figures.count_grid import (
    MAX_COLUMNS,
    MAX_ROWS,
    Entry,
    Grid,
    GridStep,
    Place,
    require_room,
    verdict,
)
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.style import Look

MAX_PARTITIONS = 12
_LISTED = 4  # baskets over a block, or itemsets in a caption
_ADVICE = "Choose another threshold, or baskets with fewer items."


def son_grid(trace: SonTrace) -> Grid:
    candidates = list(trace.totals)
    require_room(len(candidates), MAX_COLUMNS, "candidates", _ADVICE)
    require_room(len(trace.sizes), MAX_PARTITIONS, "partitions", "Use fewer.")
    rows = [
        [f"Partition {number}", f"needs {needed:,} of {size:,}"]
        for number, (needed, size) in enumerate(zip(trace.local_min_counts, trace.sizes, strict=True), 1)
    ]
    rows.append(["All baskets", f"needs {trace.run.min_count:,} of {trace.run.n_baskets:,}"])
    columns = [[_compact(c)] if _are_letters(candidates) else list(map(str, c)) for c in candidates]
    legend = [
        (Look.LIGHT, "pass 1: frequent in this partition"),
        (Look.PLAIN, "known only in pass 2"),
        (Look.FREQUENT, "frequent"),
        (Look.RARE, "false positive"),
    ]
    return Grid(rows, columns, list(_son_steps(trace, candidates)), legend)


def _son_steps(trace: SonTrace, candidates: Sequence[Itemset]) -> Iterator[GridStep]:
    entries: dict[Place, Entry] = {}
    for row, (local, needed) in enumerate(zip(trace.local, trace.local_min_counts, strict=True)):
        entries |= {(row, candidates.index(c)): Entry(f"{n:,}", Look.LIGHT) for c, n in local.items()}
        found = plural(len(local), "itemset")
        yield GridStep(
            dict(entries), f"Pass 1. Partition {row + 1}, mined alone at count {needed:,}, has {found}."
        )
    last = len(trace.local)
    entries |= {(last, column): Entry("?", Look.CANDIDATE) for column in range(len(candidates))}
    yield GridStep(
        dict(entries), f"Their union is {plural(len(candidates), 'candidate')}. Each gap is an unknown count."
    )
    for row, counts in enumerate(trace.counts):
        entries = {(row, i): Entry(f"{counts[c]:,}", Look.PLAIN) for i, c in enumerate(candidates)} | entries
        yield GridStep(
            dict(entries), f"Pass 2. Partition {row + 1} counts every candidate, whoever found it."
        )
    entries |= {(last, i): verdict(n, trace.run.min_count) for i, n in enumerate(trace.totals.values())}
    yield GridStep(entries, f"Add up each column. {trace.summary()}.")


def dic_grid(trace: DicTrace) -> Grid:
    counters = [life.itemset for life in trace.lives()]
    require_room(len(counters), MAX_ROWS, "counters", _ADVICE)
    # The picture is as wide as Apriori's run, so that the empty columns are what DIC saves.
    blocks = [stop.block for stop in trace.stops[: trace.blocks]] * trace.apriori_passes
    require_room(len(blocks), MAX_COLUMNS, "blocks in all passes", "Use fewer blocks.")
    listed = _are_letters(counters) and all(len(block) <= _LISTED for block in blocks)
    columns = [
        list(map(_compact, block)) if listed else ["block", str(time % trace.blocks + 1)]
        for time, block in enumerate(blocks)
    ]
    legend = [
        (Look.CANDIDATE, f"running, below {trace.min_count:,}"),
        (Look.LIGHT, "running, already frequent"),
        (Look.FREQUENT, "finished: frequent"),
        (Look.RARE, "finished: too rare"),
    ]
    passes = {time: f"Pass {time // trace.blocks + 1}" for time in range(0, len(columns), trace.blocks)}
    return Grid([[show_itemset(c)] for c in counters], columns, list(_dic_steps(trace)), legend, passes)


def _dic_steps(trace: DicTrace) -> Iterator[GridStep]:
    lives = list(trace.lives())
    entries: dict[Place, Entry] = {}
    for time, stop in enumerate(trace.stops, 1):
        for row, life in enumerate(lives):
            if life.start < time <= life.end:
                n = stop.counts[life.itemset]
                running = Entry(f"{n:,}", Look.LIGHT if n >= trace.min_count else Look.CANDIDATE)
                entries[row, time - 1] = verdict(n, trace.min_count) if time == life.end else running
        news = {
            "Now frequent": [life.itemset for life in lives if life.frequent_at == time],
            "So counters start for": [life.itemset for life in lives if life.start == time],
            "Finished": [life.itemset for life in lives if life.end == time],
        }
        lap, block = divmod(time - 1, trace.blocks)
        sentences = [f"Pass {lap + 1}, block {block + 1}"]
        sentences += [f"{what}: {_some(itemsets)}" for what, itemsets in news.items() if itemsets]
        sentences += [trace.summary()] if time == len(trace.stops) else []
        yield GridStep(dict(entries), ". ".join(sentences) + ".")


def _are_letters(itemsets: Iterable[Itemset]) -> bool:
    return all(len(str(item)) == 1 for item in chain.from_iterable(itemsets))


def _compact(itemset: Itemset) -> str:
    return "".join(map(str, itemset)) or "∅"


def _some(itemsets: Sequence[Itemset]) -> str:
    more = len(itemsets) - _LISTED
    return ", ".join(map(show_itemset, itemsets[:_LISTED])) + (f" and {more} more" if more > 0 else "")


def son_pictures(trace: SonTrace) -> list[Diagram]:
    grid = son_grid(trace)
    return [grid.diagram(step) for step in range(len(grid.steps))]


def dic_pictures(trace: DicTrace) -> list[Diagram]:
    grid = dic_grid(trace)
    return [grid.diagram(step) for step in range(len(grid.steps))]
