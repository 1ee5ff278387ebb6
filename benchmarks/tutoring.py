"""`diagnose`, `audit` and `grade`, from start to exit; and how often `check` runs a program."""

import random
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import handrank
from handrank import registry
from handrank.tutoring.mistakes.solver import Solver, mistakes_of
from handrank.tutoring.running import program
from handrank.tutoring.tasks.users_file import read_users_file
from pairing import milliseconds, paired
from whole_process import DECK, FILE, INPUTS, ROOT, SOLVE, fits_in, seconds

MOST_MEGABYTES = 300
BUGS = (
    *("five-jokers", "joker-keeps-value", "joker-not-wild", "jokers-join-highest", "ascii-order"),
    *("sorted-cards", "poker-tiebreak", "two-pair-as-three", "ranks-from-zero", "joker-two-pair"),
)


def mistakes() -> Iterator[bool]:
    puzzle, jokers = INPUTS / "day7.txt", registry.find("camel-jokers")
    bids, known = read_users_file(jokers, puzzle).items, mistakes_of(jokers)
    one, two = (Solver(jokers, each).total(bids) for each in (known[:1], (known[0], known[-1])))
    camel = seconds(SOLVE, "camel", puzzle)
    for title, most, got, status in [
        ("diagnose, one mistake", 10, one, 0),
        ("diagnose, two mistakes", 40, two, 0),
        ("diagnose, none", 40, 17, 1),
    ]:
        command = SOLVE, "diagnose", "camel", puzzle, "--got", got
        ours = seconds(*command, status=status)
        yield paired(f"{title}, and solve camel", ours, camel, 5, 1 / most, "s")
    yield fits_in(MOST_MEGABYTES, "diagnose", SOLVE, "diagnose", "camel", puzzle, "--got", two)


def long_diagnosis() -> Iterator[bool]:
    """The worst case: every pair is tried, and none fits."""
    hands = random.Random(1).sample(list(map("".join, product("23456789TJQKA", repeat=5))), 20_000)
    FILE.write_text("".join(f"{hand} {n % 1000 + 1}\n" for n, hand in enumerate(hands)))
    long, short = (
        seconds(SOLVE, "diagnose", "camel", file, "--got", 17, status=1)
        for file in (FILE, INPUTS / "day7.txt")
    )
    yield paired("diagnose, 20,000 bids and 1,000", long, short, 3, 1 / 20, "s")


def auditing() -> Iterator[bool]:
    generator = random.Random(1)
    hands = (" ".join(generator.sample(DECK, 7)) for _ in range(200))
    FILE.write_text("".join(f"{a}; {b}\n" for a, b in zip(hands, hands, strict=True)))
    command = SOLVE, "audit", "holdem", FILE, "--complete"
    camel = seconds(SOLVE, "camel", INPUTS / "day7.txt")
    title = "audit, 100 matchups"
    yield paired(f"{title}, and solve camel", seconds(*command), camel, 5, 1 / 25, "s")
    yield fits_in(MOST_MEGABYTES, title, *command)


def checking() -> Iterator[bool]:
    learner = [sys.executable, ROOT / "tests" / "learners" / "camel_solver.py", "2"]
    for bug, most in ("none", 12), ("five-jokers", 150), ("joker-keeps-value", 150):
        result = handrank.check("camel", [*learner, bug], seed=1)
        print(f"check, with the bug {bug}: {result.runs} runs (at most {most})")
        yield result.runs <= most and result.passed == (bug == "none")


def grading() -> Iterator[bool]:
    """The peer makes the same runs on the same inputs, two at a time, and does nothing else."""
    solver = (ROOT / "tests" / "learners" / "camel_solver.py").read_text().split("if __name__")[0]
    runs, run = list[tuple[Sequence[str], bytes]](), program.run

    def noted(tested: program.Program, data: bytes) -> program.RunResult:
        runs.append((tested.command, data))
        return run(tested, data)

    def repeat() -> None:
        def once(words: Sequence[str], data: bytes) -> None:
            subprocess.run(words, input=data, cwd=folder, capture_output=True, check=True)

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(once, *zip(*runs, strict=True)))

    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.py") for number in range(30)]
        for path, bug in zip_longest(paths, BUGS):
            prints = f"for part in 1, 2: print(main(lines, part, {bug!r}))"
            path.write_text(f"{solver}lines = sys.stdin.read().splitlines()\n{prints}\n")
        with patch.object(program, "run", noted):
            grades = handrank.grade("camel", paths, seed=1)
        yield sum(each.passed for each in grades.programs) == len(paths) - len(BUGS)
        command = seconds(SOLVE, "grade", "camel", *paths, "--seed", 1, "--jobs", 2, status=1)
        title = f"grade 30 programs, and their {len(runs)} runs"
        yield paired(title, command, lambda: milliseconds(repeat)() / 1e3, 3, 1 / 2, "s")
