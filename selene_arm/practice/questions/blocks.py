"""What a question's handout holds besides tables and paragraphs: headings, pictures and answer boxes."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from urllib.parse import quote

from selene_arm.core.tables import NO_MATHS, Block, TableDisplay
from selene_arm.core.typesetting import latex_text, markdown_text
from selene_arm.figures.diagram import Diagram

_LINE_MM = 6.5  # of handwriting, as on narrow-ruled paper


@dataclass(frozen=True, repr=False)
class Heading:
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f'<h4 class="{NO_MATHS}">{escape(self.text)}</h4>'

    def to_markdown(self) -> str:
        return f"### {markdown_text(self.text)}"

    def to_latex(self) -> str:
        return rf"\subsection*{{{latex_text(self.text)}}}"


@dataclass(frozen=True, repr=False)
class Picture:
    diagram: Diagram

    def __repr__(self) -> str:
        return self.diagram.caption

    def _repr_html_(self) -> str:
        svg = self.diagram.svg("max-width:100%;height:auto;background:white")
        return f'<figure class="{NO_MATHS}" style="margin:0">{svg}</figure>'

    def to_markdown(self) -> str:
        """The picture is in the text itself, so that the handout is one file."""
        return f"![{markdown_text(self.diagram.caption)}](data:image/svg+xml,{quote(self.diagram.svg())})"

    def to_latex(self) -> str:
        return self.diagram.to_latex()


def picture(draw: Callable[[], Diagram]) -> Picture | str:
    """The diagram; or, where somebody's own data is too large for it to be legible, a sentence to say so."""
    try:
        return Picture(draw())
    except ValueError as too_large:
        return f"There is no picture. {too_large}"


def worked(record: TableDisplay, draw: Callable[[], Diagram]) -> list[Block | str]:
    """The usual worked solution: a record's tables, and a diagram."""
    return [Heading("Working"), *record.worked().parts, picture(draw)]


@dataclass(frozen=True, repr=False)
class AnswerBox:
    """A task, its marks, and room to write the answer by hand."""

    label: str
    task: str
    marks: float
    lines: int

    def __repr__(self) -> str:
        return f"{self.label}. {self.task} [{self.marks:g}]" + "\n" * self.lines

    def _repr_html_(self) -> str:
        look = "margin-top:1.5mm;padding:1mm 2mm;border:1px solid #888;break-inside:avoid"
        return (
            f'<div class="answer {NO_MATHS}" style="{look}"><span style="float:right">[{self.marks:g}]</span>'
            f"<b>{escape(self.label)}.</b> {escape(self.task)}"
            f'<p style="margin:0;height:{self.lines * _LINE_MM}mm"></p></div>'
        )

    def to_markdown(self) -> str:
        head = f"**{markdown_text(self.label)}.** {markdown_text(self.task)} \\[{self.marks:g}\\]"
        return head + "\n\n&nbsp;" * self.lines

    def to_latex(self) -> str:
        head = rf"\textbf{{{latex_text(self.label)}.}} {latex_text(self.task)}\hfill[{self.marks:g}]"
        body = rf"{head}\par\rule{{0pt}}{{{self.lines * _LINE_MM}mm}}"
        return (
            rf"\noindent\fbox{{\parbox{{\dimexpr\linewidth-2\fboxsep-2\fboxrule}}{{{body}}}}}\par\smallskip"
        )
