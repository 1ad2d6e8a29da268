"""Chooses each paper's questions: of equal work, and with answers unlike those of the other papers."""

import hashlib
import inspect
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, cycle, islice, repeat
from typing import Any

from selene_arm.core.progress import with_progress
from selene_arm.core.tables import Handout
from selene_arm.core.text import show_items
from selene_arm.practice.authoring.description import Description
from selene_arm.practice.authoring.exercises import CodeExercise
from selene_arm.practice.authoring.recipe import Recipe
from selene_arm.practice.authoring.written import paragraphs
from selene_arm.practice.exam.quiz import QuizQuestion
from selene_arm.practice.homework.notebook import show_marks
from selene_arm.practice.questions.options import DIFFICULTIES
from selene_arm.practice.questions.question import Question

MAX_STUDENTS, MAX_QUESTIONS = 2000, 100
_RARE_ENOUGH = 0.12  # the share of earlier papers that may have a question's answers
_TRIES_FOR_RARE, _TRIES_FOR_NEW = 10, 30
_FEW_PAPERS = 8


@dataclass(frozen=True)
class Version:
    """A question as it stands on one paper."""

    paper: str  # its number, such as "001"
    number: int
    recipe: Recipe
    seed: int
    question: Question

    @cached_property
    def quiz(self) -> QuizQuestion:
        return QuizQuestion(self.question, self.seed)

    @cached_property
    def answers(self) -> tuple[tuple[int, str], ...]:
        return tuple(enumerate(self.question.answers().values()))

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.question.title} ({show_marks(self.recipe.marks)})"

    @property
    def name(self) -> str:
        return f"Paper {self.paper}, question {self.heading}"

    @property
    def call(self) -> str:
        """The Python that makes it again, where a single call can."""
        recipe = self.recipe
        if not recipe.is_generated or recipe.parts:
            return ""
        options = {"seed": self.seed, "kind": recipe.kind, "difficulty": recipe.difficulty}
        arguments = _arguments({**options, "theme": recipe.theme, **recipe.data})
        if recipe.conventions:
            arguments += f", conventions=arm.Conventions({_arguments(recipe.conventions)})"
        return f"arm.make_question({arguments}).out_of({recipe.marks:.15g})"


def _arguments(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in values.items())


@dataclass(frozen=True)
class Exam:
    title: str
    opening: Handout
    papers: Mapping[str, Sequence[Version]]
    students: int

    @property
    def name(self) -> str:
        return f"{self.title} {self.code}"

    @cached_property
    def code(self) -> str:
        """Tells this exam from others. Students may see it, so it is no quick way to try out seeds."""
        versions = chain.from_iterable(self.papers.values())
        text = "\n".join(v.heading + repr(Handout(v.question.setting())) for v in versions)
        return hashlib.sha256(f"{self.title}\n{text}".encode()).hexdigest()[:8]

    @property
    def dealt(self) -> list[str]:
        """The number of each student's paper."""
        return list(islice(cycle(self.papers), self.students))

    def versions(self) -> list[Sequence[Version]]:
        """For each question, its version on each paper; or just one, if all papers have the same."""
        by_question = zip(*self.papers.values(), strict=True)
        return [some if some[0].recipe.has_versions else some[:1] for some in by_question]


def compose_exam(description: Description, seed: int, students: int | None = None) -> Exam:
    """Without `versions` in the description, each student has a paper of their own."""
    n_papers = next(n for n in (description.versions, students, 1) if n is not None)
    students = n_papers if students is None else students
    for name, number in {"students": students, "versions": n_papers}.items():
        if not 1 <= number <= MAX_STUDENTS:
            raise ValueError(f"The number of {name} is from 1 to {MAX_STUDENTS:,}, but got {number:,}.")
    if len(description.entries) > MAX_QUESTIONS:
        raise ValueError(f"An exam has up to {MAX_QUESTIONS} questions, not {len(description.entries)}.")
    recipes = [entry if isinstance(entry, Recipe) else _as_essay(entry) for entry in description.entries]
    numbers = [f"{n:0{max(3, len(str(n_papers)))}}" for n in range(1, n_papers + 1)]
    choosers = [_versions(recipe, number, numbers, seed) for number, recipe in enumerate(recipes, 1)]
    papers = {n: list(map(next, choosers)) for n in with_progress(numbers, n_papers, "Finding questions")}
    opening = Handout(paragraphs(description.text))
    return Exam(description.title or "Association rules", opening, papers, students)


