"""Judging a spot whose cards are all known.

`places.py` finds each hand's place, and `view.py` shows that. For long files, `alike_hands.py`
judges many hands in an array, and `series.py` many matchups.
"""
