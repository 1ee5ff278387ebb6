"""The compiled loops. They know no game, only lookup tables and arrays of cards.

They work on a *block* of `LANES` deals at once. A block has an array for each card of a deal, and a
*lane* is an index into those: one deal. Short loops over the lanes compile to vector instructions.

Numba widens integers unless they are cast at every step, hence the casts. No kernel allocates
memory: its caller passes a `Block`.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from math import ceil, prod
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from numba.core import event
from numpy.typing import DTypeLike

from handrank.cards.codes import SUIT_CODES
from handrank.errors import InputError
from handrank.feedback import listener
from handrank.lookup.multisets import ABSENT, Array
from handrank.lookup.tables import MAX_WIDTH, STEP, StrengthTables

if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
    raise InputError(
        "NUMBA_DISABLE_JIT is set, and this job needs compiled code; expected it to be unset or 0"
    )

LANES = 1024
NO_CARD = SUIT_CODES * ABSENT
_STEPS = ceil(MAX_WIDTH / STEP)
_CACHE_LINE = 64

P = ParamSpec("P")
R = TypeVar("R")

# Typed as Any, since Numba's annotations lack the options below.
_njit: Any = numba.njit
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_FOLDERS = [Path(__file__).parents[2] / name for name in ("cards", "lookup", "engine")]
_SOURCES = sorted(path for folder in _FOLDERS for path in folder.rglob("*.py"))
_VERSION = crc32(b"".join(path.read_bytes() for path in _SOURCES))


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compiles a function on first use, to run without the GIL. It is cached on disk if
    possible."""
    # Numba notices edits only in the kernel's own file, so the name includes all the source.
    function.__qualname__ += f"_{_VERSION:x}"
    compiled = _njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):
        compiled.enable_caching()
    return cast(Callable[P, R], compiled)


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Compiles a function that only kernels call."""
    return cast(Callable[P, R], _njit(no_cpython_wrapper=True, **_OPTIONS)(function))


class _CompileNotice(event.Listener):
    def on_start(self, _: object) -> None:
        listener().remark("compiling for this machine, which takes a few seconds the first time")

    def on_end(self, _: object) -> None:
        pass


def noting_compiles() -> AbstractContextManager[object]:
    """Says why there is a wait, if a kernel called within is not in the cache."""
    return event.install_listener("numba:compile", _CompileNotice())


class Block(NamedTuple):
    """The arrays that a kernel works in. The last index of each is the lane."""

    cards: Array
    """A row for each slot. Then a constant row for each card, and one for `NO_CARD`."""
    weights: Array
    """How many deals each lane counts for. A discarded lane has 0."""
    strengths: Array
    """By half of the pot and hand, with a spare row."""
    symbols: Array
    suits: Array
    digits: Array
    boards: Array
    places: Array

    @classmethod
    def new(cls, tables: StrengthTables, slots: int, judged: int) -> "Block":
        block = cls(
            cards=lanes(np.uint8, slots + NO_CARD + 1),
            weights=lanes(np.int16),
            strengths=lanes(tables.strengths.dtype, judged + 1),
            symbols=lanes(np.uint8, STEP * _STEPS),
            suits=lanes(np.uint8),
            digits=lanes(np.uint16, _STEPS),
            boards=lanes(np.uint16, 2),
            places=lanes(np.uint32, 2),
        )
        block.cards[slots:] = np.arange(NO_CARD + 1, dtype=np.uint8)[:, None]
        return block


def lanes(dtype: DTypeLike, *rows: int) -> Array:
    """Returns zeros, `LANES` to a row, aligned to a cache line so that vector loads are fast."""
    size = prod(rows) * LANES * np.dtype(dtype).itemsize
    scratch = np.zeros(size + _CACHE_LINE, np.uint8)
    return scratch[-scratch.ctypes.data % _CACHE_LINE :][:size].view(dtype).reshape(*rows, LANES)
