"""The simplest live views: a picture for each step, or for each stop of a slider, under its caption."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, Any, TypeAlias

from selene_arm.figures.diagram import Diagram
from selene_arm.figures.shapes import Box, Lines, Region
from selene_arm.figures.svg_writer import svg_path
from selene_arm.widgets import markup
from selene_arm.widgets.player import Player
from selene_arm.widgets.scene import Scene, State, flag

if TYPE_CHECKING:
    from selene_arm.figures.plotting import Picture

Slide: TypeAlias = "Diagram | Picture"


def step_slides(title: str, slides: Sequence[Slide], captions: Sequence[str] = ()) -> Player:
    """Back, next and play over the slides, under these captions or their own. Its trait is `step`."""
    scene, captions = Scene(title), captions or [slide.caption for slide in slides]
    scene.follow("step", dict(enumerate(map(_state, captions, slides))))
    return _slideshow(scene, markup.stepper(scene, len(slides)), slides.__getitem__)


def slider_slides(title: str, name: str, label: str, slides: Mapping[Any, Slide], value: float) -> Player:
    """A slider whose stops are the keys of `slides`. Its trait is `name`."""
    scene = Scene(title)
    scene.follow(name, {stop: _state(slide.caption, slide) for stop, slide in slides.items()})
    return _slideshow(scene, markup.slider(scene, name, label, slides, value), slides.__getitem__)


def slow_slider_slides(
    title: str, name: str, label: str, stops: Sequence[float], make: Callable[[Any], Slide]
) -> Player:
    """As `slider_slides`, starting at the first stop. The other slides are made once that is on screen."""
    scene, slide = Scene(title), cache(make)
    first = _state(slide(stops[0]).caption, slide(stops[0])) | flag("slide", "ready")
    scene.follow(name, dict.fromkeys(stops, _state("") | flag("slide", "missing")) | {stops[0]: first})

    def state(stop: float) -> State:
        try:
            return _state(slide(stop).caption, slide(stop))
        except ValueError as error:  # the cell has ended, so only the view can say it
            return _state(str(error))

    def add_all(later: Scene) -> None:
        later.follow(name, {stop: state(stop) for stop in stops})

    scene.add(add_all, {"slide": "missing"}, is_slow=True)
    return _slideshow(scene, markup.slider(scene, name, label, stops, stops[0]), slide)


def _slideshow(scene: Scene, control: str, draw: Callable[[Any], Slide]) -> Player:
    scene.html = markup.control_bar(control) + markup.caption(lines=2) + markup.picture(data_id="slide")
    return Player(scene, scene.at_stops(draw))


def _state(caption: str, slide: "Slide | None" = None) -> State:
    return {("caption", "text"): caption, ("slide", "html"): markup.inline_svg(slide) if slide else ""}


def animation(scene: Scene, draw: Callable[..., Diagram], *controls: str, caption_lines: int = 1) -> Player:
    """One diagram that changes in place. `draw` takes the values of a slider, and then of any menus."""
    slider, *menus = scene.stops
    picture = markup.picture(draw(*scene.values.values()))
    scene.html = markup.control_bar(*controls) + markup.caption(caption_lines) + picture
    for choices in product(*(scene.stops[menu] for menu in menus)):
        states = {stop: diagram_state(draw(stop, *choices)) for stop in scene.stops[slider]}
        scene.follow(slider, states, when=dict(zip(menus, choices, strict=True)))
    return Player(scene, scene.at_stops(draw))


def diagram_state(diagram: Diagram) -> State:
    """What can change in place: the caption, each named outline, and each named box's look and last line."""
    state: State = {("caption", "text"): diagram.caption}
    for shape in (shape for shape in diagram.shapes if shape.id):
        if isinstance(shape, Box):
            state[shape.id, "data-look"], state[shape.id, "text:-1"] = shape.look.name, shape.lines[-1]
            state[shape.id, "data-focus"] = shape.data.get("focus")
        elif isinstance(shape, Lines | Region):
            state[shape.id, "d"] = svg_path(shape.polylines if isinstance(shape, Lines) else shape.polygons)
    return state
