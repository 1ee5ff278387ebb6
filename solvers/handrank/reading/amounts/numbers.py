"""This module reads amounts of chips or money as they are typed: `100,25,60`, `$13.50`, `5k 3k`.

The difficulty is that a comma or a space may separate two amounts, or mark the thousands in one,
and that a full stop may mark decimals or thousands. A wrong guess would silently change a stack a
thousandfold. So the mark is accepted where the text shows its meaning, and otherwise refused.

>>> def read(text):
...     return [float(value) for value in read_amounts(Line("stacks", 0, text), text).values]
>>> read("100,25,60"), read("5,000 3,000"), read("$1.5k/$800")
([100.0, 25.0, 60.0], [5000.0, 3000.0], [1500.0, 800.0])
>>> read("1,500,2,500")
Traceback (most recent call last):
handrank.errors.InputError: stacks: '1,500,2,500': a comma here could mark thousands, or ...
"""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from more_itertools import peekable

from handrank.errors import InputError, quoted
from handrank.reading.source import Line

MAX_AMOUNT = 10**15
MIN_AMOUNT = Fraction(1, 10**9)
"""The smallest amount other than 0."""

CURRENCY = "[$€£¥₹]"
UNIT = rf"{CURRENCY}|%|bb|chips?"
_SCALES = {"": 1, "k": 1000, "m": 10**6}
_WITH_COMMAS = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?"
"""Matches a number with commas between its thousands, such as `12,500.75`."""
_UNGROUPED = r"(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:e[-+]?[0-9]{1,3})?"
"""Matches `1500`, `13.5`, `.5` or `1e3`. The digits are limited so that a fraction stays small."""
_AMOUNT = (
    rf"(?i)(?P<minus>-?)(?P<unit_before>{CURRENCY}?)(?P<number>{_WITH_COMMAS}|{_UNGROUPED})"
    rf"(?P<scale>[km]?)(?P<unit_after>{UNIT}|)"
)
"""Matches one amount, such as `$1,500`, `2.5k` or `40bb`."""
_THREE_DIGITS = rf"(?i:[0-9]{{3}}(?:\.[0-9]*)?(?:{UNIT})?)"
"""Matches what could follow a thousands separator, such as `500`, `500.25` or `500€`."""
_WITH_SPACES = rf"{CURRENCY}?[1-9][0-9]{{0,2}}(?: [0-9]{{3}})* {_THREE_DIGITS}"
"""Matches an amount with spaces between its thousands, such as `12 500`."""
_DOTTED = rf"(?i){CURRENCY}?(?P<number>[1-9][0-9]{{0,2}}\.[0-9]{{3}})(?:{CURRENCY}|chips?)?"
"""Matches an amount whose full stop could mark thousands, such as `1.500`. With `k`, `bb` or `%`
after it, the number is surely a decimal."""
_SURE_DECIMAL_POINT = (
    r"(?<![0-9])0?\.[0-9]"  # Nothing but a zero is before it: 0.125
    r"|\.(?![0-9]{3}(?![0-9]))[0-9]"  # The digits after it are not three: 13.5
    r"|[0-9]{4}\."  # Four digits are before it: 1234.567
    r"|,[0-9]{3}\."  # A comma has marked the thousands: 1,234.567
)
_SURE_SEPARATOR = (
    r"\s*[;/]\s*"  # 50/30 or 50; 30
    r"|\s*,\s+|\s+,"  # A comma with a space beside it: 50, 30
    rf"|,(?={CURRENCY})"  # $50,$30
)
"""Matches a mark between two amounts that could not be a thousands separator."""


class Amounts(NamedTuple):
    """A list of amounts, and the line that gave them."""

    line: Line
    values: tuple[Fraction, ...]
    units: frozenset[str]
    """The units that were written, such as `$` or `bb`. Chips count as no unit."""


class _AmountWithUnit(NamedTuple):
    value: Fraction
    unit: str
    """The unit in lower case, or "" for chips."""


def read_amounts(line: Line, text: str, fewest_expected: int = 1) -> Amounts:
    """Reads a list of amounts. Refuses it if a comma, a space or a full stop has two meanings.

    `fewest_expected` only helps to settle such a doubt: as the stacks of two players, `1,500` can
    only be 1 and 500. A list with fewer amounts is not refused here.
    """
    words = amount_words(line, text, fewest_expected)
    refuse_dotted_thousands(line, words)
    amounts = [_read_amount(line, word) for word in words]
    values = tuple(amount.value for amount in amounts)
    units = frozenset(amount.unit for amount in amounts if amount.unit)
    return Amounts(line, values, units)


