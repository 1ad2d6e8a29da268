"""A copy of a lesson's variables, so that a cell can be run again without all those above it."""

import io
import pickle
import random
import sys
from tempfile import TemporaryDirectory
from types import FunctionType, ModuleType
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from selene_arm.widgets.view import View

# These stand for something outside the variables, so the copy refers to the same one.
_SHARED = (FunctionType, ModuleType, TemporaryDirectory, View)
_shared_values = WeakValueDictionary[int, object]()  # by id, for as long as a checkpoint holds them


def _shared(identity: int) -> object:
    return _shared_values[identity]


class _Writer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, names: dict[str, Any]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._names, self.shared = names, list[object]()

    # Unlike persistent_id, this is not called for each of a million plain values.
    def reducer_override(self, value: Any) -> Any:
        is_closed_file = isinstance(value, io.IOBase) and value.closed  # as a `with` block leaves behind
        if value is _shared or not (isinstance(value, _SHARED) or is_closed_file):
            return NotImplemented
        if isinstance(value, FunctionType) and value.__globals__ is self._names:
            hash((value.__defaults__, *(value.__kwdefaults__ or {}).values()))  # fails for a list or the like
            if value.__closure__ or vars(value):
                raise pickle.PicklingError("This function has variables of its own.")
        self.shared.append(value)
        _shared_values[id(value)] = value
        return _shared, (id(value),)


class Checkpoint(NamedTuple):
    pickled: bytes
    shared: list[object]
    dice: list[tuple[Any, Any]]  # the function that sets a library's random numbers, and their state

    def restore(self) -> dict[str, Any]:
        for set_state, state in self.dice:
            set_state(state)
        return dict(pickle.loads(self.pickled))


def checkpoint(names: dict[str, Any]) -> Checkpoint | None:
    """None if some value cannot be copied, such as a generator or a class of the learner's."""
    writer = _Writer(file := io.BytesIO(), names)
    try:
        writer.dump({name: value for name, value in names.items() if name != "__builtins__"})
    except Exception:
        return None
    dice: list[tuple[Any, Any]] = [(random.setstate, random.getstate())]
    if numpys := sys.modules.get("numpy.random"):
        dice.append((numpys.set_state, numpys.get_state()))
    return Checkpoint(file.getvalue(), writer.shared, dice)
