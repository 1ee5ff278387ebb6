"""Counting two wide ranges on a board, without going through their pairs of hands.

On each board, every hand is scored once, and the hands are sorted. Going upward, the kernel keeps
the weight of the second seat's hands passed so far: in all, and for each card. A hand beats that
total, less the totals of its own two cards.
"""

from collections.abc import Iterator
from itertools import chain, combinations, repeat

import numpy as np

from handrank.engine.compiling.memory import WIDTH
from handrank.engine.compiling.steps import step
from handrank.engine.deal import Deal, Seating
from handrank.engine.kernels.board_scoring import NO_CARD
from handrank.engine.kernels.sweeping import Combinations, sweep
from handrank.engine.tally import Tally, amount
from handrank.lookup.board_tables import BOARD_WIDTH, board_tables
from handrank.lookup.multisets import Array
from handrank.lookup.questions import lookup_of
from handrank.rules.pots import TIED, WHOLE

_HANDS_IN_A_CHUNK = 1 << 19


class Sweeper:
    """Counts two seats of two cards, for a whole pot. A chunk is a range of the boards."""

    compiled = True

    def __init__(self, deal: Deal, seating: Seating, with_rungs: bool) -> None:
        game, ours, theirs = deal.game, deal.holdings(0), deal.holdings(1)
        self._tables, lookup = board_tables(game), lookup_of(game)
        self._rungs = lookup.rungs if lookup and with_rungs else None
        self._deals, self._ladder = deal.count, len(game.ladder) * with_rungs
        hands = ours | theirs
        pairs = bytes(chain.from_iterable(hands))
        self._cards = pairs[::2] + pairs[1::2] + bytes(WIDTH)
        self._weights = [
            np.fromiter(map(seat.get, hands, repeat(0)), float, len(hands))
            for seat in (theirs, ours)
        ]
        known = bytes(card for card in seating.board if card >= 0)
        known += bytes([NO_CARD] * (BOARD_WIDTH - len(seating.board)))
        boards = known + known.join(map(bytes, combinations(deal.stock, seating.to_come)))
        self._boards = np.frombuffer(boards, np.uint8).reshape(-1, BOARD_WIDTH)

    def chunks(self) -> Iterator[range]:
        boards, size = range(len(self._boards)), _HANDS_IN_A_CHUNK // len(self._weights[0])
        return (boards[start : start + size] for start in boards[::size])

    def count(self, chunk: range) -> Tally:
        boards = self._boards[chunk.start : chunk.stop]
        wins, wins_and_ties, weight, *on_rungs = map(amount, self._totals(boards, self._weights))
        ties = wins_and_ties - wins
        pots = {(0, WHOLE): wins, (1, WHOLE): weight - wins_and_ties}
        pots |= {(0, TIED): ties, (1, TIED): ties}
        rungs = {(0, rung): count for rung, count in enumerate(on_rungs)}
        if on_rungs:
            _, _, _, *on_rungs = map(amount, self._totals(boards, self._weights[::-1]))
            rungs |= {(1, rung): count for rung, count in enumerate(on_rungs)}
        # Only the sum of the chunks' deals matters, so each is given a share of it.
        before, after = (self._deals * n // len(self._boards) for n in (chunk.start, chunk.stop))
        return Tally(after - before, weight, {key: n for key, n in pots.items() if n}, rungs)

    def _totals(self, boards: Array, weights: list[Array]) -> list[float]:
        cards = np.ndarray((2, len(weights[0])), np.uint8, self._cards)
        totals = np.zeros(3 + self._ladder)
        step(sweep, self._tables, Combinations(cards, *weights), boards, self._rungs, totals).run()
        found: list[float] = totals.tolist()
        return found
