"""`diagnose` and `audit`, from start to exit, against the release's `solve camel`."""

import random
from collections.abc import Iterator

from handrank import registry
from handrank.tutoring.files import read_file
from handrank.tutoring.solver import Solver, mistakes_of
from pairing import paired
from released import released_source, solve_from
from whole_process import FILE, INPUTS, SOLVE, fits_in, seconds

MOST_MEGABYTES = 300


def mistakes() -> Iterator[bool]:
    puzzle, jokers = INPUTS / "day7.txt", registry.find("camel-jokers")
    bids, known = read_file(jokers, puzzle).content, mistakes_of(jokers)
    one, two = (bids.answer(Solver(jokers, each)) for each in (known[:1], (known[0], known[-1])))
    deck, generator = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"], random.Random(1)
    hands = (" ".join(generator.sample(deck, 7)) for _ in range(200))
    FILE.write_text("".join(f"{a}; {b}\n" for a, b in zip(hands, hands, strict=True)))
    camel = seconds(*solve_from(released_source()), "camel", puzzle)
    for title, most, command in [
        ("diagnose, one mistake", 5, ["diagnose", "camel", puzzle, "--got", one]),
        ("diagnose, two mistakes", 30, ["diagnose", "camel", puzzle, "--got", two]),
        ("audit, 100 matchups", 10, ["audit", "holdem", FILE, "--complete"]),
    ]:
        yield paired(title, seconds(SOLVE, *command), camel, 5, 1 / most, "s")
        yield fits_in(MOST_MEGABYTES, title, SOLVE, *command)
