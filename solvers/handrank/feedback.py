"""What a job says while it runs. The library never prints: it tells the current `Listener`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    from handrank.engine.tally import Tally

T = TypeVar("T")


class Progress(NamedTuple):
    done: float
    """Roughly what share of the job is finished, from 0 to 1."""
    doing: str
    hands: int = 0
    sample: "Tally | None" = None
    """What was sampled so far. Part of an exact count is no estimate, so it isn't given."""


class Listener:
    """Is told a job's notes and progress. This base class ignores them all."""

    interrupted = False
    """Whether the job should stop, and return what it has."""

    def note(self, text: str) -> None:
        """Something in the input may not mean what its author thinks."""

    def remark(self, text: str) -> None:
        """Something of interest to a person watching, such as why there is a wait."""

    def progress(self, progress: Progress) -> None:
        """The job has done more of its work."""

    def on_ctrl_c(self) -> None:
        """Called on Ctrl-C if part of a result is ready. To get that part, set `interrupted`."""
        raise KeyboardInterrupt

    def option(self, name: str) -> str:
        """Returns an option's name for a message: `trials` in Python, `--trials` in the command."""
        return name


NOBODY = Listener()
_current = ContextVar("listener", default=NOBODY)
listener = _current.get


@contextmanager
def listening(new: Listener) -> Iterator[None]:
    token = _current.set(new)
    try:
        yield
    finally:
        _current.reset(token)


def note(text: str) -> None:
    listener().note(text)


def option(name: str) -> str:
    return listener().option(name)


def with_progress(items: Sequence[T], doing: str, step: int = 1000) -> Iterator[T]:
    """Yields the items, and reports after each `step` how many have been taken."""
    for start in range(0, len(items), step):
        listener().progress(Progress(start / len(items), doing))
        yield from items[start : start + step]
