"""Where a table has many readings, one thing is asked at a time: its layout, the basket, and the item."""

from selene_arm.core.text import plural
from selene_arm.data.choices import AmbiguousFile, Arguments, Choice, quoted
from selene_arm.data.read.cells import JOINER
from selene_arm.data.read.layouts import one_hot
from selene_arm.data.read.layouts.long import splits
from selene_arm.data.read.options import ASK, Options, as_list
from selene_arm.data.read.table import Column, Table, names_of, without

_LAYOUTS = {
    "long": ("each row is one item, and several rows make a basket", "7, bread, 2.10"),
    "list": ("each row is a basket, and one cell lists its items", '7, "bread, jam"'),
    "rows": ("each row is a basket, and each cell an item", "bread, jam, milk"),
    "one-hot": ("each row is a basket, and each column an item that it holds or lacks", "1, 0, 1"),
    "categorical": ("each row is a case, and each cell an item such as column=value", "female, 34, yes"),
}


def ask_if_told_to(table: Table) -> None:
    """Each answer gives all three parts, so in code it replaces the last one."""
    options, key = table.options, names_of(table.key)
    parts = {name: getattr(options, name) for name in ("layout", "basket", "item")}
    parts = {name: value for name, value in parts.items() if value is not None}
    columns = without(table.used, table.key + table.ignored)
    if options.layout == ASK:
        layouts = (
            Choice(parts | open_parts(options, layout), meaning, f"rows such as: {example}")
            for layout, (meaning, example) in _LAYOUTS.items()
        )
        raise AmbiguousFile(f"How is the table with {quoted(names_of(table.used), 4)} laid out?", *layouts)
    if ASK in as_list(options.basket):
        columns = [column for column in columns if not key or not table.key[0].decides(column.codes)]
        offers = [_offer(c, parts | {"basket": _key_with(c, table.key, columns)}) for c in columns]
        if not key:
            raise AmbiguousFile("Which column tells the basket that a row belongs to?", *offers)
        no = Choice(parts | {"basket": key}, "no", f"one basket for each {quoted(key)}")
        raise AmbiguousFile(
            f"Does another column tell apart baskets with the same {quoted(key)}?", no, *offers
        )
    if ASK in as_list(options.ignore):
        blocks = one_hot.possible(table.given(layout="one-hot", ignore=None))
        offers = [block._replace(options={"ignore": []} | block.options) for block in blocks]
        raise AmbiguousFile("Which columns are items?", *offers)
    if ASK in as_list(options.item) and columns:
        offers = [_offer(column, parts | {"item": column.name}) for column in columns]
        raise AmbiguousFile("Which column holds the items?", *offers)


def open_parts(options: Options, layout: str) -> Arguments:
    """This layout, with a question for each of its parts that the options leave open."""
    parts = {"long": ["basket", "item"], "list": ["item"], "one-hot": ["ignore"]}.get(layout, [])
    return {"layout": layout} | {part: ASK for part in parts if getattr(options, part) is None}


def _key_with(column: Column, key: list[Column], columns: list[Column]) -> list[str]:
    """Ids that come again later, or on another day, may need a further column."""
    first, others = [*key, column][0], without(columns, [column])
    is_open = (not key and not first.is_grouped) or any(splits(other, first) for other in others)
    return [*names_of([*key, column]), ASK] if is_open and len(others) > 1 else names_of([*key, column])


def _offer(column: Column, options: Arguments) -> Choice:
    texts = [column.grid.texts[code].replace(JOINER, " ").strip() for code in column.distinct[:3].tolist()]
    sample = f"{plural(len(column.distinct), 'different value')}: {quoted(texts)}"
    return Choice(options, f'"{column.name}"', sample)
