"""The shortcut must read a command line as Typer does, or leave it to Typer."""

import re
from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest

from handrank import InputError
from handrank.cli.commands import COMMANDS, command_named
from handrank.cli.shortcut import parse_ordinary_line
from handrank.cli.typer_app import app

VALUES = ["1", "007", "0.5", "-1", "1e3", "²", "", "csv", "JSON", "10", "a=b", "--", "--exact"]
ODDITIES = ["AsKs", "-", "--", "-x", "--help=1", "list", "--boa", "--exact=1"]


def given_by_typer(arguments):
    with patch("handrank.cli.typer_app.run", return_value=0) as run, suppress(SystemExit):
        app(arguments)
    return run.call_args.args[1] if run.called else None


@pytest.mark.slow
@pytest.mark.parametrize("name", ["holdem", *COMMANDS])
def test_it_agrees_with_typer(name):
    random, command, taken = Random(1), command_named(name), 0
    for _ in range(150):
        pieces = [["x"] for _ in command.arguments] + [[random.choice(ODDITIES)]] * (_ % 3 == 0)
        for option in (it for it in command.options if it.is_required or random.random() < 0.25):
            value = random.choice([random.choice(VALUES), "1", "text"])
            forms = [option.flag, value], [f"{option.flag}={value}"]
            pieces.append([option.flag] if option.kind is bool else random.choice(forms))
        arguments = [name, *(word for it in random.sample(pieces, len(pieces)) for word in it)]
        try:
            line = parse_ordinary_line(arguments)
        except InputError as error:
            with pytest.raises(InputError, match=re.escape(str(error))):
                given_by_typer(arguments)
            continue
        if line and (taken := taken + 1) <= 25:
            assert line.values == given_by_typer(arguments), arguments
    assert taken >= 15


@pytest.mark.parametrize(
    "line",
    [
        "camel day7.txt --part=1",
        "camel",
        "holdem AA --board 2c --board=3c KK --margin 0.5 --format html",
        "advise draw Ah Kh",
        "check camel --timeout 3 -- python -c x",
    ],
)
def test_it_takes_ordinary_lines(line):
    assert parse_ordinary_line(line.split()).values == given_by_typer(line.split())
