"""A paytable as it is typed: `40-30-6-4-1`."""

import re
from collections.abc import Iterable, Mapping, Set
from numbers import Integral, Real
from typing import Any

from handrank.errors import InputError, quoted
from handrank.feedback import note, option
from handrank.reading.source import tidy
from handrank.rules.game import Game
from handrank.rules.paytables import Paytable, problem_with

_SEPARATOR = re.compile(r" ?[-,\N{EN DASH}] ?| ")
_PAYOUT = re.compile(r"[0-9]{1,10}(\.[0-9]{1,6})?")
_NEGATIVE = re.compile(r"(?<![0-9.])[-\N{MINUS SIGN}][0-9.]+")
_THOUSANDS = re.compile(r",[0-9]{3}\b")


def read_paytable(game: Game, name: str, given: str | Iterable[float]) -> Paytable:
    """Reads a paytable from text or from numbers. `name` is the option that gave it."""
    where = f"{option(name)} {quoted(given) if isinstance(given, str) else f'{given!r:.80}'}"
    pays = _from_text(where, given) if isinstance(given, str) else _from_numbers(where, given)
    if problem := problem_with(game, pays):
        raise InputError(f"{where}: {problem}" + f"; {game.pays_hint}" * bool(game.pays_hint))
    if game.pays_hint:
        note(f"{game.name} may not have this paytable's categories; {game.pays_hint}")
    return pays


def _from_numbers(where: str, given: Iterable[float]) -> Paytable:
    pays = list[Any](given if isinstance(given, Iterable) else [None])
    if isinstance(given, Mapping | Set) or not all(isinstance(each, Real) for each in pays):
        raise InputError(f"{where}: expected numbers, from the best category down, as in (5, 4, 1)")
    return tuple(int(each) if isinstance(each, Integral) else float(each) for each in pays)


def _from_text(where: str, text: str) -> Paytable:
    text = " ".join(tidy(text).split())
    words = _SEPARATOR.split(text)
    expected = "expected the payouts from the best category down, such as 40-30-6-4-1"
    if _THOUSANDS.search(text):
        raise InputError(f"{where}: a comma here could mark thousands; {expected}")
    # `40 -30 -6` has only dashes between its payouts, but `40 -30 6` has a minus sign.
    if (minus := _NEGATIVE.search(text)) and not re.fullmatch(r"[0-9.]+(?: ?- ?[0-9.]+)*", text):
        raise InputError(f"{where}: {quoted(minus[0])} is negative; {expected}")
    for word in words:
        if not _PAYOUT.fullmatch(word):
            found = f"{quoted(word)} is not a payout" if word else "a payout is missing"
            raise InputError(f"{where}: {found}; {expected}")
    return tuple(float(word) if "." in word else int(word) for word in words)
