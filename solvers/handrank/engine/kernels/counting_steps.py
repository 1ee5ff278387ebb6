"""The steps that count who wins, and the reading of their counts."""

import numpy as np

from handrank.engine.jit.steps import Step, step
from handrank.engine.job import CLAIMS, STRENGTHS
from handrank.engine.kernels import LANES, batch_array, winners
from handrank.engine.tally import Amount, Tally, amount, amounts
from handrank.lookup.multisets import Array
from handrank.lookup.questions import lookup_of
from handrank.rules.game import Game
from handrank.rules.pots import every_claim


class CountTable:
    """What is counted for each hand: its claims to the pot, and then perhaps its levels.

    It holds what it needs of the game's lookup tables, so that a cluster's workers build none.
    """

    def __init__(self, game: Game, hands: int, wants: str) -> None:
        first, *_ = lookups = [each for half in game.halves if (each := lookup_of(half))]
        self.hands, self.halves, self.has_gaps = hands, len(lookups), first.has_gaps
        self.kind = np.result_type(*(each.dtype for each in lookups))
        levels = first.levels.finest if wants == STRENGTHS else first.levels
        self.levels = None if wants == CLAIMS else levels
        self.claims = every_claim(hands, is_split=bool(game.second_half))
        self.count = len(self.claims) + (len(self.levels.values) if self.levels else 0)

    def tally(self, counts: Array, deals: int, weight: Amount) -> Tally:
        tally = Tally(deals, weight)
        claims = len(self.claims)
        for hand, row in enumerate((counts[:, :claims] if self.levels else counts).tolist()):
            for claim, count in zip(self.claims, row, strict=False):
                if count:
                    tally.pots[hand, claim] = amount(count)
            if self.levels:
                tally.levels[hand] = amounts(self.levels.named(counts[hand, claims:]))
        return tally


class Scoreboard:
    """Its `steps` add the block in `scores.strengths` to `scores.counts`."""

    def __init__(self, columns: CountTable) -> None:
        self.scores = winners.Scores(
            strengths=batch_array(columns.kind, columns.hands * columns.halves),
            weights=batch_array(np.int16),
            lanes=np.array([LANES]),
            counts=np.zeros((columns.hands, columns.count), np.int64),
        )
        self.unfit = np.zeros(1, np.int64)
        """Its one item is set if some hand has fitted no category."""
        share = winners.share_halves if columns.halves > 1 else winners.share_whole
        self.steps: list[Step] = [step(share, self.scores)]
        if levels := columns.levels:
            counting = self.scores, levels.indexes, len(columns.claims)
            self.steps.append(step(winners.count_levels, *counting))
        if columns.has_gaps:
            self.steps.append(step(winners.find_unfit, self.scores, self.unfit))
