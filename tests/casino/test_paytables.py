import re

import parametrize_from_file as pff
import pytest

from handrank import advise, odds


@pff.parametrize
def test_read(solve, arguments, pays):
    found = solve(f"{arguments} --format json").json["pays"]
    assert "-".join(map(str, found.values())) == pays


@pff.parametrize
def test_refused(solve, arguments, says):
    run = solve(arguments)
    assert (run.status, run.out) == (2, "")
    assert says in run.err


@pff.parametrize
def test_noted(solve, arguments, says):
    run = solve(arguments)
    assert run.status == 0
    assert says in run.err


def test_a_bonus_may_be_printed(solve):
    printed = solve("edge threecard --bonus 5 for 1, 3 to 1, 1 to 1 --format json").json
    assert printed == solve("edge threecard --bonus 4-3-1 --format json").json


def test_python_takes_odds_in_a_dict_or_a_list():
    expected = odds("threecard", pays=(40, 25, 6, 4, 1))
    assert odds("threecard", pays={"Trips": "25 to 1"}) == expected
    assert odds("threecard", pays=["3 of a kind 25:1", "Pair 1:1"]) == expected


def test_a_dict_changes_rows_by_name():
    assert odds("threecard", pays={"flush": 3}) == odds("threecard", pays=(40, 30, 6, 3, 1))
    assert (
        advise("jacks-or-better", "AhKhQhJh9h", pays={"Royal Flush": 250}).pays["royal flush"]
        == 250
    )


@pytest.mark.slow
@pff.parametrize
def test_a_list_from_the_royal_flush_is_refused_with_advice_that_works(solve, options, pays):
    run = solve(f"odds holdem {options} --pays {pays}")
    assert (run.status, run.out) == (2, "")
    advice = re.search(r"expected '(.+?)'.* such as (\S+)\. .* by name: '(.+)'", run.err)
    shorter_list, other_game, by_name = advice.groups()

    def priced(game, paytable):
        return solve(f"odds {game} {options} --pays '{paytable}' --format json").json

    payouts = [int(payout) for payout in pays.split("-")]
    assert priced("holdem", shorter_list)["pays"]["three of a kind"] == payouts[-1]
    assert priced(other_game, pays)["pays"]["three of a kind"] == payouts[-1]
    assert 0 < priced(other_game, pays)["edge"] < priced("holdem", shorter_list)["edge"]
    assert list(priced("holdem", by_name)["pays"].values()) == payouts


@pff.parametrize
def test_a_list_that_may_be_right_gets_only_a_note(solve, arguments):
    run = solve(arguments)
    assert run.status == 0
    assert "the first payout is for any straight flush" in run.err


def test_a_misplaced_list_is_accepted_by_the_names_in_its_error(solve):
    by_name = solve("odds threecard --pays 1-4-6").err.partition("by name: ")[2]
    assert solve(f"odds threecard --format json --pays {by_name}").json["pays"]["straight"] == 6
