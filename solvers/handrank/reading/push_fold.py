"""Reads the arguments of `pushfold`: the stacks, the forced bets, the prizes and any held ranges.

A *seat* is a player's number, from 0, in the order of action. A player who is *held* to a range
plays it whether or not it is their best.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from handrank.deals import Combo
from handrank.errors import InputError, counted, quoted
from handrank.feedback import note, option
from handrank.reading.amounts.numbers import (
    Amounts,
    as_one_list,
    read_amounts,
    read_one_amount,
    refuse_dotted_thousands,
)
from handrank.reading.amounts.stakes import check_one_unit, check_tournament
from handrank.reading.arguments import NamedRanges, names_and_ranges
from handrank.reading.library import (
    Money,
    RangeLike,
    amounts_as_text,
    line_of_argument,
    read_lone_range,
)
from handrank.reading.positions import position_names, seat_at_position
from handrank.reading.source import Line
from handrank.rules.game import Game
from handrank.showing.grids import class_shares

MOST_PLAYERS = 10
Weights = dict[Combo, float]

_DEFAULT_BLINDS = (Fraction(1, 2), Fraction(1))
NO_HANDS = ("none", "nothing", "never", "0%")
"""The ways to write a range that has no hands."""
_MOST_BIG_BLINDS_BY_DEFAULT = 200
"""If every stack is deeper than this and no blinds are given, the blinds were likely forgotten."""


class PushFoldSpot(NamedTuple):
    """One hand of push or fold, before the cards are dealt."""

    stacks: tuple[Fraction, ...]
    """Each seat's chips, before anything is posted."""
    small_blind: Fraction
    big_blind: Fraction
    ante: Fraction
    big_blind_ante: Fraction
    prizes: tuple[Fraction, ...]
    others: tuple[Fraction, ...]
    """The stacks at a tournament's other tables."""
    bounties: tuple[Fraction, ...]
    """What is paid for knocking out each seat. It is empty if there are none."""
    shoves: dict[int, Weights]
    """By seat, the range that a player is held to when first in."""
    calls: dict[int, Weights]
    """By seat, the range that a player is held to when facing an all-in."""

    @property
    def names(self) -> list[str]:
        return position_names(len(self.stacks))


class Focus(NamedTuple):
    """The part of a solution that the user wants to see. None means all."""

    seat: int | None
    hands: list[str] | None


def read_push_fold(
    game: Game, amounts: Mapping[str, Money], shoves: NamedRanges, calls: NamedRanges
) -> PushFoldSpot:
    """Reads and checks the arguments. `amounts` has those with chips or money, by their names."""
    check_game(game)
    lines = {
        name: line_of_argument(option(name), amounts_as_text(name, value))
        for name, value in amounts.items()
        if value is not None
    }
    if "stacks" not in lines:
        raise InputError(f"there are no stacks; expected {option('stacks')}, as in 10,10")
    given = {name: _read_option(name, line, lines.values()) for name, line in lines.items()}
    values = {name: read.values for name, read in given.items()}
    stacks = given["stacks"]
    _check_stacks(game, stacks)
    check_one_unit(read for name, read in given.items() if name not in ("prizes", "bounties"))
    _check_tournament(given)

    players = len(stacks.values)
    small_blind, big_blind = _blinds_of(given.get("blinds"), stacks)
    return PushFoldSpot(
        stacks=stacks.values,
        small_blind=small_blind,
        big_blind=big_blind,
        ante=sum(values.get("ante", ()), Fraction(0)),
        big_blind_ante=sum(values.get("big_blind_ante", ()), Fraction(0)),
        prizes=values.get("prizes", ()),
        others=values.get("others", ()),
        bounties=_bounties_of(given["bounties"], players) if "bounties" in given else (),
        shoves=_read_held_ranges(game, "shoves", shoves, players),
        calls=_read_held_ranges(game, "calls", calls, players),
    )


def read_position(name: str, position: object, players: int) -> int:
    """Returns the seat at a position that was given for the option `name`."""
    seat = seat_at_position(position, players) if isinstance(position, str) else None
    if seat is None:
        *earlier, last = position_names(players)
        raise InputError(
            f"{option(name)}: no one is at {quoted(str(position))}; expected"
            f" {', '.join(earlier)} or {last}"
        )
    return seat


def read_starting_hands(game: Game, given: RangeLike) -> list[str]:
    """Reads the option `hand`. Returns the starting hands, such as `K7o`, that it touches."""
    hands = list(class_shares(game.deck, _read_range(game, option("hand"), given)))
    if not hands:
        raise InputError(f"{option('hand')} has no hands; expected one such as K7o")
    return hands


