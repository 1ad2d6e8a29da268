"""The data rows of a file in named columns, and the facts about a column that the layouts go by."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from selene_arm.core.text import did_you_mean
from selene_arm.data.choices import Choice, Unreadable, quoted
from selene_arm.data.read import cells, names
from selene_arm.data.read.grid import Grid, Ints, distinct
from selene_arm.data.read.options import ASK, Names, Options, as_list
from selene_arm.data.read.reading import Reading

FEW = 7  # so few different values are categories, such as a class or a rating
SMALL = 30  # so few rows show patterns by chance, which therefore rule out no reading
_SAMPLE = 1000  # different values, evenly spread, that tell a column's kind


class Column:
    """A column of a grid. Each fact is worked out when it is first asked for."""

    def __init__(self, grid: Grid, position: int, name: str = "", label: str = "") -> None:
        self.grid, self.position, self.name, self.label = grid, position, name, label

    def __array__(self, dtype: object = None, copy: object = None) -> Any:
        """Its cells, as `Baskets` looks them up. Those of a DataFrame keep their types."""
        if self.grid.frame is not None:
            return self.grid.frame.iloc[self.grid.numbers - 2, self.position].to_numpy()
        return np.array(self.grid.texts, dtype=object)[self.grid.column(self.position)]

    @cached_property
    def role(self) -> str:
        """What its name says of it, unless its content says otherwise."""
        role = names.role_of(self.label)
        if role not in ("item", *names.IDS) or self.flags:
            return role
        if self.kind == "date" or (self.kind == "number" and not re.search("[, ]", "".join(self.sample))):
            return "date" if self.kind == "date" else "measure"
        if role == "item" and self.position == 0 and self.is_counter:
            return "id"
        may_count = role == "id" or self.label.casefold().endswith("s")  # as "ring number" and "persons" do
        is_category = may_count and role != "item" and len(self.distinct) <= FEW and not self.is_unique
        return "" if is_category and not self.label.casefold().endswith("id") else role

    @cached_property
    def codes(self) -> Ints:
        return self.grid.column(self.position)

    @cached_property
    def _reached(self) -> tuple[Ints | None, Ints]:
        return self.grid.reaching(self.position)

    def entries(self) -> tuple[Ints, Ints]:
        """The rows in which it is filled, and their codes."""
        rows, codes = self._reached
        filled = np.flatnonzero(codes)
        return filled.astype(np.int32) if rows is None else rows[filled], codes[filled]

    @cached_property
    def distinct(self) -> Ints:
        found = distinct(self._reached[1])
        return found[found > 0]

    @cached_property
    def values(self) -> list[str]:
        return list(map(self.grid.texts.__getitem__, self.distinct.tolist()))

    @cached_property
    def sample(self) -> list[str]:
        spread = self.distinct[:: 1 + len(self.distinct) // _SAMPLE].tolist()
        return [text for code in spread if (text := self.grid.texts[code]) not in cells.NO_ENTRY]

    @cached_property
    def kind(self) -> str:
        """One of "whole", "number", "date", "code" (each value has a digit) and "word"."""
        if not self.sample or self.holds_lists or not all(map(re.compile(r"\d").search, self.sample)):
            return "word"
        whole = cells.WHOLE_ID if names.role_of(self.label) in names.IDS else cells.WHOLE
        patterns = {"whole": whole, "date": cells.DATE, "number": cells.NUMBER}
        return next((kind for kind in patterns if cells.all_match(patterns[kind], self.sample)), "code")

    @property
    def holds_lists(self) -> bool:
        return any(self.grid.texts[code].startswith(cells.JOINER) for code in self.distinct[:1].tolist())

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("whole", "number")

    @property
    def is_date(self) -> bool:
        return self.kind == "date" or (self.role == "date" and self.kind == "code" and not self.is_counter)

    @cached_property
    def n_filled(self) -> int:
        return int(np.count_nonzero(self._reached[1]))

    @property
    def is_full(self) -> bool:
        return self.n_filled == len(self.grid)

    @property
    def is_unique(self) -> bool:
        return len(self.distinct) == len(self.grid)

    @property
    def is_counter(self) -> bool:
        """Does it number the rows, as 1, 2, 3 and T100, T200, T300 do?"""
        if not self.is_unique or self.kind not in ("whole", "code") or names.role_of(self.label) == "measure":
            return False
        texts = [self.grid.texts[code] for code in self.codes[:50]]
        numbers = [int("0" + "".join(filter(str.isdecimal, text))[-15:]) for text in texts]
        return set(np.diff(numbers).tolist()) in ({1}, {100}, set())

    @cached_property
    def flags(self) -> str:
        """The family of yes and no that this column holds; "own" if a yes is its own name; else ""."""
        if len(self.distinct) > FEW or not len(self.distinct):
            return ""
        if self.values == [self.label] and not cells.flag(self.label)[0]:
            return "own"
        families = {cells.flag(text)[1] for text in self.sample}
        return families.pop() if len(families) == 1 else ""

    @cached_property
    def key(self) -> Ints:
        """The codes as basket ids. An id that stands only on the first row of its basket is filled down."""
        codes = self.codes
        if self.kind != "word" and (unknown := cells.UNKNOWN.intersection(self.values)):
            codes = np.where(np.isin(codes, [self.grid.texts.index(text) for text in unknown]), 0, codes)
        if self.codes[0] and self.n_filled == len(self.distinct) < len(codes):
            return codes[np.maximum.accumulate(np.where(codes > 0, np.arange(len(codes)), 0))]
        return codes

    @cached_property
    def is_grouped(self) -> bool:
        """Do equal values stand together, as the ids of a till's receipts do?"""
        key = self.key[self.key > 0]
        return bool(np.count_nonzero(key[1:] != key[:-1]) < len(self.distinct))

    @property
    def is_total(self) -> bool:
        return bool(self.label and re.fullmatch(cells.TOTAL, self.label))

    @property
    def may_name_an_item(self) -> bool:
        return self.role in ("", "item", "basket") and not self.is_total

    @cached_property
    def is_amount(self) -> bool:
        """Are these numbers, of which some are 0 or blank, as the quantities of an item would be?"""
        if self.flags or not self.is_numeric or not self.may_name_an_item or self.is_counter:
            return False
        return not self.is_full or not all(map(re.compile("[1-9]").search, self.values))

    def shares_values(self, others: Iterable["Column"]) -> bool:
        return any(not set(self.values).isdisjoint(other.values) for other in others)

    def n_pairs(self, other: "Column") -> int:
        """In how many ways the values of the two columns come together."""
        both = (self.key > 0) & (other.codes > 0)
        return len(distinct(self.key[both].astype(np.int64) << 32 | other.codes[both]))

    def decides(self, codes: Ints) -> bool:
        """Does each value of this column always come with the same one of these codes, blanks aside?"""
        both = (self.key > 0) & (codes > 0)
        key, codes = (self.key, codes) if both.all() else (self.key[both], codes[both])
        last = np.zeros(len(self.grid.texts), dtype=codes.dtype)
        last[key] = codes
        return bool((last.take(key) == codes).all())

    def lookup(self, results: Sequence[object] | Ints, codes: Ints | None = None) -> Ints:
        """The result for each row or given code, from one for each of `values`. A blank gives 0."""
        found = np.array(results)
        by_code = np.zeros(int(self.distinct.max(initial=0)) + 1, dtype=found.dtype if len(found) else int)
        by_code[self.distinct] = found
        return by_code.take(self.codes if codes is None else codes)

    def holds(self, text: str) -> str:
        """Where the first cell with this text is, in words."""
        row = self.grid.numbers[np.argmax(self.codes == self.grid.texts.index(text))]
        return f'Row {row:,} has {quoted([text])} under "{self.name}"'

    def fault(self, text: str, problem: str, *ways_out: Choice) -> Unreadable:
        return Unreadable(self.holds(text) + problem, *ways_out)


