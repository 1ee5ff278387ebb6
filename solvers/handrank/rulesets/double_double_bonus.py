"""Four of a kind pays by its rank and its kicker. The ladder is in the order of the payouts."""

from collections.abc import Container

from handrank.rules.categories import QUADS, ROYAL_FLUSH, STRAIGHT_FLUSH, Category
from handrank.rulesets.jacks_or_better import JacksOrBetter

ACE, LOW, ANY = (14,), (2, 3, 4), range(2, 15)


def fours(name: str, ranks: Container[int], kickers: Container[int] = ANY) -> Category:
    return Category(
        name, lambda it: QUADS.fits(it) and it.ranks[0] in ranks and it.ranks[-1] in kickers
    )


class DoubleDoubleBonus(JacksOrBetter):
    """Video poker with bonuses for four aces, and four twos, threes or fours."""

    ladder = (
        *JacksOrBetter.ladder[: JacksOrBetter.ladder.index(QUADS)],
        STRAIGHT_FLUSH,
        QUADS,
        fours("four 2s to 4s", LOW),
        fours("four aces", ACE),
        fours("four 2s to 4s with A to 4", LOW, ACE + LOW),
        fours("four aces with 2 to 4", ACE, LOW),
        ROYAL_FLUSH,
    )
    pays = (800, 400, 160, 160, 80, 50, 50, 9, 6, 4, 3, 1, 1)
    example = "Ah Ac As Ad 3c"
    _other_names = "ddb"
