"""Running kernels. A *step* is a kernel together with its arguments.

A job is a list of steps, which a loop in compiled code runs on each block in turn. So a kernel is
compiled once, whichever jobs it is part of.
"""

from collections.abc import Callable, Sequence
from ctypes import CFUNCTYPE, byref, c_int, c_int64, c_void_p
from typing import Any, NamedTuple, ParamSpec

import numpy as np

from handrank.engine.kernels import call, helper, kernel
from handrank.engine.kernels.loading import address_of
from handrank.lookup.multisets import Array

P = ParamSpec("P")

# Numba's functions first take places for a result and for an error. ctypes releases the GIL.
_Entry = CFUNCTYPE(c_int, c_void_p, c_void_p, c_int64)


class Step(NamedTuple):
    code: int
    """The address of the kernel's machine code."""
    words: Array
    """Its arguments, flattened: an array becomes its address and its shape."""
    arguments: object
    """The arguments themselves, so that their memory stays in use."""

    def run(self) -> None:
        _Entry(self.code)(byref(c_int64()), byref(c_int64()), self.words.ctypes.data)


def step(function: Callable[P, None], *arguments: P.args, **_: P.kwargs) -> Step:
    """Returns the step `function(*arguments)`, compiling the function if need be."""
    words: list[int] = []
    kinds = _flatten(arguments, words)
    return Step(address_of(function, kinds), np.array(words, np.int64), arguments)


def addresses_of(steps: Sequence[Step]) -> Array:
    """Returns the steps as `run_each` takes them. Keep them until it has run."""
    return np.array([(each.code, each.words.ctypes.data) for each in steps], np.int64)


def run_blocks(steps: Sequence[Step], left: Array) -> None:
    """Runs the steps on block after block, until one of them has brought `left[0]` down to 0."""
    step(_repeat, addresses_of(steps), left).run()


@kernel
def _repeat(addresses: Array, left: Array) -> None:
    while left[0] > 0:
        run_each(addresses)


@helper
def run_each(addresses: Array) -> None:
    for index in range(len(addresses)):
        call(addresses[index, 0], addresses[index, 1])


def _flatten(value: Any, words: list[int]) -> object:
    """Adds the value to `words`. Returns its kind, as `compiler.py` describes."""
    if isinstance(value, np.ndarray):
        assert value.flags.c_contiguous
        words += value.ctypes.data, *value.shape
        return value.dtype, value.ndim
    if isinstance(value, tuple):
        return type(value), tuple([_flatten(item, words) for item in value])
    if value is None:
        return None
    words.append(value)
    return int
