"""The numbers in a kernel, whose operators write LLVM instructions instead of computing.

A kernel is a Python function that emits machine code (see `__init__.py`). While the kernel is being
compiled, `a + b` adds an instruction to the function being written, and returns a `RuntimeNumber`
that stands for the sum. Types follow NumPy's rules, and a single number beside a vector is repeated
to fill it. So if `cards` is a vector of 64 `uint8`, then `cards >> 2` is another such vector, and
`cards == 51` is a vector of 64 truth values.
"""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from numpy import int32, uint8
from numpy.typing import DTypeLike

from handrank.engine.jit.function import Ir, function

Operand = Any
"""What an operator in a kernel takes: a `RuntimeNumber`, or a Python or NumPy constant."""

Operator = Callable[[Operand, Operand], Operand]


def _arithmetic(unsigned: str, signed: str, floating: str | None = None) -> Operator:
    """Returns an arithmetic operator, given the name of its LLVM instruction for each type."""
    instructions = {"u": unsigned, "i": signed, "f": floating}

    def operator(a: Operand, b: Operand) -> Operand:
        a, b = _to_common_type(a, b)
        if a.dtype == bool:  # As in Python, True + True is 2.
            a = a.astype(uint8)
            b = b.astype(uint8)
        instruction = instructions[a.dtype.kind]
        assert instruction, "this operator takes only integers"
        write = getattr(function.builder, instruction)
        return RuntimeNumber(a.dtype, write(a.code, b.code), a.width)

    return operator


def _bitwise(instruction: str) -> Operator:
    """Returns an operator that has one LLVM instruction for all integers and truth values."""

    def operator(a: Operand, b: Operand) -> Operand:
        a, b = _to_common_type(a, b)
        write = getattr(function.builder, instruction)
        return RuntimeNumber(a.dtype, write(a.code, b.code), a.width)

    return operator


def _comparison(sign: str) -> Operator:
    """Returns the operator for a sign such as "<=". Its result is a truth value."""

    def operator(a: Operand, b: Operand) -> Operand:
        a, b = _to_common_type(a, b)
        if a.dtype.kind == "f":
            write = function.builder.fcmp_ordered
        elif a.dtype.kind == "i":
            write = function.builder.icmp_signed
        else:
            write = function.builder.icmp_unsigned
        return RuntimeNumber(bool, write(sign, a.code, b.code), a.width)

    return operator


def _reflected(operator: Operator) -> Operator:
    """Returns the method that Python calls if the constant comes first, as in `1 - x`."""
    return lambda right, left: operator(left, right)


class RuntimeNumber:
    """A number that is known only when the kernel runs; or if `width` is over 1, a vector of them.

    Division and remainder of signed numbers round toward zero, as in C.
    """

    __array_ufunc__ = None  # So NumPy's scalars leave their operators to this class.

    def __init__(self, dtype: DTypeLike, code: Ir, width: int = 1) -> None:
        self.dtype = np.dtype(dtype)
        self.width = width
        self._code = code

    @property
    def code(self) -> Ir:
        """The LLVM value that holds this number."""
        return self._code

    __add__ = _arithmetic("add", "add", "fadd")
    __sub__ = _arithmetic("sub", "sub", "fsub")
    __mul__ = _arithmetic("mul", "mul", "fmul")
    __floordiv__ = _arithmetic("udiv", "sdiv")
    __mod__ = _arithmetic("urem", "srem")
    __lshift__ = _arithmetic("shl", "shl")
    __rshift__ = _arithmetic("lshr", "ashr")
    __and__ = _bitwise("and_")
    __or__ = _bitwise("or_")
    __xor__ = _bitwise("xor")

    __radd__ = __add__
    __rmul__ = __mul__
    __rxor__ = __xor__
    __rsub__ = _reflected(__sub__)
    __rmod__ = _reflected(__mod__)
    __rlshift__ = _reflected(__lshift__)

    __lt__ = _comparison("<")
    __le__ = _comparison("<=")
    __gt__ = _comparison(">")
    __ge__ = _comparison(">=")
    __eq__ = _comparison("==")
    __ne__ = _comparison("!=")

    def __bool__(self) -> bool:
        raise TypeError("this number isn't known until the kernel runs; use `when` or `where`")

    def __index__(self) -> int:
        raise TypeError("this number isn't known until the kernel runs; use `loop`, not `range`")

    def astype(self, dtype: DTypeLike) -> Operand:
        """Returns this integer as another type. A narrower integer keeps the low bits."""
        old = self.dtype
        new = np.dtype(dtype)
        # LLVM's integers have no sign, so a change of sign alone needs no instruction.
        differs_in_sign = old.itemsize == new.itemsize and {old.kind, new.kind} == {"i", "u"}
        if old == new or differs_in_sign:
            return RuntimeNumber(new, self.code, self.width)

        # LLVM has an instruction for each case: to a float, to fewer bits, or to more bits.
        builder = function.builder
        if new.kind == "f":
            convert = builder.sitofp if old.kind == "i" else builder.uitofp
        elif new.itemsize < old.itemsize:
            convert = builder.trunc
        else:
            convert = builder.sext if old.kind == "i" else builder.zext
        return RuntimeNumber(new, convert(self.code, function.type_of(new, self.width)), self.width)

    def view(self, dtype: DTypeLike) -> "RuntimeNumber":
        """Returns the same bytes as a vector of another type, like an array's `view`."""
        new = np.dtype(dtype)
        width = self.width * self.dtype.itemsize // new.itemsize
        code = function.builder.bitcast(self.code, function.type_of(new, width))
        return RuntimeNumber(new, code, width)

    def sum(self) -> Operand:
        """Adds up a vector's items, as 32-bit integers."""
        return _reduce_vector(self.astype(int32), f"add.v{self.width}i32")

    def any(self) -> Operand:
        """Returns whether any item of a vector of truth values is true."""
        return _reduce_vector(self, f"or.v{self.width}i1")

    def item(self, index: int) -> "RuntimeNumber":
        """Returns one item of a vector. A single number is its own only item."""
        if self.width == 1:
            return self
        code = function.builder.extract_element(self.code, runtime_number(index).code)
        return RuntimeNumber(self.dtype, code)

    def every_nth(self, nth: int, start: int) -> "RuntimeNumber":
        """Returns a shorter vector, with the items that `[start::nth]` takes from a list."""
        indexes = list(range(start, self.width, nth))
        vector = self.code
        selection = function.constant(indexes, np.dtype(int32), len(indexes))
        code = function.builder.shuffle_vector(vector, vector, selection)
        return RuntimeNumber(self.dtype, code, len(indexes))


