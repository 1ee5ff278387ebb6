"""Counting claims to the pot, and perhaps levels and outcomes, without leaving the kernels."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from handrank.engine.blocks import block
from handrank.engine.blocks.board_scoring import NO_CARD
from handrank.engine.blocks.counting_steps import CountTable, Scoreboard
from handrank.engine.blocks.dealer import SMALLEST_CHUNK, Block, Dealing
from handrank.engine.blocks.outcomes import Outcomes
from handrank.engine.blocks.scoring_steps import scorers_for
from handrank.engine.jit.steps import run_blocks
from handrank.engine.job import Job
from handrank.engine.tally import Tally
from handrank.lookup.multisets import Array
from handrank.rules.evaluator import unfit


class Claims:
    """Its block has a row for each slot, and then a constant row for each known card."""

    compiled, keeps_deals = True, False

    def __init__(self, job: Job) -> None:
        self._job, self._deal = job, (deal := job.deal)
        self._table = CountTable(deal.game, len(deal.hands), job.wants)
        self._known = sorted({NO_CARD, *(card for card in chain(*deal.hands) if card >= 0)})
        hands, [no_card] = list(map(self._rows, deal.hands)), self._rows([NO_CARD])
        if seating := deal.seating:
            seats = list(map(self._rows, seating.seats))
            seating = seating._replace(board=self._rows(seating.board), seats=seats)
        halves = deal.game.halves
        self._scorers = [scorers_for(it, hands, deal.board, seating, no_card) for it in halves]
        lookups = sum(len(scorer.choosing.rows) for scorer in chain(*self._scorers))
        self.most_deals = max(SMALLEST_CHUNK // lookups, 1)

    def tally(self, dealing: Dealing, weights: Array | float) -> Tally:
        deal, board, left = self._deal, Scoreboard(self._table), np.array([dealing.deals])
        cards = block(np.uint8, deal.slots + len(self._known))
        cards[deal.slots :] = np.array(self._known)[:, None]
        steps = dealing.steps(Block(cards[: deal.slots], board.scores.weights, left))
        for half, scorers in enumerate(self._scorers):
            strengths = board.scores.strengths[half * len(deal.hands) :]
            steps += [scorer.step(cards, strengths) for scorer in scorers]
        outcomes = Outcomes(self._job, board.scores, dealing.deals) if self._job.orders else None
        run_blocks(steps + board.steps + ([outcomes.step] if outcomes else []), left)
        if board.unfit[0]:
            raise unfit(deal.game)
        tally = self._table.tally(board.scores.counts, dealing.deals, dealing.deals)
        if outcomes:
            tally.outcomes.update(outcomes.counted())
        return tally.weighted(float(weights))

    def _rows(self, cards: Sequence[int]) -> list[int]:
        return [~card if card < 0 else self._deal.slots + self._known.index(card) for card in cards]
