"""This module finds how often each seat *hits* the flop: has each category and feature on it.

A *seat* is a player's own cards, and a *feature* is a kind of pair or draw. Two unpaired cards flop
top pair more often if the opponent can't hold their ranks, so card removal must be allowed for.

The exact way pairs each of the seat's combos with each distinct flop. A pair's weight is

    the combo's weight x how many flops this one stands for x the weight of the other ranges' deals
    that share no card with either

The last factor is one product of matrices, for all the pairs. Other seats' unknown cards that are
in no range can be dealt in as many ways whatever the pair, so they are left out. If that is too
much work, as with Omaha's ranges, or if the equities are a sample, deals are sampled instead.

A card is its index in the *stock*, the cards left to deal, so that copies of a card are told apart.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import comb, prod, sqrt
from typing import NamedTuple

import numpy as np

from handrank.deals import FLOP_SIZE
from handrank.engine.breakdown_sums import with_slots_filled
from handrank.engine.deal_space import DealSpace
from handrank.engine.kernels.dealing_steps import DealSource
from handrank.engine.ranges.seat_deals import SeatDeals, share_a_card
from handrank.engine.strengths import score_columns
from handrank.engine.tally import Z95
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.rules.choices import can_be_judged
from handrank.rules.game import Game, amounts_by_category
from handrank.studying.combos import CombosOnBoards, distinct
from handrank.studying.vocabulary import Hands, has_features

_MOST_PAIRS = 40_000_000
"""The most pairs of a flop and a combo, or of either and a deal of the other ranges, in a count."""
_MOST_PRODUCTS = 60_000_000_000
"""The most multiplications in a count's product of matrices, which is a few seconds' work."""
_PAIRS_AT_ONCE = 1 << 20
_MOST_TRIALS = 400_000
_SEED_BESIDE_A_COUNT = 0
"""The seed for sampled hits when the equities are exact, so that the output never varies."""
_DIGITS = 12
"""Shares are rounded to this many places, since the order of a matrix's sums varies by machine."""


class Hits(NamedTuple):
    """How often the seats hit the flop."""

    shares: tuple[dict[str, float], ...]
    """For each seat, the share of the deals in which it flops each category and feature."""
    margin: float | None
    """If the shares are sampled, a 95% margin that holds for any of them."""


class _Weighted(NamedTuple):
    """Some combos on flops, with the weight of the deals that have each."""

    dealt: CombosOnBoards
    weights: Array


def count_hits(space: DealSpace, flops: Array, counts: Array) -> Hits:
    """Returns the exact hits, unless that is too much work.

    `flops` has a column of cards for each distinct flop, which stands for `counts` of them.
    """
    seats = range(len(space.hands))
    if not all(_can_be_counted(space, seat, len(counts)) for seat in seats):
        return sample_hits(space, _MOST_TRIALS, _SEED_BESIDE_A_COUNT)
    shares = [_shares_of(space.game, _every_pair(space, seat, flops, counts)) for seat in seats]
    return Hits(tuple(shares), margin=None)


def sample_hits(space: DealSpace, trials: int, seed: int) -> Hits:
    """Returns the hits in a sample of `trials` deals, or of `_MOST_TRIALS` if that is fewer."""
    only_chunk = (seed, 0, min(trials, _MOST_TRIALS))
    stream = DealSource(space).random_deals(only_chunk)
    slots = np.hstack(list(stream.batches()))
    weights = np.ones(slots.shape[1])
    flops = slots[list(space.flop_slots(is_sample=True)[0])]
    examples, flop_of_deal = distinct(multisets.number_of(space.game.deck.card_codes, flops))

    shares = []
    for seat in range(len(space.hands)):
        combos = _own_cards(space, seat, slots[space.slots_of(seat)])
        dealt = CombosOnBoards(combos, flops[:, examples], flop_of_deal)
        shares.append(_shares_of(space.game, [_Weighted(dealt, weights)]))
    # The standard deviation of a yes or a no is at most a half.
    return Hits(tuple(shares), margin=Z95 * 0.5 / sqrt(len(weights)))


def categories_now(game: Game, dealt: CombosOnBoards, chances: Array) -> dict[str, float]:
    """Returns the chance of each category on the board so far, given each combo's chance."""
    by_level = _weights_by_level(game, dealt, chances)
    # A sum of floats may come to just over 1.
    return amounts_by_category(
        game, {level: min(chance, 1.0) for level, chance in by_level.items()}
    )


