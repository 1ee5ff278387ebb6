"""The second half has a size and choices of its own: one card, of the two hole cards."""

from handrank import Category, Holdem, Ruleset


class SpadeInTheHole(Ruleset):
    size = 1
    ladder = (Category("spade", lambda shape: shape.suits == "s", "{one[0]} of spades"),)

    def choices(self, hand, board):
        return zip(hand)


class HighChicago(Holdem):
    """Hold'em, with half the pot for the highest spade that a player was dealt."""

    split_with = SpadeInTheHole
