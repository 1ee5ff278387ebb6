"""A tuple of wild cards may name single cards, and whole ranks too."""

from handrank import FIVE_OF_A_KIND, Draw


class OneEyedJacks(Draw):
    """Five-card draw in which the two jacks drawn in profile are wild."""

    wild = ("Js", "Jh")
    ladder = (*Draw.ladder, FIVE_OF_A_KIND)
