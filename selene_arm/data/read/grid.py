"""Rows of cells, of any lengths, in which each different text is stored once."""

import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, islice, repeat
from operator import itemgetter
from struct import Struct
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from selene_arm.data.read.cells import text_of
from selene_arm.data.read.limits import check_size

Ints: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]

_BATCH = 4000  # cells; small batches stay in the cache


def distinct(values: Ints) -> Ints:
    """As `np.unique`, which is slower on whole numbers and loads more of NumPy."""
    if values.itemsize < 8 and len(values) > values.max(initial=0) // 8:
        return np.flatnonzero(np.bincount(values))
    ordered: Ints = np.sort(values)
    return ordered.compress(np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)])


def merged(values: Iterable[object], *, are_distinct: bool = False) -> tuple[list[str], Ints]:
    """The different texts, blank first, and each value's place among them. Unseen differences go."""
    given: list[Any] = list(values)
    texts = list(map(str.strip, given if set(map(type, given)) == {str} else map(text_of, given)))
    if not all(map(str.isascii, texts)):
        plain = str.maketrans("\xa0\u202f", "  ", "\u200b\ufeff")
        texts = [unicodedata.normalize("NFC", text).translate(plain).strip() for text in texts]
    if are_distinct and texts == given and "" not in texts:  # which saves hashing them all again
        return ["", *texts], np.arange(1, len(texts) + 1, dtype=np.min_scalar_type(len(texts) + 1))
    code_of = defaultdict(count(1).__next__, {"": 0})
    codes = np.fromiter(map(code_of.__getitem__, texts), np.int32, len(texts))
    return list(code_of), codes.astype(np.min_scalar_type(len(code_of)))


