"""This package does the job of `pushfold`: what to shove, and what to call a shove with.

Read `decisions.py` first, which lists who decides what. `settling.py` says what each showdown is
worth. `valuing.py` finds what each hand gains by going all in, if the players use given ranges, and
`equilibrium.py` adjusts the ranges until no one can gain. `solving.py` runs those in turn, and
`result.py` and `view.py` report the ranges.
"""
