"""Where a learner's work is kept: events, as lines that never change, and drafts, which do."""

import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Lock
from urllib.parse import quote

from selene_arm.core.files import write_file
from selene_arm.practice.tutor.history import Event, History

COURSE_FILE = ".selene-arm-course.json"  # `selene-arm lab` puts it in a learner's folder
PROGRESS_FOLDER = ".selene-arm-progress"
_DRAFTS_FOLDER = "drafts-1"  # with the version of their format


class Record:
    """One in memory. A page fills in `kept` and `work` for each request, and stores `added` and `changed`."""

    def __init__(self, kept: str = "", place: str = "") -> None:
        self.place = place  # finishes "Your progress is kept ...", unless nothing outlasts this Python
        self.failure = ""  # why the latest work was not saved
        self.kept, self.added = kept, ""
        self.work: dict[str, str] = {}
        self.changed: dict[str, str | None] = {}
        self._latest = 0.0

    def history(self) -> History:
        history = History(f"{self.kept_lines()}\n{self.added}")
        self._latest = max(self._latest, history.latest)
        return history

    def add(self, *events: Event) -> None:
        self._latest = max(time.time(), self._latest + 0.001)  # the order holds if the clock is put back
        self.added += "".join(event._replace(time=self._latest).line() for event in events)
        self.save()

    def draft(self, name: str) -> str | None:
        return self.changed[name] if name in self.changed else self.kept_draft(name)

    def keep(self, name: str, text: str | None) -> None:
        """A draft is what stands in a control now. To keep None is to forget it."""
        self.changed[name] = text
        self.save()

    def kept_lines(self) -> str:
        return self.kept

    def kept_draft(self, name: str) -> str | None:
        return self.work.get(name)

    def save(self) -> None:
        """Move what was added and changed to where it lasts, if there is such a place."""


class FolderRecord(Record):
    """Each kernel writes a file of its own and reads them all, so two at once cannot undo each other."""

    def __init__(self, course: Path) -> None:
        super().__init__(place=f"in your course folder, in {PROGRESS_FOLDER}")
        self._folder = course / PROGRESS_FOLDER
        self._own = self._folder / f"{time.strftime('%Y-%m-%d')}-{secrets.token_hex(6)}.jsonl"
        self._lock = Lock()  # Jupyter may serve a view in one thread while a cell runs in another

    def kept_lines(self) -> str:
        # A name that starts with a dot is a file that is still being written.
        return "\n".join(map(_text_of, sorted(self._folder.glob("[!.]*.jsonl"))))

    def kept_draft(self, name: str) -> str | None:
        with suppress(OSError):
            return self._draft_file(name).read_text(encoding="utf-8", errors="replace")
        return None

    def save(self) -> None:
        """What cannot be written stays in memory, and is tried again with the next change."""
        try:
            with self._lock:
                if lines := self.added:
                    self._append(lines)
                    self.added = self.added.removeprefix(lines)
                for name, text in list(self.changed.items()):
                    self._replace_draft(self._draft_file(name), text)
                    del self.changed[name]
            self.failure = ""
        except OSError as error:
            self.failure = f"Your latest work is not saved yet. {error}"

    def _append(self, lines: str) -> None:
        self._folder.mkdir(exist_ok=True)
        so_far = self._own.read_bytes() if self._own.exists() else b""
        if so_far and not so_far.endswith(b"\n"):
            so_far += b"\n"
        write_file(self._own, so_far + lines.encode(), overwrite=True)

    def _draft_file(self, name: str) -> Path:
        return self._folder / _DRAFTS_FOLDER / f"{quote(name, safe='')}.txt"

    @staticmethod
    def _replace_draft(file: Path, text: str | None) -> None:
        if text is None:
            file.unlink(missing_ok=True)
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            write_file(file, text.encode(errors="replace"), overwrite=True)


def _text_of(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        return str(error)  # which counts as a damaged line


def _usual_record() -> Record:
    """The course folder's, for a notebook in it. A script there can read that, but adds nothing to it."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    with suppress(OSError):
        start = Path(shell.starting_dir) if shell else Path.cwd()
        for folder in (start, *start.parents):
            if (folder / COURSE_FILE).exists():
                return FolderRecord(folder) if shell else Record(FolderRecord(folder).kept_lines())
    return Record()


_record: Record | None = None


def current_record() -> Record:
    """The record of whoever is using this Python."""
    return _record or use_record(_usual_record())


def use_record(record: Record) -> Record:
    """From now on, `check`, `solution`, `drill` and `progress` keep their work here."""
    global _record
    _record = record
    return record
