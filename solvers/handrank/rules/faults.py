"""Reporting an error in a ruleset, with the file and line of its author's code.

A *place* is such a file and line, as text: `my_game.py, line 12`. A ruleset's `_defined_at` is the
place of its `class` statement. A *plugin* is a user's own ruleset, and not one of handrank's.
"""

import linecache
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import FrameSummary, extract_tb

from handrank.errors import InputError
from handrank.rules.ruleset import Ruleset, Tiebreak, is_our_class

RULE_FAILURES = (Exception, SystemExit)
"""What to catch around a plugin's code. A rule that calls `sys.exit` must not end the job."""

_PACKAGE_FOLDER = str(Path(__file__).parent.parent)


class RuleError(InputError):
    """An error in a ruleset, rather than in the hands given to it."""


def fault(ruleset: Ruleset | type[Ruleset], problem: str) -> RuleError:
    """Returns the error for a problem with what a ruleset states.

    If `problem` starts with an attribute's name, as in "size is 0", the error gives the line that
    sets that attribute. Otherwise it gives the line of the class.
    """
    first_word = problem.split()[0].rstrip(":")
    return RuleError(f"{place_of(ruleset, first_word)}: {ruleset.name}: {problem}")


def place_of(ruleset: Ruleset | type[Ruleset], attribute: str) -> str:
    """Returns the place at which a plugin sets the attribute, or else the place of its class."""
    ruleset_class = ruleset if isinstance(ruleset, type) else type(ruleset)
    owner = next((base for base in ruleset_class.__mro__ if attribute in vars(base)), object)
    # The author didn't write handrank's classes, and a mixin that is not a ruleset has no place.
    if is_our_class(owner) or "_defined_at" not in vars(owner):
        return ruleset._defined_at

    # Python doesn't record where an attribute was set, so search on from the `class` statement.
    file, _, class_line = vars(owner)["_defined_at"].rpartition(", line ")
    method = rf"def {attribute}\b"  # def tiebreak(self, shape):
    assignment = rf"(?<![.\w]){attribute}\b[\w, :\[\]]*=(?!=)"  # `size: int = 3`, `size, spare =`
    setting = re.compile(f"{method}|{assignment}")
    linecache.checkcache(file)
    for number, line in enumerate(linecache.getlines(file), start=1):
        if number >= int(class_line) and setting.search(line):
            return f"{file}, line {number}"
    return f"{file}, line {class_line}"


def as_tiebreak(ruleset: Ruleset, answer: object) -> Tiebreak:
    """Checks what a ruleset's `tiebreak` method returned, and returns it as a string or a tuple.

    A tiebreak orders the hands of one category. A lone number or a list becomes a tuple.
    """
    if isinstance(answer, str):
        return answer
    numbers = tuple(answer) if isinstance(answer, tuple | list) else (answer,)
    if not all(isinstance(number, int) for number in numbers):
        expected = "a string, or whole numbers in a tuple"
        raise fault(ruleset, f"its tiebreak gave {answer!r:.60}; expected {expected}")
    return numbers


@contextmanager
def running_plugin(place: str, doing: str) -> Iterator[None]:
    """Turns whatever the code within raises into a `RuleError`, as `plugin_error` does.

    A context manager is slow, so inner loops catch `RULE_FAILURES` and call `plugin_error`
    themselves.
    """
    try:
        yield
    except RULE_FAILURES as error:
        raise plugin_error(error, place, doing) from None


def plugin_error(error: BaseException, place: str, doing: str) -> RuleError:
    """Returns a `RuleError` for an exception that a plugin's code raised.

    The error is at the plugin's line in the traceback, or else at `place`. `doing` says what was
    going on, such as "while judging a hand".
    """
    if isinstance(error, RuleError):
        return error
    if isinstance(error, SyntaxError) and error.lineno:
        return RuleError(f"{error.filename}, line {error.lineno}: SyntaxError: {error.msg}")
    file = place.rpartition(", line ")[0] or place  # A place may be a file with no line.
    frame = _last_frame_of_plugin(error, file)
    if frame:
        place = f"{frame.filename}, line {frame.lineno}"
    message = f"{place}: {type(error).__name__} {doing}: {error!s:.300}"
    # The plugin's folder is on Python's path only while its file loads.
    if isinstance(error, ModuleNotFoundError) and Path(file).with_name(f"{error.name}.py").exists():
        message += "; expected a module beside the plugin to be imported at the top of its file"
    return RuleError(message)


def _last_frame_of_plugin(error: BaseException, file: str) -> FrameSummary | None:
    """Returns the traceback's innermost frame in the plugin's file, or else outside handrank."""
    innermost_first = reversed(extract_tb(error.__traceback__))
    # A name such as `<string>` is not a file that the author could open.
    frames = [frame for frame in innermost_first if not frame.filename.startswith("<")]
    for frame in frames:
        if frame.filename == file:
            return frame
    for frame in frames:
        if not frame.filename.startswith(_PACKAGE_FOLDER) and "importlib" not in frame.filename:
            return frame
    return None
