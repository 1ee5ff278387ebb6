"""Lists that a shell has split into words, as it does `--prizes 50 30 20` and `QQ+, AKs`.

The pieces must never become more players. Where they can only continue a list, they are joined to
it. Where they could also be players, the command is refused, with the spelling for each meaning.
"""

import re
import shlex
from itertools import pairwise, takewhile
from typing import NamedTuple

from more_itertools import ilen, split_when

from handrank.deals import FLOP_SIZE
from handrank.errors import InputError, quoted
from handrank.reading.amounts.numbers import is_one_amount
from handrank.reading.cards import reader_of
from handrank.reading.lines.tokens import card_count, tokens_of
from handrank.reading.lines.words import NAME
from handrank.reading.source import Line, tidy
from handrank.rules.game import Game

_FULL_TABLE = 2
"""After so many seats, a command needs no more."""


class SplitList(NamedTuple):
    """An option's value, and the words after it that may be more of the same list."""

    flag: str
    value: str
    following: list[str]
    seats_before: int
    """How many seats were given before the option."""


def joined_at_commas(words: list[str]) -> list[str]:
    """Joins each word that ends in a comma to the next: `QQ+,` and `AKs` give `QQ+, AKs`."""
    return [" ".join(pieces) for pieces in split_when(words, _are_apart)]


def count_linked_by_commas(value: str, following: list[str]) -> int:
    """Counts the words that commas join to `value`."""
    links = pairwise([value, *following])
    return ilen(takewhile(lambda link: not _are_apart(*link), links))


def refuse_split_seat(game: Game, seats: list[str]) -> None:
    """Refuses `QQ+, AKs` as two arguments, since it could be one range or two seats."""
    if not game.takes_ranges:
        return

    def are_apart(before: str, after: str) -> bool:
        return _are_apart(before, after) or _is_whole_hand(game, before) or _has_name(game, after)

    for pieces in split_when(seats, are_apart):
        if len(pieces) > 1:
            text = " ".join(pieces)
            raise InputError(
                f"arguments: {quoted(text)} could be one seat or several; expected quotes around"
                f" one seat, as in {shlex.quote(text)}, or no commas if each is a player"
            )


def count_more_digits(split: SplitList) -> int:
    """Counts the words that continue a single amount, as `500` does in `--pot 12 500`."""
    return ilen(takewhile(re.compile(r"[0-9]{3}(\.[0-9]+)?").fullmatch, split.following))


def count_more_amounts(split: SplitList) -> int:
    """Counts the words that continue a list of amounts. A list such as `50,30,20` is complete."""
    if not is_one_amount(split.value):
        return 0
    more = list(takewhile(is_one_amount, split.following))
    if more and split.seats_before < _FULL_TABLE:
        raise _two_meanings(split, more)
    return len(more)


def count_more_cards(game: Game, split: SplitList, is_board: bool, cards_are_apart: bool) -> int:
    """Counts the words that continue a board or the dead cards.

    `cards_are_apart` says that the command takes a hand with a word for each card. Otherwise a
    lone card is no seat, so it can only be one more of the list.
    """

    def size(word: str) -> int:
        return len(reader_of(game).cards_of(word.strip(","))) if word.strip(",") else 0

    count = card_count(tokens_of(game, Line(split.flag, 0, tidy(split.value))))
    if not count:
        return 0
    taken = 0
    if not (cards_are_apart or 1 in game.hole):
        taken = ilen(takewhile(lambda word: size(word) == 1, split.following))
    count += taken

    more = list(takewhile(size, split.following[taken:]))
    fits = more and (not is_board or count + size(more[0]) <= game.board)
    is_short = is_board and count < min(FLOP_SIZE, game.board)
    if fits and (is_short or split.seats_before >= _FULL_TABLE):
        if is_board:
            while count + sum(map(size, more)) > game.board:
                more.pop()
        value = " ".join([split.value, *split.following[:taken]])
        raise _two_meanings(split._replace(value=value), more)
    return taken


def _are_apart(before: str, after: str) -> bool:
    return not (before.rstrip().endswith(",") or after.lstrip().startswith(","))


def _is_whole_hand(game: Game, argument: str) -> bool:
    return card_count(tokens_of(game, Line("", 0, tidy(argument)))) in game.whole_sizes


def _has_name(game: Game, argument: str) -> bool:
    first = tokens_of(game, Line("", 0, tidy(argument)))[:1]
    return any(token.kind == NAME and not token.text.startswith("@") for token in first)


def _two_meanings(split: SplitList, more: list[str]) -> InputError:
    flag = split.flag
    problem = f"{quoted(more[0])} could be more of {flag}, or an argument of its own"
    if not split.seats_before:  # Some of the words are arguments, but it isn't known how many.
        return InputError(f"{problem}; expected {flag} and its list at the end of the command")
    whole = shlex.quote(" ".join([split.value, *more]))
    return InputError(f"{problem}; expected {flag} {whole}, or else the argument before {flag}")
