"""Deuces wild: five-card draw in which every two is wild.

A two may stand for a card that the hand already has, so five of a kind is possible.
"""

from handrank.rules.categories import FIVE_OF_A_KIND
from handrank.rulesets.draw import Draw


class DeucesWild(Draw):
    """Five-card draw with wild twos."""

    wild = "2"
    ladder = (*Draw.ladder, FIVE_OF_A_KIND)
    pays_hint = "for video poker, with its royal flushes and four deuces, use deuces-wild-machine"
    example = "Ann: Kc Kd 9h 9s 2c\nBo: Ah Qh 2d 2s ?"