def amount_words(line: Line, text: str, fewest_expected: int) -> list[str]:
    """Cuts a list into the text of each amount, as `read_amounts` does before it reads them."""
    text = _with_dashes_as_slashes(_with_units_attached(text.strip(" \t[]()")))
    return _split_into_amounts(line, text, fewest_expected)


def read_cell(line: Line, text: str) -> Amounts:
    """Reads the amount in one cell of a column.

    A cell holds no list, so `12 500` and `12,500` have thousands separators, and `12,5` has a
    decimal comma.
    """
    # Remove the spaces in `$ 5` and `12 500`. The one in `12 50` stays, so that it is refused.
    text = re.sub(r"(?<![0-9]) | (?![0-9])| (?=[0-9]{3}(?![0-9]))", "", text)
    # A comma before the last one or two digits is a decimal comma.
    text = re.sub(r",(?=[0-9]{1,2}(?![0-9,]))", ".", text)
    value, unit = _read_amount(line, text)
    return Amounts(line, (value,), frozenset([unit] if unit else []))


def read_one_amount(line: Line, text: str) -> Amounts:
    """Reads text that should be a single amount, so that the comma of `6,100` marks thousands."""
    text = _with_units_attached(text)
    if re.fullmatch(_WITH_SPACES, text):
        raise line.error(
            f"a space here could mark thousands, or separate two amounts; expected one amount, as"
            f" in {text.replace(' ', '')}"
        )
    if re.search("[, ]", text) and not re.fullmatch(_AMOUNT, text):
        raise line.error(f"{quoted(text)} is not one amount; expected one, as in 1500 or 13.5")
    return read_cell(line, text)


def as_one_list(parts: list[Amounts]) -> Amounts:
    """Joins amounts that were read apart, such as a column's. Errors will quote the first line."""
    values = tuple(value for part in parts for value in part.values)
    units = frozenset(unit for part in parts for unit in part.units)
    return Amounts(parts[0].line, values, units)


def is_one_amount(word: str) -> bool:
    """Whether a word is surely a single amount, such as `50%` or `$1,500`, and not a list.

    This helps to rejoin a list that a shell has split into words, as in `--prizes 50 30 20`.
    """
    word = word.removesuffix(",")
    could_be_list = "," in word and not re.match(CURRENCY, word)
    return bool(re.fullmatch(_AMOUNT, word)) and not could_be_list


def clearly_decimal(number: str) -> str:
    """Returns a decimal number so that it can't be taken for thousands: `1.125` as `1.1250`.

    This is for text that is to be read as an amount, where `1.125` would be refused.
    """
    return number + "0" if re.fullmatch(_DOTTED, number) else number


def refuse_dotted_thousands(line: Line, words: list[str], others: Iterable[str] = ()) -> None:
    """Refuses a word such as `1.500`, which is fifteen hundred in much of Europe.

    The word is allowed if one like `13.5`, among the `words` or the `others` of the same column,
    shows that this writer's full stop is a decimal point.
    """
    for word in words:
        dotted = re.fullmatch(_DOTTED, word.replace(" ", ""))
        if not dotted:
            continue
        if any(re.search(_SURE_DECIMAL_POINT, other) for other in (*words, *others)):
            return
        as_thousands = dotted["number"].replace(".", "")
        as_decimal = clearly_decimal(dotted["number"].rstrip("0").rstrip("."))
        raise line.error(
            f"the full stop in {quoted(word)} could mark thousands, or decimals; expected"
            f" {as_thousands} or {as_decimal}"
        )


def _with_units_attached(text: str) -> str:
    """Removes the space between each number and its unit, so that spaces only separate amounts.

    >>> _with_units_attached("$ 5 $ 10"), _with_units_attached("5 bb 10 bb")
    ('$5 $10', '5bb 10bb')
    """
    if re.match(CURRENCY, text):  # The units come before their numbers.
        return re.sub(rf"(?<={CURRENCY}) ", "", text)
    return re.sub(rf"(?i) (?=(?:{UNIT})(?![0-9]))", "", text)


def _with_dashes_as_slashes(text: str) -> str:
    """Turns a list with only dashes between its amounts, such as `50-30-20`, into `50/30/20`."""
    is_dashed_list = re.fullmatch(r"[^-\s,]+(?: ?- ?[^-\s,]+)+", text)
    if not is_dashed_list:
        return text
    has_minus_sign = re.search(r"(?i)e-| -\S", text)  # As in `1e-3` or `50 -30`.
    return text if has_minus_sign else re.sub(" ?- ?", "/", text)


