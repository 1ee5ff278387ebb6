"""The public functions. Each reads its arguments, calls one job, and returns that job's result."""
