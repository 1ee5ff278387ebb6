"""The engine counts or samples the deals of a spot, for any game.

A `Job` (`job.py`) says what is wanted of the deals in a `DealSpace` (`deal_space.py`). `planner.py`
decides whether to count or to sample them, and picks one of the `methods/` by the estimates in
`costs.py`. `run.py` has the method do the job in chunks, and adds their counts up to a `Tally`
(`tally.py`). Start reading at `run.py`.

Most methods use `kernels/`, which `jit/` compiles to machine code. Those and NumPy are slow to
load, so the files named above import them only when a job is large enough to need them.
"""
