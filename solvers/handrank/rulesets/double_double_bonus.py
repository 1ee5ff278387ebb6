"""Double Double Bonus video poker, in which four of a kind pays by its rank and its kicker.

Each row of the paytable is a category, and the ladder is in the order of the payouts.
"""

from handrank.rules.categories import QUADS, ROYAL_FLUSH, STRAIGHT_FLUSH, Category
from handrank.rules.shape import Shape
from handrank.rulesets.jacks_or_better import JacksOrBetter

ACE = "A"
LOW = "234"
UP_TO_FULL_HOUSE = JacksOrBetter.ladder[: JacksOrBetter.ladder.index(QUADS)]


def fours(name: str, ranks: str, kickers: str | None = None) -> Category:
    """Returns the category for four of a kind in one of `ranks`, with one of `kickers` if given."""

    def fits(shape: Shape) -> bool:
        if not QUADS.fits(shape):
            return False
        faces = shape.faces.upper()  # The ranks' letters, with the kicker last: `AAAA3`.
        has_kicker = kickers is None or faces[-1] in kickers
        return faces[0] in ranks and has_kicker

    return Category(name, fits)


class DoubleDoubleBonus(JacksOrBetter):
    """Video poker with bonuses for four aces, and four twos, threes or fours."""

    ladder = (
        *UP_TO_FULL_HOUSE,
        STRAIGHT_FLUSH,
        QUADS,
        fours("four 2s to 4s", LOW),
        fours("four aces", ACE),
        fours("four 2s to 4s with A to 4", LOW, kickers=ACE + LOW),
        fours("four aces with 2 to 4", ACE, kickers=LOW),
        ROYAL_FLUSH,
    )
    pays = (800, 400, 160, 160, 80, 50, 50, 9, 6, 4, 3, 1, 1)  # From the ladder's top down.
    example = "Ah Ac As Ad 3c"
    _other_names = "ddb"
