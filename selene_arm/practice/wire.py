"""Plain Python values as JSON, which is all that crosses into or out of the sandbox."""

from typing import Any

from selene_arm.practice.calls import Call, Foreign

_COLLECTIONS = {kind.__name__: kind for kind in (tuple, list, set, frozenset, dict)}


def encode(value: Any) -> Any:
    """
    >>> decode(encode({("a",): [{1.5}, ..., None, 2**70]}))
    {('a',): [{1.5}, Ellipsis, None, 1180591620717411303424]}
    """
    if value is None or type(value) in (bool, float, str):
        return value
    if type(value) is int:  # Python refuses to write the longest in decimal
        return value if value.bit_length() < 64 else ["int", hex(value)]
    if value is ...:
        return ["..."]
    if isinstance(value, dict):
        return ["dict", *map(encode, value.items())]
    if type(value) in _COLLECTIONS.values():
        return [type(value).__name__, *map(encode, value)]
    return ["foreign", value.kind if isinstance(value, Foreign) else type(value).__name__]


def decode(data: Any) -> Any:
    """Raises ValueError or TypeError at anything that `encode` does not write."""
    match data:
        case None | bool() | int() | float() | str():
            return data
        case ["int", str(digits)]:
            return int(digits, 16)
        case ["..."]:
            return ...
        case ["foreign", str(kind)]:
            return Foreign(kind[:100])
        case [str(kind), *parts] if kind in _COLLECTIONS:
            return _COLLECTIONS[kind](map(decode, parts))
    raise ValueError("This is not a plain value.")


def decode_call(data: Any) -> Call:
    match decode(data):
        case (value, str(error), str(printed), bool(stopped), frozenset(called)):
            return Call(value, error[:1000], printed[:1000], stopped, frozenset(map(str, called)))
    raise ValueError("This is not a call.")