def _weights_by_level(game: Game, dealt: CombosOnBoards, weights: Array) -> dict[int, float]:
    """Adds up the combos' weights by *level*: a category's number, or with points, a score."""
    [strengths], levels = score_columns(game, [dealt.hands()], len(dealt.boards))
    return levels.count_by_level(strengths, weights)


def _shares_of(game: Game, pieces: Iterable[_Weighted]) -> dict[str, float]:
    """Returns the share of one seat's total weight that has each category, and each feature."""
    total = 0.0
    by_level: dict[int, float] = defaultdict(float)
    by_feature: dict[str, float] = defaultdict(float)
    for dealt, weights in pieces:
        if not can_be_judged(game, len(dealt.combos), FLOP_SIZE):
            return {}
        total += float(weights.sum())
        for level, weight in _weights_by_level(game, dealt, weights).items():
            by_level[level] += weight
        if has_features(game):
            for name, has_feature in Hands(game, dealt).features().items():
                by_feature[name] += float(weights @ has_feature)

    amounts = amounts_by_category(game, by_level)
    for name, weight in by_feature.items():
        amounts.setdefault(name, weight)  # As in `narrow`, a category of the same name comes first.
    return {name: round(amount / total, _DIGITS) for name, amount in amounts.items()}


def _can_be_counted(space: DealSpace, seat: int, flop_count: int) -> bool:
    """Whether a seat's hits can be counted in some seconds, and in modest memory."""
    ranges = _deals_by_seat(space)
    others = prod(deals.size for other, deals in ranges.items() if other != seat)
    if seat in ranges:
        combos = ranges[seat].size
    else:
        combos = comb(len(space.stock), len(space.slots_of(seat)))
    pairs = max(flop_count * combos, flop_count * others, combos * others)
    return pairs <= _MOST_PAIRS and flop_count * combos * others <= _MOST_PRODUCTS


def _deals_by_seat(space: DealSpace) -> dict[int, SeatDeals]:
    """Returns the ways to deal each seat that has a range, by itself."""
    if not space.ranges:
        return {}
    return dict(zip(space.live_combos, space.ranges.seats, strict=True))


def _every_pair(space: DealSpace, seat: int, flops: Array, counts: Array) -> Iterator[_Weighted]:
    """Yields each of a seat's combos on each flop that it can be dealt with, some at a time."""
    stock = np.array(space.stock, np.uint8)
    ranges = _deals_by_seat(space)
    if seat in ranges:
        own = ranges.pop(seat)
    else:
        own = SeatDeals.every(len(stock), len(space.slots_of(seat)))
    combos = _own_cards(space, seat, stock.take(own.cards.T))
    others = _all_together(list(ranges.values()))
    # This has a row for each of the others' deals, with its weight under each combo that it allows.
    others_by_combo = others.weights[:, None] * ~share_a_card(others.cards[:, None], own.cards)

    flops_at_once = max(_PAIRS_AT_ONCE // max(own.size, others.size), 1)
    for start in range(0, len(counts), flops_at_once):
        some_flops = flops[:, start : start + flops_at_once].astype(np.uint8)
        in_stock = _indexes_in_stock(stock, some_flops).T[:, None]
        weights = ~share_a_card(in_stock, others.cards) @ others_by_combo
        weights *= ~share_a_card(in_stock, own.cards)
        weights *= counts[start : start + flops_at_once, None] * own.weights
        flop_of_pair, combo_of_pair = np.nonzero(weights)
        dealt = CombosOnBoards(combos.take(combo_of_pair, axis=1), some_flops, flop_of_pair)
        yield _Weighted(dealt, weights[flop_of_pair, combo_of_pair])


def _all_together(seats: list[SeatDeals]) -> SeatDeals:
    """Returns every legal deal of some seats. With no seats, that is one deal of no cards."""
    together = SeatDeals.every(stock_size=0, size=0)
    for deals in seats:
        together = together.combined_with(deals)
    return together


def _indexes_in_stock(stock: Array, flops: Array) -> Array:
    """Returns a way to take each sorted column of cards from the stock, as indexes in it.

    >>> _indexes_in_stock(np.array([4, 7, 7, 9]), np.array([[7], [7], [4]])).T.tolist()
    [[1, 2, 0]]
    """
    indexes: Array = np.searchsorted(stock, flops)
    for row in range(1, len(flops)):
        is_another_copy = flops[row] == flops[row - 1]
        indexes[row, is_another_copy] = indexes[row - 1, is_another_copy] + 1
    return indexes


def _own_cards(space: DealSpace, seat: int, unknown: Array) -> Array:
    """Returns a seat's cards, with a column for each column of cards to fill its unknown ones."""
    assert space.seating
    return with_slots_filled(space.seating.seats[seat], unknown)
