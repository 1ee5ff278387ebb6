"""The random bits from which the *kernels*, the compiled loops, deal cards.

The generator is SFC64 (Doty-Humphrey's "small fast chaotic" generator), as in `np.random.SFC64`.
Its state is three 64-bit words and a counter, and a turn only adds, shifts and rotates them, which
suits vectors. One generator must finish a turn before it starts the next, so 256 independent ones
run side by side. One turn of them all gives 16 bits for each of the 1,024 deals of a batch.

Their first state is a hash of the job's seed and the chunk's number. So a chunk deals the same
cards on any thread or machine, and two chunks' streams are unrelated:

>>> from handrank.engine.jit.steps import step
>>> def first_output(seed, chunk_number):
...     bits = np.zeros(GENERATORS, uint64)
...     step(generate, Generators.seeded(seed, chunk_number), bits).run()
...     return int(bits[0])
>>> first_output(7, 0) == first_output(7, 0) != first_output(7, 1)
True
"""

from collections.abc import Iterator
from hashlib import shake_128
from typing import NamedTuple

import numpy as np
from numpy import uint64

from handrank.engine.jit.control import loop, vectors
from handrank.engine.jit.memory import Lanes
from handrank.engine.jit.operands import Operand, Variable, runtime_number
from handrank.engine.jit.steps import aligned_zeros
from handrank.engine.kernels import LANES
from handrank.lookup.multisets import Array

GENERATORS = LANES // 4
"""How many generators run side by side. Each 64-bit output serves four deals."""

_STATE_WORDS = 3
_GENERATORS_IN_A_VECTOR = 8


class Generators(NamedTuple):
    """The state of `GENERATORS` random number generators."""

    state: Array
    """Three rows, which are SFC64's words a, b and c, and a column for each generator."""
    counter: Array
    """The number of turns so far, as one item. The generators turn together, so they share it."""

    @classmethod
    def seeded(cls, seed: int, chunk_number: int) -> "Generators":
        """Returns the generators for one *chunk* of a job: a piece for one thread or worker."""
        state = aligned_zeros(uint64, _STATE_WORDS, GENERATORS)
        hashed = shake_128(b"%d %d" % (seed, chunk_number)).digest(state.nbytes)
        state[:] = np.frombuffer(hashed, "<u8").reshape(state.shape)  # Little-endian everywhere.
        return cls(state, counter=aligned_zeros(uint64, 1))


class Output(NamedTuple):
    """In a kernel, what a few of the generators give in one turn."""

    turn: Operand
    bits: Operand
    """A vector, with 64 bits from each generator."""
    first_generator: Operand


def outputs(random: Generators, turns: Operand) -> Iterator[Output]:
    """In a kernel (see `jit/__init__.py`), loops over the outputs of this many turns.

    A few generators take all their turns before the next few start, so that their state can stay in
    registers. The shifts are those that define SFC64.
    """
    counter = random.counter[0]
    random.counter[0] = counter + runtime_number(turns, uint64)
    for lanes in vectors(GENERATORS, _GENERATORS_IN_A_VECTOR):
        a, b, c = (Variable(random.state[word, lanes]) for word in range(_STATE_WORDS))
        for turn in loop(turns):
            bits = a + b + (counter + turn.astype(uint64))
            a.set(b ^ (b >> 11))
            b.set(c + (c << 3))
            c.set(((c << 24) | (c >> 40)) + bits)  # `c` is rotated left by 24 bits.
            yield Output(turn, bits, lanes.start)
        for word, value in enumerate([a, b, c]):
            random.state[word, lanes] = value


def generate(random: Generators, bits: Array, turns: int = 1) -> None:
    """In a kernel, writes every generator's output to `bits`, for one turn after another."""
    for output in outputs(random, turns):
        start = output.turn * GENERATORS + output.first_generator
        bits[Lanes(start, output.bits.width)] = output.bits
