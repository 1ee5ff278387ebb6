from handrank import Points, Ruleset


def best_suit(shape):
    return max(sum(11 if rank == 14 else min(rank, 10) for rank in suit) for suit in shape.by_suit)


class ThirtyOne(Ruleset):
    """Thirty-one: the cards of one suit add up, and three of a kind is 30."""

    size, fewest = 3, 2
    points = (Points("total", lambda shape: 30 if shape.groups == (3,) else best_suit(shape)),)
    example = "Ann: As Ks ?\nBo: 9h 8h 7h"
