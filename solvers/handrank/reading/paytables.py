"""A paytable as it is typed: `40-30-6-4-1`."""

import re

from handrank.errors import InputError, quoted
from handrank.reading.source import tidy
from handrank.rules.paytables import Paytable, problem_with
from handrank.rules.ruleset import Ruleset

_SEPARATOR = re.compile(r" ?[-,\N{EN DASH}] ?| ")
_PAYOUT = re.compile(r"[0-9]{1,10}(\.[0-9]{1,6})?")
_THOUSANDS = re.compile(r",[0-9]{3}\b")


def read_paytable(ruleset: Ruleset, option: str, text: str) -> Paytable:
    words, where = _SEPARATOR.split(" ".join(tidy(text).split())), f"{option} {quoted(text)}"
    expected = "expected the payouts from the best category down, such as 40-30-6-4-1"
    if _THOUSANDS.search(text):
        raise InputError(f"{where}: a comma here could mark thousands; {expected}")
    for word in words:
        if not _PAYOUT.fullmatch(word):
            found = f"{quoted(word)} is no payout" if word else "a payout is missing"
            raise InputError(f"{where}: {found}; {expected}")
    pays = tuple(float(word) if "." in word else int(word) for word in words)
    if problem := problem_with(ruleset, pays):
        raise InputError(f"{where}: {problem}")
    return pays
