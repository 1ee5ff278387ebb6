"""Asking for memory before it is needed, which Numba has no function for."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from handrank.engine.kernels import helper
from handrank.lookup.multisets import Array

_BYTES_AHEAD = 8192
_TO_READ, _INTO_SECOND_LEVEL, _AS_DATA = 0, 2, 1


@helper
def read_ahead(array: Array, index: int) -> None:
    """Prefetches what a loop over a flat array will soon read. Going past its end is harmless."""
    _prefetch(array.ctypes.data + types.uintp(index * array.itemsize + _BYTES_AHEAD))


def _typed_prefetch(typing_context: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = builder.inttoptr(arguments[0], ir.IntType(8).as_pointer())
        hints = [ir.IntType(32)(hint) for hint in (_TO_READ, _INTO_SECOND_LEVEL, _AS_DATA)]
        kind = ir.FunctionType(ir.VoidType(), [each.type for each in (pointer, *hints)])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer.type], kind)
        builder.call(function, [pointer, *hints])

    return types.void(address), emit


_prefetch: Any = intrinsic(_typed_prefetch)
