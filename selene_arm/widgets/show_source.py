"""Shows the package's own code in a lesson, as it stands."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import dedent
from typing import Any


@dataclass(frozen=True, repr=False)
class Source:
    """Code that a notebook shows in colour."""

    code: str

    @property
    def data(self) -> str:
        """The Markdown, as IPython's own display objects give it."""
        return f"```python\n{self.code}```"

    def _repr_markdown_(self) -> str:
        return self.data

    def __repr__(self) -> str:
        return self.code


def show_source(*functions: Callable[..., Any]) -> Source:
    """The live source of these functions, without the meter round them or their docstrings' examples."""
    return Source("\n\n".join(map(_source, functions)))


def _source(function: Callable[..., Any]) -> str:
    source = dedent(inspect.getsource(function))
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef | ast.ClassDef)
    if hasattr(function, "__wrapped__"):
        source = "".join(source.splitlines(keepends=True)[definition.lineno - 1 :])
    docstring = ast.get_docstring(definition, clean=False) or ""
    if ">>>" not in docstring:
        return source
    return source.replace(docstring, docstring.partition(">>>")[0].rstrip(), 1)
