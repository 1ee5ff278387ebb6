"""A sweep for two seats of any size, under any rule.

On each board, every hand is scored once, and the hands are sorted. Going upward, the kernel keeps
the weight of the hands passed so far that hold each subset of cards. By inclusion and exclusion,
a hand beats: all that were passed, less those with each of its cards, plus those with each two of
its cards, and so on.

Before the flop, it takes one board for all that differ only in suits which the deal treats alike.
Its sums by hand or by flop are then right only once they are `pooled`.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, compress
from math import comb, frexp

import numpy as np
from more_itertools import powerset

from handrank.deals import FLOP_SIZE
from handrank.engine.abilities import runs_compiled
from handrank.engine.breakdown_sums import Entries, Piece, combo_numbers, filled
from handrank.engine.costs import sweeps_by_suits
from handrank.engine.deal_space import DealSpace
from handrank.engine.jit.steps import step
from handrank.engine.job import BREAKDOWN, CLAIMS, FLOPS, Job
from handrank.engine.methods.sweep.sweep_kernel import (
    BEATEN,
    BEATEN_OR_TIED,
    MET,
    OUTCOMES,
    Contenders,
    Ranked,
    Sums,
    sweep_subsets,
)
from handrank.engine.ranges.seat_deals import SeatDeals
from handrank.engine.strengths import scored
from handrank.engine.tally import amount, amounts
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Levels, keys_of
from handrank.rules.pots import TIED, WHOLE

_HANDS_IN_A_CHUNK, _PLAIN_HANDS_IN_A_CHUNK = 1 << 18, 1 << 12
_FEWEST_BOARDS_IN_A_CHUNK = 4
_EXACT_BITS = 50
"""Sums of whole numbers with so many bits are exact as floats, with room for some to be added."""
_PRECISION = 1e-8
"""The most that a weight may lose by rounding, as a share of itself."""


class Sweeper:
    """A chunk is a range of the boards. In a split-pot game, its tallies have no `pots`."""

    def __init__(self, job: Job) -> None:
        space, seating = job.space, job.space.seating
        assert seating
        self.space, self._seating, self._wants = space, seating, job.wants
        self.compiled, self._by_suits = runs_compiled(space), sweeps_by_suits(job)
        self._has_levels = job.wants not in (CLAIMS, FLOPS)
        self._stock = np.array(space.stock, np.uint8)
        places, weights, self._seats = _listed(space)
        self._own = [
            filled(cards, self._stock.take(places[: len(space.slots_of(seat)), hands]))
            for seat, (cards, hands) in enumerate(zip(seating.seats, self._seats, strict=True))
        ]
        layers = list(_layers(weights))
        can_clash = space.slots_of(0) and space.slots_of(1)
        self._hands = _contenders(places if can_clash else places[:0], sum(layers[1:], layers[0]))
        self._opposed = [each[:, ::-1].copy() for each in layers]
        self._is_apart = np.ones((len(self._stock) + len(places), len(weights)), bool)
        """For each place in the stock, whether each hand lacks it."""
        np.put_along_axis(self._is_apart, places, False, axis=0)
        others = len(space.stock) - space.slots + seating.to_come
        self._deals = _legal_pairs(self._hands) * comb(others, seating.to_come)

    @cached_property
    def _boards(self) -> tuple[Array, Array]:
        """A row of places in the stock for each, and how many boards it stands for."""
        boards = SeatDeals.every(len(self._stock), self._seating.to_come)
        if not self._by_suits:
            return boards.cards, boards.weights
        chosen, counts = self.space.symmetry.chosen(self._stock.take(boards.cards.T))
        return boards.cards[chosen], counts

    def chunks(self) -> Iterator[range]:
        boards = range(len(self._boards[0]))
        return (boards[start : start + self._chunk_size] for start in boards[:: self._chunk_size])

    @property
    def _chunk_size(self) -> int:
        hands = _HANDS_IN_A_CHUNK if self.compiled else _PLAIN_HANDS_IN_A_CHUNK
        return max(hands // len(self._hands.weights), _FEWEST_BOARDS_IN_A_CHUNK)

    def count(self, chunk: range) -> Piece:
        boards, counts = (each[chunk.start : chunk.stop] for each in self._boards)
        # Only the sum of the chunks' deals matters, so each is given a share of it.
        before, after = (self._deals * n // len(self._boards[0]) for n in (chunk.start, chunk.stop))
        strengths = list(self._strengths(boards))
        halves = [self._swept(*half, counts) for half in strengths]
        totals, by_level = halves[0].by_board.sum(axis=0), halves[0].by_level
        piece = Piece(after - before, amount(totals[MET, 0]))
        for seat in 0, 1:
            wins, unbeaten, _ = totals[:, seat].tolist()
            claims = {WHOLE: wins, TIED: unbeaten - wins} if len(halves) == 1 else {}
            piece.pots.update({(seat, claim): amount(n) for claim, n in claims.items() if n})
            if by_level is not None:
                piece.levels[seat] = amounts(strengths[0][1].named(by_level[:, seat]))
        if self._wants == BREAKDOWN:
            self._add_parts(piece, boards, halves)
        elif self._wants == FLOPS:
            self._add_flops(piece, boards, halves)
        return piece

    def _add_flops(self, piece: Piece, boards: Array, halves: list[Sums]) -> None:
        codes, cards = self.space.game.deck.card_codes, self._stock.take(boards.T)
        flops = [multisets.number_of(codes, np.array(it)) for it in combinations(cards, FLOP_SIZE)]
        by_board = np.tile(_weights_and_shares([it.by_board for it in halves]), (len(flops), 1))
        piece.by_flop.extend(Entries(np.hstack(flops), list(by_board[..., it])) for it in (0, 1))

    def _add_parts(self, piece: Piece, boards: Array, halves: list[Sums]) -> None:
        by_hand = _weights_and_shares([it.by_hand for it in halves if it.by_hand is not None])
        by_board = _weights_and_shares([half.by_board for half in halves])
        for seat, hands in enumerate(self._seats):
            piece.by_holding.append(Entries(self._numbers[seat], list(by_hand[:, hands, seat])))
            if self.space.next_slots:
                sums = by_board[..., seat].repeat(boards.shape[1], axis=1)
                piece.by_next.append(Entries(self._stock.take(boards.ravel()), list(sums)))

    @cached_property
    def _numbers(self) -> list[Array]:
        return [
            combo_numbers(self.space, seat, own[np.less(cards, 0)])
            for seat, (own, cards) in enumerate(zip(self._own, self._seating.seats, strict=True))
        ]

    def _strengths(self, boards: Array) -> Iterator[tuple[Array, Levels]]:
        """For each half of the pot, yields the strengths by board and hand, and their levels."""
        shared = filled(self._seating.board, self._stock.take(boards.T))
        hands, is_live = self._hands_on(boards, shared)
        highs = None
        for half in self.space.game.halves:
            found, levels = scored(half, hands, self.space.board)
            strengths = np.hstack([each.reshape(len(boards), -1) for each in found]) * is_live
            if highs is None:
                yield (highs := strengths), levels
            else:
                # Between two hands with no low, the high hand takes this half too.
                strengths = np.where(strengths, strengths + np.uint32(highs.max()), highs)
                yield strengths, Levels(np.zeros(strengths.max() + 1, levels.indexes.dtype), [0])

    def _hands_on(self, boards: Array, shared: Array) -> tuple[list[Array], Array]:
        """Returns the arrays of hands to score, and by board and hand, whether they can meet."""
        is_live = np.ones((len(boards), len(self._hands.weights)), bool)
        for places in boards.T:
            is_live &= self._is_apart.take(places, axis=0)
        groups = list(zip(self._seats, self._own, strict=True))[self._seats[0] == self._seats[1] :]
        return [on_boards(own, shared, is_live[:, columns]) for columns, own in groups], is_live

    def _swept(self, strengths: Array, levels: Levels, counts: Array) -> Sums:
        hands, rows = self._hands, (len(OUTCOMES), 2)
        bits = len(hands.weights).bit_length()
        kind = np.uint32 if len(levels.indexes) << bits <= 1 << 32 else np.uint64
        keys: Array = np.left_shift(strengths, bits, dtype=kind) | np.arange(
            len(hands.weights), dtype=kind
        )
        keys.sort()
        boards = Ranked(keys, bits, counts, levels.indexes)
        sums = Sums(
            by_hand=np.zeros((len(hands.weights), *rows)) if self._wants == BREAKDOWN else None,
            by_board=np.zeros((len(counts), *rows)),
            by_level=np.zeros((len(levels.values), 2)) if self._has_levels else None,
        )
        passed = np.empty((hands.subsets.max() + 1, 2))
        for opposed in self._opposed:
            step(sweep_subsets, hands._replace(opposed=opposed), boards, passed, sums).run()
        return sums


def on_boards(own: Array, shared: Array, is_live: Array) -> Array:
    """Returns a column of cards for each board and hand in turn, or of zeros where they clash."""
    cards, factors = (
        np.empty((len(own) + len(shared), *is_live.shape), np.uint8),
        is_live.view("u1"),
    )
    np.multiply(own[:, None], factors, out=cards[: len(own)])
    np.multiply(shared[..., None], factors, out=cards[len(own) :])
    return cards.reshape(len(cards), -1)


def _weights_and_shares(halves: list[Array]) -> Array:
    """Turns rows of outcomes into the two rows of `Parts`."""
    outcomes = sum(halves[1:], halves[0]) / len(halves)
    return np.array([outcomes[:, MET], (outcomes[:, BEATEN] + outcomes[:, BEATEN_OR_TIED]) / 2])


def _listed(space: DealSpace) -> tuple[Array, Array, list[slice]]:
    """Returns a column of places in the stock for each hand, its weights, and each seat's hands.

    If both seats may hold the same hands, each is listed once. Otherwise a seat with fewer unknown
    cards is filled up with places past the stock's end.
    """
    stock, sizes = len(space.stock), [len(space.slots_of(seat)) for seat in (0, 1)]
    seats = [
        SeatDeals.in_stock(space.live[seat], space.stock)
        if seat in space.live
        else SeatDeals.every(stock, size)
        for seat, size in enumerate(sizes)
    ]
    columns = [slice(0, seats[0].size), slice(seats[0].size, seats[0].size + seats[1].size)]
    places = np.tile(stock + np.arange(max(sizes))[:, None], columns[1].stop)
    weights = np.zeros((columns[1].stop, 2))
    for seat, ways in enumerate(seats):
        places[: sizes[seat], columns[seat]] = np.sort(ways.cards).T[::-1]
        weights[columns[seat], seat] = ways.weights / ways.weights.max()
    if {size - space.board for size in space.sizes} != {min(sizes)}:
        return places, weights, columns
    _, firsts, which = np.unique(keys_of(places), return_index=True, return_inverse=True)
    merged = np.column_stack([np.bincount(which, each) for each in weights.T])
    return places[:, firsts], merged, [slice(0, len(firsts))] * 2


def _layers(weights: Array) -> Iterator[Array]:
    """Yields arrays that add up to the weights. Usually one is enough.

    A sweep subtracts large sums, which would lose a tiny weight beside heavy ones. So each layer
    has whole multiples of one unit, whose sums are exact, and is swept by itself.
    """
    left = weights
    while left.any():
        unit = 2.0 ** (frexp(left.max())[1] + len(left).bit_length() - _EXACT_BITS)
        yield (layer := np.floor(left / unit) * unit)
        left = np.where(left - layer > weights * _PRECISION, left - layer, 0)


def _contenders(places: Array, weights: Array) -> Contenders:
    subsets, base = list(powerset(np.sort(places, axis=0) + 1)), places.max(initial=0) + 2
    keys = np.zeros((len(weights), len(subsets)), np.int64)
    for column, rows in zip(keys.T, subsets, strict=True):
        column += sum(row * base**power for power, row in enumerate(rows))
    numbers = np.unique(keys, return_inverse=True)[1].reshape(keys.shape)
    ours, theirs = (
        np.bincount(numbers[each > 0].ravel(), minlength=numbers.max() + 1) > 0
        for each in weights.T
    )
    # A subset that only one seat has excludes nothing. All such get one number for each seat.
    is_shared = ours & theirs
    renumbered = np.where(is_shared, 1 + is_shared.cumsum(), theirs).astype(np.uint32)
    matters = is_shared[numbers].any(axis=0)
    signs = tuple((-1) ** len(rows) for rows in compress(subsets, np.ravel(matters)))
    kept = np.ascontiguousarray(renumbered[numbers[:, matters]])
    return Contenders(kept, signs, weights, opposed=weights[:, ::-1])


def _legal_pairs(hands: Contenders) -> int:
    ours, theirs = (hands.subsets[each > 0] for each in hands.weights.T)
    holders = np.bincount(theirs.ravel(), minlength=hands.subsets.max() + 1)
    return int(holders[ours].sum(axis=0) @ hands.signs)
