"""`allows` is asked about each way to play the wild cards. `shape.wilds` has their values."""

from handrank import Joker, Shape

ACE = 14


class TheBug(Joker):
    """Draw with a joker that is an ace, unless it completes a straight or a flush."""

    def allows(self, shape: Shape) -> bool:
        return shape.wilds == (ACE,) or shape.straight or shape.flush
