"""The `solve` command, timed from start to exit."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from pairing import Timer, paired

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
INPUTS = ROOT / "inputs"
SOLVE = str(Path(sys.executable).with_name("solve"))
BARE_TYPER = [sys.executable, str(HERE / "bare_typer.py"), "world"]
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
QUESTIONS = [
    "holdem AsKs QdQc",
    "omaha AsKsQdJd 2c7cJh9d",
    "holdem QQ+,AKs 22+,AJs+ --board Ah7d2c",
]
LAYOUTS = ("camel", "bids"), ("holdem", "table"), ("draw", "matchups")
_SCRATCH = tempfile.TemporaryDirectory()
FILE = Path(_SCRATCH.name) / "hands.txt"


def process(*command: object, status: int = 0) -> tuple[float, float]:
    """A whole process's seconds, and its peak megabytes."""
    start = time.perf_counter()
    child = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, ending, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(ending)
    if child.returncode != status:
        raise SystemExit(f"{command} failed with status {child.returncode}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def fits_in(most_megabytes: int, title: str, *command: object) -> bool:
    _, megabytes = process(*command)
    print(f"{title}: {megabytes:.0f} MB")
    return megabytes <= most_megabytes


def seconds(*command: object, status: int = 0) -> Timer:
    return lambda: process(*command, status=status)[0]


def from_empty_cache(*command: object) -> float:
    with tempfile.TemporaryDirectory() as cache:
        return process("env", f"HANDRANK_CACHE={cache}", *command)[0]


def start_up() -> Iterator[bool]:
    script = seconds(sys.executable, HERE / "omp_script.py")
    for job, most in zip(QUESTIONS, (3, 4, 4), strict=True):
        ours = seconds(SOLVE, *job.split())
        yield paired(f"solve {job}, and a script for OMPEval", ours, script, 31, 1 / most, "s")
    camel, bare = seconds(SOLVE, "camel", INPUTS / "day7.txt"), seconds(*BARE_TYPER)
    holdem = seconds(SOLVE, "holdem", INPUTS / "hands.txt", "--trials", 10_000)
    yield paired("solve camel, and bare Typer", camel, bare, 31, 1 / 1.3, "s")
    yield paired("solve holdem --trials 10000, and bare Typer", holdem, bare, 31, 1 / 3, "s")


def write_lines(layout: str, count: int) -> None:
    """Fills `FILE` with random lines in one of the `LAYOUTS`."""
    generator = random.Random(2)
    line = {
        "bids": lambda: "".join(generator.choices("23456789TJQKA", k=5)) + " 7",
        "table": lambda: " ".join(generator.sample(DECK, 7)),
        "matchups": lambda: " ".join(generator.sample(DECK, 10)),
    }[layout]
    with FILE.open("w") as file:
        file.writelines(line() + "\n" for _ in range(count))


def growth() -> Iterator[bool]:
    """Ten times the lines may cost a little over ten times as much, since they are sorted."""
    for ruleset, layout in LAYOUTS:
        costs = []
        for count in 100_000, 1_000_000:
            write_lines(layout, count)
            costs.append(process(SOLVE, ruleset, FILE))
        yield all(large <= 13 * small for small, large in zip(*costs, strict=True))
        print(f"{ruleset} {layout}, 100,000 and 1,000,000 lines:", _costs(costs))
    costs = [process(SOLVE, "holdem", "AsKs", "QdQc", "--trials", 10**power) for power in (7, 9)]
    print("holdem, 10^7 and 10^9 trials:", _costs(costs))
    yield costs[1][1] <= 1.1 * costs[0][1]


def _costs(costs: list[tuple[float, float]]) -> str:
    return "; ".join(f"{time:.1f} s, {memory:.0f} MB" for time, memory in costs)
