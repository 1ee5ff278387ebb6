"""The compiled loops. They know no game, only lookup tables and arrays of cards.

They work on a *block* of `LANES` deals at once. A block has an array for each card of a deal, and a
*lane* is an index into those: one deal. Short loops over the lanes compile to vector instructions.
Each kernel does one step of the work on a block, such as dealing, and `steps.py` chains them.

Kernels are plain Python here, and `compiler.py` hands them to Numba. Numba widens integers unless
they are cast at every step, hence the casts. No kernel allocates memory or raises an error.
"""

from collections.abc import Callable
from ctypes import c_size_t
from math import prod
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from handrank.lookup.multisets import Array

LANES = 1024
_CACHE_LINE = 64

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Marks a function that is run as a step. It takes arrays, integers, None and tuples."""
    return helper(function)


def helper(function: F) -> F:
    """Marks a function that kernels call, so that it is compiled with them."""
    vars(function)["is_compiled"] = True
    return function


def prefetch(place: Any) -> None:
    """In a kernel, asks for memory that will soon be read. Any address is harmless."""
    raise NotImplementedError("compiler.py supplies its code")


def call(code: int, words: int) -> None:
    """In a kernel, runs another step, given the addresses of its code and of its arguments."""
    raise NotImplementedError("compiler.py supplies its code")


def address(array: Array) -> int:
    """Returns `array.ctypes.data`, in a fifth of the time: it is the object's first field in C."""
    return c_size_t.from_address(id(array) + object.__basicsize__).value


def lanes(dtype: DTypeLike, *rows: int) -> Array:
    """Returns zeros, `LANES` to a row, aligned to a cache line so that vector loads are fast."""
    size = prod(rows) * LANES * np.dtype(dtype).itemsize
    room = np.zeros(size + _CACHE_LINE, np.uint8)
    return room[-address(room) % _CACHE_LINE :][:size].view(dtype).reshape(*rows, LANES)
