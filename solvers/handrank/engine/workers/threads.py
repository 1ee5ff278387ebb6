"""Runs the pieces of a job, its *chunks*, on several cores.

Threads are enough, since the work is done by compiled code, which releases the GIL.
"""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from typing import Any, TypeVar

from handrank.feedback import Progress, listener

T = TypeVar("T")

_MOST_THREADS_PER_CORE = 4
"""More threads would gain nothing, and would make Ctrl-C wait for their chunks."""
_IN_FLIGHT_PER_THREAD = 2
"""A thread has one chunk running and one waiting, so that it is never idle."""


def in_threads(
    work: Callable[[Any], T], chunks: Iterable[Any], jobs: int | None
) -> Generator[T, None, None]:
    """Yields `work(chunk)` for each chunk in order, using `jobs` threads, or one for each core.

    Closing the generator cancels the chunks that have not started.

    >>> list(in_threads(sum, [[1, 2], [3, 4], [5]], jobs=2))
    [3, 7, 5]
    """
    if jobs == 1:
        yield from map(work, chunks)
        return

    # The first chunk runs here. It may have to compile, which Ctrl-C stops only in the main thread.
    chunks = iter(chunks)
    yield from map(work, islice(chunks, 1))

    # A small job has no second chunk, and is spared the time of importing and starting a pool.
    second = list(islice(chunks, 1))
    if not second:
        return
    from concurrent.futures import ThreadPoolExecutor

    threads = min(jobs or core_count(), _MOST_THREADS_PER_CORE * core_count())
    pool = ThreadPoolExecutor(threads)

    def submit(chunk: Any) -> Callable[[], T]:
        return pool.submit(work, chunk).result

    try:
        yield from results_in_order(submit, chain(second, chunks), _IN_FLIGHT_PER_THREAD * threads)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def map_with_progress(work: Callable[[Any], T], items: Sequence[Any], doing: str) -> Iterator[T]:
    """Yields `work(item)` for each item in order, using every core, and reports the progress."""
    with closing(in_threads(work, items, jobs=None)) as results:
        for done, result in enumerate(results):
            yield result
            listener().progress(Progress(done / len(items), doing))


def results_in_order(
    submit: Callable[[Any], Callable[[], T]], chunks: Iterable[Any], in_flight: int
) -> Iterator[T]:
    """Yields the chunks' results in order, and starts only about `in_flight` chunks ahead.

    That bounds the memory of a long job. `submit` starts a chunk, and returns a function that waits
    for its result.
    """
    waits: deque[Callable[[], T]] = deque()
    for chunk in chunks:
        waits.append(submit(chunk))
        if len(waits) > in_flight:
            wait_for_oldest = waits.popleft()
            yield wait_for_oldest()
    for wait in waits:
        yield wait()


def core_count() -> int:
    """Returns how many cores this process may use, which can be fewer than the machine has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
