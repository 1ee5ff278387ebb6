"""Timings drift, so the contenders take turns and each figure is the median of paired ratios."""

import time
from collections.abc import Callable
from statistics import median

Timer = Callable[[], float]


def paired(title: str, ours: Timer, theirs: Timer, rounds: int, least: float, unit: str) -> bool:
    """Prints their time over ours, and says whether that is at least `least`."""
    ours(), theirs()
    times = [(ours(), theirs()) for _ in range(rounds)]
    ratio = median(b / a for a, b in times)
    a, b = map(median, zip(*times, strict=True))
    verdict = "met" if ratio >= least else "MISSED"
    print(f"{title}: {a:.3g} against {b:.3g} {unit}; {ratio:.2f}x as fast ({least:.2g}x {verdict})")
    return ratio >= least


def milliseconds(work: Callable[[], object]) -> Timer:
    def timer() -> float:
        start = time.perf_counter()
        work()
        return (time.perf_counter() - start) * 1e3

    return timer
