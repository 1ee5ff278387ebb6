"""What surrounds each public call. Notes about the input reach a Python caller as warnings."""

import warnings
from collections.abc import Callable
from functools import wraps
from itertools import chain
from typing import ParamSpec, TypeVar

from handrank.errors import InputWarning
from handrank.feedback import CURRENT_LISTENER, NOBODY, Listener, NoteLimit, listener
from handrank.registry import accept_own_changes, writing_rules

P = ParamSpec("P")
T = TypeVar("T")


class _NoteTaker(Listener):
    notes: list[str] | None = None

    def note(self, text: str) -> None:
        self.notes = self.notes or []
        self.notes.append(text)


def warns(function: Callable[P, T]) -> Callable[P, T]:
    """Makes a function issue its notes as `InputWarning`s.

    The command sets its own listener, which prints the notes instead.
    """

    @wraps(function)
    def call(*arguments: P.args, **options: P.kwargs) -> T:
        if listener() is not NOBODY:
            return function(*arguments, **options)
        if writing_rules:
            writing_rules.clear()
        # `with listening` would take as long as a small job.
        token = CURRENT_LISTENER.set(taker := _NoteTaker())
        try:
            result = function(*arguments, **options)
        finally:
            CURRENT_LISTENER.reset(token)
        if writing_rules:
            accept_own_changes()
        if taker.notes:
            limit = NoteLimit()
            for text in chain(filter(limit.admits, taker.notes), limit.summaries()):
                warnings.warn(text, InputWarning, stacklevel=2)
        return result

    return call
