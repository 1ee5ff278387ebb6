"""The loops, tests and calls in a *kernel*, which is a Python function that emits machine code.

Python runs the body of each of these exactly once, during compilation. Each writes the LLVM jumps
before and after the body's instructions, so that the machine code repeats or skips them. Never
leave such a body with `break` or `continue`: they act on the compilation, not on the loop.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from handrank.engine.jit.function import function
from handrank.engine.jit.memory import WIDTH, Lanes, unused_scratch
from handrank.engine.jit.operands import Operand, RuntimeNumber, Variable, runtime_number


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
    builder = function.builder
    dtype = np.dtype(f"uint{lanes.width}")  # It has a bit for each lane.
    mask = RuntimeNumber(dtype, builder.bitcast(condition.code, function.type_of(dtype)))
    bits_left = Variable(mask)
    with repeat_while(lambda: bits_left):
        # `cttz` counts trailing zeros. Its second argument promises that some bit is set.
        lowest_bit = RuntimeNumber(dtype, builder.cttz(bits_left.code, runtime_number(True).code))
        yield lanes.start + lowest_bit.astype(np.int64)
        bits_left.set(bits_left & (bits_left - 1))  # This clears the lowest bit.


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