def check_game(game: Game) -> None:
    """Refuses a game in which there is no push or fold."""
    if not game.takes_pairs:
        problem = f"deals {counted(game.dealt_size, 'card')} to each player"
    elif not game.board:
        problem = "has no board"
    elif game.second_half:
        problem = "splits the pot"
    elif not game.deck.suits:
        problem = "has no suits"
    else:
        return
    raise InputError(
        f"{game.name} {problem}; expected a game with two hole cards, a board and a single pot,"
        " such as holdem"
    )


def _read_option(name: str, line: Line, all_lines: Iterable[Line]) -> Amounts:
    if name in ("ante", "big_blind_ante"):
        if "%" in line.text:
            raise line.error("expected chips, in the unit of the stacks, and not a percentage")
        refuse_dotted_thousands(line, [line.text], others=[other.text for other in all_lines])
        return read_one_amount(line, line.text)
    return read_amounts(line, line.text, fewest_expected=2 if name in ("stacks", "blinds") else 1)


def _check_stacks(game: Game, stacks: Amounts) -> None:
    hands_that_fit = (len(game.deck.cards) - game.board) // 2
    most = min(hands_that_fit, MOST_PLAYERS)
    if not 2 <= len(stacks.values) <= most:
        raise stacks.line.error(
            f"{counted(len(stacks.values), 'stack')}; expected one for each of 2 to {most} players,"
            " ending with the small and the big blind"
        )


def _check_tournament(given: Mapping[str, Amounts]) -> None:
    """Checks the stacks, at this table and at others, and the options that need prizes."""
    tables = [given[name] for name in ("stacks", "others") if name in given]
    for stacks in tables:
        if not all(stacks.values):
            raise stacks.line.error("a stack is 0; expected only the players who have chips")
    if "prizes" in given:
        check_tournament(as_one_list(tables), given["prizes"], more_stacks_in=option("others"))
        return
    for name in "others", "bounties":
        if name in given:
            raise given[name].line.error(
                f"this means nothing by itself; expected {option('prizes')} too"
            )


def _blinds_of(blinds: Amounts | None, stacks: Amounts) -> tuple[Fraction, Fraction]:
    """Returns the small and the big blind."""
    if blinds is None:
        if min(stacks.values) > _MOST_BIG_BLINDS_BY_DEFAULT or stacks.units - {"bb"}:
            note(f"the stacks are taken as big blinds; if they are chips, give {option('blinds')}")
        return _DEFAULT_BLINDS
    if len(blinds.values) != 2:
        about_ante = f", and any ante as {option('ante')}" if len(blinds.values) > 2 else ""
        raise blinds.line.error(
            f"{counted(len(blinds.values), 'amount')}; expected the small and the big blind, as in"
            f" 100/200{about_ante}"
        )
    small, big = blinds.values
    if small > big or not big:
        raise blinds.line.error("expected the small blind first, and a big blind above 0")
    if "bb" in stacks.units and big != 1:
        raise stacks.line.error(
            f"these are in big blinds, and {option('blinds')} is in chips; expected chips for both"
        )
    return small, big


def _bounties_of(bounties: Amounts, players: int) -> tuple[Fraction, ...]:
    """Returns each seat's bounty. A single amount is everyone's."""
    if len(bounties.values) == 1:
        return bounties.values * players
    if len(bounties.values) != players:
        raise bounties.line.error(
            f"{len(bounties.values)} amounts; expected one for each of the {players} players at"
            " this table, or one for all"
        )
    return bounties.values


def _read_held_ranges(
    game: Game, name: str, given: NamedRanges, players: int
) -> dict[int, Weights]:
    """Reads the option `name`, which is `shoves` or `calls`."""
    by_seat: dict[int, Weights] = {}
    for position, held_range in names_and_ranges(game, name, given, example="'BB: TT+,AK'"):
        seat = read_position(name, position, players)
        seat_name = position_names(players)[seat]
        if seat in by_seat:
            raise InputError(
                f"{option(name)}: {seat_name} is given twice; expected one range, with commas"
            )
        by_seat[seat] = _read_range(game, f"{option(name)}, {seat_name}", held_range)
    return by_seat


def _read_range(game: Game, name: str, given: RangeLike) -> Weights:
    if isinstance(given, str) and given.strip().lower() in NO_HANDS:
        return {}
    try:
        return read_lone_range(game, name, given)
    except InputError as error:
        raise InputError(f"{error}\nA range is written as in 22+,A2s+,KQo, or 40%.") from None
