"""An equity's figures are read from its counts, yet it behaves as if it held them all."""

import copy
import dataclasses
import gc
import pickle

import pytest

import handrank
from handrank.deals import Range

SPOTS = {
    "known hands": ("holdem", ["Ann: AsKs", "QdQc"], "9h8s2s", {}),
    "a range": ("holdem", ["AsKs", "22+,AJo+"], "9h8s2s3d", {}),
    "a sample": ("holdem", ["AsKs", "random"], "", {"trials": 500, "seed": 1}),
    "a showdown": ("holdem", ["AsKs", "AdKd"], "9h8s2c3d4h", {}),
    "a split pot": ("omaha-hilo", ["As2sKdKc", "QdQc3h4h"], "9h8s2c3d", {}),
}


@pytest.fixture(params=SPOTS.values(), ids=SPOTS)
def ask(request):
    """Gives a new result each time, none of whose figures has been read."""
    ruleset, hands, board, options = request.param
    return lambda: handrank.equity(ruleset, hands, board, **options)


def unpickled(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("twin", [copy.copy, copy.deepcopy, unpickled])
def test_a_result_and_its_hands_are_copied(ask, twin):
    assert twin(ask()) == ask()
    assert str(twin(ask())) == str(ask())
    assert twin(ask().hands[1]) == ask().hands[1]
    assert repr(twin(ask().hands[1])) == repr(ask().hands[1])


def test_a_result_is_an_ordinary_frozen_dataclass(ask):
    hand = ask().hands[0]
    assert hash(hand) == hash(ask().hands[0])
    assert hand != ask().hands[1]
    assert dataclasses.asdict(ask())["hands"][0]["wins"] == hand.wins
    with pytest.raises(dataclasses.FrozenInstanceError):
        hand.equity = 1


@pytest.mark.slow
def test_a_result_keeps_no_range_in_memory():
    text = "JJ+,A9s+,K2s"
    result = handrank.equity("holdem", ["AsKs", text], "9h8s2s3d")
    gc.collect()
    assert not [item for item in gc.get_objects() if type(item) is Range and item.text == text]
    assert result.hands[1].combinations == 24 + 20 + 4


def test_wins_and_ties_of_ten_digits_are_shown_as_percentages(solve):
    counts = solve("holdem AsKs random --exact --format json").json["hands"][0]
    assert (counts["wins"], counts["ties"]) == (1_389_004_215, 34_610_976)
    assert "66.22%  1.65%  67.04%" in solve("holdem AsKs random --exact").out
    page = solve("holdem AsKs random --exact --format html").out
    assert "66.22%" in page
    assert "1,389,004,215" not in page
    assert "1389004215" in solve("holdem AsKs random --exact --format csv").out


def test_shorter_wins_and_ties_are_shown_as_counts(solve):
    assert "5,607     0  47.20%" in solve("holdem AsKs QQ+ --board Js9s4d").out
