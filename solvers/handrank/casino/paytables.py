"""Reads a user's paytable, and gives any paytable's payouts by category.

A paytable lists payouts from the best category down. A user may give one in three ways:

- in full, as `40-30-6-4-1`;
- as changes to the game's own paytable, by name: `full house=8, flush=5`;
- on a machine, as the full house and the flush alone: `8/5`.

A list that is one row out would still give an edge, and a wrong one. So a list is refused if it
looks misplaced, and the error shows how to give the same rows by name.
"""

import re
from collections.abc import Iterable, Mapping, Set
from itertools import pairwise
from numbers import Integral, Real
from typing import Literal, NamedTuple

from more_itertools import rstrip

from handrank.errors import InputError, quoted, unknown_name
from handrank.feedback import note, option
from handrank.reading.source import tidy
from handrank.rules.bets import Paytable as Paytable
from handrank.rules.bets import paytable_problem
from handrank.rules.endings import plain_name
from handrank.rules.game import Game

Payouts = str | Iterable[float] | Mapping[str, float]
"""A paytable as a user gives it: `"40-30-6"`, `(40, 30, 6)` or `{"flush": 5}`."""
PaytableUse = Literal["pays", "bonus", "odds"]
"""What a paytable is for: the game's main bet, an ante bonus, or a bet on a hand as it is dealt."""

_SHORT_FORM_ROWS = ("full house", "flush")
"""The rows by which video poker players name a machine, as in 8/5."""
_HOW_TO_WRITE = "expected payouts from the best category down, as in 40-30-6, or by name: flush=5"

_THOUSANDS_MARKS = {
    "a comma": r",[0-9]{3}\b",  # 1,000
    "a space": r"[0-9] 0[0-9]{2}\b",  # 1 000
    "a full stop": r"\b[1-9][0-9]{0,2}\.[0-9]{2}0\b",  # 1.000, but not the plain fraction 1.125
}
_HAS_NAMED_ROW = r"[^\W\d]\W*[=:]|="  # Any equals sign, or a colon after a word: `flush: 5`.
_PAYOUT_OF_NAMED_ROW = r" ?[=:] ?([^ ,;}]*)[ ,;}]*"  # The `=5, ` of `flush=5, pair=1`.
_NEGATIVE_NUMBER = r"(?<![0-9.])-[0-9.]+"  # The `-30` of `40 -30`, but not of `40-30`.
_DASHED_LIST = r"[0-9.]+(?: ?- ?[0-9.]+)*"  # `40-30-6`, or `40 -30 -6`.
_SEPARATOR = r" ?[-,/] ?| "  # Between the payouts of `40-30`, `40, 30`, `40/30` or `40 30`.
_SEPARATOR_OTHER_THAN_SLASH = r"[-,]|[0-9] [0-9]"
_PAYOUT = r"[0-9]{1,10}(\.[0-9]{1,6})?"  # `40`, or `1.5`.


class OwnPaytable(NamedTuple):
    """A game's own paytable for some bet, which a user's paytable changes or replaces."""

    pays: Paytable = ()
    unlisted_payout: int | None = None
    """What the categories below those in `pays` are paid, or None if they lose the stake."""
    is_machine: bool = False


def payouts_by_rung(game: Game, pays: Paytable, otherwise: int) -> list[float]:
    """Returns each category's payout, weakest first. A category not listed gets `otherwise`.

    The result can be indexed by a hand's *rung*, which is its category's position in `game.rungs`.
    """
    unlisted = [otherwise] * (len(game.ladder) - len(pays))
    return [*unlisted, *reversed(pays)]


def payouts_by_name(game: Game, pays: Paytable) -> dict[str, float]:
    """Returns the payout of each category that the paytable lists, best first."""
    rows = zip(reversed(game.rungs), pays, strict=False)
    return {category.name: payout for category, payout in rows}


def paytable_in_words(game: Game, pays: Paytable) -> str:
    """Returns a paytable as text: `straight flush 5, three of a kind 4, straight 1`."""
    rows = zip(reversed(game.rungs), pays, strict=False)
    return ", ".join(f"{category.name} {payout}" for category, payout in rows) or "none"


