"""This package ranks the *holds* of a hand: the cards to keep, before a draw or as in cribbage.

Read `advising.py` first. It has `holds.py` list the holds, deals out what each may become, and asks
an objective from `hold_values.py` what that is worth. `several_draws.py` values dice that may be
rolled again more than once. `result.py` has the result, which table games use for bets too.
"""
