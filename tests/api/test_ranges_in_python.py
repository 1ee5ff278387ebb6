"""A range in each form that Python may give it, in each function that takes one."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import handrank
from handrank import InputError

BOARD = "Kh 9h 4c 2d"
WEIGHTED = "AA,QQ:0.5"
USES = {
    "equity": lambda seat: handrank.equity("holdem", [seat, "JhTh"], BOARD).hands[0].equity,
    "equity_many": lambda seat: handrank.equity_many("holdem", [["JhTh", seat]], BOARD).tolist(),
    "study": lambda seat: handrank.study("holdem", [seat, "JhTh"], BOARD).hands[0].chances,
    "narrow": lambda seat: handrank.narrow("holdem", seat, BOARD, keep="pair+").weights,
    "narrow against": lambda seat: (
        handrank.narrow("holdem", "KJ,99", BOARD, keep="equity over 40", against=seat).weights
    ),
    "advise": lambda seat: handrank.advise("holdem", "Kc Jh Th", board=BOARD, against=seat).choices,
    "flops": lambda seat: handrank.flops("shortdeck", [seat, "JhTh"], trials=9999, seed=1).equities,
}


@pytest.fixture(autouse=True)
def range_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my range.txt").write_text("Button's opens\nAA # always\r\nQQ:0.5\n", encoding="utf-16")


def combos_of(seat, game="holdem"):
    return handrank.narrow(game, seat, "8c 7d 6h", drop="quads").weights


@pytest.mark.parametrize(
    "use", [pytest.param(use, marks=[pytest.mark.slow] if use == "flops" else []) for use in USES]
)
def test_every_function_takes_every_form(use):
    answer = USES[use]
    narrowed = handrank.narrow("holdem", f"{WEIGHTED},87s", BOARD, keep="pair")
    for seat in pd.Series({"AA": 1, "QQ": 0.5}), Path("my range.txt"), narrowed:
        assert answer(seat) == answer(WEIGHTED)
    for seat in ["AsAd", "QsQd"], pd.Index(["AsAd", "QsQd"]):
        assert answer(seat) == answer("AsAd,QsQd")


@pytest.mark.parametrize(
    ("seat", "text"),
    [
        (("AA", "99", "55"), "AA,99,55"),
        (["AsKs"], "AsKs"),
        (["As Ks", "Qd Qc", "JJ"], "AsKs,QdQc,JJ"),
        (["As", "Ks"], "AsKs"),
        (["Ace of Spades", "King of Spades"], "AsKs"),
        (["AsKs:0.5", "", "QdQc"], "AsKs:0.5,QdQc"),
        (["[50]", "AA", "KK", "[/50]"], "AA:0.5,KK:0.5"),
        (np.array(["AsKs", "QdQc"]), "AsKs,QdQc"),
        (pd.Series(["AsKs", "QdQc"], index=["AA", "KK"]), "AsKs,QdQc"),
        (pd.Series({"AA": 0.25, "KK": 0}, dtype="float32"), "AA:0.25"),
        (pd.Series({"AA": 1, "KK": 0}, dtype="Int64"), "AA"),
        (pd.Series({"AA": True, "KK": False}), "AA"),
        (pd.Series([0.5, 0.5], index=["AA", "AA"]), "AA:0.5"),
        ({"AA KK": np.float32(0.5), "Qd Qc": np.True_}, "AA:0.5,KK:0.5,QdQc"),
    ],
)
def test_a_value_means_its_text(seat, text):
    assert combos_of(seat) == combos_of(text)


@pytest.mark.parametrize(
    ("seat", "count"),
    [
        (["AsKsQdQc", "2c 3c 4c 5c"], 2),
        (["As", "Ks", "Qd", "Qc"], 1),
        (["AsKs", "QdQc"], 1),
        (["AAKK", "AsKsQdQc"], 37),
    ],
)
def test_lists_in_omaha(seat, count):
    assert len(combos_of(seat, "omaha")) == count


@pytest.mark.parametrize("use", ["equity", "narrow against", "advise"])
@pytest.mark.parametrize(
    ("seat", "says"),
    [
        (pd.Series({"AA": 1, "KK": np.nan}), "the weight of 'KK' is nan"),
        (pd.Series({"AA": 1, "KK": None}, dtype="Float64"), "the weight of 'KK' is <NA>"),
        (pd.Series({"AA": 75}), "the weight of 'AA' is 75"),
        (pd.Series([1, 0.5], index=["AA", "AA"]), "two weights"),
        (pd.Series([1, 0.5]), "0 is not a term"),
        (pd.Index([]), "this seat is empty"),
        (Path("missing.txt"), "missing.txt: can't read"),
        ("@my range.txt", r"as in Path\('my range.txt'\)"),
        ("Ann: @~/open", r"as in Path\('~/open'\)"),
    ],
)
def test_refusals(use, seat, says):
    with pytest.raises(InputError, match=says):
        USES[use](seat)


def test_an_empty_result_is_no_range():
    with pytest.raises(InputError, match="hand 1: narrow kept no combos"):
        USES["equity"](handrank.narrow("holdem", "AA", BOARD, keep="flush"))


@pytest.mark.parametrize(
    "text", ["99\n88\n", "Ann: AA;KK", "AsKs", "AA\nKx9\n", "AA,75\nKK,50", ""]
)
def test_a_path_is_read_as_the_command_reads_a_file(solve, text):
    run = solve(f"holdem @in.txt JhTh --board '{BOARD}' --format json", text)
    try:
        result = handrank.equity("holdem", [Path("in.txt"), "JhTh"], BOARD)
    except InputError as error:
        result = error
    if run.status:
        assert str(result) in run.err
    else:
        assert result.to_dict() == run.json
