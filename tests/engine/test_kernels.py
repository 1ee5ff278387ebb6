import numpy as np
import pytest

from handrank.engine import kernels


def test_each_generator_is_numpys_sfc64():
    state = np.random.SeedSequence(5).generate_state(3 * kernels.GENERATORS, np.uint64)
    state, bits = state.reshape(3, -1), np.empty(kernels.GENERATORS, np.uint64)
    reference = np.random.SFC64()
    reference.state = reference.state | {"state": {"state": np.append(state[:, 7], np.uint64(1))}}
    for step, expected in enumerate(reference.random_raw(20), 1):
        with np.errstate(over="ignore"):
            kernels._generate.py_func(state, np.uint64(step), bits)
        assert bits[7] == expected


@pytest.mark.parametrize("left", [13, 47])
def test_the_draws_that_are_kept_give_each_pick_equally_often(left, monkeypatch):
    monkeypatch.setattr(kernels, "LANES", 1)
    pick, kept = np.zeros(1, np.uint8), []
    for draw in np.arange(1 << 16, dtype=np.uint16).reshape(-1, 1):
        if kernels._scale.py_func(draw, left, pick):
            kept.append(pick[0])
    assert np.bincount(kept).tolist() == [(1 << 16) // left] * left