def _split_into_amounts(line: Line, text: str, fewest_expected: int) -> list[str]:
    """Returns a word for each amount of a list. Refuses a separator that could mark thousands."""
    pieces = re.split(_SURE_SEPARATOR, text.rstrip(",; \t"))
    words = [word for piece in pieces for word in re.split(r"\s+", piece)]

    # In `100,25,60` only the commas can be separators. But `$1,500` is one amount, with one `$`.
    if len(words) == 1 and not re.fullmatch(CURRENCY + _WITH_COMMAS, words[0]):
        words = words[0].split(",")
        if _seem_split_at_thousands(line, words, fewest_expected):
            raise _thousands_error(line, "a comma")
    # In `12 500, 8 000` the comma is the separator, so a space may mark thousands.
    elif len(pieces) > 1:
        if any(re.fullmatch(_WITH_SPACES, piece) for piece in pieces):
            raise _thousands_error(line, "a space")
    # In `12 500` the space may mark thousands. It can't if commas do that, as in `5,000 3,000`, and
    # a list with tabs is not in doubt either.
    elif not re.search("[,\t]", text) and _seem_split_at_thousands(line, words, fewest_expected):
        raise _thousands_error(line, "a space")
    return words


def _seem_split_at_thousands(line: Line, words: list[str], fewest_expected: int) -> bool:
    """Whether some of the words are more likely the pieces of one amount than several amounts.

    No amount is written as `000` or `050`. Otherwise the likelier reading is the one whose amounts
    are nearer in size: 1500 and 2500, rather than 1, 500, 2 and 500.
    """
    if any(re.match("0[0-9]{2}", word) for word in words[1:]):
        return True
    joined = _with_thousands_joined(words)
    # There is no doubt if nothing could be joined, or if joining would leave too few amounts.
    if not fewest_expected <= len(joined) < len(words):
        return False
    return _largest_over_smallest(line, joined) < _largest_over_smallest(line, words)


def _with_thousands_joined(words: list[str]) -> list[str]:
    """Joins each word of one or two digits to a following word of three.

    Hundreds of thousands are rare, so a first word of three digits is left alone.

    >>> _with_thousands_joined(["1", "500", "100", "250"])
    ['1500', '100', '250']
    """
    joined = []
    remaining = peekable(words)
    for word in remaining:
        could_be_thousands = re.fullmatch(rf"{CURRENCY}?[1-9][0-9]?", word)
        if could_be_thousands and re.fullmatch(_THREE_DIGITS, remaining.peek("")):
            word += next(remaining)
        joined.append(word)
    return joined


def _largest_over_smallest(line: Line, words: list[str]) -> Fraction:
    """Returns the ratio of the largest amount to the smallest, leaving out any that is 0."""
    values = [_read_amount(line, word).value for word in words]
    return max(values) / min(value for value in values if value)


def _thousands_error(line: Line, mark: str) -> InputError:
    return line.error(
        f"{mark} here could mark thousands, or separate two amounts; expected no thousands"
        " separators, as in 5000; or if they are two amounts, a slash between them, as in 5/500"
    )


def _read_amount(line: Line, word: str) -> _AmountWithUnit:
    """Reads one amount, such as `$2.5k`. Refuses one that is negative, or out of range."""
    match = re.fullmatch(_AMOUNT, word.replace("$-", "-$"))
    if not match:
        problem = f"{quoted(word)} is not an amount" if word else "an amount is missing"
        raise line.error(f"{problem}; expected a number such as 1500, 13.5 or $2.50")
    # A shell takes the `$1` of `$100` for a variable, which leaves only `00`.
    if match["number"].startswith("00"):
        raise line.error(
            f"{quoted(word)} is only the end of an amount; expected no thousands separators, and in"
            " a shell, single quotes around a $"
        )
    value = Fraction(match["number"].replace(",", "")) * _SCALES[match["scale"].lower()]
    if match["minus"] and value:
        raise line.error(f"{quoted(word)} is negative; expected 0 or more")
    if value and not MIN_AMOUNT <= value <= MAX_AMOUNT:
        expected = f"0, or {float(MIN_AMOUNT):.9f} to {MAX_AMOUNT:,}"
        raise line.error(f"{quoted(word)} is out of range; expected {expected}")
    unit = (match["unit_before"] or match["unit_after"]).lower()
    return _AmountWithUnit(value, "" if unit.startswith("chip") else unit)
