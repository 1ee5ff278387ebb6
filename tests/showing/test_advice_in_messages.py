"""What the jobs' errors and reports tell a user to type is taken from their text, and run."""

import re
import shlex
import sys

import parametrize_from_file as pff
import pytest

from support import ROOT

BIDS = "Q7Q72 140\n9J9A9 35\n"


@pytest.mark.slow
@pff.parametrize
def test_advice_works(solve, arguments, advice, then):
    """The pattern `advice` picks words out of the message, which go in the arguments `then`."""
    run = solve(arguments, BIDS)
    words = re.search(advice, " ".join((run.out + run.err).split())).groups()
    followed = solve(then.format(*words))
    assert (followed.status, bool(followed.out)) == (0, True), followed.err


@pytest.mark.slow
@pff.parametrize
def test_an_option_may_be_left_out_as_advised(solve, arguments):
    run = solve(arguments)
    assert run.status == 2
    option = re.search(r"(?:leave out|expected no) (--\w+)", run.err)[1]
    assert solve(re.sub(rf"{option} \S+", "", arguments)).status == 0


def test_the_command_that_a_diagnosis_gives_works(solve):
    command = re.search(r"solve (check .*)", solve("diagnose camel in.txt --got 1", BIDS).out)[1]
    program = [sys.executable, str(ROOT / "tests/learners/camel_solver.py"), "1", "none"]
    blanks = {"RULESET": "camel", "FILE": "in.txt", "COMMAND": shlex.join(program)}
    assert solve(" ".join(blanks.get(word, word) for word in command.split())).status == 0
