"""The sets of a hand's cards that a rule lets play: in Omaha, two of a seat and three of a
board."""

from math import comb
from typing import NamedTuple

from handrank.rules.faults import fault, running_plugin
from handrank.rules.game import Game, cached_in_game
from handrank.rules.structure import Places


class Choices(NamedTuple):
    sets: list[Places]
    """Each set, as indexes into the hand's own cards followed by the board."""
    from_hand: list[int]
    """How many of the hand's own cards a set may use: `[2]` in Omaha."""
    symmetric: bool
    """Whether the order of the hand's own cards makes no difference, nor that of the board."""
    full: bool
    """Whether every set has `Game.size` cards."""


@cached_in_game()
def choices_in(game: Game, own: int, board: int) -> Choices:
    """Returns the choices of a hand with `own` cards and a board of `board` cards."""
    places = tuple(range(own + board))
    with running_plugin(game.ruleset._defined_at, "while choosing cards"):
        sets = list(dict.fromkeys(map(tuple, game.choices(places[:own], places[own:]))))
    if not sets or not all(0 < len(s) == len(set(s) & set(places)) <= game.size for s in sets):
        raise fault(
            game.ruleset,
            f"given a hand of {own} and a board of {board}, choices gave {sets!s:.60}; expected"
            f" tuples of 1 to {game.size} of those places",
        )
    kinds = {(used := sum(place < own for place in each), len(each) - used) for each in sets}
    return Choices(
        sets,
        from_hand=sorted({used for used, _ in kinds}),
        symmetric=len(set(map(frozenset, sets)))
        == sum(comb(own, a) * comb(board, b) for a, b in kinds),
        full=all(len(each) == game.size for each in sets),
    )


def fewest_on_board(game: Game, own: int) -> int:
    """Returns how many cards the board must have before a seat can be judged."""
    if game.plays_any or not game.board:
        return 0
    sets, _, symmetric, _ = choices_in(game, own, game.board)
    return min(sum(place >= own for place in each) for each in sets) if symmetric else game.board


def plays_part(game: Game) -> bool:
    """Whether a hand may play fewer than `size` cards, as in badugi."""
    return not (game.plays_any or choices_in(game, game.dealt_size, game.board).full)
