"""The ways to name items in a filter or a target: one item, several, any of several, or a whole column."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from selene_arm.core.baskets import as_itemset
from selene_arm.core.text import did_you_mean
from selene_arm.core.types import Item, Itemset


@dataclass(frozen=True)
class AnyOf:
    """Names, of which a rule needs only one."""

    names: Itemset

    def __str__(self) -> str:
        return " or ".join(map(str, self.names))

    def items_among(self, known: Collection[Item], *, is_all: bool = True) -> Itemset:
        """The items meant. If `known` is all there are, a name that fits none is a typing mistake."""
        found: list[Item] = []
        for name in self.names:
            fitting = [name] if name in known else _of_column(name, known)
            if is_all and not fitting:
                columns = {f"{item.partition('=')[0]}=*" for item in map(str, known) if "=" in item}
                raise ValueError(f"No basket holds {name!r}.{did_you_mean(name, [*known, *sorted(columns)])}")
            found += fitting
        return as_itemset(found)


Items: TypeAlias = Item | AnyOf | Iterable[Item | AnyOf]


def any_of(*items: Item | Iterable[Item]) -> AnyOf:
    """Any one of these items, as in `rules.filter(consequent=any_of("tea", "coffee"))`.

    >>> print(any_of("tea", "coffee"))
    coffee or tea
    """
    return as_target([name for one in items for name in _listed(one)])


def as_target(items: Items) -> AnyOf:
    """All that is named, as one choice."""
    if not (names := as_itemset(name for group in requirements(items) for name in group.names)):
        raise ValueError("Name at least one item, such as 'milk', or a whole column, such as 'survived=*'.")
    return AnyOf(names)


def requirements(items: Items) -> list[AnyOf]:
    """What a filter names, as choices that must each be met."""
    given = _listed(items)
    names = as_itemset(one for one in given if not isinstance(one, AnyOf))
    return [AnyOf((name,)) for name in names] + [one for one in given if isinstance(one, AnyOf)]


def _listed(items: Items) -> list[Item | AnyOf]:
    return [items] if isinstance(items, str) or not isinstance(items, Iterable) else list(items)


def _of_column(name: Item, known: Iterable[Item]) -> list[Item]:
    """The items of a column, if the name is written as `survived=*`."""
    if not (isinstance(name, str) and name.endswith("=*")):
        return []
    return [item for item in known if str(item).startswith(name[:-1])]
