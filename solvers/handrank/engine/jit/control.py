"""The loops, tests and calls of a kernel. Never leave one of these loops with `break`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from handrank.engine.jit.function import function
from handrank.engine.jit.memory import WIDTH, Lanes
from handrank.engine.jit.operands import Number, Value, Variable, number


@contextmanager
def when(condition: Value) -> Iterator[None]:
    builder = function.builder
    inside, after = builder.append_basic_block(), builder.append_basic_block()
    builder.cbranch((condition if condition.dtype == bool else condition != 0).code, inside, after)
    builder.position_at_end(inside)
    yield
    if not builder.block.is_terminated:
        builder.branch(after)
    builder.position_at_end(after)


@contextmanager
def repeating(condition: Callable[[], Value]) -> Iterator[None]:
    """Repeats its block for as long as the condition holds."""
    builder = function.builder
    builder.branch(top := builder.append_basic_block())
    builder.position_at_end(top)
    with when(condition()):
        yield
        builder.branch(top)


def loop(stop: Value, *, start: Value = 0, step: int = 1) -> Iterator[Value]:
    """Like `range`."""
    index, stop = Variable(number(start, np.int64)), number(stop, np.int64)
    with repeating(lambda: index < stop if step > 0 else index > stop):
        yield number(index)
        index += step


def vectors(count: Value, width: int = WIDTH) -> Iterator[Lanes]:
    """Goes through `count` items, a vector at a time. The last vector may go past them."""
    return (Lanes(start, width) for start in loop(count, step=width))


def marked(lanes: Lanes, marks: Value) -> Iterator[Value]:
    """Goes through the lanes for which `marks` is true. It is quick if they are few."""
    dtype, builder = np.dtype(f"uint{lanes.width}"), function.builder
    bits = Variable(Number(dtype, builder.bitcast(marks.code, function.type_of(dtype))))
    with repeating(lambda: bits):
        first = Number(dtype, builder.cttz(bits.code, number(True).code))
        yield lanes.start + first.astype(np.int64)
        bits.set(bits & (bits - 1))


def run_each(addresses: Value) -> None:
    """Runs other steps, as `steps.addresses_of` lists them. Take all scratch arrays first."""
    builder = function.builder
    free = function.moved(function.scratch, number(function.scratch_used).code)
    for index in loop(addresses.shape[0]):
        code = builder.inttoptr(addresses[index, 0].code, function.signature.as_pointer())
        words = builder.inttoptr(addresses[index, 1].code, function.pointer_type)
        message = builder.call(code, [words, free])
        if function.checks_indexes:
            function.return_if(builder.icmp_unsigned("!=", message, function.null), message)
