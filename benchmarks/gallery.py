"""The example plugins beside the built-in games."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

import handrank
from pairing import milliseconds, paired
from whole_process import ROOT, SOLVE, fits_in, seconds

PLUGINS = ROOT / "puzzles" / "plugins"
WHOLE_HANDS = ["poker_dice", "twenty_one_plus_three", "two_jokers", "one_eyed_jacks", "the_bug"]
WHOLE_HANDS += ["five_suits", "hex_camel", "badacey", "big_two", "four_flush", "spades_high"]
TRIALS = 5_000_000


class TwoJokersHoldem(handrank.Holdem):
    joker, ladder = 2, handrank.Joker.ladder


class FiveSuitsHoldem(handrank.Holdem):
    suits, ladder = "cdhse", handrank.Joker.ladder


class VastShoe(handrank.Draw):
    ranks, suits, decks, ladder = "23456789TJQKABEFGILM", "cdhswxyz", 8, handrank.Joker.ladder


def many_seats() -> Iterator[bool]:
    """Ten times the seats may take twenty times as long. Quadratic work would take a hundred."""
    many, few = (
        milliseconds(partial(handrank.equity, VastShoe, ["random"] * n, trials=100_000, jobs=1))
        for n in (250, 25)
    )
    yield paired("sampling 250 seats of a 1,280-card deck, and 25", many, few, 5, 1 / 20, "ms")


def plugins() -> Iterator[bool]:
    games = {name: (str(PLUGINS / f"{name}.py"), "draw", 0.2) for name in WHOLE_HANDS}
    games |= {
        n: (str(PLUGINS / f"{n}.py"), "holdem", 0.1) for n in ("high_chicago", "double_board")
    }
    games |= {each.name: (each, "holdem", 0.1) for each in (TwoJokersHoldem, FiveSuitsHoldem)}
    for name, (game, built_in, least) in games.items():
        hands = ["AsKs", "QdQc"] if built_in == "holdem" else ["random", "random"]
        ours, theirs = (partial(_sampling, each, hands) for each in (game, built_in))
        yield paired(f"sampling {name}, and {built_in}", ours, theirs, 5, least, "ns a deal")


def plugin_tables() -> Iterator[bool]:
    """Each in a new process, so that the tables are built."""
    counting = seconds(SOLVE, "holdem", "AsKs", "QdQc")
    for name in [*WHOLE_HANDS, "high_chicago", "double_board"]:
        path = PLUGINS / f"{name}.py"
        title = f"building the tables of {name}, and solve holdem AsKs QdQc"
        yield paired(title, partial(_building, path), counting, 1, 1 / 15, "s")
        yield fits_in(1000, f"sampling {name}", SOLVE, path, "random", "random", "--trials", TRIALS)


def _sampling(game: object, hands: list[str]) -> float:
    work = partial(handrank.equity, game, hands, trials=TRIALS, jobs=1)
    return milliseconds(work)() / TRIALS * 1e6


def _building(game: object) -> float:
    """The first sample of a game, less the second. The kernels are loaded before either."""
    code = f"""if True:
        import time, handrank
        def sample(game):
            start = time.perf_counter()
            handrank.equity(game, ["random", "random"], trials=200_000, jobs=1)
            return time.perf_counter() - start
        sample("threecard")
        print(sample({str(game)!r}) - sample({str(game)!r}))"""
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(2))
