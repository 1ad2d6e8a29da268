"""Live views of SON, Toivonen's negative border and DIC. None needs a kernel."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from selene_arm.algorithms.dic_trace import DicTrace, trace_dic
from selene_arm.algorithms.son_trace import SonTrace, trace_son
from selene_arm.core.types import Database, Threshold
from selene_arm.data.intake import as_baskets
from selene_arm.figures.diagram import Diagram
from selene_arm.figures.negative_border import BorderLattice
from selene_arm.figures.son_and_dic import dic_pictures, son_pictures
from selene_arm.widgets import markup
from selene_arm.widgets.player import Player
from selene_arm.widgets.scene import Scene
from selene_arm.widgets.slideshow import animation, slider_slides

_MARGINS = ("0: the same support", "1 standard deviation", "2 standard deviations", "3 standard deviations")
_SAMPLE_STOPS = 20


def step_through_son(trace: SonTrace) -> Player:
    """Both passes, a partition at a time. The trait `step` counts from 0."""
    return _step_through("SON, step by step", son_pictures(trace))


def step_through_dic(trace: DicTrace) -> Player:
    """The counters, a block at a time. The trait `step` counts from 0."""
    return _step_through("Dynamic itemset counting, step by step", dic_pictures(trace))


def explore_partitions(
    db: Database, min_support: Threshold, partitions: Iterable[int] = (1, 2, 3, 4, 6)
) -> Player:
    """SON's local and global results, under a slider whose trait is `partitions`."""
    baskets = as_baskets(db)
    traces = {number: trace_son(baskets, min_support, partitions=number) for number in partitions}
    ends = {n: replace(son_pictures(t)[-1], caption=f"{t.summary()}.") for n, t in traces.items()}
    return _slider("SON's partitions", "partitions", ends)


def explore_blocks(db: Database, min_support: Threshold, blocks: Iterable[int] = (1, 2, 3, 4, 6)) -> Player:
    """DIC's counters, under a slider whose trait is `blocks`."""
    baskets = as_baskets(db)
    traces = {number: trace_dic(baskets, min_support, blocks=number) for number in blocks}
    ends = {n: replace(dic_pictures(t)[-1], caption=f"{t.summary()}.") for n, t in traces.items()}
    return _slider("DIC's blocks", "blocks", ends)


def explore_border(
    db: Database, min_support: Threshold | None = None, *, min_count: int | None = None, seed: int = 0
) -> Player:
    """Toivonen's first attempt on the lattice. The traits are `sample_size` and `margin`."""
    view = BorderLattice(db, min_support, min_count, seed)
    n_baskets, scene = len(view.baskets), Scene("Toivonen's negative border")
    spread = np.geomspace(10 if n_baskets > 50 else 1, n_baskets, _SAMPLE_STOPS)
    sizes = sorted({round(size) for size in spread})
    return animation(
        scene,
        view.draw,
        markup.slider(scene, "sample_size", "sample size", sizes, sizes[len(sizes) // 4]),
        markup.menu(scene, "margin", "lower its threshold by", _MARGINS),
        caption_lines=2,
    )


def _slider(title: str, name: str, slides: Mapping[int, Diagram]) -> Player:
    return slider_slides(title, name, name, slides, sorted(slides)[len(slides) // 2])


def _step_through(title: str, steps: Sequence[Diagram]) -> Player:
    scene = Scene(title)
    return animation(scene, steps.__getitem__, markup.stepper(scene, len(steps)), caption_lines=2)
