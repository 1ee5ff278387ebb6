"""The method that counts boards by class, for each way to deal the seats.

A *seat* is a player's own cards. Once the seats are dealt, only the rest of the board is unknown,
and the compiled kernel of `class_kernel.py` counts every such *runout*. It makes one *pass* that
ignores flushes (numbered `NO_SUIT`), and then a pass for each suit, which corrects for them.

A pass needs only a *view* of the seats: their ranks, and which of their cards are in the pass's
suit. Seen from spades, `AsKh` and `AsKd` are one view. So where there are many deals of the seats,
each distinct view is counted once, and multiplied by the weight of all the deals that share it.

An unknown card is a *slot*, and has a code below 0. The *stock* is the cards left to deal. A
*breakdown* is a job that wants each seat's winnings by its combo too.
"""

from collections.abc import Iterable
from itertools import chain
from math import comb
from typing import NamedTuple

import numpy as np

from handrank.cards.codes import SUIT_CODES
from handrank.engine.breakdown_sums import Additions, BreakdownTally, combo_numbers
from handrank.engine.costs import by_class_for_one_seat_deal, views_save_time
from handrank.engine.job import BREAKDOWN, ONE_CHUNK, Job
from handrank.engine.kernels.board_scoring import NO_CARD, rank, suit_of
from handrank.engine.methods.by_class.class_kernel import NO_SUIT
from handrank.engine.methods.by_class.runout_counter import runout_counter
from handrank.engine.ranges.seat_deals import SeatDeals, every_legal_deal
from handrank.engine.tally import Tally, exact_amount
from handrank.lookup.board_tables import BOARD_WIDTH
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import sort_keys_of
from handrank.rules.pots import share

_CHUNK_SECONDS = 0.03


class _Views(NamedTuple):
    """The distinct views of some deals of the seats. Each array has an item for each view."""

    deals: Array
    """The index of one deal that has the view."""
    suits: Array
    """The suit that the deal is view_rows from, or `NO_SUIT`."""
    weights: Array
    """The total weight of all the deals and suits that give the view."""


