"""The cards that `advise` is given, with any board and opponent."""

from typing import cast

from handrank.cards.deck import Cards
from handrank.errors import InputError, counted, ignore, span
from handrank.feedback import note, option
from handrank.reading.entries import Entry, LineReader
from handrank.reading.legal_deals import check_apart, lay_table
from handrank.reading.values import Text, line_of, one_hand, read_options
from handrank.reading.vocabulary import BOARD_ORDER, DEAD, HAND
from handrank.rules.checks import MAX_CARDS
from handrank.rules.game import Game
from handrank.tables import UNKNOWN, Holding, all_known


def read_holding(game: Game, hand: Text, board: Text, against: Text) -> Holding:
    reader = LineReader(game, any_size=True)
    entries = one_hand(reader, line_of("hand", hand), in_groups=True) + read_options(
        game, board, ""
    )
    ours = _the_hand(entries, "hand")
    boards = [each for each in entries if each.role in BOARD_ORDER]
    if any(each.role == DEAD for each in entries):
        raise ours.line.error("it has dead cards; expected only a hand, and any board")
    is_seat = _is_seat(game, ours, has_board=bool(boards))
    size = game.dealt_size if is_seat else len(ours.cards)
    rivals = [_opponent(game, against, size)] if against != "" else []
    check_apart(game, [ours, *boards, *rivals])
    discards = [] if game.deck.endless else [ours._replace(role=DEAD, cards=ours.cards[size:])]
    seat = ours._replace(cards=ours.cards[:size])
    table = lay_table(game, [seat, *rivals, *boards, *discards], note if rivals else ignore)
    return Holding(
        cast(Cards, ours.cards), table.board, table.players[1] if rivals else None, is_seat
    )


def _the_hand(entries: list[Entry], name: str) -> Entry:
    for entry in entries:
        if entry.role == HAND:
            return entry
    raise InputError(f"{name}: there is no hand; expected one")


def _is_seat(game: Game, hand: Entry, has_board: bool) -> bool:
    count = len(hand.cards)
    if not all_known(hand.cards):
        raise hand.line.error("it has unknown cards; expected known ones")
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
