"""This package works out what a deal pays in chips and in a tournament's prizes.

Read `side_pots.py` first: it divides unequal stacks into pots, and pays them out. `prize_model.py`
turns stacks into expected prizes, by the independent chip model (ICM). Each has a worked example.

For `equity`, `payoffs.py` uses those two to value one outcome of a deal, and `expectations.py`
averages the values over all the deals. `standings.py` is the result of `icm`, and `figures.py`
writes amounts as text.
"""
