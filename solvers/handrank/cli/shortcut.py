"""Reading ordinary command lines without Typer, which takes longer to load than most jobs take.

Anything else, and so all help and every complaint about an option, is left to Typer.
"""

import re
from typing import Any

from handrank.api.games import find
from handrank.cli.commands import COMMANDS, main_job
from handrank.cli.options import Option
from handrank.cli.running import Command

_PATTERNS = {int: "[0-9]{1,18}", float: r"[0-9]{1,18}(\.[0-9]{1,18})?", str: ".*"}


def ordinary_line(arguments: list[str]) -> tuple[Command, dict[str, Any]] | None:
    """Returns the command, and what Typer would give it."""
    name, *rest = arguments or ["-"]
    if name.startswith("-"):
        return None
    if name not in COMMANDS:
        find(name, others=list(COMMANDS))
    command, given, others = COMMANDS.get(name) or main_job(name), dict[str, Any](), list[str]()
    by_flag = {option.flag: option for option in command.options}
    for word in (words := iter(command.spelt_out(rest))):
        flag, has_value, value = word.partition("=")
        if word == "--":
            others += words
        elif word == "-" or not word.startswith("-"):
            others.append(word)
        elif not (option := by_flag.get(flag)) or (option.kind is bool and has_value):
            return None
        elif option.kind is bool:
            given[option.name] = True
        elif not _add(given, option, value if has_value else next(words, None)):
            return None
    for argument in command.arguments:
        if others:
            given[argument.name] = others.pop(0) if argument.kind is str else others
            others = others if argument.kind is str else []
    required = {it.name for it in (*command.arguments, *command.options) if it.is_required}
    return (command, given) if required <= given.keys() and not others else None


def _add(given: dict[str, Any], option: Option, text: str | None) -> bool:
    """Returns False if the value is missing, or isn't plainly right."""
    kind = option.item_kind
    pattern = "|".join(kind) if isinstance(kind, tuple) else _PATTERNS[kind]
    if text is None or not re.fullmatch(pattern, text, re.DOTALL):
        return False
    value = text if isinstance(kind, tuple) else kind(text)
    given[option.name] = value if kind is option.kind else [*given.get(option.name, []), value]
    return True
