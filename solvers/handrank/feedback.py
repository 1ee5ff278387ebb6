"""What a job says while it runs: its notes about the input, and its progress.

The library never prints. It tells the current `Listener`, which the caller sets. The command line's
listener prints the notes and draws a progress bar. The listener for a call from Python turns the
notes into warnings.

>>> class Printer(Listener):
...     def note(self, text):
...         print("note:", text)
>>> with listening(Printer()):
...     note("line 3 is empty")
note: line 3 is empty
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_MOST_NOTES_OF_A_KIND = 3
_QUOTATION = r"'.*'|\".*\""
"""A pattern for all from a note's first quotation mark to its last, as in `'Ann' and 'Bo'`."""


class Progress(NamedTuple):
    """How far a job has got."""

    done: float
    """Roughly what share of the job is finished, from 0 to 1."""
    doing: str
    """What the job is doing, such as "judging hands"."""
    estimate: Callable[[], str] | None = None
    """Returns the answer so far. A sample has one, but an unfinished exact count doesn't."""


class Listener:
    """The receiver of a job's notes and progress. This base class ignores them all."""

    interrupted = False
    """Whether the job should stop, and return what it has."""

    def note(self, text: str) -> None:
        """Receives a warning that something in the input may not mean what its author thinks."""

    def remark(self, text: str) -> None:
        """Receives something of interest only to a person watching, such as why there is a wait."""

    def progress(self, progress: Progress) -> None:
        """Receives word that the job has done more of its work."""

    def on_ctrl_c(self) -> None:
        """Handles Ctrl-C in a job that could return an unfinished result, such as a smaller sample.

        By default the job is abandoned. A subclass that wants the result sets `interrupted`, and
        returns.
        """
        raise KeyboardInterrupt

    def option(self, name: str) -> str:
        """Returns an option's name for a message: `trials` in Python, `--trials` in the command."""
        return name


NOBODY = Listener()
"""The listener until a caller sets one."""
CURRENT_LISTENER = ContextVar("listener", default=NOBODY)
listener = CURRENT_LISTENER.get
"""Returns the current listener. Each thread has its own."""


@contextmanager
def listening(new: Listener) -> Iterator[None]:
    """Makes `new` the current listener, for the code within."""
    token = CURRENT_LISTENER.set(new)
    try:
        yield
    finally:
        CURRENT_LISTENER.reset(token)


def note(text: str) -> None:
    """Tells the current listener that some input may not mean what its author thinks."""
    listener().note(text)


def option(name: str) -> str:
    """Returns an option's name as the current caller writes it: `trials`, or `--trials`."""
    return listener().option(name)


def flag_of(name: str) -> str:
    """Returns the flag for a library's keyword: `--seed` for `seed`, and `--for` for `for_`."""
    return "--" + name.rstrip("_").replace("_", "-")


def with_progress(items: Sequence[T], doing: str, step: int = 1000) -> Iterator[T]:
    """Yields the items, and reports the progress to the listener once for every `step` of them."""
    for start in range(0, len(items), step):
        listener().progress(Progress(start / len(items), doing))
        yield from items[start : start + step]


class StageListener(Listener):
    """The listener for one stage of a longer job. It reports to the whole job's listener.

    `share` is the fraction of the whole job that the stage makes up, and `start` the fraction that
    is done when it begins. The stage's progress is scaled to fit, and is described as `doing`.
    Ctrl-C ends the whole job, since one stage's unfinished result is of no use.
    """

    def __init__(self, start: float, share: float, doing: str) -> None:
        self._outer = listener()
        self._start = start
        self._share = share
        self._doing = doing

    def note(self, text: str) -> None:
        self._outer.note(text)

    def remark(self, text: str) -> None:
        self._outer.remark(text)

    def progress(self, progress: Progress) -> None:
        self._outer.progress(Progress(self._start + self._share * progress.done, self._doing))

    def option(self, name: str) -> str:
        return self._outer.option(name)


class NoteLimit:
    """A filter that lets each distinct note through once, and only the first few of a kind.

    Notes are of one kind if they have the same words, apart from cards, numbers and quotations.

    >>> limit = NoteLimit()
    >>> [limit.admits(f"line {number} is empty") for number in (1, 1, 2, 3, 4, 5)]
    [True, False, True, True, False, False]
    >>> list(limit.summaries())
    ['line 4 is empty (and 1 more like this)']
    """

    def __init__(self) -> None:
        self._notes_by_kind: dict[tuple[str, ...], dict[str, None]] = {}
        """The distinct notes of each kind, in order, as the keys of a dict."""

    def admits(self, text: str) -> bool:
        """Records a note, and returns whether to show it."""
        notes = self._notes_by_kind.setdefault(_kind_of_note(text), {})
        is_new = text not in notes
        notes[text] = None
        return is_new and len(notes) <= _MOST_NOTES_OF_A_KIND

    def summaries(self) -> Iterator[str]:
        """Yields a note for each kind of which some were held back."""
        for notes in self._notes_by_kind.values():
            held_back = list(notes)[_MOST_NOTES_OF_A_KIND:]
            if len(held_back) == 1:
                yield held_back[0]
            elif held_back:
                yield f"{held_back[0]} (and {len(held_back) - 1:,} more like this)"


def _kind_of_note(text: str) -> tuple[str, ...]:
    """Returns the words that notes of one kind share: those in small letters, and not quoted."""
    words = re.sub(_QUOTATION, "", text).split()
    return tuple([word for word in words if word.isalpha() and word.islower()])
