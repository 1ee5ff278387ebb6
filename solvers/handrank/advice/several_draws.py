"""This module values holds when several draws are to come, from a deck that never runs out.

It works by backward induction. An array has the value of every hand, with an axis for each card,
which is indexed by that card's *face* (one of the deck's distinct cards). At first a value is what
the hand is worth at the end. Since the discards don't change what comes later, replacing a card is
just taking the mean along its axis. So one draw earlier, a hand's value is the greatest of those
means, over every choice of cards to replace.

Take one die that scores its face, and may be rolled again twice:

    face                     1     2     3     4     5     6     mean
    with no draw left        1     2     3     4     5     6     3.5
    with one draw left       3.5   3.5   3.5   4     5     6     4.25

With two draws to come, holding a 4 is worth 4 and rolling again is worth 4.25, so it is rolled:

>>> class Die(handrank.Ruleset):
...     ranks = "123456"
...     suits = ""
...     size = 1
...     points = (handrank.Points("face", lambda shape: shape.ranks[0]),)
>>> [(choice.hold, choice.value) for choice in handrank.advise(Die, "4", draws=2).choices]
[((), 4.25), (('4',), 4.0)]
"""

import numpy as np

from handrank.advice.hold_values import HoldValue, LevelObjective
from handrank.advice.holds import Hold, random_player
from handrank.deals import HandToPlay, Spot
from handrank.engine.breakdown_sums import with_slots_filled
from handrank.engine.deal_space import DealSpace
from handrank.engine.strengths import score_columns
from handrank.errors import InputError, counted
from handrank.feedback import option, with_progress
from handrank.lookup.multisets import Array
from handrank.rules.game import Game, discard_limit

_MAX_ROLLS = 11_000_000
"""The most ways to roll a hand, which is the size of the array. Nine dice just fit."""
_MAX_OPERATIONS = 10**10
"""The most steps of arithmetic that all the draws together may take, by a rough estimate."""
_DIGITS = 12
"""Values are rounded to this many places after their first digit, so that equal holds tie."""


def values_after_draws(
    game: Game, hand: HandToPlay, holds: list[Hold], draws: int, objective: LevelObjective | None
) -> list[HoldValue]:
    """Returns the value of each hold at the first of several draws, with best play at the rest.

    `objective` gives a final hand's payout or score. Without one, a final hand is worth its equity
    against the hand's opponent, or else against a random hand.
    """
    size = len(hand.cards)
    # A `DealSpace` is all the ways to deal some unknown cards, which it calls slots.
    opponent = DealSpace(game, Spot(players=(hand.opponent or random_player(size),)))
    _refuse_long_job(game, size, opponent_unknowns=opponent.slot_count, draws=draws)

    if objective:
        final_values = _payouts_or_scores(game, size, objective)
    else:
        final_values = _equities_against(game, size, opponent)
    # If the lowest value is the best, the values are negated, so that the greatest always is.
    sign = -1 if objective and objective.lowest_is_best else 1
    faces = list(game.deck.copies)  # `copies` has a key for each distinct card.
    values = sign * final_values.reshape([len(faces)] * size)

    # Each pass goes back one draw. The first draw is left out, since `holds` are its choices.
    for _ in with_progress(range(draws - 1), "finding each hand's best hold", step=1):
        values = _with_best_hold(values, first_axis=0, discards=discard_limit(game, size))
    means = [sign * _mean_after_hold(values, faces, hand, hold) for hold in holds]
    return [HoldValue(_without_rounding_error(mean)) for mean in means]


def _refuse_long_job(game: Game, size: int, opponent_unknowns: int, draws: int) -> None:
    """Refuses a job whose arrays would be too large, or whose draws would take too long."""
    face_count = len(game.deck.copies)
    rolls = face_count ** max(size, opponent_unknowns)
    # Each card of a hold is one of the faces, or is replaced: hence the `+ 1`.
    operations = draws * size * (face_count + 1) ** size
    if rolls > _MAX_ROLLS or operations > _MAX_OPERATIONS:
        raise InputError(
            f"{counted(draws, 'draw')} from {rolls:,} hands would take too long; expected at most"
            f" {_MAX_ROLLS:,} hands, and fewer {option('draws')} if they are nearly so many"
        )


def _payouts_or_scores(game: Game, size: int, objective: LevelObjective) -> Array:
    """Returns what the objective gives for each final hand, in the order of `_every_roll`."""
    # A strength is a hand's number in the order of all hands, and a level is its category or score.
    # `levels.values` lists the levels, and `levels.indexes` has each strength's index in that list.
    [strengths], levels = score_columns(game, [_every_roll(game, size)])
    value_by_level = np.array([objective.value_of_level(level) for level in levels.values], float)
    return value_by_level[levels.indexes[strengths]]


def _equities_against(game: Game, size: int, opponent: DealSpace) -> Array:
    """Returns the equity of each final hand, in the order of `_every_roll`.

    `opponent` has one hand, whose unknown cards are rolled just once.
    """
    [cards] = opponent.hands
    # A `DealSpace` writes its unknown card number `n` as `~n`. One may be in a hand twice.
    unknown_numbers = [~card for card in cards if card < 0]
    rolled_cards = _every_roll(game, opponent.slot_count)[unknown_numbers]
    opposing_hands = with_slots_filled(cards, rolled_cards)  # A column for each possible hand.
    # A strength is a hand's number in the order of all hands, from the weakest.
    (ours, theirs), levels = score_columns(game, [_every_roll(game, size), opposing_hands])
    strength_count = len(levels.indexes)

    chance_by_strength = np.bincount(theirs, minlength=strength_count) / len(theirs)
    # A hand wins against every weaker strength, and takes half the pot against its own.
    equity_by_strength = chance_by_strength.cumsum() - chance_by_strength / 2
    return np.take(equity_by_strength, ours)


def _every_roll(game: Game, size: int) -> Array:
    """Returns an array with a column for each way to roll `size` cards.

    The last card changes fastest, so the columns' values can be reshaped to an axis for each card.
    """
    faces = np.array(list(game.deck.copies), np.uint8)
    face_indexes = np.indices([len(faces)] * size, np.uint8)
    return faces[face_indexes.reshape(size, len(faces) ** size)]


def _with_best_hold(values: Array, first_axis: int, discards: int) -> Array:
    """Returns each hand's value one draw earlier, given the `values` of hands after that draw.

    Up to `discards` of the cards from `first_axis` on may be replaced. The card on that axis is
    either kept or replaced, and the later cards are decided by recursion.
    """
    if first_axis == values.ndim or discards == 0:
        return values
    rolled_again = values.mean(axis=first_axis, keepdims=True)
    if_replaced = _with_best_hold(rolled_again, first_axis + 1, discards - 1)
    if_kept = _with_best_hold(values, first_axis + 1, discards)
    best: Array = np.maximum(if_kept, if_replaced)
    return best


def _mean_after_hold(values: Array, faces: list[int], hand: HandToPlay, hold: Hold) -> float:
    """Returns the mean value of the hands that a hold may become."""
    any_face = slice(None)
    index = tuple(
        faces.index(card) if place in hold.places else any_face
        for place, card in enumerate(hand.cards)
    )
    return float(values[index].mean())


def _without_rounding_error(value: float) -> float:
    """Returns a value without its last few digits, so that holds of equal worth tie exactly."""
    # Adding zero turns -0.0 into 0.0.
    return float(f"{value:.{_DIGITS}e}") + 0.0
