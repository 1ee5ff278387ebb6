"""What a job says while it runs. The library never prints: it tells the current `Listener`."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

T = TypeVar("T")
_MOST_OF_A_KIND = 3


class Progress(NamedTuple):
    done: float
    """Roughly what share of the job is finished, from 0 to 1."""
    doing: str
    estimate: Callable[[], str] | None = None
    """Returns the answer so far, if there is one. Part of an exact count is none."""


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


class NoteLimit:
    """Lets each distinct note through once, and only the first few of a kind.

    Notes are of one kind if they have the same words, apart from cards, numbers and quotations.
    """

    def __init__(self) -> None:
        self._by_kind: dict[tuple[str, ...], dict[str, None]] = {}

    def admits(self, text: str) -> bool:
        words = re.sub(r"'.*'|\".*\"", "", text).split()
        alike = self._by_kind.setdefault(tuple(filter(_is_word, words)), {})
        is_new = text not in alike
        alike[text] = None
        return is_new and len(alike) <= _MOST_OF_A_KIND

    def summaries(self) -> Iterator[str]:
        """Yields a note for each kind of which some were held back."""
        for alike in self._by_kind.values():
            if held := list(alike)[_MOST_OF_A_KIND:]:
                yield held[0] + (f" (and {len(held) - 1:,} more like this)" if held[1:] else "")


NOBODY = Listener()
CURRENT_LISTENER = ContextVar("listener", default=NOBODY)
listener = CURRENT_LISTENER.get


@contextmanager
def listening(new: Listener) -> Iterator[None]:
    token = CURRENT_LISTENER.set(new)
    try:
        yield
    finally:
        CURRENT_LISTENER.reset(token)


class PartOfJob(Listener):
    """Tells the current listener of one part of a longer job. Ctrl-C ends the whole."""

    def __init__(self, start: float, share: float, doing: str) -> None:
        self._whole, self._start, self._share, self._doing = listener(), start, share, doing

    def note(self, text: str) -> None:
        self._whole.note(text)

    def remark(self, text: str) -> None:
        self._whole.remark(text)

    def progress(self, progress: Progress) -> None:
        self._whole.progress(Progress(self._start + self._share * progress.done, self._doing))

    def option(self, name: str) -> str:
        return self._whole.option(name)


def _is_word(text: str) -> bool:
    return text.isalpha() and text.islower()


def note(text: str) -> None:
    listener().note(text)


def option(name: str) -> str:
    return listener().option(name)


def with_progress(items: Sequence[T], doing: str, step: int = 1000) -> Iterator[T]:
    """Yields the items, and reports after each `step` how many have been taken."""
    for start in range(0, len(items), step):
        listener().progress(Progress(start / len(items), doing))
        yield from items[start : start + step]
