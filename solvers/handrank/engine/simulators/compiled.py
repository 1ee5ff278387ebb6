"""The compiled simulator: it lays a deal out as arrays, and runs kernels on chunks of it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

import numpy as np

from handrank.engine.compiling.steps import Step, run_blocks
from handrank.engine.deal import Deal
from handrank.engine.kernels import block
from handrank.engine.kernels.board_scoring import NO_CARD
from handrank.engine.simulators.counting_steps import Columns, Scoreboard
from handrank.engine.simulators.dealer import SMALLEST_CHUNK, Block, Dealer, Sample, Stretch
from handrank.engine.simulators.scoring_steps import (
    HandScorer,
    SeatScorer,
    hand_scorers,
    seat_scorer,
)
from handrank.engine.tally import Tally
from handrank.rules.evaluator import unfit


class CompiledSimulator:
    """A block has a row for each slot, and then a constant row for each known card."""

    compiled = True

    def __init__(self, deal: Deal, with_rungs: bool) -> None:
        self.deal, self.dealer = deal, Dealer(deal)
        self.columns = Columns(deal.game, len(deal.hands), with_rungs)
        self.known = sorted({NO_CARD, *(card for card in chain(*deal.hands) if card >= 0)})
        self.scorers: list[Sequence[HandScorer | SeatScorer]] = []
        """For each half of the pot."""
        for half in deal.game.halves:
            on_board = None
            if seating := deal.seating:
                seats, [no_card] = list(map(self._rows, seating.seats)), self._rows([NO_CARD])
                on_board = seat_scorer(half, seats, self._rows(seating.board), no_card)
            hands = list(map(self._rows, deal.hands))
            self.scorers.append([on_board] if on_board else hand_scorers(half, hands, deal.board))

    def chunk_size(self, trials: int) -> int:
        return self.dealer.sample_size(trials)

    def sample(self, chunk: Sample) -> Tally:
        return self._run(partial(self.dealer.sampling, chunk), chunk[2])

    def chunks(self) -> Iterator[Stretch]:
        lookups = sum(len(scorer.choosing.rows) for scorer in chain(*self.scorers))
        return self.dealer.stretches(max(SMALLEST_CHUNK // lookups, 1))

    def count(self, chunk: Stretch) -> Tally:
        return self._run(partial(self.dealer.counting, chunk), chunk.deals).weighted(chunk.weight)

    def _run(self, dealing: Callable[[Block], list[Step]], deals: int) -> Tally:
        deal, board, left = self.deal, Scoreboard(self.columns), np.array([deals])
        cards = block(np.uint8, deal.slots + len(self.known))
        cards[deal.slots :] = np.array(self.known)[:, None]
        steps = dealing(Block(cards[: deal.slots], board.scores.weights, left))
        for half, scorers in enumerate(self.scorers):
            strengths = board.scores.strengths[half * len(deal.hands) :]
            steps += [scorer.step(cards, strengths) for scorer in scorers]
        run_blocks(steps + board.steps, left)
        if board.unfit[0]:
            raise unfit(deal.game)
        return self.columns.tally(board.scores.counts, deals, deals)

    def _rows(self, cards: Sequence[int]) -> list[int]:
        return [~card if card < 0 else self.deal.slots + self.known.index(card) for card in cards]
