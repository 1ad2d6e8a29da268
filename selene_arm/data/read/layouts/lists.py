"""Each row is a basket, whose items are listed in one cell."""

from collections import Counter

from selene_arm.data.choices import Choice
from selene_arm.data.read import cells, names
from selene_arm.data.read.separators import MARKS, separators, without_quoted
from selene_arm.data.read.table import SMALL, Column, Table, without

_RARE_MARKS = (" + ", "+", " / ", "/", " - ", "-", " & ", ":")


def plain(table: Table) -> list[Choice]:
    """Real lists; or, where no id repeats, the column that is called the items, or the only one left."""
    columns, listing = _candidates(table)
    named = [column for column in columns if table.items or column.role == "item"]
    named_lists = [column for column in named or listing if column in listing]
    if given := [column for column in named_lists if table.options.separator or _are_real_lists(column)]:
        return _readings(table, given)
    keys = table.key or [c for c in table.used if c.role in names.IDS and c not in listing]
    if not all(key.is_unique for key in keys) or not table.grid.is_rectangle:
        return []
    left = [column for column in columns if column in listing or not table.is_label(column)] or columns[-1:]
    is_called_so = not table.labels or bool(keys) or left == named
    has_only_labels = is_called_so and all(column.is_unique for column in without(table.used, left))
    if len(left) == 1 and (left[0] in listing or (has_only_labels and not left[0].is_numeric)):
        return _readings(table, left)
    return _readings(table, named_lists if named else [])


def possible(table: Table) -> list[Choice]:
    columns, listing = _candidates(table)
    has_ids = not table.is_sales and any(column.is_unique for column in table.used)
    named = [column for column in columns if column.role == "item" and has_ids and not column.flags]
    is_last_resort = table.options.layout or (len(columns) == 1 and columns[0].role in ("", "item"))
    return _readings(table, listing or named or (columns if is_last_resort else []))


def may_be_lists(column: Column) -> bool:
    """In a table of sales, a comma in a few names, such as "salt, coarse", makes no list."""
    texts = set(column.sample)
    for mark in _marks(column):
        lists = [set(cells.pieces(text, mark)) for text in texts if mark in text and '"' not in text]
        if 3 * len(lists) > len(texts) or any(len(items) > 1 and items <= texts for items in lists):
            return True
    return False


def _readings(table: Table, columns: list[Column]) -> list[Choice]:
    choices = []
    for column in columns:
        marks = _marks(column) if table.options.separator is None else [table.options.separator]
        rare = [mark for mark in _RARE_MARKS if not marks and _recombine(column, mark)]
        for mark in marks or [*rare[:1], *separators(column.sample)]:
            meaning = f'each row is a basket, and "{column.name}" lists its items'
            chosen = {"layout": "list", "item": table.options.item or column.name, "separator": mark}
            choices.append(Choice(chosen, f"{meaning} between {MARKS.get(mark, repr(mark))}"))
    return choices


def _candidates(table: Table) -> tuple[list[Column], list[Column]]:
    """The columns that may hold the items, and those of them whose cells are lists."""
    others = [column for column in table.free if column.role not in ("remark", "money", "quantity")]
    columns = table.items or [column for column in others if not (column.is_date or column.is_counter)]
    return columns, [column for column in columns if _is_listing(table, column)]


def _is_listing(table: Table, column: Column) -> bool:
    if table.is_sales and column.role != "item" and not table.options.layout:
        return False  # such as a dish's side orders
    if table.options.separator and not _are_real_lists(column):
        return any(table.options.separator in text and len(text) > 1 for text in column.sample)
    if not (marks := _marks(column)) or column.role == "item":
        return bool(marks)
    if column.is_numeric:  # "1,2" is a number, unless there are too few rows for a longer list to show
        return len(table) < 10
    return not table.is_label(column) or len(table) < SMALL or _recombine(column, marks[0])


def _are_real_lists(column: Column) -> bool:
    return column.holds_lists or (bool(column.sample) and cells.all_match(cells.BRACKETED, column.sample))


def _marks(column: Column) -> list[str]:
    """The usual marks at which the cells come apart."""
    text = without_quoted("\0".join(column.sample))
    if " " in text and text.replace(" ", "").replace("\0", "").isdecimal():
        return [" "]
    marks = [mark for mark in (*MARKS, "\n") if mark in text and not text.startswith(cells.JOINER)]
    marks = [mark for mark in marks if len(marks) > 1 and _recombine(column, mark)] or marks
    return [","] if not marks and _are_real_lists(column) else marks


def _recombine(column: Column, mark: str) -> bool:
    """Items turn up in several different cells, whereas the parts of people's names seldom do."""
    parts = [{part.strip() for part in text.split(mark)} - {""} for text in column.sample]
    uses = Counter(part for cell in parts for part in cell)
    listed = [uses[part] > 1 for cell in parts if len(cell) > 1 for part in cell]
    return 2 * sum(listed) > len(listed)
