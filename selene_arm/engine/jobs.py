"""What the engine does for `routes.py`. Each job shows progress, and can be interrupted."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from selene_arm.core.baskets import Baskets
from selene_arm.core.limits import DEFAULT_LIMIT
from selene_arm.engine import encoding
from selene_arm.engine.jit import Int64s
from selene_arm.engine.search import mine
from selene_arm.engine.workers import run_watched
from selene_arm.results.tree import ItemsetTree

is_warm = False


def warm_up() -> None:
    """Load or compile every kernel at once, so that the engine keeps its user waiting only once."""
    if not is_warm:
        run_watched(_try_every_kernel, "Compiling")


def _try_every_kernel(signals: Int64s) -> None:
    global is_warm
    quiet = signals * 0  # an interrupt ends the waiting, and lets the compiler finish
    mine(encoding.encode([(1, 2)]), 1, None, DEFAULT_LIMIT, quiet)
    is_warm = True


def encode(raw: Sequence[Any]) -> Baskets:
    warm_up()
    return raw if isinstance(raw, Baskets) else encoding.LazyBaskets(encoding.encode(raw))


def itemsets(baskets: Baskets, min_count: int, max_len: int | None, limit: int) -> tuple[ItemsetTree, int]:
    """The frequent itemsets, and the count of the most common item."""
    warm_up()
    return run_watched(partial(mine, encoding.encode(baskets), min_count, max_len, limit), "Mining itemsets")
