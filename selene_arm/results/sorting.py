"""Sorting by several keys, a few times faster than `numpy.lexsort`."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Int64s: TypeAlias = NDArray[np.int64]


def lexsort(keys: Sequence[Int64s]) -> Int64s:
    """`numpy.lexsort(keys)`, for keys that are not negative.

    NumPy sorts plain integers far faster than it finds an order. So each round packs as many bits of the keys
    as fit above an element's position, and reads the order off the low bits of the sorted numbers.
    """
    positions = np.arange(len(keys[0]), dtype=np.int64)
    position_bits = len(positions).bit_length()
    order = positions
    for digit in _digits(keys, 63 - position_bits):
        packed = digit[order] << position_bits | positions
        packed.sort()
        order = order[packed & (1 << position_bits) - 1]
    return order


def _digits(keys: Sequence[Int64s], width: int) -> Iterator[Int64s]:
    """The keys as one long number, cut into digits of `width` bits, the lowest first."""
    digit, filled = np.zeros_like(keys[0]), 0
    for key in keys:
        bits = int(key.max(initial=0)).bit_length()
        while bits:
            taken = min(bits, width - filled)
            digit |= (key & (1 << taken) - 1) << filled
            key, bits, filled = key >> taken, bits - taken, filled + taken
            if filled == width:
                yield digit
                digit, filled = np.zeros_like(digit), 0
    if filled:
        yield digit
