"""Running someone's program on some input, and leaving nothing behind."""

import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from handrank.errors import InputError, quoted
from handrank.tutoring.folders import StandIn, Workplace
from handrank.tutoring.processes import Output, started
from handrank.tutoring.stopping import Stops

CHARACTERS_SHOWN = 1000
_POLL_SECONDS = 0.02


class Program(NamedTuple):
    command: Sequence[str]
    """As the user gave it."""
    workplace: Workplace
    seconds: float
    """The limit on each run."""
    input_name: str | None
    """The name under which it opens its input."""
    stops: Stops
    ends_last_line: bool = True


class Ran(NamedTuple):
    status: int | None
    """The exit status, or None if the program had to be stopped."""
    out: str
    err: str
    """The end of its standard error."""

    @property
    def printed(self) -> str:
        """Where its answer is. Some programs print everything to standard error."""
        return self.out if self.out.strip() or self.status else self.err


@contextmanager
def prepared(command: Sequence[str], seconds: float, name: str | None) -> Iterator[Program]:
    """Yields the program, ready to run. `name` is the file that it opens, if it does so by name."""
    with (stops := Stops()).handled():
        try:
            folder = TemporaryDirectory(prefix="handrank-", ignore_cleanup_errors=True)
            try:
                scratch = Path(folder.name)
                place = StandIn(scratch, command, name) if name else Workplace(scratch, command)
                yield Program(command, place, seconds, name, stops)
            finally:
                with stops.delayed():
                    folder.cleanup()
        except OSError as error:
            raise InputError(f"can't make the program's temporary files: {error}") from None


def run(tested: Program, lines: Sequence[str]) -> Ran:
    """Runs it with no shell. It gets the lines as a file, for `{}` or by name; or else piped."""
    place = tested.workplace
    place.write_input("\n".join(lines) + "\n" * tested.ends_last_line)
    words = [word.replace("{}", str(place.input)) for word in place.command]
    piped = place.input if words == place.command else Path(os.devnull)
    # Some programs find their folder from PWD, which would be the user's own.
    environment = os.environ | {"PWD": str(place.folder)} if place.folder else None
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with tested.stops.delayed(), piped.open("rb") as stdin:
        try:
            with started(words, stdin=stdin, cwd=place.folder, env=environment, **pipes) as process:
                assert process.stdout
                assert process.stderr
                out, err = outputs = Output(process.stdout), Output(process.stderr)
                status = _wait(tested, process, outputs)
        except OSError as error:
            raise InputError(
                f"can't run {quoted(words[0], 300)}: {error.strerror}; expected a program, and then"
                " its arguments as separate words"
            ) from None
    printed, complaints = out.text(), err.text()[-CHARACTERS_SHOWN:]
    if status is None or out.is_full or err.is_full:
        return Ran(None, "", complaints)
    return Ran(status, printed, complaints)


def _wait(
    tested: Program, process: "subprocess.Popen[bytes]", outputs: Sequence[Output]
) -> int | None:
    deadline = time.monotonic() + tested.seconds
    while time.monotonic() < deadline:
        if tested.stops.received or any(each.is_full for each in outputs):
            break
        with suppress(subprocess.TimeoutExpired):
            return process.wait(_POLL_SECONDS)
    return None
