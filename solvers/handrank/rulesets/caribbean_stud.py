"""Caribbean Stud: a casino game of five cards each, against a dealer, with no draw.

The player sees one of the dealer's cards, and then folds or raises twice the ante.
"""

from handrank.rules.categories import ROYAL_FLUSH
from handrank.rulesets.draw import Draw


class CaribbeanStud(Draw):
    """Caribbean Stud: five cards against a dealer, who needs ace-king."""

    ladder = (*Draw.ladder, ROYAL_FLUSH)
    betting = "dealer"
    dealer_needs = "AK"
    dealer_shows = 1
    raise_size = 2
    raise_pays = (100, 50, 20, 7, 5, 4, 3, 2)  # From a royal flush down to two pair.
    players = 1
    example = "Player: 9c 9d Ks 7h 3c\nDealer: Ad ? ? ? ?"