@dataclass(eq=False, repr=False)
class Table:
    """Columns, and the parts that the options give them. `labels` is None without a header."""

    grid: Grid
    labels: list[str] | None
    columns: list[Column]
    options: Options
    reading: Reading

    def __post_init__(self) -> None:
        self.is_declared = self.reading.format == "ARFF"  # its author meant each column to be learnt from
        self.n_labels = max((c.position + 1 for c in self.columns if c.label), default=self.grid.width)
        self.used = [column for column in self.columns if len(column.distinct)]
        self.key, self.items = self.find(self.options.basket), self.find(self.options.item)
        self.ignored, self.quantity = self.find(self.options.ignore), self.find(self.options.quantity)
        self.rest = without(self.used, self.key + self.ignored + self.quantity)
        self.free = self.items or self.rest  # to hold the items

    def __len__(self) -> int:
        return len(self.grid)

    def given(self, **options: Any) -> "Table":
        return replace(self, options=replace(self.options, **options))

    def find(self, wanted: Names | None) -> list[Column]:
        """The columns that an option names: by the exact name, the name in any case, or the number."""
        if not (texts := [str(name).strip() for name in as_list(wanted) if name != ASK]):
            return []
        known = {str(n): column for n, column in enumerate(self.columns[self.grid.n_index :], start=1)}
        known |= {c.name.casefold(): c for c in self.columns} | {c.name: c for c in self.columns}
        for name in texts:
            if name not in known and name.casefold() not in known:
                listed = names_of(self.columns)
                hint = did_you_mean(name, listed)
                raise ValueError(f'There is no column "{name}". The columns are {quoted(listed, 20)}.{hint}')
        return list(dict.fromkeys(known.get(name) or known[name.casefold()] for name in texts))

    def all_but(self, kept: list[Column]) -> list[str]:
        """What to ignore, so that these columns are left to hold the items."""
        return names_of(self.ignored + without(self.free, kept))

    @cached_property
    def is_sales(self) -> bool:
        """Do the names tell of a row for each item sold: a column of items, and an id that repeats?"""
        repeats = [c for c in self.used if c.role in names.IDS and not c.is_unique and not c.flags]
        items = [c for c in self.used if c.role == "item" and not c.flags and not c.is_numeric]
        return bool(items and repeats) and not any(c.role == "basket" and c.is_unique for c in self.used)

    @cached_property
    def n_tallies(self) -> int:
        """How many columns hold flags or quantities, as those of a one-hot table do."""
        return sum(bool(column.flags or column.is_amount) for column in self.used)

    def tells_rows_apart(self, column: Column) -> bool:
        """Its content must show that: neither its name will do, nor that its numbers all differ."""
        if column.kind == "date" or column.position < self.grid.n_index:
            return True
        if not column.is_unique or column.kind == "number" or (column.flags and column.position > 0):
            return False
        is_called_an_id = column.role in names.IDS or (self.labels is not None and not column.label)
        if 2 * sum(bool(re.fullmatch(cells.NUMBER, text)) for text in column.sample) > len(column.sample):
            return is_called_an_id or (column.is_counter and column is self.used[0] and not column.flags)
        return column.is_counter or len(self) > FEW or (is_called_an_id and column.kind == "code")

    def is_label(self, column: Column) -> bool:
        """Does this column tell which row it is, or whose, or when, rather than what it holds?"""
        is_called_so = column.role in (*names.IDS, "remark") or (column.role == "name" and column.is_unique)
        return self.tells_rows_apart(column) or (not column.flags and (is_called_so or column.is_date))


