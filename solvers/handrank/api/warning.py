"""Defines `@warns`, which wraps each public function so that its notes become Python warnings.

A *note* is a remark about the input that isn't an error, such as that an option had no effect. The
library sends each to the current `Listener`, which is `NOBODY` unless one has been set.
"""

import warnings
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from handrank.errors import InputWarning
from handrank.feedback import CURRENT_LISTENER, NOBODY, Listener, NoteLimit, listener
from handrank.registry import accept_own_changes, writing_rules

P = ParamSpec("P")
T = TypeVar("T")


class _NoteTaker(Listener):
    """Keeps a call's notes until the call returns. An `__init__` would slow every call."""

    notes: list[str] | None = None

    def note(self, text: str) -> None:
        self.notes = self.notes or []
        self.notes.append(text)


def warns(function: Callable[P, T]) -> Callable[P, T]:
    """Makes a public function issue its notes as `InputWarning`s, once it has succeeded.

    If there is a listener already, the notes go there. The `solve` command sets one to print them.

    The wrapper has a second job. A plugin's cached answers are dropped if a variable that it uses
    changes, but a rule may write to its own variables, such as a counter. `writing_rules` collects
    the call's rules that might, so that what they write during the call isn't taken for a change.
    """

    @wraps(function)
    def call(*arguments: P.args, **options: P.kwargs) -> T:
        if listener() is not NOBODY:
            return function(*arguments, **options)
        if writing_rules:
            writing_rules.clear()
        # `with listening` would be plainer, but would take as long as a small job does.
        note_taker = _NoteTaker()
        token = CURRENT_LISTENER.set(note_taker)
        try:
            result = function(*arguments, **options)
        finally:
            CURRENT_LISTENER.reset(token)
        if writing_rules:
            accept_own_changes()
        if note_taker.notes:
            _warn_of(note_taker.notes)
        return result

    return call


def _warn_of(notes: list[str]) -> None:
    """Issues the notes as warnings, up to a few of each kind, at the line of the user's call."""
    limit = NoteLimit()
    admitted = [text for text in notes if limit.admits(text)]
    for text in [*admitted, *limit.summaries()]:
        warnings.warn(text, InputWarning, stacklevel=3)  # This skips `_warn_of` and `call`.
