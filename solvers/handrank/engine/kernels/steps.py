"""Running kernels. A *step* is a kernel together with its arguments.

A job is a list of steps, which a loop in compiled code runs on each block in turn. So a kernel is
compiled once, whichever jobs it is part of.
"""

from collections.abc import Callable, Sequence
from ctypes import CFUNCTYPE, byref, c_int, c_int64, c_void_p
from typing import Any, NamedTuple, ParamSpec

import numpy as np

from handrank.engine.kernels import address, call, helper, kernel
from handrank.engine.kernels.loading import code_for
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
        _Entry(self.code)(byref(c_int64()), byref(c_int64()), address(self.words))


def step(function: Callable[P, None], *arguments: P.args, **_: P.kwargs) -> Step:
    """Returns the step `function(*arguments)`, compiling the function if need be."""
    words: list[int] = []
    kinds = _flatten(arguments, words)
    return Step(code_for(function, kinds), np.array(words, np.int64), arguments)


def addresses_of(steps: Sequence[Step]) -> Array:
    """Returns the steps as `run_each` takes them. Keep them until it has run."""
    return np.array([(each.code, address(each.words)) for each in steps], np.int64)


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


def _flatten(values: tuple[Any, ...], words: list[int]) -> object:
    """Adds the values to `words`. Returns the tuple's kind, as `compiler.py` describes."""
    kinds: list[object] = []
    for value in values:
        if isinstance(value, np.ndarray):
            assert value.flags.c_contiguous
            words += address(value), *value.shape
            kinds.append((value.dtype, value.ndim))
        elif isinstance(value, tuple):
            kinds.append(_flatten(value, words))
        elif value is None:
            kinds.append(None)
        else:
            words.append(value)
            kinds.append(int)
    return type(values), tuple(kinds)
