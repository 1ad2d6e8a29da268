"""What counts as an item, an itemset and a basket."""

import copy
import operator
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, pairwise, repeat
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np
from numpy.typing import NDArray

from selene_arm.core.joining import one_for_each, positions_of
from selene_arm.core.source import Source, as_array, with_numbers
from selene_arm.core.tables import Handout, Table, TableDisplay
from selene_arm.core.text import did_you_mean, natural_key, plural, short, show_items
from selene_arm.core.thresholds import as_fraction, whole_number
from selene_arm.core.types import Database, Item, Itemset, Split, Threshold

if TYPE_CHECKING:
    import pandas as pd

_SHOWN = 5


def is_missing(value: object) -> bool:
    """Is this an empty cell rather than an item: None, "", NaN, NaT or pandas.NA?"""
    if isinstance(value, str):
        return not value
    equals_itself: object = value == value  # False for NaN and NaT; NA for NA
    return value is None or not (equals_itself is True or equals_itself is np.True_)


def sorted_items(values: Iterable[Any]) -> Itemset:
    """The distinct items among these values, in order, as plain Python objects."""
    try:
        distinct = set(values)
    except TypeError as error:
        raise TypeError(f"An item must be a name or a number, such as 'milk' or 7 ({error}).") from None
    if set(map(type, distinct)) == {str}:
        return tuple(sorted(distinct - {""}))
    items = [v.item() if isinstance(v, np.generic) else v for v in distinct if not is_missing(v)]
    if bool in set(map(type, items)):
        raise TypeError(
            "True and False are not items. For a one-hot table, pass a pandas DataFrame "
            "whose column names are the items."
        )
    try:
        return tuple(sorted(items))
    except TypeError:
        kinds = {type(item).__name__: item for item in sorted(items, key=repr, reverse=True)}
        examples = " and ".join(f"{item!r} ({kind})" for kind, item in sorted(kinds.items()))
        raise TypeError(
            f"Items must be of one kind so that they can be sorted, but these mix {examples}. "
            "Make them all text: [[str(item) for item in basket] for basket in db]."
        ) from None


