"""This module notices when a program didn't get its input in the way that it wanted.

A *way* is standard input, a path as an argument, or a file of some name. The error messages of the
common languages show which way a program expected:

>>> error = "FileNotFoundError: [Errno 2] No such file or directory: 'day7.txt'"
>>> missing_file_names(RunResult(status=1, stdout="", stderr=error))
['day7.txt']
>>> lacks_argument(RunResult(status=1, stdout="", stderr="Usage: day7 FILE"))
True

`check` is told the way by the user, and only gives advice if that seems wrong. `grade` must find
the way for itself, with a subclass of `Launcher`.
"""

import re
from collections.abc import Sequence

from handrank.tutoring.running.program import Program, RunResult

_STDOUT_CHARACTERS_SEARCHED = 1000
_STDERR_LINES_SEARCHED = 30

_SYNTAX_ERROR = r"(?i)syntax ?error|IndentationError|TabError"
"""Matches an error that quotes a line of code which never ran, so that its words prove nothing."""
_FILE_NOT_FOUND = (
    r"(?i)no such file|ENOENT|FileNotFound|NoSuchFile"
    r"|(?:can.?t|cannot|not|to) (?:open|find)"  # can't open, could not find, failed to open
)
_CODE_NOT_FOUND = r"(?i)Cannot find (?:module|package|symbol)|shared object"
"""Matches an error that is about a missing library, and not a missing input."""
_ARGUMENT_NOT_FOUND = (
    r"(?i)\bargv\b|\bargs\b ?[\[.]"  # A traceback that quotes sys.argv[1], args[0] or args.file
    r"|usage:"
    r"|Index [01] out of bounds for length 0"  # Java
    r"|ERR_INVALID_ARG_TYPE"  # Node
    r"|arguments are required"  # Python's argparse
    r"|index out of (?:range \[1\]|bounds: the len is 1)"  # Go and Rust
)
_NAME_IN_KNOWN_MESSAGE = (
    # Java: FileNotFoundException: Ann Lee.txt (No such file or directory)
    r"(?:FileNotFound|NoSuchFile)Exception: (.{1,200}?)(?: \((?:No such|The system).*)?$"
    # Node: ENOENT: no such file or directory, open 'Ann O'Lee.txt'
    r"|ENOENT: .*, open '(.{1,200})'$"
)
"""Captures a missing file's whole name, even if that has spaces or quotes in it."""
_POSSIBLE_NAME = (
    r"'([^'\n]{1,200})'"  # 'day7.txt'
    r'|"([^"\n]{1,200})"'  # "day7.txt"
    r"""|([^\s:'"()]{1,200}\.[a-z]{1,5})(?![^\s:,])"""  # data/day7.txt
)
_NOT_FILE_NAMES = ("open", "r", "utf8")
"""Words that are often in quotes on the same line as a file's name."""


class Launcher:
    """The ways to give one program its input. This base class trusts the way that it is given.

    A `Program` includes its way, so each way is a `Program`.
    """

    def __init__(self, first_way: Program) -> None:
        self.first_way = first_way

    def next_way(self, tried: Sequence[Program], last_run: RunResult) -> Program | None:
        """Returns another way to try after those that were `tried`, or None if there is none.

        A program that reads our first line, and then can't open a file, may have asked for a name.
        A subclass may choose other ways from the errors of the `last_run`.
        """
        way = self.first_way
        if len(tried) == 1 and last_run.has_read_stdin and lacks_file(last_run, way.command):
            return way._replace(asks_for_name=True)
        return None

    def advice(self, run: RunResult, *, ignores_input: bool) -> str:
        """Returns how else to run the program, if a run suggests that it lacked its input; or "".

        `ignores_input` says that the program prints the same answer for different inputs.
        """
        program = self.first_way
        if _has_misplaced_placeholder(program, run):
            return "{} stands for the input's path only as a whole word, or at an option's end."
        may_want_any_way = ignores_input or _is_silent_crash(run)
        sentences = []
        if may_want_any_way or lacks_file(run, program.command):
            sentences.append(_advice_on_file_name(program.input_name))
        if not program.takes_path and (may_want_any_way or lacks_argument(run)):
            sentences.append("If it takes a path, put '{}' for that in the command.")
        return " ".join(sentences)


def _has_misplaced_placeholder(program: Program, run: RunResult) -> bool:
    """Whether the program complains of a `{}` that we left as it was, such as in `{}.txt`."""
    has_braces = any("{}" in word for word in program.command)
    return has_braces and not program.takes_path and "{}" in run.stderr


def _is_silent_crash(run: RunResult) -> bool:
    """Whether the program failed without reading standard input, and without saying why."""
    has_output = run.stdout.strip() or run.stderr.strip()
    return bool(run.status) and not has_output and not run.has_read_stdin


def _advice_on_file_name(input_name: str | None) -> str:
    """Suggests `--input`; or if the user gave that as `input_name`, asks whether it is right."""
    if not input_name:
        return "If it opens a file by name, add --input NAME, and it will find ours there."
    return (
        f"It was given its input as {input_name}. Is that the path that it opens, from this folder?"
    )


def lacks_argument(run: RunResult) -> bool:
    """Whether the program's errors suggest that it wanted its input's path as an argument."""
    if run.has_read_stdin:
        return False
    end_of_stderr = "\n".join(run.stderr.splitlines()[-_STDERR_LINES_SEARCHED:])
    message = end_of_stderr or run.stdout[-_STDOUT_CHARACTERS_SEARCHED:]
    if re.search(_SYNTAX_ERROR, message):
        return False
    return bool(re.search(_ARGUMENT_NOT_FOUND, message))


def lacks_file(run: RunResult, command: Sequence[str]) -> bool:
    """Whether the program says that it can't open a file, other than one that `command` names.

    If `python day7.py` can't open `day7.py`, the fault is not in how we gave the input.
    """
    if not _missing_file_messages(run):
        return False
    names = missing_file_names(run)
    if not names:
        return True  # The message names no file, so it may well be about the input.
    return not any(names[0].endswith(argument) for argument in command[1:])


def missing_file_names(run: RunResult) -> list[str]:
    """Returns what may be the names of files that the program can't open, the likeliest first."""
    names = []
    for message in _missing_file_messages(run):
        names += _captured_names(_NAME_IN_KNOWN_MESSAGE, message)
        # A message tends to start with the script that failed, and to end with the missing file.
        names += reversed(_captured_names(_POSSIBLE_NAME, message))
    return [name for name in names if name not in _NOT_FILE_NAMES]


def _captured_names(pattern: str, message: str) -> list[str]:
    """Returns a name for each match of a pattern whose alternatives have one group each."""
    return ["".join(groups) for groups in re.findall(pattern, message)]


def _missing_file_messages(run: RunResult) -> list[str]:
    """Returns the lines of the program's output that say that it can't open a data file."""
    text = f"{run.stderr}\n{run.stdout[-_STDOUT_CHARACTERS_SEARCHED:]}"
    if re.search(_SYNTAX_ERROR, text):
        return []
    return [
        line
        for line in text.splitlines()
        if re.search(_FILE_NOT_FOUND, line) and not re.search(_CODE_NOT_FOUND, line)
    ]
