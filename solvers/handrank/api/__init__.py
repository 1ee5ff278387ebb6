"""This folder has the public functions, which `handrank/__init__.pyi` lists.

Each function checks and reads its arguments, calls one job from a folder below, and returns that
job's result. It imports the job only when it is called, since a small job's time is mostly
start-up. `@warns`, from `warning.py`, turns the job's notes into Python warnings.

Read `solving.py` first: it has `solve` and `equity`. Two more files have no public function.
`exams.py` sets the tests for `check` and `grade`, and `command_support.py` has the few other things
that the `solve` command needs.
"""
