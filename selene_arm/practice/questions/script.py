"""Finds which stretch of a student's script answers which part."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from numbers import Real
from typing import Any, TypeAlias

from selene_arm.core.text import show_itemset, show_rule
from selene_arm.core.types import Itemset
from selene_arm.practice.notation.layout import level_of
from selene_arm.practice.notation.values import Unreadable
from selene_arm.practice.notation.words import plain, signs_of, vocabulary
from selene_arm.practice.questions.list_parts import ItemsetsPart
from selene_arm.practice.questions.parts import Part

Answers: TypeAlias = str | Iterable[str] | Mapping[str, Any]

# A label starts a line, perhaps after a bullet, or follows a comma or a semicolon.
_LABEL_START = re.compile(r"(?m)^[ \t#*•-]*(?:(?:\d{1,2}\.|\(?[a-z\d]\))[ \t]+)?|[;,][ \t]*")
_LABEL = re.compile(r"\$?(?P<name>(?P<first>\w+)[^:=\n;]{0,80})(?P<sign>[:=]|$)", re.M)


@dataclass
class Script:
    texts: dict[str, str] = field(default_factory=dict)  # by the part's label; "" holds what had no label
    set_aside: list[str] = field(default_factory=list)  # understood, and no answer to any part
    unread: list[str] = field(default_factory=list)

    def add(self, label: str, text: str) -> None:
        if text.strip():
            self.texts[label] = f"{self.texts.get(label, '')}\n{text.strip()}".strip()


@lru_cache(maxsize=256)
def _key(label: str) -> str:
    """F2, f_2, F₂, L2 and 2-itemsets are one label."""
    key = "".join(filter(str.isalnum, plain(label).casefold()))
    return re.sub(r"^l(\d)$|^(?:frequent)?(\d)itemsets?$", r"f\1\2", key)


def as_text(answer: Any) -> str:
    """An answer that was given as Python values, as it would be typed."""
    if answer is None or answer is ...:
        return ""
    if isinstance(answer, str | Real):
        return str(answer)
    if isinstance(answer, Mapping):
        return "\n".join(f"{_entry_as_text(entry)}: {figure}" for entry, figure in answer.items()) or "none"
    if not isinstance(answer, Iterable):
        raise TypeError(f"Type your answer as text, such as 'F2: ab, ac' or 'ab -> c', not {answer!r}.")
    return "\n".join(map(_entry_as_text, answer)) or "none"


def _entry_as_text(entry: Any) -> str:
    if isinstance(entry, str) or not isinstance(entry, Iterable):
        return str(entry)
    parts = list(entry)
    is_rule = len(parts) == 2 and all(isinstance(p, Iterable) and not isinstance(p, str) for p in parts)
    return show_rule(*parts) if is_rule else show_itemset(parts)


class ScriptReader:
    def __init__(self, parts: Sequence[Part[Any]], items: Itemset) -> None:
        self.parts, self.vocabulary, self.script = parts, vocabulary(items), Script()
        self.labels = {_key(part.label): part for part in parts}
        self.exact_labels = {part.label: part for part in parts}  # Tids(a) is not Tids(A)

    def read(self, answers: Answers) -> Script:
        if isinstance(answers, Mapping):
            for label, answer in answers.items():
                if part := self.part_named(str(label)):
                    self.script.add(part.label, as_text(answer))
                else:
                    self._stray(str(label), f"{label}: {as_text(answer)}")
        else:
            self._read_text(plain(as_text(answers)))
        return self.script

    def part_named(self, name: str) -> Part[Any] | None:
        return self.exact_labels.get(name.strip()) or self.labels.get(_key(name))

    def _read_text(self, text: str) -> None:
        part = None
        cuts = [(0, 0, ""), *self._labels_in(text), (len(text), len(text), "")]
        for (start, end, name), (stop, _, _) in pairwise(cuts):
            answer = text[end:stop]
            if not name or self.part_named(name):
                part = self.part_named(name)
                self.script.add(part.label if part else "", answer)
            elif taker := self._taker_of_level(name, part):
                self.script.add(taker.label, f"{name}: {answer}")
            else:
                self._stray(name, text[start:stop])

    def _taker_of_level(self, name: str, current: Part[Any] | None) -> Part[Any] | None:
        """The part within which this is a heading, as F1 and F2 may be in a list of all frequent itemsets."""
        part = current or self.part_named("Frequent")
        size = level_of(f"{name}:", self.vocabulary)[0]
        if size is None or not isinstance(part, ItemsetsPart):
            return None
        if _key(name).startswith("c"):  # the candidates may be the answer, but are working after one
            return part if part.sizes == (size,) and part.label not in self.script.texts else None
        return part if part.sizes is None or (size in part.sizes and part.sizes != (size,)) else None

    def _stray(self, label: str, text: str) -> None:
        """A level that no part asks for, such as C2, is working."""
        if re.fullmatch(r"[cf]\d", _key(label)):
            self.script.set_aside.append(" ".join(text.split()))
        else:
            why = f"no part has that label. {advice_on_labels(self.parts)}"
            self.script.unread.append(str(Unreadable(why, text)))

    def _labels_in(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Where each label starts and ends, and its name. One that no part has must start a line."""
        taken = 0
        for start in _LABEL_START.finditer(text):
            if start.start() < taken or not (found := _LABEL.match(text, start.end())):
                continue
            name, starts_line = found["name"].strip(), not start[0].startswith((";", ","))
            is_item = bool(self.vocabulary.names(found["first"]))
            if self.part_named(name):
                is_label = (starts_line or not is_item) if found["sign"] else (starts_line and not is_item)
            else:
                is_level = level_of(name + found["sign"], self.vocabulary)[0] is not None
                is_label = starts_line and (is_level or (found["sign"] == ":" and self._is_prose(name)))
            if is_label:
                taken = found.end()
                yield start.start(), taken, name

    def _is_prose(self, name: str) -> bool:
        """Unlike what stands before the colon in "ab: 3" and "Bucket 2: 3", which are entries."""
        signs = signs_of(self.vocabulary.words(name))
        return signs.startswith("?") and ">" not in signs and not any(map(str.isdigit, name))


def advice_on_labels(parts: Sequence[Part[Any]]) -> str:
    return f"Begin each answer with its label: {', '.join(f'{part.label}:' for part in parts)}"
