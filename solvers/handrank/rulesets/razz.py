"""Razz, which is dealt like seven-card stud, and ranked like ace-to-five lowball."""

from handrank.rulesets.ace_five import AceFive
from handrank.rulesets.stud import Stud


class Razz(AceFive, Stud):
    """Seven-card stud for the best ace-to-five low."""

    example = "Hero: As 2d 3c\nVillain: 4h 5s 6d"
