"""Setting up the kernels of `winners.py`, and reading their counts as a `Tally`.

A *kernel* is a compiled loop, and a *step* is a kernel with its arguments. These kernels add to an
array with a row for each hand. Its first columns are the *claims*, which are the ways to win or
share the pot, in the order of `every_claim`. With two hands and no split pot, they are: lost (never
counted), won alone, and shared by two. If the job wants them, the *levels* follow, which are the
categories, scores or exact strengths that a hand may end with.
"""

import numpy as np

from handrank.engine.jit.steps import Step, step
from handrank.engine.job import CLAIMS, STRENGTHS
from handrank.engine.kernels import LANES, batch_array, winners
from handrank.engine.tally import Amount, Tally, exact_amount, exact_amounts
from handrank.lookup.basic_tables import lookup_of
from handrank.lookup.multisets import Array
from handrank.rules.game import Game
from handrank.rules.pots import every_claim

_MOST_CLAIMS_KEPT = 16
"""With more possible claims than this, most never come up, and a tally leaves those out."""


class CountColumns:
    """The columns of the kernels' counts, for one game, number of hands and kind of job.

    It holds what it needs of the game's lookup tables, so that a cluster's workers build none.
    """

    def __init__(self, game: Game, hands: int, wants: str) -> None:
        """`wants` is a `Job.wants`: only `CLAIMS`, or also levels, which may be `STRENGTHS`."""
        # A split pot has lookup tables for each half, high and low. Other games have one "half".
        lookups = [lookup for lookup in map(lookup_of, game.halves) if lookup]
        first_half = lookups[0]
        self.hands = hands
        self.halves = len(lookups)
        self.has_gaps = first_half.has_gaps
        """Whether some hand fits no category, which is an error if it is ever dealt."""
        self.strength_type = np.result_type(*(lookup.dtype for lookup in lookups))
        self.claims = every_claim(hands, is_split=bool(game.second_half))
        self.levels = None
        if wants != CLAIMS:
            self.levels = (
                first_half.levels.by_strength_number if wants == STRENGTHS else first_half.levels
            )
        self.count = len(self.claims) + (len(self.levels.values) if self.levels else 0)
        """How many columns there are."""

    def tally(self, counts: Array, deals: int, weight: Amount) -> Tally:
        """Returns the tally for `counts`, which is an array by hand and column.

        `weight` is the total weight of the deals. With weighted ranges the counts may be floats,
        which are made exact, since a tally holds none.
        """
        claims = self.claims
        claim_counts = counts[:, : len(claims)] if self.levels else counts
        if len(claims) > _MOST_CLAIMS_KEPT:
            used = np.flatnonzero(claim_counts.any(axis=0))
            claims = [claims[column] for column in used.tolist()]
            claim_counts = claim_counts[:, used]
        rows = claim_counts.tolist()
        if counts.dtype.kind == "f":
            rows = [[exact_amount(count) for count in row] for row in rows]

        tally = Tally(deals, weight, claims, rows)
        if self.levels:
            for hand, level_counts in enumerate(counts[:, len(self.claims) :]):
                tally.levels[hand] = exact_amounts(self.levels.by_level(level_counts))
        return tally


class Scoreboard:
    """The arrays and steps that count who wins.

    A caller fills `scores.strengths` and `scores.weights` for a batch of deals. Running `steps`
    then adds that batch to `scores.counts`.
    """

    def __init__(self, columns: CountColumns) -> None:
        self.scores = winners.Scores(
            strengths=batch_array(columns.strength_type, columns.hands * columns.halves),
            weights=batch_array(np.int16),
            lanes=np.array([LANES]),
            counts=np.zeros((columns.hands, columns.count), np.int64),
        )
        self.unfit = np.zeros(1, np.int64)
        """A flag in an array of one item, which is set if some hand has fitted no category."""
        count_pots = winners.count_split_pots if columns.halves > 1 else winners.count_whole_pots
        self.steps: list[Step] = [step(count_pots, self.scores)]
        if columns.levels:
            first_column = len(columns.claims)
            level_of = columns.levels.indexes
            self.steps.append(step(winners.count_levels, self.scores, level_of, first_column))
        if columns.has_gaps:
            self.steps.append(step(winners.find_unfit, self.scores, self.unfit))
