"""Each row is a case, and each cell the item column=value."""

from selene_arm.data.choices import Choice, quoted
from selene_arm.data.read.options import ASK
from selene_arm.data.read.table import FEW, Column, Table, names_of, repeat_in_a_row, without

_MEANING = "each row is a basket, and each cell an item such as column=value"


def plain(table: Table) -> list[Choice]:
    """Any table could be read so. It is, without a question, only if told or if nothing else is possible."""
    return [_reading(table, _columns(table))] if table.options.layout else []


def possible(table: Table) -> list[Choice]:
    columns, first = _columns(table), table.free[0]
    facts = table.items or [column for column in columns if not table.is_label(column)]
    kinds = {column.kind for column in facts}
    are_cases = len(facts) > 1 and (table.labels or len(kinds) > 1 or repeat_in_a_row(facts))
    if not (are_cases or "number" in kinds):
        return []
    choices = [_reading(table, columns)]
    if table.items:
        return choices
    may_be_ids = first.is_unique and first.kind == "whole" and not first.role  # or measurements
    if may_be_ids and table.free[1:]:
        if first in columns or (first.label and len(table) <= FEW):
            with_first = {"layout": "categorical", "item": names_of([first, *without(columns, [first])])}
            return [Choice(with_first, _MEANING), _reading(table, without(columns, [first]))]
    elif table.n_tallies < 2 and any(c.role == "basket" and c.is_grouped for c in columns):
        choices.append(Choice({"layout": "long", "basket": ASK, "item": ASK}, "several rows make one basket"))
    return choices


def _columns(table: Table) -> list[Column]:
    return table.items or [c for c in table.free if table.is_declared or not table.tells_rows_apart(c)]


def _reading(table: Table, items: list[Column]) -> Choice:
    meaning = _MEANING
    chosen: dict[str, object] = {"layout": "categorical"}
    if not table.items and (ignored := table.all_but(items)):
        meaning, chosen["ignore"] = f"{meaning}, except in {quoted(ignored, 3)}", ignored
    is_counted = len(items) > 2 and items[-1].role == "frequency" and items[-1].kind == "whole"
    if is_counted and not table.items and table.options.quantity is None:
        chosen["quantity"] = items[-1].name
    return Choice(chosen, meaning)
