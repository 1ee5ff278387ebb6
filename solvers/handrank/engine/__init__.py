"""Sampling and counting deals, for any ruleset.

Only `tables`, `batch`, `compiled` and `kernels` import NumPy, and only `kernels` imports Numba.
They are imported when a job is big enough to repay the wait.
"""
