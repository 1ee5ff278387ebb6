"""Running someone's program on some input, and leaving nothing behind."""

import os
import re
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from handrank.errors import InputError, quoted
from handrank.tutoring.running.folders import Workplace, stand_in
from handrank.tutoring.running.homes import without_javas_notice
from handrank.tutoring.running.processes import Output, started
from handrank.tutoring.running.stopping import Stops

CHARACTERS_SHOWN = 1000
_POLL_SECONDS = 0.02
_TAKES_PATH = re.compile(r"(?:[-/\w.]++=|-[-\w]++)?\{\}")
"""`{}` alone, or at the end of an option. Elsewhere it may be a program's own text."""


class Program(NamedTuple):
    command: Sequence[str]
    """As the user gave it."""
    words: Sequence[str]
    """As it is run in its workplace."""
    workplace: Workplace
    seconds: float
    """The limit on each run."""
    input_name: str | None
    """The name under which it opens its input."""
    stops: Stops

    @property
    def takes_path(self) -> bool:
        return any(map(_TAKES_PATH.fullmatch, self.words))


class Ran(NamedTuple):
    status: int | None
    """The exit status, or None if the program had to be stopped."""
    out: str
    err: str
    """The end of its standard error."""
    has_read: bool = False
    """True if it surely read some of its standard input."""

    @property
    def printed(self) -> str:
        """Where its answer is. Some programs print everything to standard error."""
        return self.out if self.out.strip() or self.status else self.err


@contextmanager
def scratch_folder(stops: Stops) -> Iterator[Path]:
    try:
        folder = TemporaryDirectory(prefix="handrank-", ignore_cleanup_errors=True)
        try:
            yield Path(folder.name).resolve()
        finally:
            with stops.delayed():
                folder.cleanup()
    except OSError as error:
        raise InputError(f"can't make the program's temporary files: {error}") from None


@contextmanager
def prepared(command: Sequence[str], seconds: float, name: str | None) -> Iterator[Program]:
    """Yields the program, ready to run. `name` is the file that it opens, if it does so by name."""
    with (stops := Stops()).handled(), scratch_folder(stops) as scratch:
        if name:
            copy = stand_in(scratch, command, name, stops)
            yield Program(command, list(map(copy.moved, command)), copy, seconds, name, stops)
        else:
            yield Program(command, command, Workplace(scratch), seconds, None, stops)


def run(tested: Program, data: bytes) -> Ran:
    """Runs it with no shell. It gets the input as a file, for `{}` or by name; or else piped."""
    place = tested.workplace
    place.write_input(data, tested.input_name)
    words = [it[:-2] + str(place.input) if _TAKES_PATH.fullmatch(it) else it for it in tested.words]
    piped = Path(os.devnull) if tested.takes_path else place.input
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": place.environment}
    with tested.stops.delayed(), piped.open("rb") as stdin:
        try:
            with started(words, stdin=stdin, cwd=place.folder, **options) as process:
                assert process.stdout
                assert process.stderr
                out, err = outputs = Output(process.stdout), Output(process.stderr)
                status = _wait(tested, process, outputs)
        except OSError as error:
            raise InputError(
                f"can't run {quoted(words[0], 300)}: {error.strerror}; expected a program, and then"
                " its arguments as separate words"
            ) from None
        # The program shares our position in the file.
        has_read = not tested.takes_path and os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0
    printed, complaints = out.text(), without_javas_notice(err.text())
    if place.folder:  # The copy's path would mean nothing to the reader.
        complaints = complaints.replace(f"{place.folder}{os.sep}", "")
    complaints = complaints[-CHARACTERS_SHOWN:]
    if out.is_full:  # Its complaints would be of the pipe that we closed.
        return Ran(None, "", "")
    if status is None or err.is_full:
        return Ran(None, "", complaints)
    return Ran(status, printed, complaints, has_read)


def _wait(
    tested: Program, process: "subprocess.Popen[bytes]", outputs: Sequence[Output]
) -> int | None:
    deadline = time.monotonic() + tested.seconds
    while time.monotonic() < deadline:
        if tested.stops.received or any(each.is_full for each in outputs):
            break
        # Its output usually ends when it does, and a thread notices that sooner than `wait`.
        outputs[0].join(_POLL_SECONDS)
        with suppress(subprocess.TimeoutExpired):
            return process.wait(0 if outputs[0].is_alive() else _POLL_SECONDS)
    return None