def _as_essay(exercise: CodeExercise) -> Recipe:
    """Away from a notebook, a function is written and marked by hand."""
    as_set, source = exercise.as_set, exercise.model or inspect.getsource(exercise.judge.reference)
    text = f"Write the Python function {as_set.stub.splitlines()[0][4:-1]}.\n\n{as_set.task}".replace("`", "")
    code = source[source.index("def ") :].strip()
    data = {"lines": 2 * code.count("\n") + 4}
    return Recipe("essay", as_set.marks, data=data, title="Code", text=text, secret=[code]).settled()


def _versions(recipe: Recipe, number: int, papers: Sequence[str], seed: int) -> Iterator[Version]:
    """For each paper in turn, the first version whose answers are new and rare, or the best one tried."""
    chosen: set[object] = set()
    answers: Counter[object] = Counter()
    neighbours: deque[dict[str, str]] = deque(maxlen=3)  # the answers of the last few papers
    for n, themed in enumerate(_taking_turns(recipe)):
        tried = []
        run = themed.versions(f"exam {seed} paper {n + 1} question {number - 1}")
        for drawn in islice(run, _TRIES_FOR_NEW if recipe.has_versions else 1):
            version = Version(papers[n], number, themed, *drawn)
            shared = sum(map(answers.__getitem__, version.answers)) / len(version.answers) / max(n, 1)
            if recipe.vary and neighbours:  # its answers are alike in shape, and would earn partial credit
                shared = max(version.question.mark(copied).score for copied in neighbours) / recipe.marks
            tried.append((version.answers in chosen, shared, version))
            is_repeat, least_shared, best = min(tried, key=lambda entry: entry[:2])
            enough_tries = _TRIES_FOR_NEW if recipe.vary and n < _FEW_PAPERS else _TRIES_FOR_RARE
            if not is_repeat and (least_shared <= _RARE_ENOUGH or len(tried) >= enough_tries):
                break
        chosen.add(best.answers)
        answers.update(best.answers)
        neighbours.append(best.question.answers())
        yield best


def _taking_turns(recipe: Recipe) -> Iterator[Recipe]:
    """The recipe of each paper. Where a theme has spare items, each paper takes the next few."""
    n_items = DIFFICULTIES[recipe.difficulty].n_items
    if isinstance(recipe.theme, str) or len(recipe.theme) <= n_items:
        return repeat(recipe)
    items = cycle(recipe.theme)
    usual = replace(recipe, theme=recipe.theme[:n_items]).settled()  # a sixth item would give other work
    return (replace(usual, theme=list(islice(items, n_items))) for _ in count())


def exam_notes(exam: Exam, description: Description) -> Iterator[str]:
    """Where the exam falls short of what the lecturer asked for."""
    drawn = [entry for entry in description.entries if isinstance(entry, Recipe) and entry.is_generated]
    themed = [replace(recipe, theme="letters") for recipe in drawn if recipe.theme != "letters"]
    if numbered := dict.fromkeys(r.kind for r in themed if any(isinstance(i, int) for i in r.original.items)):
        yield f"These kinds have numbers for items, whatever the theme: {', '.join(numbered)}."
    used = {item for paper in exam.papers.values() for version in paper for item in version.question.items}
    own = (item for recipe in drawn if not isinstance(recipe.theme, str) for item in recipe.theme)
    if unused := [item for item in dict.fromkeys(own) if item not in used]:
        yield f"No paper has {show_items(unused)}. To use the whole theme, write more versions."
    different = {repr([version.question for version in paper]) for paper in exam.papers.values()}
    if repeats := len(exam.papers) - len(different):
        yield (
            f"There are too few such questions, so {repeats:,} of the papers repeat an earlier one. "
            "For more, add a kind, raise the difficulty, give a theme of more items, or vary your own data."
        )
