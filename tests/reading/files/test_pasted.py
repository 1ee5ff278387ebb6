"""Every card that the user wrote is used as they meant it, or named in an error."""

import tracemalloc

import numpy as np
import parametrize_from_file as pff
import pytest

from handrank import InputError, advise, equity, equity_many, evaluate


@pytest.mark.slow
@pff.parametrize
def test_read(read, ruleset, text, means):
    assert read(ruleset, text) == means


@pff.parametrize
def test_refused(solve, ruleset, text, line, says):
    run = solve(f"{ruleset} in.txt", text)
    assert (run.status, run.out) == (2, "")
    assert f"error: in.txt, line {line}: " in run.err
    assert says in run.err


@pff.parametrize
def test_noted(solve, ruleset, text, says):
    run = solve(f"{ruleset} in.txt --trials 9", text)
    assert run.status == 0
    assert says in run.err


def test_repeated_options_add_up(solve):
    command = "holdem AsKs QdQc --format json"
    apart = solve(f"{command} --board 9h8h2s --board Jd --dead Ah --dead Kh").json
    assert apart == solve(f"{command} --board 9h8h2sJd --dead AhKh").json
    assert apart["deals"] == 42


def test_evaluate_takes_groups_of_cards_for_one_hand():
    assert evaluate("holdem", ["AsKs", "QdQc", "9h8h2s"]).category == "pair"


@pytest.mark.slow
def test_wide_ranges_are_counted_before_they_are_expanded(read):
    lines = (f"22+,A2+,K2+,Q2+,J2+,T2+:0.{weight}\n" for weight in range(10_000, 30_000))
    tracemalloc.start()
    with pytest.raises(InputError, match=r"line 1001: .* too many hands"):
        read("holdem", "".join(lines))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20_000_000


def test_a_line_as_long_as_the_limit_is_read(read):
    assert (
        read("holdem", "AA" + " " * 99_000 + "KK\nQdQc").split()
        == read("holdem", "AA KK\nQdQc").split()
    )
    with pytest.raises(InputError, match="has no weight"):
        read("holdem", "KK, AA:" + "1" * 99_000 + "%%")


@pytest.mark.parametrize(
    ("name", "meant"), [("plo", "omaha"), ("NLHE", "holdem"), ("texas", "holdem")]
)
def test_a_games_other_name(solve, name, meant):
    assert f"Did you mean {meant}?" in solve(f"{name} AsKs").err


def test_a_known_seat_on_a_full_board_has_its_category():
    seat, other = equity("holdem", ["AsJd", "QQ"], "Kc Kd Js 9h 2c").hands
    assert (seat.category, set(seat.best)) == ("two pair", {"Kc", "Kd", "Js", "Jd", "As"})
    assert other.category is None


def test_dead_cards_for_each_spot_or_for_all():
    spots, board = [["QsQh", "JcJd"]] * 2, "2c3d7h"
    one, other = (
        equity("holdem", spots[0], board, dead=it).hands[0].equity for it in ("JsKc", "Qd")
    )
    assert equity_many("holdem", spots, board, dead=["JsKc", "Qd"])[:, 0] == pytest.approx(
        [one, other]
    )
    assert equity_many("holdem", spots, board, dead=["Js", "Kc"])[:, 0] == pytest.approx([one, one])


def test_an_opponent_may_be_an_array_of_cards():
    hand, board, opponent = "AsKsQd", "2c3c4d5h", ["Ad", "Kd"]
    expected = advise("holdem", hand, board=board, against=opponent)
    assert advise("holdem", hand, board=board, against=np.array(opponent)) == expected
