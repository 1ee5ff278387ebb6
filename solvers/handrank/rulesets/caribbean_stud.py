"""The player sees one of the dealer's cards, and then folds or raises twice the ante."""

from handrank.rulesets.draw import Draw
from handrank.rulesets.jacks_or_better import ROYAL


class CaribbeanStud(Draw):
    """Five cards against a dealer, who needs ace-king to qualify."""

    ladder = (*Draw.ladder, ROYAL)
    betting, dealer_needs, dealer_shows = "dealer", "AK", 1
    raise_size, raise_pays = 2, (100, 50, 20, 7, 5, 4, 3, 2)
    players = 1
    example = "Player: 9c 9d Ks 7h 3c\nDealer: Ad ? ? ? ?"
