"""What a seat's own cards make of the board. A pair that lies on the board is not counted."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Cards
from handrank.engine.breakdown_sums import filled
from handrank.engine.strengths import scored
from handrank.lookup.multisets import Array
from handrank.rules.choices import can_be_judged
from handrank.rules.evaluator import best_play, rung, straight_matters
from handrank.rules.faults import RuleError
from handrank.rules.game import Game, by_ladder, kept_in_game
from handrank.rules.hand import Hand, shape_in, strength_of
from handrank.rules.shape import HiddenFactError, Shape, shape_of
from handrank.rules.wilds import natural_values


class Made(NamedTuple):
    """Each array has an item for each hand."""

    rung: Array
    groups: Array
    """The sizes of its groups, as digits: 0 for none, 2 for a pair, 22 for two pair. It is -1 for a
    straight or a flush, if the game has those."""
    rank: Array
    """The value of its first group."""


class Runs(NamedTuple):
    """Whether being such a hand changes a category."""

    straights: bool
    flushes: bool


@kept_in_game
def by_shapes(game: Game) -> Game:
    """Returns the game in a form where hands of one strength have the same ranks."""
    if game.scoring or not game.ruleset._states("tiebreak"):
        return by_ladder(game)
    return replace(game, second_half=None, tiebreak=lambda shape: shape.ranks)


@kept_in_game
def runs_in(game: Game) -> Runs:
    """Asks the rule about some hands of different ranks."""
    deck, size, found = game.deck, game.size, [False, False]
    ranks = [label for label in deck.ranks if deck.codes[label + deck.suits[0]] not in deck.wild]
    for labels in (ranks[start : start + size] for start in range(len(ranks) - size + 1)):
        suited = [deck.codes[label + deck.suits[0]] for label in labels]
        mixed = [deck.codes[labels[0] + deck.suits[-1]], *suited[1:]]
        with suppress(RuleError):
            ((high, _), _), ((low, _), shape) = best_play(game, suited), best_play(game, mixed)
            found = [found[0] or straight_matters(game, shape), found[1] or high != low]
    return Runs(*found)


def made_by(game: Game, hands: Array, board: Cards) -> Made:
    """`game` must be from `by_shapes`. Each column of `hands` is a seat."""
    whole = np.vstack([hands, filled(board, hands[:0])])
    [strengths], _ = scored(game, [whole], len(board))
    _, firsts, which = np.unique(strengths, return_index=True, return_inverse=True)
    alone = Hand(game, board, len(board)) if _plays_alone(game, board) else None
    typical = (Hand(game, cards, len(board)) for cards in whole[:, firsts].T.tolist())
    found = [(0, 0, 0) if hand == alone else _made(game, hand, board) for hand in typical]
    return Made(*np.array(found).reshape(-1, len(Made._fields))[which].T)


def _plays_alone(game: Game, board: Cards) -> bool:
    return game.plays_any and can_be_judged(game, 0, len(board))


def _made(game: Game, hand: Hand, board: Cards) -> tuple[int, int, int]:
    shape, (whole_rung, _), runs = shape_in(hand), strength_of(hand), runs_in(game)
    if (runs.straights and shape.straight) or (runs.flushes and shape.flush):
        return whole_rung, -1, 0
    shared = natural_values(game.deck, game.deck.symbols_of(board))
    # A full house needs the board's pair, and is the seat's all the same.
    is_full = shape.groups[-1] > 1
    sizes = {
        it: n for it in shape.ranks if (n := shape.ranks.count(it)) > shared.count(it) or is_full
    }
    values = [value for value in dict.fromkeys(shape.ranks) for _ in range(sizes.get(value, 1))]
    own = shape_of(values, False, None, None)
    groups = int("0" + "".join(str(size) for size in own.groups if size > 1))
    return whole_rung if len(values) == len(shape.ranks) else _rung(game, own), groups, own.ranks[0]


def _rung(game: Game, shortened: Shape) -> int:
    """A rule need not provide for fewer cards than it judges."""
    shortened.straight = False
    with suppress(HiddenFactError, RuleError):
        return max(rung(game, shortened), 0)
    return 0
