"""The pieces of a scene's page. Text is escaped here; each control also registers itself with the scene."""

import json
from collections.abc import Iterable, Sequence
from functools import partial
from html import escape

from selene_arm.figures.diagram import Diagram, Drawing, as_figure
from selene_arm.figures.shapes import Box
from selene_arm.widgets.elements import button, tag
from selene_arm.widgets.scene import Scene

# A picture shrinks to fit its place until its labels would blur, and then scrolls instead.
_SMALLEST_TYPE = 8.5  # pixels
_SMALLEST_SCALE = 0.62  # for any size of type; the widest lattice then fits beside JupyterLab's side bar
_TYPE = "or type a number"
_WAITING = "This appears as soon as the kernel has worked it out…"


def inline_svg(figure: Drawing) -> str:
    """A drawing as markup that can stand on a page many times."""
    if isinstance(figure, Diagram):
        size = min((shape.size for shape in figure.shapes if isinstance(shape, Box)), default=1)
        scale = min(_SMALLEST_SCALE, _SMALLEST_TYPE / size)
        width, height = scale * figure.width, scale * figure.height
        return figure.svg(f"min-width:{width:.0f}px;min-height:{height:.0f}px")
    return as_figure(figure).framed(_SMALLEST_SCALE)


def picture(figure: "Drawing | None" = None, **attributes: object) -> str:
    """A figure whose boxes the arrow keys can visit; or an empty place for figures."""
    return tag("div", inline_svg(figure) if figure else "", class_="arm-picture", tabindex=0, **attributes)


def control_bar(*parts: str) -> str:
    """The top line of a view: its controls, a button for the projector, and the notice of a slow part."""
    enlarge = button("⤢", data_action="enlarge", aria_label="Full screen", title="Full screen")
    waiting = tag("div", _WAITING, class_="arm-caption", data_id="waiting")
    return tag("div", "".join(parts) + enlarge, class_="arm-bar") + waiting


def caption(lines: int = 1) -> str:
    """A sentence that a state gives. Room is kept for so many lines, so that nothing jumps."""
    room = f"min-height:{1.3 * lines:.1f}em"
    return tag("div", "", class_="arm-caption", data_id="caption", style=room, aria_live="polite")


def tip_line(idle: str = "", opens: str = "") -> str:
    """Shows the data-tip of whatever is pointed at. A button called `opens` follows its data-opens."""
    tip = tag("span", "", data_id="tip", data_idle=idle, aria_live="polite")
    opener = opens and " " + button(opens, data_id="opener", hidden=True)
    return tag("div", tip + opener, class_="arm-caption arm-tip")


def table(title: str, *headings: str) -> str:
    """A place for the scene's rows, under a title that counts them. A state has to show it."""
    head = f'<tr><th>{title}: <span data-id="row-count"></span><th>{"<th>".join(headings)}'
    rows = f'<table><thead>{head}</thead><tbody data-id="rows"></table>'
    more = button("Show all", data_id="more", data_action="more")
    return tag("div", rows + more, class_="arm-scroll", data_id="table", tabindex=0, hidden=True)


def at(**values: float) -> str:
    """Some controls' values, as the attributes that player.js lists take them."""
    return json.dumps(values)


def slider(scene: Scene, name: str, label: str, stops: Iterable[float], value: float) -> str:
    """A slider over these stops, with its value beside it."""
    return _slider(scene, name, label, stops, value, tag("output", "", data_readout=name))


def share_slider(
    scene: Scene,
    name: str,
    label: str,
    stops: Iterable[float],
    value: float,
    reveals: str,
    baskets: range | None = None,
) -> str:
    """A slider from 0 to 1 whose value can be typed, so its states must be right between its stops too.

    A move also sets the values that it `reveals`. A share of the baskets must come to one of these counts.
    """
    box = partial(tag, "input", class_="arm-typed", data_readout=name, inputmode="decimal", aria_label=_TYPE)
    readout = box()
    if baskets:
        readout = box(data_fewest=baskets[0], data_baskets=baskets[-1])
        readout += _hint(name, f"{baskets[-1]:,} of {baskets[-1]:,} baskets")
    return _slider(scene, name, label, stops, value, readout, data_reveals=reveals)


def stepper(scene: Scene, n_steps: int, **attributes: str) -> str:
    """Back, play and next, with a slider whose trait is `step`."""
    buttons = (
        button("← Back", data_action="back")
        + button("Play", data_action="play", data_id="play")
        + button("Next →", data_action="next")
    )
    return tag("span", buttons, class_="arm-buttons") + step_slider(scene, n_steps, "step", **attributes)


def step_slider(scene: Scene, n_steps: int, name: str, **attributes: str) -> str:
    """A slider over steps, which count from 0. A stored picture shows the last, as a first is often blank."""
    scene.stepper, scene.still[name] = name, n_steps - 1
    scene.follow(name, {i: {(f"{name}-hint", "text"): f"{i + 1} of {n_steps}"} for i in range(n_steps)})
    hint = _hint(name, f"{n_steps} of {n_steps}")
    return _slider(scene, name, "step", range(n_steps), 0, hint, **attributes)


def _slider(
    scene: Scene, name: str, label: str, stops: Iterable[float], value: float, readout: str, **attributes: str
) -> str:
    scene.values[name], scene.stops[name] = value, sorted({*stops, value})
    field = tag("input", type="range", max=len(scene.stops[name]) - 1, data_control=name, aria_label=label)
    content = tag("b", escape(label)) + field + readout
    return tag("span", content, class_="arm-slider", data_id=f"{name}-slider", **attributes)


def _hint(name: str, longest: str) -> str:
    # Its room is fixed, or the slider would shift under the pointer.
    room = f"min-width:{0.9 * len(longest):.1f}ch"
    return tag("span", "", class_="arm-hint", data_id=f"{name}-hint", style=room)


def menu(scene: Scene, name: str, label: str, options: Sequence[str], chosen: int = 0) -> str:
    """A drop-down menu. The control's value is the position of the chosen option."""
    scene.values[name], scene.stops[name] = chosen, list(range(len(options)))
    entries = "".join(f'<option value="{i}">{escape(option)}</option>' for i, option in enumerate(options))
    return f'<label>{escape(label)} <select data-control="{name}">{entries}</select></label>'
