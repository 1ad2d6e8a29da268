"""Plays a scene, and saves it as a page or as pictures."""

import json
import zlib
from collections.abc import Callable
from functools import cached_property, partial
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from selene_arm.core.files import PathName, sealed_markup, write_file, write_folder
from selene_arm.figures.diagram import Drawing, as_figure
from selene_arm.widgets.assets import PLAYER_STYLE, SCENE_ELEMENT, SCENE_SCRIPT
from selene_arm.widgets.elements import tag
from selene_arm.widgets.pictured_view import PicturedView
from selene_arm.widgets.scene import Scene
from selene_arm.widgets.view import Positions

_PICTURE_FORMATS = ("png", "svg", "pdf")
_PRINT_DPI = 144
_PAGE_HEAD = (
    '<!doctype html>\n<meta charset="utf-8"><meta name="generator" content="selene_arm">\n'
    '<meta name="viewport" content="width=device-width">'
)

if TYPE_CHECKING or find_spec("anywidget"):
    from selene_arm.widgets.scene_widget import SceneWidget as _Controls
else:  # a page's Python has no widgets
    _Controls = object


class Player(PicturedView, _Controls):
    """Plays a scene. Each control is an attribute of the same name, which in Jupyter is a synced trait.

    `draw` makes the static picture from the controls' values.
    """

    needs_kernel = False
    _revision = 0  # how often Python has set a control
    _source = Scene("")

    def __init__(self, scene: Scene, draw: Callable[[dict[str, Any]], Drawing]) -> None:
        self.play(scene, draw)
        super().__init__()

    def play(self, scene: Scene, draw: Callable[[dict[str, Any]], Drawing]) -> None:
        """Play this scene from now on. It has the same controls as the first."""
        self._source, self._draw, self.scene = scene, draw, scene.to_json()
        self.deferred_text, self.scene_text = "null", _as_text(self.scene)
        self.__dict__.pop("_data_html", None)
        for name, value in scene.values.items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name in self._source.values:
            self._revision += 1
            self.refresh()

    @property
    def values(self) -> dict[str, Any]:
        """Where each control stands."""
        return {name: getattr(self, name) for name in self._source.values}

    def follow(self, scenes: Positions) -> None:
        """Follow the controls on a page, unless Python has set one since."""
        if (position := scenes.get(self.key)) and position["revision"] >= self._revision:
            self._revision = position["revision"]
            for name in self._source.values:
                super().__setattr__(name, position["values"][name])

    def trim(self, html: str, scenes: Positions) -> str:
        return html.replace(self._data_html, "") if self.key in scenes else html

    def html(self) -> str:
        page_data = {"data_scene": True, "data_key": self.key, "data_revision": self._revision}
        return self._element(self._data_html, **page_data)

    def _element(self, content: str, **others: object) -> str:
        values = json.dumps(self.values, default=float)
        return tag(SCENE_ELEMENT, content, style="display:block", data_values=values, **others)

    @property
    def key(self) -> str:
        return f"{zlib.crc32(self._data_html.encode()):08x}"

    @cached_property
    def _data_html(self) -> str:
        self._complete()
        return self._data_so_far()

    def _data_so_far(self) -> str:
        return tag("script", f"[{self.scene_text},{self.deferred_text}]", type="application/json")

    def _complete(self) -> None:
        if self._source.slow_parts and self.deferred_text == "null":
            self.deferred_text = _as_text(self._source.deferred().to_json())

    def _widget_reference(self) -> dict[str, Any]:
        return self.reference()

    def drawing(self) -> Drawing:
        return self._draw(self.values)

    def still(self) -> Drawing:
        """The scene's telling frame, unless the controls have been moved."""
        is_moved = self.values != self._source.values
        return self._draw(self.values if is_moved else self.values | self._source.still)

    def standalone_html(self, still: str = "") -> str:
        """It needs no kernel and no network. Beside a `still`, as in a notebook, it lacks the slow parts."""
        if not still:
            self._complete()
        scene = self._element(still + self._data_so_far())
        return f'<style>{PLAYER_STYLE}</style>{scene}\n<script type="module">{SCENE_SCRIPT}</script>'

    def save_html(self, path: PathName, overwrite: bool = False) -> Path:
        """Write one page that needs no kernel and no network. It replaces only its own unedited page."""
        page = f"{_PAGE_HEAD}<title>{escape(self._source.title)}</title>\n{self.standalone_html()}"
        return write_file(path, sealed_markup(page), overwrite=overwrite)

    def save_steps(self, folder: PathName, format: str = "png", control: str | None = None) -> list[Path]:
        """Write step-01.png, step-02.png and so on: a picture for each step, or each stop of a `control`.

        The format is "png", "svg" or "pdf". Steps that were saved there before are replaced, if unedited.
        """
        stops, suffix = self._source.stops, format.lower().removeprefix(".")
        control = control or self._source.stepper or next(iter(stops), None)
        if control not in stops:
            raise ValueError(f"This view can step through {list(stops)}, but control is {control!r}.")
        if suffix not in _PICTURE_FORMATS:
            raise ValueError(f"The format is one of {', '.join(_PICTURE_FORMATS)}, but got {format!r}.")

        def save(stop: float, draft: Path) -> None:
            as_figure(self._draw(self.values | {control: stop})).savefig(draft, dpi=_PRINT_DPI)

        digits = max(2, len(str(len(stops[control]))))
        pictures = {
            f"step-{number:0{digits}}.{suffix}": partial(save, stop)
            for number, stop in enumerate(stops[control], start=1)
        }
        written = write_folder(folder, pictures, kind=f"{suffix}-steps", overwrite=True)
        return [written / name for name in pictures]


def _as_text(data: dict[str, Any]) -> str:
    # No "<" may reach a script element: an item called "</script>" would end it.
    return json.dumps(data, separators=(",", ":"), check_circular=False).replace("<", "\\u003c")
