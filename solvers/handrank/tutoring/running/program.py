"""This module runs someone's program on one input at a time, and leaves nothing behind.

`prepared_program` makes a `Program` of a command such as `["python", "day7.py"]`, and `run` then
runs that as often as is needed.

A program can take its input in four ways: on standard input; from a path, for which its command
has the placeholder `{}`; from a file that it opens by a fixed name; or from a file whose name it
asks for. A Python function may stand in for a program, and is then called in this process.

A program's *workplace* has its temporary input file and home folder. For a program that opens a
file by name, it is also a copy of the user's folder, in which the program runs.
"""

import os
import re
import shlex
import subprocess
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from handrank.errors import InputError, quoted
from handrank.tutoring.running.folders import Workplace, copy_of_current_folder
from handrank.tutoring.running.homes import without_java_notice
from handrank.tutoring.running.processes import PipeReader, process_group
from handrank.tutoring.running.stopping import StopSignals

CHARACTERS_SHOWN = 1000
"""How much of the end of a program's output is kept for a report."""
_POLL_SECONDS = 0.02
_PATH_PLACEHOLDER = re.compile(r"(?:[-/\w.]++=|-[-\w]++)?\{\}")
"""Matches `{}`, `--file={}` and `-f{}`. Braces anywhere else may be a program's own code."""
_END_OF_INPUT_ERROR = r"EOFError: EOF when reading a line|NoSuchElementException: No line found"
"""Matches what Python and Java say if they wait for Enter, and standard input has ended."""
_ENTERS_AFTER_NAME = 5


class Program(NamedTuple):
    """A program that is ready to run, with one way of giving it its input."""

    command: Sequence[str]
    """The command as the user would write it, for messages."""
    argv: Sequence[str]
    """The command that is run, with its paths adapted to the workplace."""
    workplace: Workplace
    timeout: float
    """The limit on each run, in seconds."""
    input_name: str | None
    """The name of the file that the program opens, if it reads its input that way."""
    signals: StopSignals
    """The record of Ctrl-C and the like, which must stop the program."""
    asks_for_name: bool = False
    """Whether standard input has the name of the input's file, in place of the input."""
    in_process: Callable[[str], None] | None = None
    """What to call with the input's text, in place of running `argv`. It prints the answer."""

    @property
    def takes_path(self) -> bool:
        """Whether the command has a `{}` that stands for the input's path."""
        return any(_PATH_PLACEHOLDER.fullmatch(word) for word in self.argv)


class RunResult(NamedTuple):
    """The result of one run of a program."""

    status: int | None
    """The exit status, or None if we stopped the program because it hung or printed without end.
    It is negative if a signal, such as a segmentation fault, killed the program."""
    stdout: str
    stderr: str
    """The last `CHARACTERS_SHOWN` characters of standard error."""
    has_read_stdin: bool = False
    """True if the program surely read some of its standard input."""

    @property
    def has_waited_for_enter(self) -> bool:
        """Whether the program ended only because nobody was there to press Enter."""
        return bool(re.search(_END_OF_INPUT_ERROR, self.stderr))

    @property
    def printout(self) -> str:
        """The text in which to look for the answer: usually standard output.

        Some programs print only to standard error, so that is taken if the run printed nothing else
        and didn't crash.
        """
        if self.status or self.stdout.strip():
            return self.stdout
        return self.stderr


@contextmanager
def prepared_program(
    command: Sequence[str], timeout: float, input_name: str | None
) -> Iterator[Program]:
    """Yields the user's command as a `Program`, and removes its temporary files afterwards.

    A program that opens the file `input_name` runs in a copy of the current folder, so that our
    inputs don't overwrite the user's own file of that name.
    """
    signals = StopSignals()
    with signals.handled(), scratch_folder(signals) as scratch:
        if input_name:
            copy = copy_of_current_folder(scratch, command, input_name, signals)
            argv = [copy.adapt_argument(word) for word in command]
            yield Program(command, argv, copy, timeout, input_name, signals)
        else:
            yield Program(
                command=command,
                argv=command,
                workplace=Workplace(scratch),
                timeout=timeout,
                input_name=None,
                signals=signals,
            )


@contextmanager
def scratch_folder(signals: StopSignals) -> Iterator[Path]:
    """Yields a temporary folder, whose removal afterwards no signal can interrupt.

    An `OSError` while the folder is in use, such as a full disk, becomes an `InputError`.
    """
    try:
        folder = TemporaryDirectory(prefix="handrank-", ignore_cleanup_errors=True)
        try:
            yield Path(folder.name).resolve()
        finally:
            with signals.delayed():
                folder.cleanup()
    except OSError as error:
        raise InputError(f"can't make the program's temporary files: {error}") from None


