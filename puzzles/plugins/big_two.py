"""The rule reads suits only for straights and flushes, so only those cost extra questions."""

from handrank import Draw, Shape

SUITS_LOW_TO_HIGH = "dchs"


class BigTwo(Draw):
    """Big Two's five-card hands: twos are highest, and suits break ties."""

    ranks = "3456789TJQKA2"

    def tiebreak(self, shape: Shape) -> tuple[int, ...]:
        if not (shape.straight or shape.flush):
            return shape.ranks
        suit = SUITS_LOW_TO_HIGH.index(shape.suits[0])
        # A straight goes by its top card. A flush goes by its suit first.
        return (shape.ranks[0], suit) if shape.straight else (suit, *shape.ranks)