def require_collection(items: object, role: str) -> None:
    """Refuse a lone item where several belong. Python would take a string apart into letters."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise TypeError(
            f"Each {role} is a tuple, list or set of items, but got {items!r}. "
            f"For one item, mind the comma: write ({items!r},) and not ({items!r})."
        )


def as_itemset(items: Iterable[Item], role: str = "itemset") -> Itemset:
    """Any collection of items as a sorted tuple.

    >>> as_itemset(["milk", "bread", "milk", None])
    ('bread', 'milk')
    """
    require_collection(items, role)
    return sorted_items(items)


def as_split(rule: Iterable[Iterable[Item]]) -> Split:
    """A rule as two non-empty itemsets that share no item."""
    sides = [] if isinstance(rule, str) or not isinstance(rule, Iterable) else list(rule)
    if len(sides) != 2:
        raise TypeError(f"A rule is a pair of itemsets, such as (('bread',), ('milk',)), but got {rule!r}.")
    x, y = (as_itemset(side, "side of a rule") for side in sides)
    if not x or not y:
        raise ValueError(f"Each side of a rule needs at least one item, but got {rule!r}.")
    if shared := [item for item in x if item in y]:
        raise ValueError(f"The two sides of a rule share no item, but {shared[0]!r} is on both.")
    return x, y


def are_plain(baskets: Sequence[Any]) -> bool:
    """The usual case, checked for all baskets at once: plain collections of names, or of whole numbers."""
    if not set(map(type, baskets)) <= {tuple, list, set, frozenset}:
        return False
    return set(map(type, chain.from_iterable(baskets))) in ({int}, {str})


def own_ids(db: object) -> list[Any] | None:
    """The ids that came with `db`: those of Baskets, a dictionary's keys or a Series' index."""
    if isinstance(db, Baskets):
        return db.ids.tolist() if db.has_ids else None
    if isinstance(db, Mapping):
        return list(db)
    index = getattr(db, "index", None)
    return index.tolist() if index is not None and getattr(db, "ndim", 0) == 1 else None


class Baskets(TableDisplay, Sequence[Itemset]):
    """Many baskets in three flat arrays. Basket i is `codes[starts[i]:starts[i + 1]]`.

    A code is a position in `items`, which is sorted; each basket's codes rise and do not repeat.
    `ids` is a list, or anything that `np.asarray` takes. Without it, the baskets are numbered from 1.

    >>> db = Baskets.of({"T100": ["tea", "jam"], "T200": ["tea"], "T300": ["rye"]})
    >>> db[db.sizes == 1]
    2 baskets of 2 different items (chosen by a mask)
    basket  items
    T200    tea
    T300    rye
    """

    def __init__(
        self,
        items: Itemset,
        starts: NDArray[np.int64],
        codes: NDArray[np.int32],
        ids: Any = None,
        source: Source | None = None,
    ) -> None:
        self.items = items
        self.starts = starts
        self.codes = codes
        self._ids = ids  # of all the source's baskets
        self.source = source or Source()
        self.selection: tuple[str, ...] = ()  # how these were chosen from the source's baskets, in words
        self._in_source: NDArray[np.int64] | None = None  # their positions there, if they are not all

    @staticmethod
    def of(db: Database | Mapping[Any, Iterable[Item]]) -> "Baskets":
        """Baskets from a list of baskets, or from a dictionary or Series whose keys become their ids."""
        if isinstance(db, Baskets):
            return db
        if isinstance(db, str) or hasattr(db, "columns"):
            raise TypeError("Baskets.of takes a list of baskets. For a file or a table, use read_baskets.")
        baskets: list[Any] = list(db.values() if isinstance(db, Mapping) else db)
        if not are_plain(baskets):
            baskets = [as_itemset(basket, "basket") for basket in baskets]
        code_of = defaultdict[Item, int](count().__next__)
        codes = np.fromiter(map(code_of.__getitem__, chain.from_iterable(baskets)), dtype=np.int64)
        owners = np.repeat(np.arange(len(baskets)), list(map(len, baskets)))
        return baskets_from_names(list(code_of), owners, codes, len(baskets)).with_ids_of(db)

    def with_ids_of(self, db: object) -> Self:
        """These baskets, which were made from `db`, under its keys unless they have ids already."""
        if self.has_ids or not (ids := own_ids(db)) or len(ids) != len(self):
            return self
        named = copy.copy(self)
        named._ids = ids
        return named

    def __len__(self) -> int:
        return len(self.starts) - 1

    @overload
    def __getitem__(self, index: int) -> Itemset: ...
    @overload
    def __getitem__(self, index: slice) -> list[Itemset]: ...
    @overload
    def __getitem__(self, index: Iterable[Any]) -> "Baskets": ...
    def __getitem__(self, index: int | slice | Iterable[Any]) -> "Itemset | list[Itemset] | Baskets":
        """A basket by its position, a list of them by a slice, or Baskets by a mask of True and False."""
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        if isinstance(index, Iterable):
            return self._take(np.flatnonzero(self._mask(index)), "chosen by a mask")
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"There is no basket {index} among {plural(len(self), 'basket')}.")
        i = index % len(self)
        return tuple(self.items[code] for code in self.codes[self.starts[i] : self.starts[i + 1]])

    def __iter__(self) -> Iterator[Itemset]:
        names = list(map(self.items.__getitem__, self.codes.tolist()))
        return (tuple(names[start:end]) for start, end in pairwise(self.starts.tolist()))

    @property
    def has_ids(self) -> bool:
        return self._ids is not None

    @property
    def ids(self) -> NDArray[Any]:
        """The id of each basket. A basket that came without one has its number in the source, from 1."""
        if not self.has_ids:
            return self._source_positions() + 1
        self._ids = ids = as_array(self._ids)
        return ids if self._in_source is None else ids[self._in_source]

    @property
    def sizes(self) -> NDArray[np.int64]:
        """How many items each basket holds."""
        return np.diff(self.starts)

    def how_many_of(self, items: Iterable[Item]) -> NDArray[np.int64]:
        """How many of these items each basket holds."""
        wanted = set(as_itemset(items))
        is_wanted = np.fromiter(map(wanted.__contains__, self.items), dtype=bool, count=len(self.items))
        return np.diff(np.flatnonzero(is_wanted[self.codes]).searchsorted(self.starts))

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the source's other columns, for `column` and `group_by`."""
        return tuple(self.source.columns)

    def column(self, name: str) -> NDArray[Any]:
        """Each basket's value in a column of the source, such as the day of the order."""
        if name not in self.source.columns:
            known = f"Theirs are {', '.join(map(repr, self.columns))}." if self.columns else "They have none."
            raise ValueError(f"The baskets have no column {name!r}. {known}")
        cells, owners = as_array(self.source.columns[name]), self.source.basket_of_row
        rows = np.flatnonzero(np.isin(owners, positions := self._source_positions()))
        cells, owners = cells[rows], owners[rows]
        row_of = np.zeros(positions.max(initial=0) + 1, dtype=np.int64)
        row_of[owners] = np.arange(len(cells))
        # Most cells are their basket's very value. Only the others, as a rule blanks, need a closer look.
        differ = np.frompyfunc(operator.is_not, 2, 1) if cells.dtype == object else np.not_equal
        for row in np.flatnonzero(differ(cells, cells[row_of[owners]])).tolist():
            value, cell = cells[row_of[owners[row]]], cells[row]
            if is_missing(value):
                row_of[owners[row]] = row
            elif not is_missing(cell) and cell != value:
                raise ValueError(
                    f"The column {name!r} does not have one value for each basket: basket "
                    f"{self.ids[positions == owners[row]].tolist()[0]!r} has both "
                    f"{str(cell)!r} and {str(value)!r}."
                )
        return with_numbers(cells[row_of[positions]])

    def labels(self, by: Any, role: str = "by") -> list[Any]:
        """A label for each basket: a column's name, a dictionary or Series by id, or a list in order."""
        if not isinstance(by, str):
            return one_for_each(by, self.ids.tolist(), role, has_ids=self.has_ids)
        values = self.column(by)
        return list(values.astype("datetime64[us]").tolist() if values.dtype.kind == "M" else values.tolist())

    def select(self, ids: Iterable[Any]) -> "Baskets":
        """The baskets with these ids, in the order given."""
        wanted = [ids] if isinstance(ids, str) or not isinstance(ids, Iterable) else list(ids)
        if wanted and all(isinstance(value, bool | np.bool_) for value in wanted):
            raise TypeError("select takes ids. For a mask of True and False, write baskets[mask].")
        ids = self.ids.tolist()
        place = np.array(positions_of(ids, wanted), dtype=np.int64)  # several baskets can share an id
        chosen = np.flatnonzero(place >= 0)
        if -1 in (found := positions_of(wanted, [ids[i] for i in chosen])):
            raise ValueError(f"No basket has the id {wanted[found.index(-1)]!r}. The ids start {ids[:3]}.")
        return self._take(chosen[place[chosen].argsort(kind="stable")], "chosen by id")

    def split(self, share: Threshold = 0.5, *, seed: int = 0) -> tuple["Baskets", "Baskets"]:
        """This share of the baskets, drawn at random, and the rest. A seed always gives the same parts."""
        size = round(as_fraction(share, "share") * len(self))
        if not 0 < size < len(self):
            raise ValueError(
                f"share is between 0 and 1, such as 0.7, and must leave a basket in each part, but {share} "
                f"of {plural(len(self), 'basket')} does not."
            )
        # Unlike the newer generators, RandomState promises the same numbers in every version of NumPy.
        drawn = np.random.RandomState(whole_number(seed, "seed", least=0)).permutation(len(self))
        call = f"split({share}, seed={seed})"
        return (
            self._take(np.sort(drawn[:size]), f"first part of {call}"),
            self._take(np.sort(drawn[size:]), f"second part of {call}"),
        )

    def group_by(self, by: Any) -> "Groups":
        """The baskets of each label, as `labels` finds them. Those without a label go under None."""
        members = defaultdict(list)
        for position, label in enumerate(self.labels(by)):
            members[None if is_missing(label) else label].append(position)
        name = by if isinstance(by, str) else "group"
        in_order = sorted(members, key=lambda label: (label is None, isinstance(label, str), label))
        return Groups({label: self._take(np.array(members[label]), f"{name}={label}") for label in in_order})

    def drop_items(self, items: Item | Iterable[Item]) -> "Baskets":
        """The same baskets without these items. An emptied basket stays, so N and all other counts do too.

        >>> list(Baskets.of([["coffee"], ["coffee", "cake"]]).drop_items("coffee"))
        [(), ('cake',)]
        """
        dropped = self._own(items)
        return self._renamed(dict.fromkeys(dropped), f"without {short(show_items(dropped), 200)}")

    def keep_items(self, items: Item | Iterable[Item]) -> "Baskets":
        """The same baskets with these items only. N stays."""
        kept = self._own(items)
        others = dict.fromkeys(set(self.items) - set(kept))
        return self._renamed(others, f"only {short(show_items(kept), 200)}")

    def merge_items(self, groups: Mapping[Item, Iterable[Item]]) -> "Baskets":
        """The same baskets with each group of items as one, under the group's name. N stays.

        >>> list(Baskets.of([["coffee", "tea"], ["cake", "tea"]]).merge_items({"drink": ["coffee", "tea"]}))
        [('drink',), ('cake', 'drink')]
        """
        if not isinstance(groups, Mapping) or any(isinstance(group, str) for group in groups.values()):
            raise TypeError('Give each new name with a list of its items: {"drink": ["coffee", "tea"]}.')
        names: dict[Item, Item | None] = {}
        for name, group in groups.items():
            for item in self._own(group):
                if names.setdefault(item, name) != name:
                    raise ValueError(f"{item!r} is in both {names[item]!r} and {name!r}. Leave it in one.")
        told = "; ".join(f"{item} as {name}" for item, name in names.items())
        return self._renamed(names, short(told, 200))

    def summary(self, top: int = 5) -> Handout:
        """The number of baskets and items, the density, the `top` items, and a plot of the baskets' sizes."""
        from selene_arm.core.summary import summary

        counts = np.bincount(self.codes, minlength=len(self.items))
        return summary(self.items, counts, self.sizes, whole_number(top, "top"))

    def to_frame(self, layout: str = "long") -> "pd.DataFrame":
        """A row for each item of each basket ("long"), or for each basket ("list" and "one-hot")."""
        import pandas as pd

        ids = pd.Index(self.ids, name=self.source.id_name, tupleize_cols=False).infer_objects()
        if layout == "list":
            return pd.DataFrame({"items": as_array(self)}, index=ids)
        owners = np.repeat(np.arange(len(self)), self.sizes)
        if layout == "long":
            return pd.DataFrame({self.source.id_name: ids[owners], "item": pd.Index(self.items)[self.codes]})
        if layout != "one-hot":
            raise ValueError(f'layout is "long", "list" or "one-hot", but got {layout!r}.')
        flags = np.zeros((len(self), len(self.items)), dtype=bool)
        flags[owners, self.codes] = True
        return pd.DataFrame(flags, index=ids, columns=list(self.items))

    def table(self, rows: int = _SHOWN) -> Table:
        """The first few baskets, under the size of the whole."""
        ids = self.ids[:rows]
        lines = [
            (_show_id(id_) if self.has_ids else id_, show_items(sorted(basket, key=natural_key)))
            for id_, basket in zip(ids.tolist(), self[:rows], strict=True)
        ]
        if rows < len(self) or rows == _SHOWN:  # an export of all the baskets cuts none short
            lines = [(id_, textwrap.shorten(text, 100, placeholder=" ...")) for id_, text in lines]
        caption = f"{plural(len(self), 'basket')} of {plural(len(self.items), 'different item')}"
        if self.selection:
            caption += f" ({'; '.join(self.selection)})"
        return Table((self.source.id_name, "items"), lines, caption, total=len(self))

    def _source_positions(self) -> NDArray[np.int64]:
        return np.arange(len(self)) if self._in_source is None else self._in_source

    def _own(self, items: Item | Iterable[Item]) -> Itemset:
        """An item that is in no basket is a typing mistake."""
        named = as_itemset([items] if isinstance(items, str) or not isinstance(items, Iterable) else items)
        if strangers := sorted(set(named).difference(self.items)):
            raise ValueError(f"No basket holds {strangers[0]!r}.{did_you_mean(strangers[0], self.items)}")
        return named

    def _renamed(self, names: Mapping[Item, Item | None], how: str) -> "Baskets":
        """An item whose new name is None is dropped."""
        renamed = [names.get(item, item) for item in self.items]
        owners = np.repeat(np.arange(len(self)), self.sizes)
        return self._derived(baskets_from_names(renamed, owners, self.codes, len(self)), self._in_source, how)

    def _derived(self, baskets: "Baskets", in_source: NDArray[np.int64] | None, how: str) -> "Baskets":
        baskets._ids, baskets.source = self._ids, self.source
        baskets.selection, baskets._in_source = (*self.selection, how), in_source
        return baskets

    def _mask(self, index: Iterable[Any]) -> NDArray[np.bool_]:
        if isinstance(index, np.ndarray) and index.dtype == bool and index.shape == (len(self),):
            return index
        values = index if isinstance(index, Mapping) or hasattr(index, "ndim") else list(index)
        kinds = set(map(type, values.values() if isinstance(values, Mapping) else values))
        if not kinds <= {bool, np.bool_}:
            raise TypeError(
                "Inside [ ] goes a position, or a mask with True or False for each basket. For baskets by "
                "their ids, use select(ids); for a column of the source, use column(name)."
            )
        return np.array(self.labels(values, "The mask"), dtype=bool)

    def _take(self, positions: NDArray[np.int64], how: str) -> "Baskets":
        return self._derived(baskets_at(self, positions), self._source_positions()[positions], how)