def columns_of(grid: Grid, labels: Sequence[str]) -> list[Column]:
    """Each with a name of its own. Those of a DataFrame's index stand first, and have no number."""
    columns, seen = [], Counter[str]()
    for position, label in enumerate([*labels, *[""] * (grid.width - len(labels))]):
        name = label or ("index" if position < grid.n_index else f"column {position + 1 - grid.n_index}")
        seen[name] += 1
        columns.append(Column(grid, position, f"{name} ({seen[name]})" if seen[name] > 1 else name, label))
    return columns


def names_of(columns: Iterable[Column]) -> list[str]:
    return [column.name for column in columns]


def without(columns: Iterable[Column], unwanted: Iterable[Column]) -> list[Column]:
    left_out = set(unwanted)
    return [column for column in columns if column not in left_out]


def repeat_in_a_row(columns: Sequence[Column]) -> bool:
    """Does some row hold one value twice, as answers do and the items of a basket seldom do?"""
    return any(((a.codes == b.codes) & (a.codes > 0)).any() for a, b in combinations(columns[:20], 2))


def are_packed(columns: Sequence[Column]) -> bool:
    """Do some rows end early, and none have a gap, as when each lists its items from the left?"""
    filled = np.array([column.codes > 0 for column in columns[:20]])
    return len(columns) > 1 and not columns[-1].is_full and bool((filled[:-1] >= filled[1:]).all())
