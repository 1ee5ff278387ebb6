"""The error and the warning that users are meant to see, and help in wording them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches

NO_LEGAL_DEAL = (
    "there is no legal deal: the ranges need the same cards; expected wider ranges, or fewer"
    " players"
)
"""The error for ranges that can't all be dealt at once. Several modules raise it."""

_LEAST_LIKENESS = 0.75
"""The share of its letters that a misspelling has right: three of four, as in `darw`."""
_SHORT_WORD = 4


class InputError(ValueError):
    """Bad input. The message says where, what, and what was expected."""


class MissingQuotesError(InputError):
    """Bad input that a shell has split into too many arguments, for want of quotes."""

    def __init__(self, message: str, typed: Sequence[str] = (), meant: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.typed = typed
        """The arguments as they came."""
        self.meant = meant
        """The same words, joined into arguments that can be read."""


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
    nearest = name_meant(name, meant_by)
    guess = f" Did you mean {meant_by[nearest]}?" if nearest else ""
    return InputError(f"there is no {kind} {quoted(name)}.{guess}\nExpected: {', '.join(known)}")


def name_meant(typed: str, names: Iterable[str]) -> str | None:
    """Returns the name that `typed` is a misspelling or the start of, or None if none is so close.

    This is the rule for every "Did you mean". Letter case, spaces and punctuation don't count.

    >>> [name_meant(typed, ["pair", "gutshot"]) for typed in ("piar", "guts", "air")]
    ['pair', 'gutshot', None]
    """
    letters = _letters_of(typed)
    by_letters = {_letters_of(name): name for name in names}
    candidates = [other for other in by_letters if _could_be_misspelt(letters, other)]
    closest = get_close_matches(letters, candidates, n=1, cutoff=_LEAST_LIKENESS)
    if closest:
        return by_letters[closest[0]]
    if len(letters) < _SHORT_WORD:
        return None
    longer = [name for name in by_letters.values() if name.lower().startswith(typed.lower())]
    return min(longer, key=len, default=None)


def _letters_of(name: str) -> str:
    """Returns a name's letters and digits in lower case, with any `+`, as `top pair+` has."""
    return "".join(letter for letter in name.lower() if letter.isalnum() or letter == "+")


def _could_be_misspelt(typed: str, name: str) -> bool:
    """Whether two words are about as long, and if `typed` is short, start with the same letter.

    A short word with another first letter is usually another word, as `air` is beside `pair`.
    """
    starts_alike = typed[:1] == name[:1] or len(typed) > _SHORT_WORD
    return starts_alike and abs(len(typed) - len(name)) <= 2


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
