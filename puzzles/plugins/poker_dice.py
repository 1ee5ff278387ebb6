"""A deck without suits never runs out, so its cards act as dice."""

from handrank import FIVE_OF_A_KIND, FLUSH, STRAIGHT_FLUSH, Draw, Ruleset


class PokerDice(Ruleset):
    """Five dice, ranked as poker hands."""

    ranks, suits = "123456", ""
    ladder = (
        *(each for each in Draw.ladder if each not in (FLUSH, STRAIGHT_FLUSH)),
        FIVE_OF_A_KIND,
    )
    example = "Ann: 6662?\nBo: 12345"
