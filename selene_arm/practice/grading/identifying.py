"""Decides whose each handed-in file is, from the id typed in it, its sender and the roster."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches

from selene_arm.core.text import short
from selene_arm.practice.grading.cells import Notebook, read_notebook
from selene_arm.practice.grading.results import PartResult, Section
from selene_arm.practice.grading.roster import Roster
from selene_arm.practice.grading.submissions import File, Sender
from selene_arm.practice.grading.variables import Unknown, values_of
from selene_arm.practice.homework.assignment import student_id

NO_ID = "(no id) "  # begins the name of a row that belongs to no known student
_ID_IN_DAMAGED_JSON = re.compile(rb'"student = \\"([^"\\]{1,100})\\"')


@dataclass(eq=False)
class Submission:
    file: str
    sender: Sender | None
    batch: int
    checksum: str
    notebook: Notebook | None = None
    fault: str = ""  # why it cannot be marked
    typed_id: str = ""  # its questions follow from this
    student: str = ""  # its row of the gradebook
    origin: str = ""  # the same for files that are known to come from one person
    doubt: str = ""  # why it counts only if the lecturer says so
    sections: Sequence[Section] = ()  # once it is marked
    page: bytes = b""  # if release 0.2 marked it, and so its marks and this page are all that is left
    about_id: list[str] = field(default_factory=list)  # what the lecturer and the student are told of it

    @property
    def parts(self) -> dict[str, PartResult]:
        return {part.column: part for section in self.sections for part in section.parts}


def open_submission(file: File, batch: int, homework_id: str) -> Submission:
    checksum = hashlib.sha256(file.content).hexdigest()
    submission = Submission(file.name, file.sender, batch, checksum, fault=file.fault)
    if file.fault:
        return submission
    try:
        notebook = read_notebook(file.content)
    except ValueError as error:
        submission.fault = str(error)
        typed = [found.decode(errors="replace") for found in _ID_IN_DAMAGED_JSON.findall(file.content)]
    else:
        typed = values_of(notebook.statements).get("student", [])
        if notebook.homework_ids and homework_id not in notebook.homework_ids:
            submission.fault = "It is the notebook of another homework."
        else:
            submission.notebook = notebook
    ids = []
    for value in typed:
        with suppress(ValueError):
            ids.append(student_id(value))
    submission.typed_id = ids[-1] if ids else ""
    if len(set(ids)) > 1:
        names = short(", ".join(dict.fromkeys(ids)), 200)
        submission.about_id.append(f"It gives several ids ({names}). The last counts.")
    elif not ids and typed and isinstance(typed[-1], Unknown):
        submission.about_id.append(typed[-1].reason)
    return submission


def identify(submissions: Sequence[Submission], roster: Roster) -> None:
    """Give each submission its row. A file that is no one's homework gets none."""
    known = set(roster.ids) or {s.typed_id for s in submissions if s.typed_id}
    with_id = [s for s in submissions if s.notebook and s.typed_id]
    usual_ids = {s.sender.key: s.typed_id for s in with_id if s.sender}
    for submission in submissions:
        sender, typed = submission.sender, roster.as_listed(submission.typed_id)
        member = roster.member_for(sender) if sender else None
        sent_by = member.id if member else ""
        named_for = "" if sender else _id_in_name(submission.file, known)
        usual = roster.as_listed(usual_ids.get(sender.key, "")) if sender else ""
        if sender:
            submission.origin = sender.key
        else:  # any number of students may call their file homework.ipynb
            submission.origin = submission.file if named_for and named_for == typed else submission.checksum
        if submission.notebook:
            submission.student = (
                sent_by or typed or named_for or usual or without_id(sender or submission.file)
            )
            _check_id(submission, sent_by, named_for, roster, is_listed=bool(member))
        else:
            submission.student = sent_by or usual or typed or named_for
    for submission in submissions:
        if submission.notebook and not submission.typed_id and not submission.student.startswith(NO_ID):
            submission.typed_id = submission.student
            if any(other.student == submission.student for other in with_id):
                submission.doubt = "It gives no id."


def _check_id(submission: Submission, sent_by: str, named_for: str, roster: Roster, is_listed: bool) -> None:
    typed, text = roster.as_listed(submission.typed_id), ""
    if not typed and submission.student.startswith(NO_ID):
        text = "It gives no id, so its questions are not known."
    elif not typed:
        text = f"It gives no id. It came from {submission.student}, and is marked on their questions."
    elif sent_by and sent_by != typed:
        whose = "another student's" if typed in roster.ids else "not on the roster"
        text = f"It gives the id {typed}, which is {whose}. It is marked on that id's questions."
        submission.doubt = text if typed in roster.ids else ""
    elif roster.ids and typed not in roster.ids and not is_listed:
        likely = [named_for] if named_for else get_close_matches(typed, roster.ids, n=1)
        text = f"{typed} is not on the roster." + "".join(f" Could it be {other}?" for other in likely)
    elif named_for and named_for != typed:
        text = f"The file is named for {named_for}, but gives the id {typed}, which counts."
    if text:
        submission.about_id.append(text)
    shown = submission.notebook.last_run_as if submission.notebook else set()
    if shown and (submission.typed_id or submission.student) not in shown:
        submission.doubt = f"It was last run as {min(shown)}, so its answers may be to that id's questions."
        submission.about_id.append(submission.doubt)


def without_id(source: Sender | str) -> str:
    name = f"{source.name} {source.number}" if isinstance(source, Sender) else source
    return NO_ID + " ".join("".join(filter(str.isprintable, name)).split())


def _id_in_name(file: str, known: Iterable[str]) -> str:
    stem = file.casefold().rpartition(".")[0]
    found = {*stem.split("/"), *re.split(r"[/_ ]", stem), *re.split(r"[/_ -]", stem)}.intersection(known)
    return found.pop() if len(found) == 1 else ""
