"""decisions.csv: the one file that the lecturer edits. A run adds open cases, and drops no decision."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from selene_arm.core.text import did_you_mean, short
from selene_arm.practice.grading.notices import Notice, Topic
from selene_arm.practice.grading.sheets import csv_text, inert, number_in, read_sheet, student_in

DECISIONS_FILE = "decisions.csv"
TOTAL, NOTEBOOK = "total", "notebook"  # what can be decided besides a part
YES, NO, EXCUSED = "yes", "no", "excused"
TYPED = ("student", "part", "mark", "comment")
ANSWER_ID = "answer id"
OLD_MARK = "corrected in release 0.2"  # which had no limits, so a mark that equals this cell is let through
_HELP = ("out of", "why", "answer", "model answer")
_OWN = (*TYPED, *_HELP, ANSWER_ID)  # the headings. Any other is the lecturer's.
_LONGEST_CELL = 30_000  # that a spreadsheet holds
_LAPSED = (
    "The work has changed since you decided this, so it no longer counts. To apply it, empty its answer id."
)


class Case(NamedTuple):
    """Something that can be decided."""

    student: str
    part: str
    answer_id: str  # none, where the answer is not known
    out_of: float = 0
    why: str = ""  # it needs a decision, if it does
    answer: str = ""
    model: str = ""


@dataclass
class Decision:
    cells: dict[str, str]  # by heading
    line: int = 0
    case: Case | None = None  # the one that it was made on, while that is there

    @property
    def mark(self) -> str:
        return self.cells["mark"].casefold()

    @property
    def comment(self) -> str:
        return self.cells["comment"]


def answer_id(*facts: object) -> str:
    """It begins with a letter, so that no spreadsheet takes it for a number."""
    return "a" + hashlib.sha256(ascii(facts).encode()).hexdigest()[:11]


class Decisions:
    def __init__(self, file: Path, columns: Sequence[str], last_ids: Mapping[str, Any]) -> None:
        """`last_ids` has, for each student of the last run, each part with its answer id."""
        self.file, self._columns, self._last_ids = file, columns, last_ids
        self._known_ids = {identity for pairs in last_ids.values() for _, identity in pairs}
        self.ids: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)  # the same, of this run
        self._rows: list[Decision] = []
        self._by_id: defaultdict[str, list[Decision]] = defaultdict(list)
        rows, self._delimiter = read_sheet(file.read_bytes() if file.exists() else b"", file)
        header = [h.casefold() if h.casefold() in _OWN else h for h in rows[0]] if rows else TYPED
        header = [heading or f"column {place}" for place, heading in enumerate(header, 1)]
        if wrong := [heading for heading in (*TYPED[:3], *header) if header.count(heading) != 1]:
            raise ValueError(f"'{file}' should have one column headed {wrong[0]!r}. Put that right first.")
        for line, row in enumerate(rows[1:], 2):
            cells = dict.fromkeys(_OWN, "") | dict(zip(header, row, strict=True))
            if any(cells[heading] for heading in cells if heading in TYPED[2:] or heading not in _OWN):
                self.add(Decision(cells, line))

    def add(self, decision: Decision) -> None:
        """A row without an answer id was typed in view of the last run, so it gets the id from there."""
        cells, parts = decision.cells, {part.casefold(): part for part in (*self._columns, TOTAL, NOTEBOOK)}
        if cells["part"] not in self._columns:  # two of which may differ only in letter case
            cells["part"] = parts.get(" ".join(cells["part"].casefold().split()), "")
        if not cells["part"]:
            raise self._refusal(decision, f"The parts are {', '.join(parts.values())}.")
        student, own_id = student_in(cells["student"], self._last_ids), cells[ANSWER_ID]
        named = [identity for part, identity in self._last_ids.get(student, ()) if part == cells["part"]]
        if student and own_id and own_id not in named and own_id in self._known_ids:
            raise self._refusal(decision, "Its answer id is another row's. If you copied it, empty that.")
        cells[ANSWER_ID] = own_id or (named[0] if len(named) == 1 else "")
        self._rows.append(decision)
        self._by_id[cells[ANSWER_ID]].append(decision)

    def on(self, case: Case) -> Decision | None:
        """The decision that was made on just this answer."""
        self.ids[case.student].append((case.part, case.answer_id))
        found = [d for d in self._by_id[""] if d.cells["part"] == case.part]
        found = [d for d in found if student_in(d.cells["student"], [case.student])]
        found = [*self._by_id[case.answer_id], *found] if case.answer_id else found
        for decision in found:
            if decision.case:
                raise self._refusal(decision, "Type into the row that was written for that notebook.")
            decision.case = case
            self._check_mark(decision, case)
        found = [decision for decision in found if decision.mark or decision.comment]
        if len({(decision.mark, decision.comment) for decision in found}) > 1:
            raise self._refusal(found[-1], f"Row {found[0].line} decides the same. Keep one of them.")
        return found[0] if found else None

    def _check_mark(self, decision: Decision, case: Case) -> None:
        number = number_in(decision.mark)
        if case.part == NOTEBOOK and decision.mark not in ("", YES, NO):
            raise self._refusal(decision, "Type yes if this notebook counts, and no if it does not.")
        allowed = ["", decision.cells.get(OLD_MARK, "").casefold(), EXCUSED if case.part == TOTAL else ""]
        if case.part == NOTEBOOK or decision.mark in allowed:
            return
        if number is None or not 0 <= number <= case.out_of:
            other = ", or “excused”" if case.part == TOTAL else ""
            raise self._refusal(decision, f"The mark must be a number from 0 to {case.out_of:g}{other}.")

    def lapsed(self, students: Collection[str]) -> Iterable[Notice]:
        """Call it once every case has been looked up."""
        for decision in (decision for decision in self._rows if not decision.case):
            name, part, mark = (decision.cells[heading] for heading in TYPED[:3])
            if not decision.cells[ANSWER_ID] and not student_in(name, students):
                nearest = did_you_mean(name, students)
                raise self._refusal(decision, f"No such student is on the roster or has sent work.{nearest}")
            text = f"You gave {mark or 'a comment'} for {part}. {_LAPSED}"
            yield Notice(Topic.LAPSED, text, student_in(name, students) or name)

    def _refusal(self, decision: Decision, reason: str) -> ValueError:
        row = short(", ".join(decision.cells[heading] for heading in TYPED[:3]), 200)
        return ValueError(f"Nothing was changed. In '{self.file}', see row {decision.line} ({row}). {reason}")

    def as_csv(self, open_cases: Iterable[Case]) -> bytes:
        """The open cases come first."""
        begun = {decision.case for decision in self._rows}  # it may have a comment, and no mark yet
        rows = [_described(case) for case in open_cases if case not in begun]
        for decision in self._rows:
            rows.append(decision.cells | (_described(decision.case) if decision.case else {"why": _LAPSED}))
        header = list(dict.fromkeys([*_OWN, *(h for row in rows for h in row)]))
        lines = [header, *([row.get(heading, "") for heading in header] for row in rows)]
        return csv_text(lines, self._delimiter).encode("utf-8-sig", errors="replace")


def _described(case: Case) -> dict[str, str]:
    out_of = f"{YES} or {NO}" if case.part == NOTEBOOK else f"{case.out_of:g}"
    cells = {"student": case.student, "part": case.part, ANSWER_ID: case.answer_id}
    cells |= zip(_HELP, (out_of, case.why, case.answer, case.model), strict=True)
    return {heading: inert(short(text, _LONGEST_CELL).replace("\0", "")) for heading, text in cells.items()}
