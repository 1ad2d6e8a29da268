"""What a learner has done: events that are only ever added to, and the history that they add up to.

An event is one line of JSON with a format version. A line that cannot be read is left out, and stays stored.
"""

import json
import re
import time
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

VERSION = 1
TIMES_TO_AVOID = 2
What: TypeAlias = Literal[
    "begun", "typed", "wrong", "made", "avoided", "solution", "solved", "left", "set", "marked"
]


class Event(NamedTuple):
    task: str  # an exercise such as "4.3", a question such as "pcy/medium/1002", or a mock exam's paper
    what: What
    name: str = ""  # the part that was typed or wrong, or the misconception that was made or avoided
    text: str = ""  # what was typed, a misconception's diagnosis, or a paper's questions or marks
    lesson: int = 0  # that treats the misconception
    time: float = 0.0

    def line(self) -> str:
        fields = {name: value for name, value in self._asdict().items() if value}
        return json.dumps({"version": VERSION, **fields}) + "\n"


class Outcome(StrEnum):
    UNAIDED = "solved unaided"
    CORRECTED = "solved after corrections"
    AFTER_SOLUTION = "solved after opening the solution"
    UNSOLVED = "tried, not solved yet"
    UNTRIED = "not tried"


class Attempt(NamedTuple):
    """All the work on one exercise or question, up to its first solving."""

    task: str
    events: list[Event]

    def named(self, what: What) -> dict[str, Event]:
        """The latest such event for each name."""
        return {event.name: event for event in self.events if event.what == what}

    def has(self, what: What) -> bool:
        return any(event.what == what for event in self.events)

    @property
    def typed(self) -> dict[str, str]:
        return {label: event.text for label, event in self.named("typed").items()}

    @property
    def is_solved(self) -> bool:
        return self.has("solved")

    @property
    def kind(self) -> str | None:
        """None for an exercise."""
        return self.task.partition("/")[0] if "/" in self.task else None

    @property
    def outcome(self) -> Outcome:
        if not self.is_solved:
            is_tried = self.has("wrong") or self.has("solution") or any(self.typed.values())
            return Outcome.UNSOLVED if is_tried else Outcome.UNTRIED
        if self.has("solution"):
            return Outcome.AFTER_SOLUTION
        # A verdict on an exercise keeps the answer back. The comments on a question give it away.
        return Outcome.CORRECTED if self.has("wrong") and self.kind else Outcome.UNAIDED


@dataclass
class Mistake:
    """A misconception that the learner has shown. Each question counts once."""

    key: str
    diagnosis: str
    lesson: int
    kinds: list[str] = field(default_factory=list)  # of each question in which it was made
    avoided_since: int = 0

    @property
    def is_open(self) -> bool:
        return self.avoided_since < TIMES_TO_AVOID


class Paper(NamedTuple):
    """A mock exam. Its answers are drafts until it is handed in, and then part of its questions' attempts."""

    name: str
    tasks: tuple[str, ...]
    time: float  # at which it was set
    result: str = ""  # such as "21.5 of 30", once it is handed in

    def __str__(self) -> str:
        day = time.strftime("%d %b %Y", time.localtime(self.time)).lstrip("0")
        return f"Mock exam of {day}: {f'{self.result} marks' if self.result else 'in progress'}"


class History:
    def __init__(self, lines: str) -> None:
        read = [_event_in(line) for line in lines.split("\n") if line.strip()]
        events = sorted(filter(None, read), key=lambda event: event.time)
        self.n_unreadable, self.latest = read.count(None), events[-1].time if events else 0
        self.attempts: dict[str, Attempt] = {}  # in the order in which they were last worked on
        self.papers: dict[str, Paper] = {}  # in the order in which they were set
        for event in events:
            if event.what == "set" and re.fullmatch(r"\w+/\w+/.+", event.text):
                self.papers[event.task] = Paper(event.task, tuple(event.text.split()), event.time)
            elif event.what == "marked":
                if event.task in self.papers:
                    self.papers[event.task] = self.papers[event.task]._replace(result=event.text)
            elif not (attempt := self.of(event.task)).is_solved:
                self.attempts.pop(event.task, None)
                self.attempts[event.task] = attempt
                attempt.events.append(event)

    def of(self, task: str) -> Attempt:
        return self.attempts.get(task) or Attempt(task, [])

    def outcomes(self, kind: str) -> list[Outcome]:
        """Of the questions of this kind that were tried, with the latest last."""
        outcomes = (attempt.outcome for attempt in self.attempts.values() if attempt.kind == kind)
        return [outcome for outcome in outcomes if outcome is not Outcome.UNTRIED]

    def mistakes(self) -> list[Mistake]:
        """The commonest first."""
        mistakes: dict[str, Mistake] = {}
        for attempt in self.attempts.values():
            for key in attempt.named("avoided").keys() & mistakes.keys():
                mistakes[key].avoided_since += 1
            for key, event in attempt.named("made").items():
                mistake = mistakes.setdefault(key, Mistake(key, event.text, event.lesson))
                mistake.kinds.append(attempt.kind or "")
                mistake.avoided_since = 0
        return sorted(mistakes.values(), key=lambda mistake: -len(mistake.kinds))


@cache
def _event_in(line: str) -> Event | None:
    try:
        fields = dict(json.loads(line))
        version, event = fields.pop("version"), Event(**fields)
    except (ValueError, KeyError, TypeError):
        return None
    types: tuple[Any, ...] = (str, str, str, str, int, (int, float))
    return event if version == VERSION and all(map(isinstance, event, types)) else None
