"""The worst poker hand wins, which is 7-5-4-3-2. A-5-4-3-2 is ace high, not a straight."""

from handrank.rulesets.draw import Draw


class DeuceSeven(Draw):
    """Lowball: ace high; straights and flushes count against you."""

    lowest_wins, wheel = True, False
    example = "Ann: 7s 5d 4c 2h ?\nBo: 8c 6d 3s 2c ?"
    _other_names = "27 27td 2to7 tripledraw kansascity"
