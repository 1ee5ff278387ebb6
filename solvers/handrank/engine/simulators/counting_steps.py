"""The steps that count who wins, and the reading of their counts."""

from itertools import product
from typing import NamedTuple

import numpy as np

from handrank.engine.deal import Deal
from handrank.engine.kernels import LANES, lanes, winners
from handrank.engine.kernels.steps import Step, step
from handrank.engine.tally import Amount, Tally, amount
from handrank.lookup.multisets import Array
from handrank.lookup.questions import lookup_of
from handrank.rules.evaluator import unfit
from handrank.rules.game import Game
from handrank.rules.pots import Claim


class Numbers(NamedTuple):
    """What a count needs from a game's lookup tables, so that a cluster's workers build none."""

    kind: np.dtype
    rungs: Array | None
    """The rung of each strength, if rungs are to be counted."""
    has_gaps: bool

    @classmethod
    def of(cls, game: Game, with_rungs: bool) -> "Numbers":
        first, *_ = lookups = [each for half in game.halves if (each := lookup_of(half))]
        kind = np.result_type(*(each.kind for each in lookups))
        return cls(kind, first.rungs if with_rungs else None, first.has_gaps)


class Scoreboard:
    """Its `steps` add the block in `scores.strengths` to `scores.counts`."""

    def __init__(self, deal: Deal, numbers: Numbers) -> None:
        self._game, hands, (kind, rungs, has_gaps) = deal.game, len(deal.hands), numbers
        self._claims: list[Claim] = [(n, n) for n in range(1, hands + 1)]
        if deal.game.second_half:
            self._claims = [(a, b) for a, b in product(range(hands + 1), repeat=2)]
        self.scores = winners.Scores(
            strengths=lanes(kind, hands * len(deal.game.halves)),
            weights=lanes(np.int16),
            lanes=np.array([LANES]),
            counts=np.zeros(
                (hands, len(self._claims) + (rungs is not None) * len(deal.game.ladder)), np.int64
            ),
            best=lanes(kind, 2),
            winners=lanes(np.uint16, 2),
            is_split=lanes(np.uint8),
            listed=lanes(np.uint16, 2),
        )
        self._unfit = np.zeros(1, np.int64)
        share = winners.share_halves if deal.game.second_half else winners.share_whole
        self.steps: list[Step] = [step(share, self.scores)]
        if rungs is not None:
            self.steps.append(step(winners.count_rungs, self.scores, rungs, len(self._claims)))
        if has_gaps:
            self.steps.append(step(winners.find_unfit, self.scores, self._unfit))

    def tally(self, counts: Array, deals: int, weight: Amount) -> Tally:
        if self._unfit[0]:
            raise unfit(self._game)
        tally = Tally(deals, weight)
        for hand, row in enumerate(counts.tolist()):
            for claim, count in zip(self._claims, row, strict=False):
                if count and any(claim):
                    tally.pots[hand, claim] = amount(count)
            for rung, count in enumerate(row[len(self._claims) :]):
                tally.rungs[hand, rung] = amount(count)
        return tally
