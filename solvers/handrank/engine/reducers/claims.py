"""Counting who wins a chunk of deals, without leaving the kernels.

A chunk is run as a chain of steps, over and over on one batch of 1,024 deals: deal the slots, score
each hand, count the winners, and for side pots record each deal's outcome.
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
    """The reducer for claims to the pot, and for levels and outcomes if the job wants them.

    Its batch of cards has a row for each slot, and then a constant row for each known card. So a
    hand is a list of row numbers, and the kernels needn't care which of its cards are known.
    """

    compiled = True
    keeps_deals = False

    def __init__(self, job: Job) -> None:
        space = job.space
        self._job = job
        self._columns = CountColumns(space.game, len(space.hands), job.wants)
        self._known_cards = sorted({NO_CARD, *(card for card in chain(*space.hands) if card >= 0)})

        hand_rows = [self._rows_of(hand) for hand in space.hands]
        [no_card_row] = self._rows_of([NO_CARD])
        seating_rows = None
        if space.seating:
            seat_rows = [self._rows_of(seat) for seat in space.seating.seats]
            seating_rows = Seating(self._rows_of(space.seating.board), seat_rows)
        self._scorers_by_half = [
            scorers_for(half, hand_rows, space.board_size, seating_rows, no_card_row)
            for half in space.game.halves
        ]
        lookups_a_deal = sum(len(scorer.plan.rows) for scorer in chain(*self._scorers_by_half))
        self.most_deals = max(SMALLEST_CHUNK // lookups_a_deal, 1)

    def tally(self, dealing: DealStream, weights: Array | float) -> Tally:
        """Judges a chunk of deals, which must all have one weight."""
        slot_count = self._job.space.slot_count
        cards = batch_array(np.uint8, slot_count + len(self._known_cards))
        cards[slot_count:] = np.array(self._known_cards)[:, None]
        scoreboard = Scoreboard(self._columns)
        scores = scoreboard.scores
        deals_left = np.array([dealing.deals])

        steps = dealing.steps(Batch(cards[:slot_count], scores.weights, deals_left))
        steps += self._scoring_steps(cards, scores.strengths)
        steps += scoreboard.steps
        outcomes = OutcomeCounter(self._job, scores, dealing.deals) if self._job.orders else None
        if outcomes:
            steps.append(outcomes.step)
        run_batches(steps, deals_left)

        if scoreboard.unfit[0]:
            raise no_category_error(self._job.space.game)
        tally = self._columns.tally(scores.counts, dealing.deals, dealing.deals)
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
        """Returns the row of the batch that has each of these cards. Slot `s` is written `~s`."""
        first_known = self._job.space.slot_count
        return [
            ~card if card < 0 else first_known + self._known_cards.index(card) for card in cards
        ]
