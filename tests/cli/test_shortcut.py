"""The shortcut must read a command line as Typer does, or leave it to Typer."""

from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handrank.cli.commands.group import app
from handrank.cli.shortcut import ordinary_job

PIECES = [
    *("AsKs", "-", "--", "-x", "--exact", "--explain", "--board", "--seed", "--help=1", "list"),
    *("--board 2c3c4c", "--board=5d", "--dead 9h", "--dead -", "--boa 2c", "--margin 1"),
    *("--trials 10", "--trials 007", "--trials 1e3", "--trials -1", "--trials ²", "--seed 4"),
    *("--jobs 2", "--part 1", "--format csv", "--format JSON", "--format text", "--format xml"),
]


def typers_job(arguments):
    with patch("handrank.cli.commands.for_ruleset.run") as run, suppress(SystemExit):
        app(arguments)
    return run.call_args.args[0] if run.called else None


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=4))
def test_it_agrees_with_typer(pieces):
    arguments = ["holdem", *" ".join(pieces).split()]
    if job := ordinary_job(arguments):
        assert job == typers_job(arguments)


@pytest.mark.parametrize(
    "line", ["camel day7.txt", "camel", "holdem AA --board 2c --board 3c KK --trials 5 --exact"]
)
def test_it_takes_ordinary_lines(line):
    assert ordinary_job(line.split()) == typers_job(line.split()) is not None
