"""A chip shows one entry of an answer as it was read, and after marking, how it fared and why."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

# "follows" is not the right answer, but is right from the student's own earlier ones.
Outcome: TypeAlias = Literal["right", "follows", "missing", "wrong", "wrong number"]


class Cause(NamedTuple):
    """Why an entry has its outcome: in words, and as what to light."""

    words: str = ""  # finishes "{a, b} is missing: " and "{a, b} does not belong: "
    entries: Sequence[Any] = ()  # itemsets or rules
    baskets: Sequence[int] = ()  # by their places in the question's list, from 0


class Chip(NamedTuple):
    entry: Any
    text: str
    figure: str = ""  # the numbers beside it
    outcome: Outcome | None = None  # None until it is marked
    sentence: str = ""
    cause: Cause = Cause()

    @property
    def is_fault(self) -> bool:
        return self.outcome in ("missing", "wrong", "wrong number")

    def __str__(self) -> str:
        return f"{self.text}: {self.figure}" if self.figure else self.text
