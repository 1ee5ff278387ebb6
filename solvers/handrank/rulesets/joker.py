"""Five-card draw with one joker.

The joker is fully wild. It is not a "bug", which can only be an ace or complete a draw.
"""

from handrank.rules.categories import FIVE_OF_A_KIND
from handrank.rulesets.draw import Draw


class Joker(Draw):
    """Five-card draw with a 53rd card, Jk, which is wild."""

    joker = True
    ladder = (*Draw.ladder, FIVE_OF_A_KIND)
    example = "Ann: Kc Kd 9h 9s Jk\nBo: Ah Qh 8h 3h ?"
