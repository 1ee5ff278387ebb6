"""`odds`, `edge` and `advise` from start to exit; and how long the computer takes to move."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from statistics import mean, median
from tempfile import TemporaryDirectory

import handrank
from handrank.api.betting import sit_down
from holdem import a_count
from pairing import Timer, milliseconds, paired
from whole_process import HERE, SOLVE, fits_in, from_empty_cache, process, seconds

MOST_MEGABYTES = 1000
NOTICEABLE_SECONDS = 0.1


def odds_and_advice() -> Iterator[bool]:
    exact = seconds(SOLVE, "holdem", "AsKs", "QdQc", "--exact", "--jobs", 1)
    for command in (
        ["odds", "holdem"],
        ["edge", "threecard"],
        ["advise", "jacks-or-better", "AhKhQhJh9h"],
    ):
        title = " ".join(command[:2])
        yield paired(title, seconds(SOLVE, *command), lambda: max(exact(), 1), 7, 1 / 2, "s")
        yield fits_in(MOST_MEGABYTES, title, SOLVE, *command)


def whole_games() -> Iterator[bool]:
    advice = seconds(SOLVE, "advise", "jacks-or-better", "AhKhQhJh9h")
    for name, most in (
        ("jacks-or-better", 3),
        ("double-double-bonus", 3),
        ("deuces-wild-machine", 10),
        ("caribbean-stud", 10),
    ):
        title, command = f"edge {name}", (SOLVE, "edge", name)
        yield paired(f"{title}, and advise", seconds(*command), advice, 5, 1 / most, "s")
        yield fits_in(1000, title, *command)


class Caller:
    """Checks or calls, stands pat, and times the waits between its turns."""

    def __init__(self) -> None:
        self.waits: list[float] = []
        self._since = time.perf_counter()

    def choose(self, actions: Sequence[str], advice: object) -> str:
        self._waited()
        return actions[actions[0] == "fold"]

    def hold(self, cards: Sequence[int], advice: object) -> Sequence[int]:
        self._waited()
        return cards

    def watch(self, event: object) -> None:
        pass

    def _waited(self) -> None:
        self.waits.append(time.perf_counter() - self._since)
        self._since = time.perf_counter()


def moves() -> Iterator[bool]:
    (house, chips, seed), player, longest = sit_down("joker", 10_000, seed=1), Caller(), []
    for _ in islice(house.rounds(chips, player, seed), 31):
        longest.append(max(player.waits, default=0))
        player.waits.clear()
    print(f"play joker: a round's longest wait is {median(longest) * 1e3:.0f} ms")
    yield median(longest) <= NOTICEABLE_SECONDS


class Pips(handrank.Ruleset):
    points = (
        handrank.Points("pips", lambda shape: sum(shape.ranks)),
        handrank.Points("hearts", lambda shape: 5 * shape.suits.count("h")),
    )


def points() -> Iterator[bool]:
    edge = seconds(SOLVE, "edge", "jacks-or-better")
    for command, most in (["odds", "cribbage"], 3), (["advise", "cribbage", "5h5d6cJsKd2c"], 0.5):
        title = f"{' '.join(command[:2])}, and edge jacks-or-better"
        yield paired(title, seconds(SOLVE, *command), edge, 7, 1 / most, "s")

    def sampling(game: object) -> Timer:
        return milliseconds(
            partial(handrank.equity, game, ["random"] * 2, trials=5_000_000, jobs=1)
        )

    for name, game in ("cribbage", "cribbage"), ("a plugin with points", Pips):
        yield paired(f"sampling {name}, and draw", sampling(game), sampling("draw"), 5, 0.2, "ms")


def table_games() -> Iterator[bool]:
    machine = seconds(SOLVE, "edge", "jacks-or-better")
    for name in "let-it-ride", "mississippi-stud":
        title = f"edge {name}, and edge jacks-or-better"
        yield paired(title, seconds(SOLVE, "edge", name), machine, 5, 1 / 2, "s")
    for name, counts in ("casino-holdem", 15), ("ultimate-holdem", 7), ("four-card-poker", 20):
        edge = partial(from_empty_cache, SOLVE, "edge", name)
        title = f"edge {name} from an empty cache, and a count"
        yield paired(title, edge, a_count, 3, 1 / counts, "s")
        yield fits_in(MOST_MEGABYTES, f"edge {name}", SOLVE, "edge", name)
    equity = seconds(SOLVE, "holdem", "AsKs", "QdQc")
    for name in "casino-holdem", "ultimate-holdem":
        advice = seconds(SOLVE, "advise", name, "Kd5c", "--board", "Qs9h4c")
        yield paired(f"advise {name} on a flop, and an equity", advice, equity, 15, 1 / 2, "s")


def shown_card() -> Iterator[bool]:
    """Ultimate Texas Hold'em with a card shown takes minutes, so it is run only once."""
    count_before = a_count()
    with TemporaryDirectory() as cache:
        command = (SOLVE, "edge", HERE / "shown_card_holdem.py")
        time_taken, megabytes = process("env", f"HANDRANK_CACHE={cache}", *command)
    counts = time_taken / mean([count_before, a_count()])
    print(f"edge with a card shown: {time_taken:.0f} s, {counts:.0f} counts, {megabytes:.0f} MB")
    yield counts <= 400
    yield megabytes <= 2000
