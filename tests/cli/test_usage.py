"""An error says what to type instead, and these tests take that from the message and run it."""

import os
import re
import shlex
import sys

import numpy as np
import parametrize_from_file as pff
import pytest

import handrank
from support import posix_only


@pff.parametrize
def test_missing_quotes(solve, arguments, means):
    run = solve(arguments)
    assert (run.status, run.out) == (2, "")
    assert "in quotes" in run.err
    mended = run.err.rpartition("\nTry: solve ")[2]
    assert shlex.split(mended) == shlex.split(means)
    assert solve(mended).status == 0


@pff.parametrize
def test_what_to_type_instead(solve, arguments, wrong, advice):
    run = solve(arguments)
    assert (run.status, run.out) == (2, "")
    [right] = re.findall(advice, run.err)
    mended = solve(arguments.replace(wrong, right))
    assert mended.status == 0, mended.err


@pytest.mark.parametrize("arguments", ["icm --stacks 50,30 --prizes 9", "deal"])
def test_bad_usage_gets_an_example(solve, arguments):
    run = solve(arguments)
    assert run.status == 2
    assert solve(run.err.rpartition("Example: solve ")[2]).status == 0


@pff.parametrize
def test_says(solve, arguments, says, never):
    run = solve(arguments)
    assert (run.status, run.out) == (2, "")
    assert says in run.err
    assert never not in run.err


@pytest.mark.parametrize("trials", ["1,500", "1.5k", "15e2", "1.5E+3", "0.0015m"])
def test_spellings_of_trials(solve, trials):
    command = f"holdem AsKs QdQc --trials {trials} --format json"
    assert solve(command).json["deals"] == 1500


def test_an_empty_hand_from_python():
    with pytest.raises(handrank.InputError, match="is empty; expected a player's hand"):
        handrank.equity("holdem", ["AsKs", ""])


@pytest.mark.parametrize(("times", "says"), [(2, "twice"), (3, "3 times")])
def test_a_repeat_in_an_array_is_counted(times, says):
    row = [8] * times + [20, 24, 28][: 5 - times]
    with pytest.raises(handrank.InputError, match=f"appears {says};"):
        handrank.evaluate_many("draw", np.array([row]))


@posix_only
def test_a_dash_at_a_terminal_says_what_it_waits_for(solve, monkeypatch):
    keyboard, terminal = os.openpty()
    with open(keyboard, "wb", buffering=0) as keys, open(terminal) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        keys.write(b"Q7Q72 140\n\x04")
        run = solve("camel - --part 1")
    assert run.out == "140\n"
    assert "reading standard input; type or paste it, and then press Ctrl-D" in run.err
