"""Counts every deal of two seats and a board by sweeping, for seats of any size and any rule.

The hands that either seat may hold are listed once. On each board they are scored and sorted, and
`sweep_kernel.py` then finds three *measures* for each: the weight of the opposing hands that it
beats, that it beats or ties, and that it meets at all. Two ranges of 200 combos on a flop thus take
400 hands on each of 1,176 boards, where pairing them up would take up to 40,000 deals on each.

A *breakdown* also sums each seat's winnings by its combo, by the next card or by the flop. Before
the flop, it sweeps one board in place of all that differ from it only in interchangeable suits. Its
sums by combo or by flop are then right only once the caller has pooled them over those suits.

A *seat* is a player's own cards, and a *slot* is an unknown card, whose code is below 0. The
*stock* is the sorted list of the cards left to deal. Unknown cards are kept as indexes in it, which
tell apart the copies of a card. A split pot has two *halves*, high and low, and any other has one.
A hand's *level* is its category, or its score.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from handrank.deals import FLOP_SIZE
from handrank.engine.abilities import runs_compiled
from handrank.engine.breakdown_sums import (
    Additions,
    BreakdownTally,
    combo_numbers,
    with_slots_filled,
)
from handrank.engine.costs import sweeps_by_suits
from handrank.engine.deal_space import DealSpace
from handrank.engine.jit.steps import step
from handrank.engine.job import BREAKDOWN, CLAIMS, FLOPS, Job
from handrank.engine.methods.sweep.sweep_kernel import (
    BEATEN,
    BEATEN_OR_TIED,
    MEASURES,
    MET,
    SortedBoards,
    SweptSums,
    contenders_of,
    count_legal_pairs,
    exact_layers,
    sweep_boards,
)
from handrank.engine.ranges.seat_deals import SeatDeals
from handrank.engine.strengths import score_columns, sorted_keys
from handrank.engine.tally import exact_amount, exact_amounts
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Levels, sort_keys_of
from handrank.rules.pots import TIED, WHOLE

_SEATS = (0, 1)

_HANDS_PER_CHUNK = 1 << 18
_HANDS_PER_PYTHON_CHUNK = 1 << 12
"""A chunk is smaller if the rule has no lookup tables, since its hands are scored in Python."""
_FEWEST_BOARDS_PER_CHUNK = 4


class ScoredHalf(NamedTuple):
    """The hands' strengths on some boards, for one half of the pot."""

    strengths: Array
    """By board and hand. A hand that holds a card of the board has strength 0."""
    levels: Levels


