"""No word of a command is lost, or taken for something else."""

import re
import sys

import parametrize_from_file as pff


@pff.parametrize
def test_split_lists(solve, arguments, means):
    run = solve(arguments)
    assert run.status == 0, run.err
    assert run.out == solve(means).out


@pff.parametrize
def test_refused(solve, arguments, says):
    run = solve(arguments)
    assert (run.status, run.out) == (2, "")
    assert says in run.err


@pff.parametrize
def test_a_seat_from_a_pipe(solve, tmp_path, monkeypatch, arguments, seat):
    (tmp_path / "pipe").write_text(seat + "\n")
    with (tmp_path / "pipe").open() as pipe:
        monkeypatch.setattr(sys, "stdin", pipe)
        run = solve(arguments)
    assert run.status == 0, run.err
    assert run.out == solve(re.sub(r"(?<= )-(?![-\w])", seat, arguments)).out


def test_the_advice_for_a_range_in_a_file_works(solve):
    command = "narrow holdem {} --board Kd8h3h --keep set"
    advice = solve(command.format("in.txt"), "KK,88,K7o").err.split()[-1]
    assert solve(command.format(advice)).out == "KK,88\n"
