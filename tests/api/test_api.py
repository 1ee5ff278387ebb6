import json
import sys
from importlib.resources import files

import numpy as np
import parametrize_from_file as pff
import pytest

import handrank
from handrank import InputError, equity, evaluate, evaluate_many, winnings

PUBLIC = {name: getattr(handrank, name) for name in handrank.__all__}


def test_a_seat_is_judged_with_its_board():
    hand = evaluate("holdem", "AsKs", board="Qs Js Ts")
    assert hand == evaluate("holdem", ["Ah", "Kh", "Qh", "Jh", "Th"])
    assert hand.category == "straight flush"


def test_winnings():
    bids = [("QJJ23", 1), ("55588", 10), ("2AAAK", 100)]
    assert winnings("camel", bids) == 1 * 1 + 2 * 100 + 3 * 10
    assert winnings("camel-jokers", bids) == 1 * 100 + 2 * 1 + 3 * 10


def test_equity_names_its_hands():
    result = equity("holdem", ["Hero: AhKh", "QsQc"], board="2h 7h 9c 3d", dead="Ad")
    assert (result.exact, result.deals, result.seed) == (True, 43, None)
    hero = result.hands[0]
    assert (hero.name, hero.cards, hero.wins, hero.margin) == ("Hero", ("Ah", "Kh"), 14, None)


@pytest.mark.parametrize("rows", [3, 30_000])
@pytest.mark.parametrize("dtype", [pytest.param(np.int8, marks=pytest.mark.slow), np.int64])
@pytest.mark.parametrize(("card", "says"), [(52, "not a card"), (-1, "not a card"), (0, "twice")])
def test_evaluate_many_names_a_bad_row(rows, dtype, card, says):
    cards = np.tile(np.arange(7, dtype=dtype), (rows, 1))
    cards[-1, -1] = card
    with pytest.raises(InputError, match=f"row {rows - 1}: .*{says}"):
        evaluate_many("holdem", cards)


@pff.parametrize
def test_bad_call(call, says):
    with pytest.raises(InputError) as refusal:
        eval(call, PUBLIC | {"np": np})
    assert says in str(refusal.value)
    assert isinstance(refusal.value, ValueError)


def test_the_package_is_marked_as_typed():
    assert (files("handrank") / "py.typed").is_file()


@pytest.mark.slow
@pff.parametrize
def test_numpys_values_are_as_good_as_pythons(call):
    def narrowest_scalar(value):
        return np.array(value, np.min_scalar_type(value))[()]

    names = PUBLIC | {"python": sys.executable}
    found = eval(call, names | {"a": np.array, "n": narrowest_scalar})
    expected = eval(call, names | {"a": lambda items, kind=None: items, "n": lambda value: value})
    assert found == expected
    if hasattr(found, "to_dict"):
        assert json.dumps(found.to_dict()) == json.dumps(expected.to_dict())


def test_a_ruleset_may_be_a_path(tmp_path):
    (path := tmp_path / "game.py").write_text("import handrank\nclass A(handrank.Draw): wheel = 0")
    assert evaluate(path, "As 2d 3c 4h 5s").category == "high card"
