"""A new category. `by_suit` has the ranks in each suit, the longest suit first."""

from handrank import Category, Draw

FOUR_FLUSH = Category("four-flush", lambda shape: len(shape.by_suit[0]) == 4)


class FourFlush(Draw):
    """Five-card draw in which four cards of a suit beat a pair."""

    ladder = (*Draw.ladder[:2], FOUR_FLUSH, *Draw.ladder[2:])
    example = "Ann: Ah Ad Kc 7s 2d\nBo: 9h 8h 5h 3h ?"
