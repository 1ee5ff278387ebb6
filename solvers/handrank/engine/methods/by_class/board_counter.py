"""Counting a deal of seats and a board, as a spot for each way to deal the seats.

`runouts.py` makes a pass for each suit. That needs only a *view* of the seats: their ranks, and
which of their cards are in the suit. Seen from spades, AsKh and AsKd are one view, judged once.
"""

from collections.abc import Iterable
from itertools import chain
from math import comb

import numpy as np

from handrank.cards.codes import SUIT_CODES
from handrank.engine.breakdown_sums import Entries, Piece, combo_numbers
from handrank.engine.costs import by_class_for_each, views_save_time
from handrank.engine.job import BREAKDOWN, Job
from handrank.engine.kernels.board_scoring import NO_CARD, rank, suit_of
from handrank.engine.methods.by_class.class_kernel import NO_SUIT
from handrank.engine.methods.by_class.runouts import spot_counter
from handrank.engine.ranges.seat_deals import SeatDeals, all_together
from handrank.engine.tally import Tally, amount
from handrank.lookup.board_tables import BOARD_WIDTH
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import keys_of
from handrank.rules.pots import share

_CHUNK_SECONDS = 0.03


class BoardCounter:
    """Counts a deal by class. It needs board tables. A chunk is some deals of the seats."""

    compiled = True

    def __init__(self, job: Job) -> None:
        space, seating = job.space, job.space.seating
        assert seating
        board, seats, _ = seating
        self._job, self._deal, self._seating = job, space, seating
        self._board = [card if card >= 0 else NO_CARD for card in board]
        self._board += [NO_CARD] * (BOARD_WIDTH - len(board))
        self._free = sum([1 << card for card in chain(space.stock, *seats) if card >= 0])
        self._boards = comb(len(space.stock) - space.slots + seating.to_come, seating.to_come)
        sizes = tuple(map(len, seats))
        self._counter = spot_counter(space.game, sizes, seating.to_come, job.wants)

    def chunks(self) -> Iterable[SeatDeals | None]:
        """If the seats are known, the only chunk is None."""
        space = self._deal
        if space.slots == self._seating.to_come and self._job.wants != BREAKDOWN:
            return [None]
        seats = (SeatDeals.of(space.holdings(seat)) for seat in range(len(space.hands)))
        _, seconds = by_class_for_each(self._job, self._seating)
        return all_together(list(seats), int(_CHUNK_SECONDS / seconds) + 1, rank)

    def count(self, ways: SeatDeals | None) -> Tally:
        counter, boards = self._counter, self._boards
        if ways is None:
            cards = np.array([[*self._board, *chain(*self._seating.seats)]])
            return counter.columns.tally(counter.counts(cards, self._free)[0], boards, boards)
        cards = np.hstack([np.tile(self._board, (ways.size, 1)), ways.cards]).astype(np.uint8)
        if self._job.wants == BREAKDOWN or not views_save_time(ways.size, self._seating.to_come):
            counts, weights = counter.counts(cards, self._free), ways.weights
        else:
            rows, suits, weights = self._views(cards, ways.weights)
            counts = counter.counts(cards[rows], self._free, 1 << suits)
        totals = (counts * weights[:, None, None]).sum(axis=0)
        tally = counter.columns.tally(
            totals, ways.size * boards, amount(ways.weights.sum()) * boards
        )
        return self._with_parts(tally, ways, counts) if self._job.wants == BREAKDOWN else tally

    def _with_parts(self, tally: Tally, ways: SeatDeals, counts: Array) -> Piece:
        piece, shares = (
            Piece(tally.deals, tally.weight, tally.pots, tally.levels),
            list(map(share, self._counter.columns.claims)),
        )
        won = counts[..., : len(shares)] @ shares
        for seat, (start, stop) in enumerate(self._counter.seats):
            held = ways.cards[:, start - BOARD_WIDTH : stop - BOARD_WIDTH].T
            is_known = np.isin(held, self._seating.seats[seat])
            unknown = held.T[~is_known.T].reshape(ways.size, -1).T
            sums = ways.weights * self._boards, ways.weights * won[:, seat]
            piece.by_holding.append(Entries(combo_numbers(self._deal, seat, unknown), sums))
        return piece

    def _views(self, cards: Array, weights: Array) -> tuple[Array, Array, Array]:
        """Returns a row, a suit and a total weight for each distinct view, in order of ranks."""
        seats, suits = cards[:, BOARD_WIDTH:], np.arange(NO_SUIT + 1, dtype=np.uint8)
        seen = (2 * rank(seats) + (suit_of(seats) == suits[:, None, None])).reshape(
            -1, seats.shape[1]
        )
        for start, stop in self._counter.seats:
            seen[:, start - BOARD_WIDTH : stop - BOARD_WIDTH].sort()
        # Suits with the same ranks on the board, and left to deal, can share their views.
        looks = [self._ranks_in(suit) for suit in range(NO_SUIT)]
        alike = np.array([*map(looks.index, looks), NO_SUIT]).repeat(len(cards))
        keys = keys_of([*(seen >> 1).T, *(seen & 1).T, alike])
        _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        suit, row = np.divmod(firsts, len(cards))
        return row, suit, np.bincount(which, np.tile(weights, len(suits)))

    def _ranks_in(self, suit: int) -> list[list[int]]:
        cards = list(enumerate(range(suit, NO_CARD, SUIT_CODES)))
        known = [each for each, card in cards if card in self._board]
        return [known, [each for each, card in cards if self._free >> card & 1]]
