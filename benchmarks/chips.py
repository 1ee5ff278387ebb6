"""Stacks and prizes, beside the same jobs without them; and push or fold."""

import sys
from collections.abc import Iterator
from functools import partial

import handrank
from holdem import a_count
from pairing import milliseconds, paired
from whole_process import ROOT, SOLVE, fits_in, from_empty_cache, seconds

sys.path.append(str(ROOT / "tests"))
FULL_TABLE = "--stacks 12,8,20,5,15,9,30,7,11 --ante 0.125 --prizes 40,25,16,11,8"


def stakes() -> Iterator[bool]:
    seats = ["AsKs", "QQ+,AKs", "22+,A2s+,KTs+,AJo+", "7d7c"]
    plain = partial(handrank.equity, "holdem", seats, trials=10_000_000, jobs=1)
    staked = partial(plain, stacks="3000,1500,5000,800,2200", prizes="50,30,20")
    title = "sampling four seats with stacks and prizes, and without"
    yield paired(title, milliseconds(staked), milliseconds(plain), 9, 0.5, "ms")
    field = seconds(SOLVE, "icm", *range(100, 1100, 100), "--prizes", "30,20,15,9,8,6,5,4,2,1")
    title = "icm for ten players, and solve holdem AsKs QdQc"
    yield paired(title, field, seconds(SOLVE, "holdem", "AsKs", "QdQc"), 9, 1, "s")


def push_or_fold() -> Iterator[bool]:
    for options, counts in ("--stacks 10,10", 6), ("--stacks 10,10,10", 20), (FULL_TABLE, 60):
        command = partial(from_empty_cache, SOLVE, "pushfold", "holdem", *options.split())
        title = f"pushfold {options} from an empty cache, and a count"
        yield paired(title, command, a_count, 3, 1 / counts, "s")
    yield fits_in(
        1000, "pushfold at a full table", SOLVE, "pushfold", "holdem", *FULL_TABLE.split()
    )


def true_gaps() -> Iterator[bool]:
    """What a best reply gains on real deals. It fits the sample's luck too, so it errs high."""
    from true_push_fold import TrueGame

    for players, ante, deals in (3, 0, 10_000_000), (9, 0.125, 40_000_000):
        game = TrueGame("holdem", [10] * players, ante)
        game.play_random_deals(deals)
        print(f"pushfold for {players} players: a best reply gains {game.gap:.4f} big blinds")
        yield game.gap <= 0.01
