"""Each row is a basket, and each column an item: a flag or a quantity says whether the basket holds it."""

from collections import Counter

from selene_arm.data.choices import AmbiguousFile, Choice, quoted
from selene_arm.data.read import cells, names
from selene_arm.data.read.table import Column, Table, are_packed, names_of, repeat_in_a_row, without


def plain(table: Table) -> list[Choice]:
    """Nothing but labels and flags. Numbers are never plain: they may be quantities, answers or any count."""
    block, others = _parts(table)
    if table.options.layout:
        is_settled = table.items or table.options.ignore is not None or not others
        return [_reading(table, block + others)] if is_settled else []
    if others or not _is_matrix(table, block, others):
        return []
    if not table.key and table.options.transpose is None:
        _check_direction(table, block)
    is_doubtful = _may_be_a_count(block[0]) or _may_be_a_count(block[-1]) or any(map(_are_votes, block))
    is_crosstab = table.grid.frame is not None and table.grid.frame.columns.name is not None
    is_plain = is_crosstab or (not is_doubtful and not any(column.is_amount for column in block))
    return [_reading(table, block)] if is_plain else []


def possible(table: Table) -> list[Choice]:
    block, others = _parts(table)
    if not table.options.layout:
        _check_for_a_typo(block, others)
        if not _is_matrix(table, block, others):
            return []
    has_amounts = any(column.is_amount for column in block)
    # A count that is no item would stand at one end.
    shorter = [without(block, [end]) for end in block[:1] + block[-1:] if has_amounts or _may_be_a_count(end)]
    choices = [_reading(table, items) for items in [block, block + others, *shorter] if items]
    # An item that is in every basket has no 0 to tell its quantities by.
    counts = [c for c in others if c.kind == "whole" and c.may_name_an_item]
    for n in range(1, min(len(counts), 3) + 1) if has_amounts or len(block) < 2 else ():
        item = [column.name for column in table.used if column in block + counts[-n:]]
        choices.append(Choice({"layout": "one-hot", "item": item}, f"{quoted(item, 4)} hold quantities"))
    return choices


def _reading(table: Table, columns: list[Column]) -> Choice:
    values = [column for column in columns if column.sample and not column.flags and not column.is_amount]
    meaning = f"each row is a basket, and {quoted(names_of(without(columns, values)), 4)} are its items"
    meaning += f", with column=value for {quoted(names_of(values), 3)}" if values else ""
    return Choice({"layout": "one-hot", "ignore": table.all_but(columns)}, meaning)


def _parts(table: Table) -> tuple[list[Column], list[Column]]:
    """The columns of quantities or of flags, all spelt in one way; and the others that could be items."""
    free = [c for c in table.free if table.items or not _is_beside(table, c)]
    family = [family for family, _ in Counter(c.flags for c in free if c.flags).most_common(1)]
    block = [column for column in free if column.flags in family or column.is_amount or not column.sample]
    return block, without(free, block)


def _is_beside(table: Table, column: Column) -> bool:
    if table.is_declared:
        return False
    if column.flags or column.is_amount:
        return table.is_label(column) and not column.is_amount
    if column.is_numeric and (column.role in ("money", "frequency") or column.is_total):
        return True
    if column.role == "basket" and column.kind == "whole" and not column.is_unique:
        return False  # tickets may be for sale
    are_names = column.is_unique and not any(cells.flag(text)[0] for text in column.sample[:3])
    return table.is_label(column) or (are_names and column is table.used[0] and not column.is_numeric)


def _is_matrix(table: Table, block: list[Column], others: list[Column]) -> bool:
    """Items stand side by side, and are not the places in a list of numbers."""
    if table.labels is None:
        is_numbers = table.grid.is_rectangle and not without(others, table.used[:1])
        return is_numbers and len(table) > 1 and repeat_in_a_row(block)
    if len(block) < 3 and any(column.role == "item" and column.kind != "whole" for column in others):
        return False
    if len(block) < 2:
        return bool(block) and ({column.kind for column in others} == {"whole"} or block == table.used)
    in_block = set(block)
    has_run = "+" * min(len(block), 3) in "".join("+" if c in in_block else " " for c in table.used)
    has_zeros = any(column.flags or "0" in column.values for column in block)
    return has_run and (has_zeros or not are_packed(block) or repeat_in_a_row(block))


def _may_be_a_count(column: Column) -> bool:
    return column.flags == "number" and column.role in ("quantity", "frequency", "measure")


def _are_votes(column: Column) -> bool:
    """With yes, no and unknown, a no is an answer too."""
    return len(column.sample) > 1 and not cells.UNKNOWN.isdisjoint(column.values)


def _check_for_a_typo(block: list[Column], others: list[Column]) -> None:
    """One stray word must not turn a table of flags into one of categories."""
    strays = []
    for column in others:
        odd = [text for text in column.sample[:4] if not cells.flag(text)[0]]
        is_stray = column.kind == "word" and len(odd) == 1 < len(column.sample)
        if is_stray and column.lookup([text in odd for text in column.values]).sum() == 1:
            as_blank = Choice({"missing": odd}, f'"{odd[0]}" means no')
            as_values = Choice({"layout": "categorical"}, "each cell is an item such as column=value")
            strays.append(column.fault(odd[0], ", which is no yes or no. Correct it.", as_blank, as_values))
    if strays and (len(strays) > 1 or any(column.flags for column in block)):
        raise strays[0]


def _check_direction(table: Table, block: list[Column]) -> None:
    """Names down the side may be those of items, which makes each column a basket."""
    side = table.used[0]
    stems = {names.stem(column.label) or "" for column in block}
    are_baskets = all(stem == "t" or names.role_of(stem) in names.IDS for stem in stems)
    may_be_items = are_baskets or side.role == "item" or (side.kind == "word" and side.role not in names.IDS)
    if table.labels and side not in block and side.is_unique and may_be_items:
        raise AmbiguousFile(
            "The baskets may be the rows or the columns.",
            Choice({"transpose": False}, f"each row is a basket, and {quoted(names_of(block), 3)} are items"),
            Choice({"transpose": True}, f"each column is a basket, and {quoted(side.values, 3)} are items"),
        )
