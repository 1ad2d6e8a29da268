"""Derives every student's marks from the work received, the roster and the decisions, and nothing else."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from selene_arm.practice.grading.decisions import (
    NO,
    NOTEBOOK,
    TOTAL,
    YES,
    Case,
    Decision,
    Decisions,
    answer_id,
)
from selene_arm.practice.grading.identifying import Submission, without_id
from selene_arm.practice.grading.notices import Notice, Topic
from selene_arm.practice.grading.roster import Member, Roster, id_in
from selene_arm.practice.grading.sheets import as_cell, number_in
from selene_arm.practice.grading.submissions import MOODLE, Sender


class Column(NamedTuple):
    name: str
    out_of: float
    lesson: int | None


@dataclass
class Row:
    student: str
    notebooks: list[Submission] = field(default_factory=list)  # all that are marked
    in_question: list[Submission] = field(default_factory=list)  # those on which the marks rest, or may
    counted: Submission | None = None
    scores: dict[str, float | None] = field(default_factory=dict)  # by column; None while undecided
    total: str = ""  # empty until every part has its mark, so that nobody is given too little by accident
    decided: dict[str, Decision] = field(default_factory=dict)  # by part

    @property
    def so_far(self) -> str:
        return self.total or earned(self.scores.values())


@dataclass
class Gradebook:
    columns: Sequence[Column]
    out_of: float
    roster: Roster
    decisions: Decisions
    rows: dict[str, Row] = field(default_factory=dict)
    open_cases: list[Case] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    by_sender: dict[str, tuple[Sender, str]] = field(default_factory=dict)  # their student, by their key
    by_member: dict[Member, str] = field(default_factory=dict)

    def derive(self, submissions: Sequence[Submission]) -> None:
        replaced = _replaced([s for s in submissions if not s.fault])
        work: defaultdict[str, list[Submission]] = defaultdict(list)
        for submission in submissions:
            work[replaced.get(submission, submission).student].append(submission)
        for student in dict.fromkeys([*self.roster.ids, *sorted(work.keys() - {""})]):
            row = self.rows[student] = Row(student, [s for s in work[student] if not s.fault])
            self._choose(row, [s for s in row.notebooks if s not in replaced])
            self._score(row)
        self._place_senders(submissions, replaced)
        self._place_other_members()
        for submission in submissions:
            self._tell_of(submission, replaced.get(submission))
        self.notices += self.decisions.lapsed(self.rows)

    def _leave_open(self, case: Case, topic: Topic, file: str = "") -> None:
        self.open_cases.append(case)
        text = case.why if case.part in (TOTAL, NOTEBOOK) else f"{case.part}: {case.why}"
        self.notices.append(Notice(topic, text, case.student, file))

    def _choose(self, row: Row, standing: Sequence[Submission]) -> None:
        """Which notebook counts. One that is in doubt does not displace one that is not."""
        rivals = _distinct(standing)
        said = {}
        for rival in rivals if len(rivals) > 1 or any(rival.doubt for rival in rivals) else ():
            several = f"It is one of {len(rivals)} notebooks for this student. " if len(rivals) > 1 else ""
            why = f"{several}{rival.doubt} It earns {_earned_by(rival)}. Does it count?"
            among = answer_id(_work_id(rival), sorted(map(_work_id, rivals)))  # a new rival asks again
            case = Case(row.student, NOTEBOOK, among, 0, " ".join(why.split()), rival.file)
            decision = self.decisions.on(case)
            said[rival] = case, decision.mark if decision else ""
        chosen = [rival for rival, (_, mark) in said.items() if mark == YES]
        if len(chosen) > 1:
            advice = f"say yes to just one notebook of {row.student}"
            raise ValueError(f"Nothing was changed. In '{self.decisions.file}', {advice}.")
        left = [rival for rival in rivals if rival not in said or said[rival][1] != NO]
        sound = chosen or [rival for rival in left if not rival.doubt]
        row.counted, row.in_question = sound[0] if len(sound) == 1 else None, chosen or left
        if not chosen and left != [row.counted]:
            for rival in left:
                self._leave_open(said[rival][0], Topic.DOUBLED if left[1:] else Topic.TO_DECIDE, rival.file)

    def _score(self, row: Row) -> None:
        """Until it is decided which notebook counts, a part has the mark on which they all agree."""
        notebooks = [row.counted] if row.counted else [s for s in row.in_question if not s.doubt]
        cases = []
        for name, out_of, _ in self.columns:
            scores = {s.parts[name].score if name in s.parts else None for s in notebooks}
            row.scores[name] = scores.pop() if len(scores) == 1 else None
            case = Case(row.student, name, _id_of(row, name), out_of)
            if row.counted and (part := row.counted.parts.get(name)):
                case = Case(*case[:3], part.out_of, part.doubt, part.answer, part.model)
            if mark := self._decided(row, case, as_cell(row.scores[name])):
                row.scores[name] = number_in(mark)
            elif case.why:
                cases.append(case)
        is_whole = None not in row.scores.values() and (row.counted or not row.in_question)
        case = Case(row.student, TOTAL, _id_of(row, TOTAL), self.out_of, self._why_no_total(row))
        row.total = self._decided(row, case, row.so_far) or (row.so_far if is_whole else "")
        for open_case in [*cases, case]:
            if open_case.why and not row.total:
                self._leave_open(open_case, Topic.TO_DECIDE if row.notebooks else Topic.MISSING)

    def _decided(self, row: Row, case: Case, worked_out: str) -> str:
        """The lecturer's mark, if they gave one."""
        if not (decision := self.decisions.on(case)):
            return ""
        row.decided[case.part] = decision
        if mark := as_cell(number_in(decision.mark)) or decision.mark:
            text = f"{case.part} is {mark}, in place of {worked_out or 'no mark'}."
            self.notices.append(Notice(Topic.DECIDED, text, row.student))
        return mark

    def _why_no_total(self, row: Row) -> str:
        if row.counted and len(row.counted.parts) < len(self.columns):
            return f"It gives no id, so its questions are not known. It earns {_earned_by(row.counted)}."
        return "" if row.in_question else "There is no notebook that counts."

    def _place_senders(self, submissions: Sequence[Submission], replaced: Collection[Submission]) -> None:
        """A sender's row is the roster's, or else the one to which their work has the best claim."""
        sent: defaultdict[str, list[Submission]] = defaultdict(list)
        for submission in (submission for submission in submissions if submission.sender):
            sent[submission.origin].append(submission)
        for key, own in sent.items():
            senders = [submission.sender for submission in reversed(own) if submission.sender]
            latest = next((sender for sender in senders if sender.attachment), senders[0])
            standing = [submission for submission in own if submission not in replaced]
            claims = {(claim, s.batch, s.student) for s in standing if (claim := self._claim(s))}
            best = [student for *strength, student in claims if tuple(strength) == max(claims)[:2]]
            member = self.roster.member_for(latest)
            student = (member and member.id) or (best[0] if len(best) == 1 else self._own_row(latest))
            self.by_sender[key] = latest, student
            if member:
                self.by_member[member] = student
            if len(ids := sorted({s.student for s in standing if not s.fault})) > 1:
                text = f"Its sender handed in notebooks as {' and '.join(ids)}."
                self.notices += [Notice(Topic.DOUBLED, text, other) for other in ids]

    def _claim(self, submission: Submission) -> int:
        """How well it shows that its row is its sender's."""
        if not (row := self.rows.get(submission.student)):
            return 0
        if not row.counted:
            return 1
        is_copy = not row.counted.sender and _answers(row.counted) == _answers(submission)
        return 2 if row.counted.origin == submission.origin or is_copy else 0

    def _place_other_members(self) -> None:
        unclaimed = self.rows.keys() - {student for _, student in self.by_sender.values()}
        for member in (member for member in self.roster.members if member not in self.by_member):
            named = unclaimed.intersection(map(id_in, self.roster.sheet.rows[member.place]))
            student = member.id or (named.pop() if len(named) == 1 else self._own_row(member.sender))
            self.by_member[member] = student

    def _own_row(self, sender: Sender) -> str:
        """For somebody whose id is not known."""
        if (student := without_id(sender)) not in self.rows:
            self.rows[student] = Row(student)
            self._score(self.rows[student])
        return student

    def _tell_of(self, submission: Submission, later: Submission | None) -> None:
        student, notices = submission.student, [Notice(Topic.WRONGLY_NAMED, t) for t in submission.about_id]
        if submission.fault:
            student = self.by_sender[submission.origin][1] if submission.sender else student
            notebooks = self.rows[student].notebooks if student else []
            is_notebook = submission.file.lower().endswith((".ipynb", ".zip")) or submission.typed_id
            is_damaged = is_notebook or (student and not notebooks)
            is_mended = any(n.batch > submission.batch and not n.doubt for n in notebooks)
            topic = Topic.DAMAGED if is_damaged and not is_mended else Topic.OTHER_FILE
            notices = [Notice(topic, submission.fault)] if submission.file else []
        elif later:
            text = f"It earned {_earned_by(submission)}. The later {later.file} earns {_earned_by(later)}."
            is_news = not submission.page or _earned_by(submission) != _earned_by(later)
            student, notices = later.student, [Notice(Topic.REPLACED, text)] if is_news else []
        elif submission is self.rows[student].counted:
            for section in (section for section in submission.sections if section.parts):
                notices += [Notice(topic, f"{section.name}: {text}") for topic, text, *_ in section.notices]
        self.notices += [notice._replace(student=student, file=submission.file) for notice in notices]


