"""The bytes behind a path, an open file or an upload."""

# Loading pathlib takes longer than reading a small file does.
# ruff: noqa: PTH100, PTH110, PTH111, PTH112, PTH119, PTH123, PTH202

import io
import os
import sys
from collections.abc import Mapping
from os.path import basename
from typing import Any

from selene_arm.data.choices import quoted
from selene_arm.data.read.grid import Grid
from selene_arm.data.read.limits import check_size


def content_of(source: Any) -> tuple[bytes | str | Grid, str]:
    """What the source holds, unpacked if it is gzip or zip, and its name. A file open as text gives text."""
    pandas = sys.modules.get("pandas")  # if it is not loaded, the source is no DataFrame
    if pandas and isinstance(source, pandas.DataFrame | pandas.Series):
        from selene_arm.data.read.frames import grid_of

        return grid_of(source), ""
    source = getattr(source, "value", source)  # a FileUpload widget
    if isinstance(source, dict) and all(isinstance(e, dict) and "content" in e for e in source.values()):
        source = [entry | {"name": name} for name, entry in source.items()]  # as ipywidgets 7 has uploads
    if isinstance(source, tuple | list) and all(isinstance(entry, Mapping) for entry in source):
        if not source:
            raise ValueError(
                "Upload one file, then read it. If you did, it may be over Jupyter's limit of 10 MiB for "
                "uploads: put it beside the notebook and pass its name instead."
            )
        if len(source) > 1:
            raise ValueError(f"Upload one file, then read it. The upload holds {len(source)} files.")
        source = source[0]

    if isinstance(source, str | os.PathLike):
        content, name = _bytes_at(os.fspath(source)), basename(source)
    elif isinstance(source, Mapping) and "content" in source:
        content, name = bytes(source["content"]), str(source.get("name", ""))
    elif isinstance(source, bytes | bytearray | memoryview):
        content, name = bytes(source), ""
    elif hasattr(source, "read"):
        content, name = _read(source), basename(str(getattr(source, "name", "")))
    else:
        raise TypeError(
            f"read_baskets takes a path, an open or uploaded file or a DataFrame, but got a "
            f"{type(source).__name__}. A list of baskets needs no reading: mine it as it is."
        )
    if isinstance(content, bytes) and content.startswith((b"\x1f\x8b", b"PK\x03\x04")):
        content = _unpacked(content)
    check_size(len(content), "bytes")
    return content, name


def _unpacked(content: bytes) -> Any:
    import gzip
    import zipfile
    import zlib

    try:
        if not content.startswith(b"PK"):
            return _read(gzip.GzipFile(fileobj=io.BytesIO(content)))
        archive = zipfile.ZipFile(io.BytesIO(content))
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):  # a workbook is a zip too
            check_size(sum(part.file_size for part in archive.infolist()), "bytes")
            return content
        files = [n for n in archive.namelist() if basename(n)[:1] not in ("", ".")]
        tables = [n for n in files if not basename(n).lower().startswith(("readme", "licen"))]
        if len(tables) != 1:
            raise ValueError(f"This zip archive holds {quoted(files)}. Unpack it, and read one of them.")
        return _read(archive.open(tables[0]))
    except (EOFError, OSError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
        raise ValueError(f"This packed file or workbook is damaged, cut short or locked ({error}).") from None


def _bytes_at(text: str) -> bytes:
    if "\n" in text:
        raise ValueError("This is text, not the name of a file. To read it, pass io.StringIO(text).")
    if "://" in text:
        raise ValueError("Only files on this computer are read. Download it first, and pass its path.")
    path = os.path.expanduser(text)
    if os.path.isdir(path or "."):
        raise IsADirectoryError(f"'{text}' is a folder. Name a file in it.")
    if not os.path.exists(path):
        folder, name = os.path.split(os.path.abspath(path))
        raise FileNotFoundError(f"There is no file '{name}' in the folder '{folder}'.")
    check_size(os.path.getsize(path), "bytes")
    with open(path, "rb") as file:
        return file.read()


def _read(file: Any) -> Any:
    """All that is left in a file, stopping soon after the limit."""
    parts, size = [file.read(0)], 0
    while part := file.read(1 << 24):
        parts.append(part)
        check_size(size := size + len(part), "bytes")
    return parts[0].join(parts)
