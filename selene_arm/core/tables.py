"""A small table that shows in a notebook and in a terminal, and goes into handouts as Markdown or LaTeX."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import TYPE_CHECKING, Protocol

from selene_arm.core import typesetting
from selene_arm.core.text import plural, show_number

if TYPE_CHECKING:
    import pandas as pd

# Notebooks typeset whatever stands between two $ signs, except inside these classes.
NO_MATHS = "mathjax_ignore tex2jax_ignore"


def _show_cell(cell: object) -> str:
    if cell is None:
        return "–"
    if isinstance(cell, Integral) and not isinstance(cell, bool):
        return f"{cell:,}"
    return show_number(cell) if isinstance(cell, float) else str(cell)


@dataclass(frozen=True, repr=False)
class Table:
    """Rows under a header. `total` is the number of rows there are, when only the first are given.

    >>> Table(("item", "count"), [("milk", 4)], "Sales", total=3)
    Sales
    item  count
    milk      4
    ... and 2 more rows
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    caption: str = ""
    total: int = 0

    def _footer(self) -> str:
        hidden = self.total - len(self.rows)
        return f"... and {plural(hidden, 'more row')}" if hidden > 0 else ""

    def _numeric_columns(self) -> list[bool]:
        return [any(isinstance(row[i], Real) for row in self.rows) for i in range(len(self.columns))]

    def _cells(self) -> list[list[str]]:
        """The header and the rows as text; nothing for an empty table, whose caption says it all."""
        return [list(map(_show_cell, row)) for row in (self.columns, *self.rows)] if self.rows else []

    def __repr__(self) -> str:
        cells, numeric = self._cells(), self._numeric_columns()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = [
            "  ".join(
                cell.rjust(width) if right else cell.ljust(width)
                for cell, width, right in zip(row, widths, numeric, strict=True)
            ).rstrip()
            for row in cells
        ]
        return "\n".join(filter(None, [self.caption, *lines, self._footer()]))

    def _repr_html_(self) -> str:
        from html import escape  # slow to load, and a script has no use for it

        sides = ["right" if numeric else "left" for numeric in self._numeric_columns()]

        def html_row(tag: str, row: list[str]) -> str:
            cells = (
                f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
                for cell, side in zip(row, sides, strict=True)
            )
            return f"<tr>{''.join(cells)}</tr>"

        parts = [f"<p>{escape(self.caption)}</p>" if self.caption else ""]
        if cells := self._cells():
            body = "".join(html_row("td", row) for row in cells[1:])
            parts.append(
                f'<table style="margin-left:0;font-size:inherit"><thead>{html_row("th", cells[0])}</thead>'
                f"<tbody>{body}</tbody></table>"
            )
        if footer := self._footer():
            parts.append(f"<p>{footer}</p>")
        return f'<div class="{NO_MATHS}">{"".join(parts)}</div>'

    def to_markdown(self) -> str:
        cells = self._cells()
        grid = typesetting.markdown_grid(cells, self._numeric_columns()) if cells else ""
        return "\n\n".join(filter(None, [typesetting.markdown_text(self.caption), grid, self._footer()]))

    def to_latex(self, document: bool = False) -> str:
        """LaTeX to paste in, which needs no package. With `document`, a whole file."""
        cells, caption = self._cells(), typesetting.latex_text(self.caption)
        parts = [
            rf"\noindent {caption}\par\nopagebreak\smallskip" if caption else "",
            typesetting.latex_grid(cells, self._numeric_columns()) if cells else "",
            rf"\par\noindent {footer}" if (footer := self._footer()) else "",
            r"\par\bigskip",
        ]
        body = "\n".join(filter(None, parts))
        return typesetting.latex_document(body) if document else body

    def to_frame(self) -> "pd.DataFrame":
        """The rows as a DataFrame, with numbers unrounded."""
        import pandas as pd

        return pd.DataFrame(list(self.rows), columns=list(self.columns))


class Block(Protocol):
    """What a handout is made of: a table, or anything else that can be written in the same ways."""

    def _repr_html_(self) -> str: ...
    def to_markdown(self) -> str: ...
    def to_latex(self) -> str: ...


@dataclass(frozen=True, repr=False)
class Handout:
    """Tables, paragraphs and other blocks, one under another."""

    parts: Sequence[Block | str]

    def _blocks(self) -> list[Block]:
        """A paragraph is a caption with no rows under it."""
        return [Table((), [], part) if isinstance(part, str) else part for part in self.parts]

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self._blocks()))

    def _repr_html_(self) -> str:
        return "".join(block._repr_html_() for block in self._blocks())

    def to_markdown(self) -> str:
        return "\n\n".join(block.to_markdown() for block in self._blocks())

    def to_latex(self, document: bool = False) -> str:
        body = "\n\n".join(block.to_latex() for block in self._blocks())
        return typesetting.latex_document(body) if document else body


class TableDisplay(ABC):
    """Shows an object as its `table()`, and exports it as its `worked()` answer."""

    @abstractmethod
    def table(self) -> Table: ...

    def whole_table(self) -> Table:
        """The table with every row, where `table(rows=...)` shows only the first."""
        table: Callable[..., Table] = self.table
        shown = table()
        return table(rows=shown.total) if shown.total > len(shown.rows) else shown

    def worked(self) -> Handout:
        """Everything that a worked answer shows. A record with several tables lists them here."""
        return Handout([self.whole_table()])

    def to_markdown(self) -> str:
        return self.worked().to_markdown()

    def to_latex(self, document: bool = False) -> str:
        """LaTeX to paste in, which needs no package. With `document`, a whole file."""
        return self.worked().to_latex(document)

    def to_frame(self) -> "pd.DataFrame":
        return self.whole_table().to_frame()

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()
