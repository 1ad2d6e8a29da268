"""A view that can also be had as a picture, which is what a reader who has no kernel sees of it."""

import os
from abc import abstractmethod
from typing import TYPE_CHECKING, Any

from selene_arm.figures.diagram import Drawing, as_figure, mime_bundle
from selene_arm.widgets.still import RUN_THE_CELL, STANDALONE_VARIABLE, image_html, is_storing_lessons
from selene_arm.widgets.view import View

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class PicturedView(View):
    @abstractmethod
    def drawing(self) -> Drawing:
        """The view as it stands."""

    def picture(self) -> "Figure":
        """The view as it stands, as a matplotlib figure."""
        return as_figure(self.drawing())

    def still(self) -> Drawing:
        """The picture that stands for the view where it cannot run."""
        return self.drawing()

    def standalone_html(self, still: str = "") -> str:
        """As much of the view as works with no kernel. The `still` markup shows where nothing does."""
        return still

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        publishing = os.environ.get(STANDALONE_VARIABLE)
        if publishing and (html := self.standalone_html()):
            return {"text/html": html}, {}
        data, metadata = mime_bundle(self.still())
        if not publishing and not is_storing_lessons():
            html = self.standalone_html(RUN_THE_CELL + image_html(data))
            data, metadata = {"text/html": html, "text/plain": data["text/plain"]}, {}
        return data | self._widget_reference(), metadata
