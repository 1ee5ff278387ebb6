"""What a rule is shown of a hand.

A rule never gets the cards, only their `Shape`. Shortcuts (the memo, the tables) ask it about
*blind* shapes, which know only ranks and "is it a flush". If it answers, that answer holds for
every hand of that shape. If it asks for more, `BlindShapeError` tells the shortcut to stand aside.
"""

from collections.abc import Sequence


class BlindShapeError(BaseException):
    """A rule asked a blind shape for the cards. No `except Exception` in a rule can hide it."""


class Shape:
    """The facts about one way to play exactly `Ruleset.size` cards.

    ranks: their values, larger groups first and then higher first: `(6, 6, 14, 9, 2)`.
    groups: how many there are of each rank, in the same order: `(2, 1, 1, 1)`.
    straight, flush: whether the ranks are consecutive; whether the suits are all the same.
    """

    __slots__ = ("_dealt", "flush", "groups", "ranks", "straight")

    def __init__(
        self,
        ranks: tuple[int, ...],
        groups: tuple[int, ...],
        straight: bool,
        flush: bool,
        dealt: str | None,
    ) -> None:
        self.ranks = ranks
        self.groups = groups
        self.straight = straight
        self.flush = flush
        self._dealt = dealt

    @property
    def dealt(self) -> str:
        """The ranks' letters in the order dealt, with wild cards as themselves: `KTJJT`."""
        if self._dealt is None:
            raise BlindShapeError
        return self._dealt


def shape_of(values: Sequence[int], flush: bool, dealt: str | None) -> Shape:
    """The shape of cards with these values; blind if `dealt` is None."""
    ranks = sorted(values, reverse=True)
    groups = sorted(map(values.count, set(values)), reverse=True)
    ranks.sort(key=values.count, reverse=True)
    straight = groups[0] == 1 and ranks[0] - ranks[-1] == len(ranks) - 1
    return Shape(tuple(ranks), tuple(groups), straight, flush, dealt)


def showing(shape: Shape, dealt: str | None) -> Shape:
    """The same shape for one particular hand, or blind if `dealt` is None."""
    return Shape(shape.ranks, shape.groups, shape.straight, shape.flush, dealt)
