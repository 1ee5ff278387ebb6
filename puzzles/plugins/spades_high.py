"""A tiebreak by suit. `suits` has a letter for each of `ranks`, so the deciding card is first."""

from handrank import Shape, Threecard


class SpadesHigh(Threecard):
    """Three Card Poker with no ties: spades, hearts, diamonds, clubs."""

    def tiebreak(self, shape: Shape) -> tuple[int, ...]:
        return (*shape.ranks, *map("cdhs".index, shape.suits))
