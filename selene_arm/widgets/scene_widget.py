"""A player's side in Jupyter, where each control is a synced trait."""

from typing import Any

from traitlets import Float, Int, Unicode

from selene_arm.widgets.assets import PLAYER_SCRIPT, PLAYER_STYLE, read
from selene_arm.widgets.kernel_widget import KernelWidget, module


class SceneWidget(KernelWidget):
    _esm = module(PLAYER_SCRIPT + read("scene_widget.js"), PLAYER_STYLE)
    scene: dict[str, Any]
    # These travel as text, because ipywidgets would walk through every entry at both ends.
    scene_text = Unicode().tag(sync=True)
    deferred_text = Unicode().tag(sync=True)

    def __init__(self) -> None:
        """The scene's controls are plain attributes so far, and now become traits."""
        values = {name: self.__dict__.pop(name) for name in self.scene["controls"]}
        traits = {name: Int(v) if type(v) is int else Float(v) for name, v in values.items()}
        self.add_traits(**{name: trait.tag(sync=True) for name, trait in traits.items()})
        super().__init__()
        self.on_msg(lambda *_: self._complete())  # the browser's one message: the scene is on screen

    def _complete(self) -> None:
        raise NotImplementedError
