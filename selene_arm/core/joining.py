"""Matching what a user joins to baskets, such as labels or a mask, by the baskets' ids."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from selene_arm.core.text import plural


def _key(basket_id: Any) -> Any:
    """A file's id "17" is the 17 that pandas reads from it, or the 17.0 if the column has gaps."""
    if isinstance(basket_id, tuple):
        return tuple(map(_key, basket_id))
    return str(int(basket_id) if isinstance(basket_id, float) and basket_id.is_integer() else basket_id)


def positions_of(wanted: Sequence[Any], ids: Sequence[Any]) -> list[int]:
    """Where each wanted id stands among the ids, or -1.

    >>> positions_of([17, "T1", 5], ["T1", "17"])
    [1, 0, -1]
    """
    position = {_key(basket_id): i for i, basket_id in enumerate(ids)}
    return [position.get(_key(basket_id), -1) for basket_id in wanted]


def one_for_each(values: Any, ids: Sequence[Any], role: str, *, has_ids: bool = True) -> list[Any]:
    """A value for each basket. A dictionary or a Series is matched by id; a list is in the baskets' order.

    Baskets without ids of their own are numbered from 1, and match a Series by its order, unless
    its index is the row numbers 0, 1, 2 and so on in another order, which shows that it was sorted.

    >>> one_for_each({"T2": "winter", "T1": "summer"}, ["T1", "T2"], "seasons")
    ['summer', 'winter']
    """
    if isinstance(values, Mapping):
        return _by_id(list(values), list(values.values()), ids, role)
    index = values.index.tolist() if hasattr(values, "iloc") and values.ndim == 1 else None
    if index is not None and has_ids:
        return _by_id(index, values.tolist(), ids, role)
    if index and index != (rows := list(range(len(index)))) and set(index) == set(rows):
        raise ValueError(
            f"{role} is a Series whose index, starting {index[:3]}, shows that it was sorted, but the "
            "baskets have no ids to match it by. If it is in the baskets' order, pass its .tolist(). If "
            "not, pass its .sort_index(). To match by id, mine a Series of baskets."
        )
    is_flat = isinstance(values, Iterable) and not isinstance(values, str) and getattr(values, "ndim", 1) == 1
    listed = (values.tolist() if hasattr(values, "tolist") else list(values)) if is_flat else None
    if listed is None or len(listed) != len(ids):
        raise ValueError(
            f"{role} needs one value for each of the {len(ids):,} baskets"
            + ("" if listed is None else f", but has {len(listed):,}")
            + ". Pass a list in their order, or a dictionary or Series whose keys are their ids."
        )
    return listed


def _by_id(keys: list[Any], values: list[Any], ids: Sequence[Any], role: str) -> list[Any]:
    found = positions_of(ids, keys)
    if lost := [basket_id for basket_id, position in zip(ids, found, strict=True) if position < 0]:
        raise ValueError(
            f"{role} is matched to the baskets by id, but has nothing for {plural(len(lost), 'basket')}, "
            f"such as {lost[0]!r}. Its keys start {keys[:3]}. Index it by the baskets' ids, as with "
            "set_index, or pass a list if it is in the baskets' order."
        )
    if len(set(keys)) < len(keys):
        for key, value, last in zip(keys, values, positions_of(keys, keys), strict=True):
            if str(value) != str(values[last]):
                raise ValueError(f"{role} gives the basket {key!r} both {value!r} and {values[last]!r}.")
    return [values[position] for position in found]
