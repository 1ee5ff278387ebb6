"""Runs the chunks of a job in parallel, and returns their results in order.

Read `threads.py` first, which uses this machine's cores. `cluster.py` uses a Dask cluster instead.
"""
