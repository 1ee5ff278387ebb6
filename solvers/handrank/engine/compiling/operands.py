"""The numbers of a kernel."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy import uint8
from numpy.typing import DTypeLike

from handrank.engine.compiling.instructions import function, type_of

Value = Any
"""A `Number`, or a constant."""


def _operator(*instructions: str, swapped: bool = False) -> Callable[[Value, Value], Value]:
    """`instructions` are for unsigned integers, signed ones and floats; the last repeats."""

    def apply(a: Value, b: Value) -> Value:
        a, b = _alike(b, a) if swapped else _alike(a, b)
        if a.dtype == bool and instructions[0] not in ("and", "or", "xor"):
            a, b = a.astype(uint8), b.astype(uint8)
        instruction = instructions[min("uif".find(a.dtype.kind), len(instructions) - 1)]
        name = function.value(f"{instruction} {a.typed}, {b.name}")
        return Number(bool if "cmp" in instruction else a.dtype, name, a.width)

    return apply


def _comparison(order: str) -> Callable[[Value, Value], Value]:
    return _operator(f"icmp u{order}", f"icmp s{order}", f"fcmp o{order}")


class Number:
    """A number in the machine code; or if `width` is over 1, a vector of so many."""

    __array_ufunc__ = None  # So NumPy's scalars leave their operators to this class.

    def __init__(self, dtype: DTypeLike, name: str, width: int = 1) -> None:
        self.dtype, self._name, self.width = np.dtype(dtype), name, width
        self.type = type_of(self.dtype, width)

    @property
    def name(self) -> str:
        return self._name

    @property
    def typed(self) -> str:
        return f"{self.type} {self.name}"

    def astype(self, dtype: DTypeLike) -> Value:
        old, new = self.dtype, np.dtype(dtype)
        if (kind := type_of(new, self.width)) == self.type:
            return Number(new, self.name, self.width)
        if new.kind == "f":
            change = "sitofp" if old.kind == "i" else "uitofp"
        elif new.itemsize < old.itemsize:
            change = "trunc"
        else:
            change = "sext" if old.kind == "i" else "zext"
        return Number(new, function.value(f"{change} {self.typed} to {kind}"), self.width)

    def sum(self) -> Value:
        """Adds up a vector's items, as 32-bit integers."""
        wide, name = self.astype(np.int32), f"vector.reduce.add.v{self.width}i32"
        return Number(np.int32, function.intrinsic("i32", name, (wide.type, wide.name)))

    def any(self) -> Value:
        """Whether any item of a vector of truth values is true."""
        name = f"vector.reduce.or.v{self.width}i1"
        return Number(bool, function.intrinsic("i1", name, (self.type, self.name)))

    def every(self, nth: int, start: int) -> "Number":
        """Returns `self[start::nth]`."""
        width, items = (
            self.width // nth,
            ", ".join(f"i32 {n}" for n in range(start, self.width, nth)),
        )
        picking = f"shufflevector {self.typed}, {self.type} poison, <{width} x i32> <{items}>"
        return Number(self.dtype, function.value(picking), width)

    def __bool__(self) -> bool:
        raise TypeError("this number isn't known until the kernel runs; use `when` or `where`")

    def __index__(self) -> int:
        raise TypeError("this number isn't known until the kernel runs; use `loop`, not `range`")

    __add__ = __radd__ = _operator("add", "add", "fadd")
    __sub__, __rsub__ = _operator("sub", "sub", "fsub"), _operator("sub", swapped=True)
    __mul__ = __rmul__ = _operator("mul", "mul", "fmul")
    __floordiv__, __rmod__ = _operator("udiv", "sdiv"), _operator("urem", "srem", swapped=True)
    __and__, __or__, __xor__ = _operator("and"), _operator("or"), _operator("xor")
    __rxor__ = __xor__
    __lshift__, __rlshift__ = _operator("shl"), _operator("shl", swapped=True)
    __rshift__ = _operator("lshr", "ashr")
    __lt__, __le__, __gt__, __ge__ = map(_comparison, ["lt", "le", "gt", "ge"])
    __eq__, __ne__ = _operator("icmp eq"), _operator("icmp ne")


class Variable(Number):
    """A number that can be changed, with `set` or `+=`. It has the type of its first value."""

    def __init__(self, first: Value, width: int = 1) -> None:
        first = number(first, width=width)
        super().__init__(first.dtype, function.variable(first.type), first.width)
        self.set(first)

    @property
    def name(self) -> str:
        return function.value(f"load {self.type}, ptr {self._name}")

    def set(self, value: Value) -> None:
        function.add(f"store {number(value, self.dtype, self.width).typed}, ptr {self._name}")

    def __iadd__(self, more: Value) -> Self:
        self.set(self + more)
        return self


def number(value: Value, dtype: DTypeLike | None = None, width: int = 1) -> Value:
    """Returns a constant or a number with this type, repeated to fill a vector of this width."""
    if not isinstance(value, Number):
        constant = np.array(value, dtype)
        value = Number(constant.dtype, str(constant.item()).lower())
    value = value.astype(value.dtype if dtype is None else dtype)
    if value.width >= width:
        return value
    kind = type_of(value.dtype, width)
    first = function.value(f"insertelement {kind} poison, {value.typed}, i32 0")
    every = f"shufflevector {kind} {first}, {kind} poison, <{width} x i32> zeroinitializer"
    return Number(value.dtype, function.value(every), width)


def where(condition: Value, chosen: Value, other: Value) -> Value:
    a, b = _alike(chosen, other, condition.width)
    name = function.value(f"select {condition.typed}, {a.typed}, {b.typed}")
    return Number(a.dtype, name, a.width)


def minimum(a: Value, b: Value) -> Value:
    return where(a < b, a, b)


def maximum(a: Value, b: Value) -> Value:
    return where(a > b, a, b)


def _alike(a: Value, b: Value, width: int = 1) -> tuple[Number, Number]:
    dtype = np.result_type(*(getattr(each, "dtype", each) for each in (a, b)))
    width = max(width, *(getattr(each, "width", 1) for each in (a, b)))
    return number(a, dtype, width), number(b, dtype, width)
