"""The sets of a hand's cards that a rule lets play, and what shortcuts may assume of them."""

from math import comb
from typing import NamedTuple

from handrank.rules.faults import fault, running_plugin
from handrank.rules.game import Game, cached_in_game
from handrank.rules.structure import Places


class Choices(NamedTuple):
    sets: list[Places]
    """Places in a hand's own cards, followed by the board."""
    from_hand: list[int]
    """The numbers of its own cards that they use."""
    symmetric: bool
    """Whether the hand's own cards are all treated alike, and so are the board's."""
    full: bool
    """Whether every set has `Game.size` cards."""


@cached_in_game()
def choices_in(game: Game, own: int, board: int) -> Choices:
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
    """How much of the board must be out for a seat to be judged."""
    if game.plays_any or not game.board:
        return 0
    sets, _, symmetric, _ = choices_in(game, own, game.board)
    return min(sum(place >= own for place in each) for each in sets) if symmetric else game.board


def plays_part(game: Game) -> bool:
    """Whether a hand may play fewer than `size` cards. Then a choice may fit no category."""
    return not (game.plays_any or choices_in(game, game.dealt_size, game.board).full)
