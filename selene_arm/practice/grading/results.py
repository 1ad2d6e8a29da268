"""What marking makes of one notebook. It is plain data, so that it can be kept from one run to the next."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from selene_arm.practice.grading.notices import Notice, Topic


class PartResult(NamedTuple):
    column: str  # of the gradebook
    out_of: float
    score: float | None  # None where a person must decide
    answer: str  # as the student wrote it
    model: str = ""
    doubt: str = ""  # why a person must decide
    label: str = ""  # this and the rest fill a row of the student's page. Code has no such row.
    task: str = ""
    read_as: str = ""
    comment: str = ""


class Section(NamedTuple):
    """A question, or a function to write."""

    title: str
    parts: Sequence[PartResult]
    html_above: str  # its parts, on the student's page
    html_below: str
    notices: Sequence[Notice]
    mistakes: Sequence[tuple[str, int | None]]  # each diagnosis, with the lesson that treats it

    @property
    def name(self) -> str:
        """Such as "Question 2"."""
        return self.title.partition(":")[0]

    @classmethod
    def from_json(cls, data: Any) -> Self:
        title, parts, above, below, notices, mistakes = data
        notices = [Notice(Topic(topic), *rest) for topic, *rest in notices]
        return cls(title, [PartResult(*p) for p in parts], above, below, notices, list(map(tuple, mistakes)))
