"""The error and the warning that users are meant to see, and help in wording them."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches

Notify = Callable[[str], None]
"""A function that is told each note about the input."""


NO_LEGAL_DEAL = (
    "there is no legal deal: the ranges need the same cards; expected wider ranges, or fewer seats"
)


class InputError(ValueError):
    """Bad input. The message says where, what, and what was expected."""


class InputWarning(UserWarning):
    """The input was used, but it may not mean what its author thinks."""


def quoted(text: str, limit: int = 80) -> str:
    """Returns a user's text for a message: in quotes, escaped, and cut short if it is long."""
    return repr(text if len(text) <= limit else text[:limit] + "...")


def counted(number: int, noun: str) -> str:
    """Returns a number with its noun: '1 card', '1,000 cards'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    """Returns '1st', '2nd' and so on."""
    last = 0 if number // 10 % 10 == 1 else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"


def span(sizes: Sequence[int]) -> str:
    """Returns the sizes in words: '5', '5 to 9'."""
    return f"{min(sizes)} to {max(sizes)}" if len(sizes) > 1 else str(sizes[0])


def unknown_name(
    kind: str, name: str, known: Sequence[str], by_other_name: Mapping[str, str] | None = None
) -> InputError:
    meant = {each: each for each in known} | dict(by_other_name or {})
    closest = get_close_matches("".join(filter(str.isalnum, name.lower())), list(meant), 1)
    guess = "".join(f" Did you mean {meant[close]}?" for close in closest)
    return InputError(f"there is no {kind} {quoted(name)}.{guess}\nExpected: {', '.join(known)}")


def ignore(note: str) -> None:
    """A `Notify` that drops the note."""
