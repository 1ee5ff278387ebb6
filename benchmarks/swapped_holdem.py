"""The plugin that is timed beside the built-in game."""

from handrank import FLUSH, STRAIGHT, Holdem


class SwappedHoldem(Holdem):
    """Hold'em in which a straight beats a flush."""

    ladder = (*Holdem.ladder[:4], FLUSH, STRAIGHT, *Holdem.ladder[6:])
