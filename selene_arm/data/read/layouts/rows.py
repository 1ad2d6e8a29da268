"""Each row is a basket, and each cell an item. An id, a date, a size or a price may stand beside them."""

from collections import Counter

from selene_arm.data.choices import Choice, quoted
from selene_arm.data.read import names
from selene_arm.data.read.cells import are_ids
from selene_arm.data.read.table import FEW, Column, Table, are_packed, repeat_in_a_row, without


def plain(table: Table) -> list[Choice]:
    """Columns called Item 1, Item 2; or, with no header, columns that are all alike."""
    if table.options.layout and (table.items or table.options.ignore is not None):
        return [_reading(table, table.free)]
    if slots := _slots(table):
        repeats = repeat_in_a_row(slots)
        are_named = names.role_of(names.stem(slots[0].label) or slots[0].label) == "item"
        is_plain = are_named and not (repeats and slots[0].is_numeric)  # item1, item2 may be a survey's
        has_flags = any(column.flags for column in without(table.free, slots))
        is_plain |= are_packed(slots) and not has_flags and (not repeats or slots[0].label.isdigit())
        return [_reading(table, slots)] if is_plain else []
    cuts = [] if table.labels else _cuts(table)
    return [_reading(table, cuts[0])] if len(cuts) == 1 and are_packed(cuts[0]) else []


def possible(table: Table) -> list[Choice]:
    if (slots := _slots(table)) or (table.labels and not table.options.layout):
        block = slots or _sharing_values(table)
        fits = table.options.layout or are_packed(block) or not repeat_in_a_row(block)
        return [_reading(table, block)] if block and fits else []
    first, *others = _cuts(table)
    others = [items for items in others if len(items) > 1 or items[0].kind == "whole"]
    choices = [_reading(table, items) for items in [first, *others]]
    if others and len(first) > 2 and not first[0].is_unique and not table.key:
        chosen = choices[0].options | {"basket": first[0].name}
        choices.append(Choice(chosen, f'one basket for each "{first[0].name}"'))
    return choices


def _sharing_values(table: Table) -> list[Column]:
    """Under names that say nothing: the columns that are filled from the left, or have values in common."""
    block = [c for c in table.free if not (c.flags or c.kind == "number" or table.is_label(c))]
    block = [column for column in block if column.kind != "whole"] or block
    return block if are_packed(block) else [c for c in block if c.shares_values(without(block[:20], [c]))]


def _reading(table: Table, items: list[Column]) -> Choice:
    ignored = table.all_but(items)
    cells = f"each cell but those of {quoted(ignored, 3)}" if ignored else "each cell"
    return Choice({"layout": "rows", "ignore": ignored}, f"each row is a basket, and {cells} an item")


def _slots(table: Table) -> list[Column]:
    """The columns called Item 1, Item 2 or V1, V2, and those past the end of a header such as "tid,items"."""
    free, labelled = table.free, [column for column in table.columns if column.label]
    overflow = [column for column in free if labelled and column.position > labelled[-1].position]
    for stem, count in Counter(names.stem(column.label) for column in labelled).most_common():
        if stem is not None and count > 1:
            return [column for column in free if names.stem(column.label) == stem] + overflow
    is_short = overflow and labelled[-1] in free and len(labelled) < 4 and not table.is_sales
    return [labelled[-1], *overflow] if is_short else []


def _cuts(table: Table) -> list[list[Column]]:
    """The columns that may hold the items: all, then all but those that stand apart at either side."""
    block = table.free
    if table.options.ignore is not None or table.items or len(table) < 2:
        return [block]
    outer = [column for column in block[:4] + block[-2:] if column.is_full]
    block = without(block, [c for c in outer if c.kind in ("date", "number") or c.role in names.IDS]) or block
    cuts = [block[1:] if _are_ids(block[0], block[1:]) else block]
    while len(cuts) < 4 and len(cuts[-1]) > 1 and _stands_apart(table, *cuts[-1]):
        cuts.append(cuts[-1][1:])
    *rest, last = cuts[0]
    if len(rest) > 1 and last.is_full and (are_packed(rest) or last.kind not in ("word", rest[-1].kind)):
        cuts += [items[:-1] for items in cuts if len(items) > 1]
    return cuts


def _are_ids(column: Column, rest: list[Column]) -> bool | None:
    """None if they may be ids or items."""
    firsts = column.is_unique and [column.grid.texts[code] for code in column.codes.tolist()]
    return are_ids(firsts, [text for other in rest[:20] for text in other.values]) if firsts else False


def _stands_apart(table: Table, column: Column, *rest: Column) -> bool:
    """May this column, to the left of the others, hold ids, counts or customers?"""
    may_be_ids = _are_ids(column, list(rest)) is not False
    if may_be_ids or not rest[0].is_full:
        return may_be_ids
    if column.kind == "whole":
        are_sizes = (column.lookup(list(map(float, column.values))) == table.grid.widths - 1).all()
        if are_sizes or (column is not table.used[0] and len(column.distinct) <= FEW):
            return True
    differs = column.kind != "word" and any(other.kind not in (column.kind, "whole") for other in rest[:3])
    are_names = not rest[-1].is_full and len(column.distinct) > 1 and max(map(len, column.values)) > 1
    return differs or (are_names and not (column.decides(rest[0].codes) or column.shares_values(rest[:20])))
