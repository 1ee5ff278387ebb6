"""Give the cards that are known; the rest of each seat's seven are dealt."""

from collections.abc import Sequence

from handrank.rulesets.draw import Draw


class Stud(Draw):
    """Seven-card stud: the best five of a seat's seven."""

    hole: Sequence[int] = range(7, 0, -1)
    deals_up = True
    example = "Hero: As Ad 9s\nVillain: Kh Qh Jh\ndead: Ac 4h"
    _other_names = "7stud sevencardstud 7cardstud"
