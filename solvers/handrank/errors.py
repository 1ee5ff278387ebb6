"""The error and the warning that users are meant to see, and help in wording them."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches

NO_LEGAL_DEAL = (
    "there is no legal deal: the ranges need the same cards; expected wider ranges, or fewer seats"
)
"""The error for ranges that can't all be dealt at once. Several modules raise it."""


class InputError(ValueError):
    """Bad input. The message says where, what, and what was expected."""


class InputWarning(UserWarning):
    """The input was used, but it may not mean what its author thinks."""


Notify = Callable[[str], None]
"""A function that is told each note about the input."""


def ignore(note: str) -> None:
    """A `Notify` that drops the note."""


def unknown_name(
    kind: str, name: str, known: Sequence[str], by_other_name: Mapping[str, str] | None = None
) -> InputError:
    """Returns the error for a name that isn't `known`, with a guess at what was meant.

    `kind` is the sort of thing that was asked for. `by_other_name` maps nicknames to known names.

    >>> print(unknown_name("ruleset", "PLO", ["holdem", "omaha"], {"plo": "omaha"}))
    there is no ruleset 'PLO'. Did you mean omaha?
    Expected: holdem, omaha
    """
    meant_by = {known_name: known_name for known_name in known}
    meant_by.update(by_other_name or {})
    letters_and_digits = "".join(filter(str.isalnum, name.lower()))
    closest = get_close_matches(letters_and_digits, list(meant_by), n=1)
    guess = f" Did you mean {meant_by[closest[0]]}?" if closest else ""
    return InputError(f"there is no {kind} {quoted(name)}.{guess}\nExpected: {', '.join(known)}")


def quoted(text: str, limit: int = 80) -> str:
    """Returns a user's text for a message: in quotes, escaped, and cut to `limit` characters."""
    return repr(text if len(text) <= limit else text[:limit] + "...")


def counted(number: int, noun: str) -> str:
    """Returns a number with its noun: '1 card', '1,000 cards'."""
    ending = "" if number == 1 else "s"
    return f"{number:,} {noun}{ending}"


def ordinal(number: int) -> str:
    """Returns '1st', '2nd', '11th', '21st' and so on."""
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def span(sizes: Sequence[int]) -> str:
    """Returns some consecutive sizes in words: '5', '5 to 9'."""
    return f"{min(sizes)} to {max(sizes)}" if len(sizes) > 1 else str(sizes[0])
