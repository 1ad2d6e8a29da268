"""A player's side in Jupyter, where each control is a synced trait."""

from collections.abc import Mapping
from typing import Any

import traitlets

from selene_arm.widgets.assets import PLAYER_SCRIPT, PLAYER_STYLE, read
from selene_arm.widgets.kernel_widget import KernelWidget, module


class SceneWidget(KernelWidget):
    _esm = module(PLAYER_SCRIPT + read("scene_widget.js"), PLAYER_STYLE)
    # These travel as text, because ipywidgets would walk through every entry at both ends.
    scene_text = traitlets.Unicode().tag(sync=True)
    deferred_text = traitlets.Unicode().tag(sync=True)

    def __init__(self, values: Mapping[str, float]) -> None:
        kinds: dict[str, Any] = {
            name: traitlets.Int if type(v) is int else traitlets.Float for name, v in values.items()
        }
        self.add_traits(**{name: kind(values[name]).tag(sync=True) for name, kind in kinds.items()})
        super().__init__()
        self.on_msg(lambda *_: self._complete())  # the browser's one message: the scene is on screen

    def _complete(self) -> None:
        raise NotImplementedError
