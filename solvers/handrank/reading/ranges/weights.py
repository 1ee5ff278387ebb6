"""The spellings of a weight: `AQs:0.75`, `AQs:75%`, `AQs@75` and `[75]AQs,KK[/75]`."""

import re

from handrank.errors import InputError, Notify, quoted

NUMBER = r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+"
WEIGHT = rf"[:@]{NUMBER}%?"
TAG = rf"(?!(?<![\w+*])\[[2-9]{{2}}\](?! ?[\w*!]))\[ ?(/?) ?({NUMBER}) ?(%?) ?\]"
"""`[75]` or `[/75]`. `[99]` with no term beside it is a list of one pair."""
SPELLINGS = "AQs:0.75, AQs:75%, AQs@75 or [75]AQs,KK[/75]"
MOST_WEIGHT = 1.01
"""Solvers round, so a little over 1 is taken as 1."""
_LEAST_WEIGHT = 1e-50
"""A smaller weight is raised to this, so that the product of several is never 0."""
_LABEL = r"(?i)weights?|freq(?:uency|uencies)?|0?\.[0-9]+|1\.0+|[0-9.]+ ?%"
_DECIMAL_COMMA = r":0,[0-9]++(?![\w+:@%-])"


def read_weight(text: str, sign: str, number: str, notify: Notify) -> float:
    """After `:`, the number is a fraction unless it ends in `%`. `text` is for messages."""
    value = float(number.removesuffix("%"))
    weight = value if sign == ":" and not number.endswith("%") else value / 100
    if weight > MOST_WEIGHT:
        raise InputError(
            f"the weight of {quoted(text)} is out of range; expected 0 to 1 after ':', or else a"
            " percentage"
        )
    if 0 < value < 1 and sign != ":" and not number.endswith("%"):
        notify(f"{text} is {value} percent; a fraction is written with ':'")
    return min(max(weight, _LEAST_WEIGHT), 1.0) if weight else 0.0


def misspelt_weight(text: str, problem: str = "") -> InputError:
    return InputError(f"{quoted(text)} {problem}could be a weight; expected one as in {SPELLINGS}")


def is_weight_label(label: str) -> bool:
    return bool(re.fullmatch(_LABEL, label))


def refuse_decimal_comma(text: str) -> None:
    if ":" in text and "." not in text and (found := re.search(_DECIMAL_COMMA, text)):
        raise InputError(
            f"{quoted(found[0])} could be a weight; expected a point in one, as in 0.5"
        )