def refuse_bonus(game: Game, bonus: Paytable | None) -> None:
    """Raises `InputError` if a user gave an ante bonus. The games that have none call this."""
    if bonus is not None:
        raise InputError(f"{game.name} has no ante bonus; expected {option('pays')} instead")


def read_paytable(game: Game, option_name: str, given: Payouts, own: OwnPaytable) -> Paytable:
    """Returns the whole paytable that a user means, given the game's `own`.

    An error names the option that gave the paytable. A game has a `pays_hint` if a paytable for it
    was probably meant for another game: `deuces-wild` lacks the royal flush of video poker, so its
    hint points to `deuces-wild-machine`. The hint is added to an error, or else given as a warning.
    """
    try:
        rows = _rows_in_text(given) if isinstance(given, str) else given
        pays = _whole_paytable(game, rows, own)
    except InputError as error:
        shown = quoted(given) if isinstance(given, str) else f"{given!r:.80}"
        hint = f"; {game.pays_hint}" if game.pays_hint else ""
        raise InputError(f"{option(option_name)} {shown}: {error}{hint}") from None
    if game.pays_hint:
        note(f"{game.name} may not have this paytable's categories; {game.pays_hint}")
    return pays


def _whole_paytable(game: Game, rows: object, own: OwnPaytable) -> Paytable:
    """Returns the checked paytable for a list of payouts, or for a mapping of them by name."""
    if isinstance(rows, Set) or not isinstance(rows, Iterable):  # A set has no order.
        raise InputError(_HOW_TO_WRITE)
    if isinstance(rows, Mapping):
        changes = {str(name): _plain_number(payout) for name, payout in rows.items()}
        return _with_changes(game, own, changes)
    pays = tuple(_plain_number(payout) for payout in rows)
    if len(pays) == len(_SHORT_FORM_ROWS) and _takes_short_form(game, own):
        return _with_changes(game, own, dict(zip(_SHORT_FORM_ROWS, pays, strict=True)))
    _check_fits(game, pays)
    _check_not_misplaced(game, pays, own)
    return pays


def _takes_short_form(game: Game, own: OwnPaytable) -> bool:
    """Whether two payouts, as in `8/5`, mean the full house and the flush, and not the top rows.

    If the machine's own paytable has only two rows, two payouts are the whole of it.
    """
    names = {category.name for category in game.rungs}
    has_only_two_rows = len(own.pays) == 2
    return own.is_machine and not has_only_two_rows and names.issuperset(_SHORT_FORM_ROWS)


def _with_changes(game: Game, own: OwnPaytable, changes: dict[str, float]) -> Paytable:
    """Returns the game's own paytable, with the payouts of some categories changed by name."""
    # A name's plain form is the same however it was typed, as in `Full House` or `full house`.
    names = {plain_name(category.name): category.name for category in reversed(game.rungs)}
    payouts = payouts_by_name(game, own.pays)
    for typed_name, payout in changes.items():
        if plain_name(typed_name) not in names:
            raise unknown_name("category", typed_name, list(names.values()))
        payouts[names[plain_name(typed_name)]] = payout

    # A paytable runs down to its weakest row with no gaps, so any row above that needs a payout.
    rows = list(rstrip(names.values(), lambda name: name not in payouts))
    missing = [name for name in rows if name not in payouts]
    # Draw poker that is played as a machine has no paytable to change, so a gap is an oversight.
    is_new_machine = own.is_machine and not own.pays
    if missing and (own.unlisted_payout is None or is_new_machine):
        raise InputError(
            f"there is no payout for {', '.join(missing)}; expected one by name for each"
        )
    pays = tuple(payouts.get(name, own.unlisted_payout or 0) for name in rows)
    _check_fits(game, pays)
    return pays


def _check_fits(game: Game, pays: Paytable) -> None:
    """Refuses a paytable with too many rows, or with a payout that is out of range."""
    problem = paytable_problem(pays, game.ladder, game.name)
    if problem:
        raise InputError(problem)


def _check_not_misplaced(game: Game, pays: Paytable, own: OwnPaytable) -> None:
    """Refuses a list of payouts that was probably meant for other rows."""
    doubt = _sign_of_misplacement(game, pays, own)
    if not doubt:
        return
    by_name = ", ".join(f"{name}={payout}" for name, payout in payouts_by_name(game, pays).items())
    usual = f"; its own are {'-'.join(map(str, own.pays))}" if own.pays else ""
    raise InputError(
        f"{doubt}; expected a payout for each row, from the best category down{usual}. If these"
        f" rows are what you mean, give them by name: {by_name!r}"
    )


