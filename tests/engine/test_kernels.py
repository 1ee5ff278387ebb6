import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handrank.engine.kernels import LANES, dealing, scoring
from handrank.engine.kernels import kernel as compiled
from handrank.engine.ranges.drawing import Aliases
from handrank.lookup import multisets


def test_each_generator_is_numpys_sfc64():
    random, reference = dealing.Generators.seeded(5, 0), np.random.SFC64()
    state = np.append(random.state[:, 7], random.counter)
    reference.state = reference.state | {"state": {"state": state}}
    for expected in reference.random_raw(20):
        with np.errstate(over="ignore"):
            dealing.generate.py_func(random, 0)
        assert random.bits[7] == expected


@pytest.mark.parametrize("left", [13, 47])
def test_the_draws_that_are_kept_give_each_pick_equally_often(left):
    scale, found = compiled(dealing._scale.py_func), np.zeros(left, int)
    for draws in np.arange(1 << 16, dtype=np.uint16).reshape(-1, LANES):
        picks, kept = np.zeros(LANES, np.uint8), np.ones(LANES, np.int16)
        scale(draws, np.uint16(left), np.uint16((1 << 16) % left), picks, kept)
        found += np.bincount(picks[kept == 1], minlength=left)
    assert found.tolist() == [(1 << 16) // left] * left


def test_every_board_has_its_number_in_any_order():
    number, random = compiled(scoring._five_number.py_func), np.random.default_rng(1)
    boards = random.permuted(multisets.listed(5), axis=1)
    assert [number(*board) for board in boards] == list(range(len(boards)))
    assert multisets.number_of(boards).tolist() == list(range(len(boards)))


@given(st.lists(st.sampled_from([1, 1, 0.5, 0.3, 1e-6]), min_size=1, max_size=70))
def test_an_alias_table_keeps_the_weights(weights):
    chances, aliases = Aliases.of(np.array(weights, float))
    found = (chances + np.bincount(aliases, 1 - chances, len(chances))) / len(chances)
    assert found[: len(weights)] == pytest.approx(np.array(weights) / sum(weights), abs=1e-12)
    assert not found[len(weights) :].any()