class BoardCounter:
    """Counts every deal of a job. A chunk of its work is some of the ways to deal the seats."""

    compiled = True

    def __init__(self, job: Job) -> None:
        space = job.space
        seating = space.seating
        assert seating
        self._job = job
        self._seating = seating
        self._board = [card if card >= 0 else NO_CARD for card in seating.board]
        self._board += [NO_CARD] * (BOARD_WIDTH - len(self._board))
        self._free = sum(1 << card for card in chain(space.stock, *seating.seats) if card >= 0)
        """The cards that are neither dead nor on the board, as bits."""
        # The seats' slots take cards from the stock first, and the board comes from what is left.
        left_for_board = len(space.stock) - space.slot_count + seating.to_come
        self._runouts = comb(left_for_board, seating.to_come)
        seat_sizes = tuple(map(len, seating.seats))
        self._counter = runout_counter(space.game, seat_sizes, seating.to_come, job.wants)

    def chunks(self) -> Iterable[SeatDeals | None]:
        """Cuts the ways to deal the seats into chunks, of about `_CHUNK_SECONDS` each.

        If the seats are all known, the only chunk is None, unless a breakdown needs their combos.
        """
        space = self._job.space
        are_seats_known = space.slot_count == self._seating.to_come
        if are_seats_known and self._job.wants != BREAKDOWN:
            return ONE_CHUNK
        seats = [SeatDeals.of(space.combos_of(seat)) for seat in range(len(space.hands))]
        seconds_each = by_class_for_one_seat_deal(self._job, self._seating)
        deals_per_chunk = int(_CHUNK_SECONDS / seconds_each) + 1
        # The deals are sorted by rank, so that those which share a view fall in one chunk.
        return every_legal_deal(seats, deals_per_chunk, rank)

    def count(self, chunk: SeatDeals | None) -> Tally:
        """Returns who wins how often, over every runout of one of the `chunks`."""
        return self._count_known_seats() if chunk is None else self._count_seat_deals(chunk)

    def _count_known_seats(self) -> Tally:
        """Counts every runout for the one way to deal the seats, as a single row of cards."""
        cards = np.array([[*self._board, *chain(*self._seating.seats)]])
        [counts] = self._counter.counts(cards, self._free)
        return self._counter.columns.tally(counts, deals=self._runouts, weight=self._runouts)

    def _count_seat_deals(self, seat_deals: SeatDeals) -> Tally:
        """Counts every runout for some deals of the seats, and adds them up by their weights."""
        boards = np.tile(self._board, (seat_deals.size, 1))
        cards = np.hstack([boards, seat_deals.cards]).astype(np.uint8)
        is_breakdown = self._job.wants == BREAKDOWN
        # A view mixes different combos, which a breakdown must keep apart.
        if not is_breakdown and views_save_time(seat_deals.size, self._seating.to_come):
            views = self._distinct_views(seat_deals)
            counts = self._counter.counts(cards[views.deals], self._free, passes=1 << views.suits)
            weights = views.weights
        else:
            counts = self._counter.counts(cards, self._free)
            weights = seat_deals.weights

        tally = self._counter.columns.tally(
            (counts * weights[:, None, None]).sum(axis=0),
            deals=seat_deals.size * self._runouts,
            weight=exact_amount(seat_deals.weights.sum()) * self._runouts,
        )
        if not is_breakdown:
            return tally
        return BreakdownTally(**vars(tally), by_combo=self._sums_by_combo(seat_deals, counts))

    def _sums_by_combo(self, seat_deals: SeatDeals, counts: Array) -> list[Additions]:
        """Returns what a chunk adds to each seat's breakdown: by combo, its deals and its pots won.

        `counts` is by deal, hand and column. The first columns count the *claims*, which are the
        ways to win some of the pot. A combo is numbered by the seat's unknown cards alone.
        """
        shares = [share(claim) for claim in self._counter.columns.claims]
        pots_won = counts[..., : len(shares)] @ shares
        additions = []
        for seat, columns in enumerate(self._seat_columns()):
            held = seat_deals.cards[:, columns]
            is_known = np.isin(held, self._seating.seats[seat])
            unknown = held[~is_known].reshape(seat_deals.size, -1)
            combos = combo_numbers(self._job.space, seat, unknown.T)
            sums = [seat_deals.weights * self._runouts, seat_deals.weights * pots_won[:, seat]]
            additions.append(Additions(combos, sums))
        return additions

    def _distinct_views(self, seat_deals: SeatDeals) -> _Views:
        """Returns each distinct view of some deals of the seats, with its total weight.

        They are sorted by ranks, since the kernel reuses its scores while the ranks stay the same.
        """
        cards = seat_deals.cards.astype(np.uint8)
        suits = np.arange(NO_SUIT + 1, dtype=np.uint8)
        # Each suit and deal gets a row, in which a card is twice its rank, plus 1 if in the suit.
        is_in_suit = suit_of(cards) == suits[:, None, None]
        view_rows = (2 * rank(cards) + is_in_suit).reshape(-1, cards.shape[1])
        for columns in self._seat_columns():
            view_rows[:, columns].sort()
        rank_columns = (view_rows >> 1).T
        in_suit_columns = (view_rows & 1).T
        kinds_of_suit = np.array(self._first_alike_suits()).repeat(len(cards))

        keys = sort_keys_of([*rank_columns, *in_suit_columns, kinds_of_suit])
        _, first_rows, view_of_row = np.unique(keys, return_index=True, return_inverse=True)
        view_suits, view_deals = np.divmod(first_rows, len(cards))
        weights = np.bincount(view_of_row, np.tile(seat_deals.weights, len(suits)))
        return _Views(deals=view_deals, suits=view_suits, weights=weights)

    def _first_alike_suits(self) -> list[int]:
        """Returns, for each pass, the first suit that it can share views with.

        Two suits can share if they have the same ranks on the board, and the same ranks free.
        """
        patterns = []
        for suit in range(NO_SUIT):
            cards = range(suit, NO_CARD, SUIT_CODES)  # These are the suit's 13 cards.
            on_board = [card in self._board for card in cards]
            is_free = [self._free >> card & 1 for card in cards]
            patterns.append((on_board, is_free))
        return [*map(patterns.index, patterns), NO_SUIT]

    def _seat_columns(self) -> list[slice]:
        """Returns where each seat's cards are in a row of `SeatDeals.cards`, which has no board."""
        return [slice(start - BOARD_WIDTH, end - BOARD_WIDTH) for start, end in self._counter.seats]
