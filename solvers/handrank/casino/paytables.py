"""Reads a user's paytable, and gives any paytable's payouts by category.

A paytable lists payouts from the best category down. A user may give one in three ways:

- in full, as `40-30-6-4-1` or `40:1, 30:1, 6:1, 4:1, 1:1`;
- as changes to the game's own paytable, by name: `full house=8, flush=5` or `Flush 4 to 1`;
- on a machine, as the full house and the flush alone: `8/5`.

A list that is one row out would still give an edge, and a wrong one. So a list is refused if it
looks misplaced, and the error shows how to give the same rows by name. One such slip,
a first payout for a royal flush in a game that has no such row, shows only in the edge, so `odds`
looks for it once the hands are counted.
"""

from collections.abc import Iterable, Mapping, Set
from itertools import pairwise
from numbers import Integral, Real
from typing import Literal, NamedTuple

from more_itertools import rstrip

from handrank.errors import InputError, quoted
from handrank.feedback import note, option
from handrank.reading.payouts import (
    HOW_TO_WRITE,
    Payout,
    Row,
    has_names,
    listed_payouts,
    named_rows,
    read_payout,
)
from handrank.reading.row_names import categories_named, means_other_hands
from handrank.rules.bets import Paytable as Paytable
from handrank.rules.bets import TableBet, paytable_problem
from handrank.rules.categories import STRAIGHT_FLUSH
from handrank.rules.game import Game

Payouts = str | Iterable[float | str] | Mapping[str, float | str]
"""A paytable as a user gives it: `"40-30-6"`, `(40, 30, 6)` or `{"flush": 5}`."""
PaytableUse = Literal["pays", "bonus", "odds"]
"""What a paytable is for: the game's main bet, an ante bonus, or a bet on a hand as it is dealt."""

_SHORT_FORM_ROWS = ("full house", "flush")
"""The rows by which video poker players name a machine, as in 8/5."""
_ROYAL_FLUSH_SIZE = 5
_FIVE_COINS = "these look like the payouts for five coins"


class ListedPayouts(tuple[float, ...]):
    """A paytable that a user gave as a list, with no names, so that its rows may be misplaced."""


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


def lacks_royal_flush(game: Game) -> bool:
    """Whether a game's best hand is five cards of any straight flush.

    Casinos' paytables for five cards mostly start a row higher, at the royal flush.
    """
    return game.size == _ROYAL_FLUSH_SIZE and game.rungs[-1].name == STRAIGHT_FLUSH.name


def royal_flush_error(game: Game, pays: Paytable) -> InputError:
    """Returns the error for a list of payouts whose first was probably meant for a royal flush."""
    return InputError(
        f"{option('pays')} {_as_list(pays)!r}: this seems to start at a royal flush, but the first"
        f" row of {game.name} is any straight flush, so each payout would be a row too low;"
        f" expected {_as_list(pays[1:])!r}, which pays a royal flush as a straight flush, or a game"
        f" with a row for it, such as ultimate-holdem. {_how_to_insist(game, pays)}"
    )


def read_paytable(game: Game, use: PaytableUse, given: Payouts, own: OwnPaytable) -> Paytable:
    """Returns the whole paytable that a user means, given the game's `own`.

    An error names the option that gave the paytable. A game has a `pays_hint` if a paytable for it
    was probably meant for another game: `deuces-wild` lacks the royal flush of video poker, so its
    hint points to `deuces-wild-machine`. The hint is added to an error, or else given as a warning.
    """
    option_name = "bonus" if use == "bonus" else "pays"
    # `edge` and `advise` treat any game but a table game as a machine, which pays for one.
    is_for_one = use == "pays" and game.bet_kind is not TableBet
    try:
        pays = _whole_paytable(game, given, own, is_for_one)
    except InputError as error:
        shown = quoted(given) if isinstance(given, str) else f"{given!r:.80}"
        hint = f"; {game.pays_hint}" if game.pays_hint else ""
        raise InputError(f"{option(option_name)} {shown}: {error}{hint}") from None
    if game.pays_hint:
        note(f"{game.name} may not have this paytable's categories; {game.pays_hint}")
    return pays


def _whole_paytable(game: Game, given: Payouts, own: OwnPaytable, is_for_one: bool) -> Paytable:
    """Returns the checked paytable for a user's payouts, whether they are listed or named."""
    rows, listed = _given_rows(game, given)
    is_pair_of_numbers = len(listed) == len(_SHORT_FORM_ROWS) and not listed[0].link
    if is_pair_of_numbers and _takes_short_form(game, own):
        rows = list(map(Row, _SHORT_FORM_ROWS, listed))
    if rows or isinstance(given, Mapping):
        pays = _with_rows(game, own, rows, is_for_one)
    else:
        pays = ListedPayouts(payout.converted(is_for_one=is_for_one) for payout in listed)
        _check_fits(game, pays)
        _check_not_misplaced(game, pays, own)
    _note_conversion([*listed, *(row.payout for row in rows)], is_for_one)
    return pays


