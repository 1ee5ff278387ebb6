"""This module finds the *made hand* of each combo: what its own cards make of the board so far.

Players don't count a pair that lies on the board, since everyone has it. On `K K 7`:

    hole cards   at a showdown     made hand
    2 2          two pair          a pair of twos
    A 7          two pair          a pair of sevens
    A K          three of a kind   three kings
    7 7          a full house      a full house
    A Q          a pair            nothing

To judge such a hand, each *group* (cards of one rank) that is wholly the board's is cut down to one
card, and the rule is asked about what is left. So `K K 2 2 7` is judged as `2 2 K 7`.

A *rung* is a category's number, from 0 for the weakest. A `Shape` is what a rule sees of a hand:
its `ranks`, those of the largest group first; its `groups`' sizes; and any straight or flush.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from handrank.engine.strengths import score_columns
from handrank.lookup.multisets import Array
from handrank.rules.choices import can_be_judged
from handrank.rules.evaluator import best_play, rung, straight_matters
from handrank.rules.faults import RuleError
from handrank.rules.game import Game, kept_in_game, without_points
from handrank.rules.hand import Hand, best_shape_of, strength_of
from handrank.rules.shape import HiddenFactError, Shape, shape_of
from handrank.rules.wilds import natural_values
from handrank.studying.combos import CombosOnBoards, distinct

# The kinds of made hand. They mean the same in every game, whatever its categories are called.
UNPAIRED = 0
LONE_PAIR = 1
LONE_TRIPS = 2
OTHER_MADE_HAND = 3
"""Two groups, four or more of a kind, or a straight or a flush in a game that has those."""

_KIND_BY_GROUPS = {(): UNPAIRED, (2,): LONE_PAIR, (3,): LONE_TRIPS}


class MadeHands(NamedTuple):
    """The made hands of some combos. Each array has an item for each combo."""

    rungs: Array
    """The made hand's category, as a number from 0 for the weakest."""
    kinds: Array
    """`UNPAIRED`, `LONE_PAIR`, `LONE_TRIPS` or `OTHER_MADE_HAND`."""
    ranks: Array
    """For a lone pair or lone trips, the value of its rank, such as 13 for kings."""


class _MadeHand(NamedTuple):
    """One item from each array of `MadeHands`."""

    rung: int
    kind: int
    rank: int = 0


class StraightsAndFlushes(NamedTuple):
    """Whether a game's rule takes any notice of straights, and of flushes."""

    has_straights: bool
    has_flushes: bool


def made_hands(game: Game, dealt: CombosOnBoards) -> MadeHands:
    """Returns the made hand of each combo. `game` must be from `with_plain_tiebreak`.

    In such a game, hands of equal strength have the same ranks. So on boards of one *kind*, they
    have the same made hand, and only one of them is looked at in Python.
    """
    board_size = len(dealt.boards)
    hands = dealt.hands()
    [strengths], _ = score_columns(game, [hands], board_size)
    kind_of_combo = _kinds_of_boards(game, dealt.boards).take(dealt.board_of_combo)
    strength_examples, strength_numbers = distinct(strengths)
    examples, example_of_combo = distinct(kind_of_combo * len(strength_examples) + strength_numbers)

    board_can_play = _is_a_hand_by_itself(game, board_size)
    rows = []
    for cards in hands[:, examples].T.tolist():
        hand = Hand(game, cards, board_size)
        board = cards[-board_size:]
        if board_can_play and hand == Hand(game, board, board_size):
            rows.append(_MadeHand(rung=0, kind=UNPAIRED))  # It plays the board, so it made nothing.
        else:
            rows.append(_made_hand(game, hand, board))

    by_example = np.array(rows, np.int16).reshape(-1, len(_MadeHand._fields))
    rungs, kinds, ranks = by_example.T.take(example_of_combo, axis=1)
    return MadeHands(rungs, kinds, ranks)


def _is_a_hand_by_itself(game: Game, board_size: int) -> bool:
    """Whether a board can play alone, as a full one can in hold'em. In Omaha none can."""
    return game.plays_any and can_be_judged(game, 0, board_size)


