"""Weka's ARFF files, dense or sparse."""

import re
from collections.abc import Iterator
from operator import getitem

from selene_arm.data.choices import quoted

_IN_QUOTES = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_WORD = re.compile(rf"{_IN_QUOTES}|%.*|[{{}}]|[^\s,{{}}%]+")
_NUMERIC = ("numeric", "real", "integer")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}

Cell = str | float | None


class _Attribute(dict[str, Cell]):
    """From each word that is met in its column to the cell."""

    def __init__(self, words: list[str]) -> None:
        if len(words) < 2 or words[1].lower() not in ("{", "string", "date", *_NUMERIC):
            raise ValueError("an attribute needs a name, and then numeric, string, date or its values in { }")
        super().__init__({"?": None})
        self.name, self.is_numeric = _unquoted(words[0]), words[1].lower() in _NUMERIC
        self.allowed = dict.fromkeys(map(_unquoted, words[2:-1])) if words[1] == "{" else {}
        self.left_out: Cell = 0.0 if self.is_numeric else next(iter(self.allowed), None)  # of a sparse row

    def __missing__(self, word: str) -> Cell:
        text = _unquoted(word)
        if self.allowed and text not in self.allowed:
            raise ValueError(f'"{self.name}" can be {quoted(list(self.allowed))}, but is "{text}"')
        try:
            return self.setdefault(word, float(text) if self.is_numeric else text)
        except ValueError:
            raise ValueError(f'"{self.name}" is numeric, but is "{text}"') from None


def rows_of(text: str) -> Iterator[list[Cell]]:
    r"""The names of the attributes, and then each row.

    >>> list(rows_of("@relation r\n@attribute 'a b' {no, yes}\n@attribute n real\n@data\nyes, ?\n{1 2}"))
    [['a b', 'n'], ['yes', None], ['no', 2.0]]
    """
    attributes: list[_Attribute] = []
    is_data = False
    for number, line in enumerate(text.splitlines(), start=1):
        words = _WORD.findall(line) if re.search(r"""['"%{]""", line) else line.replace(",", " ").split()
        if words and words[-1].startswith("%"):
            words.pop()
        try:
            if words and is_data:
                yield _row(words, attributes)
            elif words and words[0].lower() == "@attribute":
                attributes.append(_Attribute(words[1:]))
            elif words and words[0].lower() == "@data":
                is_data = True
                yield [attribute.name for attribute in attributes]
            elif words and words[0].lower() != "@relation":
                raise ValueError("only @relation and @attribute may stand above @data")
        except ValueError as error:
            raise ValueError(f"Line {number:,} of this ARFF file cannot be read: {error}.") from None
    if not is_data:
        raise ValueError("This ARFF file has no line @data.")


def _row(words: list[str], attributes: list[_Attribute]) -> list[Cell]:
    if len(words) > 3 and (words[-3], words[-1]) == ("{", "}"):  # the row's weight
        words = words[:-3]
    if words[0] != "{":
        if len(words) != len(attributes):
            raise ValueError(f"it has {len(words)} values for {len(attributes)} attributes")
        return list(map(getitem, attributes, words))
    places, values = words[1:-1:2], words[2:-1:2]
    are_places = all(place.isdecimal() and int(place) < len(attributes) for place in places)
    if words[-1] != "}" or len(places) != len(values) or not are_places:
        raise ValueError("a sparse row holds pairs of an attribute's number and a value, as in {0 yes, 3 no}")
    row = [attribute.left_out for attribute in attributes]
    for place, value in zip(map(int, places), values, strict=True):
        row[place] = attributes[place][value]
    return row


def _unquoted(word: str) -> str:
    if not re.fullmatch(_IN_QUOTES, word):
        return word
    return re.sub(r"\\(.)", lambda escape: _ESCAPED.get(escape[1], escape[1]), word[1:-1])
