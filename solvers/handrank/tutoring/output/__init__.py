"""This package finds the answers in whatever a program prints.

Students format their output as they like, and a right program must not fail for that. Read
`totals.py` first: it finds a total among labels, timings and debugging. `verdicts.py` finds who won
each matchup.
"""
