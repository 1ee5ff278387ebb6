"""The players of `icm`, in each way that they may be written; and their chops."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import parametrize_from_file as pff
import pytest

import handrank
from support import shell


@pff.parametrize(schema=pff.defaults(arguments="in.txt", file=None, names="Ann|Bo", note=""))
def test_players(solve, arguments, file, names, note):
    run = solve(f"icm {arguments} --prizes 70 30 --format json", file)
    found = [(player["name"], player["stack"]) for player in run.json["players"]]
    assert found == list(zip(names.split("|"), [6100, 3900], strict=True))
    assert note in run.err if note else not run.err


@pff.parametrize(schema=pff.defaults(arguments="in.txt", file=None))
def test_refusals(solve, arguments, file, says):
    run = solve(f"icm {arguments} --prizes 70,30", file)
    assert (run.status, run.out) == (2, "")
    assert says in " ".join(run.err.split())


@pff.parametrize(schema=pff.defaults(remark=""))
def test_chops(solve, arguments, chops, remark):
    players = solve(f"icm {arguments} --format json").json["players"]
    assert [player["chop"] for player in players] == pytest.approx([*map(float, chops.split())])
    assert "".join(solve(f"icm {arguments}").out.splitlines()[1 + len(players) :]) == remark


def test_the_prizes_must_be_given_somewhere(solve):
    assert "there are no prizes; expected --prizes" in solve("icm 50,30").err


@pytest.mark.parametrize("argument", ["-", ""])
def test_a_pipe_may_give_the_players_and_the_prizes(argument):
    lines = r"Ann 75\nBo 25\nPayouts: $70 / $30\n"
    run = shell(f"printf '{lines}' | solve icm {argument} --format json")
    assert [player["chop"] for player in json.loads(run.stdout)["players"]] == [60, 40]


@pytest.mark.parametrize(
    "stacks",
    [
        {"Ann": 6100, "Bo": "3.9k"},
        pd.Series({"Ann": 6100, "Bo": 3900}, dtype="int32"),
        pd.Series(["Ann: 6100", "Bo: 3900"]),
        ["Ann: 6,100", "Bo 3900"],
        np.array(["Ann=6100", "Bo=3900"]),
        "Ann: 6100, Bo: 3900",
        "name,stack\nAnn,6100\nBo,3900\n",
        Path("in.txt"),
    ],
)
def test_python_values(solve, stacks):
    printed = solve("icm in.txt --prizes 70,30 --format json", "Ann: 6100\nBo: 3900").json
    assert handrank.icm(stacks, [70, 30]).to_dict() == printed


@pytest.mark.parametrize(
    ("stacks", "says"),
    [
        (pd.Series({"Ann": 6100, "Bo": np.nan}), "'Bo: nan'"),
        ({"Ann": 6100, "Bo": None}, "expected a number"),
        ({}, "there are none"),
        ("in.txt", r"pass Path\('in.txt'\)"),
    ],
)
def test_bad_python_values(solve, stacks, says):
    Path("in.txt").write_text("Ann: 6100")
    with pytest.raises(handrank.InputError, match=says):
        handrank.icm(stacks, 1)


def test_a_name_stays_text(solve):
    arguments = "icm '=<b>Ann: 5' 'Bo: 3' --prizes 1 --format"
    assert "\n'=<b>Ann,5.0," in solve(f"{arguments} csv").out
    assert "=&lt;b&gt;Ann" in solve(f"{arguments} html").out
