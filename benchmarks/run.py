"""The speed targets: `uv run --group benchmark python benchmarks/run.py [WORD]`.

Timings drift, so the contenders take turns and each figure is the median of paired ratios.
"""

import compileall
import ctypes
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

from pokerfast import equity as omp

import handrank

HERE = Path(__file__).resolve().parent
INPUTS = HERE.parent / "inputs"
SOLVE = str(Path(sys.executable).with_name("solve"))
BARE_TYPER = [sys.executable, str(HERE / "bare_typer.py"), "world"]

Timer = Callable[[], float]


def paired(title: str, ours: Timer, theirs: Timer, rounds: int, most: float, unit: str) -> bool:
    """Prints our time over theirs, and says whether that is at most `most`."""
    ours(), theirs()
    times = [(ours(), theirs()) for _ in range(rounds)]
    ratio = median(a / b for a, b in times)
    a, b = map(median, zip(*times, strict=True))
    verdict = "met" if ratio <= most else "MISSED"
    print(f"{title}: {a:.3g} against {b:.3g} {unit}; {ratio:.2f}x, at most {most}x: {verdict}")
    return ratio <= most


def process(*command: object) -> tuple[float, float]:
    """A whole process's seconds, and its peak megabytes."""
    start = time.perf_counter()
    child = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"{command} failed with status {child.returncode}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def seconds(*command: object) -> Timer:
    return lambda: process(*command)[0]


def our_sampling(hands: list[str], trials: int) -> float:
    start = time.perf_counter()
    deals = handrank.equity("holdem", hands, trials=trials, jobs=1).deals
    return (time.perf_counter() - start) / deals * 1e9


def omp_sampling(hands: list[str]) -> float:
    """Only OMPEval's C interface tells how many deals it sampled."""
    ranges = (ctypes.c_char_p * len(hands))(*map(str.encode, hands))
    equities, deals = (ctypes.c_double * len(hands))(), ctypes.c_uint64()
    start = time.perf_counter()
    omp._load().pf_equity(
        ranges, len(hands), b"", b"", 0, 0.0, 1, 0.5, equities, ctypes.byref(deals)
    )
    return (time.perf_counter() - start) / deals.value * 1e9


def sampling(folder: Path) -> bool:
    hands = ["AsKs", "QdQc"]
    ours, theirs = partial(our_sampling, hands, 30_000_000), partial(omp_sampling, hands)
    return paired("sampling AsKs v QdQc, and OMPEval", ours, theirs, 9, 1, "ns a deal")


def start_up(folder: Path) -> bool:
    camel = seconds(SOLVE, "camel", INPUTS / "day7.txt")
    holdem = seconds(SOLVE, "holdem", INPUTS / "hands.txt", "--trials", 10_000)
    bare = seconds(*BARE_TYPER)
    met = paired("solve camel, and bare Typer", camel, bare, 31, 1.5, "s")
    return paired("solve holdem --trials 10000, and bare Typer", holdem, bare, 31, 3, "s") and met


def big_camel(folder: Path) -> bool:
    generator, path = random.Random(1), folder / "camel.txt"
    hands = generator.sample(list(map("".join, product("23456789TJQKA", repeat=5))), 300_000)
    path.write_text("".join(f"{hand} {generator.randint(1, 1000)}\n" for hand in hands))
    ours, theirs = [SOLVE, "camel", path], [sys.executable, HERE / "counter_camel.py", path]
    if subprocess.check_output(ours) != subprocess.check_output(theirs):
        raise SystemExit("solve camel and the plain script disagree")
    return paired(
        "300,000 hands, and a Counter script", seconds(*ours), seconds(*theirs), 7, 1, "s"
    )


def growth(folder: Path) -> bool:
    """Ten times the lines may cost a little over ten times as much, since they are sorted."""
    generator, path, met = random.Random(2), folder / "lines.txt", True
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    lines: dict[tuple[str, str], Callable[[], str]] = {
        ("camel", "bids"): lambda: "".join(generator.choices("23456789TJQKA", k=5)) + " 7",
        ("holdem", "table"): lambda: " ".join(generator.sample(deck, 7)),
        ("draw", "matchups"): lambda: " ".join(generator.sample(deck, 10)),
    }
    for (ruleset, layout), line in lines.items():
        costs = []
        for count in 100_000, 1_000_000:
            with path.open("w") as file:
                file.writelines(line() + "\n" for _ in range(count))
            costs.append(process(SOLVE, ruleset, path))
        met &= all(large <= 13 * small for small, large in zip(*costs, strict=True))
        print(f"{ruleset} {layout}, 100,000 and 1,000,000 lines:", _costs(costs))
    costs = [process(SOLVE, "holdem", "AsKs", "QdQc", "--trials", 10**power) for power in (7, 9)]
    print("holdem, 10^7 and 10^9 trials:", _costs(costs))
    return met and costs[1][1] <= 1.1 * costs[0][1]


def _costs(costs: list[tuple[float, float]]) -> str:
    return "; ".join(f"{time:.1f} s, {memory:.0f} MB" for time, memory in costs)


def main() -> int:
    compileall.compile_dir(Path(handrank.__file__).parent, quiet=1)
    word = "".join(sys.argv[1:])
    # A child's peak memory starts at its parent's, so growth goes first, while this one is small.
    chosen = [each for each in (growth, start_up, big_camel, sampling) if word in each.__name__]
    with tempfile.TemporaryDirectory() as folder:
        results = [benchmark(Path(folder)) for benchmark in chosen]
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
