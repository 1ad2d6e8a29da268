"""How kernels are compiled, and the few machine instructions that Python has no word for."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from selene_arm.engine.kernel_cache import edition

Int32s: TypeAlias = NDArray[np.int32]
Int64s: TypeAlias = NDArray[np.int64]
Indices: TypeAlias = NDArray[np.uint32]  # unsigned, so that indexing with one needs no test for a negative
Words: TypeAlias = NDArray[np.uint64]
Function = TypeVar("Function", bound=Callable[..., Any])
_njit: Any = numba.njit  # its stubs lack some of its options


def _compiler(cached: bool = True, **options: bool) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        # Numba renews a cached kernel when its own file changes, but not when one that it calls into does.
        # It files a kernel under its name, so the name gets a checksum of the whole engine.
        function.__qualname__ += f"_{edition()}"
        compiled = _njit(function, error_model="numpy", no_cfunc_wrapper=True, **options)
        if cached:
            with suppress(RuntimeError):  # if there is nowhere to write, each process compiles for itself
                compiled.enable_caching()
        return cast(Function, compiled)

    return decorate


# A kernel is called from Python, and a subkernel is built into the kernels that call it. Unless they make
# arrays, they go without Numba's reference counts, on which threads would contend.
kernel = _compiler(nogil=True, _nrt=False)
subkernel = _compiler(cached=False, no_cpython_wrapper=True, forceinline=True, _nrt=False)
allocating_kernel = _compiler(nogil=True)
kernel_with_gil = _compiler(_nrt=False)


def _instruction(declare: Callable[..., Any]) -> Callable[..., int]:
    return intrinsic(declare)


def _element(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """The address of `array[index]`, which are an instruction's first two arguments."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])


@_instruction
def popcount(_: Any, word: Any) -> Any:
    """The number of ones in a word."""
    return types.int64(types.uint64), lambda context, builder, signature, args: builder.ctpop(args[0])


@_instruction
def fetch_add(_: Any, array: Any, index: Any, amount: Any) -> Any:
    """Add to `array[index]` as one step that no thread can split, and return what it was before."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.atomic_rmw("add", _element(context, builder, signature, args), args[2], "monotonic")

    return types.int64(array, types.int64, types.int64), generate


@_instruction
def fresh_read(_: Any, array: Any, index: Any) -> Any:
    """`array[index]` as it is now, although another thread writes it."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load_atomic(_element(context, builder, signature, args), "monotonic", 8)

    return types.int64(array, types.int64), generate


@_instruction
def prefetch(_: Any, address: Any) -> Any:
    """Ask for what is at an address to be in the processor's cache soon. Any address is harmless."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], shape)
        to_read, to_keep, as_data = number(0), number(3), number(1)
        builder.call(function, [builder.inttoptr(args[0], pointer), to_read, to_keep, as_data])
        return context.get_dummy_value()

    return types.none(types.intp), generate


@_instruction
def word_at(_: Any, address: Any) -> Any:
    """The pointer-sized number that is stored at an address."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(builder.inttoptr(args[0], args[0].type.as_pointer()))

    return types.intp(types.intp), generate


@subkernel
def mixed(key: int) -> int:
    """A hash of this number, for the slot in a table."""
    return (key ^ key >> 29) * 0x5851F42D4C957F2D >> 32


@subkernel
def position_of(values: NDArray[Any], start: int, end: int, value: int) -> int:
    """Where `value` stands in `values[start:end]`, which rises and holds it."""
    size = end - start
    while size > 1:
        half = size >> 1
        start += half if values[start + half] <= value else 0
        size -= half
    return start
