"""One question as it is set for a class, and its versions, of which none takes over a fifth more work."""

import hashlib
import json
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import count
from random import Random
from statistics import median_low
from typing import Any, NamedTuple, Self

from selene_arm.core.conventions import Conventions
from selene_arm.practice.authoring.adapted import Adapted, Changes
from selene_arm.practice.authoring.written import (
    WrittenQuestion,
    choice_question,
    essay_question,
    exercise_question,
    shuffled,
)
from selene_arm.practice.questions.making import is_own_data, kind_named, make_question, read_data
from selene_arm.practice.questions.question import Question

WRITTEN_KINDS = ("choice", "essay", "exercise")
_SAMPLE = 41  # seeds, from which the usual work and the usual parts are taken
_MOST_TRIES = 1000


@dataclass(frozen=True)
class SetExercise:
    """A function to write. One that is worth no marks is there because another exercise calls it."""

    name: str  # a lesson's number for it, or the name of the lecturer's function
    function: str
    marks: float
    task: str  # Markdown
    stub: str


class Drawn(NamedTuple):
    seed: int
    question: Question


@dataclass(frozen=True)
class Recipe(Changes):
    """It is plain data. Students may see all of it but `secret`, which `to_data` leaves out."""

    kind: str
    marks: float
    difficulty: str = "medium"
    theme: str | Sequence[str] = "letters"
    data: Mapping[str, Any] = field(default_factory=dict)  # the kind's own arguments
    conventions: Mapping[str, Any] = field(default_factory=dict)
    vary: bool = False
    title: str = ""
    secret: Sequence[str] = ()  # the right options, or the model essay
    # `settled` works out the rest.
    work: int = 0
    labels: Sequence[str] = ()  # of the parts; "" where they differ between versions
    check: str = ""  # shows whether another release would draw other questions

    @property
    def is_generated(self) -> bool:
        return self.kind not in WRITTEN_KINDS and not is_own_data(self.kind, self.data)

    @property
    def has_versions(self) -> bool:
        return self.is_generated or self.vary

    def settled(self) -> Self:
        """With the work and the parts that every version is to have."""
        wholes = self.sample if self.is_generated else [self.original]
        sample = [self._adapted(whole) for whole in wholes if self._has_named_parts(whole)]
        work = median_low(question.work for question in sample)
        fair = [question.parts for question in sample if _is_near(question.work, work)]
        [(n_parts, _)] = Counter(map(len, fair)).most_common(1)
        places = zip(*(parts for parts in fair if len(parts) == n_parts), strict=True)
        labels = [parts[0].label if len({part.label for part in parts}) == 1 else "" for parts in places]
        recipe = replace(self, title=sample[0].title, work=work, labels=labels)
        return replace(recipe, check=recipe.checksum())

    @cached_property
    def sample(self) -> list[Question]:
        return [self._make(seed, self.data) for seed in range(_SAMPLE)]

    @cached_property
    def original(self) -> Question:
        """With all its parts, and on the data as it was written."""
        return self._make(0, self.data)

    def versions(self, key: str) -> Iterator[Drawn]:
        """An endless run. The same `key`, such as a secret and a student's id, gives the same run."""
        last_found = 0
        for n in count():
            seed = int.from_bytes(hashlib.sha256(f"{key}\n{self.kind}\n{n}".encode()).digest()[:6])
            if question := self._version(seed):
                last_found = n
                yield Drawn(seed, question)
            elif n - last_found > _MOST_TRIES:
                raise ValueError(f"No version of “{self.title}” has the usual parts and the usual work.")

    def checksum(self) -> str:
        seeds = [next(self.versions(key)).seed for key in "abc"]
        return hashlib.sha256(str(seeds).encode()).hexdigest()[:6]

    def to_data(self) -> dict[str, Any]:
        shown = {name: value for name, value in asdict(self).items() if value and name != "secret"}
        if self.given is not None:  # even an empty list of them says something
            shown["given"] = self.given
        return dict(json.loads(json.dumps(shown)))

    def _version(self, seed: int) -> Question | None:
        """None where this seed gives no usual one, or none at all, as when a rule's items no longer meet."""
        try:
            with warnings.catch_warnings(action="ignore"):  # `settled` has shown them
                if self.is_generated or self.kind == "choice":
                    whole = self._make(seed, self.data)
                else:
                    whole = self._make(seed, self._varied(Random(seed))) if self.vary else self.original
        except ValueError:
            return None
        if not _is_near(whole.work, self.work) or not self._has_named_parts(whole):
            return None
        question = self._adapted(whole).out_of(self.marks)
        return question if self._has_usual_parts(question) else None

    def _make(self, seed: int, data: Mapping[str, Any]) -> Question:
        match self.kind:
            case "choice":
                return choice_question(self.text, seed, self.secret, data["options"], data["several"])
            case "essay":
                return essay_question(self.text, "".join(self.secret), data["lines"])
            case "exercise":
                return exercise_question(self.text, data["number"])
        options = {"difficulty": self.difficulty, "theme": self.theme, **read_data(self.kind, data)}
        return make_question(seed, kind=self.kind, conventions=Conventions(**self.conventions), **options)

    def _adapted(self, question: Question) -> Question:
        title = self.title or question.title
        if isinstance(question, WrittenQuestion):
            return replace(question, title=title)
        if title == question.title and not (self.text or self.instruction or self.parts or self.tasks):
            return question
        return Adapted(original=question, changes=self, title=title, lesson=question.lesson)

    def _has_named_parts(self, whole: Question) -> bool:
        return all(any(part.label == label for part in whole.parts) for label in (*self.parts, *self.tasks))

    def _has_usual_parts(self, question: Question) -> bool:
        if self.vary and not self.is_generated and _empty(question) != _empty(self._adapted(self.original)):
            return False
        labels = [part.label for part in question.parts]
        return len(labels) == len(self.labels) and all(
            usual in ("", label) for usual, label in zip(self.labels, labels, strict=True)
        )

    @property
    def lines(self) -> dict[str, Any]:
        """Those of the lecturer's data that are itemsets."""
        names = [field.name for field in kind_named(self.kind).fields if field.is_lines]
        return {name: self.data[name] for name in names if name in self.data}

    def _varied(self, random: Random) -> dict[str, Any]:
        """The items swap names, and the lines swap places. A rule stays as written, so its numbers change."""
        rows = {
            name: list(some.values() if isinstance(some, dict) else some) for name, some in self.lines.items()
        }
        items = sorted({item for some in rows.values() for row in some for item in row})
        renamed = dict(zip(items, shuffled(items, random), strict=True))
        data = dict(self.data)
        for name, some in rows.items():
            moved = [sorted(renamed[item] for item in row) for row in shuffled(some, random)]
            data[name] = dict(zip(data[name], moved, strict=True)) if isinstance(data[name], dict) else moved
        return data


def _empty(question: Question) -> list[bool]:
    """Which parts have nothing for an answer, as when the order of the items leaves nothing to prune."""
    return [not part.right for part in question.parts]


def _is_near(work: int, usual: int) -> bool:
    return 11 * abs(work - usual) <= usual  # 12/11 is a fifth more than 10/11
