"""A suit is any letter. With a fifth, e for eagles, a flush is rarer than a full house."""

from handrank import FIVE_OF_A_KIND, FLUSH, FULL_HOUSE, Draw

SWAPPED = {FLUSH: FULL_HOUSE, FULL_HOUSE: FLUSH}


class FiveSuits(Draw):
    """Five-card draw with 65 cards."""

    suits = "cdhse"
    ladder = (*(SWAPPED.get(each, each) for each in Draw.ladder), FIVE_OF_A_KIND)
    example = "Ann: Ae Ke 9e 4e ?\nBo: Qs Qd Qe 4s ?"
