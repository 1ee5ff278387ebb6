"""Sampling and counting deals, for any game. Start reading at `run.py`.

NumPy and the kernels are slow to load, so they are loaded only for a job that is large enough.
"""