class Variable(RuntimeNumber):
    """A number that can be changed, with `set` or `+=`. It has the type of its first value.

    Plain `=` only rebinds a Python name during compilation, so it can't carry a value from one turn
    of a loop to the next. A variable is read afresh at each use: pass it to `runtime_number` for a
    copy.
    """

    def __init__(self, initial: Operand, width: int = 1) -> None:
        initial = runtime_number(initial, width=width)
        address = function.declare_variable(initial.code.type)
        super().__init__(initial.dtype, address, initial.width)  # So `_code` is an address here.
        self.set(initial)

    @property
    def code(self) -> Ir:
        """The LLVM value that the variable has at this point of the kernel."""
        return function.builder.load(self._code)

    def set(self, value: Operand) -> None:
        """Emits the assignment of a new value, converted to the variable's type and width."""
        function.builder.store(runtime_number(value, self.dtype, self.width).code, self._code)

    def __iadd__(self, more: Operand) -> Self:
        self.set(self + more)
        return self


def runtime_number(value: Operand, dtype: DTypeLike | None = None, width: int = 1) -> Operand:
    """Returns a constant or a `RuntimeNumber` as a `RuntimeNumber` of this type.

    Without a `dtype` it keeps its own. With a `width`, a single number fills a vector of that many.
    """
    if not isinstance(value, RuntimeNumber):
        constant = np.array(value, dtype)
        value = RuntimeNumber(constant.dtype, function.constant(constant.item(), constant.dtype))
    value = value.astype(value.dtype if dtype is None else dtype)
    if value.width >= width:
        return value
    return _broadcast(value, width)


def vector_of(items: Sequence[Operand]) -> Operand:
    """Returns some `RuntimeNumber`s of one type as a vector. A lone one stays as it is."""
    vector = runtime_number(items[0], width=len(items))
    code = vector.code
    for index, item in enumerate(items[1:], start=1):
        code = function.builder.insert_element(code, item.code, runtime_number(index, int32).code)
    return RuntimeNumber(vector.dtype, code, len(items))


def where(condition: Operand, if_true: Operand, if_false: Operand) -> Operand:
    """Chooses between two values, item by item, like `np.where`. Both are computed."""
    if_true, if_false = _to_common_type(if_true, if_false, condition.width)
    code = function.builder.select(condition.code, if_true.code, if_false.code)
    return RuntimeNumber(if_true.dtype, code, if_true.width)


def minimum(a: Operand, b: Operand) -> Operand:
    return where(a < b, a, b)


def maximum(a: Operand, b: Operand) -> Operand:
    return where(a > b, a, b)


def _to_common_type(a: Operand, b: Operand, width: int = 1) -> tuple[RuntimeNumber, RuntimeNumber]:
    """Returns two operands with the dtype that NumPy would give their sum, and with one width.

    The width is the greatest of `width` and their own. A Python constant has no dtype or width.
    """
    dtype = np.result_type(getattr(a, "dtype", a), getattr(b, "dtype", b))
    width = max(width, getattr(a, "width", 1), getattr(b, "width", 1))
    return runtime_number(a, dtype, width), runtime_number(b, dtype, width)


def _broadcast(single: RuntimeNumber, width: int) -> RuntimeNumber:
    """Returns a vector that has this number in every item."""
    # LLVM's idiom is to put the number in item 0, and then to take item 0 for every item.
    empty = function.constant(function.ir.Undefined, single.dtype, width)
    with_first = function.builder.insert_element(empty, single.code, runtime_number(0, int32).code)
    zeros = function.constant(None, np.dtype(int32), width)
    code = function.builder.shuffle_vector(with_first, empty, zeros)
    return RuntimeNumber(single.dtype, code, width)


def _reduce_vector(vector: RuntimeNumber, operation: str) -> Operand:
    """Combines a vector's items into one. `operation` is in LLVM's terms, such as "add.v64i32"."""
    item_type = function.type_of(vector.dtype)
    code = function.call_intrinsic(f"llvm.vector.reduce.{operation}", item_type, vector.code)
    return RuntimeNumber(vector.dtype, code)
