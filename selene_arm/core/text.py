"""How itemsets, rules and numbers are written, the same everywhere."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from numbers import Real
from os.path import commonprefix
from typing import Any

from selene_arm.core.types import Item


@lru_cache(maxsize=4096)
def natural_key(item: Item) -> tuple[Any, ...]:
    """Sorts as Python does, except that the digits in a name count as a number.

    >>> sorted(["I10", "I2", "I1"], key=natural_key)
    ['I1', 'I2', 'I10']
    """
    if isinstance(item, str):
        return 1, re.sub("[0-9]+", lambda digits: digits[0].zfill(30), item), item
    return (0, item) if isinstance(item, Real) else (2, str(item))


def show_item(item: Item) -> str:
    """An Arabic or Hebrew name gets an unseen mark, or two of them would swap places round a rule's arrow."""
    name = str(item)
    if name.isascii() or {"R", "AL"}.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return name + "\N{LEFT-TO-RIGHT MARK}"


def show_items(items: Iterable[Item]) -> str:
    """The items in the order given, as for a path or a ranking."""
    return ", ".join(map(show_item, items))


def show_itemset(itemset: Iterable[Item]) -> str:
    """
    >>> show_itemset(("bread", "milk")), show_itemset(("I10", "I2"))
    ('{bread, milk}', '{I2, I10}')
    """
    return "{" + show_items(sorted(itemset, key=natural_key)) + "}"


def in_words(words: Iterable[str], most: int | None = None) -> str:
    """
    >>> in_words("a"), in_words("abc"), in_words("abcde", most=2)
    ('a', 'a, b and c', 'a, b and 3 more')
    """
    named = list(words)
    if most and len(named) > most:
        named[most:] = [f"{len(named) - most:,} more"]
    return " and ".join(filter(None, (", ".join(named[:-1]), *named[-1:])))


def did_you_mean(typed: object, known: Iterable[object]) -> str:
    """A sentence to put after another, if a known name holds what was typed, or is near it.

    >>> did_you_mean("MLIK", ["bread", "Milk"]), did_you_mean("tea", ["jam"])
    (" Did you mean 'Milk'?", '')
    """
    from difflib import get_close_matches  # slow to load, and only a mistake needs it

    text, spellings = str(typed).casefold(), {str(name).casefold(): name for name in known}
    longer = sorted((name for name in spellings if text in name), key=lambda name: (len(name), name))
    nearest = longer or get_close_matches(text, spellings, n=1, cutoff=0.5)
    return f" Did you mean {spellings[nearest[0]]!r}?" if nearest else ""


def show_rule(antecedent: Iterable[Item], consequent: Iterable[Item]) -> str:
    return f"{show_itemset(antecedent)} → {show_itemset(consequent)}"


def short(text: str, letters: int) -> str:
    return text if len(text) <= letters else f"{text[: letters - 1].rstrip()}…"


def told_apart(items: Iterable[Item], cut: Callable[[str], str]) -> dict[Item, str]:
    """Each item's name, cut. Names that would then read the same lose their common beginning instead.

    >>> list(told_apart(["tea", "organic whole milk", "organic whole wheat"], lambda t: short(t, 9)).values())
    ['tea', '…milk', '…wheat']
    """
    names = {item: str(item) for item in items}
    while True:
        twins = defaultdict(list)
        for item, name in names.items():
            twins[cut(name)].append(item)
        before = dict(names)
        for group in (group for group in twins.values() if len(group) > 1):
            common = commonprefix([names[item] for item in group])  # noqa: RUF071 (these are not paths)
            start = common.rfind(" ") + 1 or len(common)  # whole words, where there are any
            if start > 1:
                names |= {item: "…" + names[item][start:] for item in group if names[item][start:]}
        if names == before:
            return {item: show_item(cut(name)) for item, name in names.items()}


def show_number(value: float) -> str:
    """Three significant digits, without an exponent for the sizes that people meet.

    >>> [show_number(value) for value in (2 / 3, 1.25, 0.000123456, 90557.2)]
    ['0.667', '1.25', '0.000123', '90,557']
    """
    return f"{value:,.0f}" if abs(value) >= 999.5 else f"{value:.3g}"


def show_ratio(numerator: int, denominator: int) -> str:
    """The fraction as it was counted, beside its decimal.

    >>> show_ratio(2, 4)
    '2/4 = 0.5'
    """
    return f"{numerator}/{denominator} = {show_number(numerator / denominator)}"


def plural(number: int, noun: str) -> str:
    """
    >>> plural(1, "basket"), plural(1200, "basket")
    ('1 basket', '1,200 baskets')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
