"""Starting a program so that all its children can be stopped with it, and reading its output."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Thread
from typing import IO, Any

MAX_OUTPUT_BYTES = 10_000_000
_SECONDS_TO_DRAIN = 2

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _CREATE_SUSPENDED = 4

    @contextmanager
    def started(words: Sequence[str], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
        """A Windows *job* holds a process and its children. It joins one before it can have any."""
        kernel, process = (
            ctypes.WinDLL("kernel32"),
            subprocess.Popen(words, creationflags=_CREATE_SUSPENDED, **options),
        )
        kernel.CreateJobObjectW.restype = HANDLE
        job, handle = HANDLE(kernel.CreateJobObjectW(None, None)), HANDLE(vars(process)["_handle"])
        try:
            kernel.AssignProcessToJobObject(job, handle)
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)
            yield process
        finally:
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)
            process.kill()
            process.wait()

else:

    @contextmanager
    def started(words: Sequence[str], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
        process = subprocess.Popen(words, start_new_session=True, **options)
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()


class Output(Thread):
    """Collects what comes down a pipe, up to `MAX_OUTPUT_BYTES`.

    A file would not do: a program that opens `/dev/stdout` would empty it.
    """

    def __init__(self, pipe: IO[bytes]) -> None:
        super().__init__(daemon=True)
        self._pipe, self._bytes = pipe, bytearray()
        self.start()

    def run(self) -> None:
        with self._pipe:
            while not self.is_full and (more := os.read(self._pipe.fileno(), 1 << 16)):
                self._bytes += more

    @property
    def is_full(self) -> bool:
        return len(self._bytes) >= MAX_OUTPUT_BYTES

    def text(self) -> str:
        """Call it once the program has ended. A daemon that it started may keep the pipe open."""
        self.join(_SECONDS_TO_DRAIN)
        return self._bytes.decode(errors="replace")
