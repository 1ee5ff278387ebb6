from handrank import (
    FIVE_OF_A_KIND,
    FULL_HOUSE,
    QUADS,
    STRAIGHT,
    Category,
    Points,
    Ruleset,
)

FIXED = {"straight": 30, "five of a kind": 50}


def box(shape):
    if shape.category == "four of a kind":
        return 4 * shape.ranks[0]
    return sum(shape.ranks) if shape.category == "full house" else FIXED.get(shape.category, 0)


class Yacht(Ruleset):
    """One turn of Yacht, with only the boxes for combinations left."""

    ranks, suits = "123456", ""
    ladder = (Category("nothing", lambda shape: True), FULL_HOUSE, QUADS, STRAIGHT, FIVE_OF_A_KIND)
    points = (Points("box", box),)
    example = "Ann: 666??\nBo: 22333"
