"""Runs *kernels*: Python functions that are compiled to machine code (see `__init__.py`).

A *step* is a kernel together with its arguments. A long job is a list of steps, such as dealing,
scoring and counting. A loop in compiled code runs them all on one batch of deals, then on the next,
and so on, without coming back to Python. The steps pass their results on through the arrays that
they share. So a kernel is compiled once, whichever jobs it is used in.

A small job takes only microseconds, so the Python here is kept quick.
"""

import os
from array import array
from collections.abc import Sequence
from ctypes import CFUNCTYPE, addressof, c_char, c_char_p, c_void_p
from functools import cache
from math import prod
from threading import local
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from handrank.engine.jit.compiler import Kernel, code_address
from handrank.engine.jit.control import repeat_while, run_steps
from handrank.engine.jit.function import SCRATCH_BYTES
from handrank.engine.jit.memory import CACHE_LINE, WIDTH
from handrank.lookup.multisets import Array

CHECKS_INDEXES = bool(os.environ.get("HANDRANK_CHECK_INDEXES"))

_function_at = cache(CFUNCTYPE(c_char_p, c_void_p, c_void_p))
"""Makes the address of a kernel's code callable. The call releases the GIL, so threads gain."""


class Step(NamedTuple):
    """A compiled kernel with its arguments. It may be run many times, as their contents change."""

    code: int
    """The address of the kernel's machine code."""
    words: "array[int]"
    """The arguments as the machine code reads them: integers, and arrays' addresses and shapes."""
    arguments: object
    """The arguments themselves, so that their memory is not freed."""

    def run(self) -> None:
        """Runs the kernel once."""
        words_address, _ = self.words.buffer_info()
        message = _function_at(self.code)(words_address, _thread_scratch.address)
        if message:  # Only a kernel that checks its indexes returns one, for a bad index.
            raise IndexError(message.decode())


def step(kernel: Kernel, *arguments: object) -> Step:
    """Returns the step that runs `kernel(*arguments)`, and compiles the kernel if need be.

    An argument may be an integer, a contiguous array, None, or a tuple of those.
    """
    words: list[int] = []
    kinds = _flatten(arguments, words)
    return Step(code_address(kernel, kinds, CHECKS_INDEXES), array("q", words), arguments)


def run_batches(steps: Sequence[Step], left: Array) -> None:
    """Runs the steps in order, again and again, until one of them brings `left[0]` down to 0."""
    step(_repeat_steps, step_addresses(steps), left).run()


def _repeat_steps(addresses: Array, left: Array) -> None:
    """The kernel of `run_batches`. Its loop is machine code, so no batch returns to Python."""
    with repeat_while(lambda: left[0] > 0):
        run_steps(addresses)


def step_addresses(steps: Sequence[Step]) -> Array:
    """Returns a row for each step, with the addresses of its code and its words, for `run_steps`.

    The array doesn't keep the steps alive, so the caller must.
    """
    return np.array([(step.code, step.words.buffer_info()[0]) for step in steps], np.int64)


def _flatten(values: tuple[Any, ...], words: list[int]) -> object:
    """Appends a tuple of arguments to `words`, and returns its *kind*.

    The kind is all that the machine code depends on: the type of each value, and an array's dtype
    and number of dimensions. `compiler.py` reads both back.
    """
    kinds: list[object] = []
    for value in values:
        if isinstance(value, np.ndarray):
            assert value.flags.c_contiguous
            words.append(data_address(value))
            words += value.shape
            if CHECKS_INDEXES:
                words += _owned_bytes(value)
            kinds.append((value.dtype, value.ndim))
        elif isinstance(value, tuple):
            kinds.append(_flatten(value, words))
        elif value is None:
            kinds.append(None)
        else:
            words.append(value)
            kinds.append(int)
    return type(values), tuple(kinds)


def _owned_bytes(items: Array) -> tuple[int, int]:
    """Returns the first address, and the end, of the whole buffer that an array is a view of.

    A kernel that checks its indexes may touch only the memory between them.
    """
    while isinstance(items.base, np.ndarray):
        items = items.base
    # The last array may itself be a view of something else, such as `bytes`.
    buffer = items if items.base is None else np.frombuffer(items.base, np.uint8)
    start = data_address(buffer)
    return start, start + buffer.nbytes


def data_address(items: Array) -> int:
    """Returns the address of an array's first item."""
    if items.flags.writeable and items.size:
        # This is quicker than `items.ctypes`, but it refuses an empty or read-only array.
        return addressof(c_char.from_buffer(items.data))
    return items.ctypes.data


def aligned_zeros(dtype: DTypeLike, *shape: int) -> Array:
    """Returns an array of zeros that suits vectors.

    It starts at a cache line, and has room after its end for one vector to run over.
    """
    item_size = np.dtype(dtype).itemsize
    buffer = np.zeros((prod(shape) + WIDTH) * item_size + CACHE_LINE, np.uint8)
    offset = -data_address(buffer) % CACHE_LINE  # The distance to the next cache line.
    return np.ndarray(shape, dtype, buffer, offset)


def aligned_copy(items: ArrayLike, dtype: DTypeLike) -> Array:
    """Returns a copy of the items that a kernel can read by vectors (see `aligned_zeros`)."""
    copy = aligned_zeros(dtype, *np.shape(items))
    copy[...] = items
    return copy


class _ThreadScratch(local):
    """The memory in which kernels keep their temporary arrays. Each thread has its own."""

    def __init__(self) -> None:
        # There is room for a kernel, and for another that it calls with `run_steps`.
        self.memory = aligned_zeros(np.uint8, 2 * SCRATCH_BYTES)
        self.address = data_address(self.memory)


_thread_scratch = _ThreadScratch()
