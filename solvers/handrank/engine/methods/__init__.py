"""The ways to go through a job's deals. `engine/planner.py` lists them, and chooses among them.

Each is a class that takes a `Job`, and is an `Enumerator`, or a `Sampler` too (see `job.py`).
`plain.py` is the simplest, and the others are tested against it. `each_deal.py` does the same in
compiled kernels. The rest count many deals at a time, and each suits only some jobs.
"""
