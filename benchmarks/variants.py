"""The other games through the public functions, beside poker-equity, on one thread each."""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import poker_equity

import handrank
from pairing import milliseconds, paired

OMAHA = ["AsKsQdJd", "2c7cJh9d"]
SAMPLED = [
    ("omaha", OMAHA, 10),
    ("omaha-hilo", ["As2s3dKd", "QhQcJhTc"], 5),
    ("shortdeck", ["AsKs", "QdQc"], 5),
    ("stud", ["AsAd9s", "KhQhJh"], 5),
    ("razz", ["As2d3c", "4h5s6d"], 5),
]
OUR_TRIALS, THEIR_TRIALS = 10_000_000, 300_000

# Our name, theirs, a hand's size, how many of its cards are left unknown, and the board's cards.
SHARED_GAMES = [
    ("holdem", "holdem", 2, 0, 0),
    ("shortdeck", "short_deck", 2, 0, 0),
    ("omaha", "omaha", 4, 0, 0),
    ("omaha", "omaha_five", 5, 0, 3),
    ("omaha", "omaha_six", 6, 0, 3),
    ("omaha-hilo", "omaha_hi_lo", 4, 0, 3),
    ("omaha-hilo", "omaha_five_hi_lo", 5, 0, 3),
    ("stud", "stud", 7, 1, 0),
    ("stud-hilo", "stud_hi_lo", 7, 1, 0),
    ("razz", "razz", 7, 1, 0),
    ("deuce-seven", "deuce_seven", 5, 1, 0),
    ("draw", "five_card_draw", 5, 1, 0),
    ("badugi", "badugi", 4, 1, 0),
]
THEIR_NAME = {ours: theirs for ours, theirs, *_ in reversed(SHARED_GAMES)}


def games() -> Iterator[bool]:
    for game, hands, least in SAMPLED:
        ours, theirs = partial(_our_sampling, game, hands), partial(_their_sampling, game, hands)
        yield paired(f"sampling {game}", ours, theirs, 7, least, "ns a deal")
    ours = partial(handrank.equity, "omaha", OMAHA, exact=True, jobs=1)
    theirs = partial(poker_equity.exact_from_text, "omaha", OMAHA)
    yield paired("exact omaha", milliseconds(ours), milliseconds(theirs), 7, 20, "ms")


def plugin() -> Iterator[bool]:
    path, hands = str(Path(__file__).with_name("swapped_holdem.py")), ["AsKs", "QdQc"]
    ours, theirs = (partial(_our_sampling, game, hands) for game in (path, "holdem"))
    yield paired("a plugin file, and built-in holdem", ours, theirs, 21, 0.8, "ns a deal")


def agreement() -> Iterator[bool]:
    """Exact equities, on spots that are new in each run."""
    seed = random.randrange(10**9)
    generator = random.Random(seed)
    for ours, theirs, size, unknown, board in SHARED_GAMES:
        ranks = "6789TJQKA" if ours == "shortdeck" else "23456789TJQKA"
        wrong = []
        for _ in range(5):
            deck = generator.sample([rank + suit for rank in ranks for suit in "cdhs"], 24)
            hands = [[deck.pop() for _ in range(size - unknown)] for _ in range(3)]
            shown = "".join(deck[:board])
            found = handrank.equity(ours, [h + ["?"] * unknown for h in hands], shown, exact=True)
            players = poker_equity.exact_from_text(theirs, list(map("".join, hands)), shown)[
                "players"
            ]
            if not np.allclose(
                [h.equity for h in found.hands], [p["equity"] for p in players], 0, 1e-9
            ):
                wrong.append((hands, shown))
        print(f"{theirs}, seed {seed}:", f"DISAGREES on {wrong}" if wrong else "agrees")
        yield not wrong


def _our_sampling(game: str, hands: list[str]) -> float:
    work = partial(handrank.equity, game, hands, trials=OUR_TRIALS, jobs=1)
    return milliseconds(work)() / OUR_TRIALS * 1e6


def _their_sampling(game: str, hands: list[str]) -> float:
    options = {"samples": THEIR_TRIALS, "seed": 1, "threads": 1}
    work = partial(poker_equity.chunk_from_text, THEIR_NAME[game], hands, **options)
    return milliseconds(work)() / THEIR_TRIALS * 1e6
