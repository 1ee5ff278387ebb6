"""The sets of a hand's cards that a rule lets play, and what shortcuts may assume of them."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

from handrank.rules.faults import fault, running_plugin
from handrank.rules.ruleset import Places, Ruleset


class Choices(NamedTuple):
    sets: list[Places]
    """Places in a hand's own cards, followed by the board."""
    from_hand: list[int]
    """The numbers of its own cards that they use."""
    symmetric: bool
    """Whether the hand's own cards are all treated alike, and so are the board's."""
    full: bool
    """Whether every set has `Ruleset.size` cards."""


@lru_cache(maxsize=256)
def choices_in(ruleset: Ruleset, own: int, board: int) -> Choices:
    places = tuple(range(own + board))
    with running_plugin(ruleset._defined_at, "while choosing cards"):
        sets = list(dict.fromkeys(map(tuple, ruleset.choices(places[:own], places[own:]))))
    if not sets or not all(0 < len(s) == len(set(s) & set(places)) <= ruleset.size for s in sets):
        raise fault(
            ruleset,
            f"given a hand of {own} and a board of {board}, choices gave {sets!s:.60}; expected"
            f" tuples of 1 to {ruleset.size} of those places",
        )
    kinds = {(used := sum(place < own for place in each), len(each) - used) for each in sets}
    return Choices(
        sets,
        from_hand=sorted({used for used, _ in kinds}),
        symmetric=len(set(map(frozenset, sets)))
        == sum(comb(own, a) * comb(board, b) for a, b in kinds),
        full=all(len(each) == ruleset.size for each in sets),
    )


def fewest_on_board(ruleset: Ruleset, own: int) -> int:
    """How much of the board must be out for a seat to be judged."""
    if ruleset.plays_any or not ruleset.board:
        return 0
    sets, _, symmetric, _ = choices_in(ruleset, own, ruleset.board)
    return min(sum(place >= own for place in each) for each in sets) if symmetric else ruleset.board


def plays_part(ruleset: Ruleset) -> bool:
    """Whether a hand may play fewer than `size` cards. Then a choice may fit no category."""
    return not (ruleset.plays_any or choices_in(ruleset, ruleset.dealt_size, ruleset.board).full)
