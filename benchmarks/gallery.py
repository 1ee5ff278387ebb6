"""The example plugins beside the built-in games, and those beside the released handrank."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

import handrank
from pairing import milliseconds, paired
from released import ROOT, released_source
from whole_process import SOLVE, fits_in

PLUGINS = ROOT / "puzzles" / "plugins"
WHOLE_HANDS = ["poker_dice", "twenty_one_plus_three", "two_jokers", "one_eyed_jacks", "the_bug"]
WHOLE_HANDS += ["five_suits", "hex_camel", "badacey", "big_two", "four_flush", "spades_high"]
TRIALS = 5_000_000


class TwoJokersHoldem(handrank.Holdem):
    joker, ladder = 2, handrank.Joker.ladder


class FiveSuitsHoldem(handrank.Holdem):
    suits, ladder = "cdhse", handrank.Joker.ladder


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
    camel = _building(released_source(), "camel")
    for name in [*WHOLE_HANDS, "high_chicago", "double_board"]:
        path = PLUGINS / f"{name}.py"
        title = f"building the tables of {name}, and the release's of camel"
        yield paired(title, partial(_building, ROOT / "solvers", path), lambda: camel, 1, 1, "s")
        yield fits_in(1000, f"sampling {name}", SOLVE, path, "random", "random", "--trials", TRIALS)


def _sampling(game: object, hands: list[str]) -> float:
    work = partial(handrank.equity, game, hands, trials=TRIALS, jobs=1)
    return milliseconds(work)() / TRIALS * 1e6


def _building(source: object, game: object) -> float:
    """The first sample of a game, less the second. The kernels are loaded before either."""
    code = f"""if True:
        import sys, time; sys.path.insert(0, {str(source)!r}); import handrank
        def sample(game):
            start = time.perf_counter()
            handrank.equity(game, ["random", "random"], trials=200_000, jobs=1)
            return time.perf_counter() - start
        sample("threecard")
        print(sample({str(game)!r}) - sample({str(game)!r}))"""
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(2))
