"""Which question a learner should meet next. The same history always gives the same one."""

import re
import zlib
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import count, islice
from typing import Any, NamedTuple

from selene_arm.practice.questions import claims
from selene_arm.practice.questions.making import make_question
from selene_arm.practice.questions.question import Question
from selene_arm.practice.tutor.history import History, Outcome
from selene_arm.practice.tutor.syllabus import LESSONS

_SEEDS_TRIED = 30


class Need(StrEnum):
    """Why a kind is asked, with the most pressing first."""

    MISTAKE = "This gives you the chance to avoid an earlier mistake."
    NOT_UNAIDED = "You did not solve the last one of this kind unaided."
    UNTRIED = "You have not tried this kind yet."
    REVISION = "You solved the last one of this kind unaided."


class Scope(NamedTuple):
    """What a drill or a mock exam was asked to set."""

    kinds: Sequence[str]
    difficulty: str = "medium"
    lesson: int | None = None  # that the learner has reached, if the drill is a lesson's own

    def holds(self, task: str) -> bool:
        named = re.fullmatch(r"(\w+)/(\w+)/\d+(/\d+(,\d+)*)?", task)
        return named is not None and named[1] in self.kinds and named[2] == self.difficulty


@lru_cache(maxsize=64)
def question_of(task: str) -> Question:
    """A task is "kind/difficulty/seed". A claim's also names the lessons that it is drawn from, as "/2,3"."""
    kind, difficulty, seed, *lessons = task.split("/")
    more: dict[str, Any] = {"lessons": list(map(int, lessons[0].split(",")))} if lessons else {}
    return make_question(int(seed), kind=kind, difficulty=difficulty, **more)


def _claims_covered(history: History, scope: Scope) -> list[int]:
    """The lessons with claims that the learner has reached or worked in, or else the first."""
    covered = [
        number
        for number in sorted(claims.LESSONS)
        if number <= (scope.lesson or 0) or LESSONS[number].is_begun(history)
    ]
    return covered or [min(claims.LESSONS)]


def open_mistakes(history: History, kind: str) -> set[str]:
    return {mistake.key for mistake in history.mistakes() if mistake.is_open and kind in mistake.kinds}


def need_of(history: History, kind: str) -> Need:
    if open_mistakes(history, kind):
        return Need.MISTAKE
    if not (outcomes := history.outcomes(kind)):
        return Need.UNTRIED
    return Need.REVISION if outcomes[-1] is Outcome.UNAIDED else Need.NOT_UNAIDED


def by_need(history: History, kinds: Sequence[str]) -> list[str]:
    """Among equals, the kind that has waited longest comes first. Claims span lessons, so come last."""
    last_met = {attempt.kind: place for place, attempt in enumerate(history.attempts.values())}
    urgency = {kind: list(Need).index(need_of(history, kind)) for kind in kinds}
    return sorted(kinds, key=lambda kind: (urgency[kind], last_met.get(kind, -1), kind == "claim"))


def fresh_task(history: History, kind: str, scope: Scope, is_exam: bool = False) -> str:
    """A question that the learner has not met, with room for as many of their open mistakes as can be."""
    # Kinds with one seed often share their baskets, and then one's solution would give away another's.
    first_seed = zlib.crc32(f"{kind} {'exam' if is_exam else 'drill'}".encode())
    lessons = "/" + ",".join(map(str, _claims_covered(history, scope))) if kind == "claim" else ""
    tasks = (f"{kind}/{scope.difficulty}/{seed}{lessons}" for seed in count(first_seed))
    met = {*history.attempts, *(task for paper in history.papers.values() for task in paper.tasks)}
    wanted, room = open_mistakes(history, kind), {}
    for task in islice((task for task in tasks if task not in met), _SEEDS_TRIED):
        room[task] = len(wanted & {trap.key for part in question_of(task).parts for trap in part.traps})
        if room[task] == len(wanted):
            break
    return max(room, key=room.__getitem__)


def unfinished_task(history: History, scope: Scope) -> str | None:
    """The question that the learner stopped in the middle of, if there is one."""
    for attempt in reversed(history.attempts.values()):
        is_over = attempt.is_solved or attempt.has("left") or attempt.has("solution")
        if scope.holds(attempt.task) and not is_over:
            return attempt.task
    return None
