"""Each command as a function: its result, its warnings and its errors."""

import copy
import pickle
import shlex
import sys
import warnings
from pathlib import Path

import parametrize_from_file as pff
import pytest

import handrank
from handrank import InputError, InputWarning

BIDS = "Q7Q72 140\n9J9A9 35\n44T48 612\n"
NAMES = {name: getattr(handrank, name) for name in handrank.__all__}
NAMES |= {"Path": Path, "BIDS": BIDS, "python": sys.executable}


@pff.parametrize(schema=pff.defaults(file=BIDS))
def test_a_function_gives_its_commands_json(solve, call, arguments, file):
    command, dashes, program = arguments.partition(" -- ")
    program = program.replace("python", shlex.quote(sys.executable))
    printed = solve(f"{command} --format json{dashes}{program}", file)._replace(status=0).json
    result = eval(call, NAMES)
    assert result.to_dict() == printed
    for twin in pickle.loads(pickle.dumps(result)), copy.deepcopy(result):
        assert (twin, twin.to_dict()) == (result, printed)
    for key, value in printed.items():
        if not isinstance(value, list | dict):
            assert getattr(result, key) == value
    assert " at 0x" not in repr(result)


def test_a_long_result_acts_as_a_tuple_and_has_a_short_repr():
    result = handrank.solve("camel", [f"AKQJT {bid}" for bid in range(1, 501)], part=1)
    hands = result.hands
    assert (len(hands), hands[-1].bid, [hand.rank for hand in hands[1:3]]) == (500, 500, [2, 3])
    assert pickle.loads(pickle.dumps(result)) == result
    assert len(result.to_dict()["hands"]) == 500
    assert repr(result).endswith("    ... 490 more\n))")


def test_the_records_of_hands_make_a_table():
    """So `pandas.DataFrame` of them has a row for each hand, and no nested columns."""
    records = handrank.equity("holdem", ["Ann: AsKs", "QdQc"], "2c 7h Td").to_dict()["hands"]
    assert [list(each) for each in records] == [["name", "cards", "wins", "ties", "equity"]] * 2
    assert [each["name"] for each in records] == ["Ann", "Hand 2"]


@pff.parametrize
def test_a_note_is_a_warning_at_the_callers_line(capsys, call, says):
    with pytest.warns(InputWarning, match=says) as caught:
        eval(compile(call, "caller.py", "eval"), NAMES)
    assert [each.filename for each in caught] == ["caller.py"]
    assert capsys.readouterr() == ("", "")


def test_clean_input_gives_no_warning():
    with warnings.catch_warnings(action="error"):
        assert handrank.solve("camel", BIDS, part=1).answers == (1469,)


@pff.parametrize
def test_an_error_names_the_argument_and_no_flag(tmp_path, monkeypatch, call, says):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text(BIDS)
    with pytest.raises(InputError) as refusal:
        eval(call, NAMES)
    assert says in str(refusal.value)
    assert "--" not in str(refusal.value)


def test_encode_gives_the_rows_that_evaluate_many_takes():
    cards = handrank.encode("draw", ["2c 2d 2h 2s Ac", ["As", "Ks", "Qs", "Js", "Ts"]])
    assert cards.tolist() == [[0, 1, 2, 3, 48], [51, 47, 43, 39, 35]]
    assert handrank.evaluate_many("draw", cards)[1] == 7462
    assert handrank.evaluate_many("holdem", handrank.encode("holdem", [])).tolist() == []


@pytest.mark.parametrize(
    "hand_range",
    [
        "22+\n# suited aces, such as A5s\nA2s+\nATo+\n",
        "# Cutoff\r\n22+ // pairs\r\n-- aces\r\nA2s+\r\nATo+",
        "Ann: # Cutoff\n22+, A2s+\n#KQs\nATo+",
        ["22+\n", "# suited aces\n", "A2s+\n", "ATo+\n"],
        {"22+ # pairs", "A2s+", "ATo+", "# the rest"},
        {"22+ # pairs": 1, "A2s+": 1, "ATo+": 1},
    ],
)
def test_a_comment_in_a_range_ends_with_its_line(hand_range):
    result = handrank.equity("holdem", [hand_range, "JhTh"], board="Qs8d5d")
    assert result.hands[0].combinations == 78 + 48 + 48