@dataclass(eq=False, repr=False)
class Grid:
    """The cell in row i and column j is `texts[codes[starts[i] + j * step]]`. Code 0 is a blank."""

    texts: list[str]
    codes: Ints
    starts: Ints
    widths: Ints
    numbers: Ints  # of the rows in the source, from 1
    step: int = 1
    frame: Any = None  # the DataFrame of the rows under the first, if the cells came from one
    n_index: int = 0  # how many of the first columns were its index
    holds_integers: bool = False  # without a frame: the items were whole numbers, and not text

    @staticmethod
    def of_rows(rows: Iterable[Iterable[object]]) -> "Grid":
        end = object()
        cells = chain.from_iterable(chain.from_iterable(zip(rows, repeat([end]))))
        return Grid.of_cells(iter(lambda: list(islice(cells, _BATCH)), []), end)

    @staticmethod
    def of_cells(batches: Iterable[Iterable[object]], end: object) -> "Grid":
        """The cells are those of one row after another, and `end` follows each row."""
        # Each new cell gets the next code. Codes are kept as bytes, which join faster than numbers convert.
        code_of: defaultdict[object, bytes] = defaultdict(map(Struct("i").pack, count()).__next__)
        packed = bytearray(code_of[end])
        for cells in batches:
            packed += b"".join(itemgetter(end, *cells)(code_of))[4:]
            check_size(len(packed) // 4, "cells")
            check_size(len(code_of), "different cells")
        texts, recoded = merged(islice(code_of, 1, None), are_distinct=True)
        which = np.frombuffer(packed, np.int32)
        ends = np.flatnonzero(which == 0).astype(np.int32)
        numbers = np.arange(1, len(ends), dtype=np.int32)
        return Grid(texts, np.insert(recoded, 0, 0).take(which), ends[:-1] + 1, np.diff(ends) - 1, numbers)

    @staticmethod
    def of_lines(lines: Sequence[str], separator: str) -> "Grid":
        if len(lines) < 10_000 or "pyarrow" not in sys.modules:  # it is faster, but not by its loading time
            return Grid.of_rows(line.split(separator) for line in lines)
        import pyarrow.compute as pc

        rows = pc.split_pattern(lines, separator)
        cells, ends = rows.flatten().dictionary_encode(), np.from_dlpack(rows.offsets)
        texts, recoded = merged(cells.dictionary.to_pylist(), are_distinct=True)
        which: Ints = np.from_dlpack(cells.indices)
        return Grid(texts, recoded.take(which), ends[:-1], np.diff(ends), np.arange(1, len(ends)))

    @staticmethod
    def of_columns(texts: list[str], codes: Ints, width: int) -> "Grid":
        """The codes are those of one column after another."""
        rows = np.arange(len(codes) // max(width, 1), dtype=np.int32)
        return Grid(texts, codes, rows, np.full_like(rows, width), rows + 1, step=len(rows))

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def width(self) -> int:
        return int(self.widths.max(initial=0))

    def row(self, index: int) -> list[str]:
        return [self.texts[c] for c in self.codes[self.starts[index] :: self.step][: self.widths[index]]]

    @cached_property
    def is_rectangle(self) -> bool:
        return bool((self.widths == self.width).all())

    @cached_property
    def _is_one_block(self) -> bool:
        """Is each column one stretch of `codes`?"""
        return self.is_rectangle and len(self) > 1 and bool((np.diff(self.starts) == 1).all())

    def column(self, position: int) -> Ints:
        if self._is_one_block and position < self.width:
            return self.codes[self.starts[0] + position * self.step :][: len(self)]
        codes: Ints = self.codes.take(self.starts + position * self.step, mode="clip")
        codes[self.widths <= position] = 0
        return codes

    @cached_property
    def _by_width(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.widths.astype(np.min_scalar_type(self.width)), kind="stable")
        return order.astype(np.int32), self.widths[order]

    def reaching(self, position: int) -> tuple[Ints | None, Ints]:
        """The rows that reach a column (None for all), and their codes there. Short rows cost nothing."""
        if self.is_rectangle:
            return None, self.column(position)
        order, widths = self._by_width
        rows = order[widths.searchsorted(np.int32(position), "right") :]
        return rows, self.codes[self.starts[rows] + position * self.step]

    def cells(self) -> tuple[Ints, Ints]:
        """The row and code of each filled cell."""
        rows = np.repeat(np.arange(len(self), dtype=np.int32), self.widths)
        shifts = self.starts - (self.widths.cumsum() - self.widths) * self.step
        codes = self.codes[np.repeat(shifts, self.widths) + np.arange(len(rows)) * self.step]
        return rows[codes > 0], codes[codes > 0]

    def transposed(self) -> "Grid":
        check_size(len(self) * self.width, "cells")
        codes = np.concatenate([self.column(position) for position in range(self.width)])
        rows, widths = np.arange(self.width), np.full(self.width, len(self))
        return Grid(self.texts, codes, rows * len(self), widths, rows + 1, frame=self.frame)

    def take(self, rows: Any) -> "Grid":
        if isinstance(rows, np.ndarray) and rows.dtype == bool and rows.all():
            return self
        return replace(self, starts=self.starts[rows], widths=self.widths[rows], numbers=self.numbers[rows])

    def below(self, row: int) -> "Grid":
        return self.take(slice(row + 1, None))

    def rows_like(self, cells: Sequence[str]) -> Mask:
        """Which rows hold just these cells, and then only blanks."""
        found, rest = np.zeros(len(self), dtype=bool), np.arange(len(self))
        for position in range(self.width):
            if len(rest):
                wanted = self.texts.index(cells[position]) if position < len(cells) else 0
                rest = rest[(self.take(rest) if position else self).column(position) == wanted]
        found[rest] = True
        return found

    def blanked(self, texts: Iterable[str]) -> "Grid":
        if not (unwanted := set(texts)):
            return self
        is_unwanted = np.array([text in unwanted for text in self.texts])
        return replace(self, codes=np.where(is_unwanted[self.codes], 0, self.codes))
