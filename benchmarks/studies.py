"""`study` and `flops` beside OMPEval, and the sampling of Omaha ranges, on one thread each."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from pokerfast import equity as omp

import handrank
from holdem import RANGES
from pairing import milliseconds, paired
from whole_process import SOLVE, fits_in

FLOP = "Ah7d2c"
WIDE_RANGES = [
    "22+,A2s+,K2s+,Q5s+,J7s+,T7s+,97s+,86s+,75s+,65s,54s,A2o+,K8o+,Q9o+,J9o+,T9o",
    "22+,A2s+,K2s+,Q2s+,J4s+,T6s+,96s+,85s+,74s+,64s+,53s+,43s,A2o+,K6o+,Q8o+,J8o+,T8o+,98o,87o",
]
TRIALS = 10_000_000
_omp = partial(omp.equity, exact=True, threads=1)


def study_memory() -> Iterator[bool]:
    for spot in "holdem random random", "omaha AA** KK**", "omaha" + " random" * 6:
        yield fits_in(1000, f"study {spot}", SOLVE, "study", *spot.split(), "--board", FLOP)


def studies() -> Iterator[bool]:
    both = ["random", "random"]
    ours, theirs = partial(handrank.study, "holdem", both, FLOP, jobs=1), partial(_omp, both, FLOP)
    title = "study random v random, and OMPEval's one equity"
    yield paired(title, milliseconds(ours), milliseconds(theirs), 5, 5, "ms")

    ours = partial(handrank.study, "holdem", RANGES, FLOP, jobs=1)
    study = ours()
    first, second = (hand.by_combination for hand in study.hands)

    def asked_for_each() -> list[float]:
        return [
            *(_omp([each, RANGES[1]], FLOP)[0] for each in first),
            *(_omp([RANGES[0], each], FLOP)[1] for each in second),
            *(_omp(RANGES, FLOP + card)[0] for card in study.next),
        ]

    found = [*first.values(), *second.values(), *(each[0] for each in study.next.values())]
    if not np.allclose(found, asked_for_each(), rtol=0, atol=1e-9):
        raise SystemExit("study and OMPEval disagree")
    title = f"study {' v '.join(RANGES)}, and OMPEval asked {len(found)} times"
    yield paired(title, milliseconds(ours), milliseconds(asked_for_each), 21, 5, "ms")


def every_board() -> Iterator[bool]:
    ours = partial(handrank.study, "holdem", ["random", "random"], jobs=1)
    title = "study random v random before the flop, and OMPEval's count of two ranges"
    yield paired(title, milliseconds(ours), milliseconds(partial(_omp, RANGES)), 3, 0.1, "ms")

    ours = partial(handrank.flops, "holdem", WIDE_RANGES, jobs=1)
    flops = ours().flops
    some = flops[::40]

    def asked_for_each() -> list[float]:
        return [_omp(WIDE_RANGES, "".join(flop.board))[0] for flop in some]

    if not np.allclose([it.equities[0] for it in some], asked_for_each(), rtol=0, atol=1e-9):
        raise SystemExit("flops and OMPEval disagree")
    yield paired(
        "a flop of two wide ranges, and OMPEval",
        lambda: milliseconds(ours)() / len(flops),
        lambda: milliseconds(asked_for_each)() / len(some),
        *(3, 50, "ms"),
    )


def omaha_study() -> Iterator[bool]:
    seats = ["AsKsQdJd", "random"]
    ours = milliseconds(partial(handrank.study, "omaha", seats, "Jh9h4c", jobs=1))
    title = "study an Omaha hand v random on a flop, and OMPEval's count of two ranges"
    yield paired(title, ours, milliseconds(partial(_omp, RANGES)), 3, 0.5, "ms")


def omaha_ranges() -> Iterator[bool]:
    ranges, known = (
        milliseconds(partial(handrank.equity, "omaha", hands, trials=TRIALS, jobs=1))
        for hands in (["AA**", "KK**"], ["AsKsQdJd", "2c7cJh9d"])
    )
    yield paired("sampling AA** v KK**, and two known hands", ranges, known, 9, 0.15, "ms")
