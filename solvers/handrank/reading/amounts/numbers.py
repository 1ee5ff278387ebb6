"""Amounts of chips or money, as they are typed: `100,25,60`, `$13.50`, `5k 3k`."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from more_itertools import peekable

from handrank.errors import InputError, quoted
from handrank.reading.source import Line

MAX_AMOUNT, MIN_AMOUNT = 10**15, Fraction(1, 10**9)
_CURRENCY = "[$€£¥₹]"
_GROUPED = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?"
_PLAIN = r"(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:e[-+]?[0-9]{1,3})?"
_UNIT = rf"{_CURRENCY}|%|bb|chips?"
_AMOUNT = (
    rf"(?i)(?P<sign>-?)(?P<before>{_CURRENCY}?)(?P<number>{_GROUPED}|{_PLAIN})"
    rf"(?P<scale>[km]?)(?P<after>{_UNIT}|)"
)
_THREE_DIGITS = rf"(?i:[0-9]{{3}}(?:\.[0-9]*)?(?:{_UNIT})?)"
_SPACED = rf"{_CURRENCY}?[1-9][0-9]{{0,2}}(?: [0-9]{{3}})* {_THREE_DIGITS}"
"""Matches an amount with spaces between its thousands, such as `12 500`."""
_DOTTED = rf"(?i){_CURRENCY}?(?P<number>[1-9][0-9]{{0,2}}\.[0-9]{{3}})(?:{_CURRENCY}|chips?)?"
"""Matches an amount whose full stop could mark thousands, such as `1.500`. With `k`, `bb` or `%`
after it, the number is surely a decimal."""
_DECIMAL_POINT = r"(?<![0-9])0?\.[0-9]|\.(?![0-9]{3}(?![0-9]))[0-9]|[0-9]{4}\.|,[0-9]{3}\."
_SCALES = {"": 1, "k": 1000, "m": 10**6}
_EXPECTED = "expected a number such as 1500, 13.5 or $2.50"


class Amounts(NamedTuple):
    line: Line
    values: tuple[Fraction, ...]
    units: frozenset[str]
    """Such as `$` or `bb`, if any were written."""


def read_amounts(line: Line, text: str, fewest: int = 1) -> Amounts:
    """Reads a list. It is refused if a comma, a space or a full stop could mark thousands or not.

    `fewest` is how many amounts the list must have, which may settle that.
    """
    text = text.strip(" \t[]()")
    is_led = re.match(_CURRENCY, text)
    text = re.sub(rf"(?<={_CURRENCY}) " if is_led else rf"(?i) (?=(?:{_UNIT})(?![0-9]))", "", text)
    if re.fullmatch(r"[^-\s,]+(?: ?- ?[^-\s,]+)+", text) and not re.search(r"(?i)e-| -\S", text):
        text = re.sub(" ?- ?", "/", text)  # As in 50-30-20.
    pieces = re.split(rf"\s*[;/]\s*|\s*,\s+|\s+,|,(?={_CURRENCY})", text.rstrip(",; \t"))
    words = [word for piece in pieces for word in re.split(r"\s+", piece)]
    if len(words) == 1 and not re.match(_CURRENCY + _GROUPED + "$", words[0]):
        words = words[0].split(",")
        _refuse_thousands(line, words, fewest)
    elif len(pieces) > 1 and any(re.fullmatch(_SPACED, piece) for piece in pieces):
        raise _could_mark_thousands(line, "a space")
    elif len(pieces) == 1 and "," not in text and "\t" not in text:
        _refuse_thousands(line, words, fewest, mark="a space")
    refuse_dotted_thousands(line, words)
    found = [_amount(line, word) for word in words]
    return Amounts(line, tuple(it for it, _ in found), frozenset(it for _, it in found if it))


def read_cell(line: Line, text: str) -> Amounts:
    """A cell has one amount, so a space in it marks thousands, and a comma those or decimals."""
    text = re.sub(r"(?<![0-9]) | (?![0-9])| (?=[0-9]{3}(?![0-9]))", "", text)
    value, unit = _amount(line, re.sub(r",(?=[0-9]{1,2}(?![0-9,]))", ".", text))
    return Amounts(line, (value,), frozenset(filter(None, [unit])))


def is_one_amount(word: str) -> bool:
    """Whether a word is a single amount, such as `50%` or `$1,500`, and not a list."""
    word = word.removesuffix(",")
    could_be_list = "," in word and not re.match(_CURRENCY, word)
    return bool(re.fullmatch(_AMOUNT, word)) and not could_be_list


def clearly_decimal(number: str) -> str:
    """Returns a decimal number so that it can't be taken for thousands: `1.125` is `1.1250`."""
    return number + "0" if re.fullmatch(_DOTTED, number) else number


