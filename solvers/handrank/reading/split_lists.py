"""Puts together lists that a shell has split into words, as it does `--prizes 50 30 20`.

The pieces must never become more players: `30` and `20` are also hands in some games, and the `AKs`
of `QQ+, AKs` is a range by itself. Where the pieces can only continue a list, they are joined to
it. Where they could also be players, the command is refused, with the spelling for each meaning.

    AsKs QdQc --board 9h 8h 2s      joined, since one card can't be a seat
    AsKs QdQc --board 9h8h2s 7c6c   refused, since `7c6c` could be the turn and river, or a seat

A *seat* is an argument that gives one player's cards or range.
"""

import re
import shlex
from itertools import pairwise, takewhile
from typing import NamedTuple

from more_itertools import ilen, split_when

from handrank.deals import FLOP_SIZE
from handrank.errors import InputError, quoted
from handrank.reading.amounts.numbers import is_one_amount
from handrank.reading.cards import card_reader_of
from handrank.reading.lines.tokens import Token, card_count, tokens_of
from handrank.reading.lines.words import NAME
from handrank.reading.source import Line, tidy
from handrank.rules.game import Game

_ENOUGH_SEATS = 2
"""Once a command has this many seats, it is complete without more."""
_GROUP_OF_DIGITS = r"[0-9]{3}(\.[0-9]+)?"
"""Matches what follows a thousands separator: `500`, or `500.25`."""


class SplitList(NamedTuple):
    """An option's value, and the words after it that may be more of the same list."""

    flag: str
    value: str
    following: list[str]
    seats_before: int
    """How many seats were given before the option."""


def joined_at_commas(words: list[str]) -> list[str]:
    """Joins each two words that have a comma where they meet, for a command that takes one range.

    >>> joined_at_commas(["QQ+,", "AKs", "random"])
    ['QQ+, AKs', 'random']
    """
    return [" ".join(pieces) for pieces in split_when(words, _have_no_comma_between)]


def count_linked_by_commas(value: str, following: list[str]) -> int:
    """Counts the words that commas join to an option's `value`, and so are more of its list.

    >>> count_linked_by_commas("50,", ["30,", "20", "AsKs"])
    2
    """
    for count, (before, after) in enumerate(pairwise([value, *following])):
        if _have_no_comma_between(before, after):
            return count
    return len(following)


def _have_no_comma_between(before: str, after: str) -> bool:
    return not (before.rstrip().endswith(",") or after.lstrip().startswith(","))


def refuse_split_seat(game: Game, seats: list[str]) -> None:
    """Refuses `QQ+, AKs` as two arguments, since it could be one range or two seats."""
    if not game.takes_ranges:
        return

    def are_surely_separate(before: str, after: str) -> bool:
        """Whether two arguments can't be pieces of one range, even with a comma between them."""
        if _have_no_comma_between(before, after):
            return True
        return _is_whole_hand(game, before) or _starts_with_a_name(game, after)

    for pieces in split_when(seats, are_surely_separate):
        if len(pieces) > 1:
            text = " ".join(pieces)
            raise InputError(
                f"arguments: {quoted(text)} could be one seat or several; expected quotes around"
                f" one player's range, as in {shlex.quote(text)}, or no commas if each is a player"
            )


def _is_whole_hand(game: Game, argument: str) -> bool:
    """Whether an argument has enough cards to be judged with no board, as five are in hold'em."""
    return card_count(_tokens_in(game, argument)) in game.whole_sizes


def _starts_with_a_name(game: Game, argument: str) -> bool:
    """Whether an argument starts with a player's name. A range's `@FILE` is not a name."""
    tokens = _tokens_in(game, argument)
    return bool(tokens) and tokens[0].kind == NAME and not tokens[0].text.startswith("@")


def _tokens_in(game: Game, argument: str) -> list[Token]:
    return tokens_of(game, Line("", 0, tidy(argument)))


def count_more_digits(split: SplitList) -> int:
    """Counts the words that continue a single amount, as `500` does in `--pot 12 500`."""
    return ilen(takewhile(re.compile(_GROUP_OF_DIGITS).fullmatch, split.following))


def count_more_amounts(split: SplitList) -> int:
    """Counts the words that continue a list of amounts, as `30 20` do in `--prizes 50 30 20`.

    A value that is a list already, such as `50,30,20`, takes no more. If the command still needs
    seats, more numbers are refused, since `99` or `15%` could be a seat's range.
    """
    if not is_one_amount(split.value):
        return 0
    amounts = list(takewhile(is_one_amount, split.following))
    if amounts and split.seats_before < _ENOUGH_SEATS:
        raise _two_meanings_error(split, amounts)
    return len(amounts)


def count_more_cards(game: Game, split: SplitList, is_board: bool, cards_are_apart: bool) -> int:
    """Counts the words that continue a board or the dead cards, as in `--board 9h 8h 2s`.

    A word that is one card can't be a seat, so it continues the list. That doesn't hold if the
    game's seats may have one card, or with `cards_are_apart`, which says that the command takes a
    hand as a word for each card.

    Any other word of cards is left to be a seat. But if it would fit in the list, it is refused as
    ambiguous when the board is still short of a flop, or the command has enough seats without it.
    """
    card_total = card_count(_tokens_in(game, split.value))
    if not card_total:
        return 0
    joined = 0
    seat_may_be_one_card = 1 in game.hole
    if not (cards_are_apart or seat_may_be_one_card):
        joined = ilen(takewhile(lambda word: _count_cards(game, word) == 1, split.following))
    card_total += joined

    room_on_board = game.board - card_total if is_board else None
    could_continue = _words_of_cards(game, split.following[joined:], most_cards=room_on_board)
    is_short_board = is_board and card_total < min(FLOP_SIZE, game.board)
    if could_continue and (is_short_board or split.seats_before >= _ENOUGH_SEATS):
        value = " ".join([split.value, *split.following[:joined]])
        raise _two_meanings_error(split._replace(value=value), could_continue)
    return joined


def _words_of_cards(game: Game, words: list[str], most_cards: int | None) -> list[str]:
    """Returns the leading words that are cards, up to `most_cards` in all if there is a limit."""
    taken = []
    total = 0
    for word in words:
        count = _count_cards(game, word)
        total += count
        if not count or (most_cards is not None and total > most_cards):
            break
        taken.append(word)
    return taken


def _count_cards(game: Game, word: str) -> int:
    """Counts the cards that a word such as `AsKs,` spells. Any other word has none."""
    bare = word.strip(",")
    return len(card_reader_of(game).cards_of(bare)) if bare else 0


def _two_meanings_error(split: SplitList, words: list[str]) -> InputError:
    """Returns the error for `words` that could continue an option's list, or be arguments."""
    flag = split.flag
    problem = f"{quoted(words[0])} could be more of {flag}, or an argument of its own"
    if not split.seats_before:  # Some of the words are arguments, but it isn't known how many.
        return InputError(f"{problem}; expected {flag} and its list at the end of the command")
    whole = shlex.quote(" ".join([split.value, *words]))
    return InputError(f"{problem}; expected {flag} {whole}, or else the argument before {flag}")
