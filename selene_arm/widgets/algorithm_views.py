"""Live views of the algorithms of lessons 11 and 13. Each is a player, and has `save_html`."""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from selene_arm.algorithms.catalog import algorithm_named
from selene_arm.algorithms.hashing import ItemHash
from selene_arm.algorithms.meter import Recorded
from selene_arm.algorithms.pcy import pcy
from selene_arm.core.baskets import as_itemset
from selene_arm.core.conventions import DEFAULT_CONVENTIONS, Conventions
from selene_arm.core.thresholds import as_fraction, min_count_of, whole_number
from selene_arm.core.types import Database, Item, Threshold
from selene_arm.data.intake import as_baskets
from selene_arm.figures.buckets import buckets_diagram
from selene_arm.figures.fp_tree import growth_pictures, mining_pictures
from selene_arm.figures.hash_tree import hash_tree_pictures
from selene_arm.figures.tid_lists import eclat_pictures
from selene_arm.tracing import baskets_and_conventions, trace_hash_tree
from selene_arm.widgets.player import Player
from selene_arm.widgets.slideshow import Slide, slider_slides, slow_slider_slides, step_slides

if TYPE_CHECKING:
    from selene_arm.race import Race

_MOST_STOPS = 40


def explore_levels(db: Database, min_supports: Iterable[Threshold], algorithm: str = "hash_table") -> Player:
    """Candidates and time per level, under a slider that stops at these thresholds. Trait: `min_support`."""
    from selene_arm.figures.costs import draw_levels  # a chart, which loads matplotlib

    baskets = as_baskets(db)
    shares = _stops(min_supports, "min_supports")
    counts = {float(as_fraction(s, "min_support")): min_count_of(len(baskets), s, None) for s in shares}

    def slide(share: float) -> Slide:
        return draw_levels(algorithm_named(algorithm)(baskets, counts[share], None))

    return slow_slider_slides("Where the time goes", "min_support", "minsup", list(counts), slide)


def step_through_hash_tree(
    candidates: Database,
    basket: Iterable[Item],
    *,
    branches: int = 3,
    leaf_size: int = 3,
    hash_of: ItemHash | None = None,
    order: Iterable[Item] | None = None,
) -> Player:
    """One basket's way through a hash tree of candidates. Trait: `step`."""
    basket = as_itemset(basket, "basket")
    trace = trace_hash_tree(
        candidates, basket, branches=branches, leaf_size=leaf_size, hash_of=hash_of, order=order
    )
    pictures = hash_tree_pictures(trace.tree, trace.conventions.arrange(basket))
    return step_slides("A basket in the hash tree", pictures)


def explore_buckets(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    n_buckets: Iterable[int],
    algorithm: Recorded[...] = pcy,
) -> Player:
    """The buckets of `pcy`, `multistage` or `multihash`, at each of these sizes. Trait: `n_buckets`."""
    baskets = as_baskets(db)
    min_count = min_count_of(len(baskets), min_support, min_count)
    sizes = [whole_number(size, "n_buckets") for size in _stops(n_buckets, "n_buckets")]

    def slide(size: int) -> Slide:
        return buckets_diagram(algorithm(baskets, min_count, max_len=2, n_buckets=size), baskets)

    return slow_slider_slides("Pairs in buckets", "n_buckets", "buckets", sizes, slide)


def step_through_eclat(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    form: str = "tid-lists",
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> Player:
    """Eclat, one candidate at a time, on "tid-lists", "diffsets" or "bitmaps". Trait: `step`."""
    baskets, conventions = baskets_and_conventions(db, order, conventions)
    min_count = min_count_of(len(baskets), min_support, min_count)
    return step_slides(f"Eclat on {form}", eclat_pictures(baskets, min_count, form, conventions))


def step_through_fp_tree(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> Player:
    """The FP-tree, growing basket by basket. Trait: `step`."""
    baskets, conventions = baskets_and_conventions(db, order, conventions)
    min_count = min_count_of(len(baskets), min_support, min_count)
    return step_slides("The FP-tree grows", growth_pictures(baskets, min_count, conventions))


def step_through_fp_growth(
    db: Database,
    min_support: Threshold | None = None,
    *,
    min_count: int | None = None,
    order: Iterable[Item] | None = None,
    conventions: Conventions = DEFAULT_CONVENTIONS,
) -> Player:
    """FP-growth, one conditional tree at a time. Trait: `step`."""
    baskets, conventions = baskets_and_conventions(db, order, conventions)
    min_count = min_count_of(len(baskets), min_support, min_count)
    return step_slides("FP-growth", mining_pictures(baskets, min_count, conventions))


def explore_race(race: "Race") -> Player:
    """A finished race, with a slider for the round whose finishing order is shown. Trait: `min_support`."""
    from selene_arm.figures.race import draw_race  # a chart, which loads matplotlib

    slides = {round_.min_support: draw_race(race, round_) for round_ in reversed(race.rounds)}
    return slider_slides("The race", "min_support", "minsup", slides, next(iter(slides)))


def _stops(values: Iterable[Threshold], name: str) -> list[Threshold]:
    stops = list(islice(values, _MOST_STOPS + 1)) if isinstance(values, Iterable) else []
    if not 1 <= len(stops) <= _MOST_STOPS:
        raise ValueError(
            f"{name} is a list of 1 to {_MOST_STOPS} stops for the slider, which starts at the first."
        )
    return stops
