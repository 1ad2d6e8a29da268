"""Marks a script part by part. A slip or a misconception costs marks once, and a guess excuses nothing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from selene_arm.core.tables import NO_MATHS, Table, TableDisplay
from selene_arm.core.text import plural
from selene_arm.practice.chip_markup import chips_html
from selene_arm.practice.chips import Chip
from selene_arm.practice.questions.misconceptions import Misconception
from selene_arm.practice.questions.parts import Answer, Grade, NumberPart, Own, Part
from selene_arm.practice.questions.script import Script

_COMMENTS_SHOWN = 3


class PartMarks(NamedTuple):
    part: Part[Any]
    score: float
    chips: Sequence[Chip] = ()  # the student's, and then those that are missing
    answered: bool = True
    read_as: str = ""
    unread: Sequence[str] = ()
    misconceptions: Sequence[Misconception] = ()
    follows_through: bool = False  # it is not the right answer, but is right from the student's earlier ones
    nudge: str = ""  # says what is wrong without giving the answer away
    set_aside: Sequence[str] = ()  # reasons and working

    @property
    def comments(self) -> list[str]:
        """One for each fault."""
        return [chip.sentence for chip in self.chips if chip.is_fault]

    @property
    def earned(self) -> str:
        return f"{self.score:.3g}{'+' if self.unread else ''} of {self.part.marks:.3g}"

    @property
    def awaits_person(self) -> bool:
        return self.answered and self.part.by_hand

    @property
    def is_right(self) -> bool:
        return self.answered and not (self.comments or self.unread or self.awaits_person)

    @property
    def comment(self) -> str:
        if self.awaits_person:
            return "A person marks this."
        if self.is_right:
            return "✓ It follows from your earlier answers." if self.follows_through else "✓"
        sentences = [
            *(f"Not understood: {text}" for text in self.unread),
            *(mistake.diagnosis for mistake in self.misconceptions),
            *self.comments[:_COMMENTS_SHOWN],
        ]
        if hidden := self.comments[_COMMENTS_SHOWN:]:
            sentences.append(f"({plural(len(hidden), 'more fault')})")
        return " ".join(sentences) or "Not attempted yet."


@dataclass(frozen=True, repr=False)
class ChipTable(Table):
    """In a notebook, its column "read as" shows the chips of the forms."""

    chips: Sequence[Sequence[Chip]] = ()  # of the first rows

    def _repr_html_(self) -> str:
        rows = [[escape(str(cell)) for cell in row] for row in self.rows]
        for row, chips in zip(rows, self.chips, strict=False):
            place = self.columns.index("read as")
            row[0], row[place] = f"<b>{row[0]}</b>", chips_html(chips) or row[place]
        cells = ("".join(f'<td style="text-align:left">{cell}</td>' for cell in row) for row in rows)
        body = "".join(f"<tr>{row}</tr>" for row in cells)
        table = f'<table style="margin-left:0;font-size:inherit;table-layout:auto">{body}</table>'
        return f'<div class="{NO_MATHS}"><p>{escape(self.caption)}</p>{table}</div>'


@dataclass(frozen=True, repr=False)
class Marks(TableDisplay):
    parts: Sequence[PartMarks]
    stray: Sequence[str] = ()  # text that could not be given to any part
    set_aside: Sequence[str] = ()  # reasons and working

    @property
    def score(self) -> float:
        """While `unread` is not empty, this is the least that the script can be worth."""
        return round(sum(part.score for part in self.parts), 2)

    @property
    def out_of(self) -> float:
        total = round(sum(marked.part.marks for marked in self.parts), 2)
        return int(total) if total % 1 == 0 else total

    @property
    def first_wrong_step(self) -> str | None:
        """The label of the first part that was answered wrongly. Text that was not understood is not that."""
        return next((marked.part.label for marked in self.parts if marked.comments), None)

    @property
    def unread(self) -> list[str]:
        """Each stretch of text that was not understood, quoted, for a person to look at."""
        return [*self.stray, *(f"{m.part.label}: {text}" for m in self.parts for text in m.unread)]

    @property
    def misconceptions(self) -> list[Misconception]:
        return list(dict.fromkeys(mistake for marked in self.parts for mistake in marked.misconceptions))

    @property
    def avoided(self) -> list[Misconception]:
        """The misconceptions that would have spoilt a part which the student got right."""
        right = (marked for marked in self.parts if marked.is_right and not marked.follows_through)
        traps = dict.fromkeys(trap for marked in right for trap in marked.part.traps)
        return [trap for trap in traps if trap not in self.misconceptions]

    def table(self) -> Table:
        rows = [(m.part.label, m.earned, m.read_as, m.comment) for m in self.parts]
        rows += [("?", "", "", f"Not understood: {text}") for text in self.stray]
        rows += [("", "", text, "Set aside, and not marked.") for text in self.set_aside]
        caption = f"{self.score:g} of {self.out_of:g} marks."
        if self.unread:
            caption = f"At least {caption} Some text was not understood, and is not marked yet."
        if self.first_wrong_step:
            caption += f" The first wrong step is {self.first_wrong_step}."
        chips = [marked.chips for marked in self.parts]
        return ChipTable(("part", "marks", "read as", "comment"), rows, caption, chips=chips)

    def __repr__(self) -> str:
        """In a terminal, four long columns would wrap into each other."""
        table, lines = self.table(), []
        for label, marks, read_as, comment in (map(str, row) for row in table.rows):
            said = [f"{label}  {marks}".strip(), read_as and f"Read as: {read_as}", comment]
            lines.append("\n  ".join(filter(None, said)))
        return "\n".join([table.caption, "", *lines])


def mark_part(part: Part[Any], text: str) -> PartMarks:
    """One part by itself, with no earlier answers to follow from."""
    answer = part.read(text)
    return _marked(part, answer, None if answer.value is None else part.grade_alone(text))


def mark_script(script: Script, parts: Sequence[Part[Any]]) -> Marks:
    texts = [script.texts.get(part.label, "") for part in parts]
    answers = (part.read(text).read_as for part, text in zip(parts, texts, strict=True))
    marked = list(map(_Earlier(shows_work=not set(answers) <= {"", "none"}).mark, parts, texts))
    working = (f"{m.part.label}: {text}" for m in marked for text in m.set_aside)
    return Marks(marked, script.unread, [*script.set_aside, *working])


class _Earlier:
    """What the answers so far excuse. Later parts follow on from a slip or a misconception, and no other."""

    def __init__(self, shows_work: bool) -> None:
        self._shows_work = shows_work  # "none" follows from "none", but not in a script with nothing else
        self._key: dict[str, Any] = {}
        self._own: dict[str, Any] = {}
        self._made: list[Misconception] = []
        self._misses = 0  # numbers that are wrong for no known reason; one that is no slip counts twice

    def mark(self, part: Part[Any], text: str) -> PartMarks:
        answer = part.read(text)
        if answer.value is None:
            if self._misses:  # to leave out what one cannot guess is no better than to miss
                self._misses += 1
            self._key[part.label], self._own[part.label] = part.right, _followed(part, self._own)
            return _marked(part, answer, None)
        grade = alone = _better(part.grade_alone(text), part, answer, _by_other_routes(part, self._key))
        # One number can be near by chance. Two that miss are what a run on other data would give.
        if self._shows_work and self._misses < 2 and (self._made or self._own != self._key):
            grade = _better(alone, part, answer, self._targets(part))
        own = _followed(part, self._own) if answer.unread else self._carried(part, grade)
        self._key[part.label], self._own[part.label] = part.right, own
        if answer.read_as == "none":  # which could come of anything, so no misconception is named
            grade = grade._replace(misconceptions=())
        if grade is alone or grade.faults == alone.faults:
            return _marked(part, answer, grade)
        excused = [chip.entry for chip in alone.faults]
        chips = [
            c._replace(outcome="follows") if not c.is_fault and c.entry in excused else c for c in grade.chips
        ]
        return _marked(part, answer, grade._replace(chips=chips))._replace(follows_through=not grade.faults)

    def _targets(self, part: Part[Any]) -> Iterator[Any]:
        """What the earlier answers lead to, without each misconception that was paid for and with it."""
        yield (followed := _followed(part, self._own))
        yield from _by_other_routes(part, self._own)
        for mistake in self._made:
            yield part.repeating(mistake, followed)
            yield _followed(part, {**self._own, mistake.key: mistake})

    def _carried(self, part: Part[Any], grade: Grade) -> Any:
        """What later parts follow on from. A misconception or a miss is noted."""
        if not grade.faults:
            return grade.carried
        self._made += grade.misconceptions
        if isinstance(part, NumberPart) and grade.share == 0 and not grade.misconceptions:
            self._misses += 1 if grade.is_slip else 2
        return grade.carried if grade.misconceptions or grade.is_slip else part.right


def _followed(part: Part[Any], own: Own) -> Any:
    with suppress(ZeroDivisionError):  # nothing follows from a count of 0
        return part.follow(own) if part.follow else part.right
    return part.right


def _by_other_routes(part: Part[Any], own: Own) -> Iterator[Any]:
    with suppress(ZeroDivisionError):
        yield from part.other_routes(own)


def _better(best: Grade, part: Part[Any], answer: Answer, targets: Iterable[Any]) -> Grade:
    """The best grade so far, or a better one against one of the targets."""
    tried = [part.right]
    for target in targets if best.faults else ():
        if target not in tried:
            tried.append(target)
            best = max(best, part.grade(answer.value, target), key=lambda g: (g.share, -len(g.faults)))
    return best


def _marked(part: Part[Any], answer: Answer, grade: Grade | None) -> PartMarks:
    unread = list(map(str, answer.unread))
    marked = PartMarks(part, 0, read_as=answer.read_as, unread=unread, set_aside=answer.set_aside)
    if grade is None:
        return marked._replace(answered=bool(unread))
    # What seems to be missing may be in the text that was not understood.
    chips = [chip for chip in grade.chips if not (unread and chip.outcome == "missing")]
    is_diagnosed = grade.faults and len(grade.misconceptions) == 1 and not unread
    named = grade.misconceptions if is_diagnosed else ()
    return marked._replace(
        score=part.marks * grade.share, chips=chips, misconceptions=named, nudge=grade.nudge
    )