def _kinds_of_boards(game: Game, boards: Array) -> Array:
    """Numbers each column of `boards` by all that a made hand depends on, besides its strength.

    That is the board's own groups, such as the kings of `K K 7`; and if the board can play alone,
    its strength.
    """
    board_can_play = _is_a_hand_by_itself(game, len(boards))
    number_of_kind: dict[object, int] = {}
    numbers = []
    for board in boards.T.tolist():
        values = natural_values(game.deck, game.deck.symbols_of(board))
        grouped = tuple(sorted(value for value in values if values.count(value) > 1))
        strength = strength_of(Hand(game, board, len(board))) if board_can_play else None
        numbers.append(number_of_kind.setdefault((grouped, strength), len(number_of_kind)))
    return np.array(numbers)


def _made_hand(game: Game, hand: Hand, board: list[int]) -> _MadeHand:
    """Returns the made hand in a judged hand, which is a combo together with the board."""
    shape = best_shape_of(hand)
    showdown_rung, _ = strength_of(hand)
    has_straights, has_flushes = straights_and_flushes_in(game)
    if (has_straights and shape.straight) or (has_flushes and shape.flush):
        return _MadeHand(showdown_rung, OTHER_MADE_HAND)

    values = _without_groups_of_board(game, shape, board)
    own_shape = shape_of(values, flush=False, dealt=None, wilds=None)
    is_cut_down = len(values) < len(shape.ranks)
    groups = tuple(size for size in own_shape.groups if size > 1)
    return _MadeHand(
        rung=_rung_of_cut_down_hand(game, own_shape) if is_cut_down else showdown_rung,
        kind=_KIND_BY_GROUPS.get(groups, OTHER_MADE_HAND),
        rank=own_shape.ranks[0],
    )


def _without_groups_of_board(game: Game, shape: Shape, board: list[int]) -> list[int]:
    """Returns the values of a hand's cards, with just one of each group that is all the board's."""
    # With no single card, as in a full house, the hand counts whole even with the board's pair.
    if min(shape.groups) > 1:
        return list(shape.ranks)
    on_board = natural_values(game.deck, game.deck.symbols_of(board))
    values = []
    for value, size in Counter(shape.ranks).items():
        uses_own_card = size > on_board.count(value)
        values += [value] * size if uses_own_card else [value]
    return values


def _rung_of_cut_down_hand(game: Game, shape: Shape) -> int:
    """Returns the rung of a hand that has lost the board's groups, and so has too few cards.

    Returns 0 if the rule can't judge so few: it fails, or finds no category and gives -1.
    """
    shape.straight = False  # Four ranks in a row would look like one.
    try:
        return max(rung(game, shape), 0)
    except (HiddenFactError, RuleError):
        return 0


@kept_in_game
def with_plain_tiebreak(game: Game) -> Game:
    """Returns the game without points, and with ties broken by all the ranks, as in hold'em.

    A rule's own tiebreak might ignore some cards, and `made_hands` must tell those hands apart.
    """
    # The default tiebreak is already by all the ranks, and so is the one that replaces points.
    if game.scoring or not game.ruleset._states("tiebreak"):
        return without_points(game)
    return replace(game, second_half=None, tiebreak=lambda shape: shape.ranks)


@kept_in_game
def straights_and_flushes_in(game: Game) -> StraightsAndFlushes:
    """Finds whether straights and flushes count in a game, by asking its rule about each straight.

    Straights count if some run of ranks would be judged otherwise, were it not called a straight.
    Flushes count if some straight is in another category when it is suited than when it is not.
    """
    deck = game.deck
    suit = deck.suits[0]
    other_suit = deck.suits[-1]
    natural_ranks = [rank for rank in deck.ranks if deck.codes[rank + suit] not in deck.wild]

    has_straights = False
    has_flushes = False
    for start in range(len(natural_ranks) - game.size + 1):
        ranks = natural_ranks[start : start + game.size]
        suited = [deck.codes[rank + suit] for rank in ranks]
        offsuit = [deck.codes[ranks[0] + other_suit], *suited[1:]]
        with suppress(RuleError):  # A rule need not provide for a hand that its game never has.
            (suited_rung, _), _ = best_play(game, suited)
            (offsuit_rung, _), offsuit_shape = best_play(game, offsuit)
            has_straights = has_straights or straight_matters(game, offsuit_shape)
            has_flushes = has_flushes or suited_rung != offsuit_rung
    return StraightsAndFlushes(has_straights, has_flushes)
