"""Pyodide, the Python that runs in a browser and in the grader's sandbox, and NumPy built for it.

They are fetched once, by package name and under the user's own npm and pip settings, and then work offline.
"""

import hashlib
import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from selene_arm.core.files import write_file
from selene_arm.core.progress import message_stream

PYODIDE_VERSION = "314.0.8"
NUMPY_VERSION = "2.6.0"
_PYTHON, _PLATFORM = "314", "pyemscripten_2026_0_wasm32"
NUMPY_WHEEL = f"numpy-{NUMPY_VERSION}-cp{_PYTHON}-cp{_PYTHON}-{_PLATFORM}.whl"
# Each file of the runtime, with its SHA-256.
FILES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    NUMPY_WHEEL: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}
_CALAMINE_VERSION = "0.12.0"
_CALAMINE_WHEEL = f"python_calamine-{_CALAMINE_VERSION}-cp{_PYTHON}-cp{_PYTHON}-{_PLATFORM}.whl"
_CALAMINE_CHECKSUM = "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603"
_PATIENCE_MINUTES = 10
_NOT_FETCHED = (
    "{} could not be fetched. This needs the network once: check the connection and your {} settings, "
    "and try again."
)


class RuntimeUnavailable(OSError):
    """The runtime is not here and could not be fetched. The message says what to do."""


def runtime_folder() -> Path:
    """The folder that holds `FILES`. They are fetched if any is missing or damaged."""
    return _holding(FILES, _fetch_runtime)


def calamine_wheel() -> Path:
    """The reader of workbooks, built for Pyodide. Only the site needs it."""
    fetch = partial(_fetch_wheel, "python-calamine", _CALAMINE_VERSION)
    return _holding({_CALAMINE_WHEEL: _CALAMINE_CHECKSUM}, fetch) / _CALAMINE_WHEEL


def fetch_npm(versions: Mapping[str, str]) -> Path:
    """A node_modules folder with these packages, which are fetched the first time only. No script is run."""
    packages = sorted(f"npm:{name}@{version}" for name, version in versions.items())
    folder = cache_folder() / f"npm-{hashlib.sha256(' '.join(packages).encode()).hexdigest()[:12]}"
    expected = [folder / "complete", *(folder / "node_modules" / name for name in versions)]
    if not all(map(Path.exists, expected)):
        folder.mkdir(parents=True, exist_ok=True)
        _install(packages, folder, ", ".join(versions))
        write_file(folder / "complete", "")
    return folder / "node_modules"


def deno_program() -> str:
    """The path of Deno, which fetches Pyodide and can run it."""
    try:
        from deno import find_deno_bin

        return str(find_deno_bin())
    except (ImportError, FileNotFoundError):
        raise RuntimeUnavailable(
            "Pyodide needs Deno, which is not installed. In the project's folder, put "
            '`uv run --extra pyodide` before the command, or first run `pip install ".[pyodide]"`.'
        ) from None


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("SELENE_ARM_CACHE") or user_cache_path("selene-arm")).expanduser().resolve()


def kept(name: str, source: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` gives. The latest is kept in the cache, behind a checksum of itself and of its `source`."""

    def checksum(result: bytes) -> bytes:
        return hashlib.sha256(hashlib.sha256(source).digest() + result).digest()

    # A cache that cannot be used costs only time.
    with suppress(OSError), (cache_folder() / name).open("rb") as file:
        if file.read(32) == checksum(result := file.read()):
            return result
    result = make()
    with suppress(OSError):
        write_file(cache_folder() / name, checksum(result) + result, overwrite=True)
    return result


def run_quietly(command: list[str], folder: Path, failure: str) -> None:
    """Run Deno or pip in a folder. If it fails, the error says `failure` and then the cause."""
    quiet = {"DENO_DIR": str(folder / "deno"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    try:
        subprocess.run(
            command,
            cwd=folder,
            env=os.environ | quiet,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=60 * _PATIENCE_MINUTES,
            check=True,
        )
    except subprocess.CalledProcessError as error:
        cause = error.stderr.decode(errors="replace").strip()[-1000:]
        raise RuntimeUnavailable(f"{failure} The cause: {cause}") from None
    except subprocess.TimeoutExpired:
        raise RuntimeUnavailable(f"{failure} There was no result in {_PATIENCE_MINUTES} minutes.") from None


def _holding(checksums: Mapping[str, str], fetch: Callable[[Path], Path]) -> Path:
    """The runtime's folder, with these files. `fetch` gets an empty folder, and says where it put them."""
    folder = cache_folder() / f"pyodide-{PYODIDE_VERSION}"
    if not _unsound(checksums, folder):
        return folder
    with TemporaryDirectory() as scratch:
        if wrong := _unsound(checksums, fetched := fetch(Path(scratch))):
            raise RuntimeUnavailable(
                f"The {wrong[0]} that was fetched is not the published file, so it is not used. "
                "Check which registries your npm and pip settings name."
            )
        folder.mkdir(parents=True, exist_ok=True)
        for name in checksums:
            write_file(folder / name, (fetched / name).read_bytes(), overwrite=True)
    return folder


def _unsound(checksums: Mapping[str, str], folder: Path) -> list[str]:
    """Those of these files that are missing or damaged."""
    present = (name for name in checksums if (folder / name).is_file())
    found = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in present}
    return [name for name in checksums if found.get(name) != checksums[name]]


def _fetch_runtime(scratch: Path) -> Path:
    deno_program()
    print(f"Fetching Pyodide and NumPy (19 MB), once, into {cache_folder()}", file=message_stream())
    _install([f"npm:pyodide@{PYODIDE_VERSION}"], scratch, "Pyodide")
    return _fetch_wheel("numpy", NUMPY_VERSION, scratch / "node_modules" / "pyodide")


def _install(packages: list[str], folder: Path, what: str) -> None:
    # Without this file, Deno would add to a project that it finds further up.
    write_file(folder / "deno.json", "{}", overwrite=True)
    install = [deno_program(), "install", "--quiet", "--node-modules-dir=auto"]
    run_quietly([*install, *packages], folder, _NOT_FETCHED.format(what, "npm"))


def _fetch_wheel(name: str, version: str, folder: Path) -> Path:
    wheel = ["--only-binary=:all:", "--platform", _PLATFORM, "--python-version", _PYTHON]
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", str(folder)]
    run_quietly([*download, *wheel, f"{name}=={version}"], folder, _NOT_FETCHED.format(name, "pip"))
    return folder
