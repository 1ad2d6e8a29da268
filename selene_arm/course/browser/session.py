"""The host of a page's cells and views. Each request is JSON, and each reply holds HTML to put in place."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any, NamedTuple, TypeAlias

from selene_arm.course.browser.cells import Cells, Source
from selene_arm.course.browser.interact import Interaction
from selene_arm.course.browser.outputs import Outputs, error_html
from selene_arm.practice.tutor.record import Record, use_record
from selene_arm.widgets.elements import tag
from selene_arm.widgets.view import View

Reply: TypeAlias = dict[str, Any]
Sources: TypeAlias = Sequence[Sequence[Any]]  # each cell as a Source, from the top of the lesson

# The libraries that a browser's Python lacks, as a page names them.
LACKING = {
    "dask": "Dask",
    "matplotlib": "matplotlib",
    "networkx": "NetworkX",
    "pandas": "pandas",
    "numba": "the compiled miner",
    "scipy": "SciPy",
    "pyarrow": "pyarrow",
    "anywidget": "Jupyter's widgets",
    "traitlets": "Jupyter's widgets",
    "IPython": "IPython",
}


class _OnPage(NamedTuple):
    view: View
    made_by: list[Source]


class Session:
    """The Python behind one page. `report` is told what a long request is doing."""

    def __init__(self, report: Callable[[str], object] = lambda text: None) -> None:
        self._lesson, self._report = Cells(), report
        self._record = use_record(Record(place="in this browser"))
        self._views: dict[str, _OnPage] = {}
        self._to_repaint: set[str] = set()
        self._scenes: Mapping[str, Any] = {}
        self._sliders: dict[str, object] = {}  # as the lesson's cells last saw them

    def answer(self, request: str) -> str:
        """A request names a method and gives its arguments. It also brings the learner's work and record,
        and says where each view's sliders stand. The reply says what to keep, and repaints changed views.
        """
        arguments, record = json.loads(request), self._record
        method, self._scenes = getattr(self, arguments.pop("method")), arguments.pop("scenes", {})
        record.kept, record.work = arguments.pop("record", ""), arguments.pop("work", {})
        record.added, record.changed = "", {}
        try:
            reply = method(**arguments)
        except BaseException as error:
            reply = {"problem": error_html(error)}
        repainted = {name: self._views[name].view.html() for name in self._to_repaint & self._views.keys()}
        self._to_repaint.clear()
        return json.dumps(reply | {"views": repainted, "recorded": record.added, "changed": record.changed})

    def get_ready(self, above: Sources) -> Reply:
        """Run the cells above one that the learner has begun to edit."""
        if above:
            self._catch_up(self._lesson, [Source(*cell) for cell in above])
            self._lesson.take_checkpoint()
        return {}

    def run(self, cells: Sources, ending: str = "", is_once: bool = False) -> Reply:
        """Run the last of these cells. If an exercise does not end in a check, it gets this `ending`."""
        *above, own = (Source(*cell) for cell in cells)
        if own.is_alone:
            self._lesson.forget_from(own.cell)  # or the cells below would name the view that it made before
        lesson = Cells() if own.is_alone else self._lesson
        self._catch_up(lesson, above)
        if not is_once:  # the cell that is being worked on is likely to be run again
            lesson.take_checkpoint()
        outputs = lesson.run(own, Outputs())
        *earlier, (_, error) = lesson.ran
        if ending and not error and not own.code.rstrip().rpartition("\n")[2].startswith("arm.check("):
            lesson.run(Source("check", ending), outputs)
            error = lesson.ran[-1].error
        if lacks := _lacks(error):
            return {"lacks": lacks, "html": lacking_html("This", lacks)}
        for name, view in _named(own.cell, outputs):
            self._host(name, view, [*above, own])
        names = {id(view): name for name, view in _named(own.cell, outputs)}
        html = outputs.html(lambda view: _view_html(names[id(view)], view))
        self._to_repaint -= set(names.values())
        failed = [(ran.source.cell, ran.error) for ran in earlier if ran.error and not _lacks(ran.error)]
        return {
            "html": html + (error_html(error) if error else ""),
            "problem": _failed_above_html(*failed[0]) if failed else "",
            "has_failed": error is not None,
        }

    def act(self, cells: Sources, name: str, message: Mapping[str, Any]) -> Reply:
        """Pass a message to a view of the last of these cells."""
        if name not in self._views:  # the build drew it, or Python has been stopped since
            self.run(cells)
        if name not in self._views:
            return {"view": {"error": "This view's cell no longer makes it. Press Run, to see why."}}
        view, made_by = self._views[name]
        if isinstance(view, Interaction):  # its function reads the lesson's variables
            self._catch_up(self._lesson, made_by)
        reply = view.handle(message)
        if self._lesson.names_of(view):  # a cell below may have read it as it was
            self._lesson.forget_below(cells[-1][0])
        if view.storage_key and (saved := view.saved()) != self._record.draft(view.storage_key):
            self._record.keep(view.storage_key, saved)
        self._to_repaint.discard(name)
        return {"view": reply}

    def _catch_up(self, lesson: Cells, above: list[Source]) -> None:
        for name, (view, made_by) in self._views.items():
            sliders = [scene["values"] for scene in self._scenes.get(name, {}).values()]
            if lesson.names_of(view) and sliders != self._sliders.get(name, []):
                self._sliders[name] = sliders
                view.follow(self._scenes.get(name, {}))
                lesson.forget_below(made_by[-1].cell)
        for outputs in lesson.catch_up(above):
            done = above[: len(lesson.ran)]
            made_by = done[-1:] if done[-1].is_alone else done
            self._report(f"Running the cells above: {len(done)} of {len(above)} done…")
            self._record.added, self._record.changed = "", {}  # the learner did not ask for these checks
            # Where a later cell can name a view, it must get the one that is on the page.
            for name, view in _named(made_by[-1].cell, outputs):
                variables = lesson.names_of(view)
                if variables and (name not in self._views or self._views[name].made_by != made_by):
                    self._host(name, view, made_by)
                    self._to_repaint.add(name)
                if variables:
                    self._views[name].view.follow(self._scenes.get(name, {}))
                    lesson.names |= dict.fromkeys(variables, self._views[name].view)
                    lesson.take_checkpoint()

    def _host(self, name: str, view: View, made_by: list[Source]) -> None:
        self._views[name] = _OnPage(view, made_by)
        if (saved := self._record.draft(view.storage_key)) is not None:
            view.restore(saved)
        for watchers in (view.watchers, *(player.watchers for player in view.players())):
            watchers.append(partial(self._to_repaint.add, name))


def _named(cell: str, outputs: Outputs) -> list[tuple[str, View]]:
    return [(f"{cell}/{place}", view) for place, view in enumerate(outputs.views())]


def _view_html(name: str, view: View) -> str:
    style = tag("style", view.css) if view.css else ""
    keep = view.storage_key or None
    return style + tag("div", view.html(), class_="arm-view", data_view=name, data_keep=keep)


def _lacks(error: BaseException | None) -> str | None:
    return LACKING.get(str(error.name).partition(".")[0]) if isinstance(error, ModuleNotFoundError) else None


def _failed_above_html(cell: str, error: BaseException) -> str:
    link = tag("a", "A cell above", href=f"#{cell}")
    return f"<p>{link} stops with this error, so this one ran without the rest of it.</p>{error_html(error)}"


def lacking_html(subject: str, lacks: str) -> str:
    return (
        f'<p class="note">{subject} needs {escape(lacks)}, which this site\'s Python does not have. '
        'It works in <a href="index.html#on-your-own-computer">the installed course</a>.</p>'
    )
