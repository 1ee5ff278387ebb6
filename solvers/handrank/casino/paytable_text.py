"""A paytable as it is typed: `40-30-6-4-1`, `8/5` or `full house=8, flush=5`."""

import re
from collections.abc import Iterable, Mapping, Set
from itertools import pairwise
from numbers import Integral, Real

from more_itertools import rstrip

from handrank.casino.paytables import OwnTable, Paytable, by_name, problem_with
from handrank.errors import InputError, quoted, unknown_name
from handrank.feedback import note, option
from handrank.reading.source import tidy
from handrank.rules.endings import plain_name
from handrank.rules.game import Game

Payouts = str | Iterable[float] | Mapping[str, float]
"""From the best category down, as in `(40, 30, 6)` or `"40-30-6"`; or some categories by name."""

_SHORT_FORM = "full house", "flush"
_COINS = 5
_THOUSANDS = {
    "a comma": r",[0-9]{3}\b",
    "a space": r"[0-9] 0[0-9]{2}\b",
    "a full stop": r"\b[1-9][0-9]{0,2}\.[0-9]{2}0\b",
}
"""Each mark, as in `1,000`, `1 000` and `1.000`. A payout of `1.125` is plainly a fraction."""
_EXPECTED = "expected payouts from the best category down, as in 40-30-6, or by name: flush=5"


def read_paytable(game: Game, name: str, given: Payouts, own: OwnTable) -> Paytable:
    """`name` is the option that gave it."""
    try:
        pays = _paytable(game, _from_text(given) if isinstance(given, str) else given, own)
    except InputError as error:
        where = f"{option(name)} {quoted(given) if isinstance(given, str) else f'{given!r:.80}'}"
        hint = f"; {game.pays_hint}" if game.pays_hint else ""
        raise InputError(f"{where}: {error}{hint}") from None
    if game.pays_hint:
        note(f"{game.name} may not have this paytable's categories; {game.pays_hint}")
    return pays


def _paytable(game: Game, given: object, own: OwnTable) -> Paytable:
    if isinstance(given, Set) or not isinstance(given, Iterable):
        raise InputError(_EXPECTED)
    pays: Paytable
    if isinstance(given, Mapping):
        pays = _changed(game, own, {str(row): _number(it) for row, it in given.items()})
    elif len(pays := tuple(map(_number, given))) == 2 and _has_short_form(game, own):
        pays = _changed(game, own, dict(zip(_SHORT_FORM, pays, strict=True)))
    elif not problem_with(game, pays) and (doubt := _why_misplaced(game, pays, own)):
        rows = ", ".join(f"{row}={payout}" for row, payout in by_name(game, pays).items())
        usual = f"; its own are {'-'.join(map(str, own.pays))}" if own.pays else ""
        raise InputError(
            f"{doubt}; expected a payout for each row, from the best category down{usual}. If these"
            f" rows are what you mean, give them by name: {rows!r}"
        )
    if problem := problem_with(game, pays):
        raise InputError(problem)
    return pays


def _has_short_form(game: Game, own: OwnTable) -> bool:
    rows = {category.name for category in game.rungs}
    return own.is_machine and len(own.pays) != 2 and rows.issuperset(_SHORT_FORM)


def _changed(game: Game, own: OwnTable, changes: dict[str, float]) -> Paytable:
    """Returns the game's own table, with these rows changed."""
    rows = {plain_name(it.name): it.name for it in reversed(game.rungs)}
    pays = by_name(game, own.pays)
    for row, payout in changes.items():
        if plain_name(row) not in rows:
            raise unknown_name("category", row, list(rows.values()))
        pays[rows[plain_name(row)]] = payout
    listed = list(rstrip(rows.values(), lambda row: row not in pays))
    has_rest = own.rest is not None and (own.pays or not own.is_machine)
    if (missing := [row for row in listed if row not in pays]) and not has_rest:
        raise InputError(
            f"there is no payout for {', '.join(missing)}; expected one by name for each"
        )
    return tuple(pays.get(row, own.rest or 0) for row in listed)


def _why_misplaced(game: Game, pays: Paytable, own: OwnTable) -> str:
    rows, usual = by_name(game, pays), by_name(game, own.pays)
    for stronger, weaker in pairwise(rows):
        if rows[weaker] > rows[stronger] and usual.get(weaker, 0) <= usual.get(stronger, 0):
            return f"{weaker} would pay more than {stronger}"
    if rows.get(weakest := game.rungs[0].name, 0) > usual.get(weakest, own.rest or 0):
        return f"{weakest}, the weakest category, would pay"
    paying = list(rstrip(pays, lambda payout: not payout))
    if own.is_machine and own.pays and len(own.pays) not in range(len(paying), len(pays) + 1):
        return f"{game.name} has {len(own.pays)} rows that pay, not {len(paying)}"
    for_five = [all(payout % _COINS == 0 for payout in it) for it in (paying, own.pays or [1])]
    return (
        "these look like the payouts for five coins"
        if own.is_machine and for_five == [True, False]
        else ""
    )


def _from_text(text: str) -> list[float] | dict[str, float]:
    text = " ".join(tidy(text).split())
    for mark, pattern in _THOUSANDS.items():
        if re.search(pattern, text):
            raise InputError(f"{mark} here could mark thousands; {_EXPECTED}")
    if re.search(r"[^\W\d]\W*[=:]|=", text):
        *rows, rest = re.split(r""" ?[=:] ?([^ ,;}]*)[ ,;}]*""", text)
        named = {
            plain_name(row): _payout(it) for row, it in zip(rows[::2], rows[1::2], strict=True)
        }
        if rest or 2 * len(named) < len(rows):
            raise InputError("expected each category once, with = and its payout")
        return named
    # `40 -30 -6` has only dashes between its payouts, but `40 -30 6` has a minus sign.
    minus = re.search(r"(?<![0-9.])-[0-9.]+", text)
    if minus and not re.fullmatch(r"[0-9.]+(?: ?- ?[0-9.]+)*", text):
        raise InputError(f"{quoted(minus[0])} is negative; {_EXPECTED}")
    if "/" in text and re.search(r"[-,]|[0-9] [0-9]", text):
        raise InputError(f"a slash here could be odds, as in 3/2; {_EXPECTED}")
    return list(map(_payout, re.split(" ?[-,/] ?| ", text)))


def _payout(word: str) -> float:
    if not re.fullmatch(r"[0-9]{1,10}(\.[0-9]{1,6})?", word):
        found = f"{quoted(word)} is not a payout" if word else "a payout is missing"
        raise InputError(f"{found}; {_EXPECTED}")
    return float(word) if "." in word else int(word)


def _number(value: object) -> float:
    if not isinstance(value, Real):
        raise InputError(f"{value!r:.60} is not a number; {_EXPECTED}")
    return int(value) if isinstance(value, Integral) else float(value)
