"""Deuce-to-seven lowball: five-card draw in which the worst poker hand wins.

The best is 7-5-4-3-2. An ace is always high, so A-5-4-3-2 is ace high, and not a straight.
"""

from handrank.rulesets.draw import Draw


class DeuceSeven(Draw):
    """Lowball: ace high; straights and flushes count against you."""

    lowest_wins = True
    wheel = False
    example = "Ann: 7s 5d 4c 2h ?\nBo: 8c 6d 3s 2c ?"
    _other_names = "27 27td 2to7 tripledraw kansascity"
