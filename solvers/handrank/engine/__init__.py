"""Sampling and counting deals, for any game. Start reading at `simulate.py`.

NumPy and Numba are slow to import, so they are imported only for a job that is large enough.
"""
