"""The one way in which the package writes a file, or a folder of files.

A write either succeeds or changes nothing, and it destroys no work of a person's. To tell its own unedited
output from such work, a single file ends in a *seal*, which is a checksum of all before it, and a folder
has a *manifest*, which lists a checksum for each file.
"""

import hashlib
import io
import json
import logging
import os
import re
import secrets
import shutil
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias, TypeVar
from zipfile import ZIP_STORED, ZipFile, ZipInfo

from selene_arm.core.text import in_words

T = TypeVar("T")
PathName: TypeAlias = str | os.PathLike[str]
# Text, bytes, or a function that fills a temporary path with the same suffix, such as `figure.savefig`.
Content: TypeAlias = str | bytes | Callable[[Path], object]

MANIFEST_VERSION = 1
SEAL_LENGTH = len(b"selene-arm 01234567\n")
_SEAL = re.compile(rb"selene-arm ([0-9a-f]{8})(?: -->)?\n\Z")


def write_file(path: PathName, content: Content, *, overwrite: bool = False) -> Path:
    """Write a file whole or not at all. Without `overwrite`, only a file with an intact seal is replaced."""
    target = check_file(path, overwrite=overwrite)
    with _explaining_failure(target), _draft(target, content) as draft:
        draft.replace(target.resolve())
    return target


def check_file(path: PathName, *, overwrite: bool = False) -> Path:
    """The path, if `write_file` may write there. Call it before slow work, to fail early."""
    target = Path(path).expanduser()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder '{target.parent}' to save {target.name} in.")
    if target.is_dir():
        raise IsADirectoryError(f"'{target}' is a folder. Choose another name.")
    if target.exists() and not target.is_file():
        raise FileExistsError(f"'{target}' is not an ordinary file. Choose another name.")
    if target.exists() and not overwrite and not _is_empty_or_sealed(target.read_bytes()):
        raise FileExistsError(
            f"'{target}' exists, and was not saved by selene-arm or has been edited since. "
            "Choose another name, or pass overwrite=True to replace it."
        )
    return target


def sealed(body: bytes) -> bytes:
    """The bytes and then their seal. The format must allow `SEAL_LENGTH` more bytes at its end."""
    return body + b"selene-arm %08x\n" % zlib.crc32(body)


def sealed_markup(markup: str) -> bytes:
    """HTML, SVG or Markdown, with its seal in a comment."""
    return sealed(f"{markup}\n<!-- ".encode()).removesuffix(b"\n") + b" -->\n"


def _is_empty_or_sealed(content: bytes) -> bool:
    seal = _SEAL.search(content, max(0, len(content) - 2 * SEAL_LENGTH))
    return int(seal[1], 16) == zlib.crc32(memoryview(content)[: seal.start()]) if seal else not content


