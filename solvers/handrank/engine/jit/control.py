"""The loops, tests and calls in a *kernel*, which is a Python function that emits machine code.

Python runs the body of each of these exactly once, during compilation. Each writes the LLVM jumps
before and after the body's instructions, so that the machine code repeats or skips them. Never
leave such a body with `break` or `continue`: they act on the compilation, not on the loop.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from handrank.engine.jit.function import function
from handrank.engine.jit.memory import WIDTH, Lanes, scratch, unused_scratch
from handrank.engine.jit.operands import Operand, RuntimeNumber, Variable, runtime_number

_LISTED_WITHOUT_A_TEST = 6
"""How many lanes of each vector `list_lanes` lists before it asks whether any are left. It is used
to find flushes, and few vectors of 64 hands have more than this."""


@contextmanager
def when(condition: Operand) -> Iterator[None]:
    """A kernel's `if`: the body of the `with` runs only if the condition is true, or is not 0."""
    builder = function.builder
    body = builder.append_basic_block()
    after = builder.append_basic_block()
    is_true = condition if condition.dtype == bool else condition != 0
    builder.cbranch(is_true.code, body, after)
    builder.position_at_end(body)
    yield
    if not builder.block.is_terminated:  # The body of a loop ends with a jump of its own.
        builder.branch(after)
    builder.position_at_end(after)


@contextmanager
def repeat_while(condition: Callable[[], Operand]) -> Iterator[None]:
    """A kernel's `while`: the body of the `with` repeats for as long as the condition holds.

    The condition is a function, so that its instructions can be written inside the loop.
    """
    builder = function.builder
    top = builder.append_basic_block()
    builder.branch(top)
    builder.position_at_end(top)
    with when(condition()):
        yield
        builder.branch(top)


def loop(stop: Operand, *, start: Operand = 0, step: int = 1) -> Iterator[Operand]:
    """A kernel's `range(start, stop, step)`. The index has 64 bits."""
    index = Variable(runtime_number(start, np.int64))
    stop = runtime_number(stop, np.int64)
    with repeat_while(lambda: index < stop if step > 0 else index > stop):
        yield runtime_number(index)  # This is a copy, so the body can't change the index.
        index += step


def vectors(count: Operand, width: int = WIDTH) -> Iterator[Lanes]:
    """Loops over `count` items, `width` at a time. The last vector may run past the count.

    Indexing an array by the `Lanes` that this yields reads or writes all those items as one vector.
    """
    for start in loop(count, step=width):
        yield Lanes(start, width)


def lanes_where(lanes: Lanes, condition: Operand) -> Iterator[Operand]:
    """Loops over the index of each of the `lanes` for which a vector of truth values is true.

    The other lanes take no time, so this suits work that few lanes need.
    """
    bits_left = Variable(_as_bits(condition))
    with repeat_while(lambda: bits_left):
        yield lanes.start + _take_lowest_bit(bits_left)


def list_lanes(count: int, condition_of: Callable[[Lanes], Operand]) -> Iterator[Operand]:
    """Loops over those of `count` lanes for which a condition is true, after listing them all.

    Where a vector has a few such lanes, the processor can't foresee when a loop over them will end.
    So several are listed without a test, whether they exist or not, and any surplus is overwritten.
    """
    listed = scratch(np.uint16, count + WIDTH)
    total = Variable(0)
    for lanes in vectors(count):
        bits_left = Variable(_as_bits(condition_of(lanes)))
        position = Variable(total)
        total += RuntimeNumber(np.int64, function.builder.ctpop(bits_left.code))
        for _ in range(_LISTED_WITHOUT_A_TEST):
            listed[position] = lanes.start + _take_lowest_bit(bits_left)
            position += 1
        with repeat_while(lambda: bits_left):  # noqa: B023
            listed[position] = lanes.start + _take_lowest_bit(bits_left)
            position += 1
    for position in loop(total):
        yield listed[position]


def _as_bits(condition: Operand) -> Operand:
    """Returns a vector of truth values as one integer, with a bit for each."""
    dtype = np.dtype(f"uint{condition.width}")
    return RuntimeNumber(dtype, function.builder.bitcast(condition.code, function.type_of(dtype)))


def _take_lowest_bit(bits: Variable) -> Operand:
    """Clears the lowest bit that is set, and returns its position; or if none is, the width."""
    is_never_zero = runtime_number(False).code
    trailing_zeros = RuntimeNumber(bits.dtype, function.builder.cttz(bits.code, is_never_zero))
    bits.set(bits & (bits - 1))
    return trailing_zeros.astype(np.int64)


def run_steps(addresses: Operand) -> None:
    """Calls other kernels from this one, in order.

    `addresses` is from `step_addresses`: it has a row for each kernel, with the addresses of its
    code and of its arguments. The called kernels overwrite the temporary memory that this one
    hasn't taken so far, so make every call of `scratch` first.
    """
    builder = function.builder
    their_scratch = unused_scratch()
    for index in loop(addresses.shape[0]):
        code = builder.inttoptr(addresses[index, 0].code, function.signature.as_pointer())
        words = builder.inttoptr(addresses[index, 1].code, function.pointer_type)
        message = builder.call(code, [words, their_scratch])
        if function.checks_indexes:  # A kernel returns null, or a message about a bad index.
            has_failed = builder.icmp_unsigned("!=", message, function.null)
            function.return_if(has_failed, message)