class Sweeper:
    """Counts a job of two seats. A chunk is a range of indexes into the list of boards.

    In a split-pot game each half is swept by itself. That gives each seat's share of the pot, but
    not how often it wins both halves together, so the tallies then have no `claims` or `counts`.
    """

    def __init__(self, job: Job) -> None:
        space = job.space
        assert space.seating
        self.space = space
        self.compiled = runs_compiled(space)
        self._seating = space.seating
        self._wants = job.wants
        self._wants_levels = job.wants not in (CLAIMS, FLOPS)
        self._merges_suits = sweeps_by_suits(job)
        self._stock = np.array(space.stock, np.uint8)

        hands = _list_hands(space)
        self._hand_count = len(hands.weights)
        self._hands_of_seat = hands.of_seat
        """For each seat, its slice of the list of hands."""
        self._seat_cards = [self._cards_of_seat(seat, hands) for seat in _SEATS]
        """For each seat, a column of cards for each of its hands, with its known cards too."""

        # Weights of very different sizes are split into layers, so that the kernel sums exactly.
        layers = list(exact_layers(hands.weights))
        # A known seat's cards are not in the stock, so they can't be in the other seat's hands.
        can_clash = space.slots_of(0) and space.slots_of(1)
        clashing_cards = hands.stock_indexes if can_clash else hands.stock_indexes[:0]
        self._contenders = contenders_of(clashing_cards, weights=sum(layers[1:], layers[0]))
        self._opposing_layers = [layer[:, ::-1].copy() for layer in layers]
        """Each layer of weights with its seats exchanged, so that a seat sees its opponent's."""

        # The smaller seat's hands are filled up with indexes past the end of the stock.
        rows = len(self._stock) + len(hands.stock_indexes)
        self._lacks_card = np.ones((rows, self._hand_count), bool)
        """By index in the stock and by hand, whether the hand lacks that card."""
        np.put_along_axis(self._lacks_card, hands.stock_indexes, False, axis=0)

        to_come = self._seating.to_come
        left_for_board = len(space.stock) - space.slot_count + to_come
        self._deals = count_legal_pairs(self._contenders) * comb(left_for_board, to_come)

    def _cards_of_seat(self, seat: int, hands: "_HandList") -> Array:
        """Returns a column of card codes for each hand that the seat may hold."""
        unknown_count = len(self.space.slots_of(seat))
        stock_indexes = hands.stock_indexes[:unknown_count, hands.of_seat[seat]]
        return with_slots_filled(self._seating.seats[seat], self._stock.take(stock_indexes))

    @cached_property
    def _runouts(self) -> SeatDeals:
        """The boards' unknown cards, as indexes in the stock. A weight is a number of boards."""
        runouts = SeatDeals.every(len(self._stock), self._seating.to_come)
        if not self._merges_suits:
            return runouts
        chosen, counts = self.space.symmetry.standard_hands(self._stock.take(runouts.cards.T))
        return SeatDeals(runouts.cards[chosen], counts)

    def chunks(self) -> Iterator[range]:
        """Cuts the indexes of the boards into consecutive chunks, for threads to `count`."""
        boards = range(self._runouts.size)
        size = self._boards_per_chunk
        return (boards[start : start + size] for start in boards[::size])

    @property
    def _boards_per_chunk(self) -> int:
        """How many boards make a chunk. Every hand is scored on each, so more hands mean fewer."""
        hands = _HANDS_PER_CHUNK if self.compiled else _HANDS_PER_PYTHON_CHUNK
        return max(hands // self._hand_count, _FEWEST_BOARDS_PER_CHUNK)

    def count(self, chunk: range) -> BreakdownTally:
        """Sweeps the chunk's boards, and returns their tally, with any breakdown that is wanted."""
        runouts, board_weights = self._runouts.select(slice(chunk.start, chunk.stop))
        scored_halves = self._score(runouts)
        halves = [self._sweep(half, board_weights) for half in scored_halves]
        tally = _tally_of(self._deals_in(chunk), halves, scored_halves[0].levels)
        if self._wants == BREAKDOWN:
            self._add_breakdown(tally, runouts, halves)
        elif self._wants == FLOPS:
            self._add_flops(tally, runouts, halves)
        return tally

    def _deals_in(self, chunk: range) -> int:
        """Returns a number of deals for the chunk's tally, in proportion to its boards.

        A sweep finds weights, and only the whole job's deals were counted. These shares are rounded
        so that they add up to exactly that count.
        """
        boards = self._runouts.size
        return self._deals * chunk.stop // boards - self._deals * chunk.start // boards

    def _score(self, runouts: Array) -> list[ScoredHalf]:
        """Scores every hand on each board, for each half of the pot. A runout is a row."""
        boards = with_slots_filled(self._seating.board, self._stock.take(runouts.T))
        arrays, is_live = self._hands_to_score(runouts, boards)
        halves = []
        for half in self.space.game.halves:
            by_array, levels = score_columns(half, arrays, self.space.board_size)
            by_board = [strengths.reshape(len(runouts), -1) for strengths in by_array]
            halves.append(ScoredHalf(np.hstack(by_board) * is_live, levels))
        if len(halves) == 1:
            return halves
        high, low = halves
        return [high, _low_or_else_high(low, high)]

    def _hands_to_score(self, runouts: Array, boards: Array) -> tuple[list[Array], Array]:
        """Returns the arrays to score, each from `hands_on_boards`, and which hands are live.

        The second is by board and hand. A hand is *live* if it holds no card of the board.
        """
        is_live = np.ones((len(runouts), self._hand_count), bool)
        for stock_indexes in runouts.T:
            is_live &= self._lacks_card.take(stock_indexes, axis=0)
        seats_share_one_list = self._hands_of_seat[0] == self._hands_of_seat[1]
        seats = [0] if seats_share_one_list else _SEATS
        arrays = [
            hands_on_boards(self._seat_cards[seat], boards, is_live[:, self._hands_of_seat[seat]])
            for seat in seats
        ]
        return arrays, is_live

    def _sweep(self, half: ScoredHalf, board_weights: Array) -> SweptSums:
        """Sorts the hands on each board, and runs the kernel, for one half of the pot."""
        levels = half.levels
        keys, index_bits = sorted_keys(half.strengths, highest=len(levels.indexes) - 1)
        boards = SortedBoards(keys, index_bits, counts=board_weights, level_of=levels.indexes)

        measures = (len(MEASURES), len(_SEATS))
        sums = SweptSums(
            by_hand=np.zeros((self._hand_count, *measures)) if self._wants == BREAKDOWN else None,
            by_board=np.zeros((len(board_weights), *measures)),
            by_level=np.zeros((len(levels.values), len(_SEATS))) if self._wants_levels else None,
        )
        # This is the kernel's workspace, with a running total for each subset of a hand's cards.
        passed = np.empty((self._contenders.subsets.max() + 1, len(_SEATS)))
        for layer in self._opposing_layers:
            hands = self._contenders._replace(opposing_weights=layer)
            step(sweep_boards, hands, boards, passed, sums).run()
        return sums

    def _add_breakdown(
        self, tally: BreakdownTally, runouts: Array, halves: list[SweptSums]
    ) -> None:
        """Adds each seat's sums by its combo, and by the board's next card, to the tally."""
        by_hand = _weights_and_shares([half.by_hand for half in halves if half.by_hand is not None])
        by_board = _weights_and_shares([half.by_board for half in halves])
        for seat, hands in enumerate(self._hands_of_seat):
            by_combo = by_hand[:, hands, seat]
            tally.by_combo.append(Additions(self._combo_numbers[seat], list(by_combo)))
            if (
                self.space.next_slots
            ):  # There is no single next card before the flop, or at the end.
                # A runout is a set, so it counts for each of its cards as the next one.
                by_card = by_board[..., seat].repeat(runouts.shape[1], axis=1)
                tally.by_next.append(Additions(self._stock.take(runouts.ravel()), list(by_card)))

    @cached_property
    def _combo_numbers(self) -> list[Array]:
        """For each seat, the column of the breakdown that each of its hands belongs in."""
        numbers = []
        for seat in _SEATS:
            is_unknown = np.less(self._seating.seats[seat], 0)
            numbers.append(combo_numbers(self.space, seat, self._seat_cards[seat][is_unknown]))
        return numbers

    def _add_flops(self, tally: BreakdownTally, runouts: Array, halves: list[SweptSums]) -> None:
        """Adds each seat's sums by flop to the tally. A board counts for any three of its cards."""
        card_codes = self.space.game.deck.card_codes
        cards = self._stock.take(runouts.T)
        flops = [
            multisets.number_of(card_codes, np.array(rows))
            for rows in combinations(cards, FLOP_SIZE)
        ]
        by_board = _weights_and_shares([half.by_board for half in halves])
        by_flop = np.tile(by_board, (len(flops), 1))
        for seat in _SEATS:
            tally.by_flop.append(Additions(np.hstack(flops), list(by_flop[..., seat])))


def _tally_of(deals: int, halves: list[SweptSums], levels: Levels) -> BreakdownTally:
    """Returns the tally of a chunk's sums, with no breakdown yet. `levels` are the high half's."""
    high = halves[0]
    totals = high.by_board.sum(axis=0)
    # In every deal the first seat meets the second, so that measure is the weight of all of them.
    tally = BreakdownTally(deals, weight=exact_amount(totals[MET, 0]))
    if len(halves) == 1:
        wins = totals[BEATEN].tolist()
        ties = (totals[BEATEN_OR_TIED] - totals[BEATEN]).tolist()
        tally.claims = [WHOLE, TIED]
        tally.counts = [[exact_amount(wins[seat]), exact_amount(ties[seat])] for seat in _SEATS]
    if high.by_level is not None:
        for seat in _SEATS:
            tally.levels[seat] = exact_amounts(levels.by_level(high.by_level[:, seat]))
    return tally


def _weights_and_shares(halves: list[Array]) -> Array:
    """Returns the two rows that a breakdown keeps: the weight of some deals, and a seat's share.

    Each half's sums are by hand or board, then measure, then seat. The result's rows are by hand or
    board, and seat. A tie is half a win, so a share is the mean of `BEATEN` and `BEATEN_OR_TIED`.
    """
    mean = sum(halves[1:], halves[0]) / len(halves)
    shares = (mean[:, BEATEN] + mean[:, BEATEN_OR_TIED]) / 2
    return np.array([mean[:, MET], shares])


def _low_or_else_high(low: ScoredHalf, high: ScoredHalf) -> ScoredHalf:
    """Returns strengths that decide the low half of the pot in every deal.

    Between two hands with no low, the better high hand takes this half too. So a hand with no low
    keeps its high strength, and every low is raised above all of those.
    """
    raised_lows = low.strengths + np.uint32(high.strengths.max())
    strengths = np.where(low.strengths, raised_lows, high.strengths)
    # Only the high half's levels are reported, so these strengths all get the same one.
    one_level = Levels(np.zeros(strengths.max() + 1, low.levels.indexes.dtype), [0])
    return ScoredHalf(strengths, one_level)


def hands_on_boards(seat_cards: Array, boards: Array, is_live: Array) -> Array:
    """Returns a column of cards for each hand on each board: the seat's, and then the board's.

    `seat_cards` has a column for each hand, and `boards` one for each board. The result has all the
    hands on the first board, then all on the second, and so on. Where `is_live[board, hand]` is
    false, the column is all zeros, which `score_columns` takes for no hand.
    """
    seat_size = len(seat_cards)
    cards = np.empty((seat_size + len(boards), *is_live.shape), np.uint8)
    ones_and_zeros = is_live.view(np.uint8)  # One multiplication both copies and clears.
    np.multiply(seat_cards[:, None], ones_and_zeros, out=cards[:seat_size])
    np.multiply(boards[..., None], ones_and_zeros, out=cards[seat_size:])
    return cards.reshape(len(cards), -1)


class _HandList(NamedTuple):
    """The hands that either seat may hold."""

    stock_indexes: Array
    """A column for each hand, with its unknown cards. If one seat has fewer of those than the
    other, its columns end with *fillers*: indexes past the end of the stock."""
    weights: Array
    """By hand and seat. A seat's heaviest hand has weight 1, and one that it can't hold has 0."""
    of_seat: list[slice]
    """For each seat, the slice of the hands that it may hold."""


def _list_hands(space: DealSpace) -> _HandList:
    """Lists the first seat's hands, and then the second's. A hand that both may hold comes once.

    Each hand's cards are sorted, so that equal hands have equal columns.
    """
    unknown_counts = [len(space.slots_of(seat)) for seat in _SEATS]
    first, second = (_deals_of_seat(space, seat, unknown_counts[seat]) for seat in _SEATS)
    hand_count = first.size + second.size
    of_seat = [slice(0, first.size), slice(first.size, hand_count)]

    fillers = len(space.stock) + np.arange(max(unknown_counts))
    stock_indexes = np.tile(fillers[:, None], hand_count)
    weights = np.zeros((hand_count, len(_SEATS)))
    for seat, deals in enumerate([first, second]):
        stock_indexes[: unknown_counts[seat], of_seat[seat]] = np.sort(deals.cards).T[::-1]
        weights[of_seat[seat], seat] = deals.weights / deals.weights.max()
    hands = _HandList(stock_indexes, weights, of_seat)

    # The seats can hold equal hands if they are of one size, and neither has a known card.
    seat_sizes = {size - space.board_size for size in space.hand_sizes}
    can_be_equal = seat_sizes == {min(unknown_counts)}
    return _merge_equal_hands(hands) if can_be_equal else hands


def _deals_of_seat(space: DealSpace, seat: int, unknown_count: int) -> SeatDeals:
    """Returns the ways to deal a seat's unknown cards: its range's combos, or else any cards."""
    if seat in space.live_combos:
        return SeatDeals.in_stock(space.live_combos[seat], space.stock)
    return SeatDeals.every(len(space.stock), unknown_count)


def _merge_equal_hands(hands: _HandList) -> _HandList:
    """Lists each distinct hand once, for both seats, so that it is scored only once."""
    keys = sort_keys_of(hands.stock_indexes)
    _, distinct, merged_index = np.unique(keys, return_index=True, return_inverse=True)
    weights = [np.bincount(merged_index, hands.weights[:, seat]) for seat in _SEATS]
    every_hand = slice(0, len(distinct))
    return _HandList(
        hands.stock_indexes[:, distinct], np.column_stack(weights), [every_hand, every_hand]
    )
