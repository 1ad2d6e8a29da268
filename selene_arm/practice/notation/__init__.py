"""Reads numbers, itemsets and rules as people write them, for exercises and exams alike.

All of the text is accounted for: what cannot be read, or can be read in two ways, is `Unreadable`.
The functions here also take Python values, and an answer with no figures in it.
"""

from collections.abc import Iterable
from typing import Any

from selene_arm.core.text import show_itemset
from selene_arm.core.types import Itemset, Split
from selene_arm.practice.notation.lists import ListReader
from selene_arm.practice.notation.numbers import read_number as read_number
from selene_arm.practice.notation.values import Unreadable as Unreadable
from selene_arm.practice.notation.words import plain, vocabulary


def read_itemset(answer: Any, items: Itemset) -> Itemset:
    """One itemset, from text, from one item, or from any collection of items.

    >>> read_itemset("BA", ("a", "b")), read_itemset("{milk, ice cream}", ("ice", "ice cream", "milk"))
    (('a', 'b'), ('ice cream', 'milk'))
    """
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        named = [item for part in answer for item in read_itemset(part, items)]
    else:
        words = vocabulary(items).words(plain(str(answer)))
        if words and words[0].sign in "{(" and words[-1].sign == ")":
            words = words[1:-1]
        if answer is None or not all(word.items or word.sign in ",'&" for word in words):
            raise Unreadable(f"give one itemset of the items {show_itemset(items)}.", answer)
        named = [item for word in words for item in word.items]
    return tuple(sorted(set(named), key=items.index))


def read_rule(answer: Any, items: Itemset) -> Split:
    """One rule, as text or as its two sides.

    >>> read_rule("ab -> c", ("a", "b", "c")) == read_rule(({"b", "a"}, ["c"]), ("a", "b", "c"))
    True
    """
    if isinstance(answer, str):
        sides = [side for rule in ListReader(items, of_rules=True).read_bare(answer) for side in rule]
    else:
        sides = [read_itemset(side, items) for side in answer] if isinstance(answer, Iterable) else []
    if len(sides) != 2:
        raise Unreadable("write a rule as 'a, b -> c' or as (('a', 'b'), ('c',)).", answer)
    return sides[0], sides[1]
