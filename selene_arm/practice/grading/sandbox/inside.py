"""The part that runs inside Pyodide. It knows no expected value, and nothing that it says is a verdict."""

import json
import linecache
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module, invalidate_caches
from types import ModuleType
from typing import Any

from selene_arm.practice.calls import call_all
from selene_arm.practice.wire import decode, encode

_LIBRARIES = ("numpy", "selene_arm", "lazy_loader", "tqdm")  # whose files are not in the image of memory


def serve(receive: Callable[[], str], send: Callable[[str], object], unpack: Callable[[], object]) -> None:
    """Answer each request, which is a statement or a function's inputs, with how its calls went."""
    names: dict[str, Any] = {"__name__": "__main__"}
    sys.meta_path.insert(0, _Unpacker(unpack))
    for number, line in enumerate(iter(receive, "")):
        match json.loads(line):
            case [str(source)]:
                file = f"{number}/the cell"  # a SyntaxError names the last part
                linecache.cache[file] = (len(source), None, source.splitlines(True), file)  # to be quoted
                calls = call_all(lambda: exec(compile(source, file, "exec"), names), [()])  # noqa: B023
            case [name, inputs] if callable(names.get(name)):
                calls = call_all(names[name], decode(inputs))
            case _:
                calls = []
        send(json.dumps([encode(tuple(call)) for call in calls]))


class _Unpacker:
    """Puts the libraries' files in place when one is first imported. Most homework needs none."""

    def __init__(self, unpack: Callable[[], object]) -> None:
        self.unpack: Callable[[], object] | None = unpack

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if self.unpack and name.partition(".")[0] in _LIBRARIES:
            unpack, self.unpack = self.unpack, None
            unpack()
            invalidate_caches()


class _LaterNumPy(ModuleType):
    """Stands for NumPy until it is used. It takes longer to load than all the rest, and fits in no image."""

    may_load = False

    def __getattr__(self, name: str) -> Any:
        if not self.may_load:
            raise AttributeError(f"{self.__name__}.{name} is used on import")
        if name in ("generic", "ndarray") and "numpy" not in sys.modules:
            return _LaterNumPy  # for isinstance: until NumPy is loaded, no value is of one of its types
        return vars(self).setdefault(name, getattr(import_module(self.__name__), name))


def load_helpers() -> None:
    """Import what the exercises call, so that it is in the image. A module that cannot wait is left out."""
    stand_ins = {name: _LaterNumPy(name) for name in ("numpy", "numpy.typing")}
    vars(stand_ins["numpy.typing"]).update(NDArray=list, ArrayLike=Any)
    sys.modules.update(stand_ins)
    with suppress(AttributeError, ImportError):
        import_module("selene_arm.helpers")
    for name in stand_ins:
        del sys.modules[name]
    _LaterNumPy.may_load = True
