"""The one error that users are meant to see."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches

Notify = Callable[[str], None]
"""Takes a note for the user. The command prints notes; the library drops them."""


NO_LEGAL_DEAL = (
    "there is no legal deal: the ranges need the same cards; expected wider ranges, or fewer seats"
)


class InputError(ValueError):
    """Bad input. The message says where, what, and what was expected."""


def quoted(text: str, limit: int = 80) -> str:
    """A user's text for a message: in quotes, escaped, and cut short if it is long."""
    return repr(text if len(text) <= limit else text[:limit] + "...")


def counted(number: int, noun: str) -> str:
    """'1 card', '1,000 cards'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def unknown_name(kind: str, name: str, known: Sequence[str]) -> InputError:
    guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name, known, 1))
    return InputError(f"there is no {kind} {quoted(name)}.{guess}\nExpected: {', '.join(known)}")


def ignore(note: str) -> None:
    """The `Notify` of a caller with nowhere to show notes."""
