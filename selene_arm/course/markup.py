"""A lesson's text, code and outputs as HTML, for slides and the site."""

from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from selene_arm.widgets.still import WIDGET_VIEW


def output_html(output: Any) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return str(data["text/html"])
    if "image/svg+xml" in data:
        return str(data["image/svg+xml"])
    if "image/png" in data:
        alt = output.metadata.get("image/png", {}).get("alt", "")
        return f'<img src="data:image/png;base64,{data["image/png"]}" alt="{escape(alt)}">'
    if "text/markdown" in data:
        return markdown_html(data["text/markdown"])
    if WIDGET_VIEW in data:  # it has no picture, and its text is only its name
        return ""
    return f"<pre>{escape(data.get('text/plain') or output.get('text', ''))}</pre>"


def python_html(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))


def markdown_html(text: str) -> str:
    """A formula stays TeX, in an element of the class "math"."""

    def tex(formula: str, options: dict[str, Any]) -> str:
        return (r"\[{}\]" if options["display_mode"] else r"\({}\)").format(escape(formula))

    options = {"highlight": lambda code, language, _: python_html(code) if language == "python" else ""}
    parser = MarkdownIt("commonmark", options).enable("table").use(dollarmath_plugin, renderer=tex)
    return str(parser.render(text))
