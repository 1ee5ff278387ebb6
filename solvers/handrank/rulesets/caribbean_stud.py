"""The player sees one of the dealer's cards, and then folds or raises twice the ante."""

from handrank.rules.categories import ROYAL_FLUSH
from handrank.rulesets.draw import Draw


class CaribbeanStud(Draw):
    """Five cards against a dealer, who needs ace-king to qualify."""

    ladder = (*Draw.ladder, ROYAL_FLUSH)
    betting, dealer_needs, dealer_shows = "dealer", "AK", 1
    raise_size, raise_pays = 2, (100, 50, 20, 7, 5, 4, 3, 2)
    players = 1
    example = "Player: 9c 9d Ks 7h 3c\nDealer: Ad ? ? ? ?"
