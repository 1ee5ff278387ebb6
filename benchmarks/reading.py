"""Reading: clean files beside a script that only sorts their lines, and the cost of a long line."""

import random
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from subprocess import DEVNULL, PIPE, Popen
from zlib import crc32

import handrank
from pairing import milliseconds, paired
from whole_process import DECK, FILE, HERE, LAYOUTS, SOLVE, fits_in, seconds, write_lines

LINES = 30_000
SORTING = "import sys; print(*sorted(map(str.split, open(sys.argv[1])), key=sorted), sep='\\n')"
"""The baseline: it splits each line, sorts the lines by their words, and prints them."""


def clean_files() -> Iterator[bool]:
    generator = random.Random(3)

    def cards(count: int, between: str = " ") -> str:
        return between.join(generator.sample(DECK, count))

    lines: dict[tuple[str, str], Callable[[], str]] = {
        ("camel", "bids"): lambda: "".join(generator.choices("23456789TJQKA", k=5)) + " 7",
        ("draw", "bids"): lambda: f"{cards(5)} 7",
        ("holdem", "table"): lambda: cards(7),
        ("draw", "table, joined"): lambda: cards(5, ""),
        ("draw", "table, commas"): lambda: cards(5, ","),
        ("draw", "table, named"): lambda: f"Player {generator.randrange(LINES)}: {cards(5)}",
        ("draw", "matchups"): lambda: cards(10),
        ("draw", "matchups, named"): lambda: f"Black: {cards(5)}  White: {cards(5)}",
        ("holdem", "matchups, with ;"): lambda: f"{cards(7)}; {cards(7)}",
        ("draw", "matchups, with vs"): lambda: f"{cards(5)} vs {cards(5)}",
    }
    for (ruleset, layout), line in lines.items():
        FILE.write_text("".join(line() + "\n" for _ in range(LINES)))
        yield _beside_sorting(f"{ruleset}, {LINES:,} lines of {layout}", 7, 20, ruleset, FILE)


def million_lines() -> Iterator[bool]:
    """Each layout as text, beside a plain script that gives the same answers."""
    for ruleset, layout in LAYOUTS:
        write_lines(layout, 1_000_000)
        title = f"a million lines of {layout}"
        script = ["counter_camel.py"] if layout == "bids" else ["counter_poker.py", layout]
        ours, theirs = (SOLVE, ruleset, FILE), (sys.executable, HERE / script[0], *script[1:], FILE)
        yield fits_in(500, title, *ours)
        if _answers(ours) != _answers(theirs):
            raise SystemExit(f"solve and the plain script disagree on {layout}")
        yield paired(f"{title}, and a plain script", seconds(*ours), seconds(*theirs), 3, 2, "s")


def _answers(command: tuple[object, ...]) -> int:
    """Returns a checksum of what the two must both print: the totals, or each line's start."""
    checksum = 0
    with Popen(list(map(str, command)), stdout=PIPE, stderr=DEVNULL) as child:
        for line in child.stdout or ():
            if found := re.match(rb" *(Part .*|[0-9]+ +(Hand [0-9]+|tie))", line):
                checksum = crc32(b" ".join(found[1].split()), checksum)
    return checksum


def long_table() -> Iterator[bool]:
    write_lines("table", 1_000_000)
    job = "holdem", FILE, "--format", "csv"
    title = "a million seven-card hands to CSV"
    yield fits_in(500, title, SOLVE, *job)
    yield _beside_sorting(title, 3, 3, *job)


def _beside_sorting(title: str, rounds: int, most: float, *arguments: object) -> bool:
    ours, theirs = seconds(SOLVE, *arguments), seconds(sys.executable, "-c", SORTING, FILE)
    return paired(f"{title}, and sorting them", ours, theirs, rounds, 1 / most, "s")


def long_lines() -> Iterator[bool]:
    """Ten times the length may take twenty times as long. Quadratic work would take a hundred."""
    garbage = [("AsKs ", middle, "") for middle in ("AA,", "!", "*", "a:", "(", "Ann ", "#")]
    for start, middle, end in ("AA", " ", "KK"), ("AA:", "1", "x"), ("", "AA,", "KK"), *garbage:
        short, long = (
            milliseconds(partial(_read, start + middle * (size // len(middle)) + end))
            for size in (9_000, 90_000)
        )
        title = f"{start + 3 * middle}...{end}, ten times as long"
        yield paired(title, long, short, 5, 1 / 20, "ms")


def _read(seat: str) -> None:
    with suppress(handrank.InputError):
        handrank.equity("holdem", [seat, "random"], trials=1)
