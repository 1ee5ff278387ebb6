"""Counting claims to the pot, and perhaps levels and outcomes, without leaving the kernels."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from handrank.engine.jit.steps import run_batches
from handrank.engine.job import Job
from handrank.engine.kernels import batch_array
from handrank.engine.kernels.board_scoring import NO_CARD
from handrank.engine.kernels.counting_steps import CountTable, Scoreboard
from handrank.engine.kernels.dealer import SMALLEST_CHUNK, Batch, Dealing
from handrank.engine.kernels.outcomes import Outcomes
from handrank.engine.kernels.scoring_steps import scorers_for
from handrank.engine.tally import Tally
from handrank.lookup.multisets import Array
from handrank.rules.evaluator import unfit


class ClaimCounter:
    """Its block has a row for each slot, and then a constant row for each known card."""

    compiled, keeps_deals = True, False

    def __init__(self, job: Job) -> None:
        self._job, self._deal = job, (space := job.space)
        self._table = CountTable(space.game, len(space.hands), job.wants)
        self._known = sorted({NO_CARD, *(card for card in chain(*space.hands) if card >= 0)})
        hands, [no_card] = list(map(self._rows, space.hands)), self._rows([NO_CARD])
        if seating := space.seating:
            seats = list(map(self._rows, seating.seats))
            seating = seating._replace(board=self._rows(seating.board), seats=seats)
        halves = space.game.halves
        self._scorers = [scorers_for(it, hands, space.board, seating, no_card) for it in halves]
        lookups = sum(len(scorer.choosing.rows) for scorer in chain(*self._scorers))
        self.most_deals = max(SMALLEST_CHUNK // lookups, 1)

    def tally(self, dealing: Dealing, weights: Array | float) -> Tally:
        space, board, left = self._deal, Scoreboard(self._table), np.array([dealing.deals])
        cards = batch_array(np.uint8, space.slots + len(self._known))
        cards[space.slots :] = np.array(self._known)[:, None]
        steps = dealing.steps(Batch(cards[: space.slots], board.scores.weights, left))
        for half, scorers in enumerate(self._scorers):
            strengths = board.scores.strengths[half * len(space.hands) :]
            steps += [scorer.step(cards, strengths) for scorer in scorers]
        outcomes = Outcomes(self._job, board.scores, dealing.deals) if self._job.orders else None
        run_batches(steps + board.steps + ([outcomes.step] if outcomes else []), left)
        if board.unfit[0]:
            raise unfit(space.game)
        tally = self._table.tally(board.scores.counts, dealing.deals, dealing.deals)
        if outcomes:
            tally.outcomes.update(outcomes.counted())
        return tally.weighted(float(weights))

    def _rows(self, cards: Sequence[int]) -> list[int]:
        return [~card if card < 0 else self._deal.slots + self._known.index(card) for card in cards]
