"""Errors in a rule, reported with the file and line of its author's code."""

import linecache
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

from handrank.errors import InputError
from handrank.rules.ruleset import Ruleset, Tiebreak, is_ours

_OURS = str(Path(__file__).parent.parent)

RULE_FAILURES = (Exception, SystemExit)
"""What to catch around a plugin's code. A rule that calls `sys.exit` must not end the job."""


class RuleError(InputError):
    """An error in a ruleset, rather than in the hands given to it."""


def fault(ruleset: Ruleset | type[Ruleset], problem: str) -> RuleError:
    """Returns the error. If `problem` starts with an attribute, it gives that attribute's line."""
    place = place_of(ruleset, problem.split()[0].rstrip(":"))
    return RuleError(f"{place}: {ruleset.name}: {problem}")


def as_tiebreak(ruleset: Ruleset, found: object) -> Tiebreak:
    """Checks what a ruleset's `tiebreak` gave. One number, or a list, becomes a tuple."""
    if isinstance(found, str):
        return found
    numbers = tuple(found) if isinstance(found, tuple | list) else (found,)
    if not all(isinstance(number, int) for number in numbers):
        problem = f"its tiebreak gave {found!r:.60}; expected a string, or whole numbers in a tuple"
        raise fault(ruleset, problem)
    return numbers


def place_of(ruleset: Ruleset | type[Ruleset], attribute: str) -> str:
    """Returns the file and line at which a plugin sets the attribute, or else its class."""
    kinds = (ruleset if isinstance(ruleset, type) else type(ruleset)).__mro__
    kind = next((each for each in kinds if attribute in vars(each)), object)
    if is_ours(kind) or "_defined_at" not in vars(kind):
        return ruleset._defined_at
    file, _, start = vars(kind)["_defined_at"].rpartition(", line ")
    linecache.checkcache(file)
    setting = re.compile(rf"def {attribute}\b|(?<![.\w]){attribute}\b[\w, :\[\]]*=(?!=)")
    lines = enumerate(linecache.getlines(file)[int(start) - 1 :], int(start))
    return f"{file}, line {next((n for n, line in lines if setting.search(line)), start)}"


@contextmanager
def running_plugin(place: str, doing: str) -> Iterator[None]:
    """Turns what the code within raises into a `RuleError`. Inner loops call `raised` instead."""
    try:
        yield
    except RULE_FAILURES as error:
        raise raised(error, place, doing) from None


def raised(error: BaseException, place: str, doing: str) -> RuleError:
    """Returns a `RuleError` for what a plugin raised, at the plugin's line or else at `place`."""
    if isinstance(error, RuleError):
        return error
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
    message = f"{place}: {type(error).__name__} {doing}: {error!s:.300}"
    if isinstance(error, ModuleNotFoundError) and Path(file).with_name(f"{error.name}.py").exists():
        message += "; expected a module beside the plugin to be imported at the top of its file"
    return RuleError(message)
