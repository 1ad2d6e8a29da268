"""From baskets as a user gives them to numbers, with the answers and the errors of `Baskets.of`."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Any, Final, NamedTuple

import numpy as np

from selene_arm.core.baskets import Baskets, baskets_from_names, sorted_items
from selene_arm.core.types import Item
from selene_arm.engine.jit import Int32s, Int64s
from selene_arm.engine.numbering import number_plain_items

MISSING = ""


class Encoded(NamedTuple):
    """Basket i is `numbers[starts[i]:starts[i + 1]]`, and a number is a position in `names`.

    This is `Baskets` without the sorting, which mining does not need: names and numbers are in no order,
    a basket may repeat a number, and a name may be MISSING.
    """

    names: Sequence[Item]
    starts: Int64s
    numbers: Int32s

    @property
    def n_baskets(self) -> int:
        return len(self.starts) - 1


class LazyBaskets(Baskets):
    """Encoded baskets that are sorted only if somebody looks into them."""

    def __init__(self, encoded: Encoded) -> None:
        super().__init__((), encoded.starts, encoded.numbers)
        del self.items, self.starts, self.codes  # __getattr__ makes them
        self.encoded = encoded

    def __len__(self) -> int:
        return self.encoded.n_baskets

    def __getattr__(self, name: str) -> Any:
        if name not in ("items", "starts", "codes"):
            raise AttributeError(name)
        names, starts, numbers = self.encoded
        owners = np.repeat(np.arange(len(self), dtype=np.int32), np.diff(starts))
        baskets = baskets_from_names(names, owners, numbers, len(self))
        self.items, self.starts, self.codes = baskets.items, baskets.starts, baskets.codes
        return getattr(self, name)


def encode(raw: Sequence[Any]) -> Encoded:
    if isinstance(raw, LazyBaskets):
        return raw.encoded
    if isinstance(raw, Baskets):
        layout: Final = ("C", "W")  # for any other, Numba would compile again
        starts, codes = np.require(raw.starts, np.int64, layout), np.require(raw.codes, np.int32, layout)
        return Encoded(raw.items, starts, codes)
    numbered = number_plain_items(list(raw)) or number_plain_items(_as_tuples(raw))
    if numbered:
        with suppress(TypeError):  # for mixed kinds of item, `Baskets.of` says what to do
            return _cleaned(*numbered)
    return encode(Baskets.of(raw))


def _as_tuples(raw: Sequence[Any]) -> list[Any]:
    """Sets and arrays in the form that the kernels read."""
    kinds = set(map(type, raw))
    if kinds == {np.ndarray}:
        return [basket.tolist() for basket in raw]
    return list(map(tuple, raw) if kinds <= {list, tuple, set, frozenset} else raw)


def _cleaned(values: list[Any], starts: Int64s, numbers: Int32s) -> Encoded:
    """Make items of the different values, which is far less work than cleaning each basket."""
    if set(map(type, values)) in ({str}, {int}):
        return Encoded(values, starts, numbers)
    items = sorted_items(values)
    code_of = dict(zip(items, count()))
    plain_values = (value.item() if isinstance(value, np.generic) else value for value in values)
    codes = np.array([code_of.get(value, len(items)) for value in plain_values], dtype=np.int32)
    return Encoded((*items, MISSING), starts, codes[numbers])
