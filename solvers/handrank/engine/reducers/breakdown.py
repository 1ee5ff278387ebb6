"""Judging a chunk of deals in NumPy, and summing each seat's winnings by combo, next card or flop.

A *chunk* is a piece of a job, and its cards are held in arrays with a column for each deal.
`breakdown_sums.py` describes the sums that are kept.

A *seat* is a player's hole cards, and a *slot* is an unknown card. A seat's *claim* is what it wins
in a deal: for each half of the pot, how many seats share that half with it, itself included, or 0
if it loses. `every_claim` lists the claims, so that an array can hold their indexes.
"""

from collections.abc import Sequence

import numpy as np

from handrank.engine.abilities import runs_compiled
from handrank.engine.breakdown_sums import (
    Additions,
    BreakdownTally,
    combo_count,
    combo_numbers,
    flop_count,
    with_slots_filled,
)
from handrank.engine.job import FLOPS, Job
from handrank.engine.kernels.dealing_steps import DealStream
from handrank.engine.strengths import score_columns
from handrank.engine.tally import Amount, exact_amount, exact_amounts
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.rules.pots import Claim, every_claim, share

_HANDS_IN_A_CHUNK = 1 << 17
_HANDS_IN_A_CHUNK_WITHOUT_TABLES = 1 << 12


class BreakdownReducer:
    """Judges deals and adds them up, for a job that wants `BREAKDOWN` or `FLOPS`.

    It is a `Reducer` of `methods/each_deal.py`, which reads the three attributes below.
    """

    keeps_deals = True
    """A chunk's deals are all held in arrays, so they may differ in weight."""
    compiled: bool
    """Whether hands are judged by compiled code, so that threads can share the work."""
    most_deals: int
    """The most deals that a chunk should have."""

    def __init__(self, job: Job) -> None:
        seat_count = len(job.space.hands)
        self.compiled = runs_compiled(job.space)
        hands = _HANDS_IN_A_CHUNK if self.compiled else _HANDS_IN_A_CHUNK_WITHOUT_TABLES
        self.most_deals = hands // seat_count
        self._space = job.space
        self._is_by_flop = job.wants == FLOPS
        self._claims = every_claim(seat_count, is_split=bool(job.space.game.second_half))
        self._shares = np.array([share(claim) for claim in self._claims])

    def tally(self, dealing: DealStream, weights: Array | float) -> BreakdownTally:
        """Judges a chunk of deals. `weights` has the weight of each deal, or one for them all."""
        space = self._space
        slot_cards = np.hstack(list(dealing.batches()))  # The card in each slot, in each deal.
        weights = np.full(dealing.deals, weights)
        hands = [_cards_in_each_deal(hand, slot_cards) for hand in space.hands]

        highs, levels = score_columns(space.game, hands, space.board_size)
        if space.game.second_half:
            lows, _ = score_columns(space.game.second_half, hands, space.board_size)
            claims_by_seat = _split_pot_claims(highs, lows)
        else:
            claims_by_seat = _count_sharers(highs)

        claim_weights = [self._weight_of_each_claim(claims, weights) for claims in claims_by_seat]
        tally = BreakdownTally.of_claims(dealing.deals, exact_amount(weights.sum()), claim_weights)
        for seat, strengths in enumerate(highs):  # A *level* is a category, or a score.
            tally.levels[seat] = exact_amounts(levels.count_by_level(strengths, weights))

        sums_by_seat = (self._sums_of(claims, weights) for claims in claims_by_seat)
        if self._is_by_flop:
            flops = self._flop_numbers(slot_cards, dealing.is_sample)
            tally.by_flop += [_additions(flops, flop_count(space), sums) for sums in sums_by_seat]
            return tally
        # An exact count deals the rest of the board as a set, so any of its cards may be the next.
        next_cards = list(slot_cards[space.next_slots])
        for seat, sums in enumerate(sums_by_seat):
            combos = combo_numbers(space, seat, slot_cards[space.slots_of(seat)])
            tally.by_combo.append(_additions([combos], combo_count(space, seat), sums))
            tally.by_next.append(_additions(next_cards, space.game.deck.card_codes, sums))
        return tally

    def _weight_of_each_claim(self, claims: Array, weights: Array) -> dict[Claim, Amount]:
        """Totals the deals' weights by one seat's claim in each. Lost deals are left out."""
        totals = zip(self._claims, np.bincount(claims, weights), strict=False)
        return {claim: exact_amount(total) for claim, total in totals if total and any(claim)}

    def _sums_of(self, claims: Array, weights: Array) -> list[Array]:
        """Returns what each deal adds to a seat's sums: weight, share of the pot, squared share."""
        shares = self._shares.take(claims)
        return [weights, weights * shares, shares * shares]

    def _flop_numbers(self, slot_cards: Array, is_sample: bool) -> list[Array]:
        """Returns, for each set of slots that may be the flop, that flop's number in each deal."""
        card_codes = self._space.game.deck.card_codes
        return [
            multisets.number_of(card_codes, slot_cards[list(slots)])
            for slots in self._space.flop_slots(is_sample)
        ]


def _cards_in_each_deal(hand: Sequence[int], slot_cards: Array) -> Array:
    """Returns a row for each of a hand's cards, and a column for each deal.

    In `hand`, a known card is its code, and the unknown card in row `s` of `slot_cards` is `~s`.
    """
    slots = [~card for card in hand if card < 0]
    return with_slots_filled(hand, slot_cards[slots])


def _count_sharers(strengths: list[Array]) -> list[Array]:
    """Returns, by seat and deal, how many seats share the win with it, or 0 where it loses.

    For a pot that is never split, that number is also the claim's index in `every_claim`.
    """
    wins = strengths == np.max(strengths, axis=0)
    return list(wins * wins.sum(axis=0, dtype=np.int32))


def _split_pot_claims(highs: list[Array], lows: list[Array]) -> list[Array]:
    """Returns, by seat and deal, the index of the seat's claim in `every_claim`.

    That list has a claim for each number of high and of low sharers, and then the claims to a pot
    that is not divided, because nobody has a low.
    """
    base = len(highs) + 1  # From 0 to all the seats, of which there are at least two, may share.
    is_divided = np.any(lows, axis=0)
    return [
        np.where(is_divided, high * base + low, base * base + high)
        for high, low in zip(_count_sharers(highs), _count_sharers(lows), strict=True)
    ]


def _additions(targets: list[Array], column_count: int, sums: Sequence[Array]) -> Additions:
    """Returns the additions that put each deal's `sums` in its column, for each of `targets`.

    A target has a column number for each deal. Unless there is just one target, and more columns
    than deals, the sums are added up by column here. That is on a worker's thread, so it leaves
    less for the main thread to do.
    """
    if len(targets) == 1 and column_count > len(targets[0]):
        return Additions(targets[0], sums)
    if column_count == 1:
        return Additions(np.arange(1), [row.sum(keepdims=True) for row in sums])
    totals = np.zeros((len(sums), column_count))
    for target in targets:
        columns = target.astype(np.intp)
        totals += [np.bincount(columns, row, column_count) for row in sums]
    return Additions(np.arange(column_count), list(totals))
