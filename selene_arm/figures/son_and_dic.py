"""SON's partitions and DIC's counters, read off their records."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from selene_arm.algorithms.dic_trace import DicTrace
from selene_arm.algorithms.son_trace import SonTrace
from selene_arm.core.text import in_words, plural, show_itemset
from selene_arm.core.types import Itemset
from selene_arm.figures.count_grid import Entries, GridStep, grid_pictures
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.style import Look

_MOST_COUNTERS, _MOST_BLOCKS, _MOST_PARTITIONS = 32, 32, 12
_LISTED = 4  # baskets over a block, or itemsets in a caption
_ADVICE = "Choose another threshold, or baskets with fewer items."


def son_pictures(trace: SonTrace) -> list[Diagram]:
    candidates = list(trace.totals)
    _require_room(len(candidates), _MOST_COUNTERS, "candidates", _ADVICE)
    _require_room(len(trace.sizes), _MOST_PARTITIONS, "partitions", "Use fewer.")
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
    return list(grid_pictures(rows, columns, list(_son_steps(trace, candidates)), legend, sections={}))


def _son_steps(trace: SonTrace, candidates: Sequence[Itemset]) -> Iterator[GridStep]:
    for row, (local, needed) in enumerate(zip(trace.local, trace.local_min_counts, strict=True)):
        entries = {(row, candidates.index(c)): (f"{n:,}", Look.LIGHT) for c, n in local.items()}
        found = plural(len(local), "itemset")
        yield entries, f"Pass 1. Partition {row + 1}, mined alone at count {needed:,}, has {found}."
    last = len(trace.local)
    entries = {(last, column): ("?", Look.CANDIDATE) for column in range(len(candidates))}
    yield entries, f"Their union is {plural(len(candidates), 'candidate')}. Each gap is an unknown count."
    for row, (local, counts) in enumerate(zip(trace.local, trace.counts, strict=True)):
        gaps = (c for c in candidates if c not in local)
        entries = {(row, candidates.index(c)): (f"{counts[c]:,}", Look.PLAIN) for c in gaps}
        yield entries, f"Pass 2. Partition {row + 1} counts every candidate, whoever found it."
    entries = {(last, i): _verdict(n, trace.run.min_count) for i, n in enumerate(trace.totals.values())}
    yield entries, f"Add up each column. {trace.summary()}."


def dic_pictures(trace: DicTrace) -> list[Diagram]:
    counters = [life.itemset for life in trace.lives()]
    _require_room(len(counters), _MOST_COUNTERS, "counters", _ADVICE)
    # The picture is as wide as Apriori's run, so that the empty columns are what DIC saves.
    blocks = [stop.block for stop in trace.stops[: trace.blocks]] * trace.apriori_passes
    _require_room(len(blocks), _MOST_BLOCKS, "blocks in all passes", "Use fewer blocks.")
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
    rows = [[show_itemset(counter)] for counter in counters]
    return list(grid_pictures(rows, columns, list(_dic_steps(trace)), legend, passes))


def _dic_steps(trace: DicTrace) -> Iterator[GridStep]:
    lives = list(trace.lives())
    for time, stop in enumerate(trace.stops, 1):
        entries: Entries = {}
        for row, life in enumerate(lives):
            if life.start < time <= life.end:
                n = stop.counts[life.itemset]
                running = f"{n:,}", Look.LIGHT if n >= trace.min_count else Look.CANDIDATE
                entries[row, time - 1] = _verdict(n, trace.min_count) if time == life.end else running
        news = {
            "Now frequent": [show_itemset(life.itemset) for life in lives if life.frequent_at == time],
            "So counters start for": [show_itemset(life.itemset) for life in lives if life.start == time],
            "Finished": [show_itemset(life.itemset) for life in lives if life.end == time],
        }
        lap, block = divmod(time - 1, trace.blocks)
        sentences = [f"Pass {lap + 1}, block {block + 1}"]
        sentences += [f"{what}: {in_words(names, _LISTED)}" for what, names in news.items() if names]
        sentences += [trace.summary()] if time == len(trace.stops) else []
        yield entries, ". ".join(sentences) + "."


def _are_letters(itemsets: Iterable[Itemset]) -> bool:
    return all(len(str(item)) == 1 for item in chain.from_iterable(itemsets))


def _compact(itemset: Itemset) -> str:
    return "".join(map(str, itemset)) or "∅"


def _verdict(count: int, min_count: int) -> tuple[str, Look]:
    look = Look.FREQUENT if count >= min_count else Look.RARE
    return f"{count:,}{look.symbol}", look


def _require_room(number: int, most: int, what: str, advice: str) -> None:
    if not 0 < number <= most:
        raise ValueError(f"The picture shows 1 to {most} {what}, but there are {number:,}. {advice}")
