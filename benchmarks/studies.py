"""`study` beside OMPEval, and the sampling of Omaha ranges, on one thread each."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from pokerfast import equity as omp

import handrank
from holdem import RANGES
from pairing import milliseconds, paired
from whole_process import SOLVE, fits_in

FLOP = "Ah7d2c"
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


def omaha_ranges() -> Iterator[bool]:
    ranges, known = (
        milliseconds(partial(handrank.equity, "omaha", hands, trials=TRIALS, jobs=1))
        for hands in (["AA**", "KK**"], ["AsKsQdJd", "2c7cJh9d"])
    )
    yield paired("sampling AA** v KK**, and two known hands", ranges, known, 9, 0.15, "ms")
