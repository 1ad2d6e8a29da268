"""Reads numbers, itemsets and rules as people write them, for exercises and exams alike.

All of the text is accounted for: what cannot be read, or can be read in two ways, is `Unreadable`.
"""

from selene_arm.core.text import show_itemset
from selene_arm.core.types import Itemset, Split
from selene_arm.practice.notation.lists import ListReader
from selene_arm.practice.notation.numbers import read_number as read_number
from selene_arm.practice.notation.values import Unreadable as Unreadable
from selene_arm.practice.notation.words import plain, vocabulary


def read_itemset(text: str, items: Itemset) -> Itemset:
    """
    >>> read_itemset("BA", ("a", "b")), read_itemset("{milk, ice cream}", ("ice", "ice cream", "milk"))
    (('a', 'b'), ('ice cream', 'milk'))
    """
    words = vocabulary(items).words(plain(text))
    if words and words[0].sign in "{(" and words[-1].sign == ")":
        words = words[1:-1]
    if not all(word.items or word.sign in ",'&" for word in words):
        raise Unreadable(f"give one itemset of the items {show_itemset(items)}.", text)
    return tuple(sorted({item for word in words for item in word.items}))


def read_rule(text: str, items: Itemset) -> Split:
    """
    >>> read_rule("ab -> c", ("a", "b", "c"))
    (('a', 'b'), ('c',))
    """
    sides = [side for rule in ListReader(items, of_rules=True).read_bare(text) for side in rule]
    if len(sides) != 2:
        raise Unreadable("give one rule, as in 'a, b -> c'.", text)
    return sides[0], sides[1]
