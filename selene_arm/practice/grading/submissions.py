"""Finds the notebooks in a folder or a zip, and who sent each, as far as Moodle or Canvas says."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

MOODLE, CANVAS = "Moodle", "Canvas"
MAX_FILE_BYTES = 50_000_000
MAX_FILES = 20_000
_MAX_ZIPS_WITHIN = 2  # the export, and a student's own zip in it
# As in "Ann Lee_512_assignsubmission_file/homework.ipynb", or with "_" for the "/".
_FROM_MOODLE = re.compile(r"(?P<name>[^/_]*)_(?P<number>\d+)_assignsubmission_")
# As in "leeann_LATE_512_9041_homework.ipynb". A text or a link has no second number.
_FROM_CANVAS = re.compile(
    r"(?:^|/)(?P<name>[^/]*?)_?(?:LATE_)?(?P<number>(?<=_)\d+|anon_\w{5})_"
    r"(?:(?P<attachment>\d+)_|(?:text|link)\.html$)"
)
_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Sender(NamedTuple):
    name: str
    number: str  # Canvas's own for the user, or Moodle's for them in this assignment
    site: str
    attachment: str = ""  # Canvas's number for the file

    @property
    def key(self) -> str:
        """The same for all that one person sends."""
        return f"{self.site} {self.number}"


class File(NamedTuple):
    name: str  # its path within what was handed over
    content: bytes = b""
    fault: str = ""  # why it could not be read

    @property
    def sender(self) -> Sender | None:
        for site, pattern in ((MOODLE, _FROM_MOODLE), (CANVAS, _FROM_CANVAS)):
            if match := pattern.search(self.name):
                return Sender(match["name"], match["number"], site, match.groupdict().get("attachment") or "")
        return None


def find_files(source: Path, leave_out: Iterable[Path] = ()) -> Iterator[File]:
    """Every file, one at a time. A zip is read in memory, so no name in it can reach the disk."""
    if not source.exists():
        raise FileNotFoundError(f"There is no folder or zip '{source}' of submissions.")
    if source.is_dir():
        inner = [other.resolve() for other in leave_out if source.resolve() in other.resolve().parents]
        for path in sorted(source.rglob("*")):
            name = _name_within(source, path)
            if path.is_symlink() and not _is_clutter(name):
                yield File(name, fault="It is a link, and links are not followed.")
            elif path.is_file() and not any(map(path.resolve().is_relative_to, inner)):
                yield from _entry(name, partial(path.open, "rb"), depth=1)
    elif zipfile.is_zipfile(source):
        yield from _entries("", source, depth=1)
    elif source.suffix.lower() == ".zip":
        raise ValueError(f"'{source}' is damaged or cut short. Download it again.")
    else:
        yield from _entry(_name_within(source.parent, source), partial(source.open, "rb"), depth=1)


def _name_within(folder: Path, file: Path) -> str:
    """What is picked out of Moodle's download keeps the folder's name that says who sent it."""
    return file.relative_to(folder.parent if _FROM_MOODLE.match(folder.name) else folder).as_posix()


def _is_clutter(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part in _CLUTTER or (part.startswith(".") and part not in ("..", ".ipynb")) for part in parts)


def _entries(prefix: str, zipped: Path | IO[bytes], depth: int) -> Iterator[File]:
    with zipfile.ZipFile(zipped) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        is_students_own = depth > 1 and File(prefix).sender
        if len(members) > MAX_FILES or (
            is_students_own and sum(m.file_size for m in members) > MAX_FILE_BYTES
        ):
            raise ValueError("This zip holds too much.")
        for member in members:
            if not member.is_dir():
                yield from _entry(
                    prefix + member.filename.replace("\\", "/"), partial(archive.open, member), depth
                )


def _entry(name: str, opener: Callable[[], IO[Any]], depth: int) -> Iterator[File]:
    if _is_clutter(name):
        return
    try:
        with opener() as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            yield File(name, fault=f"It is larger than {MAX_FILE_BYTES // 10**6} MB.")
        elif name.lower().endswith(".zip") and depth <= _MAX_ZIPS_WITHIN:
            yield from _entries(f"{name}/", io.BytesIO(content), depth + 1)
        else:
            yield File(name, content)
    except _DAMAGED as error:
        yield File(name, fault=f"It cannot be opened: {error}")
