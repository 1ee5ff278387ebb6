"""This module has what the `solve` command needs from the library, besides the public functions.

The command must hold no game logic, so a contract in `pyproject.toml` forbids it to import the
folders below `api/` that know about cards. But it can't parse a line without a few things from
them, and those are all here:

- `find` and `names`, since each ruleset's name is a command, whose `--help` comes from its `Game`;
- `CommandLine`, which marks text as typed at the command line, where it may name a file;
- `SplitList` and the functions that tell where a list ends, once a shell has split it into words.
"""

from pathlib import Path

from handrank.reading.arguments import CommandLine
from handrank.reading.split_lists import (
    SplitList,
    count_linked_by_commas,
    count_more_amounts,
    count_more_cards,
    count_more_digits,
    joined_at_commas,
    refuse_split_seat,
)
from handrank.registry import find, names
from handrank.rules.game import Game

__all__ = [
    "CommandLine",
    "Game",
    "SplitList",
    "count_linked_by_commas",
    "count_more_amounts",
    "count_more_cards",
    "count_more_digits",
    "find",
    "joined_at_commas",
    "names",
    "refuse_split_seat",
    "write_new_ruleset",
]


def write_new_ruleset(name: str, kind: str) -> Path:
    """Does the job of `solve new`: writes `NAME.py`, a ruleset to edit, and returns its path."""
    from handrank.registry.new_ruleset import write_template

    return write_template(name, kind)
