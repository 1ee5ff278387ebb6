"""Seven-card stud hi-lo: the best high hand and the best eight-or-better low share the pot.

The two halves may use different sets of five of the seat's cards.
"""

from handrank.rulesets._eight_or_better import EightOrBetter
from handrank.rulesets.stud import Stud


class StudHilo(Stud):
    """Stud, with half the pot for the best eight-or-better low."""

    split_with = EightOrBetter
    example = "Hero: As 2s 3d\nVillain: Kh Kd Qc"
    _other_names = "stud8"
