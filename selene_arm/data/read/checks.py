"""Stop at a reading that cannot be what was meant, and point out what may not be."""

import re
from collections import Counter
from itertools import filterfalse
from unicodedata import normalize

import numpy as np

from selene_arm.core.baskets import Baskets
from selene_arm.core.text import plural
from selene_arm.data.choices import AmbiguousFile, Choice, Unreadable, quoted
from selene_arm.data.read import cells
from selene_arm.data.read.build import id_columns
from selene_arm.data.read.options import Options, as_list
from selene_arm.data.read.reading import Reading
from selene_arm.data.read.table import Column, Table, names_of, without

_USUAL_ENCODINGS = ("cp1252", "cp1250", "cp1254", "cp1251", "gbk", "shift_jis", "cp949")


def check_table(table: Table) -> None:
    """Once each column has its part."""
    grid, layout = table.grid, table.options.layout
    if layout != "rows":
        check_no_overflow(table)
        if 0 < 2 * np.count_nonzero(is_short := grid.widths < table.n_labels) < len(grid):
            row = int(np.argmax(is_short))
            count = f"{plural(int(grid.widths[row]), 'cell')}, where the others have {table.n_labels}"
            table.reading.note(f"Row {grid.numbers[row]:,} has {count}. The rest are taken as blank.")
    if not table.free:
        raise ValueError(f"No column is left to hold the items of the {layout} layout.")
    for column in table.key + (table.free if layout == "long" else []):
        if rounded := [text for text in column.values if "E+" in text and re.fullmatch(cells.ROUNDED, text)]:
            problem = "a spreadsheet has rounded these long numbers, so different ones look the same"
            raise column.fault(rounded[0], f": {problem}. Export them again, as text.")


def check_no_overflow(table: Table) -> None:
    """A row with more cells than the header has its cells under the wrong names."""
    for column in without(table.used, table.ignored):
        is_index = column.position < len(table.labels or ()) and column.is_full
        if column.position >= table.n_labels and not is_index:
            row, stray = table.grid.numbers[np.argmax(column.codes > 0)], quoted(column.values, 2)
            raise Unreadable(
                f"Row {row:,} has more cells than the header's {table.n_labels}. "
                'In a text file, a cell that holds the delimiter goes in quotes: "salt, coarse".',
                Choice({"ignore": names_of([*table.ignored, column])}, f"{stray} is only a note"),
            )


def check_baskets(baskets: Baskets, table: Table, given: Options) -> None:
    reading, layout = table.reading, table.options.layout
    if not baskets.items:
        dropped = "".join(f" Dropped: {count:,} {reason}." for reason, count in reading.dropped.items())
        raise ValueError(f"There are no items when the table is read in the {layout} layout.{dropped}")
    if given.missing is None and layout in ("rows", "list") and {"-1", "-2"} <= set(baskets.items):
        raise AmbiguousFile(
            "These look like sequences, in which -1 ends an itemset and -2 a sequence.",
            Choice({"missing": ["-1", "-2"]}, "each sequence is one basket"),
            Choice({"missing": []}, "-1 and -2 are items"),
        )
    if given.layout is None and layout == "rows":
        _check_for_prices(baskets)
    if empty := int(np.count_nonzero(baskets.sizes == 0)):
        reading.note(f"{plural(empty, 'basket')} with no items {'is' if empty == 1 else 'are'} counted too.")
    _check_spellings([item for item in baskets.items if isinstance(item, str)], given, reading)
    if reading.has_cells_only and (ids := id_columns(table)):
        _check_ids(ids[0], baskets, reading)
    if layout in ("rows", "list") and not table.quantity and reading.format in ("text", "lines of text"):
        _check_unsplit(baskets, table)
    if reading.encoding and not given.encoding and not re.match("(?i)utf|ascii", reading.encoding):
        _check_encoding(baskets, reading.encoding, reading)
    if len(table) == 1 and not reading.header and given.header is None:
        reading.note("The only row is read as a basket. If it is a header, the rows under it are missing.")
    if layout == "categorical" and not (given.item or given.ignore) and table.ignored:
        keep = Choice({"layout": "categorical", "item": names_of(table.used)}, "every column holds items")
        reading.note(f"Left out, as ids, names or dates: {quoted(names_of(table.ignored))}.", keep)