def _replaced(notebooks: Sequence[Submission]) -> dict[Submission, Submission]:
    """Each notebook that its sender's later work replaces, with that work."""
    origins: defaultdict[str, set[str]] = defaultdict(set)
    for notebook in (notebook for notebook in notebooks if not notebook.page):
        origins[notebook.student].add(notebook.origin)

    def replaces(later: Submission, earlier: Submission) -> bool:
        if later.batch <= earlier.batch or later.doubt:
            return False
        if later.student == earlier.student:
            return later.origin == earlier.origin or bool(earlier.page)
        # A file's name may look like Canvas's by chance, so only in Moodle's can a sender correct their id.
        is_from_moodle = later.sender is not None and later.sender.site == MOODLE
        return is_from_moodle and origins[later.student] == {earlier.origin}

    replaced: dict[Submission, Submission] = {}
    for earlier in reversed(notebooks):
        for later in (later for later in notebooks if replaces(later, earlier)):
            replaced[earlier] = replaced.get(later, later)
    return replaced


def _distinct(notebooks: Iterable[Submission]) -> list[Submission]:
    """A second copy of the same answers is no rival, unless it is known to come from someone else."""
    distinct: list[Submission] = []
    for notebook in notebooks:
        alike = [o for o in distinct if (_answers(o), o.doubt) == (_answers(notebook), notebook.doubt)]
        if all(other.sender and notebook.sender and other.origin != notebook.origin for other in alike):
            distinct.append(notebook)
    return distinct


def _answers(notebook: Submission) -> object:
    return notebook.typed_id, [part.answer for part in notebook.parts.values()]


def _owner(notebook: Submission) -> object:
    return notebook.typed_id or notebook.file, notebook.sender.key if notebook.sender else ""


def _work_id(notebook: Submission) -> str:
    return answer_id(_owner(notebook), _answers(notebook), bool(notebook.doubt))


def _id_of(row: Row, part: str) -> str:
    """Of what a decision is made on: one answer, or else all of the student's work, or there being none."""
    if row.counted and row.counted.page:
        return ""  # its answers are not known, so the decision waits for the notebook
    if row.counted and part in row.counted.parts:
        return answer_id(_owner(row.counted), part, row.counted.parts[part].answer)
    work = [row.counted] if row.counted else row.in_question
    return answer_id(sorted(map(_work_id, work)) or row.student, part)


def earned(scores: Iterable[float | None], unknown: str = "no marks") -> str:
    scores = list(scores)
    if all(score is None for score in scores):
        return unknown
    total = as_cell(round(sum(score or 0 for score in scores), 2))
    return f"at least {total}" if None in scores else total


def _earned_by(notebook: Submission) -> str:
    return earned(part.score for part in notebook.parts.values())
