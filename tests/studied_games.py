"""Games with a board that the tests of `study`, `narrow` and `flops` share."""

import handrank
import support
from handrank import registry

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


class Shoe(handrank.Holdem):
    ranks, decks = "TJQKA", 2
    ladder = (*handrank.Holdem.ladder, handrank.FIVE_OF_A_KIND)


class Pineapple(handrank.Holdem):
    hole = (3,)


class NoTables(handrank.Holdem):
    """Its rule reads both the order and the suits, so it runs as plain Python."""

    ordered = True

    def tiebreak(self, shape):
        return shape.dealt + shape.suits


def game_named(name):
    return registry.find(getattr(support, name, None) or globals().get(name) or name)
