"""What can be known of Numba's cache of the engine without importing Numba."""

import os
import sys
import zlib
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent


@cache
def edition() -> str:
    """A checksum of the engine's source, which is part of the name of each compiled kernel."""
    return f"{zlib.crc32(b''.join(map(Path.read_bytes, sorted(_FOLDER.glob('*.py'))))):08x}"


def is_compiled() -> bool:
    """Numba keeps kernels where it is told to, or else beside their source, or else in the user's cache."""
    if told := os.environ.get("NUMBA_CACHE_DIR"):
        folders = [*Path(told).glob("engine_*")]
    else:
        users = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111
        folders = [_FOLDER / "__pycache__", *users.glob("numba/engine_*")]
    last_kernel = f"*_place_{edition()}-*.py{sys.version_info.major}{sys.version_info.minor}*.nbi"
    return any(any(folder.glob(last_kernel)) for folder in folders)
