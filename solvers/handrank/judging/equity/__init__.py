"""Each hand's share of the pot in a spot.

Start at `compute.py`, which has the engine count the deals. `result.py` is a view of those counts,
and `view.py` shows it. `stakes.py` adds chips and prizes, and `explain.py` categories and outs.
"""
