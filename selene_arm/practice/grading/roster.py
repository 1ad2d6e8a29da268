"""The class list, which may be a file that Moodle or Canvas takes back with the marks in it."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from selene_arm.practice.grading.sheets import Sheet, student_in, unpadded
from selene_arm.practice.grading.submissions import CANVAS, MOODLE, Sender
from selene_arm.practice.homework.assignment import student_id

_ID_COLUMNS = {
    *("student", "studentid", "studentnumber", "studentno", "id", "idnumber", "userid", "username", "login"),
    *("sisuserid", "sisloginid", "email", "emailaddress", "matriculationnumber"),
}
_MOST_NAME_COLUMNS = 8  # the later columns of a gradebook hold marks
_PARTICIPANT = re.compile(r"\D{3,}(\d+)")  # "Participant 7", in the site's language
_DECIMAL = re.compile(r"\d+[.,]\d+")


class Member(NamedTuple):
    place: int  # of their row in the sheet
    id: str  # none, if the list does not hold the id that they type
    names: frozenset[str]  # each way in which Moodle or Canvas may name them, as `letters`
    sender: Sender  # without a number, if the list has none


@dataclass(frozen=True)
class Roster:
    members: Sequence[Member] = ()
    sheet: Sheet = field(default_factory=lambda: Sheet([]))
    site: str = ""  # if it is one whose list has the number by which it knows each sender

    @cached_property
    def ids(self) -> list[str]:
        return [member.id for member in self.members if member.id]

    def as_listed(self, typed: str) -> str:
        """A spreadsheet may have dropped the zeros at the start of an id, or the student may have."""
        return student_in(typed, self.ids) or typed

    def member_for(self, sender: Sender) -> Member | None:
        """The one student that this sender can be."""
        found = [member for member in self.members if member.sender.key == sender.key]
        name = letters(sender.name)
        found = found or [member for member in self.members if name in member.names]
        return found[0] if len(found) == 1 else None


def read_roster(sheet: Sheet, file: str, typed_ids: Iterable[str], column: str | None = None) -> Roster:
    """Unless it is named, the column of ids is the one that holds most of the ids that students typed."""
    typed = set(map(unpadded, filter(None, typed_ids)))
    rows, site = sheet.rows, _site(sheet.rows)
    headings = {letters(column)} if column else _ID_COLUMNS
    top = next((i for i, row in enumerate(rows[:10]) if site or headings & set(map(letters, row))), -1)
    header, body = rows[top] if top >= 0 else [], dict(list(enumerate(rows))[top + 1 :])
    if site == CANVAS:  # it adds rows of settings, and a student of its own
        number = header.index("ID")
        body = {i: row for i, row in body.items() if row[number] and letters(row[0]) != "studenttest"}
    columns = [tuple(map(id_in, cells)) for cells in zip(*body.values(), strict=True)]
    hits = {ids: len(typed.intersection(map(unpadded, ids))) for ids in columns}
    likely = [ids for ids, heading in zip(columns, header, strict=False) if letters(heading) in headings]
    if not column and site == MOODLE:  # a worksheet need not have such a column
        likely = [next((ids for ids in columns if 2 * hits[ids] > len(typed)), ("",) * len(body))]
    elif not column and any(hits.values()):
        best = [ids for ids in columns if hits[ids] == max(hits.values())]
        likely = [ids for ids in best if ids in likely] or best
    if not body or len(set(likely)) != 1:
        raise ValueError(
            f"It is not clear which column of '{file}' holds the ids that students type. Name it with "
            f"--id-column. The table begins: {', '.join(header or next(iter(rows), ['(nothing)']))}"
        )
    start = 0 if header else _n_above_ids(likely[0], typed)
    members = [
        Member(place, identity, _names(rows[place]), _sender(site, header, rows[place]))
        for place, identity in zip(body, likely[0], strict=True)
        if place >= start
    ]
    return Roster(members, sheet, site)


def _n_above_ids(cells: Sequence[str], typed: Collection[str]) -> int:
    """Above ids that have digits, a word without one is their heading, in whatever language."""
    first = next(filter(None, cells))
    with_digits = [cell for cell in cells if re.search(r"\d", cell)]
    is_heading = first not in {*typed, *with_digits} and 2 * len(with_digits) >= sum(map(bool, cells))
    return cells.index(first) + 1 if is_heading else 0


def _site(rows: Sequence[Sequence[str]]) -> str:
    """Moodle's headings are in the site's language, so its worksheet is also known by its cells."""
    if len(rows) < 2 or len(header := rows[0]) < 4:
        return ""
    if header[0] in ("Student", "LastName") and "ID" in header[1:3] and "Section" in header:
        return CANVAS
    is_numbered = all(_PARTICIPANT.fullmatch(row[0]) for row in rows[1:])
    return MOODLE if is_numbered and (header[0] == "Identifier" or maximum_column(rows)) else ""


def maximum_column(rows: Sequence[Sequence[str]]) -> int | None:
    """Of a worksheet. It follows the grade, has the same number in each row, and two or more follow it."""
    if "Maximum grade" in rows[0]:
        return rows[0].index("Maximum grade")
    places = range(2, len(rows[0]) - 2)
    constant = [j for j in places if len({row[j] for row in rows[1:]}) == 1]
    return max((j for j in constant if _DECIMAL.fullmatch(rows[1][j])), default=None)


def _names(row: Sequence[str]) -> frozenset[str]:
    cells = list(filter(None, map(letters, row[:_MOST_NAME_COLUMNS])))
    return frozenset([*cells, *map("".join, permutations(cells, 2))])


def _sender(site: str, header: Sequence[str], row: Sequence[str]) -> Sender:
    if site == CANVAS:
        return Sender(row[0], row[header.index("ID")], site)
    if site == MOODLE:
        return Sender(row[1], _PARTICIPANT.sub(r"\1", row[0]), site)
    return Sender(" ".join(row[:2]), "", site)


def id_in(cell: str) -> str:
    try:
        return student_id(cell)
    except ValueError:
        return ""


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold())