def _note_conversion(payouts: list[Payout], is_for_one: bool) -> None:
    """Tells a user who gave odds to one for a bet that pays for one, or the reverse."""
    link = "for" if is_for_one else "to"
    for payout in payouts:
        if payout.link not in ("", link):
            value = payout.converted(is_for_one=is_for_one)
            note(f"these payouts are {link} one, so {quoted(payout.text)} is {value} {link} 1")
            return


def _takes_short_form(game: Game, own: OwnPaytable) -> bool:
    """Whether two payouts, as in `8/5`, mean the full house and the flush, and not the top rows.

    If the machine's own paytable has only two rows, two payouts are the whole of it.
    """
    names = {category.name for category in game.rungs}
    has_only_two_rows = len(own.pays) == 2
    return own.is_machine and not has_only_two_rows and names.issuperset(_SHORT_FORM_ROWS)


def _category_names(game: Game) -> list[str]:
    """Returns the names of a game's categories, best first, with each name once."""
    return list(dict.fromkeys(category.name for category in reversed(game.rungs)))


def _with_rows(game: Game, own: OwnPaytable, rows: list[Row], is_for_one: bool) -> Paytable:
    """Returns the game's own paytable, with the payouts of some rows that a user gave by name."""
    names = _category_names(game)
    changes: dict[str, float] = {}
    for row in rows:
        if changes and means_other_hands(row.name):
            categories = names[max(map(names.index, changes)) + 1 :]
        else:
            categories = categories_named(row.name, names)
        for category in categories:
            if category in changes:
                raise InputError(f"{category} has two payouts; expected each category once")
            changes[category] = row.payout.converted(is_for_one=is_for_one)
    pays = _with_changes(game, own, changes)
    if not any(row.is_printed for row in rows):
        return pays

    if own.is_machine and _looks_like_five_coins(pays, own):
        raise InputError(f"{_FIVE_COINS}; expected those for one. {_how_to_insist(game, pays)}")
    # A printed table may be meant as the whole of it, in which the hands below its last row lose.
    below = names[max(map(names.index, changes)) + 1 : len(pays)]
    if below:
        note(
            f"the paytable doesn't name {', '.join(below)}, so {game.name}'s own payouts for those"
            " stand; to replace the whole paytable, list its payouts without names"
        )
    return pays


def _with_changes(game: Game, own: OwnPaytable, changes: dict[str, float]) -> Paytable:
    """Returns the game's own paytable, with the payouts of some categories changed."""
    payouts = payouts_by_name(game, own.pays) | changes
    # A paytable runs down to its weakest row with no gaps, so any row above that needs a payout.
    rows = list(rstrip(_category_names(game), lambda name: name not in payouts))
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
    top_row = (
        " (any straight flush: there is no row for a royal)" if lacks_royal_flush(game) else ""
    )
    usual = f"; its own are {_as_list(own.pays)}" if own.pays else ""
    raise InputError(
        f"{doubt}; expected a payout for each row, from the best category down{top_row}{usual}."
        f" {_how_to_insist(game, pays)}"
    )


def _as_list(pays: Paytable) -> str:
    return "-".join(map(str, pays))


def _how_to_insist(game: Game, pays: Paytable) -> str:
    """Returns a sentence with a refused list's rows by name, in which form they are accepted."""
    by_name = ", ".join(f"{name}={payout}" for name, payout in payouts_by_name(game, pays).items())
    return f"If these rows are what you mean, give them by name: {by_name!r}"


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
    return _FIVE_COINS if _looks_like_five_coins(paying, own) else None


def _looks_like_five_coins(pays: Paytable, own: OwnPaytable) -> bool:
    """Whether a machine's payouts seem to be from its column for five coins, as most are read."""
    return _are_multiples_of_five(pays) and not (own.pays and _are_multiples_of_five(own.pays))


def _are_multiples_of_five(pays: Paytable) -> bool:
    return all(payout % 5 == 0 for payout in pays)


def _given_rows(game: Game, given: object) -> tuple[list[Row], list[Payout]]:
    """Returns the named rows of a user's paytable, or else its listed payouts. One is empty."""
    if isinstance(given, Set) or not isinstance(given, Iterable):  # A set has no order.
        raise InputError(HOW_TO_WRITE)
    if isinstance(given, Mapping):
        return [Row(str(name), _payout_of(value)) for name, value in given.items()], []
    if not isinstance(given, str):
        items = list(given)
        if not (items and all(isinstance(item, str) for item in items)):
            return [], list(map(_payout_of, items))
        given = "\n".join(items)
    if has_names(given):
        return named_rows(given, _category_names(game)), []
    return [], listed_payouts(given)


def _payout_of(value: object) -> Payout:
    """Returns the payout for text, or for any real number, such as NumPy's."""
    if isinstance(value, str):
        return read_payout(value.strip())
    if not isinstance(value, Real):
        raise InputError(f"{value!r:.60} is not a number; {HOW_TO_WRITE}")
    return Payout("", int(value) if isinstance(value, Integral) else float(value))
