"""The equities on every flop, and their sums by *texture*, such as `monotone` or `paired`.

Flops that differ only in suits which no seat tells apart are listed once. Against `AsKs` and
`QsJs`, `7h 5h 2d` stands for six flops, since hearts, diamonds and clubs can be exchanged. Such
flops are of one *kind*.

A *seat* is a player's own cards. For each seat and flop the engine keeps three *sums*: the weight
of the deals with that flop, the seat's shares of their pots, and the squares of those shares. The
second over the first is an equity, and the third gives a sample its margin.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from handrank.cards.spelling import name_of
from handrank.deals import FLOP_SIZE, UNKNOWN, Spot
from handrank.engine import costs
from handrank.engine.breakdown_sums import BreakdownSums
from handrank.engine.census import ways_from_copies
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import FLOPS, Job
from handrank.engine.planner import Budget
from handrank.engine.run import simulate
from handrank.engine.tally import margin_of
from handrank.errors import InputError
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.rules.game import Game
from handrank.studying.flops_result import Flop, Flops, FlopsView, Texture
from handrank.studying.hits import count_hits, sample_hits

_SECONDS_TO_COUNT = 100
_SECONDS_TO_SAMPLE = 10
_MOST_TRIALS = 20_000_000
_RANKS_WITH_A_TEXTURE = 5
"""This many of the top ranks each have a texture of their own, such as `ace high`."""


class _DistinctFlops(NamedTuple):
    """The flops that can be dealt, highest first. The last axis of each array is the flop."""

    cards: Array
    """The three cards, highest first."""
    counts: Array
    """How many flops each stands for."""
    sums: Array
    """The sums, by seat, then by weight, shares and squares, and then by flop."""


def flops_of(game: Game, spot: Spot, effort: Effort) -> Flops:
    """Returns each seat's equity on each flop, on each texture of flop, and before the flop."""
    _check_flop_is_to_come(game, spot)
    space = DealSpace(game, spot)
    breakdown = BreakdownSums(space)
    budget = Budget(seconds_to_count=_SECONDS_TO_COUNT, sample_size=_sample_size)
    tally, seed = simulate(Job(space, FLOPS), effort, budget, on_chunk=breakdown.add)
    cards, counts, sums = _distinct_flops(space, breakdown)
    total_weight = sums[0, 0].sum()  # Every seat has the same weights, so the first seat's serve.

    def shared_fields(sums_by_seat: Array) -> dict[str, Any]:
        """Returns the fields that a flop and a texture share, given each seat's three sums."""
        weights, shares, squares = sums_by_seat.T
        # Only a sample has a seed.
        margins = None if seed is None else tuple(margin_of(weights, shares, squares).tolist())
        return {
            "chance": float(weights[0] / total_weight),
            "equities": tuple((shares / weights).clip(0, 1).tolist()),
            "margins": margins,
        }

    textures = [
        Texture(name=name, **shared_fields(sums[..., has_texture].sum(axis=-1)))
        for name, has_texture in _textures(game, cards)
        if has_texture.any()
    ]
    by_flop = zip(cards.T.tolist(), counts.tolist(), np.moveaxis(sums, -1, 0), strict=True)
    flops = [
        Flop(board=game.deck.spell(board), count=round(count), **shared_fields(sums_of_flop))
        for board, count, sums_of_flop in by_flop
    ]
    overall = shared_fields(sums.sum(axis=-1))
    if seed is None:
        hits = count_hits(space, cards, counts)
    else:
        hits = sample_hits(space, tally.deals, seed)
    return Flops(
        exact=seed is None,
        deals=tally.deals,
        seed=seed,
        equities=overall["equities"],
        margins=overall["margins"],
        hits=hits.shares,
        hits_margin=hits.margin,
        textures=tuple(textures),
        flops=tuple(flops),
    )._with_view(FlopsView(game, spot))


