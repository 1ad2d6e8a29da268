"""The baskets of a file, with the account of how they were read."""

from dataclasses import dataclass, field
from typing import Any, SupportsInt

import numpy as np

from selene_arm.core.baskets import Baskets
from selene_arm.core.source import Source, as_arguments
from selene_arm.core.tables import NO_MATHS
from selene_arm.core.text import plural
from selene_arm.data.choices import Arguments, Choice, Prompt, Spelling, quoted
from selene_arm.data.read.grid import Grid
from selene_arm.data.read.separators import MARKS

_LAYOUTS = {
    "rows": "one basket a row, one item a cell",
    "list": "one basket a row, its items listed in one cell",
    "long": "one item a row",
    "one-hot": "one basket a row, one column an item",
    "categorical": "one basket a row, each cell an item column=value",
}
_MARKS = MARKS | {" ": "spaces", "\n": "line breaks"}


@dataclass(repr=False)
class Reading:
    """How a file was read. Each step of reading replaces some fields, and changes none in place."""

    name: str = ""
    format: str = "text"
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    header: bool = False
    columns: tuple[str, ...] = ()  # all of them
    layout: str = ""
    basket: tuple[str, ...] = ()  # the columns that tell the basket; none if each row is one
    item: tuple[str, ...] = ()  # the columns that the items come from
    unused: tuple[str, ...] = ()
    dropped: dict[str, int] = field(default_factory=dict)  # how many, by what and why
    prompts: tuple[Prompt, ...] = ()  # the notes, with their choices
    options: Arguments = field(default_factory=dict)  # with which `read_baskets` reads another file alike

    def note(self, text: str, *choices: Choice) -> None:
        self.prompts += (Prompt(text, choices),)

    def drop(self, count: SupportsInt, what: str, why: str) -> None:
        if int(count):
            reason = f"{what}s {why}"
            self.dropped = self.dropped | {reason: self.dropped.get(reason, 0) + int(count)}

    def without(self, grid: Grid, rows: Any, why: str) -> Grid:
        """The grid less these rows, given as a slice or a mask."""
        keep = np.ones(len(grid), dtype=bool)
        keep[rows] = False
        self.drop(len(grid) - np.count_nonzero(keep), "row", why)
        return grid.take(keep)

    @property
    def has_cells_only(self) -> bool:
        """Other formats themselves say what the table is, and that its first row names the columns."""
        return self.format in ("text", "workbook")

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(prompt.told(as_arguments) for prompt in self.prompts)

    def facts(self) -> list[tuple[str, str]]:
        """The account without its notes, as topics and what there is to say on each."""
        items = "all other cells" if self.unused or self.basket else "every cell"
        items = quoted(self.item, most=5) if "item" in self.options else items
        if self.layout == "list" and (mark := self.options.get("separator")) is not None:
            items += f", split at {_MARKS.get(mark, repr(mark))}" if mark else ", a character an item"
        facts = [
            ("Read", f"{self.name} ({self._format()})" if self.name else self._format()),
            ("Layout", f"{self.layout} ({_LAYOUTS[self.layout]})"),
            ("Basket", f"rows with the same {quoted(self.basket)}" if self.basket else ""),
            ("Items", items),
            ("Not used", quoted(self.unused)),
        ]
        for reason, count in self.dropped.items():
            what, why = reason.split(" ", 1)
            facts.append(("Dropped", f"{plural(count, what[:-1])} {why}"))
        return [fact for fact in facts if fact[1]]

    def told(self, spell: Spelling) -> str:
        """The whole account, with options spelt as arguments or as flags."""
        facts = self.facts() + [("Note", prompt.told(spell)) for prompt in self.prompts]
        return "\n".join(f"{topic + ':':<10}{fact}" for topic, fact in facts)

    def __repr__(self) -> str:
        return self.told(as_arguments)

    def _format(self) -> str:
        mark, of_all = self.delimiter, f" of {len(self.sheets)}" if len(self.sheets) > 1 else ""
        parts = [f"text with {_MARKS.get(mark, repr(mark))}" if mark else self.format]
        if self.encoding and self.encoding != "ascii":
            parts.append(self.encoding)
        if self.sheet is not None:
            parts.append(f'sheet "{self.sheet}"{of_all}')
        if self.has_cells_only:
            parts.append("with a header" if self.header else "no header")
        return ", ".join(parts)


class FileBaskets(Baskets):
    """Baskets that say how they were read, in their display and as `.reading`."""

    def __init__(self, baskets: Baskets, ids: Any, source: Source, reading: Reading) -> None:
        super().__init__(baskets.items, baskets.starts, baskets.codes, ids, source)
        self.reading = reading

    def __repr__(self) -> str:
        return f"{self.reading!r}\n\n{super().__repr__()}"

    def _repr_html_(self) -> str:
        from html import escape

        facts = self.reading.facts() + [("Note", note) for note in self.reading.notes]
        rows = "".join(f"<b>{topic}</b><span>{escape(fact)}</span>" for topic, fact in facts)
        style = "display:grid;grid-template-columns:max-content auto;gap:0.1em 1em;margin-bottom:0.8em"
        return f'<div class="{NO_MATHS}" style="{style}">{rows}</div>{super()._repr_html_()}'
