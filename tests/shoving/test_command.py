import parametrize_from_file as pff
import pytest

import handrank

PLUGIN = """\
from handrank import Holdem

class Small(Holdem):
    ranks = "TJQKA"
    wheel = False
"""


@pytest.fixture
def pushfold(solve, tmp_path):
    (tmp_path / "small.py").write_text(PLUGIN)
    return lambda options, file=None: solve(f"pushfold small.py {options}", file)


@pff.parametrize(schema=pff.defaults(file=None))
def test_spellings_that_mean_the_same(pushfold, typed, clean, file):
    assert pushfold(f"{typed} --format json", file).json == pushfold(f"{clean} --format json").json


@pff.parametrize
def test_refusals(solve, arguments, says):
    run = solve(f"pushfold {arguments}")
    assert (run.status, run.out) == (2, "")
    assert says in " ".join(run.err.split())


@pytest.mark.slow
def test_a_full_table_says_how_to_see_the_rest(pushfold):
    text = pushfold("--stacks 9,9,9,9").out
    assert "CO shoves" in text
    assert "BB calls SB" in text
    assert "BB calls CO and SB" not in text
    assert "--player" in text
    one_player = pushfold("--stacks 9,9,9,9 --player bb").out
    assert "BB calls CO and SB" in one_player
    assert "CO shoves" not in one_player


def test_one_hand_at_one_position(pushfold):
    whole = pushfold("--stacks 9,9 --format json").json["decisions"][1]
    [chosen] = pushfold("--stacks 9,9 --player BB --hand AsKd --format json").json["decisions"]
    assert chosen == whole | {key: {"AKo": whole[key]["AKo"]} for key in ("hands", "gains")}
    text = pushfold("--stacks 9,9 --player BB --hand AKo").out
    assert text.split()[-1] == f"{whole['gains']['AKo']:+.3f}"
    assert "Shoves" in text


@pytest.mark.slow
def test_the_page_has_every_decision_with_its_gains(pushfold):
    page = pushfold("--stacks 9,9,9,9 --format html").out
    assert page.count('class="grid gains"') == 13
    assert "--player" not in page


def test_no_decisions_in_each_format(pushfold):
    assert "BB is all in from posting" in pushfold("--stacks 9,0.3").out
    assert pushfold("--stacks 9,0.3 --format csv").out == "seat,name,facing,hand,all_in,gain\n"
    assert pushfold("--stacks 9,0.3 --format json").json["decisions"] == []


def test_deep_stacks_with_no_blinds_get_a_note(pushfold):
    assert "give --blinds" in pushfold("--stacks 5000,2000").err


def test_a_range_that_is_never_used_gets_a_note(pushfold):
    assert "BB, who is never first in" in pushfold("--stacks 9,9 --shoves 'BB: AA'").err


@pytest.mark.parametrize("held", ["BB: AA,AKs", ["BB: AA,AKs"], {"bb": ["AA", "AKs"]}])
def test_held_ranges_in_python(pushfold, held):
    assert handrank.pushfold("small.py", "9,9", calls=held).decisions[1].range == "AA,AKs"
