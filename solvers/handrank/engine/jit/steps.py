"""Running kernels. A *step* is a kernel together with its arguments.

A job is a list of steps, which a loop in compiled code runs on each block in turn. So a kernel is
compiled once, whichever jobs it is part of.
"""

import os
from array import array
from collections.abc import Callable, Sequence
from ctypes import CFUNCTYPE, addressof, c_char, c_char_p, c_void_p
from functools import cache
from math import prod
from threading import local
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from handrank.engine.jit.control import repeating, run_each
from handrank.engine.jit.function import SCRATCH_BYTES
from handrank.engine.jit.loading import code_for
from handrank.engine.jit.memory import CACHE_LINE, WIDTH
from handrank.lookup.multisets import Array

CHECKS_INDEXES = bool(os.environ.get("HANDRANK_CHECK_INDEXES"))
_callable_at = cache(CFUNCTYPE(c_char_p, c_void_p, c_void_p))  # ctypes releases the GIL.


def address(items: Array) -> int:
    """Returns the address of its data. For one that can be written, ctypes finds that quickest."""
    if items.flags.writeable and items.size:
        return addressof(c_char.from_buffer(items.data))
    return items.ctypes.data


def aligned(dtype: DTypeLike, *shape: int) -> Array:
    """Returns zeros that start at a cache line, with room after them for a vector to run over."""
    size = np.dtype(dtype).itemsize
    room = np.zeros((prod(shape) + WIDTH) * size + CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, room, -address(room) % CACHE_LINE)


def padded(items: ArrayLike, dtype: DTypeLike) -> Array:
    """Returns a copy that is laid out as `aligned` lays it out."""
    copy = aligned(dtype, *np.shape(items))
    copy[...] = items
    return copy


class _Thread(local):
    def __init__(self) -> None:
        # There is room for a kernel, and for another that it runs.
        self.scratch = aligned(np.uint8, 2 * SCRATCH_BYTES)
        self.scratch_address = address(self.scratch)


_thread = _Thread()


class Step(NamedTuple):
    code: int
    """The address of the kernel's machine code."""
    words: "array[int]"
    """Its arguments, flattened: an array becomes its address and shape; and if
    indexes are checked, the memory that it owns."""
    arguments: object
    """The arguments themselves, so that their memory stays in use."""

    def run(self) -> None:
        if fault := _callable_at(self.code)(self.words.buffer_info()[0], _thread.scratch_address):
            raise IndexError(fault.decode())


def step(kernel: Callable[..., None], *arguments: object) -> Step:
    """Returns the step `kernel(*arguments)`, which may be arrays, integers, None and tuples."""
    words: list[int] = []
    kinds = _flatten(arguments, words)
    return Step(code_for(kernel, kinds, CHECKS_INDEXES), array("q", words), arguments)


def addresses_of(steps: Sequence[Step]) -> Array:
    """Returns the steps as `run_each` takes them. Keep them until it has run."""
    return np.array([(each.code, each.words.buffer_info()[0]) for each in steps], np.int64)


def run_batches(steps: Sequence[Step], left: Array) -> None:
    """Runs the steps on block after block, until one of them has brought `left[0]` down to 0."""
    step(_repeat, addresses_of(steps), left).run()


def _repeat(addresses: Array, left: Array) -> None:
    with repeating(lambda: left[0] > 0):
        run_each(addresses)


def _flatten(values: tuple[Any, ...], words: list[int]) -> object:
    """Adds the values to `words`. Returns the tuple's kind, as `compiler.py` describes."""
    kinds: list[object] = []
    for value in values:
        if isinstance(value, np.ndarray):
            assert value.flags.c_contiguous
            words.append(address(value))
            words += value.shape
            if CHECKS_INDEXES:
                words += _owned_by(value)
            kinds.append((value.dtype, value.ndim))
        elif isinstance(value, tuple):
            kinds.append(_flatten(value, words))
        elif value is None:
            kinds.append(None)
        else:
            words.append(value)
            kinds.append(int)
    return type(values), tuple(kinds)


def _owned_by(items: Array) -> tuple[int, int]:
    while isinstance(items.base, np.ndarray):
        items = items.base
    whole = items if items.base is None else np.frombuffer(items.base, np.uint8)
    return address(whole), address(whole) + whole.nbytes
