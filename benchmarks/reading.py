"""Reading: clean files beside the released handrank, and the cost of a long line."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import handrank
from pairing import milliseconds, paired
from released import ROOT, released_source, solve_from
from whole_process import DECK, FILE, INPUTS, SOLVE, fits_in, seconds

LINES = 30_000
LEVEL = 0.97
"""Two runs of one program differ by this much."""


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
    yield _beside_released("camel, 1,000 bids", 31, "camel", INPUTS / "day7.txt")
    yield _beside_released("holdem, a flop", 31, "holdem", "AsKs", "QdQc", "--board", "JsTs4d")
    for (ruleset, layout), line in lines.items():
        FILE.write_text("".join(line() + "\n" for _ in range(LINES)))
        yield _beside_released(f"{ruleset}, {LINES:,} lines of {layout}", 7, ruleset, FILE)


def long_table() -> Iterator[bool]:
    generator, job = random.Random(5), ("holdem", FILE, "--format", "csv")
    with FILE.open("w") as file:
        file.writelines(" ".join(generator.sample(DECK, 7)) + "\n" for _ in range(1_000_000))
    title = "a million seven-card hands to CSV"
    yield fits_in(500, title, SOLVE, *job)
    yield _beside_released(title, 3, *job, least=4)


def _beside_released(title: str, rounds: int, *arguments: object, least: float = LEVEL) -> bool:
    sources = ROOT / "solvers", released_source()
    ours, theirs = (seconds(*solve_from(source), *arguments) for source in sources)
    return paired(f"{title}, and the release", ours, theirs, rounds, least, "s")


def long_lines() -> Iterator[bool]:
    """Ten times the length may take twenty times as long. Quadratic work would take a hundred."""
    for start, middle, end in ("AA", " ", "KK"), ("AA:", "1", "x"), ("", "AA,", "KK"):
        short, long = (
            milliseconds(partial(_read, start + middle * (size // len(middle)) + end))
            for size in (9_000, 90_000)
        )
        title = f"{start + 3 * middle}...{end}, ten times as long"
        yield paired(title, long, short, 5, 1 / 20, "ms")


def _read(seat: str) -> None:
    with suppress(handrank.InputError):
        handrank.equity("holdem", [seat, "random"], trials=1)
