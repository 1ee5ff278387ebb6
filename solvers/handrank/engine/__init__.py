"""Sampling and counting deals, for any game.

`simulate` is the way in. What needs NumPy or Numba is imported only when a job is big enough to
repay the wait.
"""
