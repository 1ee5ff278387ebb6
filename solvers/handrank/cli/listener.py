"""Shows on standard error what a job says while it runs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from handrank.cli.options import flag_of
from handrank.cli.progress import progress_bar
from handrank.cli.terminal import INTERRUPTED, tell
from handrank.feedback import Listener, NoteLimit, Progress, listening
from handrank.showing.blocks import printable


class TerminalListener(Listener):
    def __init__(self) -> None:
        self._limit = NoteLimit()

    def note(self, text: str) -> None:
        if self._limit.admits(text):
            _tell_note(text)

    remark = note

    def progress(self, progress: Progress) -> None:
        self._show(progress)

    def on_ctrl_c(self) -> None:
        self.interrupted = True

    def option(self, name: str) -> str:
        return flag_of(name)

    @contextmanager
    def listening(self) -> Iterator[None]:
        try:
            with progress_bar() as self._show, listening(self):
                yield
        finally:
            for text in self._limit.summaries():
                _tell_note(text)

    def exit_if_interrupted(self) -> None:
        """Exits with status 130 if Ctrl-C cut the job short. Call it after printing the result."""
        if self.interrupted:
            self.note("interrupted; this is what was done so far")
            sys.exit(INTERRUPTED)


def _tell_note(text: str) -> None:
    tell(f"note: {printable(text)}")
