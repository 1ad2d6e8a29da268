"""Reads a list of itemsets or rules. The patterns are over the signs of words.py.

A list keeps to one style of parting its items and its entries. Every style is tried. The text is understood
if just one reading has no entry twice and the sizes that were asked for. Braces allow any other size.
"""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from selene_arm.core.text import show_items, show_itemset, show_rule
from selene_arm.core.types import Itemset
from selene_arm.practice.notation.layout import sections
from selene_arm.practice.notation.numbers import read_number
from selene_arm.practice.notation.values import Figure, Figures, Unreadable
from selene_arm.practice.notation.words import (
    MEASURES,
    Word,
    cut,
    depths,
    is_nothing,
    plain,
    signs_of,
    vocabulary,
)

NO_FIGURES = "no numbers are asked for here, so leave them out."
_ITEM = "[isd]"
_JOINED = "[isdrD](?:&[isdrD])*"  # a, ab or a ∧ b
_BRACKETED = rf"[{{(](?:{_ITEM}(?:[,']{_ITEM})+|{_ITEM}{{2,}}|{_JOINED})?\)|0"
_VALUE = "[ndDw](?:=[ndDw])*u?"
_FIGURE = re.compile(rf"(?P<name>[ms]*)[:=]?(?P<value>{_VALUE})")

_figure = lru_cache(maxsize=256)(read_number)  # a list has the same few counts again and again


class Entry(NamedTuple):
    value: tuple[Itemset, ...]  # one for an itemset, two for a rule
    figures: Figures = ()
    reason: str = ""  # such as "(cd is not frequent)"


class _Style(NamedTuple):
    glue: str | None  # what stands between the items of an itemset that has no brackets
    gap: str  # and between the entries


_COMMAS = _Style("[,']", ";")
_STYLES = (_COMMAS, _Style("", "[;,']"), _Style("'", "[;,]"), _Style("'", ""))
_ANY_GAP = _Style(None, "[;,']?")  # where no other style fits, as in "ab ac, bc"


@cache
def _figures_pattern(of_rule: bool) -> re.Pattern[str]:
    """A numeral that could be items is a figure only after a sign, a name or a closing bracket."""
    named = rf"(?:m+[:=]?|s=){_VALUE}" if of_rule else rf"m+[:=]?{_VALUE}"
    bracketed = rf"\((?:{named}|(?=n){_VALUE})(?:[,']?{named}|[,';]{_VALUE})*\)"
    return re.compile(rf"(?:(?:[:=-]|(?=n)|(?<=\))){_VALUE})?(?:[,']?{named}|{bracketed})*")


@cache
def _sides_pattern(glue: str | None, of_rules: bool) -> re.Pattern[str]:
    bare = _JOINED if glue is None else f"{_ITEM}(?:{glue}{_ITEM})+|{_JOINED}"
    # Commas may part both items and rules, so long as only one stands between two arrows.
    right = f"{_JOINED}(?=[,']{_JOINED}>)|(?:{bare})(?![isdrD,'&]*>)" if glue == _COMMAS.glue else bare
    return re.compile(
        f"({_BRACKETED}|{bare})>({_BRACKETED}|{right})" if of_rules else f"({_BRACKETED}|{bare})"
    )


def figures_of(words: Sequence[Word], of_rule: bool) -> Figures:
    """A rule's one unnamed figure is its confidence. Two are its support and confidence, as Han has them."""
    named, unnamed = [], []
    for figure in _FIGURE.finditer(signs_of(words)):
        number = _figure([word for word in words[slice(*figure.span("value"))] if word.sign != "u"][-1].text)
        if figure["name"]:
            named.append(Figure(MEASURES[words[figure.start()].text.casefold().replace("_", "")], number))
        else:
            unnamed.append(number)
    meant = ["support", "confidence"][-len(unnamed) :] if of_rule else ["support"] * len(unnamed)
    figures = (*named, *map(Figure, meant, unnamed))
    # A share of all the baskets is never above the confidence, and that is never above 1.
    is_not_hans = of_rule and len(unnamed) > 1 and not unnamed[0].value % 1 <= unnamed[1].value <= 1
    if len(unnamed) > len(meant) or is_not_hans or (not of_rule and any(m != "support" for m, _ in named)):
        raise Unreadable("it is not clear what each number is.", " ".join(word.text for word in words))
    return figures


def read_figures(text: str, of_rule: bool) -> Figures:
    """What stands beside one entry.

    >>> [(measure, str(number)) for measure, number in read_figures("40%, 2/3", of_rule=True)]
    [('support', '40%'), ('confidence', '2/3')]
    """
    words = vocabulary(()).words(plain(text))
    if not any(map(_figures_pattern(of_rule).fullmatch, (signs_of(words), f"({signs_of(words)})"))):
        raise Unreadable("give a number, such as 3, 0.67, 2/3 or 67%.", text)
    return figures_of(words, of_rule)


