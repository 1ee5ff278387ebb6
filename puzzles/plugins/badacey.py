"""Badugi keeps its size of four, so its half is for the best four of the five cards."""

from handrank import AceFive, Badugi


class Badacey(AceFive):
    """Half the pot for the best ace-to-five low, and half for the best badugi."""

    split_with = Badugi
