"""Turning a kernel into machine code, keeping that, and running it. Nothing here knows of cards.

A kernel is a Python function that runs once, when it is compiled. Its arguments are then `Number`s
and `Memory`, whose operators write LLVM instructions where NumPy's would compute. So:

- `for i in loop(n)` and `with when(x > 0)` are a loop and a test in the machine code. Python's own
  `for` and `if` act at once, on what is known by then, such as whether an argument is None.
- A number that changes in a loop must be a `Variable`.
- Numbers keep their types, as in NumPy: the sum of two `uint8` wraps round at 256.
- `for lanes in vectors(n)` takes many items at a time, and `row[lanes]` is a vector of them.
- Nothing checks an index, unless `HANDRANK_CHECK_INDEXES` is set, as it is for the slow tests. A
  bad one then raises `IndexError` with the kernel's line. A row may be overrun by one vector, but
  only into memory that its array owns, as `steps.aligned` provides.
"""
