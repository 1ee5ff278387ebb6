"""Running a job's chunks on several cores."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from handrank.engine.tally import Tally, Task


def in_threads(tasks: Iterable[Task], threads: int | None) -> Iterator[Tally]:
    """The tasks' results. Only a few wait at a time, so memory doesn't grow with the job."""
    threads = threads or _cores()
    pool = ThreadPoolExecutor(threads)
    waiting: deque[Future[Tally]] = deque()
    try:
        for task in tasks:
            waiting.append(pool.submit(task))
            if len(waiting) > 2 * threads:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
