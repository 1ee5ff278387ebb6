"""This module starts a program so that it can be killed with its children, and reads its output.

Killing only the process that was started is not enough. If that is a shell script or `go run`, the
real work is done by a child, which would go on running after a timeout.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Thread
from typing import IO, Any

MAX_OUTPUT_BYTES = 10_000_000
"""How much a program may write to one pipe before it is taken to be printing without end."""
_BYTES_PER_READ = 1 << 16
_SECONDS_TO_DRAIN = 2

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _CREATE_SUSPENDED = 4
    """The Windows flag that creates a process without letting it run yet."""
    _STATUS_WHEN_KILLED = 1

    @contextmanager
    def process_group(argv: Sequence[str], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
        """Starts a process, and kills it and all its children when the `with` statement ends.

        On Windows the group is a *job object*. The process starts suspended, so that it joins the
        job before it can have any children. `options` are passed to `Popen`.
        """
        kernel32 = ctypes.WinDLL("kernel32")
        process = subprocess.Popen(argv, creationflags=_CREATE_SUSPENDED, **options)
        kernel32.CreateJobObjectW.restype = HANDLE
        job = HANDLE(kernel32.CreateJobObjectW(None, None))
        process_handle = HANDLE(vars(process)["_handle"])  # `Popen` has no public name for it.
        try:
            kernel32.AssignProcessToJobObject(job, process_handle)
            ctypes.WinDLL("ntdll").NtResumeProcess(process_handle)
            yield process
        finally:
            kernel32.TerminateJobObject(job, _STATUS_WHEN_KILLED)
            kernel32.CloseHandle(job)
            process.kill()  # In case it couldn't join the job.
            process.wait()

else:

    @contextmanager
    def process_group(argv: Sequence[str], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
        """Starts a process, and kills it and all its children when the `with` statement ends.

        A new session makes the process the leader of a process group, which its children inherit.
        `options` are passed to `Popen`.
        """
        process = subprocess.Popen(argv, start_new_session=True, **options)
        try:
            yield process
        finally:
            # For a group that has ended, Linux raises the first error; macOS may raise the second.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()  # In case the group couldn't be signalled.
            process.wait()


class PipeReader(Thread):
    """A thread that starts at once, and collects what a program writes to a pipe.

    It closes the pipe after `MAX_OUTPUT_BYTES`. Sending the output to a file would need no thread,
    but a program that opens `/dev/stdout` for writing would empty that file.
    """

    def __init__(self, pipe: IO[bytes]) -> None:
        super().__init__(daemon=True)
        self._pipe = pipe
        self._collected = bytearray()
        self.start()

    def run(self) -> None:
        """Reads the pipe until it ends or the limit is reached. This is the thread's body."""
        with self._pipe:
            while not self.is_full:
                data = os.read(self._pipe.fileno(), _BYTES_PER_READ)
                if not data:
                    break
                self._collected += data

    @property
    def is_full(self) -> bool:
        """Whether the program has written so much that it is taken to be printing without end."""
        return len(self._collected) >= MAX_OUTPUT_BYTES

    def text(self) -> str:
        """Returns all that the program wrote. Call this once the program has ended.

        The wait for the last bytes is limited, since a daemon that the program started may keep
        the pipe open for ever.
        """
        self.join(_SECONDS_TO_DRAIN)
        return self._collected.decode(errors="replace")
