"""A learner's copies of the lessons: making them, renewing the unedited ones, and finding the last one used.

A record in the folder holds a fingerprint of each file as it was copied. Release 0.1 kept no record, so its
fingerprints come with the package.
"""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from selene_arm.core.files import write_file
from selene_arm.course.lessons import handouts, lessons
from selene_arm.practice.tutor.record import COURSE_FILE as RECORD

RECORD_VERSION = 1
_USED = "used"  # recorded for a renewed copy that the learner had run, so that `last_used` still finds it


class Fingerprint(NamedTuple):
    writing: str  # changes when someone edits the file
    whole: str  # also changes when someone only runs its cells and saves it


@dataclass
class Changes:
    """Copies by what happened to them. An outdated one was edited, and the package has a newer one."""

    added: list[Path] = field(default_factory=list)
    renewed: list[Path] = field(default_factory=list)
    outdated: list[Path] = field(default_factory=list)


def update_copies(folder: Path) -> Changes:
    """Copy what the folder lacks, and renew each older copy that nobody has edited."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for the lessons.")
    folder.mkdir(parents=True, exist_ok=True)
    record, changes = _read_record(folder), Changes()
    updated = dict(record)
    try:
        for original in (*lessons(), *handouts()):
            copy, newest = folder / original.name, fingerprint(original)
            if not os.path.lexists(copy):
                changes.added.append(write_file(copy, original.read_bytes()))
                updated[copy.name] = newest
            elif copy.is_file():
                updated[copy.name] = _renew(copy, original, record.get(copy.name, newest), changes)
    finally:  # also after a failure, or the copies so far would later pass for edited
        if updated != record:
            write_file(
                folder / RECORD, json.dumps({"version": RECORD_VERSION, "copies": updated}), overwrite=True
            )
    return changes


def _renew(copy: Path, original: Path, as_copied: Fingerprint, changes: Changes) -> Fingerprint:
    """Renew the copy if that is due and loses no edit. Returns what to record for it."""
    now, newest = fingerprint(copy), fingerprint(original)
    if now == newest:
        return newest._replace(whole=_USED) if as_copied.whole == _USED else newest
    is_untouched = now.whole == as_copied.whole
    if now.writing == newest.writing and not is_untouched:  # up to date, with the learner's own outputs
        return as_copied._replace(writing=newest.writing)
    if (now.writing == as_copied.writing and os.access(copy, os.W_OK)) or _is_cut_short(copy, original):
        saved = copy.stat()
        changes.renewed.append(write_file(copy, original.read_bytes(), overwrite=True))
        if is_untouched:
            return newest
        os.utime(copy, ns=(saved.st_atime_ns, saved.st_mtime_ns))
        return newest._replace(whole=_USED)
    if as_copied.writing != newest.writing:
        changes.outdated.append(copy)
    return as_copied


def _is_cut_short(copy: Path, original: Path) -> bool:
    return copy.suffix == ".ipynb" and original.read_bytes().startswith(copy.read_bytes())


def last_used(folder: Path) -> Path | None:
    """The lesson that the learner saved last, if any."""
    record = _read_record(folder)
    copies = (folder / lesson.name for lesson in lessons() if lesson.name in record)
    used = [copy for copy in copies if copy.is_file() and fingerprint(copy).whole != record[copy.name].whole]
    return max(used, key=lambda copy: copy.stat().st_mtime_ns, default=None)


def last_edited_cell(copy: Path) -> str | None:
    """The id of the lowest cell that the learner has changed or added, if that can be told."""
    original = next(lesson for lesson in lessons() if lesson.name == copy.name)
    as_copied = _read_record(copy.parent).get(copy.name)
    if as_copied is None or as_copied.writing != fingerprint(original).writing:
        return None
    given = {cell["source"] for cell in _cells(original) or ()}
    return next((cell.get("id") for cell in (_cells(copy) or [])[::-1] if cell["source"] not in given), None)


def fingerprint(file: Path) -> Fingerprint:
    whole = hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
    if (cells := _cells(file)) is None:
        return Fingerprint(whole, whole)
    writing = [
        [
            cell["cell_type"],
            cell["source"],
            *(cell["metadata"].get(key) or None for key in ("slideshow", "tags")),
        ]
        for cell in cells
    ]
    return Fingerprint(hashlib.sha256(json.dumps(writing, sort_keys=True).encode()).hexdigest(), whole)


def _cells(file: Path) -> list[dict[str, Any]] | None:
    """None if it is no notebook. Empty cells are left out: running a notebook's last cell adds one."""
    try:
        cells = json.loads(file.read_bytes())["cells"]
        return [
            {"metadata": {}} | cell | {"source": text} for cell in cells if (text := "".join(cell["source"]))
        ]
    except (ValueError, KeyError, TypeError):
        return None


def _read_record(folder: Path) -> dict[str, Fingerprint]:
    """If the record is lost or damaged, older copies pass for edited, and so they stay."""
    record = _parse((files(__package__) / "copies-0.1.json").read_bytes())
    with suppress(FileNotFoundError, json.JSONDecodeError, UnicodeError, KeyError, TypeError, AttributeError):
        record |= _parse((folder / RECORD).read_bytes())
    return record


def _parse(content: bytes) -> dict[str, Fingerprint]:
    stored = json.loads(content)
    if stored["version"] > RECORD_VERSION:
        raise ValueError("A later release of selene-arm made this folder. Upgrade, or name another folder.")
    return {name: Fingerprint(*pair) for name, pair in stored["copies"].items()}
