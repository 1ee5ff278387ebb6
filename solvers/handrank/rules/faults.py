"""Errors in a rule, told with the file and line of its author's code."""

from pathlib import Path
from traceback import extract_tb
from typing import TYPE_CHECKING

from handrank.errors import InputError

if TYPE_CHECKING:
    from handrank.rules.ruleset import Ruleset

_OURS = str(Path(__file__).parent.parent)


class RuleError(InputError):
    """The fault is the ruleset's, not the hands'."""


def fault(ruleset: "Ruleset | type[Ruleset]", problem: str) -> RuleError:
    return RuleError(f"{ruleset._defined_at}: {ruleset.name}: {problem}")


def raised(error: BaseException, place: str, doing: str) -> RuleError:
    """For what a plugin's code raised. `place` serves if the traceback has none of that code."""
    file = place.rpartition(", line ")[0] or place
    frames = [each for each in extract_tb(error.__traceback__) if not each.filename.startswith("<")]
    theirs = [each for each in frames if each.filename == file] or [
        each
        for each in frames
        if not each.filename.startswith(_OURS) and "importlib" not in each.filename
    ]
    if isinstance(error, SyntaxError) and error.lineno:
        return RuleError(f"{error.filename}, line {error.lineno}: SyntaxError: {error.msg}")
    if theirs:
        place = f"{theirs[-1].filename}, line {theirs[-1].lineno}"
    return RuleError(f"{place}: {type(error).__name__} {doing}: {error!s:.300}")
