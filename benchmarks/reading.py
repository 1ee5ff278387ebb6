"""Reading: clean files beside a script that only sorts their lines, and the cost of a long line."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import handrank
from pairing import milliseconds, paired
from whole_process import DECK, FILE, SOLVE, fits_in, seconds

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


def long_table() -> Iterator[bool]:
    generator, job = random.Random(5), ("holdem", FILE, "--format", "csv")
    with FILE.open("w") as file:
        file.writelines(" ".join(generator.sample(DECK, 7)) + "\n" for _ in range(1_000_000))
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
