"""A *reducer* judges the deals of `methods/each_deal.py`, and adds them up into a tally.

`claims.py` stays in the kernels, and counts who wins. `breakdown.py` works in NumPy, and also sums
the winnings by combo, next card or flop.
"""
