"""Works out what a notebook's variables hold from how they are written, without running anything."""

import ast
import operator
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from selene_arm.core.text import short
from selene_arm.practice.grading.cells import Statement, names_set_by

_BUDGET = 5_000_000  # characters of values, all told, so that `x = x + x` cannot fill the memory
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.BitOr: operator.or_,
}
_COLLECTIONS = {kind.__name__: kind for kind in (dict, list, tuple, set, frozenset)}


class Unknown(NamedTuple):
    """Stands for a value that only running the notebook would give."""

    reason: str


def values_of(statements: Iterable[Statement]) -> dict[str, list[Any]]:
    """For each variable, the values that it is given, from the top down. Adding to a value replaces it.

    >>> from selene_arm.practice.grading.cells import statements_of
    >>> values_of(statements_of("f = 'a, ' + 'b'; x = dict(F1=f); x['Lift'] = 3 / 2"))["x"]
    [{'F1': 'a, b', 'Lift': 1.5}]
    """
    reader = _Reader()
    for statement in statements:
        try:
            reader.assign(statement.tree)
        except (ValueError, TypeError, AttributeError, ArithmeticError, LookupError, RecursionError):
            why = (
                "is not a plain value, and typed answers are read without being run"
                if statement.tree
                else f"is not valid Python ({statement.fault})"
            )
            for name in names_set_by(statement):
                reader.values[name].append(
                    Unknown(f"“{short(' '.join(statement.source.split()), 300)}” {why}.")
                )
    return dict(reader.values)


class _Reader:
    def __init__(self) -> None:
        self.values: defaultdict[str, list[Any]] = defaultdict(list)
        self.budget = _BUDGET

    def assign(self, tree: ast.stmt | None) -> None:
        match tree:
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    self._set(target, self.value(value))
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                self._set(target, self.value(value))
            case ast.AugAssign(target=ast.Name(id=name) as target, op=op, value=value):
                self.values[name][-1] = self.value(ast.BinOp(target, op, value))
            case _:
                raise ValueError

    def _set(self, target: ast.expr, value: Any) -> None:
        match target:
            case ast.Name(id=name):
                self.values[name].append(value)
            case ast.Subscript(value=ast.Name(id=name) as whole, slice=key):
                self.values[name][-1] = self.value(whole) | {self.value(key): value}
            case _:
                raise ValueError

    def value(self, node: ast.expr) -> Any:
        value = self._evaluate(node)
        if (size := len(repr(value))) > self.budget:
            raise ValueError
        self.budget -= size
        return value

    def _evaluate(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=str(text)):
                return text.encode(errors="replace").decode()
            case ast.Constant(value=value):
                return value
            case ast.Name(id=name) if self.values.get(name) and type(self.values[name][-1]) is not Unknown:
                return self.values[name][-1]
            case ast.Tuple(elts=parts):
                return tuple(map(self.value, parts))
            case ast.List(elts=parts):
                return list(map(self.value, parts))
            case ast.Set(elts=parts):
                return set(map(self.value, parts))
            case ast.Dict(keys=keys, values=parts):
                entries: dict[Any, Any] = {}
                for key, part in zip(keys, parts, strict=True):
                    entries |= {self.value(key): self.value(part)} if key else self.value(part)
                return entries
            case ast.UnaryOp(op=ast.USub(), operand=inner):
                return -self.value(inner)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                sides = self.value(left), self.value(right)
                if not isinstance(op, ast.Mult) or all(isinstance(side, int | float) for side in sides):
                    return _OPERATORS[type(op)](*sides)
            case ast.Call(ast.Name(id=name), args, keywords) if all(keyword.arg for keyword in keywords):
                named = {str(keyword.arg): self.value(keyword.value) for keyword in keywords}
                return _COLLECTIONS[name](*map(self.value, args), **named)
        raise ValueError