def baskets_at(baskets: Baskets, positions: NDArray[np.int64]) -> Baskets:
    """The baskets at these positions, without their ids."""
    sizes = baskets.sizes[positions]
    starts = np.concatenate([[0], sizes.cumsum()])
    codes = baskets.codes[np.repeat(baskets.starts[positions] - starts[:-1], sizes) + np.arange(starts[-1])]
    is_sold = np.bincount(codes, minlength=len(baskets.items)) > 0
    items = tuple(map(baskets.items.__getitem__, np.flatnonzero(is_sold).tolist()))
    return Baskets(items, starts, (is_sold.cumsum() - 1).astype(np.int32)[codes])


def numbered_in_order(keys: NDArray[Any]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Numbers for these small whole keys in the order in which they first occur, and where each does."""
    first = np.full(int(keys.max(initial=0)) + 1, len(keys))
    np.minimum.at(first, keys, np.arange(len(keys)))
    in_order = np.sort(first[first < len(keys)])
    return in_order.searchsorted(first)[keys], in_order


def baskets_from_names(names: Sequence[Any], numbers: NDArray[Any], codes: NDArray[Any], n: int) -> Baskets:
    """As `baskets_from_pairs`, but the names are in any order, and may repeat, be missing or go unused."""
    used = np.flatnonzero(np.bincount(codes))
    sold = list(map(names.__getitem__, used.tolist()))
    items, recoded = sorted_items(sold), np.zeros(len(names), dtype=np.int32)
    recoded[used] = list(map(dict(zip(items, count())).get, sold, repeat(-1)))
    return baskets_from_pairs(items, numbers, recoded.take(codes), n)


def baskets_from_pairs(items: Itemset, numbers: NDArray[Any], codes: NDArray[Any], n_baskets: int) -> Baskets:
    """Basket `numbers[i]` holds `items[codes[i]]`, or nothing for -1. The pairs may repeat, in any order.

    >>> list(baskets_from_pairs(("a", "b"), np.array([2, 0, 0, 0, 1]), np.array([1, 1, 0, 1, -1]), 3))
    [('a', 'b'), (), ('b',)]
    """
    keys = numbers.astype(np.int64)
    keys <<= 32
    keys |= codes
    keys.sort()
    keys = keys[keys.searchsorted(0) :]
    if (repeats := keys[1:] == keys[:-1]).any():
        keys = keys[np.append(True, ~repeats)]
    starts = keys.searchsorted(np.arange(n_baskets + 1, dtype=np.int64) << 32)
    return Baskets(items, starts, keys.astype(np.int32))


def _show_id(basket_id: object) -> str:
    return ", ".join(map(str, basket_id)) if isinstance(basket_id, tuple) else str(basket_id)


class Groups(TableDisplay, dict[Any, Baskets]):
    """A dictionary from each label to its baskets."""

    def table(self, rows: int = 24) -> Table:
        lines = [(str(label), len(part), float(part.sizes.mean())) for label, part in self.items()]
        return Table(("group", "baskets", "mean size"), lines[:rows], plural(len(self), "group"), len(self))
