"""Amounts of chips or money, as they are typed: `100,25,60`, `$13.50`, `5k 3k`."""

import re
from fractions import Fraction
from typing import NamedTuple

from more_itertools import peekable

from handrank.errors import quoted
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
_SCALES = {"": 1, "k": 1000, "m": 10**6}
_EXPECTED = "expected a number such as 1500, 13.5 or $2.50"


class Amounts(NamedTuple):
    line: Line
    values: tuple[Fraction, ...]
    units: frozenset[str]
    """Such as `$` or `bb`, if any were written."""


def read_amounts(line: Line, text: str, fewest: int = 1) -> Amounts:
    """Reads a list. A comma is taken for a thousands separator only if it can't part two amounts.

    `fewest` is how many amounts the list must have, which may settle that.
    """
    text = text.strip(" \t[]()")
    is_led = re.match(_CURRENCY, text)
    text = re.sub(rf"(?<={_CURRENCY}) " if is_led else rf"(?i) (?=(?:{_UNIT})(?![0-9]))", "", text)
    if re.fullmatch(r"[^-\s,]+(?: ?- ?[^-\s,]+)+", text) and not re.search(r"(?i)e-| -\S", text):
        text = text.replace("-", " ")  # As in 50-30-20.
    words = re.split(rf"\s*[;/]\s*|\s*,\s+|\s+,?|,(?={_CURRENCY})", text.rstrip(",; \t"))
    if len(words) == 1 and not re.match(_CURRENCY + _GROUPED + "$", words[0]):
        words = _cut_at_commas(line, words[0], fewest)
    found = [_amount(line, word) for word in words]
    return Amounts(line, tuple(it for it, _ in found), frozenset(it for _, it in found if it))


def read_cell(line: Line, text: str) -> Amounts:
    """A cell has one amount, so a comma in it marks thousands or decimals."""
    value, unit = _amount(line, re.sub(r",(?=[0-9]{1,2}(?![0-9,]))", ".", text.replace(" ", "")))
    return Amounts(line, (value,), frozenset(filter(None, [unit])))


def _cut_at_commas(line: Line, text: str, fewest: int) -> list[str]:
    words = text.split(",")
    joined = _with_thousands_joined(words)
    if any(re.match("0[0-9]{2}", word) for word in words[1:]) or (
        fewest <= len(joined) < len(words) and _spread(line, joined) < _spread(line, words)
    ):
        raise line.error(
            "a comma here could mark thousands, or part two amounts; expected no thousands"
            " separators, as in 5000, or spaces between the amounts"
        )
    return words


def _with_thousands_joined(words: list[str]) -> list[str]:
    """`1,500,2,500` gives 1500 and 2500. Hundreds of thousands are rare, so `100,250` is left."""
    joined, rest = [], peekable(words)
    for word in rest:
        if re.fullmatch(rf"{_CURRENCY}?[1-9][0-9]?", word) and re.fullmatch(
            r"[0-9]{3}(\..*)?", rest.peek("")
        ):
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
    value = Fraction(found["number"].replace(",", "")) * _SCALES[found["scale"].lower()]
    if found["sign"] and value:
        raise line.error(f"{quoted(word)} is negative; expected 0 or more")
    if value and not MIN_AMOUNT <= value <= MAX_AMOUNT:
        expected = f"0, or {float(MIN_AMOUNT):.9f} to {MAX_AMOUNT:,}"
        raise line.error(f"{quoted(word)} is out of range; expected {expected}")
    unit = (found["before"] or found["after"]).lower()
    return value, "" if unit.startswith("chip") else unit