def _sign_of_misplacement(game: Game, pays: Paytable, own: OwnPaytable) -> str | None:
    """Returns why a list of payouts looks as if it were meant for other rows, or else None.

    An oddity that the game's own paytable shares, such as a weaker hand that pays more, doesn't
    count.
    """
    payouts = payouts_by_name(game, pays)
    usual = payouts_by_name(game, own.pays)
    for stronger, weaker in pairwise(payouts):
        usually_rises = usual.get(weaker, 0) > usual.get(stronger, 0)
        if payouts[weaker] > payouts[stronger] and not usually_rises:
            return f"{weaker} would pay more than {stronger}"
    weakest = game.rungs[0].name
    if payouts.get(weakest, 0) > usual.get(weakest, own.unlisted_payout or 0):
        return f"{weakest}, the weakest category, would pay"
    if not own.is_machine:
        return None
    # The list must reach the last row of the machine's own paytable, and have only zeros below it.
    paying = list(rstrip(pays, lambda payout: payout == 0))
    if own.pays and not len(paying) <= len(own.pays) <= len(pays):
        return f"{game.name} has {len(own.pays)} rows that pay, not {len(paying)}"
    # A machine shows a column of payouts for each bet, and players mostly read the one for 5 coins.
    if _are_multiples_of_five(paying) and not (own.pays and _are_multiples_of_five(own.pays)):
        return "these look like the payouts for five coins"
    return None


def _are_multiples_of_five(pays: Paytable) -> bool:
    return all(payout % 5 == 0 for payout in pays)


def _rows_in_text(text: str) -> list[float] | dict[str, float]:
    """Returns the payouts in some text, as a list or by name. Text with two readings is refused.

    >>> _rows_in_text("40-30-1.5")
    [40, 30, 1.5]
    >>> _rows_in_text("Full House=8, flush: 5")
    {'full house': 8, 'flush': 5}
    """
    text = " ".join(tidy(text).split())
    for mark, pattern in _THOUSANDS_MARKS.items():
        if re.search(pattern, text):
            raise InputError(f"{mark} here could mark thousands; {_HOW_TO_WRITE}")
    if re.search(_HAS_NAMED_ROW, text):
        return _named_rows(text)
    # `40 -30 -6` has only dashes between its payouts, but `40 -30 6` has a minus sign.
    negative = re.search(_NEGATIVE_NUMBER, text)
    if negative and not re.fullmatch(_DASHED_LIST, text):
        raise InputError(f"{quoted(negative[0])} is negative; {_HOW_TO_WRITE}")
    if "/" in text and re.search(_SEPARATOR_OTHER_THAN_SLASH, text):
        raise InputError(f"a slash here could be odds, as in 3/2; {_HOW_TO_WRITE}")
    return [_read_payout(word) for word in re.split(_SEPARATOR, text)]


def _named_rows(text: str) -> dict[str, float]:
    """Returns the payouts in text such as `flush=5, pair=1`, by each category's plain name."""
    *names_and_payouts, leftover = re.split(_PAYOUT_OF_NAMED_ROW, text)
    names = names_and_payouts[::2]
    words = names_and_payouts[1::2]
    rows = {plain_name(name): _read_payout(word) for name, word in zip(names, words, strict=True)}
    has_repeated_name = len(rows) < len(names)
    if leftover or has_repeated_name:
        raise InputError("expected each category once, with = and its payout")
    return rows


def _read_payout(word: str) -> float:
    if not re.fullmatch(_PAYOUT, word):
        problem = f"{quoted(word)} is not a payout" if word else "a payout is missing"
        raise InputError(f"{problem}; {_HOW_TO_WRITE}")
    return float(word) if "." in word else int(word)


def _plain_number(value: object) -> float:
    """Returns any real number, such as NumPy's, as an int or a float. Anything else is refused."""
    if not isinstance(value, Real):
        raise InputError(f"{value!r:.60} is not a number; {_HOW_TO_WRITE}")
    return int(value) if isinstance(value, Integral) else float(value)
