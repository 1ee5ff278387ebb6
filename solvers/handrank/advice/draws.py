"""Several draws from a deck that never runs out, with the best hold at each.

An array has an axis for each card of the hand. It starts as what each final hand is worth, and then
goes back one draw at a time.
"""

import numpy as np

from handrank.advice.hold_values import HoldValue, Payout, Score
from handrank.advice.holds import Hold
from handrank.deals import UNKNOWN, HandToPlay, Player, Spot
from handrank.engine.breakdown_sums import filled
from handrank.engine.deal_space import DealSpace
from handrank.engine.strengths import scored
from handrank.errors import InputError, counted
from handrank.feedback import option, with_progress
from handrank.lookup.multisets import Array
from handrank.rules.game import Game, discard_limit

MAX_HANDS, MAX_STEPS = 11_000_000, 10**10
_DIGITS = 12
"""Rounding to so many makes equal holds come out equal."""


def values_after(
    game: Game, holding: HandToPlay, holds: list[Hold], draws: int, worth: Payout | Score | None
) -> list[HoldValue]:
    """With no `worth`, a hand is worth its equity against the opponent, or a random hand."""
    faces, size = list(game.deck.copies), len(holding.cards)
    rival = DealSpace(game, Spot((holding.opponent or Player("", (UNKNOWN,) * size),)))
    hands, steps = len(faces) ** max(size, rival.slots), draws * size * (len(faces) + 1) ** size
    if hands > MAX_HANDS or steps > MAX_STEPS:
        raise InputError(
            f"{counted(draws, 'draw')} from {hands:,} hands would take too long; expected at most"
            f" {MAX_HANDS:,} hands, and fewer {option('draws')} if they are nearly so many"
        )
    sign = worth.sign if worth else 1
    values = sign * _final_worths(game, size, rival, worth).reshape([len(faces)] * size)
    for _ in with_progress(range(draws - 1), "finding each hand's best hold", 1):
        values = _with_best_hold(values, 0, discard_limit(game, size))
    means = (
        values[*(slice(None) if it == UNKNOWN else faces.index(int(it)) for it in hand)].mean()
        for hand in (hold.table.players[0].cards for hold in holds)
    )
    return [HoldValue(float(f"{sign * mean:.{_DIGITS}e}") + 0.0) for mean in means]


def _final_worths(game: Game, size: int, rival: DealSpace, worth: Payout | Score | None) -> Array:
    finals = _every_roll(game, size)
    if worth:
        [strengths], levels = scored(game, [finals])
        return np.array(list(map(worth.of, levels.values)), float)[levels.indexes[strengths]]
    [hand], rolls = rival.hands, _every_roll(game, rival.slots)
    rivals = filled(hand, rolls[[~card for card in hand if card < 0]])
    (ours, theirs), levels = scored(game, [finals, rivals])
    chances = np.bincount(theirs, minlength=len(levels.indexes)) / len(theirs)
    return np.take(chances.cumsum() - chances / 2, ours)


def _every_roll(game: Game, size: int) -> Array:
    faces = np.array(list(game.deck.copies), np.uint8)
    return faces[np.indices([len(faces)] * size, np.uint8).reshape(size, len(faces) ** size)]


def _with_best_hold(values: Array, card: int, discards: int) -> Array:
    """Returns each hand's value, if up to so many of its cards from `card` on may be replaced."""
    if card == values.ndim or not discards:
        return values
    replaced = _with_best_hold(values.mean(card, keepdims=True), card + 1, discards - 1)
    best: Array = np.maximum(_with_best_hold(values, card + 1, discards), replaced)
    return best
