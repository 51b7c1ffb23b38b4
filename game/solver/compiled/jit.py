"""Compiling with Numba, and where the compiled code is kept."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray

Words: TypeAlias = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., Any])


# Numba takes the first place that it can write in. A service has no home, and the package's own folder is left alone.
_GIVEN = os.getenv("NUMBA_CACHE_DIR")
vars(numba.config).update(
    CACHE_DIR=_GIVEN or os.getenv("CANFIELD_DATA_DIR", ""),
    CACHE_LOCATOR_CLASSES="UserProvidedCacheLocator" if _GIVEN else "UserWideCacheLocator,UserProvidedCacheLocator",
)
# Numba notices a change only in the file of the function that it cached, not in what that function calls.
_VERSION = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))).hexdigest()[:12]

# The caller owns every array, so reference counting (`_nrt`) is off: it would cost more than the search itself.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def entry_point(function: Function) -> Function:
    """Compiles a function that Python calls, and caches it together with all that it calls."""
    function.__qualname__ += f"_{_VERSION}"
    return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))


def inner(function: Function) -> Function:
    """Compiles a function that only compiled code may call."""
    return register_jitable(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)


def shared(function: Function) -> Function:
    """As `inner`, for a large function: one copy of it serves all its callers."""
    return register_jitable(no_cpython_wrapper=True, **_OPTIONS)(function)


lowest_bit = cast(Callable[[int], int], numbers.trailing_zeros)
leading_zeros = cast(Callable[[int], int], numbers.leading_zeros)


def _prefetch_code(typing_context: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        address = builder.bitcast(context.make_array(array)(context, builder, arguments[0]).data, pointer)
        for_writing, keep_close, is_data = number(1), number(3), number(1)
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(function, [address, for_writing, keep_close, is_data])

    return numba.types.void(array), generate


# Asks the processor for the start of an array, without waiting for it.
prefetch = cast(Callable[[NDArray[Any]], None], intrinsic(_prefetch_code))


@inner
def count_bits(bits: int) -> int:
    # LLVM turns this loop into one instruction where the processor has it.
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count
