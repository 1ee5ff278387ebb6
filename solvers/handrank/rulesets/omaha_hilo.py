"""Omaha hi-lo: the best high hand and the best eight-or-better low share the pot.

The two halves may use different pairs of the seat's cards.
"""

from handrank.rulesets._eight_or_better import EightOrBetter
from handrank.rulesets.omaha import Omaha


class OmahaHilo(Omaha):
    """Omaha, with half the pot for the best eight-or-better low."""

    split_with = EightOrBetter
    example = "Hero: As2s3dKd\nVillain: QhQcJhTc\nboard: 4s 8c Kh"
    _other_names = "plo8 o8 flo8 omaha8 bigo"
