"""The numbers of a kernel."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy import int32, uint8
from numpy.typing import DTypeLike

from handrank.engine.jit.function import Ir, function

Value = Any
"""A `Number`, or a constant."""
Operator = Callable[[Value, Value], Value]


def _arithmetic(*methods: str, swapped: bool = False) -> Operator:
    """The builder's `methods` are for unsigned integers, signed ones and floats, as far as these
    differ."""

    def apply(a: Value, b: Value) -> Value:
        a, b = _alike(b, a) if swapped else _alike(a, b)
        if a.dtype == bool and methods[0] not in ("and_", "or_", "xor"):
            a, b = a.astype(uint8), b.astype(uint8)
        method = methods[min("uif".find(a.dtype.kind), len(methods) - 1)]
        return Number(a.dtype, getattr(function.builder, method)(a.code, b.code), a.width)

    return apply


def _comparison(sign: str) -> Operator:
    def apply(a: Value, b: Value) -> Value:
        (a, b), builder = _alike(a, b), function.builder
        methods = {"i": builder.icmp_signed, "f": builder.fcmp_ordered}
        compare = methods.get(a.dtype.kind, builder.icmp_unsigned)
        return Number(bool, compare(sign, a.code, b.code), a.width)

    return apply


class Number:
    """A number in the machine code; or if `width` is over 1, a vector of so many."""

    __array_ufunc__ = None  # So NumPy's scalars leave their operators to this class.

    def __init__(self, dtype: DTypeLike, code: Ir, width: int = 1) -> None:
        self.dtype, self._code, self.width = np.dtype(dtype), code, width

    @property
    def code(self) -> Ir:
        return self._code

    def astype(self, dtype: DTypeLike) -> Value:
        old, new, builder = self.dtype, np.dtype(dtype), function.builder
        if old == new or (old.itemsize == new.itemsize and {old.kind, new.kind} == {"i", "u"}):
            return Number(new, self.code, self.width)
        if new.kind == "f":
            change = builder.sitofp if old.kind == "i" else builder.uitofp
        elif new.itemsize < old.itemsize:
            change = builder.trunc
        else:
            change = builder.sext if old.kind == "i" else builder.zext
        return Number(new, change(self.code, function.type_of(new, self.width)), self.width)

    def sum(self) -> Value:
        """Adds up a vector's items, as 32-bit integers."""
        return _reduced(self.astype(int32), f"add.v{self.width}i32")

    def any(self) -> Value:
        """Whether any item of a vector of truth values is true."""
        return _reduced(self, f"or.v{self.width}i1")

    def item(self, index: int) -> "Number":
        return Number(self.dtype, function.builder.extract_element(self.code, number(index).code))

    def every(self, nth: int, start: int) -> "Number":
        """Returns `self[start::nth]`."""
        places, code = list(range(start, self.width, nth)), self.code
        picking = function.constant(places, np.dtype(int32), len(places))
        return Number(self.dtype, function.builder.shuffle_vector(code, code, picking), len(places))

    def __bool__(self) -> bool:
        raise TypeError("this number isn't known until the kernel runs; use `when` or `where`")

    def __index__(self) -> int:
        raise TypeError("this number isn't known until the kernel runs; use `loop`, not `range`")

    __add__ = __radd__ = _arithmetic("add", "add", "fadd")
    __sub__, __rsub__ = _arithmetic("sub", "sub", "fsub"), _arithmetic("sub", swapped=True)
    __mul__ = __rmul__ = _arithmetic("mul", "mul", "fmul")
    __floordiv__, __rmod__ = _arithmetic("udiv", "sdiv"), _arithmetic("urem", "srem", swapped=True)
    __and__, __or__, __xor__ = _arithmetic("and_"), _arithmetic("or_"), _arithmetic("xor")
    __rxor__ = __xor__
    __lshift__, __rlshift__ = _arithmetic("shl"), _arithmetic("shl", swapped=True)
    __rshift__ = _arithmetic("lshr", "ashr")
    __lt__, __le__, __gt__, __ge__ = map(_comparison, ["<", "<=", ">", ">="])
    __eq__, __ne__ = _comparison("=="), _comparison("!=")


class Variable(Number):
    """A number that can be changed, with `set` or `+=`. It has the type of its first value."""

    def __init__(self, first: Value, width: int = 1) -> None:
        first = number(first, width=width)
        super().__init__(first.dtype, function.variable(first.code.type), first.width)
        self.set(first)

    @property
    def code(self) -> Ir:
        return function.builder.load(self._code)

    def set(self, value: Value) -> None:
        function.builder.store(number(value, self.dtype, self.width).code, self._code)

    def __iadd__(self, more: Value) -> Self:
        self.set(self + more)
        return self


def number(value: Value, dtype: DTypeLike | None = None, width: int = 1) -> Value:
    """Returns a constant or a number with this type, repeated to fill a vector of this width."""
    if not isinstance(value, Number):
        constant = np.array(value, dtype)
        value = Number(constant.dtype, function.constant(constant.item(), constant.dtype))
    value = value.astype(value.dtype if dtype is None else dtype)
    if value.width >= width:
        return value
    builder, empty = function.builder, function.constant(function.ir.Undefined, value.dtype, width)
    first = builder.insert_element(empty, value.code, number(0, int32).code)
    zeros = function.constant(None, np.dtype(int32), width)
    return Number(value.dtype, builder.shuffle_vector(first, empty, zeros), width)


def where(condition: Value, chosen: Value, other: Value) -> Value:
    a, b = _alike(chosen, other, condition.width)
    return Number(a.dtype, function.builder.select(condition.code, a.code, b.code), a.width)


def minimum(a: Value, b: Value) -> Value:
    return where(a < b, a, b)


def maximum(a: Value, b: Value) -> Value:
    return where(a > b, a, b)


def _reduced(vector: Number, how: str) -> Value:
    kind = function.type_of(vector.dtype)
    return Number(vector.dtype, function.intrinsic(f"llvm.vector.reduce.{how}", kind, vector.code))


def _alike(a: Value, b: Value, width: int = 1) -> tuple[Number, Number]:
    dtype = np.result_type(*(getattr(each, "dtype", each) for each in (a, b)))
    width = max(width, *(getattr(each, "width", 1) for each in (a, b)))
    return number(a, dtype, width), number(b, dtype, width)
