import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handrank.engine.jit.control import loop, vectors
from handrank.engine.jit.steps import step
from handrank.engine.kernels import batch_array, board_scoring, dealing
from handrank.engine.kernels.generators import Generators, generate
from handrank.engine.ranges.drawing import AliasTable
from handrank.lookup import multisets
from handrank.lookup.board_tables import SYMBOL_COUNT


def test_each_generator_is_numpys_sfc64():
    random, reference = Generators.seeded(5, 0), np.random.SFC64()
    state = np.append(random.state[:, 7], random.counter)
    reference.state = reference.state | {"state": {"state": state}}
    bits = batch_array(np.uint64)
    for expected in reference.random_raw(20):
        step(generate, random, bits).run()
        assert bits[7] == expected


def test_several_turns_at_once_give_the_same_bits():
    def four_turns(random, bits):
        generate(random, bits, turns=4)

    at_once, random = batch_array(np.uint64), Generators.seeded(5, 0)
    step(four_turns, Generators.seeded(5, 0), at_once).run()
    for expected in at_once.reshape(4, -1):
        bits = np.zeros_like(expected)
        step(generate, random, bits).run()
        assert np.array_equal(bits, expected)


def pick_with_each(draws, sizes, picks, kept):
    for lanes in vectors(draws.shape[0]):
        picks[lanes], is_extra = dealing.draws_to_picks(draws[lanes], sizes[0], sizes[1])
        kept[lanes] = is_extra == 0


@pytest.mark.parametrize("left", [13, 47, 307])
def test_the_draws_that_are_kept_give_each_pick_equally_often(left):
    draws = np.arange(1 << 16, dtype=np.uint16)
    sizes = np.array([left, len(draws) % left], np.uint16)
    picks, kept = np.zeros((2, len(draws)), np.uint16)
    step(pick_with_each, draws, sizes, picks, kept).run()
    assert np.bincount(picks[kept == 1]).tolist() == [len(draws) // left] * left


def number_boards(boards, found):
    for index in loop(found.shape[0]):
        found[index] = board_scoring.multiset_number([boards[place, index] for place in range(5)])


def test_every_board_has_its_number_in_any_order():
    boards = np.random.default_rng(1).permuted(multisets.list_all(SYMBOL_COUNT, 5), axis=0)
    numbers, found = list(range(boards.shape[1])), np.zeros(boards.shape[1], np.int64)
    step(number_boards, np.ascontiguousarray(boards), found).run()
    assert found.tolist() == numbers
    assert multisets.number_of(SYMBOL_COUNT, boards).tolist() == numbers


@pytest.mark.parametrize("size", range(1, 12))
def test_the_swaps_sort_every_list(size):
    """Swaps that sort every list of zeros and ones sort every list."""
    bits = np.indices([2] * size).reshape(size, -1)
    assert np.array_equal(multisets.sorted_rows(bits), np.sort(bits, axis=0))


@given(st.lists(st.sampled_from([1, 1, 0.5, 0.3, 1e-6]), min_size=1, max_size=70))
def test_an_alias_table_keeps_the_weights(weights):
    chances, aliases = AliasTable.of(np.array(weights, float))
    found = (chances + np.bincount(aliases, 1 - chances, len(chances))) / len(chances)
    assert found[: len(weights)] == pytest.approx(np.array(weights) / sum(weights), abs=1e-12)
    assert not found[len(weights) :].any()
