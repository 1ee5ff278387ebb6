"""This module parses ordinary command lines without Typer, which is slow to import.

It must give exactly the values that Typer would, so it takes only what is plainly right. It leaves
anything else to Typer, which therefore writes all help, and most complaints about usage.

>>> parse_ordinary_line("holdem AsKs QQ+ --board Kh 7s 2c --seed 7".split()).values
{'board': ['Kh 7s 2c'], 'seed': 7, 'lines': ['AsKs', 'QQ+']}
>>> parse_ordinary_line("holdem AsKs QQ+ --seed seven".split()) is None
True
"""

import re
from typing import Any, NamedTuple

from handrank.api.command_support import find
from handrank.cli.commands import COMMANDS, command_named
from handrank.cli.grouping import OptionText, group_words
from handrank.cli.options import Option
from handrank.cli.running import Command

_PLAIN_NUMBERS = {
    int: r"[0-9]{1,18}",
    float: r"[0-9]{1,18}(\.[0-9]{1,18})?",
}
"""Numbers such as `1000` and `0.05`. Typer reads the rarer spellings, such as `-1` and `1e3`."""


class ParsedCommand(NamedTuple):
    """A command, and what the user gave it."""

    command: Command
    values: dict[str, Any]
    """The value of each argument and option that was typed, by its name."""


def parse_ordinary_line(words: list[str]) -> ParsedCommand | None:
    """Parses the words that follow `solve`. Returns None if they must be left to Typer."""
    if not words or words[0].startswith("-"):
        return None
    name, *rest = words
    if name not in COMMANDS:
        # This refuses a name that is not a ruleset either, and may suggest a command in its place.
        find(name, others=[*COMMANDS, "--help", "--version"])
    command = command_named(name)

    grouped = group_words(name, command, rest)
    if grouped is None:
        return None
    option_values = _option_values(grouped.options)
    argument_values = _argument_values(command, grouped.arguments)
    if option_values is None or argument_values is None:
        return None

    values = option_values | argument_values
    for option in (*command.arguments, *command.options):
        if option.is_required and option.name not in values:
            return None
    return ParsedCommand(command, values)


def _option_values(options: list[OptionText]) -> dict[str, Any] | None:
    """Returns the options' values by name, or None if the text of any isn't plainly right."""
    values: dict[str, Any] = {}
    for option, text in options:
        value = _plain_value(option, text)
        if value is None:
            return None
        if option.is_repeatable:
            values.setdefault(option.name, []).append(value)
        else:
            values[option.name] = value
    return values


def _plain_value(option: Option, text: str) -> object:
    """Returns an option's text as a value of its type, or None if it isn't plainly one."""
    if option.kind is bool:  # A switch, such as `--exact`, has no text.
        return True
    if option.choices:
        return text if text in option.choices else None
    if option.kind is str:
        return text
    return option.kind(text) if re.fullmatch(_PLAIN_NUMBERS[option.kind], text) else None


def _argument_values(command: Command, words: list[str]) -> dict[str, Any] | None:
    """Deals the words out to a command's arguments, by name. Returns None if some are left over."""
    values: dict[str, Any] = {}
    for argument in command.arguments:
        if not words:
            break
        if argument.is_repeatable:  # It takes all the remaining words.
            values[argument.name] = words
            words = []
        else:
            values[argument.name] = words[0]
            words = words[1:]
    return None if words else values
