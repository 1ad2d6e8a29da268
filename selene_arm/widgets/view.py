"""The one kind of view: an action goes in and HTML comes out, in a kernel or in a page's own Python."""

import base64
import os
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from selene_arm.widgets.assets import VIEW_SCRIPT, VIEW_STYLE
from selene_arm.widgets.still import RUN_THE_CELL, STANDALONE_VARIABLE, is_storing_lessons

SCRIPT, STYLE = VIEW_SCRIPT, VIEW_STYLE  # what a host puts in its page
Positions: TypeAlias = Mapping[str, Mapping[str, Any]]  # of the controls of a page's scenes, by their keys


class File(NamedTuple):
    name: str
    data: bytes


class Action(NamedTuple):
    act: str  # such as "check". Any that a view does not know, such as "show", changes nothing.
    value: str = ""  # of the button or the field
    field: str = ""  # the name of the one that the cursor was last in
    fields: Mapping[str, str] = {}  # what each named field holds
    edited: Mapping[str, str] = {}  # those of them that hold something other than what the view last wrote
    file: File | None = None


class Effect(NamedTuple):
    """What the page does besides repainting."""

    focus: str = ""  # the data-key or the name of the element that the cursor goes to
    download: File | None = None


class View:
    """view.js says what the markup can ask for, and elements.py writes it."""

    css = ""  # the view's own, which its host adds to the page
    needs_kernel = True
    storage_key = ""  # under which a page keeps what `saved` gives

    @abstractmethod
    def html(self) -> str:
        """The whole view. A field shows the value that is written here, with whatever was typed since."""

    def respond(self, action: Action) -> Effect | None:
        """Carry out an action."""
        return None

    def still_html(self) -> str:
        """What stands for the view where no Python answers it."""
        return RUN_THE_CELL

    def players(self) -> Sequence["View"]:
        """Those whose `html` is part of this view's."""
        return ()

    def saved(self) -> str | None:
        """What a page keeps of the view between visits, if the person has changed anything."""
        return None

    def restore(self, saved: str) -> None:
        """Come back to what `saved` gave."""

    @cached_property
    def watchers(self) -> list[Callable[[], None]]:
        """The hosts that show the view."""
        return []

    def refresh(self) -> None:
        """Repaint the view wherever it is shown, after a change that no action brought."""
        for watcher in self.watchers:
            watcher()

    def follow(self, scenes: Positions) -> None:
        """Take note of where the controls of the page's scenes stand."""
        for player in self.players():
            player.follow(scenes)

    def trim(self, html: str, scenes: Positions) -> str:
        """The markup without the data of the scenes that the page has."""
        for player in self.players():
            html = player.trim(html, scenes)
        return html

    def handle(self, message: Mapping[str, Any]) -> dict[str, Any]:
        """Answer a message from view.js. Both the message and the reply fit in JSON."""
        if "piece" in message:
            self._pieces[message["place"] :] = [base64.b64decode(message["piece"])]
            return {}
        file = None
        if "file" in message:
            file = File(message["file"], b"".join(self._pieces))
            self._pieces.clear()
        fields, scenes = message.get("fields", {}), message.get("scenes", {})
        edited = {name: fields[name] for name in message.get("edited", ())}
        action = Action(
            message["act"], message.get("value", ""), message.get("field", ""), fields, edited, file
        )
        self.follow(scenes)
        focus, download = self.respond(action) or Effect()
        reply: dict[str, Any] = {"html": self.trim(self.html(), scenes), "focus": focus}
        if download:
            reply["download"] = {"name": download.name, "data": base64.b64encode(download.data).decode()}
        return reply

    @cached_property
    def _pieces(self) -> list[bytes]:
        """Of a file that is on its way. Jupyter drops a message of over 10 MB."""
        return []

    def _repr_mimebundle_(self, **_: object) -> Any:
        still = {"text/html": self.still_html()}
        if is_storing_lessons() or os.environ.get(STANDALONE_VARIABLE):
            return still
        return still | self._widget_reference()

    def _widget_reference(self) -> dict[str, Any]:
        """The part of an output that shows the view live."""
        from selene_arm.widgets.view_widget import ViewWidget

        return ViewWidget(self).reference()
