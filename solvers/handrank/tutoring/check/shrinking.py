"""Finding a few items on which a program still fails, in few runs."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def shrunk(items: Sequence[T], fails: Callable[[Sequence[T]], bool]) -> list[T]:
    """Returns some of the items, in order, for which `fails` is true. It must be true for all.

    A binary search finds the shortest start that fails. Its last item is needed, and the search
    goes on before that one. So each item that is needed costs about ten runs in a thousand.
    """
    needed, rest = list[T](), list(items)
    while rest and not (needed and fails(needed)):
        passing, failing = 0, len(rest)
        while failing - passing > 1:
            middle = (passing + failing) // 2
            passing, failing = (
                (passing, middle) if fails(rest[:middle] + needed) else (middle, failing)
            )
        needed, rest = [rest[failing - 1], *needed], rest[: failing - 1]
    return needed
