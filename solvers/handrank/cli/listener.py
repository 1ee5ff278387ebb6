"""This module shows on standard error what a job says while it runs: its notes and its progress.

The library never prints. It tells the current `Listener`, and the command installs the one here.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from handrank.cli.terminal import INTERRUPTED, tell
from handrank.feedback import Listener, NoteLimit, Progress, flag_of, listening
from handrank.showing.blocks import printable

_SECONDS_BEFORE_BAR = 0.5
"""A job that ends sooner than this shows no progress bar, and so never imports Rich."""
_SECONDS_BETWEEN_REDRAWS = 0.1

ShowProgress = Callable[[Progress], None]


class TerminalListener(Listener):
    """Prints a job's notes, draws its progress, and lets Ctrl-C keep what it has sampled so far."""

    def __init__(self) -> None:
        self._note_limit = NoteLimit()
        self._show_progress: ShowProgress = _show_nothing

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Makes this the current listener for a job, and then sums up the notes it held back."""
        try:
            with progress_bar() as show_progress, listening(self):
                self._show_progress = show_progress
                yield
        finally:
            for text in self._note_limit.summaries():
                _print_note(text)

    def note(self, text: str) -> None:
        """Prints a note, unless it is a repeat, or several like it have been printed."""
        if self._note_limit.admits(text):
            _print_note(text)

    def remark(self, text: str) -> None:
        """Prints news for a person watching, such as why there is a wait, just like a note."""
        self.note(text)

    def progress(self, progress: Progress) -> None:
        """Passes the job's progress to the bar, which exists only on a terminal."""
        self._show_progress(progress)

    def on_ctrl_c(self) -> None:
        """Asks the job to stop and return what it has, instead of ending the command at once."""
        self.interrupted = True

    def option(self, name: str) -> str:
        """Returns an option's name as messages give it here: `--trials` for `trials`."""
        return flag_of(name)

    def exit_if_interrupted(self) -> None:
        """Exits with status 130 if Ctrl-C cut the job short. Call it after printing the result."""
        if self.interrupted:
            self.note("interrupted; this is what was done so far")
            sys.exit(INTERRUPTED)


def _print_note(text: str) -> None:
    tell(f"note: {printable(text)}")


@contextmanager
def progress_bar() -> Iterator[ShowProgress]:
    """Yields a function that draws a job's progress on a terminal. The bar is erased at the end."""
    with ExitStack() as cleanup:
        yield _DelayedBar(cleanup).update if sys.stderr.isatty() else _show_nothing


def _show_nothing(progress: Progress) -> None:
    """Ignores a job's progress, which a file or a pipe has no use for."""


class _DelayedBar:
    """A progress bar that appears only once a job has been reporting progress for a moment."""

    def __init__(self, cleanup: ExitStack) -> None:
        """If the bar appears, it stays until `cleanup` is closed."""
        self._cleanup = cleanup
        self._next_draw_time: float | None = None
        self._draw: ShowProgress | None = None

    def update(self, progress: Progress) -> None:
        """Draws the progress, unless it is too soon after the first report or the last drawing."""
        now = time.monotonic()
        if self._next_draw_time is None:
            self._next_draw_time = now + _SECONDS_BEFORE_BAR
        if now < self._next_draw_time:
            return
        self._next_draw_time = now + _SECONDS_BETWEEN_REDRAWS
        if self._draw is None:
            self._draw = _open_bar(self._cleanup)
        self._draw(progress)


def _open_bar(cleanup: ExitStack) -> ShowProgress:
    """Starts one of Rich's progress bars on standard error, and returns a function to move it."""
    import rich.console
    import rich.progress

    bar = rich.progress.Progress(
        rich.progress.BarColumn(bar_width=20),
        rich.progress.TaskProgressColumn(),
        rich.progress.TimeRemainingColumn(),
        # The text may have a player's name, which must not be read as Rich's markup.
        rich.progress.TextColumn("{task.description}", markup=False),
        console=rich.console.Console(stderr=True),
        transient=True,
    )
    cleanup.enter_context(bar)
    task = bar.add_task("", total=1)

    def draw(progress: Progress) -> None:
        text = progress.estimate() if progress.estimate else progress.doing
        bar.update(task, completed=progress.done, description=text)

    return draw
