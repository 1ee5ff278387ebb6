"""`joker` counts the jokers. Both are written Jk."""

from handrank import Joker


class TwoJokers(Joker):
    """Five-card draw with 54 cards."""

    joker = 2
    example = "Ann: Jk Jk 9h 9s ?\nBo: Ah Qh 8h 3h ?"
