"""Hold'em through the public functions, beside OMPEval, on one thread each."""

import ctypes
import multiprocessing
import random
import subprocess
import sys
from collections.abc import Iterator
from functools import partial

import numpy as np
from pokerfast import equity as omp
from xiapl.card import Card
from xiapl.eval import evaluate_cards

import handrank
from pairing import Timer, milliseconds, paired
from whole_process import DECK, HERE

PAIR = ["AsKs", "QdQc"]
RANGES = ["QQ+,AKs", "22+,A2s+,KTs+,AJo+"]
TRIALS = 30_000_000


def a_count() -> float:
    """A unit of time: the seconds that OMPEval takes to count one range against another."""
    return milliseconds(partial(omp.equity, RANGES, exact=True, threads=1))() / 1e3


def sampling() -> Iterator[bool]:
    for hands, least in (PAIR, 10), (["AsKs"] + ["random"] * 5, 7), ([*RANGES, "random"], 6):
        ours, theirs = partial(_our_sampling, hands), partial(_omp_sampling, hands)
        yield paired(f"sampling {' v '.join(hands)}", ours, theirs, 9, least, "ns a deal")


def exact() -> Iterator[bool]:
    yield _exact(PAIR, "", 101, 7)
    yield _exact(RANGES, "", 5, 45)
    yield _exact(["random", "random"], "Ah7d2c", 5, 20)


def small_questions() -> Iterator[bool]:
    yield _exact(PAIR, "9h8s2s", 1001, 1.5)
    yield _exact(["AsKs", RANGES[1]], "9h8s2s3d", 1001, 1)


def many_spots() -> Iterator[bool]:
    generator = random.Random(4)
    deals = ["".join(generator.sample(DECK, 7)) for _ in range(10_000)]
    spots, boards = [[deal[:4], deal[4:8]] for deal in deals], [deal[8:] for deal in deals]
    ours = partial(handrank.equity_many, "holdem", spots, boards, jobs=1)

    def theirs() -> list[list[float]]:
        return list(map(partial(omp.equity, exact=True, threads=1), spots, boards))

    if not np.allclose(ours(), theirs(), rtol=0, atol=1e-9):
        raise SystemExit("equity_many and OMPEval disagree")
    title = "equity_many, 10,000 flops"
    yield paired(title, milliseconds(ours), milliseconds(theirs), 5, 5, "ms")


def arrays() -> Iterator[bool]:
    """OMPEval takes only bytes, and its time doesn't include making them."""
    for hands, rounds, least in (10_000, 501, 0.7), (1_000_000, 21, 2):
        cards = np.random.default_rng(1).random((hands, 52), np.float32).argsort()[:, :7]
        found = (ctypes.c_uint16 * hands)()
        theirs = partial(omp._load().pf_evaluate, cards.astype(np.uint8).tobytes(), hands, 7, found)
        for dtype in "uint8", "int64":
            ours = partial(handrank.evaluate_many, "holdem", np.ascontiguousarray(cards, dtype))
            title = f"evaluate_many, {hands:,} hands of {dtype}"
            yield paired(title, milliseconds(ours), milliseconds(theirs), rounds, least, "ms")
            if (np.argsort(ours(), stable=True) != np.argsort(found, stable=True)).any():
                raise SystemExit("handrank and OMPEval order the hands differently")


def threads() -> Iterator[bool]:
    """The processes are started and warm, and each does half of the trials."""
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        ours = milliseconds(partial(_sample, 1, 8 * TRIALS, jobs=2))
        halves = partial(pool.starmap, _sample, [(1, 4 * TRIALS), (2, 4 * TRIALS)], chunksize=1)
        yield paired("two threads, and two processes", ours, milliseconds(halves), 9, 0.9, "ms")


def _exact(hands: list[str], board: str, rounds: int, least: float) -> bool:
    def ours() -> list[float]:
        # A result works out its figures when they are read, so reading them is timed too.
        result = handrank.equity("holdem", hands, board, exact=True, jobs=1)
        return [hand.equity for hand in result.hands]

    theirs = partial(omp.equity, hands, board, exact=True, threads=1)
    if not np.allclose(ours(), theirs(), rtol=0, atol=1e-9):
        raise SystemExit(f"handrank and OMPEval disagree on {hands}")
    title = f"exact {' v '.join(hands)}" + f" on {board}" * bool(board)
    return paired(title, milliseconds(ours), milliseconds(theirs), rounds, least, "ms")


def _sample(seed: int, trials: int, jobs: int = 1, hands: list[str] = PAIR) -> None:
    handrank.equity("holdem", hands, trials=trials, seed=seed, jobs=jobs)


def _our_sampling(hands: list[str]) -> float:
    return milliseconds(partial(_sample, 1, TRIALS, hands=hands))() / TRIALS * 1e6


def _omp_sampling(hands: list[str]) -> float:
    """Only OMPEval's C interface tells how many deals it sampled."""
    ranges = (ctypes.c_char_p * len(hands))(*map(str.encode, hands))
    equities, deals = (ctypes.c_double * len(hands))(), ctypes.c_uint64()
    arguments = ranges, len(hands), b"", b"", 0, 0.0, 1, 0.5, equities, ctypes.byref(deals)
    return milliseconds(partial(omp._load().pf_equity, *arguments))() / deals.value * 1e6


def one_hand() -> Iterator[bool]:
    """Both are given seven strings, and XiaPL turns them into its own cards."""
    generator = random.Random(6)
    hands = [generator.sample(DECK, 7) for _ in range(100_000)]

    def ours() -> None:
        for hand in hands:
            handrank.evaluate("holdem", hand)

    def theirs() -> None:
        for hand in hands:
            evaluate_cards([Card.from_string(card) for card in hand])

    def first_hands(library: str) -> Timer:
        command = [sys.executable, HERE / "first_hands.py", library]
        return lambda: float(subprocess.check_output(command))

    title = "evaluate of a process's first 30,000 hands, and XiaPL"
    yield paired(title, first_hands("handrank"), first_hands("xiapl"), 15, 0.5, "ms")
    title = "evaluate of 100,000 more"
    yield paired(title, milliseconds(ours), milliseconds(theirs), 9, 0.5, "ms")
