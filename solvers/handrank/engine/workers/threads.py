"""Running a job's chunks on several cores."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

T = TypeVar("T")
_MOST_THREADS_A_CORE = 4
"""More would gain nothing, and make Ctrl-C wait for their chunks."""


def in_order(
    submit: Callable[[Any], Callable[[], T]], chunks: Iterable[Any], in_flight: int
) -> Iterator[T]:
    """Yields the chunks' results. Only a few are started at a time, which bounds the memory.

    `submit` starts a chunk, and returns a function that waits for its result.
    """
    waiting: deque[Callable[[], T]] = deque()
    for chunk in chunks:
        waiting.append(submit(chunk))
        if len(waiting) > in_flight:
            yield waiting.popleft()()
    yield from (result() for result in waiting)


def in_threads(
    job: Callable[[Any], T], chunks: Iterable[Any], jobs: int | None
) -> Generator[T, None, None]:
    # The first chunk may have to compile, which Ctrl-C can stop only in the main thread.
    chunks = iter(chunks)
    yield from map(job, islice(chunks, None if jobs == 1 else 1))
    if not (second := list(islice(chunks, 1))):
        return
    from concurrent.futures import ThreadPoolExecutor

    threads = min(jobs or core_count(), _MOST_THREADS_A_CORE * core_count())
    pool, rest = ThreadPoolExecutor(threads), chain(second, chunks)
    try:
        yield from in_order(lambda chunk: pool.submit(job, chunk).result, rest, 2 * threads)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
