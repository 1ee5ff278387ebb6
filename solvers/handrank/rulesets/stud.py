"""Seven-card stud: each player has seven cards, and there is no board.

A seat is given as the cards that are known, and the rest of its seven are dealt.
"""

from collections.abc import Sequence

from handrank.rulesets.draw import Draw


class Stud(Draw):
    """Seven-card stud: the best five of a player's seven cards."""

    hole: Sequence[int] = range(7, 0, -1)  # Seven are dealt, and any fewer may be given.
    deals_up = True
    example = "Hero: As Ad 9s\nVillain: Kh Qh Jh\ndead: Ac 4h"
    _other_names = "7stud sevencardstud 7cardstud"
