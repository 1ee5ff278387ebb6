"""Counting who wins a chunk of deals, without leaving the *kernels*, which are compiled loops.

A *chunk* is a piece of a job. It is run as a chain of *steps* (kernels with their arguments), over
and over on one *batch* of 1,024 deals: deal the *slots* (the unknown cards), score each hand, count
the winners, and for side pots record each deal's *outcome*, which is who is ahead of whom.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from handrank.engine.deal_space import Seating
from handrank.engine.jit.steps import Step, run_batches
from handrank.engine.job import Job
from handrank.engine.kernels import batch_array
from handrank.engine.kernels.board_scoring import NO_CARD
from handrank.engine.kernels.counting_steps import CountColumns, Scoreboard
from handrank.engine.kernels.dealing_steps import SMALLEST_CHUNK, Batch, DealStream
from handrank.engine.kernels.outcomes import OutcomeCounter
from handrank.engine.kernels.scoring_steps import scorers_for
from handrank.engine.tally import Tally
from handrank.lookup.multisets import Array
from handrank.rules.evaluator import no_category_error


class ClaimCounter:
    """Counts each hand's *claims* (wins and ties), and its categories and outcomes if wanted.

    It is a `Reducer` of `methods/each_deal.py`. Its batch of cards has a row for each slot, and
    then a constant row for each known card. So a hand is a list of row numbers, and the kernels
    needn't care which of its cards are known.
    """

    compiled = True
    keeps_deals = False
    """Only one batch is held at a time, so a chunk may be large, but must have one weight."""
    most_deals: int
    """The most deals that a chunk of an exact count should have."""

    def __init__(self, job: Job) -> None:
        space = job.space
        self._job = job
        self._columns = CountColumns(space.game, len(space.hands), job.wants)
        # `NO_CARD` gets a row too, which a scorer uses to fill up a short seat or board.
        self._known_cards = sorted({NO_CARD, *(card for card in chain(*space.hands) if card >= 0)})

        hand_rows = [self._rows_of(hand) for hand in space.hands]
        [no_card_row] = self._rows_of([NO_CARD])
        seating_rows = None
        if space.seating:
            seat_rows = [self._rows_of(seat) for seat in space.seating.seats]
            seating_rows = Seating(board=self._rows_of(space.seating.board), seats=seat_rows)
        # A split pot has a rule for each half, high and low. Other games have one "half".
        self._scorers_by_half = [
            scorers_for(half, hand_rows, space.board_size, seating_rows, no_card_row)
            for half in space.game.halves
        ]
        lookups_per_deal = sum(len(scorer.plan.rows) for scorer in chain(*self._scorers_by_half))
        self.most_deals = max(SMALLEST_CHUNK // lookups_per_deal, 1)

    def tally(self, dealing: DealStream, weights: Array | float) -> Tally:
        """Judges a chunk of deals. `weights` must be a single weight, for them all."""
        slot_count = self._job.space.slot_count
        cards = batch_array(np.uint8, slot_count + len(self._known_cards))
        cards[slot_count:] = np.array(self._known_cards)[:, None]
        scoreboard = Scoreboard(self._columns)
        scores = scoreboard.scores
        deals_left = np.array([dealing.deals])

        batch = Batch(cards=cards[:slot_count], weights=scores.weights, left=deals_left)
        steps = dealing.steps(batch)
        steps += self._scoring_steps(cards, scores.strengths)
        steps += scoreboard.steps
        outcomes = OutcomeCounter(self._job, scores, dealing.deals) if self._job.orders else None
        if outcomes:
            steps.append(outcomes.step)
        run_batches(steps, deals_left)

        if scoreboard.unfit[0]:  # Some hand fitted none of the rule's categories.
            raise no_category_error(self._job.space.game)
        tally = self._columns.tally(scores.counts, deals=dealing.deals, weight=dealing.deals)
        if outcomes:
            tally.outcomes.update(outcomes.counted())
        return tally.weighted(float(weights))

    def _scoring_steps(self, cards: Array, strengths: Array) -> list[Step]:
        """Returns the steps that fill `strengths`: a row for each hand, for each half in turn."""
        steps = []
        for half, scorers in enumerate(self._scorers_by_half):
            strengths_of_half = strengths[half * self._columns.hands :]
            steps += [scorer.step(cards, strengths_of_half) for scorer in scorers]
        return steps

    def _rows_of(self, cards: Sequence[int]) -> list[int]:
        """Returns the row of the batch that has each of these cards.

        In `cards`, a known card is its code, and the unknown card of slot `s` is `~s`, which is
        below 0.
        """
        first_known = self._job.space.slot_count
        return [
            ~card if card < 0 else first_known + self._known_cards.index(card) for card in cards
        ]
