"""What surrounds each public call. Notes about the input reach a Python caller as warnings."""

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
    """Keeps a call's notes until it returns. It has no `__init__`, which would slow every call."""

    notes: list[str] | None = None

    def note(self, text: str) -> None:
        self.notes = self.notes or []
        self.notes.append(text)


def warns(function: Callable[P, T]) -> Callable[P, T]:
    """Makes a public function issue its notes as `InputWarning`s, once it has succeeded.

    If there is a listener already, the notes go to that. The command sets one that prints them.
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
        # What a rule wrote to its own variables during the call is not a change to the rule.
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
        warnings.warn(text, InputWarning, stacklevel=3)
