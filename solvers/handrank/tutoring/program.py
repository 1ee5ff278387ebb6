"""Running someone's program on some input, and leaving nothing behind."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from handrank.errors import InputError, quoted
from handrank.tutoring.folders import stand_in

MAX_OUTPUT_BYTES = 10_000_000
CHARACTERS_SHOWN = 1000
_POLL_SECONDS = 0.02
_STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")]


class Program(NamedTuple):
    command: Sequence[str]
    seconds: float
    """The limit on each run."""
    input_name: str | None = None
    """The name under which it opens its input."""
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


def run(tested: Program, lines: Sequence[str]) -> Ran:
    """Runs it with no shell. It gets the lines as a file, for `{}` or by name; or else piped."""
    command, seconds, name, ends_last_line = tested
    with _delaying_signals() as received, TemporaryDirectory(prefix="handrank-") as folder:
        given, out, err = (Path(folder, each) for each in ("input.txt", "out", "err"))
        cwd, words = None, list(command)
        if name:
            cwd, words = stand_in(Path(folder, "folder"), name, command)
            given = cwd / name
        # It is made afresh, so this can never write through a link to a file of the user's.
        with given.open("x", encoding="utf-8") as file:
            file.write("\n".join(lines) + "\n" * ends_last_line)
        arguments = [word.replace("{}", str(given)) for word in words]
        piped = given if arguments == words else Path(os.devnull)
        with piped.open("rb") as stdin, out.open("wb") as stdout, err.open("wb") as stderr:
            try:
                process = subprocess.Popen(
                    arguments,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=cwd,
                    start_new_session=True,
                )
            except OSError as error:
                raise InputError(
                    f"can't run {quoted(command[0], 300)}: {error.strerror}; expected a program,"
                    " and then its arguments as separate words"
                ) from None
            status = _wait(process, seconds, [stdout.fileno(), stderr.fileno()], received)
        return Ran(
            status,
            "" if status is None else _end(out, MAX_OUTPUT_BYTES),
            _end(err, CHARACTERS_SHOWN),
        )


@contextmanager
def _delaying_signals() -> Iterator[list[int]]:
    """Holds back Ctrl-C and the like until the block ends. Yields a list of those received."""
    received: list[int] = []
    is_main = threading.current_thread() is threading.main_thread()
    usual = {each: signal.getsignal(each) for each in _STOP_SIGNALS if is_main}
    usual = {k: v for k, v in usual.items() if v in (signal.SIG_DFL, signal.default_int_handler)}
    for each in usual:
        signal.signal(each, lambda number, _: received.append(number))
    try:
        yield received
    finally:
        for each, handler in usual.items():
            signal.signal(each, handler)
        for number in received:
            signal.raise_signal(number)


def _wait(
    process: "subprocess.Popen[bytes]", seconds: float, outputs: list[int], signals: list[int]
) -> int | None:
    deadline = time.monotonic() + seconds
    try:
        while (
            not signals
            and time.monotonic() < deadline
            and sum(os.fstat(f).st_size for f in outputs) < MAX_OUTPUT_BYTES
        ):
            with suppress(subprocess.TimeoutExpired):
                return process.wait(_POLL_SECONDS)
        return None
    finally:
        if hasattr(os, "killpg"):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()


def _end(path: Path, size: int) -> str:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - size, 0))
        return file.read(size).decode(errors="replace")
