"""A kernel must compute what the same lines would in NumPy."""

from operator import add, and_, eq, ge, gt, le, lt, mul, or_, sub, xor

import numpy as np
import pytest

from handrank.engine.jit.control import lanes_where, list_lanes, loop, vectors, when
from handrank.engine.jit.memory import WIDTH, scratch
from handrank.engine.jit.operands import Variable, maximum, minimum
from handrank.engine.jit.steps import aligned_zeros, data_address, run_batches, step

OPERATORS = add, sub, mul, and_, or_, xor, lt, le, gt, ge, eq


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    """The cache's key covers only handrank's own source, and so not these kernels."""
    monkeypatch.setenv("HANDRANK_CACHE", str(tmp_path))


def test_an_arrays_address_is_that_of_its_data():
    array = np.arange(12).reshape(3, 4)[1:]
    assert data_address(array) == array.ctypes.data


def apply_each(left, right, found):
    for lanes in vectors(left.shape[0]):
        a, b = left[lanes], right[lanes]
        results = [*(each(a, b) for each in OPERATORS), a >> 2, minimum(a, b), maximum(a, b)]
        for row, result in enumerate(results):
            found[row, lanes] = result


@pytest.mark.parametrize("kinds", ["uint8 uint8", "int16 uint8", "uint32 uint16", "int64 int8"])
def test_operators_wrap_and_widen_as_numpys_do(kinds):
    numbers = np.random.default_rng(1).integers(-300, 300, (2, 4 * WIDTH))
    a, b = map(np.ndarray.astype, numbers, kinds.split())
    expected = [*(each(a, b) for each in OPERATORS), a >> 2, np.minimum(a, b), np.maximum(a, b)]
    found = np.zeros((len(expected), len(a)), np.int64)
    step(apply_each, a, b, found).run()
    assert found.tolist() == np.array(expected, np.int64).tolist()


def list_large(items, least, found, backward):
    count = Variable(0)
    for lanes in vectors(items.shape[0]):
        with when((items[lanes] >= least).any()):
            for lane in lanes_where(lanes, items[lanes] >= least):
                found[count] = lane
                count += 1
    for index in loop(-1, start=count - 1, step=-1):
        backward[count - 1 - index] = found[index]


def list_large_first(items, least, found):
    count = Variable(0)
    for lane in list_lanes(8 * WIDTH, lambda lanes: items[lanes] >= least):
        found[count] = lane
        count += 1


@pytest.mark.parametrize("least", [0, 90, 99, 100])
def test_listing_lanes(least):
    items = np.random.default_rng(2).integers(100, size=8 * WIDTH)
    found = np.full(len(items), -1)
    step(list_large_first, items, least, found).run()
    assert found[found >= 0].tolist() == np.flatnonzero(items >= least).tolist()


@pytest.mark.parametrize("least", [0, 99, 100])
def test_loops_and_tests(least):
    items = np.random.default_rng(2).integers(100, size=8 * WIDTH)
    found, backward = np.full((2, len(items)), -1)
    step(list_large, items, least, found, backward).run()
    assert backward[backward >= 0].tolist() == np.flatnonzero(items >= least)[::-1].tolist()


@pytest.mark.parametrize("mistake", [bool, range])
def test_pythons_own_test_or_loop_is_refused(mistake):
    with pytest.raises(TypeError, match="isn't known until the kernel runs"):
        step(lambda number: mistake(number), 1)


def read_one(items, row, column, found):
    found[0] = items[row, column]


def copy_vectors(items, found):
    for lanes in vectors(items.shape[0]):
        found[lanes] = items[lanes]


def write_to_scratch(index):
    scratch(np.int64, 3)[index] = 1


@pytest.mark.usefixtures("checked_indexes")
class TestCheckedIndexes:
    @pytest.mark.parametrize("place", [(-1, 0), (3, 0), (0, -1), (2, 100), (0, 100 + WIDTH)])
    def test_a_bad_index_names_its_line(self, place):
        items, found = np.arange(300).reshape(3, 100), np.zeros(1, int)
        step(read_one, items, 2, 99, found).run()
        assert found == 299
        line = read_one.__code__.co_firstlineno + 1
        with pytest.raises(IndexError, match=f"test_compiling.py, line {line}: "):
            step(read_one, items, *place, found).run()

    def test_a_vector_may_run_over_only_into_room_that_the_array_owns(self):
        items = aligned_zeros(np.uint8, WIDTH + 1)
        step(copy_vectors, items, aligned_zeros(np.uint8, WIDTH + 1)).run()
        with pytest.raises(IndexError):
            step(copy_vectors, items, np.zeros(WIDTH + 1, np.uint8)).run()

    def test_a_bad_index_in_scratch_stops_a_whole_job(self):
        with pytest.raises(IndexError):
            run_batches([step(write_to_scratch, 3)], np.ones(1, int))
