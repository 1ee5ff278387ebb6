"""Compiling a kernel with Numba, to machine code that runs without Numba.

A kernel is compiled for the *kinds* of its arguments. A kind is `int`, None, an array's dtype and
number of dimensions, or a tuple's class and the kinds of its items.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from types import FunctionType
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from handrank.engine.kernels import call, prefetch
from handrank.errors import InputError
from handrank.feedback import listener

# Typed as Any, since Numba's annotations lack the options below.
_njit: Any = numba.njit
_intrinsic: Any = intrinsic
_OPTIONS = {
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
}
_WORD = ir.IntType(64)
_TO_READ, _INTO_SECOND_LEVEL, _AS_DATA = 0, 2, 1


def machine_code(function: Callable[..., None], kinds: object) -> tuple[str, bytes]:
    """Returns an object file, and the name in it of a function that takes a step's `words`."""
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        raise InputError(
            "NUMBA_DISABLE_JIT is set, and this job needs compiled code; expected it to be unset"
            " or 0"
        )
    listener().remark("compiling for this machine, which takes a few seconds the first time")
    body, arguments = _compiled(function), _reader_of(_type_of(kinds))
    entry = _njit((types.int64,), **_OPTIONS)(lambda words: body(*arguments(words)))
    [result] = entry.overloads.values()
    _, _, (code, _) = result.library.serialize_using_object_code()
    return result.fndesc.mangled_name, code


@cache
def _compiled(function: Any) -> Any:
    """Returns Numba's version of the function, in which it calls Numba's versions of others."""
    names = dict(function.__globals__)
    for name in function.__code__.co_names:
        if (value := names.get(name)) is call or value is prefetch:
            names[name] = _call if value is call else _prefetch
        elif hasattr(value, "is_compiled"):
            names[name] = _compiled(value)
    return _njit(**_OPTIONS)(FunctionType(function.__code__, names))


def _type_of(kind: Any) -> Any:
    if kind is None or kind is int:
        return types.none if kind is None else types.int64
    first, second = kind
    if isinstance(first, np.dtype):
        return types.Array(numba.from_dtype(first), second, "C")
    return types.BaseTuple.from_types(
        list(map(_type_of, second)), None if first is tuple else first
    )


def _reader_of(whole: Any) -> Any:
    """Returns a function for compiled code, which rebuilds the arguments from their `words`."""

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        start = builder.inttoptr(arguments[0], _WORD.as_pointer())
        words = (builder.load(builder.gep(start, [_WORD(index)])) for index in count())
        return _read(context, builder, whole, words)

    return _intrinsic(lambda _, words: (whole(words), emit))


def _read(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        items = [_read(context, builder, each, words) for each in cast(Any, kind)]
        return context.make_tuple(builder, kind, items)
    if not isinstance(kind, types.Array):
        return context.get_dummy_value() if kind == types.none else next(words)
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(next(words), array.data.type)
    shape = [next(words) for _ in range(kind.ndim)]
    strides = [_WORD(kind.dtype.bitwidth // 8)]
    for length in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], length))
    populate_array(array, data, shape, strides, strides[-1], None)
    return array._getvalue()


def _typed_call(_: Any, code: Any, words: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        with builder.goto_entry_block():
            unused = builder.alloca(_WORD)
        kind = ir.FunctionType(ir.IntType(32), [unused.type, unused.type, _WORD])
        builder.call(
            builder.inttoptr(arguments[0], kind.as_pointer()), [unused, unused, arguments[1]]
        )

    return types.void(code, words), emit


def _typed_prefetch(_: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        pointer = builder.inttoptr(arguments[0], ir.IntType(8).as_pointer())
        hints = [ir.IntType(32)(hint) for hint in (_TO_READ, _INTO_SECOND_LEVEL, _AS_DATA)]
        kind = ir.FunctionType(ir.VoidType(), [each.type for each in (pointer, *hints)])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer.type], kind)
        builder.call(function, [pointer, *hints])

    return types.void(address), emit


_call, _prefetch = _intrinsic(_typed_call), _intrinsic(_typed_prefetch)