def _check_ids(column: Column, baskets: Baskets, reading: Reading) -> None:
    """A word among ids such as 1, 2, 3 is the sign of a row that was typed in without its id."""
    if column.kind not in ("word", "code"):
        return
    words = [text for text in column.sample if " " in text or not any(map(str.isdigit, text))]
    if 0 < 2 * len(words) < len(column.sample) and len(words) < 3:
        example = next(text for text in column.sample if text not in words)
        problem = f', where the other rows have ids such as "{example}".'
        if not set(baskets.items).isdisjoint([words[0], *re.split(r"[\s,;|{}]+", words[0])]):
            raise column.fault(words[0], f"{problem} Write that row as the others are written.")
        reading.note(column.holds(words[0]) + problem)


def _check_spellings(texts: list[str], given: Options, reading: Reading) -> None:
    for text in sorted(cells.UNKNOWN.intersection(texts)):
        as_blank = Choice({"missing": [*as_list(given.missing), text]}, f'"{text}" means no item')
        reading.note(f'"{text}" is kept as an item.', as_blank)
    plain = [text.rstrip(".") for text in normalize("NFKC", "\0".join(texts)).casefold().split("\0")]
    if len(set(plain)) < len(texts):
        [(twice, _)] = Counter(plain).most_common(1)
        one, other, *_ = (quoted([text]) for text, key in zip(texts, plain, strict=False) if key == twice)
        reading.note(f"Spellings such as {one} and {other} are kept as different items.")


def _check_unsplit(baskets: Baskets, table: Table) -> None:
    """A line that is written with another mark than the rest becomes a basket of one strange item."""
    is_rare, known = np.bincount(baskets.codes) == 1, set(baskets.items)
    lone = np.flatnonzero(baskets.sizes == 1)
    for basket in lone[is_rare[baskets.codes[baskets.starts[lone]]]][-100:].tolist():
        text = str(baskets[basket][0])
        if re.search(r"[,;|\t]", text) or (" " in text and known.issuperset(text.split())):
            row = table.grid.numbers[np.argmax(baskets.source.basket_of_row == basket)]
            problem = "as one item. The other rows part theirs in another way"
            table.reading.note(f"Row {row:,} has {quoted([text])} {problem}.")
            return


def _check_encoding(baskets: Baskets, guess: str, reading: Reading) -> None:
    """Show an item with letters past ASCII, and what the other usual encodings make of it."""
    if text := max(filterfalse(str.isascii, map(str, baskets.items)), key=len, default=""):
        raw = text.encode(guess, errors="replace")
        others = {raw.decode(encoding, errors="replace"): encoding for encoding in reversed(_USUAL_ENCODINGS)}
        sound = [other for other in reversed(others) if other != text and "\ufffd" not in other]
        choices = [
            Choice({"encoding": others[other]}, f"it should read {quoted([other])}") for other in sound
        ]
        reading.note(f"The encoding is a guess, by which an item reads {quoted([text])}.", *choices[:3])


def _check_for_prices(baskets: Baskets) -> None:
    """A price or a date at the end of rows of different lengths is in no column that could be left out."""
    odd = [text for text in filterfalse(str.isalnum, map(str, baskets.items)) if re.search(r"\d", text)]
    figures = [text for text in odd if re.fullmatch(f"{cells.DATE}|{cells.PRICE}", text)]
    if 0 < len(figures) < len(baskets.items) and baskets.how_many_of(figures).sum() >= len(baskets) > 2:
        raise Unreadable(
            f'Dates or prices such as "{figures[0]}" stand among the items. '
            "Move them to the start of each row.",
            Choice({"layout": "rows"}, "they are items"),
        )
