"""The arrays of a kernel."""

import inspect
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy import int64
from numpy.typing import DTypeLike

from handrank.engine.jit.function import SCRATCH_BYTES, Ir, function
from handrank.engine.jit.operands import Number, Value, number

WIDTH = 64
"""The items in a vector, at most. LLVM cuts vectors up to fit the processor."""
CACHE_LINE = 64


class Lanes(NamedTuple):
    """An index for several items in a row, which are read and written as one vector."""

    start: Value
    width: int

    def numbers(self, dtype: DTypeLike) -> Value:
        """Returns each item's own index."""
        items = function.constant(list(range(self.width)), np.dtype(dtype), self.width)
        return Number(dtype, items, self.width) + number(self.start, dtype)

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
        self, dtype: DTypeLike, pointer: Ir, shape: tuple[Value, ...], owned: Owned | None = None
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
        # The hints say that it is to be read, and soon, and that it is data.
        hints = (number(each, np.int32).code for each in (0, 3, 1))
        address = function.moved(self.pointer, offset.code)
        function.intrinsic("llvm.prefetch.p0", None, address, *hints)

    def __getitem__(self, index: Any) -> Any:
        part, width = self._part(index)
        if part.shape:
            return part
        kind = function.type_of(self.dtype, width)
        return Number(self.dtype, function.builder.load(part.pointer, align=1, typ=kind), width)

    def __setitem__(self, index: Any, value: Value) -> None:
        part, width = self._part(index)
        function.builder.store(number(value, self.dtype, width).code, part.pointer, align=1)

    def _part(self, index: Any) -> tuple["Memory", int]:
        indexes = index if type(index) is tuple else (index,)
        pointer, shape = self.pointer, self.shape
        for each in indexes:
            length, shape = shape[0], shape[1:]
            start = number(getattr(each, "start", each), int64)
            offset = start * prod(shape) * self.dtype.itemsize
            pointer = function.moved(pointer, offset.code)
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


def _address_of(pointer: Ir) -> Value:
    return Number(int64, function.builder.ptrtoint(pointer, function.type_of(np.dtype(int64))))


def _refuse_if(condition: Value) -> None:
    """Makes the kernel stop, and name the line that has the index."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_filename == __file__:
        frame = frame.f_back
    assert frame
    place = f"{Path(frame.f_code.co_filename).name}, line {frame.f_lineno}"
    function.return_if(condition.code, function.text(f"{place}: an index is out of range"))


def scratch(dtype: DTypeLike, *shape: int) -> Any:
    """Returns an array that lasts until the kernel returns. It starts with any contents."""
    pointer = function.moved(function.scratch, number(function.scratch_used).code)
    size = prod(shape) * np.dtype(dtype).itemsize
    function.scratch_used += -(-size // CACHE_LINE) * CACHE_LINE
    assert function.scratch_used <= SCRATCH_BYTES
    if not function.checks_indexes:
        return Memory(dtype, pointer, shape)
    return Memory(dtype, pointer, shape, Owned(start := _address_of(pointer), start + size))
