"""The arrays of a kernel."""

import inspect
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy import int64
from numpy.typing import DTypeLike

from handrank.engine.compiling.instructions import SCRATCH_BYTES, function, type_of
from handrank.engine.compiling.operands import Number, Value, number

WIDTH = 64
"""The items in a vector, at most. LLVM cuts vectors up to fit the processor."""
CACHE_LINE = 64


class Lanes(NamedTuple):
    """An index for several items in a row, which are read and written as one vector."""

    start: Value
    width: int

    def numbers(self, dtype: DTypeLike) -> Value:
        """Returns each item's own index."""
        items = ", ".join(f"{type_of(np.dtype(dtype))} {n}" for n in range(self.width))
        return Number(dtype, f"<{items}>", self.width) + number(self.start, dtype)

    def moved(self, distance: Value) -> "Lanes":
        return Lanes(self.start + distance, self.width)


class Owned(NamedTuple):
    """The addresses between which an array's memory lies. For a view, it is all of its base's."""

    start: Value
    end: Value


class Memory:
    """An array in a kernel. An index is a number, `Lanes` or `start:`; or several of those."""

    __iter__ = None

    def __init__(
        self, dtype: DTypeLike, pointer: str, shape: tuple[Value, ...], owned: Owned | None = None
    ) -> None:
        """Its indexes are checked if it has `owned`."""
        self.dtype, self.pointer, self.shape, self._owned = np.dtype(dtype), pointer, shape, owned

    def view(self, dtype: DTypeLike) -> "Memory":
        """Returns the same bytes as one row of another type."""
        size = prod(self.shape) * self.dtype.itemsize // np.dtype(dtype).itemsize
        return Memory(dtype, self.pointer, (size,), self._owned)

    def prefetch(self, index: Any) -> None:
        """Asks for an item to be brought into the cache. It may be past the end."""
        offset = number(index, int64) * self.dtype.itemsize
        address = function.value(f"getelementptr i8, ptr {self.pointer}, {offset.typed}")
        function.intrinsic("void", "prefetch.p0", ("ptr", address), *(("i32", n) for n in "031"))

    def __getitem__(self, index: Any) -> Any:
        part, width = self._part(index)
        if part.shape:
            return part
        load = f"load {type_of(self.dtype, width)}, ptr {part.pointer}, align 1"
        return Number(self.dtype, function.value(load), width)

    def __setitem__(self, index: Any, value: Value) -> None:
        part, width = self._part(index)
        function.add(f"store {number(value, self.dtype, width).typed}, ptr {part.pointer}, align 1")

    def _part(self, index: Any) -> tuple["Memory", int]:
        indexes = index if type(index) is tuple else (index,)
        pointer, shape = self.pointer, self.shape
        for each in indexes:
            length, shape = shape[0], shape[1:]
            start = number(getattr(each, "start", each), int64)
            offset = start * prod(shape) * self.dtype.itemsize
            # With `inbounds`, LLVM could assume that a check passes.
            step = "getelementptr" if self._owned else "getelementptr inbounds"
            pointer = function.value(f"{step} i8, ptr {pointer}, {offset.typed}")
            if isinstance(each, slice):
                shape = length - start, *shape
            elif self._owned:
                _refuse_if((start < 0) | (start >= length + (0 if shape else WIDTH)))
        width = each.width if isinstance(each, Lanes) else 1
        if self._owned and not shape:
            first = _address_of(pointer)
            end = first + width * self.dtype.itemsize
            _refuse_if((first < self._owned.start) | (end > self._owned.end))
        return Memory(self.dtype, pointer, shape, self._owned), width


def _address_of(pointer: str) -> Value:
    return Number(int64, function.value(f"ptrtoint ptr {pointer} to i64"))


def _refuse_if(condition: Value) -> None:
    """Makes the kernel stop, and name the line that has the index."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_filename == __file__:
        frame = frame.f_back
    assert frame
    place = f"{Path(frame.f_code.co_filename).name}, line {frame.f_lineno}"
    function.return_if(condition.name, function.constant(f"{place}: an index is out of range"))


def scratch(dtype: DTypeLike, *shape: int) -> Any:
    """Returns an array that lasts until the kernel returns. It starts with any contents."""
    pointer = function.value(f"getelementptr i8, ptr %scratch, i64 {function.scratch_used}")
    size = prod(shape) * np.dtype(dtype).itemsize
    function.scratch_used += -(-size // CACHE_LINE) * CACHE_LINE
    assert function.scratch_used <= SCRATCH_BYTES
    if not function.checks_indexes:
        return Memory(dtype, pointer, shape)
    return Memory(dtype, pointer, shape, Owned(start := _address_of(pointer), start + size))
