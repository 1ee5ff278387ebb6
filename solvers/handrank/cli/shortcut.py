"""Reading the commonest command lines without Typer, which takes longer to load than they to run.

Anything else, and so all help and every complaint about an option, is left to Typer.
"""

import re
from typing import Any

from handrank.api.listing import find, names
from handrank.cli.formats import Format
from handrank.cli.main_job import MainJob

_FLAGS = "--exact", "--explain"
_CARDS = "--board", "--dead"
_NUMBERS = "--part", "--trials", "--seed", "--jobs"
_WHOLE_NUMBER = "[0-9]{1,18}"


def ordinary_job(arguments: list[str]) -> MainJob | None:
    """Returns the job that Typer would read, if it is a built-in game's with plain options."""
    words = iter(arguments)
    if (name := next(words, "")) not in names():
        return None
    given: dict[str, Any] = {}
    for word in words:
        if word == "-" or not word.startswith("-"):
            given.setdefault("lines", []).append(word)
        elif word in _FLAGS:
            given[word[2:]] = True
        elif (value := next(words, "-")).startswith("-"):
            return None
        elif word in _CARDS:
            given.setdefault(word[2:], []).append(value)
        elif word in _NUMBERS and re.fullmatch(_WHOLE_NUMBER, value):
            given[word[2:]] = int(value)
        elif word == "--format" and value in list(Format):
            given["output"] = Format(value)
        else:
            return None
    return MainJob(find(name), name, **given)
