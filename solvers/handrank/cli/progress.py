"""A progress bar for long jobs, on a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from handrank.feedback import Progress

_QUIET_SECONDS, _REDRAW_SECONDS = 0.5, 0.1

Watch = Callable[[Progress], None]


@contextmanager
def progress_bar() -> Iterator[Watch]:
    """Yields a function to report progress to. The bar shows after a moment, and is then erased."""
    due = None if sys.stderr.isatty() else float("inf")

    def watch(progress: Progress) -> None:
        nonlocal due
        due = due or time.monotonic() + _QUIET_SECONDS
        if time.monotonic() >= due:
            due = time.monotonic() + _REDRAW_SECONDS
            shown()(progress)

    with ExitStack() as stack:
        shown = cache(lambda: _show(stack))
        yield watch


def _show(stack: ExitStack) -> Watch:
    from rich import progress as rich
    from rich.console import Console

    bar = rich.Progress(
        rich.BarColumn(bar_width=20),
        rich.TaskProgressColumn(),
        rich.TimeRemainingColumn(),
        rich.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
    )
    task = stack.enter_context(bar).add_task("", total=1)
    return lambda progress: bar.update(task, completed=progress.done, description=_text(progress))


def _text(progress: Progress) -> str:
    return progress.estimate() if progress.estimate else progress.doing