def _check_flop_is_to_come(game: Game, spot: Spot) -> None:
    """Refuses a game that has no flop, or a spot in which any card of the board is known."""
    if game.board < FLOP_SIZE:
        problem = f"{game.name} has no flop"
    elif set(spot.board) != {UNKNOWN}:
        problem = "some of the board is given (for the cards that follow it, use study)"
    else:
        return
    raise InputError(f"{problem}; expected a board of three or more cards, all of them to come")


def _sample_size(job: Job) -> int:
    """Returns how many deals to sample: as many as time allows, since all the flops share them."""
    return min(round(_SECONDS_TO_SAMPLE / costs.one_trial(job)) + 1, _MOST_TRIALS)


def _distinct_flops(space: DealSpace, breakdown: BreakdownSums) -> _DistinctFlops:
    """Adds up the sums for each kind of flop, and lists the kind under its highest flop.

    A kind is left out if no deal had it, because its cards are held or a sample missed it.
    """
    card_codes = space.game.deck.card_codes
    # This list and the breakdown's columns go from the lowest flop up, so both are reversed.
    cards = multisets.list_all(card_codes, FLOP_SIZE)[::-1, ::-1]
    kind_of_flop = space.symmetry.class_numbers(cards)
    ways_to_deal = ways_from_copies(np.bincount(space.stock, minlength=card_codes), cards)
    counts_by_kind = np.bincount(kind_of_flop, ways_to_deal)
    sums_by_kind = np.array(
        [[np.bincount(kind_of_flop, row[::-1]) for row in sums] for sums in breakdown.by_flop]
    )

    _, first_of_kind = np.unique(kind_of_flop, return_index=True)
    was_dealt = sums_by_kind[0, 0] > 0  # These are the first seat's weights.
    shown = np.sort(first_of_kind)
    shown = shown[was_dealt[kind_of_flop[shown]]]
    kinds = kind_of_flop[shown]
    return _DistinctFlops(cards[:, shown], counts_by_kind[kinds], sums_by_kind[..., kinds])


def _textures(game: Game, cards: Array) -> Iterator[tuple[str, Array]]:
    """Yields each texture's name, and whether each flop has it. `cards` has a column for each flop.

    A flop has one texture for its suits, one for its pairs and one for its top card, and may also
    be `connected`. A flop with a joker has only the texture `with a joker`.
    """
    deck = game.deck
    labels = deck.labels_of(range(deck.card_codes))
    # A value is a rank's number, such as 13 for a king. A joker has none.
    value_of_card = np.array([deck.values.get(label, 0) for label in labels])
    values = np.sort(value_of_card[cards], axis=0)
    lowest, middle, highest = values
    is_natural = (cards != deck.joker_code).all(axis=0)

    suit_repeats = _count_repeats(np.sort(deck.suit_of(cards), axis=0))
    for repeats, name in enumerate(["rainbow", "two-tone", "monotone"]):
        yield name, is_natural & (suit_repeats == repeats)
    rank_repeats = _count_repeats(values)
    for repeats, name in enumerate(["unpaired", "paired", "trips"]):
        yield name, is_natural & (rank_repeats == repeats)

    top_value = deck.values[deck.ranks[-1]]
    fits_a_straight = highest - lowest < game.size  # A straight has `game.size` cards.
    if game.wheel and deck.has_high_ace:
        # The ace may play low, if the other two cards fit in A-2-3-4-5.
        fits_a_straight |= (highest == top_value) & (middle < deck.lowest + game.size - 1)
    yield "connected", is_natural & (rank_repeats == 0) & fits_a_straight

    for label in deck.ranks[::-1][:_RANKS_WITH_A_TEXTURE]:
        yield f"{name_of(label, deck.ranks)} high", is_natural & (highest == deck.values[label])
    yield "lower", is_natural & (highest <= top_value - _RANKS_WITH_A_TEXTURE)
    yield "with a joker", ~is_natural


def _count_repeats(sorted_columns: Array) -> Array:
    """Returns, for each sorted column, how many of its items equal the item before."""
    repeats: Array = (sorted_columns[1:] == sorted_columns[:-1]).sum(axis=0)
    return repeats
