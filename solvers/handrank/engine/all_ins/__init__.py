"""Finds how each starting hand fares against the others, when all are all in before the flop.

Push or fold needs this for every two and every three starting hands at once. `chances.py` is the
way in. It has `pair_counts.py` count two hands exactly, and `triple_counts.py` sample three.
"""
