"""The kernels, which know no game; and the steps, which give them lookup tables and cards.

They work on a *block* of `LANES` deals at once. A block has an array for each card of a deal, and a
*lane* is an index into those: one deal. Each kernel does one step of the work on a block, such as
dealing. `jit/` says how a kernel is written, and chains the steps.
"""

from numpy.typing import DTypeLike

from handrank.engine.jit.control import loop
from handrank.engine.jit.operands import Value
from handrank.engine.jit.steps import aligned
from handrank.lookup.multisets import Array

LANES = 1024
UNROLLED = 8


def batch_array(dtype: DTypeLike, *rows: int) -> Array:
    """Returns zeros, `LANES` to a row."""
    return aligned(dtype, *rows, LANES)


def look_up(table: Array, places: Array, found: Array, count: Value = LANES) -> None:
    """In a kernel, does `found[:count] = table[places[:count]]`, rounding `count` up."""
    for start in loop(count, step=UNROLLED):
        for lane in range(UNROLLED):
            found[start + lane] = table[places[start + lane]]
