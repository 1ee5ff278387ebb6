"""The loops, tests and calls of a kernel. Never leave one of these loops with `break`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from handrank.engine.compiling.instructions import function
from handrank.engine.compiling.memory import WIDTH, Lanes
from handrank.engine.compiling.operands import Number, Value, Variable, number


@contextmanager
def when(condition: Value) -> Iterator[None]:
    inside, after = function.new_name(), function.new_name()
    test = condition if condition.dtype == bool else condition != 0
    function.add(f"br {test.typed}, label %{inside}, label %{after}\n{inside}:")
    yield
    function.add(f"br label %{after}\n{after}:")


@contextmanager
def repeating(condition: Callable[[], Value]) -> Iterator[None]:
    """Repeats its block for as long as the condition holds."""
    top = function.new_name()
    function.add(f"br label %{top}\n{top}:")
    with when(condition()):
        yield
        function.add(f"br label %{top}\n{function.new_name()}:")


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
    kind = f"i{lanes.width}"
    bits = Variable(
        Number(f"uint{lanes.width}", function.value(f"bitcast {marks.typed} to {kind}"))
    )
    with repeating(lambda: bits):
        first = function.intrinsic(kind, f"cttz.{kind}", (kind, bits.name), ("i1", "true"))
        yield lanes.start + Number(bits.dtype, first).astype(np.int64)
        bits.set(bits & (bits - 1))


def run_each(addresses: Value) -> None:
    """Runs other steps, as `steps.addresses_of` lists them. Take all scratch arrays first."""
    free = function.value(f"getelementptr i8, ptr %scratch, i64 {function.scratch_used}")
    for index in loop(addresses.shape[0]):
        code, words = (
            function.value(f"inttoptr {addresses[index, i].typed} to ptr") for i in (0, 1)
        )
        message = function.value(f"call ptr {code}(ptr {words}, ptr {free})")
        if function.checks_indexes:
            function.return_if(function.value(f"icmp ne ptr {message}, null"), message)