def zipped(files: Mapping[str, bytes], compression: int = ZIP_STORED) -> bytes:
    """An archive without dates, so that the same files make the same bytes."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], compression)
    return buffer.getvalue()


def read_stored(file: Path, versions: Collection[int], parse: Callable[[dict[str, Any]], T]) -> T:
    """What `parse` makes of a JSON file that the package wrote in one of these versions."""
    with suppress(ValueError, KeyError, TypeError):
        if (stored := json.loads(file.read_bytes()))["version"] in versions:
            return parse(stored)
    raise ValueError(
        f"'{file}' is damaged or comes from a later release. Put back a copy, or choose another folder."
    )


def write_folder(
    path: PathName,
    files: Mapping[str, Content],
    *,
    kind: str,
    overwrite: bool = False,
    unlisted: Iterable[str] = (),
    along_with: Mapping[str, Content] | None = None,
) -> Path:
    """Write all of these files, named as in "keys/key-1.html", or none of them.

    `kind` says what they make up, such as "exam". `overwrite` replaces the earlier output of that kind, as
    far as nobody has edited it. Every other file stays, and if one is in the way, nothing is written.

    `unlisted` has glob patterns for what release 0.1 wrote here, with no manifest. Nothing shows whether that
    was edited, so `overwrite` moves it to a subfolder.

    The files `along_with` are written in the same step, but are the caller's to look after: they replace
    whatever is there, and a later write leaves them alone.
    """
    folder = check_folder(path, kind=kind, overwrite=overwrite)
    manifest, listed = _manifest(folder, kind), _read_manifest(folder, kind)
    unedited = {name for name, checksum in listed.items() if _checksum(folder / name) == checksum}
    earlier = (file for pattern in unlisted if overwrite and not listed for file in folder.glob(pattern))
    set_aside = {file.relative_to(folder).as_posix() for file in earlier if file.is_file()}
    as_wanted = {name for name, content in files.items() if _holds(folder / name, content)} - set_aside
    replaceable = unedited | set_aside | as_wanted
    if in_the_way := [name for name in files if name not in replaceable and (folder / name).exists()]:
        raise FileExistsError(
            f"Nothing was written, because it would replace work in '{folder}' that selene-arm did not write "
            f"or that has been edited since: {in_words(in_the_way, most=3)}. "
            "Move or rename that, or choose another folder."
        )
    with _explaining_failure(folder), ExitStack() as undo:
        drafts = {}
        for name, content in {**(along_with or {}), **files}.items():
            if name not in as_wanted:
                _make_folder((folder / name).parent, undo)
                drafts[name] = undo.enter_context(_draft(folder / name, content))
        checksums = {name: _checksum(drafts.get(name, folder / name)) for name in files}
        listing = json.dumps({"version": MANIFEST_VERSION, "files": checksums}, indent=1)
        _make_folder(folder, undo)
        drafts[manifest.name] = undo.enter_context(_draft(manifest, listing))
        # Everything is on the disk. What remains is renaming, and each renaming can be undone.
        shelf = next(free for n in count(1) if not (free := folder / f"earlier-{kind}-{n}").exists())
        for name in set_aside:
            _make_folder((shelf / name).parent, undo)
            _rename(folder / name, shelf / name, undo)
        spares = [_rename(folder / n, _spare_name(folder / n), undo) for n in unedited - files.keys()]
        for name, draft in drafts.items():
            if (real := (folder / name).resolve()).exists():
                spares.append(_rename(real, _spare_name(real), undo))
            _rename(draft, real, undo)
        undo.pop_all()
    for spare in spares:
        with suppress(OSError):
            spare.unlink()
            os.removedirs(spare.parent)  # if that leaves it empty
    if set_aside:
        logging.getLogger(__name__).warning("In case you had edited it, the earlier %s is in %s", kind, shelf)
    return folder


def check_folder(path: PathName, *, kind: str, overwrite: bool = False) -> Path:
    """The path, if `write_folder` may write there. Call it before slow work, to fail early."""
    folder = Path(path).expanduser()
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"'{folder}' is a file. Name a folder for the {kind}.")
    if any((folder / name).exists() for name in _read_manifest(folder, kind)) and not overwrite:
        raise FileExistsError(
            f"'{folder}' already holds the {kind} that was written before. Choose another folder, or replace "
            "it with --overwrite (in Python, overwrite=True)."
        )
    return folder


def _manifest(folder: Path, kind: str) -> Path:
    return folder / f".selene-arm-{kind}.json"


def _read_manifest(folder: Path, kind: str) -> dict[str, str]:
    """Each file's checksum by its name."""
    manifest = _manifest(folder, kind)
    return read_stored(manifest, [MANIFEST_VERSION], _listed_in) if manifest.exists() else {}


def _listed_in(manifest: Mapping[str, Any]) -> dict[str, str]:
    if any(Path(name).anchor or ".." in Path(name).parts for name in manifest["files"]):
        raise ValueError("It leads out of its folder.")
    return dict(manifest["files"])


def _holds(file: Path, content: Content) -> bool:
    return file.is_file() and file.read_bytes() == (content.encode() if isinstance(content, str) else content)


def _checksum(file: Path) -> str | None:
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else None


@contextmanager
def _draft(target: Path, content: Content) -> Iterator[Path]:
    """The content in a hidden file beside the target (or beside what it links to), with its permissions."""
    real = target.resolve()
    replacing = real.exists()
    if replacing and not os.access(real, os.W_OK):
        raise PermissionError(f"{target.name} is read-only")
    draft = _spare_name(real).with_suffix(target.suffix)
    draft.touch(0o600 if replacing else 0o666, exist_ok=False)
    try:
        if callable(content):
            content(draft)
        else:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
        if replacing:
            with draft.open("r+b") as file:
                os.fsync(file.fileno())  # or a power cut could lose both the old file and the new
            with suppress(OSError, AttributeError):  # only a member may set a group, and Windows has none
                os.chown(draft, -1, real.stat().st_gid)
            shutil.copymode(real, draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _spare_name(file: Path) -> Path:
    return file.with_name(f".selene-arm-{secrets.token_hex(8)}")


def _rename(source: Path, target: Path, undo: ExitStack) -> Path:
    undo.callback(lambda: source.exists() or target.replace(source))  # first, since Ctrl+C can come between
    source.replace(target)
    return target


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(folder.rmdir)


@contextmanager
def _explaining_failure(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = (
            "Close it if another program has it open, or choose another folder."
            if isinstance(error, PermissionError)
            else "Check that the disk has room, or choose another folder."
        )
        raise type(error)(
            f"'{target}' cannot be saved ({error.strerror or error}), so nothing was changed. {advice}"
        ) from None
