"""A "Did you mean" is offered for a near miss or a nickname, and for nothing else."""

import re

import parametrize_from_file as pff

from handrank.errors import name_meant


@pff.parametrize
def test_name_meant(typed, names, meant):
    assert name_meant(typed, names.split(", ")) == (meant or None)


@pff.parametrize
def test_guess(solve, arguments, meant):
    run = solve(arguments)
    assert run.status == 2
    assert re.findall(r"Did you mean (.*)\?", run.err) == ([meant] if meant else [])
