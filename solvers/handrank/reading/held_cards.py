"""Reads the arguments of `advise`: the player's cards, and any board, opponent and bets so far.

`advise` answers three kinds of question, which take different numbers of cards:

    which cards to hold before a draw       a whole hand, such as five cards in `draw`
    which cards to keep as a seat           more than a seat has, such as six in `cribbage`
    what to do in a table game              the cards that the game deals to a player

A *seat* is a player's hole cards, which play with the board. `game.hole` has the sizes of a seat,
and `game.whole_sizes` those of a whole hand. A player is usually dealt `game.dealt_size` cards.
An `Entry` is a hand, the board or dead cards, as its `role` says, with its `line` for errors.
"""

import re
from typing import cast

from more_itertools import rstrip

from handrank.cards.deck import Cards
from handrank.deals import UNKNOWN, HandToPlay, all_known
from handrank.errors import InputError, counted, ignore, span
from handrank.feedback import note, option
from handrank.reading.legal import check_no_card_twice, legal_spot
from handrank.reading.library import (
    Money,
    Text,
    entries_of_hand,
    line_of_hand,
    read_options,
    stake_options,
)
from handrank.reading.lines.entries import Entry, LineReader
from handrank.reading.vocabulary import BOARD_ORDER, DEAD, HAND
from handrank.rules.checks import MAX_CARDS
from handrank.rules.endings import Bets
from handrank.rules.game import Game

_LIST_ITEM = r"[^\s,;/()\[\]]+"
"""Matches each item of a list such as `0,2`, `0/2` or `[0, 2]`."""
_WHOLE_NUMBER = r"[0-9]{1,9}(\.0*)?"
"""Matches `2`, and the `2.0` that a number from Python is written as."""


def read_hand_to_play(game: Game, hand: Text, board: Text, against: Text) -> HandToPlay:
    """Reads cards of which some are to be held, their board, and any opponent's hand or range."""
    own, board_entries = _hand_and_board(game, hand, board)
    is_seat = _is_choice_of_seat(game, own, has_board=bool(board_entries))
    final_size = game.dealt_size if is_seat else len(own.cards)
    opponents = [_opponent(game, against, final_size)] if against != "" else []
    check_no_card_twice(game, [own, *board_entries, *opponents])

    # The spot is checked as if the first cards were kept. Any other choice is then legal too.
    entries = [own._replace(cards=own.cards[:final_size]), *opponents, *board_entries]
    if not game.deck.endless:  # The discards are dead, unless the deck never runs out.
        entries.append(own._replace(role=DEAD, cards=own.cards[final_size:]))
    # With no opponent, the note that a lone seat plays against a random hand would be untrue.
    spot = legal_spot(game, entries, note if opponents else ignore)
    opponent = spot.players[1] if opponents else None
    return HandToPlay(cast(Cards, own.cards), board=spot.board, opponent=opponent, is_seat=is_seat)


def read_dealt_hand(game: Game, hand: Text, board: Text) -> tuple[Cards, Cards]:
    """Returns a hand as a table game deals it, and the cards of the board that are out."""
    own, board_entries = _hand_and_board(game, hand, board)
    if len(own.cards) != game.dealt_size:
        advice = f", with the board as {option('board')}" if game.board else ""
        raise own.line.error(
            f"{counted(len(own.cards), 'card')}; expected the {game.dealt_size} dealt{advice}"
        )
    spot = legal_spot(game, [own, *board_entries], notify=ignore)
    # The spot's board is filled up with a `?` for each card to come.
    board_so_far = tuple(rstrip(spot.board, lambda card: card == UNKNOWN))
    if not all_known(board_so_far):
        raise board_entries[0].line.error("a card before the last is unknown; expected known cards")
    return cast(Cards, own.cards), cast(Cards, board_so_far)


def read_bets(bets: Money) -> Bets:
    """Returns the bets so far in a table game, as whole numbers of antes.

    >>> read_bets("0,2"), read_bets([0, 2]), read_bets(None)
    ((0, 2), (0, 2), ())
    """
    if bets is None:
        return ()
    [entry] = stake_options(bets=bets)  # This writes a number or a list as a line of text.
    words = re.findall(_LIST_ITEM, entry.line.text)
    if not all(re.fullmatch(_WHOLE_NUMBER, word) for word in words):
        raise entry.line.error("expected whole numbers of antes, with 0 for a check, as in 0,2")
    return tuple(int(float(word)) for word in words)


def _hand_and_board(game: Game, hand: Text, board: Text) -> tuple[Entry, list[Entry]]:
    """Returns the entry for the player's known cards, in any number, and those for the board."""
    reader = LineReader(game, any_size=True)
    entries = entries_of_hand(reader, line_of_hand(game, "hand", hand), join_groups=True)
    entries += read_options(game, board, dead="")
    own = _hand_among(entries, argument_name="hand")
    if any(entry.role == DEAD for entry in entries):
        raise own.line.error("it has dead cards; expected only a hand, and any board")
    if not all_known(own.cards):
        raise own.line.error("it has unknown cards; expected known ones")
    return own, [entry for entry in entries if entry.role in BOARD_ORDER]


def _hand_among(entries: list[Entry], argument_name: str) -> Entry:
    """Returns the first entry that is a hand, or refuses the named argument for having none."""
    for entry in entries:
        if entry.role == HAND:
            return entry
    raise InputError(f"{argument_name}: there is no hand; expected one")


def _is_choice_of_seat(game: Game, hand: Entry, *, has_board: bool) -> bool:
    """Whether a seat is to be kept from these cards, rather than some of them replaced in a draw.

    A number of cards that suits neither is refused.
    """
    count = len(hand.cards)
    must_be_a_seat = has_board and game.hole  # A whole hand takes no board.
    if count in game.whole_sizes and not must_be_a_seat:
        return False
    if game.hole and game.dealt_size < count <= MAX_CARDS:
        return True
    expected = []
    if game.whole_sizes:
        expected.append(f"{span(game.whole_sizes)} to draw to")
    if game.hole:
        expected.append(f"{game.dealt_size + 1} to {MAX_CARDS}, of which to keep {game.dealt_size}")
    problem = f"{counted(count, 'card')} in a hand"
    advice = ", or ".join(expected)
    if count in game.hole:
        advice += f" (with only {count}, there is nothing to choose)"
    raise hand.line.error(f"{problem}; expected {advice}")


def _opponent(game: Game, against: Text, size: int) -> Entry:
    """Reads the opponent's hand or range. `random` gets `size` cards, as the player will have."""
    line = line_of_hand(game, option("against"), against)
    entries = entries_of_hand(LineReader(game), line)
    if len(entries) > 1:
        raise line.error("expected only a hand, a range or random")
    opponent = _hand_among(entries, argument_name=option("against"))
    is_random = opponent.terms == ()  # A range has some terms, and plain cards have None.
    return opponent._replace(cards=(UNKNOWN,) * size) if is_random else opponent
