"""Marks each notebook once. Its result is kept for as long as the homework and the package stay the same."""

import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from selene_arm.core.progress import with_progress
from selene_arm.core.pyodide_runtime import RuntimeUnavailable
from selene_arm.practice.grading.code_marking import mark_exercises
from selene_arm.practice.grading.identifying import Submission
from selene_arm.practice.grading.notices import Notice, Topic
from selene_arm.practice.grading.results import Section
from selene_arm.practice.grading.sandbox import host
from selene_arm.practice.grading.typed_marking import mark_questions
from selene_arm.practice.homework.setting import PRIVATE, SETTINGS, Key

CACHE_FILE = ".selene-arm-cache.json"
_PACKAGE = Path(__file__).resolve().parents[2]
_MOST_SANDBOXES = 4  # at once, since each may take a gigabyte


class Marker:
    def __init__(self, key: Key, homework: Path, kept: Path) -> None:
        self.key = key
        self.fingerprint = _release() + _checksum([homework / SETTINGS, *(homework / PRIVATE).rglob("*")])
        self.notices: list[Notice] = []
        self._results: dict[str, list[Section]] = {}
        self._has_run_code = False
        with suppress(OSError, ValueError, KeyError, TypeError):
            stored = json.loads(kept.read_bytes())
            self._has_run_code = bool(stored["results"])
            if stored["fingerprint"] == self.fingerprint:
                self._results = {k: list(map(Section.from_json, v)) for k, v in stored["results"].items()}

    def as_json(self) -> str:
        return json.dumps({"fingerprint": self.fingerprint, "results": self._results}, sort_keys=True)

    def mark(self, submissions: Sequence[Submission]) -> int:
        """Gives each notebook its sections, and says how many had to be marked."""
        for submission in submissions:
            submission.sections = self._results.get(_content(submission), ())
        new = {s: s.notebook for s in submissions if s.notebook and _content(s) not in self._results}
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_SANDBOXES))
        with ExitStack() as stack:
            stack.callback(pool.shutdown, cancel_futures=True)  # last, once the sandbox has ended its jobs
            sandbox = self._sandbox(stack) if self.key.exercises and new else None
            runs = {s: pool.submit(mark_exercises, self.key.exercises, new[s], sandbox) for s in new}
            for submission, notebook in with_progress(new.items(), len(new), "Grading"):
                student = submission.typed_id
                try:
                    typed = list(mark_questions(self.key.assignment, student, notebook)) if student else []
                    submission.sections = typed + runs[submission].result()
                    if sandbox or not self.key.exercises:
                        self._results[_content(submission)] = submission.sections
                except OSError:  # the fault is this computer's, and not the notebook's
                    raise
                except Exception as error:  # one submission must not cost the class its marks
                    submission.fault = f"It could not be marked: {type(error).__name__}: {error}"
        return len(new)

    def _sandbox(self, stack: ExitStack) -> host.Sandbox | None:
        try:
            return stack.enter_context(host.open_sandbox())
        except RuntimeUnavailable as error:
            if self._has_run_code:
                raise RuntimeUnavailable(f"Nothing was changed, since no code can be run. {error}") from None
            self.notices.append(Notice(Topic.NOT_RUN, f"The exercises have no marks yet. {error}"))
            return None


def _content(submission: Submission) -> str:
    """All that its result depends on, besides the fingerprint."""
    return f"{submission.checksum} {submission.typed_id}"


@cache
def _release() -> str:
    return _checksum(_PACKAGE.rglob("*"))


def _checksum(files: Iterable[Path]) -> str:
    sources = (file for file in sorted(files) if "__pycache__" not in file.parts and file.is_file())
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in sources)).hexdigest()
