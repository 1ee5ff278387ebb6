"""A small compiler, which turns Python functions into machine code. It knows nothing of cards.

Read this page first, and then `steps.py`, which runs the code.

A *kernel* is a Python function that describes a loop over arrays. The function itself runs only
once, when it is compiled. Its arguments are then stand-ins for the real ones, and their operators
write LLVM instructions where NumPy's would compute. This kernel counts the large items of an array:

>>> import numpy as np
>>> from handrank.engine.jit.control import loop, when
>>> from handrank.engine.jit.operands import Variable
>>> from handrank.engine.jit.steps import step
>>> def count_large(items, least, result):
...     count = Variable(0)
...     for index in loop(items.shape[0]):
...         with when(items[index] >= least):
...             count += 1
...     result[0] = count

A *step* is a kernel together with its arguments. A kernel returns nothing, so it puts its answer in
an array:

>>> result = np.zeros(1, int)
>>> step(count_large, np.array([14, 3, 11, 10, 7]), 10, result).run()
>>> result.tolist()
[3]

How to write a kernel:

- Its arguments may be integers, contiguous arrays, None, and tuples of those, named or not. They
  are annotated with the types that the caller passes. Inside the kernel, an integer is a
  `RuntimeNumber` of 64 bits, and an array is a `Memory`.
- `for i in loop(n)` and `with when(x > 0)` are a loop and a test in the machine code, and
  `where(x > 0, a, b)` chooses between two values.
- Python's own `for` and `if` act during compilation, on what is known by then: the length of a
  tuple, the dtype of an array, or whether an argument is None. So `for` unrolls a loop, `if` leaves
  code out, and a Python function is always inlined. None of these costs time when the kernel runs.
- A number that changes in a loop, or under `when`, must be a `Variable`.
- Numbers keep their types, as in NumPy: the sum of two `uint8` wraps round at 256.
- `for lanes in vectors(n)` takes up to 64 items at a time. `row[lanes]` is then a *vector* of them,
  on which each operator works item by item. This is where most of the speed comes from.
- `scratch` gives the kernel an array for its own use.
- The last vector of a row may run past the row's end, but only into memory that its array owns.
  `aligned_zeros` makes arrays with room for that.
- Nothing checks an index, unless `HANDRANK_CHECK_INDEXES` is set, as it is for the slow tests. A
  bad index then raises `IndexError`, with the kernel's file and line.

`operands.py` has a kernel's numbers, `memory.py` its arrays, and `control.py` its loops and tests.
All three write into `function.py`. `compiler.py` turns the result into machine code, and caches it.
"""
