"""received/: each file that was ever graded, as it came, and an index of the order in which they came."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from selene_arm.core.files import read_stored
from selene_arm.practice.grading.submissions import File

RECEIVED = "received"
INDEX = f"{RECEIVED}/index.json"
FORMAT_VERSION = 2
MAX_NEW_BYTES = 2_000_000_000  # they wait in memory, so that a run writes everything or nothing


@dataclass
class Received:
    folder: Path
    homework_id: str
    version: int = FORMAT_VERSION
    batches: list[list[list[str]]] = field(default_factory=list)  # each file's name, copy's name, and fault
    settings: dict[str, Any] = field(default_factory=dict)  # the latest roster's copy, and its options
    from_version_1: dict[str, Any] = field(default_factory=dict)  # rows whose notebooks were not kept
    new: dict[str, bytes] = field(default_factory=dict)  # the copies that are still to be written

    @classmethod
    def open(cls, folder: Path, homework_id: str) -> Self:
        if not (index := folder / INDEX).exists():
            return cls(folder, homework_id)
        received = read_stored(index, [FORMAT_VERSION], lambda stored: cls(folder, **stored))
        if received.homework_id != homework_id:
            raise FileExistsError(f"'{folder}' was not written for this homework. Choose another folder.")
        return received

    def add(self, files: Iterable[File]) -> None:
        """As one batch. A file that came before keeps its place, so an old download undoes no later work."""
        known = {tuple(entry) for batch in self.batches for entry in batch}
        entries = ((f.name, "" if f.fault else self.keep(f.name, f.content), f.fault) for f in files)
        if batch := [list(entry) for entry in dict.fromkeys(entries) if entry not in known]:
            self.batches.append(batch)

    def keep(self, name: str, content: bytes) -> str:
        """Gives the name of the copy, which is safe on any disk."""
        words = re.sub(r"[^A-Za-z0-9_.]+", "-", name).strip(".-")[-100:]
        copy = f"{hashlib.sha256(content).hexdigest()[:12]}-{words}"
        if not (self.folder / RECEIVED / copy).is_file():
            self.new[copy] = content
        if sum(map(len, self.new.values())) > MAX_NEW_BYTES:
            raise ValueError(f"These files hold over {MAX_NEW_BYTES // 10**9} GB. Grade them in parts.")
        return copy

    def read(self, copy: str) -> bytes:
        if copy in self.new:
            return self.new[copy]
        file = self.folder / RECEIVED / Path(copy).name
        kept = file.read_bytes() if file.is_file() else b""
        if not copy.startswith(hashlib.sha256(kept).hexdigest()[:12]):
            raise ValueError(
                f"'{file}' has been changed or removed, and the marks rest on it. Put it back, or delete it "
                "and name again the submissions or the roster that it came from."
            )
        return kept

    def files(self) -> Iterator[tuple[int, File]]:
        """Each with the number of its batch."""
        for number, batch in enumerate(self.batches):
            for name, copy, fault in batch:
                yield number, File(name, self.read(copy) if copy else b"", fault)

    def to_write(self) -> dict[str, bytes]:
        index = {"version": self.version, "homework_id": self.homework_id, "batches": self.batches}
        index |= {"settings": self.settings, "from_version_1": self.from_version_1}
        copies = {f"{RECEIVED}/{copy}": content for copy, content in self.new.items()}
        return copies | {INDEX: json.dumps(index, indent=1).encode()}