def run(program: Program, data: bytes) -> RunResult:
    """Runs the program once, with no shell, and with `data` as its input."""
    if program.in_process:
        return _call(program.in_process, data)
    workplace = program.workplace
    workplace.write_input(data, program.input_name)
    stdin_path = _file_for_stdin(program)
    # A signal between starting the process and arranging to kill it would leave it running.
    with program.signals.delayed(), stdin_path.open("rb") as stdin:
        status, stdout, stderr = _execute(program, stdin)
        # The program shares our position in the file, so its reading moves that.
        is_input = stdin_path == workplace.input_file
        has_read_stdin = is_input and os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0
    stdout_text = stdout.text()
    stderr_text = _stderr_to_show(stderr.text(), workplace)
    if stdout.is_full:
        # It printed without end. Its errors would only be about the pipe that we then closed.
        return RunResult(status=None, stdout="", stderr="")
    if status is None or stderr.is_full:
        return RunResult(status=None, stdout="", stderr=stderr_text)
    return RunResult(status, stdout_text, stderr_text, has_read_stdin)


def _call(function: Callable[[str], None], data: bytes) -> RunResult:
    """Calls a function as if it were a program. An exception is a crash, with its traceback."""
    stdout = StringIO()
    try:
        with redirect_stdout(stdout):
            function(data.decode(errors="replace"))
    except (Exception, SystemExit) as error:
        stderr = "".join(traceback.format_exception(error))[-CHARACTERS_SHOWN:]
        return RunResult(1, stdout.getvalue(), stderr, has_read_stdin=True)
    return RunResult(0, stdout.getvalue(), "", has_read_stdin=True)


def _file_for_stdin(program: Program) -> Path:
    """Returns the file for the program's standard input: its input, its replies, or nothing."""
    input_file = program.workplace.input_file
    if not program.asks_for_name:
        return Path(os.devnull) if program.takes_path else input_file
    replies = input_file.with_name("replies.txt")
    replies.unlink(missing_ok=True)
    replies.write_bytes(os.fsencode(program.input_name or input_file) + b"\n" * _ENTERS_AFTER_NAME)
    return replies


def _execute(program: Program, stdin: IO[bytes]) -> tuple[int | None, PipeReader, PipeReader]:
    """Runs the process to its end, and returns its status and the readers of stdout and stderr."""
    workplace = program.workplace
    argv = [_with_input_path(word, workplace.input_file) for word in program.argv]
    try:
        with process_group(
            argv,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=workplace.folder,
            env=workplace.environment,
        ) as process:
            assert process.stdout
            assert process.stderr
            stdout = PipeReader(process.stdout)
            stderr = PipeReader(process.stderr)
            status = _wait_for_exit(program, process, stdout, stderr)
    except OSError as error:
        name = quoted(argv[0], 300)
        if os.path.isfile(argv[0]):
            raise InputError(
                f"can't run {name} by itself; expected the command that runs it, as in"
                f" -- python {shlex.quote(argv[0])}"
            ) from None
        raise InputError(
            f"can't run {name}: {error.strerror}; expected a program, and then its arguments as"
            " separate words"
        ) from None
    return status, stdout, stderr


def _with_input_path(word: str, input_file: Path) -> str:
    """Returns a word of the command, with the input's path in place of any placeholder."""
    if _PATH_PLACEHOLDER.fullmatch(word):
        return word.removesuffix("{}") + str(input_file)
    return word


def _wait_for_exit(
    program: Program, process: "subprocess.Popen[bytes]", stdout: PipeReader, stderr: PipeReader
) -> int | None:
    """Returns the process's exit status, or None if it must be stopped.

    It must be stopped when its time is up, when it has printed too much, or when we get a signal.
    """
    deadline = time.monotonic() + program.timeout
    while time.monotonic() < deadline:
        if program.signals.received or stdout.is_full or stderr.is_full:
            break
        # Output usually ends when the process does, and `join` notices that sooner than `wait`.
        # So the pause is spent in `join` while the reader's thread lives, and then in `wait`.
        stdout.join(_POLL_SECONDS)
        with suppress(subprocess.TimeoutExpired):
            return process.wait(0 if stdout.is_alive() else _POLL_SECONDS)
    return None


def _stderr_to_show(stderr: str, workplace: Workplace) -> str:
    """Returns the end of standard error, without the traces of how we ran the program."""
    stderr = without_java_notice(stderr)
    if workplace.folder:  # The path of the temporary copy would mean nothing to the reader.
        stderr = stderr.replace(f"{workplace.folder}{os.sep}", "")
    return stderr[-CHARACTERS_SHOWN:]