@dataclass(frozen=True)
class ListReader:
    items: Itemset  # each side that is read has its items in this order
    of_rules: bool = False
    sizes: Container[int] | None = None  # of the itemsets that were asked for
    takes_reasons: bool = False  # it lists what fails, so "(bc is not frequent)" is a reason to be on it
    takes_repeats: bool = False

    @lru_cache(maxsize=256)  # noqa: B019
    def read(self, text: str) -> Sequence[Entry | Unreadable]:
        """It remembers, since many in a class write the same."""
        known, found = vocabulary(self.items), []
        if self.sizes and 1 in self.sizes and 2 not in self.sizes and (run := known.names(text.strip())):
            return [Entry(((item,),)) for item in run]  # "abc", where single items are asked for
        hans = re.sub(r"\{([^{}:]*): ?(\d+) ?\}", r"{\1}: \2", plain(text))  # he writes {a, b: 2}
        for size, section in sections(hans, known):
            words = known.words(section)
            if size and self.sizes is not None and size not in self.sizes and not is_nothing(words):
                raise Unreadable(f"it has a heading for size {size}, which is not asked for here.", text)
            reader = replace(self, sizes=(size,)) if size else self
            found += [] if is_nothing(words) else reader._read(section, words, is_whole=True)
        listed = [entry.value for entry in found if isinstance(entry, Entry)]
        if len(set(listed)) < len(listed) and not self.takes_repeats:
            twice = next(sides for place, sides in enumerate(listed) if sides in listed[:place])
            raise Unreadable(
                f"{_show(twice)} is there twice. Give only your answer, and each entry once.", text
            )
        return found

    def read_bare(self, text: str) -> Iterator[tuple[Itemset, ...]]:
        """The entries of a list that is wholly understood, and has no figures."""
        for entry in self.read(text):
            if isinstance(entry, Unreadable):
                raise Unreadable(entry.why, entry.text)
            if entry.figures:
                raise Unreadable(NO_FIGURES, text)
            yield entry.value

    def _read(self, text: str, words: Sequence[Word], is_whole: bool = False) -> list[Entry | Unreadable]:
        """As one list, or failing that in pieces, so that a slip of the pen spoils as little as it can."""
        readings = self._readings(words)
        is_wrapped = words[0].text in "{[" and words[-1].sign == ")" and 0 not in depths(words)[:-1]
        if is_wrapped and not any(all(map(self._fits, reading)) for reading in readings):
            if is_whole:
                readings = self._readings(words[1:-1]) or readings
            elif not readings and self._readings(words[1:-1]):  # then {a, b} beside it may be a list too
                raise Unreadable("write one list, and not several lists in brackets.", text)
        if len(readings) == 1:
            return [*readings[0]]
        if readings:
            first, second = ("; ".join(_show(entry.value) for entry in reading) for reading in readings[:2])
            why = f"it could mean {first} or {second}."
        else:
            pieces = cut(words, ";")
            # Commas are safe to cut at only where a piece of an entry could not pass for a whole one.
            if len(pieces) == 1 and (self.sizes or all(">" in signs_of(p) for p in cut(words, ",'"))):
                pieces = cut(words, ",'")
            found = [entry for piece in pieces for entry in self._read(text, piece)] if pieces[1:] else []
            if any(isinstance(entry, Entry) for entry in found):
                return found
            why = self._why_unread(words)
        return [
            Unreadable(
                f"{why} Write each entry like this: {self.example}.", text[words[0].start : words[-1].end]
            )
        ]

    def _readings(self, words: Sequence[Word]) -> list[tuple[Entry, ...]]:
        """Where braces and semicolons mark every entry, as they do in canonical text, style plays no part."""
        is_canonical = all(line[0].sign == "{" and len(cut(line, ",'")) == 1 for line in cut(words, ";"))
        if is_canonical and (reading := self._in_style(words, _COMMAS)):
            return [reading]
        readings = list(dict.fromkeys(filter(None, (self._in_style(words, style) for style in _STYLES))))
        readings = readings or list(filter(None, [self._in_style(words, _ANY_GAP)]))
        return [some for some in readings if len({entry.value for entry in some}) == len(some)] or readings

    def _in_style(self, words: Sequence[Word], style: _Style) -> tuple[Entry, ...]:
        """Nothing, unless all the words are a list in this style."""
        signs, at, entries = signs_of(words), 0, []
        gap = re.compile("[;,']" if self.of_rules and style is _COMMAS else style.gap)
        while found := _sides_pattern(style.glue, self.of_rules).match(signs, at):
            spans = (slice(*found.span(side + 1)) for side in range(len(found.groups())))
            sides = [[item for word in words[span] for item in word.items] for span in spans]
            end = (_figures_pattern(self.of_rules).match(signs, found.end()) or found).end()
            try:
                figures = figures_of(words[found.end() : end], self.of_rules)
            except Unreadable:
                return ()
            entry = Entry(tuple(tuple(sorted(side, key=self.items.index)) for side in sides), figures)
            has_repeats = any(len(set(side)) < len(side) for side in sides)
            if has_repeats or not (signs[at] == "{" or self._fits(entry)):
                return ()
            if self.takes_reasons and signs.startswith("R", end):
                entry, end = entry._replace(reason=words[end].text), end + 1
            entries.append(entry)
            if end == len(signs):
                return tuple(entries)
            after = gap.match(signs, end)
            # With only a space between them, abc (bc) and {1, 2} (3) are not two entries.
            if not after or (not after[0] and signs[end] == "(" != signs[at]):
                return ()
            at = after.end()
        return ()

    def _fits(self, entry: Entry) -> bool:
        first, *second = map(set, entry.value)
        if second:
            return first.isdisjoint(*second)
        return self.sizes is None or len(first) in self.sizes or not first

    def _why_unread(self, words: Sequence[Word]) -> str:
        if stranger := next((word for word in words if word.sign in "?w"), None):
            return f"“{stranger.text}” is not made of the items {show_itemset(self.items)}."
        if depths(words)[-1]:
            return "a bracket has no partner."
        return "it does not read as a list of the entries that are asked for."

    @property
    def example(self) -> str:
        size = next((k for k in (2, 1, 3, 4) if self.sizes is None or k in self.sizes), 5)
        return "{x, y} -> {z}" if self.of_rules else "{" + show_items("xyzwv"[:size]) + "}"


def _show(sides: Sequence[Itemset]) -> str:
    return show_rule(*sides) if len(sides) == 2 else show_itemset(*sides)
