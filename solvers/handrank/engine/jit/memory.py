"""The arrays in a kernel. Indexing one writes the LLVM instructions that load or store its items.

A *kernel* is a Python function that emits machine code (see `__init__.py`). Its numbers are
`RuntimeNumber`s, and the `code` of one is its LLVM value.

For an array `cards` of 7 rows and 1,024 columns:

    cards[2, 5]              one item
    cards[2]                 a row, as another array over the same memory
    cards[2, 100:]           the rest of that row, from column 100
    cards[2, Lanes(64, 32)]  columns 64 to 95 of that row, as one vector

A slice has no end and no stride, and a negative index doesn't count from the end.
"""

import inspect
from math import ceil, prod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy import int32, int64
from numpy.typing import DTypeLike

from handrank.engine.jit.function import SCRATCH_BYTES, Ir, function
from handrank.engine.jit.operands import Operand, RuntimeNumber, runtime_number

WIDTH = 64
"""The items in a vector, unless a kernel asks for fewer. LLVM splits it to fit the registers."""

CACHE_LINE = 64
"""The bytes that a processor fetches together. A vector within one such line loads fastest."""


class Lanes(NamedTuple):
    """An index for `width` consecutive items, which are read and written as one vector."""

    start: Operand
    width: int

    def indexes(self, dtype: DTypeLike) -> Operand:
        """Returns the vector `start, start + 1, start + 2, ...`: each item's own index."""
        offsets = function.constant(list(range(self.width)), np.dtype(dtype), self.width)
        return RuntimeNumber(dtype, offsets, self.width) + runtime_number(self.start, dtype)

    def moved(self, distance: Operand) -> "Lanes":
        """Returns the lanes that start `distance` items further on."""
        return Lanes(self.start + distance, self.width)


class OwnedBytes(NamedTuple):
    """The addresses between which an array's memory lies. A view owns all that its base owns."""

    start: Operand
    end: Operand


class Memory:
    """A contiguous array, as a kernel sees it. Its indexes are checked if it is given `owned`."""

    __iter__ = None  # Python would otherwise iterate by indexing it for ever.

    def __init__(
        self,
        dtype: DTypeLike,
        pointer: Ir,
        shape: tuple[Operand, ...],
        owned: OwnedBytes | None = None,
    ) -> None:
        self.dtype = np.dtype(dtype)
        self.pointer = pointer
        self.shape = shape
        self._owned = owned

    def __getitem__(self, index: Any) -> Any:
        """Emits the load of an item or a vector. For a row or a slice, returns a smaller array."""
        selection, width = self._select(index)
        if selection.shape:
            return selection
        llvm_type = function.type_of(self.dtype, width)
        code = function.builder.load(selection.pointer, align=1, typ=llvm_type)
        return RuntimeNumber(self.dtype, code, width)

    def __setitem__(self, index: Any, value: Operand) -> None:
        """Emits the store of an item or a vector. A single value is repeated to fill a vector."""
        selection, width = self._select(index)
        function.builder.store(
            runtime_number(value, self.dtype, width).code, selection.pointer, align=1
        )

    def view(self, dtype: DTypeLike) -> "Memory":
        """Returns the same bytes as one flat row of this type."""
        size = prod(self.shape) * self.dtype.itemsize // np.dtype(dtype).itemsize
        return Memory(dtype, self.pointer, (size,), self._owned)

    def prefetch(self, index: Operand) -> None:
        """Asks the processor to bring an item into its cache. The index may be past the end."""
        offset = runtime_number(index, int64) * self.dtype.itemsize
        address = function.add_bytes(self.pointer, offset.code)
        for_reading = runtime_number(0, int32).code
        needed_soon = runtime_number(3, int32).code
        is_data = runtime_number(1, int32).code
        function.call_intrinsic(
            "llvm.prefetch.p0", None, address, for_reading, needed_soon, is_data
        )

    def _select(self, index: Any) -> tuple["Memory", int]:
        """Returns the memory that an index selects, and how many items to load or store there.

        If the index selects an item or a vector, and not a smaller array, that memory has no shape.
        """
        axis_indexes = index if type(index) is tuple else (index,)  # `Lanes` is a tuple too.
        pointer = self.pointer
        shape = self.shape
        for axis_index in axis_indexes:
            length = shape[0]
            shape = shape[1:]
            has_start = isinstance(axis_index, slice | Lanes)
            start = runtime_number(axis_index.start if has_start else axis_index, int64)
            offset = start * prod(shape) * self.dtype.itemsize
            pointer = function.add_bytes(pointer, offset.code)
            if isinstance(axis_index, slice):
                shape = (length - start, *shape)
            elif self._owned:  # Indexes are being checked.
                # A loop over vectors may run past the end of the last axis, but of no other.
                allowed_overrun = 0 if shape else WIDTH
                _fail_if((start < 0) | (start >= length + allowed_overrun))

        last_index = axis_indexes[-1]
        width = last_index.width if isinstance(last_index, Lanes) else 1
        if self._owned and not shape:  # Even an overrun must stay within the array's own memory.
            first_byte = _as_integer(pointer)
            end = first_byte + width * self.dtype.itemsize
            _fail_if((first_byte < self._owned.start) | (end > self._owned.end))
        return Memory(self.dtype, pointer, shape, self._owned), width


def scratch(dtype: DTypeLike, *shape: int) -> Any:
    """Returns an array that lasts until the kernel returns. It starts with arbitrary contents.

    Its place is fixed during compilation, so calling this inside a loop costs nothing.
    """
    pointer = unused_scratch()
    size = prod(shape) * np.dtype(dtype).itemsize
    function.scratch_used += ceil(size / CACHE_LINE) * CACHE_LINE
    assert function.scratch_used <= SCRATCH_BYTES
    if not function.checks_indexes:
        return Memory(dtype, pointer, shape)
    start = _as_integer(pointer)
    return Memory(dtype, pointer, shape, OwnedBytes(start, start + size))


def unused_scratch() -> Ir:
    """Returns the address of the first byte of scratch memory that no array has taken yet."""
    return function.add_bytes(function.scratch, runtime_number(function.scratch_used).code)


def _as_integer(pointer: Ir) -> Operand:
    code = function.builder.ptrtoint(pointer, function.type_of(np.dtype(int64)))
    return RuntimeNumber(int64, code)


def _fail_if(condition: Operand) -> None:
    """Makes the kernel stop if the condition holds, and name the line that has the bad index."""
    # That line is being compiled now, so it is the nearest caller outside this file.
    frame = inspect.currentframe()
    while frame and frame.f_code.co_filename == __file__:
        frame = frame.f_back
    assert frame
    file_name = Path(frame.f_code.co_filename).name
    message = f"{file_name}, line {frame.f_lineno}: an index is out of range"
    function.return_if(condition.code, function.text_constant(message))