def refuse_dotted_thousands(line: Line, words: list[str], others: Iterable[str] = ()) -> None:
    """Refuses `1.500`, unless a word beside it, or among the `others`, shows a decimal point."""
    for word in words:
        found = re.fullmatch(_DOTTED, word.replace(" ", ""))
        if found and not any(re.search(_DECIMAL_POINT, other) for other in (*words, *others)):
            number = found["number"]
            as_decimal = clearly_decimal(number.rstrip("0").rstrip("."))
            raise line.error(
                f"the full stop in {quoted(word)} could mark thousands, or decimals; expected"
                f" {number.replace('.', '')} or {as_decimal}"
            )


def _refuse_thousands(line: Line, words: list[str], fewest: int, mark: str = "a comma") -> None:
    """Refuses a list if the `mark` between some of its words more likely marks thousands."""
    joined = _with_thousands_joined(words)
    if any(re.match("0[0-9]{2}", word) for word in words[1:]) or (
        fewest <= len(joined) < len(words) and _spread(line, joined) < _spread(line, words)
    ):
        raise _could_mark_thousands(line, mark)


def _could_mark_thousands(line: Line, mark: str) -> InputError:
    return line.error(
        f"{mark} here could mark thousands, or part two amounts; expected no thousands separators,"
        " as in 5000; or if they are two amounts, a slash between them"
    )


def _with_thousands_joined(words: list[str]) -> list[str]:
    """`1,500,2,500` gives 1500 and 2500. Hundreds of thousands are rare, so `100,250` is left."""
    joined, rest = [], peekable(words)
    for word in rest:
        is_start = re.fullmatch(rf"{_CURRENCY}?[1-9][0-9]?", word)
        if is_start and re.fullmatch(_THREE_DIGITS, rest.peek("")):
            word += next(rest)
        joined.append(word)
    return joined


def _spread(line: Line, words: list[str]) -> Fraction:
    """Returns the largest amount over the smallest. The likelier reading has the smaller."""
    values = [value for word in words if (value := _amount(line, word)[0])]
    return max(values) / min(values)


def _amount(line: Line, word: str) -> tuple[Fraction, str]:
    """Returns its value and its unit."""
    if not (found := re.fullmatch(_AMOUNT, word.replace("$-", "-$"))):
        problem = f"{quoted(word)} is not an amount" if word else "an amount is missing"
        raise line.error(f"{problem}; {_EXPECTED}")
    if found["number"].startswith("00"):
        raise line.error(
            f"{quoted(word)} is only the end of an amount; expected no thousands separators, and in"
            " a shell, single quotes around a $"
        )
    value = Fraction(found["number"].replace(",", "")) * _SCALES[found["scale"].lower()]
    if found["sign"] and value:
        raise line.error(f"{quoted(word)} is negative; expected 0 or more")
    if value and not MIN_AMOUNT <= value <= MAX_AMOUNT:
        expected = f"0, or {float(MIN_AMOUNT):.9f} to {MAX_AMOUNT:,}"
        raise line.error(f"{quoted(word)} is out of range; expected {expected}")
    unit = (found["before"] or found["after"]).lower()
    return value, "" if unit.startswith("chip") else unit
