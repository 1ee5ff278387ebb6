"""Reading ordinary command lines without Typer, which takes longer to load than most jobs take.

Anything else, and so all help and every complaint about an option, is left to Typer.
"""

import re
from typing import Any

from handrank.api.games import find
from handrank.cli.commands import COMMANDS, main_job
from handrank.cli.options import Option
from handrank.cli.running import Command
from handrank.cli.sorting_words import sorted_words

_PATTERNS = {int: "[0-9]{1,18}", float: r"[0-9]{1,18}(\.[0-9]{1,18})?", str: ".*"}


def ordinary_line(arguments: list[str]) -> tuple[Command, dict[str, Any]] | None:
    """Returns the command, and what Typer would give it."""
    name, *rest = arguments or ["-"]
    if name.startswith("-"):
        return None
    if name not in COMMANDS:
        find(name, others=list(COMMANDS))
    command = COMMANDS.get(name) or main_job(name)
    if not (words := sorted_words(name, command, rest)):
        return None
    given: dict[str, Any] = {}
    if not all(_add(given, option, value) for option, value in words.options):
        return None
    others = words.arguments
    for argument in command.arguments:
        if others:
            given[argument.name] = others.pop(0) if argument.kind is str else others
            others = others if argument.kind is str else []
    required = {it.name for it in (*command.arguments, *command.options) if it.is_required}
    return (command, given) if required <= given.keys() and not others else None


def _add(given: dict[str, Any], option: Option, text: str) -> bool:
    """Returns False if the value isn't plainly right."""
    if option.kind is bool:
        given[option.name] = True
        return True
    kind = option.item_kind
    pattern = "|".join(kind) if isinstance(kind, tuple) else _PATTERNS[kind]
    if not re.fullmatch(pattern, text, re.DOTALL):
        return False
    value = text if isinstance(kind, tuple) else kind(text)
    given[option.name] = value if kind is option.kind else [*given.get(option.name, []), value]
    return True
