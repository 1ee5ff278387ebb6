"""Omaha: like hold'em, but a hand must play exactly two hole cards and three of the board.

So one spade in the hand makes no flush, even with four on the board.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

from handrank.rules.ruleset import Places
from handrank.rulesets.draw import Draw


class Omaha(Draw):
    """Omaha: exactly two of four to six hole cards, and three of the board."""

    hole: Sequence[int] = (4, 5, 6)
    board = 5
    example = "Hero: AsKsQdJd\nVillain: 2c7cJh9d\nboard: Ts 8s 3d"
    _other_names = "plo plo4 plo5 plo6 omahahi potlimitomaha"

    def choices(self, hand: Places, board: Places) -> Iterable[Places]:
        """Returns each set of two hole cards and three board cards that may play, as indexes."""
        return (two + three for two in combinations(hand, 2) for three in combinations(board, 3))
