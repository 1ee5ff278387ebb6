"""With several decks a card can come twice, so a flush may hold a pair, or three of a kind."""

from handrank import Category, Threecard

SUITED_TRIPS = Category("suited trips", lambda shape: shape.flush and shape.groups == (3,))


class TwentyOnePlusThree(Threecard):
    """Blackjack's 21+3 side bet: three cards from a six-deck shoe."""

    decks = 6
    ladder = (*Threecard.ladder, SUITED_TRIPS)
    bonus, pays = (5, 5, 4, 1), (100, 40, 30, 10, 5)
    example = "Ann: Ah Ah ?\nBo: 9c Td Js"
