"""The cards that `advise` is given, with any board and opponent."""

import re
from typing import cast

from more_itertools import rstrip

from handrank.cards.deck import Cards
from handrank.deals import UNKNOWN, HandToPlay, all_known
from handrank.errors import InputError, counted, ignore, span
from handrank.feedback import note, option
from handrank.reading.legal import check_apart, legal_spot
from handrank.reading.library import Money, Text, line_of, one_hand, read_options, stake_options
from handrank.reading.lines.entries import Entry, LineReader
from handrank.reading.vocabulary import BOARD_ORDER, DEAD, HAND
from handrank.rules.checks import MAX_CARDS
from handrank.rules.endings import Bets
from handrank.rules.game import Game


def read_hand_to_play(game: Game, hand: Text, board: Text, against: Text) -> HandToPlay:
    ours, boards = _hand_and_board(game, hand, board)
    is_seat = _is_seat(game, ours, has_board=bool(boards))
    size = game.dealt_size if is_seat else len(ours.cards)
    rivals = [_opponent(game, against, size)] if against != "" else []
    check_apart(game, [ours, *boards, *rivals])
    discards = [] if game.deck.endless else [ours._replace(role=DEAD, cards=ours.cards[size:])]
    seat = ours._replace(cards=ours.cards[:size])
    table = legal_spot(game, [seat, *rivals, *boards, *discards], note if rivals else ignore)
    return HandToPlay(
        cast(Cards, ours.cards), table.board, table.players[1] if rivals else None, is_seat
    )


def read_dealt(game: Game, hand: Text, board: Text) -> tuple[Cards, Cards]:
    """Returns a hand as a table game deals it, and the cards of the board that are out."""
    ours, boards = _hand_and_board(game, hand, board)
    if len(ours.cards) != game.dealt_size:
        rest = f", with the board as {option('board')}" if game.board else ""
        raise ours.line.error(
            f"{counted(len(ours.cards), 'card')}; expected the {game.dealt_size} dealt{rest}"
        )
    out = tuple(rstrip(legal_spot(game, [ours, *boards], ignore).board, lambda it: it == UNKNOWN))
    if not all_known(out):
        raise boards[0].line.error("a card before the last is unknown; expected known cards")
    return cast(Cards, ours.cards), cast(Cards, out)


def read_bets(bets: Money) -> Bets:
    """Returns whole numbers of antes, from `0,2` or `[0, 2]`."""
    for entry in stake_options(bets=bets):
        words = re.findall(r"[^\s,;/()\[\]]+", entry.line.text)
        if not all(re.fullmatch(r"[0-9]{1,9}(\.0*)?", word) for word in words):
            raise entry.line.error("expected whole numbers of antes, with 0 for a check, as in 0,2")
        return tuple(int(float(word)) for word in words)
    return ()


def _hand_and_board(game: Game, hand: Text, board: Text) -> tuple[Entry, list[Entry]]:
    entries = one_hand(LineReader(game, any_size=True), line_of("hand", hand), in_groups=True)
    entries += read_options(game, board, "")
    ours = _the_hand(entries, "hand")
    if any(each.role == DEAD for each in entries):
        raise ours.line.error("it has dead cards; expected only a hand, and any board")
    if not all_known(ours.cards):
        raise ours.line.error("it has unknown cards; expected known ones")
    return ours, [each for each in entries if each.role in BOARD_ORDER]


def _the_hand(entries: list[Entry], name: str) -> Entry:
    for entry in entries:
        if entry.role == HAND:
            return entry
    raise InputError(f"{name}: there is no hand; expected one")


def _is_seat(game: Game, hand: Entry, has_board: bool) -> bool:
    count = len(hand.cards)
    if count in game.whole_sizes and not (has_board and game.hole):
        return False
    if game.hole and game.dealt_size < count <= MAX_CARDS:
        return True
    expected = [f"{span(game.whole_sizes)} to draw to"] if game.whole_sizes else []
    if game.hole:
        expected += [f"{game.dealt_size + 1} to {MAX_CARDS}, of which to keep {game.dealt_size}"]
    raise hand.line.error(f"{counted(count, 'card')} in a hand; expected {', or '.join(expected)}")


def _opponent(game: Game, against: Text, size: int) -> Entry:
    """`random` has as many cards as the hand will have."""
    entries = one_hand(LineReader(game), line := line_of(option("against"), against))
    if len(entries) > 1:
        raise line.error("expected only a hand, a range or random")
    found = _the_hand(entries, option("against"))
    return found._replace(cards=(UNKNOWN,) * size) if found.terms == () else found
